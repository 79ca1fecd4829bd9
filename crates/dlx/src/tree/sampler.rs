//! A random sample of the search tree, stratified by depth.
//!
//! One random path, as in Knuth's estimator, seldom reaches the depths where the solutions are.
//! A trial here keeps about the same number of nodes at every depth instead. Each node carries a
//! weight, the number of nodes that it stands for. A child lighter than its depth's target
//! survives with probability weight / target and then weighs the target. That is unbiased whatever
//! the targets are, so they can be learnt from earlier trials.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::magnitude::Magnitude;
use super::space::{Found, Goal, Node, Space};
use super::stack::Stack;
use super::walk::Tree;
use crate::budget::Context;
use crate::{Problem, StopReason};

/// The nodes that a trial keeps at each depth. The first trials are narrower.
const WIDTH: f64 = 16.0;

/// The ticks of the arithmetic at a node, which is no part of a real search.
const NODE_TICKS: u64 = 200;

/// The ticks of the smallest sample that tells two trees apart.
pub(crate) const SMALLEST_SAMPLE: f64 = 3e6;

/// No tree search of more ticks than this comes to an end.
const VAST: f64 = 1e21;

/// One unbiased estimate of the whole tree.
#[derive(Clone, Copy)]
pub(crate) struct Trial {
    pub(crate) solutions: Magnitude,
    pub(crate) nodes: Magnitude,
    pub(crate) ticks: Magnitude,
}

/// How the children of an open node are drawn.
struct Odds {
    /// The weight of each child that survives, and the chance that it does.
    weight: Magnitude,
    chance: f64,
    /// A child survives when adding its chance carries this past 1: evenly spaced, from a random
    /// start, which keeps the number of survivors closer to its mean than separate draws would.
    credit: f64,
}

/// What is known of the tree's width.
struct Strata {
    random: Pcg64Mcg,
    /// For each depth, the weight met by all earlier trials and by this one.
    weights: Vec<(Magnitude, Magnitude)>,
    trials: u32,
}

impl Strata {
    fn odds(&mut self, depth: usize, children: usize, weight: Magnitude) -> Odds {
        if self.weights.len() <= depth {
            self.weights.push((Magnitude::ZERO, Magnitude::ZERO));
        }
        let (earlier, current) = &mut self.weights[depth];
        *current = current.plus(weight.times(children as f64));
        // Counting this trial's own weight keeps it small when the earlier ones guessed too low.
        let expected = earlier.times(1.0 / f64::from(self.trials.max(1)));
        let width = WIDTH.min(f64::from(self.trials / 2 + 1));
        let target = expected.max(*current).times(1.0 / width).max(weight);
        Odds { weight: target, chance: weight.over(target), credit: self.random.random() }
    }
}

pub(crate) struct Sampler {
    space: Box<dyn Space + Send>,
    strata: Strata,
    stack: Stack<Odds>,
    found: Found,
    /// The trial that is under way, and the weight of its next node.
    trial: Trial,
    weight: Magnitude,
}

const FRESH: Trial =
    Trial { solutions: Magnitude::ZERO, nodes: Magnitude::ZERO, ticks: Magnitude::ZERO };

impl Sampler {
    pub(crate) fn new(space: Box<dyn Space + Send>, seed: u64) -> Self {
        let strata =
            Strata { random: Pcg64Mcg::seed_from_u64(seed), weights: Vec::new(), trials: 0 };
        let (stack, found) = (Stack::new(), Found::new(Goal::Count));
        Self { space, strata, stack, found, trial: FRESH, weight: Magnitude::ONE }
    }

    /// Runs one trial. After a stop, the next call goes on with the same trial.
    pub(crate) fn trial(&mut self, context: &Context) -> Result<Trial, StopReason> {
        loop {
            context.check()?;
            let Self { space, strata, stack, found, trial, weight } = self;
            found.clear();
            let node = stack.expand(&mut **space, found, |above, children| {
                strata.odds(above.len(), children, *weight)
            });
            let solutions = found.solutions + u64::from(node == Node::Solution);
            trial.solutions = trial.solutions.plus(weight.times(solutions as f64));
            trial.nodes = trial.nodes.plus(weight.times(found.nodes as f64 + 1.0));
            trial.ticks = trial.ticks.plus(weight.times(found.ticks as f64));
            context.charge(found.nodes + 1, found.ticks + NODE_TICKS);
            let Some(next) = self.descend(!node.is_open()) else { break };
            self.weight = next;
        }
        self.strata.trials += 1;
        for (earlier, current) in &mut self.strata.weights {
            *earlier = earlier.plus(std::mem::replace(current, Magnitude::ZERO));
        }
        self.weight = Magnitude::ONE;
        Ok(std::mem::replace(&mut self.trial, FRESH))
    }

    /// Moves to the next surviving node and returns its weight, or `None` back at the root.
    fn descend(&mut self, in_branch: bool) -> Option<Magnitude> {
        let Self { space, stack, .. } = self;
        if in_branch {
            stack.leave(&mut **space)?;
        }
        loop {
            let level = stack.levels.last_mut()?;
            let odds = &mut level.note;
            if level.untried == 0 || odds.credit + odds.chance * (level.untried as f64) < 1.0 {
                stack.close(&mut **space);
                stack.leave(&mut **space)?;
                continue;
            }
            odds.credit += odds.chance;
            let (survives, weight) = (odds.credit >= 1.0, odds.weight);
            odds.credit -= f64::from(u8::from(survives));
            stack.pass(&mut **space, survives);
            if survives {
                return Some(weight);
            }
        }
    }
}

/// The ticks of a tree, from a sample that takes about `ticks`; infinite when no trial came to its
/// end.
pub(crate) fn sampled_ticks(problem: &Problem, ticks: f64, tree: Tree, context: &Context) -> f64 {
    /// A trial that takes this many times the allowance is in a tree too deep to sample.
    const PATIENCE: f64 = 8.0;
    let own = context.child(None, Some((PATIENCE * ticks.max(SMALLEST_SAMPLE)) as u64));
    let mut sampler = Sampler::new((tree.space)(problem, &own), own.seed);
    let (mut sum, mut trials) = (0.0, 0.0);
    while let Ok(trial) = sampler.trial(&own) {
        (sum, trials) = (sum + trial.ticks.to_f64(), trials + 1.0);
        // A tree that was searched whole is known exactly.
        let is_settled = sum > VAST || sum < own.ticks() as f64;
        if is_settled || trials >= 2.0 && own.ticks() as f64 >= ticks {
            return sum / trials;
        }
    }
    if trials == 0.0 { f64::INFINITY } else { sum / trials }
}
