//! Challenge cards, and their booklet.

use std::ops::ControlFlow;

use dlx::{Budget, Outcome};
use polycover_picture::Booklet;
use polycover_spec::Puzzle;
use polycover_tables::{Card, Clues, cards};

use crate::{Error, ErrorKind, Model};

impl Model {
    /// Shows `visit` up to `limit` cards as they are made, and answers with their number. There are
    /// fewer if the puzzle has too few solutions, since no two cards have the same answer or one
    /// that is another's turned or mirrored. They depend on the budget's seed.
    pub fn cards(
        &self,
        budget: &Budget,
        clues: Clues,
        limit: usize,
        visit: impl FnMut(Card) -> ControlFlow<()>,
    ) -> Result<Outcome<u64>, Error> {
        self.refuse_given_pieces()?;
        self.search(budget, |cover, solver| {
            let no_board = || Error::new(ErrorKind::Input, "only a puzzle has cards");
            let reduction = cover.reduction().ok_or_else(no_board)?;
            let symmetry = self.symmetry_for_counting(budget)?;
            Ok(cards((reduction, &solver, symmetry.as_ref()), clues, limit, budget, visit)?)
        })
    }
}

/// The cards of a puzzle in this order, with their answers at the back.
pub fn booklet(puzzle: &Puzzle, cards: &[Card]) -> Result<Booklet, Error> {
    let cards = cards.iter().map(|card| (card.shown(), card.answer().clone(), card.grade()));
    Ok(Booklet::new(puzzle, &Vec::from_iter(cards))?)
}
