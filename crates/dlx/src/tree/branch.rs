//! One sub-problem being searched on one thread, in the original problem's numbering.

use super::space::{Found, Goal};
use super::walk::{Tree, Walk};
use crate::budget::Context;
use crate::model::Lists;
use crate::{OptionId, Problem, Residual, Subproblem};

/// The ticks between two looks at the limits and at idle threads.
pub(super) const SLICE: u64 = 250_000;

/// A branch gives work away only after running this many times as long as it took to set up,
/// since the receiver pays about the same again.
pub(super) const SETUP_FACTOR: u64 = 3;

/// The ticks of sorting and handing over one option of a listed solution.
const LISTING_TICKS: u64 = 8;

pub(super) struct Branch {
    sub: Subproblem,
    residual: Residual,
    walk: Box<dyn Walk>,
    context: Context,
    pub(super) found: Found,
    /// This branch's share of the whole search, and how much of itself it has accounted for.
    share: f64,
    reported: f64,
    /// The ticks until it may give work away.
    settling: u64,
}

impl Branch {
    /// `None` when the sub-problem's forced options clash.
    pub(super) fn new(
        problem: &Problem,
        (sub, share): (Subproblem, f64),
        (tree, goal): (Tree, Goal),
        context: &Context,
    ) -> Option<Self> {
        context.charge(0, Tree::set_up(problem));
        let residual = problem.restrict(&sub)?;
        Some(Self {
            walk: (tree.walk)(residual.problem(), context),
            sub,
            residual,
            context: context.clone(),
            found: Found::new(goal),
            share,
            reported: 0.0,
            settling: SETUP_FACTOR * Tree::set_up(problem),
        })
    }

    /// Searches for one slice of at most `ticks`, leaving what it met in `found`. Returns whether
    /// it is finished, and the further share of the whole search that is done.
    pub(super) fn step(&mut self, ticks: u64) -> (bool, f64) {
        self.found.clear();
        let finished = self.walk.run(self.context.nodes_left(), ticks.min(SLICE), &mut self.found);
        let listing = LISTING_TICKS * self.found.listed.values().len() as u64;
        self.context.charge(self.found.nodes, self.found.ticks + listing);
        self.context.met(self.found.solutions);
        self.settling = self.settling.saturating_sub(self.found.ticks);
        let behind = self.walk.share_behind().max(self.reported);
        (finished, (behind - std::mem::replace(&mut self.reported, behind)) * self.share)
    }

    /// The listed solutions of the last slice, as sorted solutions of the original problem.
    pub(super) fn lifted(&self) -> Lists<OptionId> {
        let mut lifted = Lists::default();
        for solution in self.found.listed.iter() {
            lifted.extend(self.residual.originals_with(solution));
            lifted.open().sort_unstable();
            lifted.close();
        }
        lifted
    }

    /// Work for another thread, with its share of the whole search.
    pub(super) fn donate(&mut self) -> Option<(Subproblem, f64)> {
        let (part, share) = (self.settling == 0).then(|| self.walk.donate()).flatten()?;
        self.reported += share;
        Some((self.sub.and(&self.residual.original_part(&part)), share * self.share))
    }

    /// As [`Walk::rest`].
    pub(super) fn rest(&self) -> (impl Iterator<Item = Subproblem>, u128) {
        let (parts, repeated) = self.walk.rest();
        (parts.into_iter().map(|part| self.sub.and(&self.residual.original_part(&part))), repeated)
    }
}

impl Drop for Branch {
    fn drop(&mut self) {
        self.context.record_depths(self.sub.forced.len(), &self.found.depths);
    }
}
