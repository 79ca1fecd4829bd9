//! The number of solutions.

use std::rc::Rc;

use num_bigint::BigUint;

use super::Solver;
use crate::methods::{Job, Reply, Task};
use crate::schedule::{Choice, Scheduler};
use crate::symmetry::{Search, ShortcutSource};
use crate::{Method, Outcome, Problem, SolveError, StopReason, Symmetry};

pub(super) const COUNTING: &str = "count";

impl Solver {
    /// Counts the solutions exactly. [`Outcome::count`] gives the number, zero included.
    pub fn count(&self) -> Result<Outcome<BigUint>, SolveError> {
        self.answer(Job::Count, COUNTING, |scheduler, residual| {
            let task = task(Job::Count, residual.problem(), scheduler);
            if let Some(ShortcutSource::Search(search)) = &mut *task.symmetry.borrow_mut()
                && self.given.len() == 0
                && !residual.is_whole()
            {
                search.origin = Some((self.problem.clone(), residual.clone()));
            }
            finish(&Rc::new(task), scheduler).map(positive)
        })
    }

    /// As [`count_symmetric`](Self::count_symmetric), but it asks for the symmetry only if the
    /// count is long enough to repay making one. One of another problem is not used.
    pub fn count_using(
        &self,
        symmetry: impl FnOnce() -> Option<Symmetry>,
    ) -> Result<Outcome<BigUint>, SolveError> {
        if self.given.len() > 0 {
            return self.count();
        }
        let own = || symmetry().filter(|symmetry| symmetry.check(&self.problem).is_ok());
        self.run(Job::Count, COUNTING, |scheduler| {
            let task = Task::new(Job::Count, &self.problem);
            task.symmetry.replace(Some(ShortcutSource::Caller(Box::new(own))));
            finish(&Rc::new(task), scheduler).map(positive)
        })
    }
}

pub(super) fn positive(count: BigUint) -> Option<BigUint> {
    (count != BigUint::ZERO).then_some(count)
}

/// A task that counts. Only `auto` looks for symmetry by itself.
pub(super) fn task<'v>(job: Job, problem: &Problem, scheduler: &Scheduler) -> Task<'v> {
    let task = Task::new(job, problem);
    let looks = matches!(scheduler.ruled().choice, Choice::AUTO | Choice::Only(Method::Symmetry));
    task.symmetry.replace(looks.then(|| ShortcutSource::Search(Search::default())));
    task
}

pub(super) fn count(problem: &Problem, scheduler: &Scheduler) -> Result<BigUint, StopReason> {
    finish(&Rc::new(task(Job::Count, problem, scheduler)), scheduler)
}

/// Runs a task that counts.
pub(super) fn finish(task: &Rc<Task>, scheduler: &Scheduler) -> Result<BigUint, StopReason> {
    match scheduler.ruled().run(task)? {
        Reply::Count(count) => Ok(count),
        Reply::Parts(parts) => {
            let mut product = BigUint::from(1u8);
            for (part, scheduler) in scheduler.for_parts(&parts) {
                product *= count(part.problem(), &scheduler)?;
                if product == BigUint::ZERO {
                    break;
                }
            }
            Ok(product)
        }
        _ => Ok(BigUint::ZERO),
    }
}
