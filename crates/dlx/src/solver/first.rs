//! One solution.

use std::ops::ControlFlow;
use std::rc::Rc;

use super::Solver;
use crate::methods::{Job, Reply, Task};
use crate::schedule::Scheduler;
use crate::{OptionId, Outcome, Problem, SolveError, StopReason};

impl Solver {
    /// Finds one solution, as sorted options. It is the same on every run with one thread and one
    /// seed.
    pub fn first(&self) -> Result<Outcome<Vec<OptionId>>, SolveError> {
        self.answer(Job::First, "find a solution", |scheduler, residual| {
            let (solution, _) = first(Job::First, residual.problem(), scheduler)?;
            Ok(solution.map(|solution| residual.lift(&solution)))
        })
    }
}

/// The solution that a job stops at, if any, and how the job ended.
pub(super) fn first(
    job: Job,
    problem: &Problem,
    scheduler: &Scheduler,
) -> Result<(Option<Vec<OptionId>>, Reply), StopReason> {
    let mut found = None;
    let mut keep = |solution: &[OptionId]| {
        found = Some(solution.to_vec());
        ControlFlow::Break(())
    };
    let reply = scheduler.run(&Rc::new(Task::new(job, problem).visiting(&mut keep)))?;
    Ok((found, reply))
}
