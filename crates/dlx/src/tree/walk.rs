//! Depth-first search in slices.

use super::space::{Found, Goal, Node, Space};
use super::stack::Stack;
use crate::budget::Context;
use crate::{Problem, Subproblem};

/// A walk pauses when it holds this many listed options, so that solutions stream.
const LIST_LIMIT: usize = 1 << 14;

/// The most forced options, over all its parts, that the rest of a walk is written out with.
const REST_LIMIT: usize = 1 << 22;

/// The ticks of a node, besides those that its space counts.
const NODE_TICKS: u64 = 12;

/// A tree method, as the ways to start on a problem.
#[derive(Clone, Copy)]
pub(crate) struct Tree {
    pub(crate) walk: fn(&Problem, &Context) -> Box<dyn Walk>,
    pub(crate) space: fn(&Problem, &Context) -> Box<dyn Space + Send>,
    /// The names of its kernels, by their bits.
    pub(crate) kernels: &'static [&'static str],
}

impl Tree {
    /// The ticks of restricting a problem, and of starting on it.
    pub(crate) fn set_up(problem: &Problem) -> u64 {
        (2_000 + 8 * problem.entry_count() + 10 * problem.item_count()) as u64
    }

    /// About the bytes that a space takes, with its own copy of the problem.
    pub(crate) fn bytes(problem: &Problem) -> usize {
        28 * problem.entry_count()
    }
}

/// A search that runs in slices.
pub(crate) trait Walk: Send {
    /// Searches until `found` has so many nodes or ticks, or solutions should be taken from it.
    /// Returns whether the tree is exhausted.
    fn run(&mut self, nodes: u64, ticks: u64, found: &mut Found) -> bool;

    /// Gives up the untried branches of the shallowest node that has any, with their share of
    /// the tree.
    fn donate(&mut self) -> Option<(Subproblem, f64)>;

    /// All that is left, the largest parts first, and how many of the solutions met so far lie in
    /// those parts too. Only a walk that is too deep to write out has any.
    fn rest(&self) -> (Vec<Subproblem>, u128);

    /// The share of the tree that is searched or given up, if sibling branches are equally large.
    fn share_behind(&self) -> f64;
}

struct Note {
    /// The share of the tree under each branch.
    share: f64,
    /// The solutions that the walk had met when it came here.
    before: u128,
}

pub(crate) struct Walker<S> {
    space: S,
    stack: Stack<Note>,
    solutions: u128,
    finished: bool,
}

impl<S: Space> Walker<S> {
    pub(crate) fn new(space: S) -> Self {
        Self { space, stack: Stack::new(), solutions: 0, finished: false }
    }

    /// The space, wherever the walk has left it.
    pub(crate) fn into_space(self) -> S {
        self.space
    }

    /// Examines the current node, and returns whether it opened a level.
    #[inline]
    fn visit(&mut self, found: &mut Found) -> bool {
        let (depth, before) = (self.stack.path.len(), self.solutions);
        (found.nodes, found.ticks) = (found.nodes + 1, found.ticks + NODE_TICKS);
        if found.depths.len() <= depth {
            found.depths.resize(depth + 1, 0);
        }
        found.depths[depth] += 1;
        let node = self.stack.expand(&mut self.space, found, |above, branches| {
            // The floor keeps deep shares out of the subnormal numbers, which are very slow.
            let share = above.last().map_or(1.0, |level| level.note.share).max(1e-99);
            Note { share: share / branches as f64, before }
        });
        if node == Node::Solution {
            found.solutions += 1;
            if found.goal != Goal::Count {
                found.listed.push_list(self.stack.path.iter().copied());
            }
        }
        node.is_open()
    }

    /// Backs up to the nearest level with an untried branch, and returns whether there is one.
    #[inline]
    fn back_up(&mut self) -> bool {
        while let Some(level) = self.stack.leave(&mut self.space) {
            if level.untried > 0 {
                return true;
            }
            self.stack.close(&mut self.space);
        }
        false
    }
}

impl<S: Space + Send> Walk for Walker<S> {
    fn run(&mut self, nodes: u64, ticks: u64, found: &mut Found) -> bool {
        let most = if found.goal == Goal::First { 1 } else { LIST_LIMIT };
        let held = |found: &Found| found.listed.values().len() + found.listed.len();
        while !self.finished && found.nodes < nodes && found.ticks < ticks && held(found) < most {
            let had = found.solutions;
            let opened = self.visit(found);
            self.solutions += u128::from(found.solutions - had);
            if opened || self.back_up() {
                self.stack.pass(&mut self.space, true);
            } else {
                self.finished = true;
            }
        }
        self.finished
    }

    fn donate(&mut self) -> Option<(Subproblem, f64)> {
        let depth = self.stack.levels.iter().position(|level| level.untried > 0)?;
        let (sub, level) = (self.stack.untried(depth), &mut self.stack.levels[depth]);
        Some((sub, std::mem::take(&mut level.untried) as f64 * level.note.share))
    }

    fn rest(&self) -> (Vec<Subproblem>, u128) {
        if self.finished {
            return (Vec::new(), 0);
        }
        let levels = &self.stack.levels;
        let mut open = (0..levels.len()).filter(|&depth| levels[depth].untried > 0);
        if open.clone().sum::<usize>() > REST_LIMIT
            && let Some(top) = open.next()
        {
            // Gifts go from the top down, so nothing under this node was given away.
            return (vec![self.stack.prefix(top)], self.solutions - levels[top].note.before);
        }
        let untried = open.map(|depth| self.stack.untried(depth));
        (untried.chain([self.stack.prefix(levels.len())]).collect(), 0)
    }

    fn share_behind(&self) -> f64 {
        if self.finished {
            return 1.0;
        }
        let levels = &self.stack.levels;
        let untried: f64 = levels.iter().map(|l| l.untried as f64 * l.note.share).sum();
        1.0 - untried - levels.last().map_or(1.0, |level| level.note.share)
    }
}
