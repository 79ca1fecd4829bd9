//! Which way up the layers of a puzzle are.

use crate::Puzzle;

/// Whether layer 0 is on top. It changes no solution, so two puzzles may be equal and differ in it.
#[derive(Clone, Copy, Debug, Default, Eq)]
pub(crate) struct Stacking {
    is_top_first: bool,
}

impl PartialEq for Stacking {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Puzzle {
    /// Whether layer 0 is on top, as in a BurrTools file, and not at the bottom, as in a puzzle
    /// file. Each is the mirror image of the other, which only pictures and solids show.
    pub fn is_top_first(&self) -> bool {
        self.stacking.is_top_first
    }

    /// Sets whether layer 0 is on top. A puzzle file does not record it.
    #[must_use]
    pub fn with_top_first(mut self, is_top_first: bool) -> Self {
        self.stacking = Stacking { is_top_first };
        self
    }
}
