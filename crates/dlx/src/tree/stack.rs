//! The path of a depth-first search, kept on the heap so that depth never costs the call stack.

use super::space::{Found, Node, Space};
use crate::{OptionId, Subproblem};

/// An open node. Its options are `branches[start..end]`, and those before `next` were passed.
pub(super) struct Level<T> {
    start: usize,
    next: usize,
    end: usize,
    /// Branches not yet passed, the one that takes nothing included; 0 once given away.
    pub(super) untried: usize,
    /// The branch that the search is in.
    current: Option<OptionId>,
    pub(super) note: T,
}

/// The open nodes, each with a note of the search's own.
pub(super) struct Stack<T> {
    pub(super) levels: Vec<Level<T>>,
    branches: Vec<OptionId>,
    pub(super) path: Vec<OptionId>,
}

impl<T> Stack<T> {
    pub(super) fn new() -> Self {
        Self { levels: Vec::new(), branches: Vec::new(), path: Vec::new() }
    }

    /// Examines the current node. If it has branches it is opened, with a note that is made from
    /// the levels above and the number of branches.
    #[inline]
    pub(super) fn expand(
        &mut self,
        space: &mut (impl Space + ?Sized),
        found: &mut Found,
        note: impl FnOnce(&[Level<T>], usize) -> T,
    ) -> Node {
        let start = self.branches.len();
        let node = space.expand(&self.path, &mut self.branches, found);
        if node.is_open() {
            let end = self.branches.len();
            let untried = end - start + usize::from(node == Node::BranchesOrNone);
            let note = note(&self.levels, untried);
            self.levels.push(Level { start, next: start, end, untried, current: None, note });
        }
        node
    }

    /// Moves on to the next branch of the innermost node, and enters it or only rules it out.
    #[inline]
    pub(super) fn pass(&mut self, space: &mut (impl Space + ?Sized), enter: bool) {
        let level = self.levels.last_mut().expect("a level has an untried branch");
        level.untried -= 1;
        level.current = (level.next < level.end).then(|| self.branches[level.next]);
        level.next += usize::from(level.current.is_some());
        if enter {
            self.path.extend(level.current);
            space.enter(level.current);
        } else if let Some(option) = level.current {
            space.skip(option);
        }
    }

    /// Comes back to the innermost node, if there is one.
    #[inline]
    pub(super) fn leave(&mut self, space: &mut (impl Space + ?Sized)) -> Option<&Level<T>> {
        let level = self.levels.last()?;
        space.leave(level.current);
        self.path.truncate(self.path.len() - usize::from(level.current.is_some()));
        Some(level)
    }

    /// Ends the innermost node.
    #[inline]
    pub(super) fn close(&mut self, space: &mut (impl Space + ?Sized)) {
        let level = self.levels.pop().expect("a node is open");
        space.close(&self.branches[level.start..level.next]);
        self.branches.truncate(level.start);
    }

    /// The sub-problem below the current branches of the first `depth` levels.
    pub(super) fn prefix(&self, depth: usize) -> Subproblem {
        let mut sub = Subproblem::default();
        for level in &self.levels[..depth] {
            let earlier = level.next - usize::from(level.current.is_some());
            sub.forbidden.extend_from_slice(&self.branches[level.start..earlier]);
            sub.forced.extend(level.current);
        }
        sub
    }

    /// The sub-problem of the untried branches at a depth.
    pub(super) fn untried(&self, depth: usize) -> Subproblem {
        let (mut sub, level) = (self.prefix(depth), &self.levels[depth]);
        sub.forbidden.extend_from_slice(&self.branches[level.start..level.next]);
        sub
    }
}
