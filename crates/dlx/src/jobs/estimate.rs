//! A forecast of a count.

use std::time::{Duration, Instant};

use super::{count, tree_strategy};
use crate::budget::{Context, machine};
use crate::estimate::{self, Estimate, Interval, Magnitude, Sampler, Trial};
use crate::methods::bits::Bits;
use crate::{Outcome, SolveError, Solver, StopReason, Strategy};

/// How long the count itself is tried, and then how long the tree is sampled.
const COUNTING: Duration = Duration::from_millis(500);
const SAMPLING: Duration = Duration::from_secs(2);

/// How long `bits` searches first, so that it is sampled at its full speed.
const TRAINING: Duration = Duration::from_millis(100);
const TRAINING_NODES: u64 = 50_000;

/// A deep tree needs longer for this many trials, and gets up to `PATIENCE` times as long.
const FEWEST_TRIALS: usize = 30;
const PATIENCE: u32 = 4;

impl Solver {
    /// Forecasts the solutions, nodes and time of [`count`](Self::count), within seconds.
    ///
    /// A timeout shortens the sampling. A node limit replaces its clock, so that on one thread
    /// the solutions and nodes repeat for a seed. The answer is never
    /// [`Unsolvable`](crate::Answer::Unsolvable): a count of 0 shows in [`Estimate::exact`].
    pub fn estimate(&self) -> Result<Outcome<Estimate>, SolveError> {
        self.require(&[Strategy::Links, Strategy::Bits], "estimate")?;
        Ok(self.run(|context, strategy| {
            if let Some(exact) = self.count_briefly(context, strategy) {
                return Ok(Some(exact));
            }
            *strategy = tree_strategy(*strategy);
            let trials = self.sample_tree(context, *strategy);
            match context.check() {
                Err(reason) if trials.is_empty() || reason == StopReason::Cancelled => Err(reason),
                _ => Ok(Some(Estimate::from_trials(&trials, context.threads.min(*machine::CORES)))),
            }
        }))
    }

    fn count_briefly(&self, context: &Context, strategy: &mut Strategy) -> Option<Estimate> {
        let (start, mut chosen) = (Instant::now(), *strategy);
        let brief = match context.nodes_left() {
            u64::MAX => context.within(COUNTING.min(context.time_left() / 4)),
            nodes => context.child(Some(nodes / 4)).within(context.time_left() / 4),
        };
        let count = count::count(&self.problem, &mut chosen, &brief).ok()?;
        *strategy = chosen;
        Some(Estimate {
            solutions: Interval::exactly(Magnitude::of_count(&count)),
            nodes: Interval::exactly(Magnitude::new(brief.nodes() as f64)),
            seconds: Interval::exactly(Magnitude::new(start.elapsed().as_secs_f64())),
            exact: Some(count),
            reliable: true,
        })
    }

    /// At least one trial, unless the context stops first.
    fn sample_tree(&self, context: &Context, strategy: Strategy) -> Vec<Trial> {
        let (start, by_clock) = (Instant::now(), context.nodes_left() == u64::MAX);
        // More threads than cores would make every node look slow.
        let samples = context.parallel(context.threads.min(*machine::CORES), |thread| {
            let mut own = context.serial();
            own.seed = context.seed.wrapping_add((thread as u64) << 32);
            let sampler = if strategy == Strategy::Bits {
                let time = if by_clock { TRAINING } else { Duration::MAX };
                let training = own.child(Some(TRAINING_NODES.min(own.nodes_left() / 16)));
                let training = training.within(time.min(own.time_left() / 8));
                Sampler::over(Box::new(Bits::trained(&self.problem, &own, &training)), &own)
            } else {
                Sampler::new(&self.problem, strategy, &own)
            };
            estimate::trials(sampler, &own, |trials| {
                let patience = if trials.len() < FEWEST_TRIALS { PATIENCE } else { 1 };
                by_clock && start.elapsed() > SAMPLING * patience
            })
        });
        samples.concat()
    }
}
