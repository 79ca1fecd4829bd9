//! Local search: cover an unmet item by the option that evicts the fewest others.
//!
//! Where solutions abound, as with queens or Steiner systems, this takes little more than one step
//! for each option of the solution.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::methods::learn::Progress;
use crate::{ItemId, OptionId, Problem};

const NOBODY: OptionId = OptionId(u32::MAX);
/// How many of the options evicted last may not come back.
const TABU: usize = 4;

pub(crate) struct Repair {
    problem: Problem,
    /// The taken option that holds each item. Items without an upper bound are never held.
    holder: Vec<OptionId>,
    /// Every unmet item, and some that were met after they were listed.
    unmet: Vec<ItemId>,
    is_listed: Vec<bool>,
    evicted: [OptionId; TABU],
    /// The length of `unmet` when it last halved, and the work up to then.
    milestone: (usize, u64),
    random: Pcg64Mcg,
    pub(crate) nodes: u64,
    pub(crate) work: u64,
}

impl Repair {
    /// A search from the empty set, if every item is either used at most once or not bounded at
    /// all. Colours are treated as clashing, which loses solutions but admits no wrong one.
    pub(crate) fn new(problem: &Problem, seed: u64) -> Option<Self> {
        let suits = |item: ItemId| {
            let (bounds, options) = (problem.item(item), problem.options_with(item).len());
            bounds.min as usize <= options
                && (bounds.max == 1 || bounds.min == 0 && bounds.max as usize >= options)
        };
        problem.items().all(suits).then(|| {
            let is_listed: Vec<_> = problem.items().map(|i| problem.item(i).min > 0).collect();
            let unmet: Vec<_> = problem.items().filter(|item| is_listed[item.index()]).collect();
            Self {
                problem: problem.clone(),
                holder: vec![NOBODY; problem.item_count()],
                milestone: (unmet.len(), 0),
                unmet,
                is_listed,
                evicted: [NOBODY; TABU],
                random: Pcg64Mcg::seed_from_u64(seed),
                nodes: 0,
                work: 0,
            }
        })
    }

    /// Whether the unmet items are still halving briskly.
    pub(crate) fn is_converging(&self) -> bool {
        self.work < 2 * (self.milestone.1 + self.problem.entry_count() as u64)
    }

    /// The options taken, after `Solved`.
    pub(crate) fn solution(&self) -> Vec<OptionId> {
        let mut options: Vec<_> = self.holder.iter().copied().filter(|&o| o != NOBODY).collect();
        options.sort_unstable();
        options.dedup();
        options
    }

    /// Searches for about `work` more units.
    pub(crate) fn run(&mut self, work: u64) -> Progress {
        let limit = self.work + work;
        while !self.unmet.is_empty() {
            if self.work >= limit {
                return Progress::Paused;
            }
            if self.unmet.len() <= self.milestone.0 / 2 {
                self.milestone = (self.unmet.len(), self.work);
            }
            let item = self.unmet.swap_remove(self.random.random_range(0..self.unmet.len()));
            self.is_listed[item.index()] = false;
            if self.holder[item.index()] == NOBODY {
                self.nodes += 1;
                let option = self.gentlest(item);
                self.take(option);
            }
        }
        Progress::Solved
    }

    /// An option of `item` that evicts the fewest, drawn evenly among equals.
    fn gentlest(&mut self, item: ItemId) -> OptionId {
        let column = self.problem.options_with(item);
        let (before, after) = column.split_at(self.random.random_range(0..column.len()));
        let (mut best, mut fewest, mut ties) = (after[0], u32::MAX, 0);
        self.work += 100;
        for &option in after.iter().chain(before) {
            let entries = self.problem.entries(option);
            self.work += 3 * entries.len() as u64;
            // Telling a holder only from the last two may count it twice, which does no harm.
            let (mut last, mut count) = ([NOBODY; 2], 0);
            for holder in entries.iter().map(|entry| self.holder[entry.item.index()]) {
                if holder != NOBODY && !last.contains(&holder) {
                    (last, count) = ([holder, last[0]], count + 1);
                }
            }
            if count == 0 {
                return option;
            } else if count <= fewest && !self.evicted.contains(&option) {
                (ties, fewest) = (if count < fewest { 1 } else { ties + 1 }, count);
                if self.random.random_range(0..ties) == 0 {
                    best = option;
                }
            }
        }
        best
    }

    fn take(&mut self, option: OptionId) {
        for entry in
            self.problem.entries(option).iter().filter(|e| self.problem.item(e.item).max == 1)
        {
            let rival = self.holder[entry.item.index()];
            if rival != NOBODY {
                self.evicted[self.nodes as usize % TABU] = rival;
                for item in self.problem.entries(rival).iter().map(|entry| entry.item) {
                    self.holder[item.index()] = NOBODY;
                    if self.problem.item(item).min > 0
                        && !std::mem::replace(&mut self.is_listed[item.index()], true)
                    {
                        self.unmet.push(item);
                    }
                }
            }
            self.holder[entry.item.index()] = option;
        }
    }
}
