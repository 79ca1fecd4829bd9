//! A forecast of a count.

use std::rc::Rc;
use std::time::Instant;

use num_bigint::BigUint;

use super::interval::{Estimate, Interval};
use super::{Solver, count};
use crate::budget::{Context, machine};
use crate::methods::Job;
use crate::methods::bits::Bits;
use crate::methods::links::Links;
use crate::schedule::{Choice, Scheduler};
use crate::tree::{Magnitude, Sampler, Space, Tree, Trial};
use crate::{Method, Outcome, Problem, SolveError, StopReason, Strategy};

/// The ticks for which the count itself is tried, and then those for which the tree is sampled.
const COUNTING: u64 = 500_000_000;
const SAMPLING: u64 = 1_500_000_000;

/// How long `bits` searches first, so that it is sampled at its full speed.
const TRAINING: u64 = 100_000_000;
const TRAINING_NODES: u64 = 50_000;

/// A deep tree needs longer for this many trials, and gets up to `PATIENCE` times as long.
const FEWEST_TRIALS: usize = 30;
const PATIENCE: u64 = 4;

/// A method's own forecast is taken to be out by at most this factor.
const FORECAST_ERROR: f64 = 4.0;

impl Solver {
    /// Forecasts the solutions, nodes and time of [`count`](Self::count), within seconds.
    ///
    /// A timeout or a node limit shortens the sampling. The answer is never
    /// [`Unsolvable`](crate::Answer::Unsolvable): a count of 0 shows in [`Estimate::exact`].
    pub fn estimate(&self) -> Result<Outcome<Estimate>, SolveError> {
        self.run(Job::Count, "estimate", |scheduler| {
            let start = Instant::now();
            let Some(residual) = self.residual(&scheduler.context)? else {
                return Ok(Some(exactly(BigUint::ZERO, 0, start)));
            };
            estimate(residual.problem(), scheduler).map(Some)
        })
    }
}

fn exactly(count: BigUint, nodes: u64, start: Instant) -> Estimate {
    Estimate {
        solutions: Interval::exactly(Magnitude::of_count(&count)),
        nodes: Interval::exactly(Magnitude::new(nodes as f64)),
        seconds: Interval::exactly(Magnitude::new(start.elapsed().as_secs_f64())),
        exact: Some(count),
        reliable: true,
    }
}

fn estimate(problem: &Problem, scheduler: &Scheduler) -> Result<Estimate, StopReason> {
    let (start, context) = (Instant::now(), &scheduler.context);
    let threads = context.threads.min(*machine::CORES);
    let nodes = Some(context.nodes_left() / 4).filter(|_| context.nodes_left() < u64::MAX);
    let brief = context.child(nodes, Some(COUNTING * threads as u64)).hurried(0.25);
    let task = Rc::new(count::task(Job::Count, problem, scheduler));
    if let Ok(count) = count::finish(&task, &scheduler.with(brief.clone())) {
        return Ok(exactly(count, brief.nodes(), start));
    }
    // The clock only turns ticks into seconds.
    let tick =
        if brief.span() > 0 { start.elapsed().as_secs_f64() / brief.span() as f64 } else { 1e-9 };
    let by_links =
        matches!(scheduler.choice, Choice::Strategy(Strategy::Links) | Choice::Only(Method::Links));
    let trials = sample_tree(problem, by_links, &context.with_room_for(Tree::bytes(problem))?);
    if let Err(reason) = context.check()
        && (trials.is_empty() || reason == StopReason::Cancelled)
    {
        return Err(reason);
    }
    let mut estimate = Estimate::from_trials(&trials, tick / threads as f64);
    if let Some(best) =
        task.outlook.get().filter(|best| !matches!(best.method, Method::Bits | Method::Links))
    {
        let ticks = brief.span() as f64 + best.left;
        if ticks * tick < estimate.seconds.value.to_f64() {
            estimate.seconds = Interval::around(ticks * tick, FORECAST_ERROR);
            estimate.nodes = Interval::around((best.spent + best.left) * best.pace, FORECAST_ERROR);
        }
    }
    Ok(estimate)
}

/// Trials on each core that the context may use.
fn sample_tree(problem: &Problem, by_links: bool, context: &Context) -> Vec<Trial> {
    let threads = context.threads.min(*machine::CORES);
    let samples = context.parallel(0..threads as u64, |thread| {
        let own = context.serial().child(None, None);
        let space: Box<dyn Space + Send> = if by_links {
            Box::new(Links::new(problem, &own))
        } else {
            let training =
                own.child(Some(TRAINING_NODES.min(own.nodes_left() / 16)), Some(TRAINING));
            Box::new(Bits::trained(problem, &own, &training.hurried(0.125)))
        };
        trials(Sampler::new(space, context.seed.wrapping_add(thread << 32)), &own, |trials| {
            let patience = if trials < FEWEST_TRIALS { PATIENCE } else { 1 };
            own.ticks() > SAMPLING * patience
        })
    });
    samples.concat()
}

/// Runs trials until `context` stops or there are `enough`, and returns those past the first fifth,
/// which only learn the shape of the tree.
pub(super) fn trials(
    mut sampler: Sampler,
    context: &Context,
    enough: impl Fn(usize) -> bool,
) -> Vec<Trial> {
    let mut trials = Vec::new();
    while let Ok(trial) = sampler.trial(context) {
        trials.push(trial);
        if enough(trials.len() - trials.len() / 5) {
            break;
        }
    }
    trials.split_off(trials.len() / 5)
}
