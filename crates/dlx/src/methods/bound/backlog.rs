//! What the threads of a branch and bound share: the waiting nodes and the solutions so far.

use std::collections::BTreeMap;
use std::sync::Mutex;

use num_integer::gcd;

use super::open::{Decision, Open};
use crate::budget::{Context, lock};
use crate::methods::Incumbents;
use crate::{Method, OptionId, Problem, Residual};

/// What a waiting node takes besides its path.
const NODE_BYTES: usize = 64;

pub(super) struct Backlog<'a> {
    whole: &'a Problem,
    pub(super) residual: &'a Residual,
    incumbents: &'a Mutex<Incumbents>,
    /// The cost of the options that every solution takes.
    pub(super) forced: i64,
    /// Totals differ by multiples of this.
    pub(super) grain: u64,
    nodes: Mutex<Nodes>,
}

#[derive(Default)]
struct Nodes {
    /// The path to each node, by its bound. Among equals the latest comes first.
    waiting: BTreeMap<(i64, u64), Box<[Decision]>>,
    added: u64,
    /// The bytes that further nodes may take.
    room: usize,
    /// For each search that is at work, the least bound of the nodes that it holds.
    held: BTreeMap<usize, i64>,
}

fn bytes(depth: usize) -> usize {
    NODE_BYTES + depth * size_of::<Decision>()
}

impl<'a> Backlog<'a> {
    /// A backlog that holds the root.
    pub(super) fn new(
        whole: &'a Problem,
        residual: &'a Residual,
        incumbents: &'a Mutex<Incumbents>,
        context: &Context,
    ) -> Self {
        let problem = residual.problem();
        let grain = problem.options().map(|o| problem.cost(o).unsigned_abs()).fold(0, gcd).max(1);
        let waiting = BTreeMap::from([((i64::MIN, 0), Box::default())]);
        let nodes = Mutex::new(Nodes { waiting, room: context.memory() / 4, ..Nodes::default() });
        Self {
            whole,
            residual,
            incumbents,
            forced: whole.total_cost(residual.forced()),
            grain,
            nodes,
        }
    }

    /// The cost that a solution must be below to matter.
    pub(super) fn limit(&self) -> Option<i64> {
        lock(self.incumbents).limit()
    }

    /// What the undecided options may cost at most, to make a solution that matters.
    pub(super) fn allowed(&self, open: &Open) -> Option<f64> {
        let spent = i128::from(self.forced + open.cost()) + i128::from(self.grain);
        self.limit().map(|limit| (i128::from(limit) - spent) as f64)
    }

    /// What a solution costs at least, if its undecided options cost at least `rest`.
    pub(super) fn at_least(&self, open: &Open, rest: f64) -> i64 {
        let grain = i128::from(self.grain);
        let rest = (i128::from(rest.ceil() as i64) + grain - 1).div_euclid(grain) * grain;
        (i128::from(self.forced + open.cost()) + rest).clamp(i64::MIN.into(), i64::MAX.into())
            as i64
    }

    /// Hands in a solution of what is left.
    pub(super) fn offer(&self, solution: &[OptionId], context: &Context) {
        let solution = self.residual.lift(solution);
        context.charge(0, 100 + 20 * solution.len() as u64);
        lock(self.incumbents).offer(self.whole, &solution, Method::Bound, context);
    }

    /// Notes a bound that holds for the whole problem.
    pub(super) fn raise_floor(&self, floor: i64) {
        let mut incumbents = lock(self.incumbents);
        incumbents.floor = incumbents.floor.max(floor);
    }

    /// The nodes that are waiting or held.
    pub(super) fn len(&self) -> usize {
        let nodes = lock(&self.nodes);
        nodes.waiting.len() + nodes.held.len()
    }

    /// The least bound of a node that is not done.
    pub(super) fn floor(&self) -> Option<i64> {
        let nodes = lock(&self.nodes);
        nodes.waiting.keys().take(1).map(|key| key.0).chain(nodes.held.values().copied()).min()
    }

    /// Whether no solution of such a cost or more matters.
    pub(super) fn cuts_off(&self, bound: i64) -> bool {
        bound >= self.limit().unwrap_or(i64::MAX)
    }

    /// Notes the least bound of what a search still holds, and says whether any node is waiting.
    pub(super) fn hold(&self, search: usize, bound: i64) -> bool {
        let mut nodes = lock(&self.nodes);
        nodes.held.insert(search, bound);
        !nodes.waiting.is_empty()
    }

    /// Adds a node, unless there is no room.
    pub(super) fn add(&self, bound: i64, path: &[Decision], last: Decision) -> bool {
        let mut nodes = lock(&self.nodes);
        let Some(room) = nodes.room.checked_sub(bytes(path.len() + 1)) else { return false };
        (nodes.room, nodes.added) = (room, nodes.added + 1);
        let key = (bound, !nodes.added);
        nodes.waiting.insert(key, path.iter().copied().chain([last]).collect());
        true
    }

    /// Gives a search that holds nothing the waiting node with the least bound.
    pub(super) fn next(&self, search: usize) -> Option<(i64, Box<[Decision]>)> {
        let mut nodes = lock(&self.nodes);
        nodes.held.remove(&search);
        let ((bound, _), path) = nodes.waiting.pop_first()?;
        nodes.room += bytes(path.len());
        nodes.held.insert(search, bound);
        Some((bound, path))
    }
}
