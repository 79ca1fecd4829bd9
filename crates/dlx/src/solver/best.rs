//! A cheapest solution.

use std::rc::Rc;

use super::Solver;
use super::first::first;
use crate::methods::{Job, Reply, Task};
use crate::schedule::{Choice, Scheduler};
use crate::{Method, OptionId, Outcome, Problem, SolveError, StopReason, Strategy};

/// A solution than which none costs less.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cheapest {
    /// The sum of its options' costs.
    pub cost: i64,
    /// Its options, sorted.
    pub options: Vec<OptionId>,
}

impl Solver {
    /// Finds a cheapest solution. Costs may be negative.
    ///
    /// `links` and `bits` share their time with a branch and bound, and `memo` turns to that if
    /// its table would not fit.
    pub fn best(&self) -> Result<Outcome<Cheapest>, SolveError> {
        self.answer(Job::Best, "find a cheapest solution", |scheduler, residual| {
            Ok(best(residual.problem(), scheduler)?.map(|solution| {
                let options = residual.lift(&solution);
                Cheapest { cost: self.problem.total_cost(&options), options }
            }))
        })
    }
}

fn best(problem: &Problem, scheduler: &Scheduler) -> Result<Option<Vec<OptionId>>, StopReason> {
    if scheduler.choice == Choice::AUTO && problem.options().all(|o| problem.cost(o) == 0) {
        return Ok(first(Job::First, problem, scheduler)?.0);
    }
    let task = Rc::new(Task::new(Job::Best, problem));
    match scheduler.run(&task) {
        Ok(Reply::Parts(parts)) => {
            let mut options = parts.forced.clone();
            for (part, scheduler) in scheduler.for_parts(&parts) {
                let Some(solution) = best(part.problem(), &scheduler)? else { return Ok(None) };
                options.extend(part.lift(&solution));
            }
            Ok(Some(options))
        }
        Err(StopReason::Memory) if scheduler.choice == Choice::Strategy(Strategy::Memo) => {
            best(problem, &scheduler.by(Choice::Only(Method::Bound)))
        }
        ending => ending.map(|_| task.cheapest.take().map(|(_, options)| options)),
    }
}
