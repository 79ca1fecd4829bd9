//! A binary tree over the options, and the problem renumbered along its leaves.
//!
//! Every option starts as a cluster. The item whose clusters would have the fewest open items
//! between them has them joined, again and again. An item is open while it has options outside.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::budget::Context;
use crate::model::Lists;
use crate::{ItemId, OptionId, Problem, StopReason};

/// The ticks of a search node, for each entry of its component.
const ENTRY_TICKS: f64 = 8.0;

/// After a join, so many of its open items are weighed again, if they have at most so many options.
const MOST_ITEMS: usize = 16;
const MOST_OPTIONS: usize = 256;

/// A cut is no guide if it has more than one in so many of the coloured items.
const TANGLED: usize = 3;

pub(super) struct Layout {
    /// The options are in the order of the leaves.
    pub(super) problem: Problem,
    /// For each gap between two leaves, when the clusters on its two sides were joined.
    pub(super) joined: Vec<u32>,
    /// A bound on the ticks of the search, by the widths of the cuts.
    pub(super) ticks: f64,
    /// Whether some cut runs through so many of the coloured items that it is no guide to them.
    pub(super) is_tangled: bool,
}

#[derive(Default)]
struct Cluster {
    /// Its open items, each with its options inside.
    open: Vec<(u32, u32)>,
    /// Its first and last leaf, and their entries.
    ends: (u32, u32),
    entries: usize,
}

struct Joiner<'a> {
    problem: &'a Problem,
    /// A cluster is known by one of its options, which `owners` leads to from the others.
    clusters: Vec<Cluster>,
    owners: Vec<u32>,
    /// For each leaf the next one, and when the two were joined.
    next: Vec<(u32, u32)>,
    joins: u32,
    /// The logarithm of each item's states.
    bits: Vec<f32>,
    /// Working space: options by item, and the items that have some.
    inside: Vec<u32>,
    met: Vec<u32>,
    ticks: f64,
    /// Which items have colours, and the most of those that a cut has.
    is_coloured: Vec<bool>,
    widest: usize,
    work: u64,
}

impl Layout {
    pub(super) async fn new(problem: &Problem, context: &Context) -> Result<Self, StopReason> {
        context.pay(60 * problem.entry_count() as u64).await?;
        let mut joiner = Joiner::new(problem);
        // The options of an item that no other needy item shares are the values of one variable.
        let needs =
            |option| problem.entries(option).iter().filter(|e| problem.item(e.item).min > 0);
        let is_variable = |&item: &ItemId| {
            problem.item(item).min > 0
                && problem.options_with(item).iter().all(|&o| needs(o).count() == 1)
        };
        problem.items().filter(is_variable).for_each(|item| joiner.join_item(item));
        let mut queue = BinaryHeap::from_iter(problem.items().map(|item| Reverse((0, item))));
        let mut is_stale = vec![true; problem.item_count()];
        while let Some(Reverse((known, item))) = queue.pop() {
            is_stale[item.index()] = false;
            match joiner.width_after(item) {
                Some(width) if width.to_bits() > known => {
                    queue.push(Reverse((width.to_bits(), item)))
                }
                Some(_) => {
                    joiner.join_item(item);
                    // A join may narrow what its open items would leave.
                    let own = joiner.owner(problem.options_with(item)[0].0);
                    let open = joiner.clusters[own as usize].open.iter().map(|open| ItemId(open.0));
                    let few = open
                        .filter(|&item| problem.options_with(item).len() <= MOST_OPTIONS)
                        .take(MOST_ITEMS);
                    let fresh =
                        few.filter(|item| !std::mem::replace(&mut is_stale[item.index()], true));
                    queue.extend(fresh.map(|item| Reverse((0, item))));
                }
                None => {}
            }
            context.charge(0, 60 + std::mem::take(&mut joiner.work));
            context.pause().await?;
        }
        let (mut order, mut joined) = (Vec::new(), Vec::new());
        for root in (0..problem.option_count()).filter(|&at| joiner.owners[at] == at as u32) {
            let mut leaf = joiner.clusters[root].ends.0;
            while leaf != u32::MAX {
                order.push(OptionId(leaf));
                joined.push(joiner.next[leaf as usize].1);
                leaf = joiner.next[leaf as usize].0;
            }
        }
        let mut rows = Lists::with_capacity(order.len(), problem.entry_count());
        order.iter().for_each(|&option| rows.push_list(problem.entries(option).iter().copied()));
        let items = problem.items().map(|item| problem.item(item)).collect();
        let coloured = joiner.is_coloured.iter().filter(|&&is_coloured| is_coloured).count();
        let (ticks, is_tangled) = (joiner.ticks, TANGLED * joiner.widest > coloured);
        Ok(Self { problem: Problem::unchecked(items, rows), joined, ticks, is_tangled })
    }
}

impl<'a> Joiner<'a> {
    fn new(problem: &'a Problem) -> Self {
        let mut states =
            Vec::from_iter(problem.items().map(|item| {
                1 + problem.item(item).max.min(problem.options_with(item).len() as u32)
            }));
        let mut is_coloured = vec![false; problem.item_count()];
        let cluster = |option: OptionId| {
            let entries = problem.entries(option);
            for entry in entries {
                let colours = entry.colour.map_or(0, |colour| (colour.index() + 2).min(1 << 10));
                states[entry.item.index()] = states[entry.item.index()].max(colours);
                is_coloured[entry.item.index()] |= colours > 0;
            }
            let open = entries.iter().filter(|entry| problem.options_with(entry.item).len() > 1);
            let open = open.map(|entry| (entry.item.0, 1)).collect();
            Cluster { open, ends: (option.0, option.0), entries: entries.len() }
        };
        Self {
            problem,
            clusters: problem.options().map(cluster).collect(),
            owners: (0..problem.option_count() as u32).collect(),
            next: vec![(u32::MAX, u32::MAX); problem.option_count()],
            joins: 0,
            bits: states.iter().map(|&states| (states as f32).log2()).collect(),
            inside: vec![0; problem.item_count()],
            met: Vec::new(),
            ticks: 0.0,
            is_coloured,
            widest: 0,
            work: 0,
        }
    }

    fn owner(&mut self, mut option: u32) -> u32 {
        while self.owners[option as usize] != option {
            self.owners[option as usize] = self.owners[self.owners[option as usize] as usize];
            option = self.owners[option as usize];
        }
        option
    }

    fn clusters_of(&mut self, item: ItemId) -> Vec<u32> {
        let options = self.problem.options_with(item);
        let mut clusters = Vec::from_iter(options.iter().map(|option| self.owner(option.0)));
        clusters.sort_unstable();
        clusters.dedup();
        self.work += 30 + 12 * options.len() as u64;
        clusters
    }

    /// The items that stay open if `clusters` are joined, and the bits of all that are open now.
    fn union(&mut self, clusters: &[u32]) -> (Vec<(u32, u32)>, f32) {
        for &(item, options) in clusters.iter().flat_map(|&at| &self.clusters[at as usize].open) {
            self.met.extend((self.inside[item as usize] == 0).then_some(item));
            self.inside[item as usize] += options;
            self.work += 6;
        }
        let bits = self.met.iter().map(|&item| self.bits[item as usize]).sum();
        let met =
            self.met.drain(..).map(|item| (item, std::mem::take(&mut self.inside[item as usize])));
        let is_open = |&(item, inside): &(u32, u32)| {
            (inside as usize) < self.problem.options_with(ItemId(item)).len()
        };
        (met.filter(is_open).collect(), bits)
    }

    /// The bits that stay open if an item's clusters are joined, unless they are one already.
    fn width_after(&mut self, item: ItemId) -> Option<f32> {
        let clusters = Some(self.clusters_of(item)).filter(|clusters| clusters.len() > 1)?;
        Some(self.union(&clusters).0.iter().fold(0.0, |sum, open| sum + self.bits[open.0 as usize]))
    }

    /// Joins an item's clusters, always the two smallest, which keeps the tree low.
    fn join_item(&mut self, item: ItemId) {
        let clusters = self.clusters_of(item).into_iter();
        let mut queue = BinaryHeap::from_iter(
            clusters.map(|at| Reverse((self.clusters[at as usize].entries, at))),
        );
        while let (Some(Reverse((_, one))), Some(Reverse((_, other)))) = (queue.pop(), queue.pop())
        {
            let (open, bits) = self.union(&[one, other]);
            let [left, right] =
                [one, other].map(|at| std::mem::take(&mut self.clusters[at as usize]));
            let entries = left.entries + right.entries;
            self.next[left.ends.1 as usize] = (right.ends.0, self.joins);
            self.joins += 1;
            let coloured = open.iter().filter(|open| self.is_coloured[open.0 as usize]);
            self.widest = self.widest.max(coloured.count());
            self.ticks += ENTRY_TICKS * entries as f64 * f64::from(bits).min(300.0).exp2();
            self.clusters[other as usize] =
                Cluster { open, ends: (left.ends.0, right.ends.1), entries };
            self.owners[one as usize] = other;
            queue.push(Reverse((entries, other)));
        }
    }
}
