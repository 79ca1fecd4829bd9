//! Scoring by a built-in branching rule, for sixteen lanes an instruction.
//!
//! Each such rule ranks a lane that has `n` branches at `min(n - 1, cap) × factor + bias`, with a
//! factor and a bias for each lane, so one kernel serves them all.

use fearless_simd::prelude::*;
use fearless_simd::{mask32x16, u32x16};

use super::Block;
use super::score::{ONE_BRANCH, SOLVED, Score};
use super::tables::{GROUP, Tables, load};
use crate::ItemId;
use crate::rules::Builtin;
use crate::tree::Chooser;

/// The factor of the lane that has failed most. Those that fail less have larger ones.
const UNIT: f32 = 16.0;

/// The largest factor, and the highest rank, which leaves a score below [`SOLVED`].
const MOST_FACTOR: u32 = 1 << 14;
const MOST_RANK: u32 = 0xfffe;

/// Failures change the factors after this many batches.
const REFRESH: u32 = 4;

#[derive(Default)]
pub(super) struct Ranks {
    cap: u32,
    factors: Vec<Block>,
    biases: Vec<Block>,
    batches: u32,
}

impl Ranks {
    /// Sets the ranks up for a leaf whose lanes stand for `items`.
    pub(super) fn start(&mut self, rule: Builtin, items: &[ItemId]) {
        for table in [&mut self.factors, &mut self.biases] {
            table.clear();
            table.resize(items.len().div_ceil(16), Block::default());
        }
        self.batches = 0;
        self.cap = if rule == Builtin::Random { 1 } else { u32::MAX };
        if rule == Builtin::First {
            let mut lanes = Vec::from_iter(0..items.len());
            lanes.sort_by_key(|&lane| items[lane]);
            (0..).zip(lanes).for_each(|(place, lane)| self.biases[lane / 16].0[lane % 16] = place);
        }
    }

    fn refresh(&mut self, chooser: &mut Chooser, items: &[ItemId]) {
        let factors = self.factors.iter_mut().flat_map(|block| &mut block.0).zip(items);
        match chooser.builtin() {
            Some(Builtin::Random) => {
                let salt = chooser.salt() | 1;
                let noise = |item: ItemId| {
                    let mixed = (u64::from(item.0) + 1).wrapping_mul(salt);
                    ((mixed ^ mixed >> 32).wrapping_mul(salt) >> 50) as u32
                };
                factors.for_each(|(factor, &item)| *factor = 1 + noise(item));
            }
            Some(Builtin::Weighted) if self.batches.is_multiple_of(REFRESH) => {
                let weight = |item: ItemId| chooser.failures(item) as f32 + 1.0;
                let heaviest = items.iter().map(|&item| weight(item)).fold(1.0, f32::max);
                let factor =
                    |item: ItemId| ((UNIT * heaviest / weight(item)) as u32).min(MOST_FACTOR);
                factors.for_each(|(slot, &item)| *slot = factor(item));
            }
            Some(Builtin::Scaled) if self.batches == 0 => {
                factors.for_each(|(factor, &item)| *factor = chooser.scale(item));
            }
            _ => {}
        }
        self.batches += 1;
    }

    /// As [`score`](super::score::score), and tells `chooser` of each dead end.
    #[inline(always)]
    pub(super) fn score<S: Simd>(
        &mut self,
        simd: S,
        (tables, chooser): (&Tables, &mut Chooser),
        states: &[Block],
        extras: &[Block],
        scores: &mut [Score],
    ) {
        self.refresh(chooser, &tables.items);
        let words = tables.words.min(16);
        for (index, (state, score)) in states.iter().zip(scores).enumerate() {
            let mut best = u32x16::splat(simd, SOLVED);
            for vector in 0..tables.vectors {
                let flags = state.0[(words + vector / 2) % 16] >> (vector % 2 * 16);
                let first = vector - vector % GROUP;
                let columns = tables.columns[first * words + vector % GROUP..].iter();
                let columns = columns.step_by(GROUP.min(tables.vectors - first));
                let mut count = u32x16::splat(simd, 0);
                for (column, &word) in columns.zip(&state.0[..words]) {
                    count += (load(simd, column) & word).count_ones();
                }
                if tables.has_surplus && vector < 4 {
                    let surplus = u32x16::from_fn(simd, |lane| {
                        let (lane, uses) = (16 * vector + lane, &extras[index].0);
                        let used = uses[lane / 4].to_le_bytes()[lane % 4];
                        u32::from(tables.needs[lane].saturating_sub(used).saturating_sub(1))
                    });
                    count = count.max(surplus) - surplus;
                }
                let spare = (count.max(1) - 1).min(self.cap);
                let rank =
                    spare * load(simd, &self.factors[vector]) + load(simd, &self.biases[vector]);
                let rank = (rank + 1).min(MOST_RANK) * count.min(1);
                let lanes = u32x16::from_fn(simd, |lane| lane as u32) + 16 * vector as u32;
                let flags = mask32x16::from_bitmask(simd, u64::from(flags as u16));
                best = flags.select(best.min((rank << 16) | lanes), best);
            }
            *score = best.reduce_min();
            if *score < ONE_BRANCH {
                chooser.fail(tables.items[*score as usize]);
            }
        }
    }
}
