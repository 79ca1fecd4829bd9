//! One sub-problem being searched on one thread, in the original problem's numbering.

use std::time::{Duration, Instant};

use super::{Found, Goal, Walk, walk};
use crate::budget::Context;
use crate::{Problem, Residual, StopReason, Strategy, Subproblem};

/// How long a task runs between looks at the limits and at idle threads.
const SLICE: Duration = Duration::from_micros(300);

/// A task gives work away only after running this many times as long as it took to set up,
/// since the receiver pays about the same again.
pub(super) const SETUP_FACTOR: u32 = 3;

pub(super) struct Task<'a> {
    sub: Subproblem,
    residual: Residual,
    walk: Box<dyn Walk>,
    context: &'a Context,
    pub(super) found: Found,
    /// This task's share of the whole search, and how much of itself it has accounted for.
    share: f64,
    reported: f64,
    slice_nodes: u64,
    may_donate_at: Instant,
}

impl<'a> Task<'a> {
    /// `None` when the sub-problem's forced options clash.
    pub(super) fn new(
        problem: &Problem,
        (sub, share): (Subproblem, f64),
        strategy: Strategy,
        goal: Goal,
        context: &'a Context,
    ) -> Option<Self> {
        let start = Instant::now();
        let Some(residual) = problem.restrict(&sub) else {
            context.progress(0, share);
            return None;
        };
        let walk = walk(residual.problem(), strategy, context);
        let may_donate_at = start + start.elapsed() * (SETUP_FACTOR + 1);
        let found = Found::new(goal);
        let (reported, slice_nodes) = (0.0, 64);
        Some(Self {
            sub,
            residual,
            walk,
            context,
            found,
            share,
            reported,
            slice_nodes,
            may_donate_at,
        })
    }

    /// Searches for one slice, leaving what it met in `found`. Returns whether it is finished.
    pub(super) fn step(&mut self) -> Result<bool, StopReason> {
        self.found.clear();
        self.context.check()?;
        let start = Instant::now();
        let limit = self.slice_nodes.min(self.context.nodes_left());
        let finished = self.walk.run(limit, &mut self.found);
        let took = start.elapsed();
        if took > SLICE * 2 {
            self.slice_nodes = (self.slice_nodes / 2).max(1);
        } else if took < SLICE && self.found.nodes >= limit {
            self.slice_nodes = self.slice_nodes.saturating_mul(2);
        }
        let behind = self.walk.share_behind().max(self.reported);
        self.context.progress(self.found.solutions, (behind - self.reported) * self.share);
        self.reported = behind;
        // A limit that this slice passed is met by the next, after its solutions are taken.
        let _ = self.context.tick(self.found.nodes);
        Ok(finished)
    }

    /// The listed solutions of the last slice, as solutions of the original problem.
    pub(super) fn lifted(&self) -> Found {
        let mut lifted = Found::new(self.found.goal);
        for solution in self.found.listed() {
            self.residual.lift_into(solution, &mut lifted.options);
            lifted.ends.push(lifted.options.len());
        }
        lifted
    }

    fn lift_part(&self, part: Subproblem) -> Subproblem {
        let mut whole = self.sub.clone();
        whole.forced.extend(part.forced.iter().map(|&option| self.residual.original(option)));
        whole.forbidden.extend(part.forbidden.iter().map(|&option| self.residual.original(option)));
        whole
    }

    /// Work for another thread, with its share of the whole search.
    pub(super) fn donate(&mut self) -> Option<(Subproblem, f64)> {
        if Instant::now() < self.may_donate_at {
            return None;
        }
        let (part, share) = self.walk.donate()?;
        self.reported += share;
        Some((self.lift_part(part), share * self.share))
    }

    /// As [`Walk::abandon`].
    pub(super) fn abandon(&mut self) -> (Vec<Subproblem>, u128) {
        let (parts, repeated) = self.walk.abandon();
        (parts.into_iter().map(|part| self.lift_part(part)).collect(), repeated)
    }
}

impl Drop for Task<'_> {
    fn drop(&mut self) {
        self.context.record_depths(self.sub.forced.len(), &self.found.depths);
    }
}
