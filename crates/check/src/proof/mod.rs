//! Certificates that there is no solution.

mod area;
mod cover;
mod file;
mod names;
mod placements;
mod refutation;
mod replay;
mod rules;
mod weights;

pub use cover::{Cover, Meaning};

use dlx::{Budget, Settings};
use polycover_spec::Error;

use crate::{Fault, FaultKind, Subject};
use file::{File, Proof};

/// Evidence that a puzzle or problem has no solution. It prints as the file that holds it.
///
/// It names cells, pieces, items and options as the user's file does, and so depends on no
/// solver's numbering.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Certificate(File);

/// Why a certificate proves nothing.
type Rejection = String;

impl Certificate {
    /// The claim that no choice from the stock has an area that the board allows.
    pub fn area() -> Self {
        Self(File::new(Proof::Area).sealed())
    }

    /// Why it does not prove that `subject` has no solution, or `None` if it does.
    /// It is an error if the puzzle has too many placements to list.
    pub fn fault(&self, subject: Subject<'_>) -> Result<Option<Fault>, Error> {
        self.fault_within(subject, &Settings::default().start())
    }

    /// As [`fault`](Self::fault), and also an error if `budget` ends while placements are listed.
    pub fn fault_within(
        &self,
        subject: Subject<'_>,
        budget: &Budget,
    ) -> Result<Option<Fault>, Error> {
        let file = &self.0;
        let verdict = match (file.proof, subject) {
            (Proof::Area, Subject::Puzzle(puzzle)) => area::check(puzzle),
            (Proof::Area, Subject::Problem(_)) => Err("only a puzzle has an area".to_owned()),
            (Proof::Weights, _) => weights::check(file, &Cover::within(subject, budget)?),
            (Proof::Refutation, _) => {
                refutation::check(file, &Cover::within(subject, budget)?.with_rules(budget)?)
            }
        };
        let rejection = verdict.and_then(|()| file.check_seal()).err();
        Ok(rejection.map(|why| Fault::new(FaultKind::Certificate, why)))
    }
}
