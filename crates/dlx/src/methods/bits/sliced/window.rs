//! Which subtrees to slice, told by their number of live options.
//!
//! How many nodes go with that number differs from problem to problem, so each walk learns it. The
//! window narrows at every bad guess, and widens only while such guesses are a small part of the
//! work.

use std::ops::Range;

/// A smaller subtree is quicker in the leaf kernel, since it leaves most slots idle. In a larger
/// one, too many of the options are dead in every slot, and idle threads wait too long for work.
const GOOD_NODES: Range<u64> = 6_000..100_000;

/// Bad guesses may waste one part in this many.
const THRIFT: u64 = 24;

/// Bounds the time between two looks at the limits to a few hundredths of a second.
const MOST_NODES: u64 = 1 << 20;

#[derive(Default)]
pub(in crate::methods::bits) struct Window {
    /// Empty until a subtree of a good size has been searched in another way.
    options: Range<usize>,
    /// The nodes of all subtrees that were searched to their end.
    pub(in crate::methods::bits) spent: u64,
    wasted: u64,
}

impl Window {
    /// A window that starts with every subtree of at most `options` in it.
    #[cfg(test)]
    pub(in crate::methods::bits) fn open(options: usize, spent: u64) -> Self {
        Self { options: 0..options + 1, spent, wasted: 0 }
    }

    #[inline]
    pub(super) fn admits(&self, options: usize) -> bool {
        self.options.contains(&options)
    }

    /// The nodes after which a subtree is given up.
    pub(super) fn budget(&self) -> u64 {
        (2 * self.spent).min(MOST_NODES)
    }

    /// A subtree took `nodes` without being sliced whole.
    #[inline]
    pub(in crate::methods::bits) fn saw(&mut self, options: usize, nodes: u64) {
        if GOOD_NODES.contains(&nodes) && self.spent > THRIFT * self.wasted {
            let start = if self.options.is_empty() { options } else { self.options.start };
            let near = options / 32;
            self.options = start.min(options - near)..self.options.end.max(options + near + 1);
        }
    }

    pub(super) fn finished(&mut self, options: usize, nodes: u64) {
        self.spent += nodes;
        if nodes < GOOD_NODES.start {
            // Down to half of that, it takes about as long either way.
            self.wasted += (GOOD_NODES.start / 2).saturating_sub(nodes);
            self.options.start += (options + 1 - self.options.start).div_ceil(2);
        } else if nodes > 2 * GOOD_NODES.end {
            self.options.end = options;
        }
    }

    /// A subtree was too large, which it took the time of `nodes` to find.
    pub(super) fn failed(&mut self, options: usize, nodes: u64) {
        self.wasted += nodes;
        self.options.end = options - options / 16;
    }
}
