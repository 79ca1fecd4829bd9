//! The rows of a table as a heat map.

use std::collections::HashMap;

use dlx::BigUint;
use polycover_picture::{Heat, Picture};
use polycover_spec::Puzzle;

use super::{By, Key, Row, refusal};
use crate::{Error, Model};

/// The most digits that a cell shows.
const DIGITS: usize = 5;

/// Collects the rows of a table by cases or by placement, and draws them.
///
/// Cases from one or two lists make a grid with a cell for each. With more lists each cell of the
/// board shows the mean count of the cases that close it. Placements make a board for each piece,
/// on which a cell shows the counts of the placements that cover it, added up.
#[derive(Clone, Debug)]
pub struct HeatMap {
    puzzle: Puzzle,
    layout: Layout,
    /// For each cell of the picture, the sum of its rows and their number.
    sums: Vec<(BigUint, u64)>,
}

#[derive(Clone, Debug)]
enum Layout {
    /// For each list, the place of each label.
    Grid(Vec<HashMap<String, usize>>),
    /// The cells of each label.
    Closed(HashMap<String, Vec<usize>>),
    Covered,
}

impl HeatMap {
    /// It fails if such a table has no picture, or one that would be too large.
    pub fn new(model: &Model, by: &By) -> Result<Self, Error> {
        let no_picture = || refusal("only a puzzle's table by cases or by option has a heat map");
        let puzzle = model.input().puzzle().ok_or_else(no_picture)?;
        let (board, lists) = (puzzle.board(), puzzle.cases());
        let (layout, boards, size) = match by {
            By::Cases if lists.len() <= 2 => {
                let places = |list: &Vec<String>| list.iter().cloned().zip(0..).collect();
                let size: usize = lists.iter().map(Vec::len).product();
                let boards = size.div_ceil(board.cells().len().max(16));
                (Layout::Grid(lists.iter().map(places).collect()), boards, size)
            }
            By::Cases => {
                let mut cells = HashMap::<_, Vec<_>>::new();
                for (cell, label) in board.labels() {
                    cells.entry(label.clone()).or_default().extend(board.index(*cell));
                }
                (Layout::Closed(cells), 1, board.cells().len())
            }
            By::Option => {
                let pieces = puzzle.pieces().len();
                (Layout::Covered, pieces, pieces * board.cells().len())
            }
            _ => return Err(no_picture()),
        };
        if boards > Picture::capacity(puzzle) {
            return Err(refusal("the heat map would have more cells than a picture may"));
        }
        Ok(Self { puzzle: puzzle.clone(), layout, sums: vec![Default::default(); size] })
    }

    /// Takes a row of the table. One of any other table is ignored.
    pub fn add(&mut self, row: &Row) {
        let board = self.puzzle.board();
        let mut cells: Vec<usize> = match (&self.layout, &row.key) {
            (Layout::Grid(lists), Key::Labels(labels)) => {
                let mut places = lists.iter().zip(labels);
                Vec::from_iter(
                    places.try_fold(0, |at, (all, one)| Some(at * all.len() + all.get(one)?)),
                )
            }
            (Layout::Closed(cells), Key::Labels(labels)) => {
                labels.iter().filter_map(|label| cells.get(label)).flatten().copied().collect()
            }
            (Layout::Covered, Key::Placed(placed)) => {
                let cells = placed.cells.iter().filter_map(|&cell| board.index(cell));
                cells.map(|cell| placed.piece * board.cells().len() + cell).collect()
            }
            _ => Vec::new(),
        };
        cells.sort_unstable();
        cells.dedup();
        for cell in cells {
            if let Some((sum, rows)) = self.sums.get_mut(cell) {
                *sum += &row.count;
                *rows += 1;
            }
        }
    }

    /// The picture of the rows so far. A cell that has none is blank.
    pub fn picture(&self) -> Picture {
        let is_mean = matches!(self.layout, Layout::Closed(_));
        let value = |(sum, rows): &(BigUint, u64)| {
            (*rows > 0).then(|| if is_mean { (sum + rows / 2) / rows } else { sum.clone() })
        };
        let values = Vec::from_iter(self.sums.iter().map(value));
        let (least, most) = (values.iter().flatten().min(), values.iter().flatten().max());
        let heat = |value: &Option<BigUint>| {
            let (value, least, most) = (value.as_ref()?, least?, most?);
            let thousandths = (value - least) * 1000u32 / (most - least).max(1u8.into());
            Some(Heat::new(f64::from(u32::try_from(thousandths).ok()?) / 1000.0, short(value)))
        };
        let (heats, puzzle) = (Vec::from_iter(values.iter().map(heat)), &self.puzzle);
        match &self.layout {
            Layout::Grid(_) => {
                let (rows, columns) = match puzzle.cases() {
                    [rows, columns] => (&rows[..], &columns[..]),
                    lists => (&[String::new()][..], lists.first().map_or(&[][..], |only| only)),
                };
                Picture::heat_grid(puzzle, [rows, columns], &heats, "the count of each case")
            }
            Layout::Closed(_) => {
                let legend = "the mean count of the cases that close each cell";
                Picture::heat_boards(puzzle, &[""], &heats, legend)
            }
            Layout::Covered => {
                let names = Vec::from_iter(puzzle.pieces().iter().map(|piece| piece.name()));
                let legend = "the solutions in which each piece covers each cell";
                Picture::heat_boards(puzzle, &names, &heats, legend)
            }
        }
    }
}

/// A number in a few characters, cut short as `1.2e30` if it is long.
fn short(number: &BigUint) -> String {
    let digits = number.to_string();
    match digits.len() {
        ..=DIGITS => digits,
        length => format!("{}.{}e{}", &digits[..1], &digits[1..2], length - 1),
    }
}
