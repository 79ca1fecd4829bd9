//! GapTree searches from the root in ever wider gaps. Each that ends raises the bound by its gap.
//!
//! Where the relaxation gains little from node to node, its cheap nodes beat a branch and bound.

use std::sync::Mutex;

use super::backlog::Backlog;
use super::gap_tree::{GapTree, Moves};
use super::open::Open;
use crate::StopReason;
use crate::budget::{Context, lock};

/// Each search is meant to take this many times as long as the last. The share of further moves
/// that it gets is adjusted to that, within these bounds.
const GROWTH: f64 = 5.0;
const WIDENING: (f64, f64) = (0.02, 0.5);

/// Deepening is out of reach if it would take so many times longer to close this share of the gap.
const REACH: f64 = 1e3;
const LIKELY_SHARE: f64 = 0.5;

/// How far the searches have got.
pub(super) struct Depth {
    /// No unknown solution costs less.
    pub(super) floor: i64,
    /// The rise in the logarithm of the ticks, for each unit of cost.
    steepness: f64,
}

impl Depth {
    pub(super) const START: Self = Self { floor: i64::MIN, steepness: 0.0 };

    pub(super) fn is_out_of_reach(&self, limit: Option<i64>) -> bool {
        let gap = limit.map_or(0.0, |limit| limit as f64 - self.floor as f64);
        LIKELY_SHARE * gap * self.steepness > REACH.ln()
    }
}

/// Ends when its tables get too large.
pub(super) async fn deepen(
    (open, moves): (&Open<'_>, &Moves),
    depth: &Mutex<Depth>,
    backlog: &Backlog<'_>,
    context: Context,
) -> Result<(), StopReason> {
    let noise = 0.1 * backlog.grain as f64;
    let mut count = moves.all.partition_point(|one| one.surplus <= noise);
    let (mut widening, mut last, mut gap) = (WIDENING.1, f64::INFINITY, 0.0);
    while let Some(mut tree) = GapTree::new(open, (moves, count), backlog, &context) {
        let before = context.ticks();
        while !tree.run(context.turn_left().min(500_000), &context) {
            context.pause().await?;
        }
        context.pause().await?;
        let Some(first) = moves.all.get(count) else {
            lock(depth).floor = i64::MAX;
            break;
        };
        let ticks = (context.ticks() - before) as f64 + 1e5;
        let rise = (ticks / last).ln().max(0.1);
        widening = (widening * GROWTH.ln() / rise).clamp(WIDENING.0, WIDENING.1);
        let floor = backlog.at_least(open, moves.bound + first.surplus);
        *lock(depth) = Depth { floor, steepness: rise / (first.surplus - gap).max(noise) };
        (last, gap) = (ticks, first.surplus);
        // Every move that ties with the last comes along, so that the gap really grows.
        let surplus = moves.all
            [(count + (widening * count as f64) as usize).min(moves.all.len() - 1)]
        .surplus;
        count = moves.all.partition_point(|one| one.surplus <= surplus + noise);
    }
    Ok(())
}
