//! Cells that are known to belong to a piece.

use crate::{Cell, Error, Puzzle};

impl Puzzle {
    /// Adds clues, each a cell and the number of an entry: a copy of that entry covers the cell,
    /// even if the cell is optional.
    pub fn with_clues(
        mut self,
        clues: impl IntoIterator<Item = (Cell, usize)>,
    ) -> Result<Self, Error> {
        self.clues.extend(clues);
        self.check_clues().map(|()| self).map_err(|(_, error)| error)
    }

    /// Its clues, in reading order.
    pub fn clues(&self) -> &[(Cell, usize)] {
        &self.clues
    }

    /// The entry that a clue gives a cell to.
    #[inline]
    pub fn clue(&self, cell: Cell) -> Option<usize> {
        self.clues.binary_search_by_key(&cell, |&(cell, _)| cell).ok().map(|at| self.clues[at].1)
    }

    /// Sorts the clues, and holds them against the board, each other and the pins. An error comes
    /// with the cell of its clue.
    pub(crate) fn check_clues(&mut self) -> Result<(), (Cell, Error)> {
        self.clues.sort_unstable();
        self.clues.dedup();
        let name = |piece: usize| self.pieces[piece].name();
        for &(cell, piece) in &self.clues {
            if piece >= self.pieces.len() {
                return Err((cell, Error::new(format!("there is no piece number {piece}"))));
            }
            if let Err(error) = self.board().require(cell) {
                let cause = format!("the clue for piece `{}`: {}", name(piece), error.cause());
                return Err((cell, Error::new(cause)));
            }
        }
        let pinned = self.pinned.iter().flat_map(|pin| pin.cells.iter().map(|&c| (c, pin.piece)));
        for (cell, piece) in self.clues.iter().copied().chain(pinned) {
            if let Some(other) = self.clue(cell).filter(|&other| other != piece) {
                let (at, one, other) = (self.grid().show(cell), name(piece), name(other));
                let cause = format!("{at} cannot belong to both `{one}` and `{other}`");
                return Err((cell, Error::new(cause)));
            }
        }
        Ok(())
    }
}
