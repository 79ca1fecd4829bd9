//! Solutions as plain data, and their text and JSON.

mod json;
mod labels;
mod text;
mod tint;

pub use tint::Tint;

use crate::{Cell, Colour, Puzzle};

/// One copy of a piece, lying on some cells.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Placed {
    /// Its cells, in reading order.
    pub cells: Vec<Cell>,
    /// Its number in [`Puzzle::pieces`].
    pub piece: usize,
    /// The piece's colour on each cell. Empty when the piece is neutral or they are not known.
    pub colours: Vec<Colour>,
}

impl Placed {
    /// A copy of piece number `piece` on these cells, given in any order.
    pub fn new(piece: usize, cells: impl IntoIterator<Item = Cell>) -> Self {
        let mut cells: Vec<Cell> = cells.into_iter().collect();
        cells.sort_unstable();
        Self { cells, piece, colours: Vec::new() }
    }

    /// Sets the piece's colour on each cell, in reading order.
    #[must_use]
    pub fn with_colours(self, colours: &[Colour]) -> Self {
        Self { colours: colours.to_vec(), ..self }
    }
}

/// Pieces on a board: a solution, part of one, or a claim that is yet to be checked.
///
/// Methods that take a puzzle panic if a piece's number is not one of that puzzle's.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Solution {
    pieces: Vec<Placed>,
}

impl Solution {
    /// These pieces. Their order does not matter.
    pub fn new(pieces: impl IntoIterator<Item = Placed>) -> Self {
        let mut pieces: Vec<Placed> = pieces.into_iter().collect();
        pieces.sort_unstable();
        Self { pieces }
    }

    /// The pieces, in the reading order of their first cells.
    pub fn pieces(&self) -> &[Placed] {
        &self.pieces
    }

    /// For each cell of the board, the place in [`Solution::pieces`] of the piece that covers it.
    pub fn owners(&self, puzzle: &Puzzle) -> Vec<Option<usize>> {
        let board = puzzle.board();
        let mut owners = vec![None; board.cells().len()];
        for (number, placed) in self.pieces.iter().enumerate() {
            for index in placed.cells.iter().filter_map(|&cell| board.index(cell)) {
                owners[index] = Some(number);
            }
        }
        owners
    }

    /// The earlier pieces that piece `number` touches, once for each edge or face they share.
    fn touched<'a>(
        &'a self,
        puzzle: &'a Puzzle,
        owners: &'a [Option<usize>],
        number: usize,
    ) -> impl Iterator<Item = usize> + 'a {
        let board = puzzle.board();
        let cells = self.pieces[number].cells.iter().filter(|&&cell| board.index(cell).is_some());
        let around = cells.flat_map(move |&cell| board.neighbours(cell));
        around.filter_map(|cell| owners[board.index(cell)?]).filter(move |&other| other < number)
    }
}
