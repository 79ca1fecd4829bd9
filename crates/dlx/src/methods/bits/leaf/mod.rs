//! The bottom tier: a whole subtree whose state fits one vector.
//!
//! A leaf is searched to its end or not at all. One that outgrows its node budget is thrown
//! away and branched on by the tier above, so pausing and splitting never have to look inside.

mod incremental;
mod kernel;
mod ruled;
mod score;
mod tables;

use fearless_simd::Simd;
use kernel::Stack;
use tables::Tables;

use super::demands::Demands;
use super::frame::Frame;
use super::{INCREMENTAL_LEAF, LEAF};
use crate::OptionId;
use crate::tree::{Chooser, Found};

/// The bits of a state: first the live options, then the demands that need covering.
const STATE_BITS: usize = 512;

/// With this many demands to cover, `incremental` may take a leaf, whose flags then have a vector of
/// their own. With fewer it is quicker to branch once more until they fit the first.
const WIDE_DEMANDS: usize = 128;

/// Packing reads every demand of the frame, which a few options among so many do not repay.
const DEMANDS_PER_OPTION: usize = 32;

/// A leaf gives up after a number of nodes in this range: the start, plus a quarter of what its
/// walk has searched. So a short walk loses little while it learns how large its leaves may be.
const NODE_BUDGET: std::ops::Range<u64> = 1 << 11..1 << 17;

/// A node of a larger leaf costs more, and packing a smaller leaf is paid back by fewer nodes.
/// The limit on options moves so that leaves keep between these sizes.
const GOOD_NODES: std::ops::Range<u64> = 1 << 10..1 << 14;

/// 512 bits on a cache line of their own.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Block([u32; 16]);

/// A node of the dense tier.
pub(super) struct Subtree<'a> {
    pub(super) demands: &'a Demands,
    pub(super) frame: &'a Frame,
    pub(super) live: &'a [u64],
    /// The number of live options, and of demands that need covering.
    pub(super) options: usize,
    pub(super) needy: usize,
    pub(super) path: &'a [OptionId],
}

impl Subtree<'_> {
    /// Whether the options and the flags of the demands are too many for one vector.
    fn is_wide(&self) -> bool {
        self.options.next_multiple_of(32) + self.needy.next_multiple_of(32) > STATE_BITS
    }
}

/// The size of recent leaves, as a moving average.
#[derive(Clone, Copy)]
struct Recent {
    nodes: u64,
    solutions: u64,
}

pub(super) struct Leaf {
    tables: Tables,
    stack: Stack,
    recent: Recent,
    /// The most options that a leaf may have at present, and ever.
    limit: usize,
    pub(super) ceiling: usize,
    pub(super) budget: u64,
}

impl Leaf {
    pub(super) fn new() -> Self {
        let (tables, stack) = Default::default();
        let recent = Recent { nodes: GOOD_NODES.start, solutions: 0 };
        let (limit, ceiling) = (STATE_BITS, STATE_BITS);
        Self { tables, stack, recent, limit, ceiling, budget: NODE_BUDGET.start }
    }

    /// Whether it would try the subtree.
    #[inline(always)]
    pub(super) fn admits(&self, subtree: &Subtree) -> bool {
        let fits = !subtree.is_wide() || (WIDE_DEMANDS..=STATE_BITS).contains(&subtree.needy);
        let repays = subtree.frame.demands.len() <= DEMANDS_PER_OPTION * subtree.options;
        fits && repays && subtree.options <= self.limit.min(self.ceiling)
    }

    /// Searches the whole subtree into `found`, or returns `false` and adds only nodes to it.
    /// A `chooser` must have a built-in rule.
    #[inline(always)]
    pub(super) fn search<S: Simd>(
        &mut self,
        simd: S,
        subtree: &Subtree,
        chooser: Option<&mut Chooser>,
        found: &mut Found,
    ) -> bool {
        let options = subtree.options;
        if !self.admits(subtree) {
            return false;
        }
        found.ticks +=
            (300 + subtree.frame.demands.len() * (subtree.frame.words + 12) + 10 * options) as u64;
        if !simd.vectorize(
            #[inline(always)]
            || self.tables.pack(simd, subtree, self.recent, chooser.is_some()),
        ) {
            self.limit = options - options.div_ceil(8);
            return false;
        }
        let (before, nodes_before) = (found.solutions, found.nodes);
        // Many demands make a leaf dear to pack again, so it is given longer.
        let budget = (self.budget * (1 + subtree.needy as u64 / 64)).min(NODE_BUDGET.end);
        let nodes = self.stack.search(simd, (&self.tables, chooser), subtree, budget, found);
        let Tables { words, vectors, .. } = self.tables;
        let (kernel, node_ticks) = match self.tables.is_incremental {
            true => (INCREMENTAL_LEAF, 40),
            false => (LEAF, 14 + vectors * (words + 8) / 3),
        };
        let counting = self.tables.counters.len().min(1) * 12
            + usize::from(self.tables.has_surplus) * vectors * (words + 2);
        let node_ticks = node_ticks + counting;
        found.kernels.add(kernel);
        found.ticks += (found.nodes - nodes_before) * node_ticks as u64;
        let blend = |average: u64, new: u64| (7 * average + new) / 8;
        self.recent = Recent {
            nodes: blend(self.recent.nodes, nodes.unwrap_or(budget)),
            solutions: blend(self.recent.solutions, found.solutions - before),
        };
        self.limit = match nodes {
            None => options - options.div_ceil(4),
            Some(nodes) if nodes >= GOOD_NODES.end => self.limit - self.limit / 16,
            Some(nodes) if nodes < GOOD_NODES.start.min(self.budget / 4) => {
                (self.limit + 1).min(STATE_BITS)
            }
            Some(_) => self.limit,
        };
        self.budget = (self.budget + nodes.unwrap_or(0) / 4).min(NODE_BUDGET.end);
        nodes.is_some()
    }
}
