//! Choosing the lane to branch on, for sixteen lanes an instruction.

use fearless_simd::prelude::*;
use fearless_simd::{mask32x16, u8x64, u32x16};

use super::Block;
use super::tables::{GROUP, Tables, load};

/// A lane in the low half and its number of branches in the high half, so the lowest is best.
pub(super) type Score = u32;

/// Scores below this are dead ends.
pub(super) const ONE_BRANCH: Score = 1 << 16;

/// The score of a state in which nothing needs covering.
pub(super) const SOLVED: Score = u32::MAX;

/// Scores states by their best lane. `extras` holds their counters.
#[inline(always)]
pub(super) fn score<S: Simd>(
    simd: S,
    tables: &Tables,
    states: &[Block],
    extras: &[Block],
    scores: &mut [Score],
) {
    for first in (0..tables.vectors).step_by(GROUP) {
        match tables.vectors - first {
            1 => score_group::<S, 1>(simd, tables, first, states, extras, scores),
            2 => score_group::<S, 2>(simd, tables, first, states, extras, scores),
            3 => score_group::<S, 3>(simd, tables, first, states, extras, scores),
            4 => score_group::<S, 4>(simd, tables, first, states, extras, scores),
            5 => score_group::<S, 5>(simd, tables, first, states, extras, scores),
            _ => score_group::<S, GROUP>(simd, tables, first, states, extras, scores),
        }
    }
}

/// Lowers the scores by the flagged lanes among `N` vectors of them.
///
/// While no lane needs several options, a count is only a guide: a lane's words are ORed together
/// and counted once, which takes a third of the instructions. Two options at the same place in
/// their words then count as one, but that is rare among the few of a good lane, and zero is always
/// exact.
#[inline(always)]
fn score_group<S: Simd, const N: usize>(
    simd: S,
    tables: &Tables,
    first: usize,
    states: &[Block],
    extras: &[Block],
    scores: &mut [Score],
) {
    let words = tables.words.min(16);
    let columns = tables.columns[first * words..][..N * words].as_chunks::<N>().0;
    let lanes = u32x16::from_fn(simd, |lane| lane as u32) + (16 * first) as u32;
    let uses = if first == 0 && tables.has_surplus { extras } else { &[] };
    let flags_at = words + first / 2;
    for (index, (state, score)) in states.iter().zip(scores).enumerate() {
        let mut counts = [u32x16::splat(simd, 0); N];
        if let Some(uses) = uses.get(index) {
            for (columns, &word) in columns.iter().zip(&state.0) {
                for k in 0..N {
                    counts[k] += (load(simd, &columns[k]) & word).count_ones();
                }
            }
            // A lane that needs n more of its m options has m - (n - 1) branches.
            let needs = u8x64::from_slice(simd, &tables.needs);
            let surplus =
                needs.saturating_sub(load(simd, uses).bitcast::<u8x64<S>>()).saturating_sub(1);
            for (count, surplus) in counts.iter_mut().zip(surplus.as_array().as_chunks::<16>().0) {
                let surplus = u32x16::from_fn(simd, |lane| u32::from(surplus[lane]));
                *count = count.max(surplus) - surplus;
            }
        } else {
            for (columns, &word) in columns.iter().zip(&state.0) {
                for k in 0..N {
                    counts[k] |= load(simd, &columns[k]) & word;
                }
            }
            for count in &mut counts {
                *count = count.count_ones();
            }
        }
        let mut best = u32x16::splat(simd, SOLVED);
        for (k, count) in counts.into_iter().enumerate() {
            let flags = state.0[(flags_at + k / 2) % 16] >> (k % 2 * 16);
            let flags = mask32x16::from_bitmask(simd, u64::from(flags as u16));
            best = flags.select(best.min((count << 16) | (lanes + 16 * k as u32)), best);
        }
        *score = best.reduce_min().min(*score);
    }
}

/// Whether the live options of a state with no dead lane are exactly one solution.
///
/// They cover every flagged lane. If they are so few that even the longest options could cover
/// no more than that, each lane is covered once, and the forced moves need not be made.
#[inline(always)]
pub(super) fn is_settled<S: Simd>(simd: S, weights: &Block, state: &Block) -> bool {
    (load(simd, state).count_ones() * load(simd, weights)).reduce_sum() == 0
}
