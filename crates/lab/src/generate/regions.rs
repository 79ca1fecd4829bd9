//! Families on a board that is cut into random connected regions.

use polycover_spec::{Board, Grid, Piece, Puzzle, Shape};
use rand::RngExt;
use rand::seq::index;

use super::designs::pairs;
use super::sheet::Sheet;
use super::{Generated, Rng, tilings};

/// The region of each cell, row by row. The regions start at random cells and grow in turn.
pub(super) fn cut((rows, columns): (usize, usize), regions: usize, rng: &mut Rng) -> Vec<usize> {
    let mut owners = vec![None; rows * columns];
    let starts = index::sample(rng, owners.len(), regions);
    // In the first turn each front is its start alone, so every region gets a cell.
    let mut fronts: Vec<(usize, Vec<usize>)> =
        starts.into_iter().map(|cell| vec![cell]).enumerate().collect();
    while !fronts.is_empty() {
        fronts.retain_mut(|(region, front)| {
            front.retain(|&cell| owners[cell].is_none());
            if front.is_empty() {
                return false;
            }
            let cell = front[rng.random_range(0..front.len())];
            owners[cell] = Some(*region);
            let (r, c) = (cell / columns, cell % columns);
            let around = [(r.wrapping_sub(1), c), (r + 1, c), (r, c.wrapping_sub(1)), (r, c + 1)];
            let inside = around.into_iter().filter(|&(r, c)| r < rows && c < columns);
            front.extend(inside.map(|(r, c)| r * columns + c));
            true
        });
    }
    owners.into_iter().flatten().collect()
}

/// The regions are the pieces, which may be turned and flipped.
pub(super) fn jigsaw((rows, columns): (usize, usize), pieces: usize, rng: &mut Rng) -> Generated {
    Sheet::with_room_for(8.0 * (rows as f64 * columns as f64).powi(2))?;
    let board = Board::parse(Grid::Square, &format!("{rows}x{columns}"))?;
    let owners = cut((rows, columns), pieces, rng);
    let piece = |region| {
        let cells = board.cells().iter().zip(&owners).filter(|&(_, &owner)| owner == region);
        let shape = Shape::new(Grid::Square, cells.map(|(&cell, _)| cell))?;
        Ok(Piece::new(format!("p{region}"), shape))
    };
    let pieces = (0..pieces).map(piece).collect::<Result<Vec<_>, polycover_spec::Error>>()?;
    tilings::cover(&Puzzle::new(board, pieces)?)
}

/// The evenest of many cuts, since one small region makes a battle plainly impossible.
fn even_cut(n: usize, rng: &mut Rng) -> Vec<usize> {
    let smallest = |owners: &Vec<usize>| {
        let mut sizes = vec![0; n];
        owners.iter().for_each(|&owner| sizes[owner] += 1);
        sizes.into_iter().min()
    };
    (0..200).map(|_| cut((n, n), n, rng)).max_by_key(smallest).expect("there are cuts")
}

/// A star uses up the four corners of its cell, so no two touch.
pub(super) fn star_battle(n: usize, stars: u32, rng: &mut Rng) -> Generated {
    let mut sheet = Sheet::with_room_for(7.0 * (n as f64).powi(2))?;
    let [rows, columns, regions] = ['r', 'c', 'g'].map(|kind| {
        (0..n).map(|i| sheet.exactly(stars, format_args!("{kind}{i}"))).collect::<Vec<_>>()
    });
    let corners: Vec<_> = (0..=n).map(|r| sheet.secondaries(format_args!("{r}."), n + 1)).collect();
    for ((r, c), region) in pairs(n, n).zip(even_cut(n, rng)) {
        let around = pairs(2, 2).map(|(down, right)| corners[r + down][c + right]);
        sheet.option([rows[r], columns[c], regions[region]].into_iter().chain(around));
    }
    Ok(sheet.build())
}

#[cfg(test)]
mod tests {
    use super::super::testing::{count, seeded};
    use super::*;

    /// Places stars in reading order, and counts the ways that leave every line and region full.
    fn battles(n: usize, stars: usize, owners: &[usize], placed: &mut Vec<usize>) -> usize {
        if placed.len() == n * stars {
            return 1;
        }
        let row = placed.len() / stars;
        let mut ways = 0;
        for cell in placed.last().map_or(0, |last| last + 1).max(row * n)..(row + 1) * n {
            let has_room = |unit: &dyn Fn(usize) -> usize| {
                placed.iter().filter(|&&star| unit(star) == unit(cell)).count() < stars
            };
            let touches = |&star: &usize| row - star / n < 2 && (star % n).abs_diff(cell % n) < 2;
            if has_room(&|at| at % n) && has_room(&|at| owners[at]) && !placed.iter().any(touches) {
                placed.push(cell);
                ways += battles(n, stars, owners, placed);
                placed.pop();
            }
        }
        ways
    }

    #[test]
    fn star_battles_have_the_counts_of_a_plain_search() {
        for (n, stars) in [(6, 1), (10, 2)] {
            let mut total = 0;
            for seed in 0..4 {
                let expected = battles(n, stars, &even_cut(n, &mut seeded(seed)), &mut vec![]);
                assert_eq!(count(star_battle(n, stars as u32, &mut seeded(seed))), expected);
                total += expected;
            }
            assert!(total > 0);
        }
    }

    #[test]
    fn no_region_is_empty_and_no_cell_is_left() {
        for regions in 1..=12 {
            let mut owners = cut((3, 4), regions, &mut seeded(regions as u64));
            assert_eq!(owners.len(), 12);
            owners.sort_unstable();
            owners.dedup();
            assert_eq!(owners.len(), regions);
        }
    }
}
