//! What to tell someone whose problem has no solution.

use std::time::Duration;

use dlx::{Answer, Budget, Outcome, Strategy};
use polycover_explain::{Explanation, Finding, explain_within};
use polycover_input::{Cover, Input};

use crate::model::whole;
use crate::{Error, Found, Model};

/// The most that a hint may add to the wait.
const HINT_TIME: Duration = Duration::from_secs(1);

/// About how many times larger a problem gets when its pieces may be mirrored.
const MIRRORED_GROWTH: usize = 2;

/// Evidence for or against a model.
#[derive(Clone, Debug)]
pub enum Explained<'a> {
    /// There is no solution, for this reason.
    Impossible(Box<Explanation>),
    /// There is this one.
    Possible(Found<'a>),
}

/// What the author of a puzzle with no solution may have meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hint {
    /// The areas disagree, and the board has labelled cells of which none is closed.
    CloseLabels,
    /// There is a solution if the pieces may be mirrored.
    MirroringSolves,
    /// The pieces may not be mirrored, and a short search did not settle whether that would help.
    MirroringMayHelp,
}

impl Model {
    /// Finds why there is no solution, or else a solution. Either way the answer is `Solved`.
    ///
    /// The certificate speaks of the problem with what is [`given`](Self::given), so only a model
    /// with the same givens is sure to accept it.
    pub fn explain(&self, budget: &Budget) -> Result<Outcome<Explained<'_>>, Error> {
        self.refuse_given_pieces()?;
        whole(budget, || {
            let cover = self.area_fault().is_none().then(|| self.cover(budget)).transpose()?;
            let reduction = cover.and_then(Cover::reduction);
            let (finding, stats) = explain_within(self.constrained().subject(), reduction, budget)?;
            let possible = |options: Option<Vec<_>>| {
                let (cover, options) = cover.zip(options).expect("a solution comes from the cover");
                Answer::Solved(Explained::Possible(Found::new(cover, options)))
            };
            let answer = match finding {
                Finding::Impossible(why) => Answer::Solved(Explained::Impossible(why)),
                Finding::Pieces(pieces) => possible(reduction.and_then(|own| own.options(&pieces))),
                Finding::Options(options) => possible(Some(options)),
                Finding::Stopped(reason) => Answer::Stopped(reason),
            };
            Ok(Outcome::new(answer, stats))
        })
    }

    /// A likely slip in a puzzle that is known to have no solution. Looking for one takes a second
    /// at most, out of `budget`.
    pub fn hint(&self, budget: &Budget) -> Option<Hint> {
        let puzzle = self.input().puzzle()?;
        if self.area_fault().is_some() {
            let is_open = !puzzle.board().labels().is_empty() && puzzle.closed_labels().is_empty();
            return is_open.then_some(Hint::CloseLabels);
        }
        // A mirrored puzzle has other placements, so what is given would be lost on it.
        let puzzle = Some(puzzle).filter(|_| !self.has_givens())?;
        let mirrored = Self::from(Input::from(puzzle.with_mirroring()?));
        let own = self.cover(budget).ok()?.reduction()?;
        let Some(memory) = budget.memory().checked_sub(MIRRORED_GROWTH * own.bytes()) else {
            return Some(Hint::MirroringMayHelp);
        };
        let brief = budget.solver(own.problem()).strategy(Strategy::Auto).timeout(HINT_TIME);
        match mirrored.first(&brief.memory(memory).budget()).ok()?.answer {
            Answer::Solved(_) => Some(Hint::MirroringSolves),
            Answer::Stopped(_) => Some(Hint::MirroringMayHelp),
            Answer::Unsolvable => None,
        }
    }
}
