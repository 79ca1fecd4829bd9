//! The `learn` method: conflict learning straight on the cover constraints.
//!
//! `infer` propagates and learns. This adds decisions and restarts, and between restarts lets
//! `simplify` work on level 0. What is settled there is passed on to the other methods. Where one
//! solution is enough, `encoding` makes variables of colours, and symmetry spares options.

mod decide;
mod encoding;
mod restart;
mod search;
#[cfg(test)]
pub(crate) mod tests;

use std::ops::ControlFlow;

use self::encoding::Encoding;
use self::search::Learner;
use super::racers::{Progress, Racer, Racers};
use super::run::Run;
use super::task::{Ending, Job, Reply};
use crate::budget::Context;
use crate::infer::Refutation;
use crate::symmetry::Sparer;
use crate::{OptionId, Problem, Residual, StopReason};

/// The others are told of settled options whenever one in this many of the rest has gone.
const WORTH_TELLING: usize = 8;

/// Looking for symmetry may take one tick in so many.
const SPARING_THRIFT: u64 = 2;

/// The end of a tree is in sight when it has at most so many times its ticks to go.
const IN_SIGHT: f64 = 64.0;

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

/// The problem's encoding, if it has colours and there is room.
async fn encoding(problem: &Problem, context: &Context) -> Result<Option<Encoding>, StopReason> {
    let coloured = |option| problem.entries(option).iter().any(|entry| entry.colour.is_some());
    if !problem.options().any(coloured)
        || context.require(encoding::BYTES * problem.entry_count()).is_err()
    {
        return Ok(None);
    }
    context.pay(encoding::SET_UP * problem.entry_count() as u64).await?;
    Ok(Some(Encoding::new(problem)))
}

/// Further options that symmetry can spare, from steps under `own` that a search of `ticks` pays for.
fn spare(sparer: &mut Option<Sparer>, own: &Context, ticks: u64) -> Vec<OptionId> {
    let mut spared = Vec::new();
    while let Some(active) =
        sparer.as_mut().filter(|s| (own.ticks() + s.step_ticks()) * SPARING_THRIFT < ticks)
    {
        match active.step() {
            Some(more) => spared.extend(more),
            None => *sparer = None,
        }
    }
    if !spared.is_empty() {
        own.trace(format_args!("learn spares {} options by symmetry", spared.len()));
    }
    spared
}

/// The ticks that a tree has left, if its end is in sight. A symmetry would save most of them.
fn tree_in_sight(run: &Run) -> Option<u64> {
    run.rival().filter(|best| best.left < IN_SIGHT * best.spent).map(|best| best.left as u64)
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
    let encoding = if job == Job::First { encoding(problem, &run.context).await? } else { None };
    let start = |context: &Context| {
        let footprint = Learner::footprint(problem);
        let room = match context.memory().checked_sub(footprint) {
            Some(room) => room,
            None if has_rivals => return Err(StopReason::Memory),
            None => context.require(footprint).map(|()| context.memory())?,
        };
        let mut learner = match &encoding {
            Some(encoding) => Learner::of_encoding(encoding, context.seed, room),
            None => Learner::new(problem, context.seed, room),
        };
        learner.must_list = listing;
        learner.core.proof = (job == Job::Refute).then(Refutation::default);
        Ok(learner)
    };
    let mut racers =
        Racers::new(problem, if listing { 1 } else { usize::MAX }, &run.context, &start);
    let (own, mut told) = (run.context.serial().child(None, None), 0);
    let mut sparer = (job == Job::First).then(|| Sparer::new(problem, &own));
    let mut tell = |learner: &Learner, has_spared: bool| {
        let settled = learner.simplifier.settled;
        let is_news = has_spared
            || (settled - told) * WORTH_TELLING > problem.option_count().saturating_sub(told);
        if run.has_rivals && !learner.has_blocked && is_news {
            let facts = learner.simplifier.facts(&learner.core);
            run.settle(
                residual,
                encoding.as_ref().map(|e| e.original_part(&facts)).as_ref().unwrap_or(&facts),
            );
            told = settled;
        }
    };
    loop {
        let between_turns = |learners: &mut [&mut Learner]| {
            let spared =
                spare(&mut sparer, &own, run.context.span().max(tree_in_sight(run).unwrap_or(0)));
            if !spared.is_empty() {
                let number = |&option: &OptionId| {
                    encoding.as_ref().map_or(Some(option.0), |e| e.number(option))
                };
                learners
                    .iter_mut()
                    .for_each(|learner| learner.spare(spared.iter().filter_map(number)));
            }
            learners
                .first()
                .inspect(|first| tell(first, !spared.is_empty() && tree_in_sight(run).is_some()));
        };
        let (progress, learner) = racers.next(run, between_turns).await?;
        if listing {
            tell(learner, false);
        }
        if progress != Progress::Solved {
            return Ok(learner.core.proof.take().map_or(Reply::Exhausted, Reply::Refuted));
        }
        run.context.met(1);
        let solution = match &encoding {
            Some(encoding) => {
                encoding.solution(problem, |literal| learner.core.trail.holds(literal))
            }
            None => learner.solution(),
        };
        if visit(&solution)?.is_break() {
            return Ok(Reply::Enough);
        }
    }
}
