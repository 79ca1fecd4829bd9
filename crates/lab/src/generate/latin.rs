//! Latin squares to complete. A sudoku is one with boxes besides.

use rand::seq::{SliceRandom, index};

use super::designs::pairs;
use super::sheet::Sheet;
use super::{Generated, Rng};

/// Symbols fit in a byte.
pub(super) const MAX_ORDER: usize = 255;

/// A random Latin square with `percent` of its cells blanked.
pub(super) fn with_holes(n: usize, percent: usize, rng: &mut Rng) -> Generated {
    let mut cells = square(n, rng);
    blank(&mut cells, percent, rng);
    completion(&cells, n, |cell| [cell / n, n + cell % n])
}

pub(super) fn blank(cells: &mut [u8], percent: usize, rng: &mut Rng) {
    for cell in index::sample(rng, cells.len(), cells.len() * percent / 100) {
        cells[cell] = 0;
    }
}

/// Each row matches the columns with symbols that they still lack, as Hall's theorem allows.
pub(super) fn square(n: usize, rng: &mut Rng) -> Vec<u8> {
    let mut lacking: Vec<Vec<usize>> = vec![(0..n).collect(); n];
    let mut cells = vec![0; n * n];
    for row in cells.chunks_mut(n) {
        lacking.iter_mut().for_each(|symbols| symbols.shuffle(rng));
        let mut column_of = vec![None; n];
        for column in 0..n {
            augment(column, &lacking, &mut column_of, &mut vec![false; n]);
        }
        for (symbol, column) in column_of.into_iter().flatten().enumerate() {
            row[column] = symbol as u8 + 1;
            lacking[column].retain(|&other| other != symbol);
        }
    }
    cells
}

/// Finds `column` a symbol, moving other columns to other symbols where that is needed.
fn augment(
    column: usize,
    lacking: &[Vec<usize>],
    column_of: &mut [Option<usize>],
    tried: &mut [bool],
) -> bool {
    lacking[column].iter().any(|&symbol| {
        let is_free = !std::mem::replace(&mut tried[symbol], true)
            && column_of[symbol].is_none_or(|other| augment(other, lacking, column_of, tried));
        if is_free {
            column_of[symbol] = Some(column);
        }
        is_free
    })
}

/// Items for the empty cells and for the symbols that each unit lacks. Symbols run from 1, and 0
/// is an empty cell. `units` gives a cell's row, column and any box, numbered in one sequence.
pub(super) fn completion<const KINDS: usize>(
    cells: &[u8],
    side: usize,
    units: impl Fn(usize) -> [usize; KINDS],
) -> Generated {
    let mut sheet = Sheet::with_room_for((KINDS + 1) as f64 * (side as f64).powi(3))?;
    let (mut gaps, mut used) = (Vec::new(), vec![vec![false; side]; KINDS * side]);
    for (cell, &symbol) in cells.iter().enumerate() {
        if symbol == 0 {
            let name = format_args!("p{}.{}", cell / side + 1, cell % side + 1);
            gaps.push((cell, sheet.primary(name)));
        } else {
            units(cell).iter().for_each(|&unit| used[unit][usize::from(symbol) - 1] = true);
        }
    }
    let mut lacking = vec![vec![None; side]; KINDS * side];
    for (unit, symbol) in pairs(KINDS * side, side).filter(|&(unit, symbol)| !used[unit][symbol]) {
        let (kind, number) = (['r', 'c', 'b'][unit / side], unit % side + 1);
        lacking[unit][symbol] = Some(sheet.primary(format_args!("{kind}{number}.{}", symbol + 1)));
    }
    for (gap, symbol) in pairs(gaps.len(), side) {
        let (cell, item) = gaps[gap];
        let needs = units(cell).map(|unit| lacking[unit][symbol]);
        if needs.iter().all(Option::is_some) {
            sheet.option([item].into_iter().chain(needs.into_iter().flatten()));
        }
    }
    Ok(sheet.build())
}
