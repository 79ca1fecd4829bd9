//! The vector loops that keep and read the slack of every lane.

use fearless_simd::prelude::*;
use fearless_simd::{i16x8, u64x8};

use super::tables::{Block, MET, MOST_LANES, Tables};

/// For each byte, its bits as lanes of 0 or -1.
static SPREAD: [Block; 256] = {
    let mut table = [[0; 8]; 256];
    let mut at = 0;
    while at < 2048 {
        table[at / 8][at % 8] = -(((at / 8) >> (at % 8) & 1) as i16);
        at += 1;
    }
    table
};

/// Some of the 64 options from `64 * index` on.
#[derive(Clone, Copy, Default)]
pub(super) struct Word {
    pub(super) index: u32,
    pub(super) bits: u64,
}

impl Word {
    #[inline(always)]
    pub(super) fn options(self) -> impl Iterator<Item = u32> {
        let Self { index, mut bits } = self;
        std::iter::from_fn(move || {
            let option = (bits != 0).then(|| 64 * index + bits.trailing_zeros());
            bits &= bits.wrapping_sub(1);
            option
        })
    }
}

/// Marks as met the lanes of an option that are covered exactly once.
pub(super) fn cover(slack: &mut [Block], tables: &Tables, option: u32) {
    for &(block, lanes) in &tables.windows[option as usize] {
        let covered = SPREAD[usize::from(lanes & tables.single[usize::from(block)])];
        let block = &mut slack[usize::from(block)];
        *block = std::array::from_fn(|lane| block[lane] | covered[lane] & MET);
    }
}

/// Takes dead options off the counters of the unmet lanes.
pub(super) struct Subtractor {
    /// The work of counting one dead option by itself.
    option_work: usize,
    /// One bit for each block that has an unmet lane.
    unmet: Vec<u64>,
    /// For each block, what its lanes lose. All zero between calls.
    sums: Vec<[u64; 8]>,
}

impl Subtractor {
    pub(super) fn new(tables: &Tables) -> Self {
        let blocks = tables.single.len();
        let (unmet, sums) = (vec![0; blocks.div_ceil(64)], vec![[0; 8]; blocks]);
        Self {
            option_work: 6 + tables.windows.values().len().div_ceil(tables.windows.len() + 1),
            unmet,
            sums,
        }
    }

    /// Goes an option or a word at a time, whichever is quicker. Returns the work, which is the
    /// same on every machine.
    #[inline(always)]
    pub(super) fn run<S: Simd>(
        &mut self,
        simd: S,
        slack: &mut [Block],
        tables: &Tables,
        dead: &[Word],
    ) -> u64 {
        let mut by_word = 0;
        for (unmet, blocks) in self.unmet.iter_mut().zip(slack.chunks(64)) {
            *unmet = 0;
            for (at, block) in blocks.iter().enumerate() {
                *unmet |=
                    u64::from(i16x8::load_array_ref(simd, block).simd_eq(MET).any_false()) << at;
            }
            by_word += 2 * unmet.count_ones() as usize;
        }
        let mut by_option = 0;
        for word in dead {
            by_option += self.option_work * word.bits.count_ones() as usize;
            let touched = tables.touched(word.index).iter().zip(&self.unmet);
            by_word += 8 + 2 * touched.map(|(a, b)| (a & b).count_ones() as usize).sum::<usize>();
        }
        // Only the widest vectors count bits in one instruction.
        if by_option < by_word * if size_of::<S::u64s>() == 64 { 1 } else { 3 } {
            for word in dead {
                word.options().for_each(|option| discount(simd, slack, tables, option));
            }
        } else {
            self.by_words(simd, slack, tables, dead);
        }
        (slack.len() + by_option.min(by_word)) as u64
    }

    #[inline(always)]
    fn by_words<S: Simd>(&mut self, simd: S, slack: &mut [Block], tables: &Tables, dead: &[Word]) {
        let sums = &mut self.sums[..];
        for word in dead {
            let masks = tables.masks(word.index).as_chunks::<8>().0;
            for ((touched, unmet), index) in
                tables.touched(word.index).iter().zip(&self.unmet).zip(0..)
            {
                for block in (Word { index, bits: touched & unmet }).options() {
                    let lost = u64x8::load_array_ref(simd, &masks[block as usize]) & word.bits;
                    let sum = &mut sums[block as usize];
                    (u64x8::load_array_ref(simd, sum) + lost.count_ones()).store_array(sum);
                }
            }
        }
        for (&bits, index) in self.unmet.iter().zip(0..) {
            for block in (Word { index, bits }).options() {
                let lost = std::mem::take(&mut sums[block as usize]).map(|sum| -(sum as i16));
                add(simd, &mut slack[block as usize], &lost);
            }
        }
    }
}

#[inline(always)]
fn discount<S: Simd>(simd: S, slack: &mut [Block], tables: &Tables, option: u32) {
    for &(block, lanes) in &tables.windows[option as usize] {
        add(simd, &mut slack[usize::from(block)], &SPREAD[usize::from(lanes)]);
    }
}

/// Adds to the unmet lanes of a block.
#[inline(always)]
fn add<S: Simd>(simd: S, block: &mut Block, change: &Block) {
    let old = i16x8::load_array_ref(simd, block);
    old.simd_eq(MET).select(old, old + i16x8::load_array_ref(simd, change)).store_array(block);
}

/// The bits of the least score, with its lane in place of the lowest. Floats of one sign are
/// ordered as their bits are, so one integer minimum finds both, and a dead lane is negative.
#[inline(always)]
pub(super) fn least_score(slack: &[i16], factors: &[f32]) -> i32 {
    let mut least = i32::MAX;
    for ((&slack, &factor), lane) in slack.iter().zip(factors).zip(0..) {
        let score = (f32::from(slack) * factor).to_bits() as i32 & -(MOST_LANES as i32) | lane;
        least = least.min(if slack == MET { i32::MAX } else { score });
    }
    least
}
