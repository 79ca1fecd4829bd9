//! A random sample of the search tree, stratified by depth.
//!
//! One random path, as in Knuth's estimator, seldom reaches the depths where the solutions are.
//! A trial here keeps about the same number of nodes at every depth instead. Each node carries a
//! weight, the number of nodes that it stands for. A child lighter than its depth's target
//! survives with probability weight / target and then weighs the target. That is unbiased whatever
//! the targets are, so they can be learnt from earlier trials.

use std::time::Instant;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::Magnitude;
use crate::budget::Context;
use crate::tree::{self, Found, Goal, Node, Space};
use crate::{OptionId, Problem, StopReason, Strategy};

/// The nodes that a trial keeps at each depth. The first trials are narrower.
const WIDTH: f64 = 16.0;

/// One unbiased estimate of the whole tree.
#[derive(Clone, Copy)]
pub(crate) struct Trial {
    pub(crate) solutions: Magnitude,
    pub(crate) nodes: Magnitude,
    /// On one thread.
    pub(crate) seconds: Magnitude,
}

/// An open node.
struct Level {
    start: usize,
    next: usize,
    end: usize,
    untried: usize,
    current: Option<OptionId>,
    /// The weight of each child that survives, and the chance that it does.
    weight: Magnitude,
    chance: f64,
    /// A child survives when adding its chance carries this past 1: evenly spaced, from a random
    /// start, which keeps the number of survivors closer to its mean than separate draws would.
    credit: f64,
}

pub(crate) struct Sampler {
    space: Box<dyn Space + Send>,
    random: Pcg64Mcg,
    /// For each depth, the weight met by all earlier trials and by this one.
    earlier: Vec<Magnitude>,
    current: Vec<Magnitude>,
    trials: u32,
    levels: Vec<Level>,
    branches: Vec<OptionId>,
    path: Vec<OptionId>,
    found: Found,
}

impl Sampler {
    pub(crate) fn new(problem: &Problem, strategy: Strategy, context: &Context) -> Self {
        Self::over(tree::space(problem, strategy, context), context)
    }

    pub(crate) fn over(space: Box<dyn Space + Send>, context: &Context) -> Self {
        let (earlier, current, levels, branches, path) = Default::default();
        Self {
            space,
            random: Pcg64Mcg::seed_from_u64(context.seed),
            earlier,
            current,
            trials: 0,
            levels,
            branches,
            path,
            found: Found::new(Goal::Count),
        }
    }

    /// Runs one trial. A sampler that was stopped must not be used again.
    pub(crate) fn trial(&mut self, context: &Context) -> Result<Trial, StopReason> {
        let zero = Magnitude::ZERO;
        let mut trial = Trial { solutions: zero, nodes: zero, seconds: zero };
        let (mut weight, mut clock) = (Magnitude::ONE, Instant::now());
        loop {
            self.found.clear();
            let start = self.branches.len();
            let node = self.space.expand(&self.path, &mut self.branches, &mut self.found);
            let took = std::mem::replace(&mut clock, Instant::now()).elapsed();
            let solutions = self.found.solutions + u64::from(node == Node::Solution);
            trial.solutions = trial.solutions.plus(weight.times(solutions as f64));
            trial.nodes = trial.nodes.plus(weight.times(self.found.nodes as f64 + 1.0));
            trial.seconds = trial.seconds.plus(weight.times(took.as_secs_f64()));
            context.tick(self.found.nodes + 1)?;

            let opened = matches!(node, Node::Branches | Node::BranchesOrNone);
            if opened {
                self.open(start, node, weight);
            }
            let Some(next) = self.descend(!opened) else { break };
            // The sampler's own arithmetic is no part of a real search.
            (weight, clock) = (next, Instant::now());
        }
        self.trials += 1;
        for (earlier, current) in self.earlier.iter_mut().zip(&mut self.current) {
            *earlier = earlier.plus(std::mem::replace(current, zero));
        }
        Ok(trial)
    }

    fn open(&mut self, start: usize, node: Node, weight: Magnitude) {
        let (depth, end) = (self.levels.len(), self.branches.len());
        let untried = end - start + usize::from(node == Node::BranchesOrNone);
        if self.earlier.len() <= depth {
            self.earlier.push(Magnitude::ZERO);
            self.current.push(Magnitude::ZERO);
        }
        let children = weight.times(untried as f64);
        self.current[depth] = self.current[depth].plus(children);
        // Counting this trial's own weight keeps it small when the earlier ones guessed too low.
        let expected = self.earlier[depth].times(1.0 / f64::from(self.trials.max(1)));
        let width = WIDTH.min(f64::from(self.trials / 2 + 1));
        let target = expected.max(self.current[depth]).times(1.0 / width).max(weight);
        let (chance, credit) = (weight.over(target), self.random.random());
        let level = Level {
            start,
            next: start,
            end,
            untried,
            current: None,
            weight: target,
            chance,
            credit,
        };
        self.levels.push(level);
    }

    /// Moves to the next surviving node and returns its weight, or `None` back at the root.
    fn descend(&mut self, mut in_branch: bool) -> Option<Magnitude> {
        while let Some(level) = self.levels.last_mut() {
            if in_branch {
                self.space.leave(level.current);
                self.path.truncate(self.path.len() - usize::from(level.current.is_some()));
            }
            while level.credit + level.chance * level.untried as f64 >= 1.0 && level.untried > 0 {
                level.current = (level.next < level.end).then(|| self.branches[level.next]);
                level.next += usize::from(level.current.is_some());
                level.untried -= 1;
                level.credit += level.chance;
                if level.credit >= 1.0 {
                    level.credit -= 1.0;
                    self.path.extend(level.current);
                    self.space.enter(level.current);
                    return Some(level.weight);
                } else if let Some(option) = level.current {
                    self.space.skip(option);
                }
            }
            self.space.close(&self.branches[level.start..level.next]);
            self.branches.truncate(level.start);
            self.levels.pop();
            in_branch = true;
        }
        None
    }
}
