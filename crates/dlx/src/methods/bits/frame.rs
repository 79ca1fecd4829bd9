//! The masks of the demands over some set of options, and re-packing them over a smaller set.

use bitvec::vec::BitVec;
use fearless_simd::Simd;

use super::demands::Demands;
use super::words::{Packer, VECTOR_WORDS, keep, padded_words};

#[derive(Default)]
pub(super) struct Frame {
    /// The option that each bit stands for.
    pub(super) options: Vec<u32>,
    /// The demands that still matter. Every other demand reads as empty.
    pub(super) demands: Vec<u32>,
    /// The length of a mask.
    pub(super) words: usize,
    /// Where each demand's mask starts in `masks`.
    offsets: Vec<u32>,
    masks: BitVec<u64>,
}

impl Frame {
    /// Zeroes the storage for `count` masks and an empty one, and returns where that one starts.
    fn reset(&mut self, count: usize, demands: &Demands) -> usize {
        self.words = padded_words(self.options.len());
        let mut raw = std::mem::take(&mut self.masks).into_vec();
        raw.clear();
        raw.resize((count + 1) * self.words + VECTOR_WORDS, 0);
        // Masks start on cache lines, so that no vector load takes two.
        let empty = raw.as_ptr().align_offset(8 * VECTOR_WORDS) % VECTOR_WORDS;
        self.masks = BitVec::from_vec(raw);
        self.offsets.clear();
        self.offsets.resize(demands.demands.len(), empty as u32);
        self.demands.clear();
        empty
    }

    /// Becomes the frame of all loaded options.
    pub(super) fn fill(&mut self, demands: &Demands) {
        self.options.clear();
        self.options.extend(0..demands.ids.len() as u32);
        let empty = self.reset(demands.demands.len(), demands);
        self.demands.extend(0..demands.demands.len() as u32);
        for (demand, offset) in self.offsets.iter_mut().enumerate() {
            *offset = (empty + (demand + 1) * self.words) as u32;
        }
        let raw = self.masks.as_raw_mut_slice();
        for &option in &self.options {
            for &demand in demands.of(option) {
                raw[(self.offsets[demand as usize] + option / 64) as usize] |= 1 << (option % 64);
            }
        }
        for word in 0..self.words {
            demands.colours.complete(raw, |demand| self.offsets[demand as usize] as usize + word);
        }
    }

    /// Becomes `parent` without the options that are not `live`.
    #[inline(always)]
    pub(super) fn repack<S: Simd>(
        &mut self,
        simd: S,
        parent: &Frame,
        live: &[u64],
        demands: &Demands,
        packer: &mut Packer,
    ) {
        packer.prepare(simd, live, &parent.options, &mut self.options);
        let mut roomy = Vec::new();
        parent.list_roomy(demands, &mut roomy);
        let mut offset = self.reset(roomy.len(), demands) + self.words;
        let (raw, words) = (self.masks.as_raw_mut_slice(), self.words);
        for four in roomy.as_chunks::<4>().0 {
            let mut any = [0; 4];
            packer.pack(
                simd,
                parent.masks(four),
                #[inline(always)]
                |word, bits| {
                    for k in 0..4 {
                        raw[offset + k * words + word] = bits[k];
                        any[k] |= bits[k];
                    }
                },
            );
            for (&demand, any) in four.iter().zip(any) {
                if any != 0 && self.demands.last() != Some(&demand) {
                    self.demands.push(demand);
                    self.offsets[demand as usize] = offset as u32;
                }
                offset += words;
            }
        }
    }

    /// Lists the demands that have room, repeating the last to fill a group of four for the packer.
    #[inline(always)]
    pub(super) fn list_roomy(&self, demands: &Demands, roomy: &mut Vec<u32>) {
        roomy.clear();
        keep(&self.demands, |demand| demands.demands[demand as usize].room > 0, roomy);
        roomy.resize(roomy.len().next_multiple_of(4), roomy.last().copied().unwrap_or(0));
    }

    #[inline(always)]
    pub(super) fn masks(&self, &[a, b, c, d]: &[u32; 4]) -> [&[u64]; 4] {
        [self.mask(a), self.mask(b), self.mask(c), self.mask(d)]
    }

    #[inline(always)]
    pub(super) fn mask(&self, demand: u32) -> &[u64] {
        &self.masks.as_raw_slice()[self.offsets[demand as usize] as usize..][..self.words]
    }
}
