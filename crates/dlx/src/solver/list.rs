//! Every solution, streamed.

use std::ops::ControlFlow;
use std::rc::Rc;

use super::Solver;
use super::given::lifted;
use crate::methods::{Job, Task, Visitor};
use crate::schedule::Scheduler;
use crate::{OptionId, Outcome, Residual, SolveError, StopReason};

pub(super) const LISTING: &str = "list solutions";

impl Solver {
    /// Shows `visit` each solution once, as sorted options, until it breaks or there are no more.
    /// The answer is the number that it saw.
    ///
    /// `visit` runs on the calling thread. The order repeats from run to run only on one thread.
    pub fn each(
        &self,
        mut visit: impl FnMut(&[OptionId]) -> ControlFlow<()>,
    ) -> Result<Outcome<u64>, SolveError> {
        self.answer(Job::List, LISTING, |scheduler, residual| {
            let mut seen = 0;
            list(residual, scheduler, &mut |solution| {
                seen += 1;
                visit(solution)
            })?;
            Ok((seen > 0).then_some(seen))
        })
    }
}

/// Shows `visit` the solutions of `residual`, as solutions of the original problem.
pub(super) fn list(
    residual: &Residual,
    scheduler: &Scheduler,
    visit: Visitor,
) -> Result<(), StopReason> {
    let mut buffer = Vec::new();
    let mut lift = |solution: &[OptionId]| visit(lifted(residual, solution, &mut buffer));
    let task = Task::new(Job::List, residual.problem()).visiting(&mut lift);
    scheduler.ruled().run(&Rc::new(task)).map(drop)
}
