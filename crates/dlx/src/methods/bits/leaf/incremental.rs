//! The leaf search for many lanes with few options each.
//!
//! There a move removes few options, so the lanes' counts are kept up to date rather than made anew
//! at each node. They are stored by binary digit, a vector for each, so that removing an option
//! is one subtraction for all lanes. Most moves are forced, and are made in place.

use fearless_simd::prelude::*;
use fearless_simd::{u32x16, u64x8};

use super::kernel::list;
use super::tables::{Tables, load};
use super::{Block, STATE_BITS, Subtree};
use crate::methods::bits::LIST_LIMIT;
use crate::tree::{Found, Goal};

/// The binary digits of a count.
const DIGITS: usize = 4;

/// The most options that a lane may have.
pub(super) const MOST_OPTIONS: u32 = (1 << DIGITS) - 1;

#[derive(Clone, Copy, Default)]
struct Node {
    live: Block,
    taken: Block,
    /// The lanes that need covering.
    flags: Block,
    counts: [Block; DIGITS],
    depth: usize,
}

/// The open nodes, each with the options that it has yet to try.
#[derive(Default)]
pub(super) struct Incremental(Vec<(Node, Block)>);

impl Incremental {
    /// Searches the packed subtree into `found`, and returns its solutions or gives up.
    #[inline(always)]
    pub(super) fn run<S: Simd>(
        &mut self,
        simd: S,
        tables: &Tables,
        subtree: &Subtree,
        (budget, depths): (u64, &mut [u32]),
        found: &mut Found,
    ) -> Option<u64> {
        let list_limit = found.listed.values().len() + LIST_LIMIT;
        let (mut node, mut nodes, mut solutions) = (Node::root(simd, tables), 0, 0);
        self.0.clear();
        depths[0] = 1;
        while nodes <= budget {
            let flags = load(simd, &node.flags);
            let [ones, twos, fours, eights] = &node.counts;
            let few = flags & !(load(simd, twos) | load(simd, fours) | load(simd, eights));
            let is_alive = is_empty(few & !load(simd, ones));
            if is_alive && !is_empty(few) {
                let (live, depth) = (load(simd, &node.live), node.depth);
                let is_alive = node.force(simd, tables, few);
                (depth + 1..=node.depth).for_each(|depth| depths[depth % STATE_BITS] += 1);
                nodes += (node.depth - depth) as u64;
                if is_alive {
                    node.recount(simd, tables, live);
                    continue;
                }
            } else if is_empty(flags) {
                solutions += 1;
                list(tables, subtree, &node.taken, found);
                if found.goal == Goal::First {
                    return Some(solutions);
                } else if found.listed.values().len() > list_limit {
                    return None;
                }
            } else if is_alive {
                let options = load(simd, &node.live) & load(simd, &tables.lanes[node.fewest(simd)]);
                self.0.push((node, Block(options.to_array())));
            }

            let Some((open, untried)) = self.0.last_mut() else { return Some(solutions) };
            let option = first(load(simd, untried));
            untried.0[option / 32] ^= 1 << (option % 32);
            node = *open;
            if is_empty(load(simd, untried)) {
                self.0.pop();
            }
            let live = load(simd, &node.live);
            node.take(simd, tables, option);
            node.recount(simd, tables, live);
            depths[node.depth % STATE_BITS] += 1;
            nodes += 1;
        }
        None
    }
}

impl Node {
    #[inline(always)]
    fn root<S: Simd>(simd: S, tables: &Tables) -> Self {
        let mut root = Self { live: tables.root, flags: tables.flags, ..Self::default() };
        for lanes in &tables.adds {
            let mut carry = load(simd, lanes);
            for digit in &mut root.counts {
                let old = load(simd, digit);
                (old ^ carry).store_array(&mut digit.0);
                carry &= old;
            }
        }
        root
    }

    /// The first lane with the fewest options.
    #[inline(always)]
    fn fewest<S: Simd>(&self, simd: S) -> usize {
        let mut lanes = load(simd, &self.flags);
        for digit in self.counts.iter().rev() {
            let lower = lanes & !load(simd, digit);
            if !is_empty(lower) {
                lanes = lower;
            }
        }
        first(lanes)
    }

    /// Takes the only option of each of `lanes`, and returns whether all of them still had it.
    #[inline(always)]
    fn force<S: Simd>(&mut self, simd: S, tables: &Tables, mut lanes: u32x16<S>) -> bool {
        while !is_empty(lanes) {
            let options = load(simd, &self.live) & load(simd, &tables.lanes[first(lanes)]);
            if is_empty(options) {
                return false;
            }
            self.take(simd, tables, first(options));
            lanes &= load(simd, &self.flags);
        }
        true
    }

    /// Takes an option, and leaves the counts as they were.
    #[inline(always)]
    fn take<S: Simd>(&mut self, simd: S, tables: &Tables, option: usize) {
        let (shut, lanes) = (&tables.option_clears[option], &tables.adds[option]);
        (load(simd, &self.live) & !load(simd, shut)).store_array(&mut self.live.0);
        (load(simd, &self.flags) & !load(simd, lanes)).store_array(&mut self.flags.0);
        self.taken.0[option / 32 % 16] |= 1 << (option % 32);
        self.depth += 1;
    }

    /// Brings the counts up to date, from the time when `live` was.
    #[inline(always)]
    fn recount<S: Simd>(&mut self, simd: S, tables: &Tables, live: u32x16<S>) {
        let mut counts = [live; DIGITS];
        for (count, digit) in counts.iter_mut().zip(&self.counts) {
            *count = load(simd, digit);
        }
        let lost: u64x8<S> = (live & !load(simd, &self.live)).bitcast();
        let (mut words, mut lost) = (lost.simd_ne(0).to_bitmask(), lost.to_array());
        // One loop for all words, since each further one would end in a mispredicted branch.
        while words != 0 {
            let word = words.trailing_zeros() as usize % 8;
            let mut borrow =
                load(simd, &tables.adds[64 * word + lost[word].trailing_zeros() as usize]);
            lost[word] &= lost[word] - 1;
            words &= words - u64::from(lost[word] == 0);
            for count in &mut counts {
                *count ^= borrow;
                borrow &= *count;
            }
        }
        for (count, digit) in counts.into_iter().zip(&mut self.counts) {
            count.store_array(&mut digit.0);
        }
    }
}

#[inline(always)]
fn is_empty<S: Simd>(bits: u32x16<S>) -> bool {
    let (low, high) = bits.split();
    (low | high).simd_eq(0).all_true()
}

/// The first bit that is set.
#[inline(always)]
fn first<S: Simd>(bits: u32x16<S>) -> usize {
    let words: u64x8<S> = bits.bitcast();
    let word = words.simd_ne(0).to_bitmask().trailing_zeros() as usize % 8;
    64 * word + words[word].trailing_zeros() as usize
}
