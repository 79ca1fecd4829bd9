//! One solution of each class, picked from a stream.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::Symmetry;
use super::breaking;
use super::elements::Elements;
use super::orbits::Branch;
use crate::budget::Context;
use crate::{OptionId, Residual};

/// Classes are remembered until they hold this many options together.
const MEMORY: usize = 1 << 16;

/// Remembering a class takes all the images of a solution, where a few usually tell that it is not
/// the least. So in a large group each solution uses up memory too: one option's worth for this
/// many maps past the first few.
const MAPS_PER_OPTION: usize = 4;
const FEW_MAPS: usize = 64;

/// Picks one solution from each class, among those that the branches hold.
///
/// At first that is whichever comes first, so that a short list is quick. When memory is used up
/// it is the class's least by hash: an order unrelated to the search's, so the stream never stalls.
pub(crate) struct ClassFilter<'a> {
    symmetry: &'a Symmetry,
    branches: Vec<Branch>,
    /// The least member of each class that was shown when first met.
    shown: FxHashSet<Vec<OptionId>>,
    pub(super) memory: usize,
}

impl<'a> ClassFilter<'a> {
    pub(crate) fn new(symmetry: &'a Symmetry, context: &Context) -> Self {
        let (problem, group) = (&symmetry.0.problem, symmetry.group());
        let mut branches = breaking::unmeasured(problem, group, symmetry.total(), context);
        branches.iter_mut().for_each(|branch| branch.sub.forbidden.sort_unstable());
        Self { symmetry, branches, shown: FxHashSet::default(), memory: MEMORY }
    }

    /// The number of branches, which together hold a solution of every class.
    pub(crate) fn branches(&self) -> usize {
        self.branches.len()
    }

    pub(super) fn part(&self, branch: usize) -> &crate::Subproblem {
        &self.branches[branch].sub
    }

    pub(crate) fn residual(&self, branch: usize) -> Option<Residual> {
        self.symmetry.0.problem.restrict(&self.branches[branch].sub)
    }

    /// Whether a solution stands for its class. Each of every branch must be asked about once.
    pub(crate) fn keeps(&mut self, solution: &[OptionId], branch: usize) -> bool {
        let Some(least) = self.least_in_class(solution, &self.branches[branch]) else {
            return true;
        };
        if self.memory > 0 {
            let is_new = self.shown.insert(least);
            let maps = self.branches[branch].rest.len().saturating_sub(FEW_MAPS);
            let spent = usize::from(is_new) * (solution.len() + 1) + maps / MAPS_PER_OPTION;
            self.memory = self.memory.saturating_sub(spent);
            is_new
        } else {
            least == solution && !self.shown.contains(&least)
        }
    }

    /// `None` when the branches hold no other member of the class. Once memory is used up, any
    /// member below `solution` will do.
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
                if self.memory == 0 {
                    break;
                }
            }
        }
        Some(least)
    }
}

fn holds(branch: &Branch, solution: &[OptionId]) -> bool {
    branch.sub.forced.iter().all(|option| solution.binary_search(option).is_ok())
        && solution.iter().all(|option| branch.sub.forbidden.binary_search(option).is_err())
}
