//! What the `support` method does at a node of the dense tier, in place of the plain choice.
//!
//! An option is *supported* in an item if some live option of that item does not clash with it. One
//! that lacks support anywhere is in no solution below, and dies at once. The unsupported options
//! of an item are the AND of its options' rows of clashes, which is mostly empty after a few rows.
//!
//! The search then branches on the item with the fewest branches for its *failure rate*: the share
//! of its branches so far that came to a dead end without branching again.

use fearless_simd::Simd;

use super::clashes::Clashes;
use super::demands::Demands;
use super::frame::Frame;
use super::trials::Trials;
use super::words::{VECTOR_WORDS, count_common, intersect, remove};
use crate::{ItemId, Problem};

/// Rows over more options than this cost more than they save.
pub(super) const MOST_OPTIONS: usize = 1 << 15;

/// A node cannot pause, so it stops looking for unsupported options after this many ticks.
const MOST_TICKS: u64 = 30_000_000;

/// The branches that were taken on an item, and how many of them failed.
#[derive(Clone, Copy)]
struct Record {
    tried: f64,
    failed: f64,
    /// Branches for each failure.
    price: f32,
}

/// What a node leaves to its children.
#[derive(Clone, Copy, Default)]
struct Level {
    trail: usize,
    /// The item of the last real choice, which answers for what follows by force.
    chosen: Option<ItemId>,
}

/// The node to examine.
pub(super) struct Position<'a> {
    pub(super) demands: &'a Demands,
    pub(super) frame: &'a Frame,
    pub(super) frame_number: usize,
    pub(super) live: &'a mut [u64],
    pub(super) needy: &'a [u32],
    /// The open nodes above it.
    pub(super) depth: usize,
}

pub(super) struct Support {
    pub(super) trials: Trials,
    records: Vec<Record>,
    levels: Vec<Level>,
    /// For each frame.
    clashes: Vec<Clashes>,
    word_limit: usize,
    /// The live options that each demand had when it last supported all, and earlier such numbers.
    /// A demand that still has them all need not be looked at.
    checked: Vec<u32>,
    trail: Vec<(u32, u32)>,
    /// The live options of each needy demand.
    sizes: Vec<u32>,
    /// The options that may lack support, and the vectors of that mask that are not empty.
    suspects: Vec<u64>,
    vectors: Vec<u32>,
}

impl Support {
    pub(super) fn new(problem: &Problem, word_limit: usize) -> Self {
        let records = vec![Record { tried: 1.0, failed: 0.5, price: 2.0 }; problem.item_count()];
        let (trials, levels, clashes, checked, trail, sizes, suspects, vectors) =
            Default::default();
        Self {
            trials,
            records,
            levels,
            clashes,
            word_limit,
            checked,
            trail,
            sizes,
            suspects,
            vectors,
        }
    }

    /// Notes that a frame has been filled or packed anew.
    pub(super) fn start_frame(&mut self, number: usize, frame: &Frame, demands: &Demands) {
        if self.clashes.len() == number {
            self.clashes.push(Clashes::new(self.word_limit >> (1 + number).min(16)));
        }
        self.clashes[number].reset(frame, demands);
    }

    /// Kills the unsupported options. Gives the demand to branch on and its number of branches, if
    /// any needs covering.
    #[inline(always)]
    pub(super) fn choose<S: Simd>(
        &mut self,
        simd: S,
        mut at: Position,
        ticks: &mut u64,
    ) -> Option<(u32, u32)> {
        self.trials.arrive(at.depth);
        self.levels.truncate(at.depth);
        let Level { trail, mut chosen } = self.levels.last().copied().unwrap_or_default();
        self.trail.drain(trail..).rev().for_each(|(demand, n)| self.checked[demand as usize] = n);
        self.checked.resize(at.demands.demands.len(), 0);
        let end = *ticks + MOST_TICKS;
        *ticks += 60 + 2 * (at.frame.words + at.needy.len()) as u64;
        let choice = loop {
            let choice = self.count(simd, &at, ticks);
            if choice.is_none_or(|(_, branches)| branches <= 1)
                || at.frame.options.len() > MOST_OPTIONS
                || !self.prune(simd, &mut at, (ticks, end))
            {
                break choice;
            }
        };
        if choice.is_none_or(|(_, branches)| branches != 1) {
            if let Some(item) = chosen {
                let Record { tried, failed, price } = &mut self.records[item.index()];
                *tried += 1.0;
                *failed += f64::from(u8::from(matches!(choice, Some((_, 0)))));
                *price = (*tried / *failed) as f32;
            }
            chosen = choice.map(|(demand, _)| at.demands.demands[demand as usize].item);
        }
        self.levels.push(Level { trail: self.trail.len(), chosen });
        choice
    }

    /// Sorts a node's branches by the live options that each would kill.
    #[inline(always)]
    pub(super) fn mildest_first<S: Simd>(
        &mut self,
        simd: S,
        bits: &mut [u32],
        live: &[u64],
        (frame, number, demands): (&Frame, usize, &Demands),
        ticks: &mut u64,
    ) {
        if bits.len() < 2 || frame.options.len() > MOST_OPTIONS {
            return;
        }
        let mut ranked = Vec::with_capacity(bits.len());
        for &bit in &*bits {
            let row = self.clashes[number].row(simd, bit as usize, (frame, demands), ticks);
            ranked.push((count_common(simd, live, row), bit));
        }
        *ticks += (bits.len() * (20 + frame.words / 2)) as u64;
        ranked.sort_unstable();
        bits.iter_mut().zip(ranked).for_each(|(bit, ranked)| *bit = ranked.1);
    }

    /// Fills `sizes`, and gives a dead demand, else a forced one, else the best.
    #[inline(always)]
    fn count<S: Simd>(&mut self, simd: S, at: &Position, ticks: &mut u64) -> Option<(u32, u32)> {
        let (mut best, mut lowest) = (None, f32::INFINITY);
        self.sizes.clear();
        for &demand in at.needy {
            let size = count_common(simd, at.live, at.frame.mask(demand));
            let state = at.demands.demands[demand as usize];
            let branches = (size + 1).saturating_sub(state.need as u32);
            self.sizes.push(size);
            let price = if branches > 1 { self.records[state.item.index()].price } else { 0.0 };
            if branches == 0 {
                best = Some((demand, 0));
                break;
            } else if branches as f32 * price < lowest {
                (best, lowest) = (Some((demand, branches)), branches as f32 * price);
            }
        }
        *ticks += self.sizes.len() as u64 * (4 + at.frame.words as u64 * 3 / 8);
        best
    }

    /// Looks once at each demand that has lost options, and says whether any option died.
    #[inline(always)]
    fn prune<S: Simd>(
        &mut self,
        simd: S,
        at: &mut Position,
        (ticks, end): (&mut u64, u64),
    ) -> bool {
        let (frame, clashes) = (at.frame, &mut self.clashes[at.frame_number]);
        let mut has_killed = false;
        for (&demand, &size) in at.needy.iter().zip(&self.sizes) {
            let mask = frame.mask(demand);
            let size = if has_killed { count_common(simd, at.live, mask) } else { size };
            *ticks += 1 + u64::from(has_killed) * (3 + frame.words as u64 * 3 / 8);
            if size < at.demands.demands[demand as usize].need as u32 || *ticks > end {
                break;
            } else if size == self.checked[demand as usize] {
                continue;
            }
            self.trail.push((demand, std::mem::replace(&mut self.checked[demand as usize], size)));
            self.suspects.clear();
            self.suspects.extend_from_slice(at.live);
            self.vectors.clear();
            self.vectors.extend(0..(frame.words / VECTOR_WORDS) as u32);
            *ticks += 25 + frame.words as u64;
            'options: for (word, (live, mask)) in at.live.iter().zip(mask).enumerate() {
                let mut bits = live & mask;
                while bits != 0 {
                    let bit = 64 * word + bits.trailing_zeros() as usize;
                    bits &= bits - 1;
                    *ticks += 5 + 3 * self.vectors.len() as u64;
                    let row = clashes.row(simd, bit, (frame, at.demands), ticks);
                    intersect(simd, &mut self.suspects, row, &mut self.vectors);
                    if self.vectors.is_empty() || *ticks > end {
                        self.vectors.clear();
                        break 'options;
                    }
                }
            }
            if !self.vectors.is_empty() {
                remove(simd, at.live, &self.suspects);
                has_killed = true;
            }
        }
        has_killed
    }
}
