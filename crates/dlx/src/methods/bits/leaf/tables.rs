//! A subtree packed for the leaf kernel.
//!
//! Each demand that needs covering gets a *lane*, and a bit in the state that says it still does.
//! Most demands are settled by one use, so taking an option is one AND. The others get a byte
//! counter; those of them that need covering come first, so that their lane and their counter
//! agree.

use fearless_simd::prelude::*;
use fearless_simd::u32x16;

use super::{Block, Recent, Subtree, WIDE_DEMANDS, incremental};
use crate::ItemId;
use crate::methods::bits::demands::{Demand, Demands};
use crate::methods::bits::words::Packer;

/// Vectors of 16 lanes that the kernel counts together.
pub(super) const GROUP: usize = 6;

/// The counters fill one vector.
const COUNTERS: usize = 64;

/// A room that no counter reaches.
const UNBOUNDED: u8 = u8::MAX;

#[derive(Default)]
pub(super) struct Tables {
    /// The dense tier's number for each option.
    pub(super) options: Vec<u32>,
    /// The 32-bit words of a state that hold options, and the vectors that hold all lanes.
    pub(super) words: usize,
    pub(super) vectors: usize,
    pub(super) root: Block,
    /// The root's flags, which `root` also has after its options unless the leaf is incremental.
    pub(super) flags: Block,
    /// Whether it is for the search in `incremental`, which needs no `columns`.
    pub(super) is_incremental: bool,
    /// The options of each lane, then all options.
    pub(super) lanes: Vec<Block>,
    /// The item of each lane.
    pub(super) items: Vec<ItemId>,
    /// `lanes` transposed: by group, then by word, then by vector.
    pub(super) columns: Vec<Block>,
    /// [`Tables::cleared_by`] for each option; empty when few of them are likely to be taken.
    pub(super) option_clears: Vec<Block>,
    /// The options of each counter, and the need and the room that it starts with.
    pub(super) counters: Vec<Block>,
    pub(super) needs: Vec<u8>,
    pub(super) rooms: Vec<u8>,
    /// Whether some lane needs more than one option.
    pub(super) has_surplus: bool,
    /// When only lanes constrain the options: the most lanes of an option for each word of
    /// options, and -1 for each word of flags.
    pub(super) weights: Option<Block>,
    /// For each option, a byte of 1 in each of its counters; in an incremental leaf, its flags.
    pub(super) adds: Vec<Block>,
    /// For each demand, the state bits that one use of it clears, and its bit in `adds`.
    clears: Vec<Block>,
    add_of: Vec<Option<u16>>,
    /// The demands that have room, and those of them waiting for a lane or a counter.
    roomy: Vec<u32>,
    plain: Vec<u32>,
    counted: Vec<(u32, u32)>,
    packer: Packer,
}

#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, block: &Block) -> u32x16<S> {
    u32x16::load_array_ref(simd, &block.0)
}

impl Block {
    /// The first `count` bits.
    #[inline(always)]
    fn ones(count: usize) -> Self {
        let mut block = Self::default();
        for (index, word) in block.0.iter_mut().enumerate() {
            *word = ((1u64 << count.saturating_sub(32 * index).min(32)) - 1) as u32;
        }
        block
    }

    #[inline(always)]
    fn set(&mut self, bit: usize) {
        self.0[bit / 32] |= 1 << (bit % 32);
    }
}

impl Tables {
    /// Packs a subtree whose options fit, and returns whether its flags and counters do too.
    #[inline(always)]
    pub(super) fn pack<S: Simd>(
        &mut self,
        simd: S,
        subtree: &Subtree,
        recent: Recent,
        is_ruled: bool,
    ) -> bool {
        self.packer.prepare(simd, subtree.live, &subtree.frame.options, &mut self.options);
        self.words = self.options.len().div_ceil(32);
        let Some(only_lanes) = self.pack_demands(simd, subtree) else { return false };
        let is_short = |&demand: &u32| {
            let size: u32 =
                self.clears[demand as usize].0.iter().map(|word| word.count_ones()).sum();
            size <= incremental::MOST_OPTIONS && subtree.demands.demands[demand as usize].room == 1
        };
        self.is_incremental = !is_ruled
            && subtree.needy >= WIDE_DEMANDS
            && !subtree.demands.loose
            && self.counted.is_empty()
            && self.plain.iter().all(is_short);
        if subtree.is_wide() && !self.is_incremental {
            return false;
        }
        self.assign_lanes(subtree);
        let weight = |word| if word < self.words { subtree.demands.longest } else { u32::MAX };
        // Testing every node for being settled pays only where solutions are common.
        let worth_testing = only_lanes && recent.solutions * 32 > recent.nodes;
        self.weights = worth_testing.then(|| Block(std::array::from_fn(weight)));
        if !self.is_incremental {
            self.transpose();
        }
        let is_eager = self.is_incremental || recent.nodes > self.options.len() as u64;
        let eager = if is_eager { self.options.len() } else { 0 };
        self.option_clears.resize(eager, Block::default());
        for option in 0..eager {
            self.option_clears[option] =
                Block(self.cleared_by(simd, subtree.demands, option).to_array());
        }
        self.adds.clear();
        if !self.counters.is_empty() || self.is_incremental {
            self.adds.resize(self.options.len(), Block::default());
            for (add, &option) in self.adds.iter_mut().zip(&self.options) {
                for bit in subtree
                    .demands
                    .of(option)
                    .iter()
                    .filter_map(|&demand| self.add_of[demand as usize])
                {
                    add.set(bit.into());
                }
            }
        }
        true
    }

    /// The state bits that taking an option clears, counters aside.
    #[inline(always)]
    pub(super) fn cleared_by<S: Simd>(
        &self,
        simd: S,
        demands: &Demands,
        option: usize,
    ) -> u32x16<S> {
        let (mut cleared, clears) = (u32x16::splat(simd, 0), &self.clears[..]);
        for &demand in demands.of(self.options[option]) {
            cleared |= load(simd, &clears[demand as usize]);
        }
        cleared
    }

    /// Packs each demand's mask into `clears`, and sorts the demands by what they need. Returns
    /// whether all that matter are lanes without counters, or `None` if the counters do not fit.
    #[inline(always)]
    fn pack_demands<S: Simd>(&mut self, simd: S, subtree: &Subtree) -> Option<bool> {
        let mut only_lanes = !subtree.demands.loose;
        let demands = &subtree.demands.demands;
        self.clears.resize(demands.len(), Block::default());
        self.add_of.clear();
        self.add_of.resize(demands.len(), None);
        self.plain.clear();
        self.counted.clear();
        if !subtree.demands.colours.pairs.is_empty() {
            // Live options still use a colour that is settled, or that none of them disputes.
            self.clears.fill(Block::default());
        }
        subtree.frame.list_roomy(subtree.demands, &mut self.roomy);
        for four in self.roomy.as_chunks::<4>().0 {
            let mut packed = [Block::default(); 4];
            let masks = subtree.frame.masks(four);
            self.packer.pack(
                simd,
                masks,
                #[inline(always)]
                |word, bits| {
                    for (packed, bits) in packed.iter_mut().zip(bits) {
                        packed.0.as_chunks_mut().0[word % 8] = [bits as u32, (bits >> 32) as u32];
                    }
                },
            );
            four.iter()
                .zip(packed)
                .for_each(|(&demand, packed)| self.clears[demand as usize] = packed);
        }
        self.roomy.dedup();
        for &demand in &self.roomy {
            let (Demand { need, room, .. }, Block(packed)) =
                (demands[demand as usize], &self.clears[demand as usize]);
            if room > 1 {
                let size: u32 = packed.iter().map(|word| word.count_ones()).sum();
                if need > 1 || (room as u32) < size {
                    if size.min(room as u32) >= u32::from(UNBOUNDED) {
                        return None;
                    }
                    self.counted.push((demand, size));
                    continue;
                } else if need < 1 {
                    self.clears[demand as usize] = Block::default();
                }
            } else if need < 1 && only_lanes {
                only_lanes = packed.iter().all(|&word| word == 0);
            }
            if need == 1 {
                self.plain.push(demand);
            }
        }
        self.counted.sort_by_key(|&(demand, _)| demands[demand as usize].need <= 0);
        (self.counted.len() <= COUNTERS).then_some(only_lanes && self.counted.is_empty())
    }

    #[inline(always)]
    fn assign_lanes(&mut self, subtree: &Subtree) {
        let demands = &subtree.demands.demands;
        self.lanes.clear();
        self.items.clear();
        self.counters.clear();
        self.needs.clear();
        self.rooms.clear();
        for (counter, &(demand, size)) in self.counted.iter().enumerate() {
            let Demand { need, room, .. } = demands[demand as usize];
            let mask = std::mem::take(&mut self.clears[demand as usize]);
            if need > 0 {
                self.lanes.push(mask);
                self.items.push(demands[demand as usize].item);
            }
            self.add_of[demand as usize] = Some(8 * counter as u16);
            self.counters.push(mask);
            self.needs.push(need.max(0) as u8);
            self.rooms.push(if (room as u32) < size { room as u8 } else { UNBOUNDED });
        }
        self.has_surplus = self.needs.iter().any(|&need| need > 1);
        if !self.counters.is_empty() {
            self.needs.resize(COUNTERS, 0);
            self.rooms.resize(COUNTERS, UNBOUNDED);
        }
        for &demand in &self.plain {
            let (clears, lane) = (&mut self.clears[demand as usize], self.lanes.len());
            self.lanes.push(*clears);
            self.items.push(demands[demand as usize].item);
            if demands[demand as usize].room > 1 {
                *clears = Block::default();
            }
            if self.is_incremental {
                self.add_of[demand as usize] = Some(lane as u16);
            } else {
                clears.set(32 * self.words + lane);
            }
        }
        let lanes = self.lanes.len();
        let (all, flags) = (Block::ones(self.options.len()), Block::ones(lanes));
        (self.root, self.flags) = (all, flags);
        if !self.is_incremental {
            self.root.0[self.words..].copy_from_slice(&flags.0[..16 - self.words]);
        }
        self.vectors = lanes.div_ceil(16);
        self.lanes.push(all);
    }

    #[inline(always)]
    fn transpose(&mut self) {
        // Lanes past the last keep stale bits, which is harmless: their flags are never set.
        self.columns.resize(self.columns.len().max(self.words * self.vectors), Block::default());
        let lanes = &self.lanes[..self.lanes.len() - 1];
        for (group, lanes) in lanes.chunks(16 * GROUP).enumerate() {
            let vectors = lanes.len().div_ceil(16);
            let columns = &mut self.columns[group * GROUP * self.words..][..vectors * self.words];
            for (word, columns) in columns.chunks_exact_mut(vectors).enumerate() {
                for (column, lanes) in columns.iter_mut().zip(lanes.chunks(16)) {
                    for (slot, lane) in column.0.iter_mut().zip(lanes) {
                        *slot = lane.0[word % 16];
                    }
                }
            }
        }
    }
}
