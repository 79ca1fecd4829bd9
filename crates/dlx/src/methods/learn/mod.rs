//! The `learn` method: conflict learning straight on the cover constraints.
//!
//! `infer` propagates and learns. This adds decisions and restarts, and between restarts lets
//! `simplify` work on level 0. What is settled there is passed on to the other methods.

mod decide;
mod restart;
mod search;
#[cfg(test)]
pub(crate) mod tests;

use std::ops::ControlFlow;

use self::search::Learner;
use super::racers::{Progress, Racer, Racers};
use super::run::Run;
use super::task::{Ending, Job, Reply};
use crate::budget::Context;
use crate::infer::Refutation;
use crate::{OptionId, Residual, StopReason};

/// The others are told of settled options whenever one in this many of the rest has gone.
const WORTH_TELLING: usize = 8;

pub(crate) async fn run(run: &Run<'_>) -> Ending {
    if run.task.job.is_count() {
        let count = async |residual: &Residual, _| {
            let mut count = 0u64;
            let note = |_: &[OptionId]| {
                count += 1;
                run.met(1);
                Ok(ControlFlow::Continue(()))
            };
            search(run, residual, note).await.map(|_| count.into())
        };
        return run.count_parts(count).await;
    }
    let Some(residual) = run.residual().await? else { return Ok(Reply::Exhausted) };
    search(run, residual, |solution| run.show(&residual.lift(solution))).await
}

/// Shows `visit` the solutions. Each costs a clause, so this suits problems with few.
async fn search(
    run: &Run<'_>,
    residual: &Residual,
    mut visit: impl FnMut(&[OptionId]) -> Result<ControlFlow<()>, StopReason>,
) -> Ending {
    let (job, problem) = (run.task.job, residual.problem());
    let listing = !matches!(job, Job::First | Job::Refute);
    let has_rivals = run.has_rivals;
    let start = |context: &Context| {
        let footprint = Learner::footprint(problem);
        let room = match context.memory().checked_sub(footprint) {
            Some(room) => room,
            None if has_rivals => return Err(StopReason::Memory),
            None => context.require(footprint).map(|()| context.memory())?,
        };
        let mut learner = Learner::new(problem, context.seed, room);
        learner.listing = listing;
        learner.core.proof = (job == Job::Refute).then(Refutation::default);
        Ok(learner)
    };
    let mut racers =
        Racers::new(problem, if listing { 1 } else { usize::MAX }, &run.context, &start);
    let mut told = 0;
    let mut tell = |learner: &Learner| {
        let settled = learner.simplifier.settled;
        if run.has_rivals
            && !learner.has_blocked
            && (settled - told) * WORTH_TELLING > problem.option_count() - told
        {
            run.settle(residual, &learner.simplifier.facts(&learner.core));
            told = settled;
        }
    };
    loop {
        let (progress, learner) = racers.next(run, &mut tell).await?;
        if progress != Progress::Solved {
            return Ok(learner.core.proof.take().map_or(Reply::Exhausted, Reply::Refuted));
        }
        run.context.met(1);
        if visit(&learner.solution())?.is_break() {
            return Ok(Reply::Enough);
        }
    }
}
