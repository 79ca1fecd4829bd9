//! The `learn` method: conflict learning straight on the cover constraints.
//!
//! `infer` propagates and learns. This adds decisions and restarts, and between restarts lets
//! `simplify` work on level 0.

mod decide;
mod restart;
mod search;
#[cfg(test)]
pub(crate) mod tests;

use std::ops::ControlFlow;

pub(crate) use search::{Learner, Progress};

use crate::budget::Context;
use crate::infer::{Propagator, Refutation};
use crate::race::race;
use crate::{OptionId, Problem, StopReason, Verdict};

/// The work between two looks at the clock.
const SLICE: u64 = 500_000;

/// One sorted solution, from differently seeded learners.
pub(crate) fn first(
    problem: &Problem,
    context: &Context,
) -> Result<Option<Vec<OptionId>>, StopReason> {
    race(context, Propagator::footprint(problem), |_, context| {
        let mut learner = Learner::new(problem, context.seed);
        Ok(finish(&mut learner, context)?.then(|| learner.solution()))
    })
}

/// One sorted solution, or the proof that there is none.
pub(crate) fn refute(problem: &Problem, context: &Context) -> Result<Verdict, StopReason> {
    race(context, Propagator::footprint(problem), |_, context| {
        let mut learner = Learner::new(problem, context.seed);
        learner.core.proof = Some(Refutation::default());
        Ok(if finish(&mut learner, context)? {
            Verdict::Solution(learner.solution())
        } else {
            Verdict::Refuted(learner.core.proof.unwrap_or_default())
        })
    })
}

/// Shows `visit` each sorted solution, on one thread, and returns how many it saw. Each solution
/// costs a clause, so this suits problems with few.
pub(crate) fn each(
    problem: &Problem,
    context: &Context,
    visit: &mut dyn FnMut(&[OptionId]) -> ControlFlow<()>,
) -> Result<u64, StopReason> {
    let mut learner = Learner::new(problem, context.seed);
    learner.listing = true;
    let mut seen = 0;
    while finish(&mut learner, context)? {
        seen += 1;
        context.progress(1, 0.0);
        if visit(&learner.solution()).is_break() || !learner.block() {
            break;
        }
    }
    Ok(seen)
}

/// Runs a learner to its next solution, and says whether there is one.
fn finish(learner: &mut Learner, context: &Context) -> Result<bool, StopReason> {
    loop {
        context.check()?;
        if !learner.fit_in(context.memory()) {
            return Err(StopReason::Memory);
        }
        let before = learner.core.nodes;
        let progress = learner.run(SLICE);
        let go_on = context.tick(learner.core.nodes - before);
        match progress {
            Progress::Paused => go_on?,
            Progress::Solved => return Ok(true),
            Progress::Exhausted => return Ok(false),
        }
    }
}
