//! What a tree method must offer.

use crate::OptionId;
use crate::model::Lists;

/// An item that needs several more options lists at most this many branches, and leaves the rest
/// to the branch that takes none. Listing all of them at each level would take quadratic memory.
pub(crate) const MOST_BRANCHES: u32 = 64;

/// What a search is after.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    /// Only the number of solutions.
    Count,
    /// Every solution.
    List,
    /// Any one solution. After it the search may have skipped others, so it must not go on.
    First,
}

/// Which of a space's own ways of searching have run, one bit each, for the trace.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Kernels(pub(crate) u8);

impl Kernels {
    pub(crate) fn add(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

/// What a walk has met. The caller may empty it between slices.
#[derive(Debug)]
pub(crate) struct Found {
    pub(crate) goal: Goal,
    pub(crate) solutions: u64,
    pub(crate) nodes: u64,
    pub(crate) ticks: u64,
    pub(crate) kernels: Kernels,
    /// About the fewest options that a node was short of a solution, where the space can tell.
    pub(crate) gap: f32,
    /// Nodes by the number of options taken.
    pub(crate) depths: Vec<u64>,
    /// The solutions, each unsorted, unless the goal is a count.
    pub(crate) listed: Lists<OptionId>,
}

impl Found {
    pub(crate) fn new(goal: Goal) -> Self {
        let (kernels, depths, listed) = Default::default();
        Self { goal, solutions: 0, nodes: 0, ticks: 0, kernels, gap: f32::INFINITY, depths, listed }
    }

    /// Forgets the solutions and the work, but not the depths.
    pub(crate) fn clear(&mut self) {
        (self.solutions, self.nodes, self.ticks) = (0, 0, 0);
        self.listed.clear();
    }
}

/// What a node turned out to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Node {
    /// Nothing is left to do here: a dead end, or a subtree that the space searched by itself.
    Closed,
    /// The options taken are a solution, and no other can be added.
    Solution,
    /// Every solution below takes one of the listed options.
    Branches,
    /// A solution below may take one of the listed options, or none of them.
    BranchesOrNone,
}

impl Node {
    #[inline]
    pub(super) fn is_open(self) -> bool {
        matches!(self, Self::Branches | Self::BranchesOrNone)
    }
}

/// The state of a backtracking search.
///
/// Branch k of a node takes the k-th listed option and forbids those before it, so no solution is
/// met twice. After `expand` opens a node, each branch in order is either entered and left, or
/// skipped; `close` may come after any of them. The branch `None` comes last and takes nothing.
pub(crate) trait Space {
    /// Examines the current node, reached by taking `path`, and appends its branches.
    /// Its ticks, and what the space searches by itself, go to `found`.
    fn expand(
        &mut self,
        path: &[OptionId],
        branches: &mut Vec<OptionId>,
        found: &mut Found,
    ) -> Node;

    /// Goes down the next branch of the innermost open node.
    fn enter(&mut self, branch: Option<OptionId>);

    /// Comes back from a branch, and forbids its option for the branches after it.
    fn leave(&mut self, branch: Option<OptionId>);

    /// Forbids the next branch's option without going down.
    fn skip(&mut self, option: OptionId);

    /// Ends the innermost open node, whose branches so far were `tried`.
    fn close(&mut self, tried: &[OptionId]);
}
