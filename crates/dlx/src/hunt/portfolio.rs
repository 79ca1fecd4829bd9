//! One thread's time, dealt out among the methods in slices.
//!
//! Each method has a clock that advances by its work over its current weight, and the one whose
//! clock is furthest behind goes next. Work is counted, never timed, so a run repeats exactly.

use super::Finding;
use super::exhaust::{Exhaust, Tree, node_work};
use crate::budget::Context;
use crate::methods::dive::Dive;
use crate::methods::learn::{Learner, Progress};
use crate::methods::repair::Repair;
use crate::methods::weights::{Effort, hopeless};
use crate::{OptionId, Problem, StopReason, Strategy};

/// The work between two choices of a method, and two looks at the clock.
const SLICE: u64 = 250_000;
/// Restarts succeed early or not at all, while learning gathers pace: their weights swap here.
const OPENING: u64 = 400_000_000;
/// Where a node of `bits` is less work than this, its speed outweighs a dive's better choices.
const CHEAP_NODE: u64 = 200;
/// Each option that `learn` settles for good buys it this much work outside its turn.
const BOUNTY: u64 = 15_000;
/// The most that a dive's tables may take, since setting larger ones up costs more than it gains.
const DIVE_BYTES: usize = 1 << 29;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Method {
    Repair,
    Learn,
    Dive,
    Exhaust,
}

/// What a slice did.
struct Slice {
    progress: Progress,
    nodes: u64,
    /// The work that counts against the method.
    charge: u64,
}

pub(super) struct Portfolio<'a> {
    problem: &'a Problem,
    context: &'a Context,
    /// The methods that are still in the running, and their clocks.
    clocks: Vec<(Method, f64)>,
    /// The work charged to all methods.
    spent: u64,
    /// The arguments still to try, last first, and after how much work.
    arguments: Vec<(Effort, u64)>,
    repair: Option<Repair>,
    learner: Option<Learner>,
    dive: Option<Dive>,
    exhaust: Exhaust<'a>,
}

impl<'a> Portfolio<'a> {
    /// Only the `leader` among racers tries the arguments, which would come out the same for all.
    pub(super) fn new(
        problem: &'a Problem,
        context: &'a Context,
        tree: &'a Tree,
        leader: bool,
        shares: bool,
    ) -> Self {
        let size = problem.entry_count() as u64;
        // A method first runs when the others have spent about what it takes to set up.
        let starts =
            [(Method::Repair, 0), (Method::Learn, 2), (Method::Dive, 10), (Method::Exhaust, 100)];
        let thorough = (20_000 * size).clamp(100_000_000, 2_000_000_000).max(200 * size);
        let arguments = [(Effort::Thorough, thorough), (Effort::Cheap, 100 * size)];
        Self {
            problem,
            context,
            clocks: starts.map(|(method, passes)| (method, (passes * size) as f64)).into(),
            spent: 0,
            arguments: if leader { arguments.into() } else { Vec::new() },
            repair: None,
            learner: None,
            dive: None,
            exhaust: Exhaust::new(problem, context, tree, shares),
        }
    }

    pub(super) fn run(&mut self) -> Result<Finding, StopReason> {
        loop {
            if let Some((effort, _)) = self.arguments.pop_if(|(_, due)| self.spent >= *due)
                && hopeless(self.problem, self.context, effort)?
            {
                return Ok(Finding { solution: None, by: Strategy::Auto });
            }
            let clock = |&at: &usize| self.clocks[at].1.to_bits();
            let at = (0..self.clocks.len()).min_by_key(clock).expect("`bits` never drops out");
            let method = self.clocks[at].0;
            let Some(slice) = self.slice(method) else {
                self.clocks.remove(at);
                continue;
            };
            let go_on = self.context.tick(slice.nodes);
            if slice.progress != Progress::Paused {
                return Ok(self.finding(method, slice.progress));
            }
            go_on?;
            self.spent += slice.charge;
            self.clocks[at].1 += slice.charge as f64 / self.weight(method);
        }
    }

    /// The part of the time that a method deserves now, relative to the others.
    fn weight(&self, method: Method) -> f64 {
        let has_kinds = self.dive.as_ref().is_some_and(Dive::has_kinds);
        let opening = self.spent < OPENING;
        match method {
            Method::Repair if self.repair.as_ref().is_some_and(Repair::is_converging) => 10.0,
            Method::Repair => 0.02,
            Method::Exhaust if self.exhaust.forecast < 16.0 * self.spent as f64 => 3.0,
            Method::Dive if has_kinds => 1.0,
            Method::Exhaust | Method::Learn if has_kinds => 0.05,
            Method::Exhaust if opening && node_work(self.problem) < CHEAP_NODE => 1.5,
            Method::Dive if opening => 0.5,
            Method::Learn if opening => 0.06,
            Method::Dive | Method::Exhaust => 0.12,
            Method::Learn => 1.0,
        }
    }

    /// Runs a method, setting it up if need be. `None` means that it drops out.
    fn slice(&mut self, method: Method) -> Option<Slice> {
        let (problem, seed, memory) = (self.problem, self.context.seed, self.context.memory());
        let (progress, nodes, charge);
        match method {
            Method::Repair => {
                let mut repair = self.repair.take().or_else(|| Repair::new(problem, seed))?;
                let before = (repair.nodes, repair.work);
                progress = repair.run(SLICE);
                (nodes, charge) = (repair.nodes - before.0, repair.work - before.1);
                self.repair = Some(repair);
            }
            Method::Learn => {
                let room =
                    (memory / 2).checked_sub(crate::infer::Propagator::footprint(problem))?;
                let mut learner =
                    self.learner.take().unwrap_or_else(|| Learner::new(problem, seed));
                learner.fit_in(room).then_some(())?;
                let before = (learner.core.nodes, learner.core.work);
                progress = learner.run(SLICE);
                let is_paid_for = learner.core.work < BOUNTY * learner.simplifier.settled as u64;
                nodes = learner.core.nodes - before.0;
                charge = (learner.core.work - before.1) / if is_paid_for { 200 } else { 1 };
                self.learner = Some(learner);
            }
            Method::Dive => {
                let start =
                    || Dive::new(problem, seed, DIVE_BYTES.min(memory / 4), self.context.level);
                let mut dive = self.dive.take().or_else(start)?;
                let before = (dive.nodes, dive.work());
                progress = Some(dive.run(SLICE)).filter(|&end| end != Progress::Exhausted)?;
                (nodes, charge) = (dive.nodes - before.0, dive.work() - before.1);
                self.dive = Some(dive);
            }
            Method::Exhaust => {
                let before = (self.exhaust.nodes(), self.exhaust.work);
                progress = self.exhaust.run(SLICE);
                (nodes, charge) = (self.exhaust.nodes() - before.0, self.exhaust.work - before.1);
            }
        }
        Some(Slice { progress, nodes, charge })
    }

    fn finding(&self, method: Method, progress: Progress) -> Finding {
        let solution = || -> Option<Vec<OptionId>> {
            match method {
                Method::Repair => self.repair.as_ref().map(Repair::solution),
                Method::Learn => self.learner.as_ref().map(Learner::solution),
                Method::Dive => self.dive.as_ref().map(Dive::solution),
                Method::Exhaust => Some(self.exhaust.solution()),
            }
        };
        let by = match method {
            Method::Repair | Method::Dive => Strategy::Auto,
            Method::Learn => Strategy::Learn,
            Method::Exhaust => Strategy::Bits,
        };
        let solved = progress == Progress::Solved;
        Finding { solution: solved.then(|| solution().expect("the method has just run")), by }
    }
}
