//! Solutions to make cards of: as varied as can be had cheaply, and no two alike.

use std::collections::VecDeque;
use std::ops::ControlFlow;

use dlx::{OptionId, Solver, Subproblem, Symmetry};
use polycover_polyform::Reduction;
use polycover_spec::Solution;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use rustc_hash::FxHashSet;

use crate::Error;
use crate::asker::{Asker, Reply};

/// Uniform draws are given up after this many ticks.
const SAMPLE_TICKS: u64 = 300_000_000;

/// A wander tries to force this many random options, each for a few times the ticks of the first
/// solution and so many more.
const STEPS: usize = 12;
const STEP_TICKS: u64 = 5_000_000;

/// When so many random solutions in a row are nothing new, the rest are listed.
const MOST_REPEATS: usize = 20;

pub(super) struct Answers<'a> {
    reduction: &'a Reduction,
    solver: &'a Solver,
    symmetry: Option<&'a Symmetry>,
    limit: usize,
    random: Pcg64Mcg,
    step_ticks: u64,
    repeats: usize,
    is_exhausted: bool,
    /// The least image of each solution that was ever in `waiting`.
    seen: FxHashSet<Vec<OptionId>>,
    waiting: VecDeque<Vec<OptionId>>,
}

impl<'a> Answers<'a> {
    /// `None` if there is no solution. About `limit` will be wanted.
    pub(super) fn new(
        reduction: &'a Reduction,
        solver: &'a Solver,
        symmetry: Option<&'a Symmetry>,
        limit: usize,
        asker: &mut Asker,
    ) -> Result<Option<Self>, Error> {
        if asker.finish(solver.clone(), |solver| solver.first())?.is_none() {
            return Ok(None);
        }
        let random = Pcg64Mcg::seed_from_u64(asker.budget.seed());
        let step_ticks = STEP_TICKS + 4 * asker.stats.ticks;
        let (repeats, is_exhausted, seen, waiting) = Default::default();
        let mut answers = Self {
            reduction,
            solver,
            symmetry,
            limit,
            random,
            step_ticks,
            repeats,
            is_exhausted,
            seen,
            waiting,
        };
        let draw = |options: &[OptionId]| {
            answers.offer(options);
            ControlFlow::Continue(())
        };
        asker.attempt(solver.clone(), SAMPLE_TICKS, |solver| solver.sample(limit as u64, draw))?;
        Ok(Some(answers))
    }

    /// The next `count`, or all that are left.
    pub(super) fn next(&mut self, count: usize, asker: &mut Asker) -> Result<Vec<Solution>, Error> {
        while self.waiting.len() < count && !self.is_exhausted {
            if self.repeats < MOST_REPEATS {
                self.wander(asker)?;
            } else {
                self.list(asker)?;
            }
        }
        let next = self.waiting.drain(..count.min(self.waiting.len()));
        Ok(next.map(|options| self.reduction.solution(&options)).collect())
    }

    /// Keeps a solution unless one like it has come before, and says whether it did.
    fn offer(&mut self, options: &[OptionId]) -> bool {
        let placements = options.iter().filter(|o| o.index() < self.reduction.placement_count());
        let image = |map: &[OptionId]| {
            let mut image = Vec::from_iter(placements.clone().map(|option| map[option.index()]));
            image.sort_unstable();
            image
        };
        let least = self.symmetry.and_then(|symmetry| symmetry.maps().map(image).min());
        let is_new = self.seen.insert(least.unwrap_or_else(|| options.to_vec()));
        self.waiting.extend(is_new.then(|| options.to_vec()));
        is_new
    }

    /// Forces one random option after another, as long as a solution is soon found.
    fn wander(&mut self, asker: &mut Asker) -> Result<(), Error> {
        let (mut sub, mut found) = (Subproblem::default(), None);
        for _ in 0..STEPS {
            let rest = self.reduction.problem().restrict(&sub);
            let Some(rest) = rest.filter(|rest| rest.problem().option_count() > 0) else { break };
            let choice = self.random.random_range(0..rest.problem().option_count());
            sub.forced.push(rest.original(OptionId::new(choice)));
            let (solver, seed) = (self.solver.clone().given(sub.clone()), self.random.random());
            match asker.ask(solver, self.step_ticks, |solver| solver.seed(seed).first())? {
                Reply::Solved(solution) => found = Some(solution),
                _ => sub.forbidden.extend(sub.forced.pop()),
            }
        }
        let is_new = found.is_some_and(|solution| self.offer(&solution));
        self.repeats = if is_new { 0 } else { self.repeats + 1 };
        Ok(())
    }

    /// Lists solutions until `limit` more are new, or as many as have been seen if that is more.
    fn list(&mut self, asker: &mut Asker) -> Result<(), Error> {
        let (solver, mut wanted) = (self.solver.clone(), self.limit.max(self.seen.len()));
        let visit = |options: &[OptionId]| {
            wanted -= usize::from(self.offer(options));
            if wanted == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        asker.finish(solver, |solver| solver.each(visit))?;
        self.is_exhausted = wanted > 0;
        Ok(())
    }
}
