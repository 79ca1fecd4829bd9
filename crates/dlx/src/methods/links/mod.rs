//! `links`: Dancing Links, after Knuth's Algorithms X, C and M (TAOCP 7.2.2.1).
//!
//! `lists` holds the linked lists and the moves on them. This file decides where to branch.

mod lists;

use lists::Lists;

use crate::budget::Context;
use crate::tree::{Chooser, Found, MOST_BRANCHES, Node, Space, Tree, Walker};
use crate::{ItemId, OptionId, Problem};

/// At most this many items are compared at a node, so that a node costs the same in a problem of
/// any size. Items that just lost options are looked at besides; see [`Links::choose`].
const WINDOW: usize = 4096;

/// The ticks of unlinking a cell and linking it again, and of comparing an item.
const UPDATE_TICKS: usize = 5;
const ITEM_TICKS: usize = 2;

pub(crate) const LINKS: Tree = Tree {
    walk: |problem, context| Box::new(Walker::new(Links::new(problem, context))),
    space: |problem, context| Box::new(Links::new(problem, context)),
    kernels: &[],
};

/// An open node.
struct Level {
    /// The item branched on, if it is covered for all branches at once (step X4). Otherwise each
    /// branch hides its own option, which stays hidden for later branches (step M5, "tweak").
    covered: Option<u32>,
    /// No item before this place in `Links::loose` has an option left.
    first_loose: usize,
}

pub(crate) struct Links {
    problem: Problem,
    lists: Lists,
    levels: Vec<Level>,
    /// The primary items that may be covered more often than they must.
    loose: Vec<u32>,
    chooser: Option<Chooser>,
}

impl Links {
    pub(crate) fn new(problem: &Problem, context: &Context) -> Self {
        let is_loose =
            |&item: &ItemId| problem.multiplicity(item).is_some_and(|r| r.start() < r.end());
        Self {
            problem: problem.clone(),
            lists: Lists::new(problem),
            levels: Vec::new(),
            loose: problem.items().filter(is_loose).map(|item| item.0).collect(),
            chooser: Chooser::new(problem, context),
        }
    }

    /// The item to branch on and its number of branches (steps X3 and M3), if any needs covering.
    fn choose(&mut self, path: &[OptionId], compared: &mut usize) -> Option<(u32, u32)> {
        let lists = &self.lists;
        if let Some(chooser) = &mut self.chooser {
            let needy = lists.needy().inspect(|_| *compared += 3);
            return chooser.choose(needy.map(|i| (i, ItemId(i), lists.branches(i))));
        }
        let (mut best, mut fewest) = (u32::MAX, u32::MAX);
        let mut consider = |item| {
            *compared += 1;
            let branches = lists.branches(item);
            if branches < fewest {
                (best, fewest) = (item, branches);
            }
            fewest
        };
        if self.problem.item_count() <= WINDOW {
            lists.needy().any(|item| consider(item) == 0);
        } else {
            // Forced moves and dead ends arise beside the last option taken.
            let mut least = u32::MAX;
            for entry in path.last().map_or(&[][..], |&last| self.problem.entries(last)) {
                for &rival in self.problem.options_with(entry.item).iter().take(WINDOW / 16) {
                    for near in self.problem.entries(rival) {
                        if lists.need(near.item.0) > 0 {
                            least = consider(near.item.0);
                        }
                    }
                }
            }
            if least > 1 {
                let window = if least == u32::MAX { WINDOW } else { WINDOW / 16 };
                lists.needy().take(window).any(|item| consider(item) <= 1);
            }
        }
        (best != u32::MAX).then_some((best, fewest))
    }

    /// The items that still need covering.
    pub(crate) fn needy(&self) -> impl Iterator<Item = ItemId> {
        self.lists.needy().map(ItemId)
    }

    /// How many more times an item must and may be covered.
    pub(crate) fn need_and_room(&self, item: ItemId) -> (i32, i32) {
        (self.lists.need(item.0), self.lists.room(item.0))
    }

    /// How many options were live when the innermost node, in no branch yet, was opened.
    pub(crate) fn live_at_node(&self) -> usize {
        self.lists.live() + self.covered().map_or(0, |item| self.lists.len(item) as usize)
    }

    /// Replaces `options` with those that are live at the current node, in order.
    pub(crate) fn live_options(&self, options: &mut Vec<OptionId>) {
        let first_loose = self.levels.last().map_or(0, |level| level.first_loose);
        let loose = self.loose[first_loose..].iter().copied();
        let satisfied = loose.filter(|&i| self.lists.need(i) <= 0 && self.lists.room(i) > 0);
        options.clear();
        for item in self.lists.needy().chain(satisfied) {
            // Each option is taken from the list of its first primary item only.
            options.extend(self.lists.options(item).filter(|&option| {
                let mut items = self.problem.entries(option).iter().map(|entry| entry.item);
                items.find(|&item| self.problem.item(item).primary) == Some(ItemId(item))
            }));
        }
        options.sort_unstable();
    }

    fn covered(&self) -> Option<u32> {
        self.levels.last().and_then(|level| level.covered)
    }
}

impl Space for Links {
    #[inline]
    fn expand(
        &mut self,
        path: &[OptionId],
        branches: &mut Vec<OptionId>,
        found: &mut Found,
    ) -> Node {
        let mut first_loose = self.levels.last().map_or(0, |level| level.first_loose);
        let mut compared = 0;
        let choice = self.choose(path, &mut compared);
        let updates = std::mem::take(&mut self.lists.updates);
        found.ticks += (20 + UPDATE_TICKS * updates + ITEM_TICKS * compared) as u64;
        if let Some((item, count)) = choice {
            if count == 0 {
                return Node::Closed;
            }
            let listed = if self.lists.need(item) > 1 { count.min(MOST_BRANCHES) } else { count };
            branches.extend(self.lists.options(item).take(listed as usize));
            let covered = (self.lists.room(item) == 1).then_some(item);
            if covered.is_some() {
                self.lists.use_item(item);
            }
            self.levels.push(Level { covered, first_loose });
            return if listed == count { Node::Branches } else { Node::BranchesOrNone };
        }
        // Every lower bound is met, so what is left is optional.
        while let Some(&item) = self.loose.get(first_loose) {
            if self.lists.room(item) > 0
                && let Some(option) = self.lists.options(item).next()
            {
                branches.push(option);
                self.levels.push(Level { covered: None, first_loose });
                return Node::BranchesOrNone;
            }
            first_loose += 1;
        }
        Node::Solution
    }

    #[inline]
    fn enter(&mut self, branch: Option<OptionId>) {
        if let Some(option) = branch {
            self.skip(option);
            self.lists.take(option, self.covered());
        }
    }

    #[inline]
    fn leave(&mut self, branch: Option<OptionId>) {
        if let Some(option) = branch {
            self.lists.untake(option, self.covered());
        }
    }

    #[inline]
    fn skip(&mut self, option: OptionId) {
        if self.covered().is_none() {
            self.lists.forbid(option);
        }
    }

    #[inline]
    fn close(&mut self, tried: &[OptionId]) {
        match self.levels.pop().and_then(|level| level.covered) {
            Some(item) => self.lists.release_item(item),
            None => tried.iter().rev().for_each(|&option| self.lists.allow(option)),
        }
    }
}
