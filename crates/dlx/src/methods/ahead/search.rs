//! One thread's search, and the nodes that wait for any thread.
//!
//! A depth-first search can spend all its time under one early mistake. So after some dead ends it
//! puts its open nodes aside and takes up the largest that waits. Unlike a restart, that repeats
//! nothing.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Mutex;

use super::state::{Dead, Mover, State};
use super::tables::Tables;
use super::trials::{Choice, Split, Trials};
use crate::OptionId;
use crate::budget::lock;

/// The dead ends before the search first moves elsewhere. Its k-th stay is k times as long.
const STAY: u64 = 32;

#[derive(Clone)]
pub(super) struct Node {
    state: State,
    taken: Vec<OptionId>,
    /// Its share of the tree, if the branches of an item are equally large.
    share: f64,
}

impl Node {
    /// `None` if the problem plainly has no solution.
    pub(super) fn root(tables: &Tables) -> Option<Self> {
        let mut mover = Mover::new(tables);
        let state = mover.root().ok()?;
        Some(Self { state, taken: mover.taken, share: 1.0 })
    }
}

pub(super) struct Waiting {
    /// The largest first, and among equals the oldest.
    nodes: BTreeMap<(Reverse<u64>, u64), Node>,
    added: u64,
    /// No thread puts nodes aside while so many wait.
    most: usize,
}

impl Waiting {
    pub(super) fn new(root: Node, most: usize) -> Self {
        let mut waiting = Self { nodes: BTreeMap::new(), added: 0, most };
        waiting.add(root);
        waiting
    }

    pub(super) fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    fn add(&mut self, node: Node) {
        self.added += 1;
        self.nodes.insert((Reverse(node.share.to_bits()), self.added), node);
    }
}

pub(super) enum Step {
    Searched,
    Solved(Vec<OptionId>),
    /// No node is left for this thread.
    Idle,
}

pub(super) struct Search<'t> {
    trials: Trials<'t>,
    /// The open nodes, the next last.
    stack: Vec<Node>,
    pub(super) dead_ends: u64,
    /// The stays so far, and the dead ends at which this one is over.
    stays: u64,
    stay_end: u64,
    /// The share of the tree that it has ruled out.
    pub(super) done: f64,
}

impl<'t> Search<'t> {
    pub(super) fn new(tables: &'t Tables, seed: u64) -> Self {
        let trials = Trials::new(tables, seed);
        Self { trials, stack: Vec::new(), dead_ends: 0, stays: 0, stay_end: 0, done: 0.0 }
    }

    pub(super) fn is_idle(&self) -> bool {
        self.stack.is_empty()
    }

    pub(super) fn take_ticks(&mut self) -> u64 {
        std::mem::take(&mut self.trials.mover.work)
    }

    /// Examines one node.
    pub(super) fn step(&mut self, waiting: &Mutex<Waiting>) -> Step {
        if self.stack.is_empty() || self.dead_ends >= self.stay_end {
            self.move_on(&mut lock(waiting));
        }
        let Some(mut node) = self.stack.pop() else { return Step::Idle };
        match self.trials.choose(&mut node.state, &mut node.taken) {
            Ok(Choice::Solved) => return Step::Solved(node.taken),
            Ok(Choice::Again) => self.stack.push(node),
            Ok(Choice::Branch(split)) => self.branch(node, split),
            Err(Dead) => self.close(node.share),
        }
        Step::Searched
    }

    fn move_on(&mut self, waiting: &mut Waiting) {
        if self.dead_ends >= self.stay_end {
            self.stays += 1;
            self.stay_end = self.dead_ends + STAY * self.stays;
            if waiting.nodes.len() >= waiting.most && !self.stack.is_empty() {
                return;
            }
        }
        self.stack.drain(..).for_each(|node| waiting.add(node));
        self.stack.extend(waiting.nodes.pop_first().map(|(_, node)| node));
    }

    fn branch(&mut self, node: Node, Split { option, branches }: Split) {
        // The floor keeps deep shares out of the subnormal numbers, which are very slow.
        let share = (node.share / f64::from(branches)).max(1e-99);
        let without = Node { share: share * f64::from(branches - 1), ..node.clone() };
        self.trials.mover.work += 500;
        for (mut child, takes) in [(without, false), (Node { share, ..node }, true)] {
            let (mover, state) = (&mut self.trials.mover, &mut child.state);
            match if takes { mover.take(state, option) } else { mover.leave(state, option) } {
                Ok(()) => {
                    child.taken.extend(&mover.taken);
                    self.stack.push(child);
                }
                Err(Dead) => self.close(child.share),
            }
        }
    }

    fn close(&mut self, share: f64) {
        self.dead_ends += 1;
        self.done += share;
    }
}
