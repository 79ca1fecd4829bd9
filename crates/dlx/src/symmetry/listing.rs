//! One solution of each class, streamed.

use std::hash::BuildHasher;
use std::ops::ControlFlow;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::Symmetry;
use super::breaking;
use super::group::Elements;
use super::orbits::Branch;
use crate::budget::Context;
use crate::jobs::tree_strategy;
use crate::{OptionId, Outcome, SolveError, Solver, StopReason, Strategy, methods::learn, tree};

/// Classes are remembered until they hold this many options together.
const MEMORY: usize = 1 << 16;

impl Solver {
    /// Like [`each`](Self::each), but shows `visit` one solution of each class.
    pub fn each_distinct(
        &self,
        symmetry: &Symmetry,
        mut visit: impl FnMut(&[OptionId]) -> ControlFlow<()>,
    ) -> Result<Outcome<u64>, SolveError> {
        self.require(&[Strategy::Links, Strategy::Bits, Strategy::Learn], "list solutions")?;
        symmetry.check(&self.problem)?;
        Ok(self.run(|context, strategy| {
            if *strategy != Strategy::Learn {
                *strategy = tree_strategy(*strategy);
            }
            let seen = each(symmetry, MEMORY, *strategy, context, &mut visit)?;
            Ok((seen > 0).then_some(seen))
        }))
    }
}

pub(super) fn each(
    symmetry: &Symmetry,
    memory: usize,
    strategy: Strategy,
    context: &Context,
    visit: &mut dyn FnMut(&[OptionId]) -> ControlFlow<()>,
) -> Result<u64, StopReason> {
    let problem = &symmetry.0.problem;
    let mut branches = breaking::unmeasured(problem, symmetry.group(), symmetry.total(), context);
    branches.iter_mut().for_each(|branch| branch.sub.forbidden.sort_unstable());
    let mut filter =
        ClassFilter { symmetry, branches: &branches, shown: FxHashSet::default(), memory };
    let (mut seen, mut flow, mut solution) = (0, ControlFlow::Continue(()), Vec::new());
    let mut context = context.clone();
    context.share /= branches.len() as f64;
    for branch in &branches {
        let Some(residual) = problem.restrict(&branch.sub) else { continue };
        let mut sift = |options: &[OptionId]| {
            solution.clear();
            residual.lift_into(options, &mut solution);
            if filter.keeps(&solution, branch) {
                seen += 1;
                flow = visit(&solution);
            }
            flow
        };
        match strategy {
            Strategy::Learn => learn::each(residual.problem(), &context, &mut sift)?,
            _ => tree::each(residual.problem(), strategy, &context, &mut sift)?,
        };
        if flow.is_break() {
            break;
        }
    }
    Ok(seen)
}

/// Picks one solution from each class, among those that the branches hold.
///
/// At first that is whichever comes first, so that a short list is quick. When memory is used up
/// it is the class's least by hash: an order unrelated to the search's, so the stream never stalls.
struct ClassFilter<'a> {
    symmetry: &'a Symmetry,
    branches: &'a [Branch],
    /// The least member of each class that was shown when first met.
    shown: FxHashSet<Vec<OptionId>>,
    memory: usize,
}

impl ClassFilter<'_> {
    fn keeps(&mut self, solution: &[OptionId], branch: &Branch) -> bool {
        let Some(least) = self.least_in_class(solution, branch) else { return true };
        if self.memory > 0 {
            let is_new = self.shown.insert(least);
            self.memory = self.memory.saturating_sub(usize::from(is_new) * (solution.len() + 1));
            is_new
        } else {
            least == solution && !self.shown.contains(&least)
        }
    }

    /// `None` when the branches hold no other member of the class.
    fn least_in_class(&self, solution: &[OptionId], branch: &Branch) -> Option<Vec<OptionId>> {
        let partial =
            self.symmetry.0.domains[1..].iter().filter(|(domain, _)| domain.has(solution));
        let maps: Elements =
            partial.flat_map(|(_, maps)| maps.iter()).chain(branch.rest.iter()).collect();
        if maps == Elements::IDENTITY {
            return None;
        }
        let (mut least, mut image) = (solution.to_vec(), Vec::new());
        let mut lowest = FxBuildHasher.hash_one(&least);
        for g in maps.iter().skip(1) {
            self.symmetry.group().image(g, solution, &mut image);
            let hash = FxBuildHasher.hash_one(&image);
            if (hash, &image) < (lowest, &least)
                && (branch.rest.has(g) || self.branches.iter().any(|other| holds(other, &image)))
            {
                lowest = hash;
                std::mem::swap(&mut least, &mut image);
            }
        }
        Some(least)
    }
}

fn holds(branch: &Branch, solution: &[OptionId]) -> bool {
    branch.sub.forced.iter().all(|option| solution.binary_search(option).is_ok())
        && solution.iter().all(|option| branch.sub.forbidden.binary_search(option).is_err())
}
