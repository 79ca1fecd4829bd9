//! How many solutions each option is in.

use std::ops::ControlFlow;
use std::rc::Rc;

use num_bigint::BigUint;

use super::Solver;
use crate::methods::{Job, Reply, Task};
use crate::schedule::Scheduler;
use crate::{OptionId, Outcome, Problem, SolveError, StopReason, Usage};

impl Solver {
    /// Counts the solutions, and for every option those that use it. Dividing the two gives the
    /// chance of the option in a uniformly drawn solution.
    pub fn usage(&self) -> Result<Outcome<Usage>, SolveError> {
        self.answer(Job::Usage, "count each option's solutions", |scheduler, residual| {
            let usage = usage(residual.problem(), scheduler)?;
            Ok(usage.map(|usage| usage.lifted(residual, self.problem.option_count())))
        })
    }
}

fn usage(problem: &Problem, scheduler: &Scheduler) -> Result<Option<Usage>, StopReason> {
    let (mut total, mut uses) = (0u64, vec![0u64; problem.option_count()]);
    let mut note = |solution: &[OptionId]| {
        total += 1;
        solution.iter().for_each(|option| uses[option.index()] += 1);
        ControlFlow::Continue(())
    };
    let reply = scheduler.run(&Rc::new(Task::new(Job::Usage, problem).visiting(&mut note)))?;
    match reply {
        Reply::Usage(usage) => Ok(Some(usage)),
        Reply::Parts(parts) => {
            let mut usages = Vec::new();
            for (part, scheduler) in scheduler.for_parts(&parts) {
                let Some(usage) = usage(part.problem(), &scheduler)? else { return Ok(None) };
                usages.push(usage);
            }
            let total: BigUint = usages.iter().map(Usage::total).product();
            let mut whole = Usage::new(total.clone(), problem.option_count());
            whole.set(&parts.forced, total);
            parts.parts.iter().zip(&usages).for_each(|(part, usage)| whole.include(part, usage));
            Ok(Some(whole))
        }
        _ => {
            let mut usage = Usage::new(total.into(), problem.option_count());
            problem
                .options()
                .zip(uses)
                .for_each(|(option, uses)| usage.set(&[option], uses.into()));
            Ok((total > 0).then_some(usage))
        }
    }
}
