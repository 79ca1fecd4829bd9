//! Depth-first search on an explicit stack, so that depth costs heap and never the call stack.

use super::{Found, Goal, Node, Space};
use crate::budget::Context;
use crate::methods::bits::Bits;
use crate::methods::links::Links;
use crate::{OptionId, Problem, Strategy, Subproblem};

/// A walk pauses when it holds this many listed options, so that solutions stream.
const LIST_LIMIT: usize = 1 << 14;

/// The most forced options, over all its parts, that an abandoned walk is written out with.
const ABANDON_LIMIT: usize = 1 << 22;

/// A search that runs in slices.
pub(crate) trait Walk: Send {
    /// Searches until `found.nodes` reaches `limit` or solutions should be taken from `found`.
    /// Returns whether the tree is exhausted.
    fn run(&mut self, limit: u64, found: &mut Found) -> bool;

    /// Gives up the untried branches of the shallowest node that has any, with their share of
    /// the tree.
    fn donate(&mut self) -> Option<(Subproblem, f64)>;

    /// Gives up all that is left, the largest parts first, and says how many of the solutions
    /// met so far lie in those parts too. Only a walk that is too deep to write out has any.
    fn abandon(&mut self) -> (Vec<Subproblem>, u128);

    /// The share of the tree that is searched or given up, if sibling branches are equally large.
    fn share_behind(&self) -> f64;
}

/// A walk of `problem` by `links`, or else by `bits`.
pub(crate) fn walk(problem: &Problem, strategy: Strategy, context: &Context) -> Box<dyn Walk> {
    match strategy {
        Strategy::Links => Box::new(Walker::new(Links::new(problem, context))),
        _ => Box::new(Walker::new(Bits::new(problem, context))),
    }
}

/// An open node. Its options are `branches[start..end]`, and those before `next` were entered.
struct Level {
    start: usize,
    next: usize,
    end: usize,
    /// Branches not yet entered, the one that takes nothing included; 0 once given away.
    untried: usize,
    /// The branch that the walk is in.
    current: Option<OptionId>,
    /// The share of the tree under each branch.
    share: f64,
    /// The solutions that the walk had met when it came here.
    before: u128,
}

pub(crate) struct Walker<S> {
    space: S,
    levels: Vec<Level>,
    branches: Vec<OptionId>,
    path: Vec<OptionId>,
    solutions: u128,
    finished: bool,
}

impl<S: Space> Walker<S> {
    pub(crate) fn new(space: S) -> Self {
        Self {
            space,
            levels: Vec::new(),
            branches: Vec::new(),
            path: Vec::new(),
            solutions: 0,
            finished: false,
        }
    }

    /// The space, wherever the walk has left it.
    pub(crate) fn into_space(self) -> S {
        self.space
    }

    /// Examines the current node, and returns whether it opened a level.
    #[inline]
    fn visit(&mut self, found: &mut Found) -> bool {
        found.nodes += 1;
        if found.depths.len() <= self.path.len() {
            found.depths.resize(self.path.len() + 1, 0);
        }
        found.depths[self.path.len()] += 1;
        let start = self.branches.len();
        let extra = match self.space.expand(&self.path, &mut self.branches, found) {
            Node::Closed => return false,
            Node::Solution => {
                found.solutions += 1;
                if found.goal != Goal::Count {
                    found.options.extend_from_slice(&self.path);
                    found.ends.push(found.options.len());
                }
                return false;
            }
            Node::Branches => 0,
            Node::BranchesOrNone => 1,
        };
        let end = self.branches.len();
        let untried = end - start + extra;
        // The floor keeps deep shares out of the subnormal numbers, which are very slow.
        let share = self.levels.last().map_or(1.0, |level| level.share).max(1e-99) / untried as f64;
        self.levels.push(Level {
            start,
            next: start,
            end,
            untried,
            current: None,
            share,
            before: self.solutions,
        });
        true
    }

    /// Backs up to the nearest level with an untried branch, and returns whether there is one.
    #[inline]
    fn back_up(&mut self) -> bool {
        while let Some(level) = self.levels.last() {
            self.space.leave(level.current);
            if level.current.is_some() {
                self.path.pop();
            }
            if level.untried > 0 {
                return true;
            }
            self.space.close(&self.branches[level.start..level.next]);
            self.branches.truncate(level.start);
            self.levels.pop();
        }
        false
    }

    #[inline]
    fn enter_next(&mut self) {
        let level = self.levels.last_mut().expect("a level has an untried branch");
        level.untried -= 1;
        level.current = (level.next < level.end).then(|| self.branches[level.next]);
        if let Some(option) = level.current {
            level.next += 1;
            self.path.push(option);
        }
        self.space.enter(level.current);
    }

    /// The sub-problem below the current branches of the first `depth` levels.
    fn prefix(&self, depth: usize) -> Subproblem {
        let mut sub = Subproblem::default();
        for level in &self.levels[..depth] {
            let earlier = level.next - usize::from(level.current.is_some());
            sub.forbidden.extend_from_slice(&self.branches[level.start..earlier]);
            sub.forced.extend(level.current);
        }
        sub
    }
}

impl<S: Space + Send> Walk for Walker<S> {
    fn run(&mut self, limit: u64, found: &mut Found) -> bool {
        let most = if found.goal == Goal::First { 1 } else { LIST_LIMIT };
        while !self.finished && found.nodes < limit && found.options.len() + found.ends.len() < most
        {
            let had = found.solutions;
            let opened = self.visit(found);
            self.solutions += u128::from(found.solutions - had);
            if opened || self.back_up() {
                self.enter_next();
            } else {
                self.finished = true;
            }
        }
        self.finished
    }

    fn donate(&mut self) -> Option<(Subproblem, f64)> {
        let depth = self.levels.iter().position(|level| level.untried > 0)?;
        let mut sub = self.prefix(depth);
        let level = &mut self.levels[depth];
        sub.forbidden.extend_from_slice(&self.branches[level.start..level.next]);
        Some((sub, std::mem::take(&mut level.untried) as f64 * level.share))
    }

    fn abandon(&mut self) -> (Vec<Subproblem>, u128) {
        if std::mem::replace(&mut self.finished, true) {
            return (Vec::new(), 0);
        }
        let mut open = (0..self.levels.len()).filter(|&depth| self.levels[depth].untried > 0);
        if open.clone().sum::<usize>() > ABANDON_LIMIT
            && let Some(top) = open.next()
        {
            // Gifts go from the top down, so nothing under this node was given away.
            return (vec![self.prefix(top)], self.solutions - self.levels[top].before);
        }
        let mut parts: Vec<_> = std::iter::from_fn(|| self.donate()).map(|(sub, _)| sub).collect();
        parts.push(self.prefix(self.levels.len()));
        (parts, 0)
    }

    fn share_behind(&self) -> f64 {
        if self.finished {
            return 1.0;
        }
        let untried: f64 = self.levels.iter().map(|l| l.untried as f64 * l.share).sum();
        1.0 - untried - self.levels.last().map_or(1.0, |level| level.share)
    }
}
