//! Released functions that have successors.

use dlx::Solver;
use polycover_check::Subject;
use polycover_spec::Error;

use crate::{Finding, explain_within};

#[deprecated(note = "use `explain_within`")]
#[doc(hidden)]
pub fn explain(subject: Subject<'_>, solver: &Solver) -> Result<Finding, Error> {
    explain_within(subject, None, &solver.budget()).map(|(finding, _)| finding)
}
