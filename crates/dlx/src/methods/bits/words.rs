//! Loops over the raw words of masks.

use fearless_simd::prelude::*;
use fearless_simd::{mask32x16, u32x16, u64x8};

/// Masks are padded to whole vectors of this many words.
pub(super) const VECTOR_WORDS: usize = 8;

/// The padded length of a mask of `bits` bits.
pub(super) fn padded_words(bits: usize) -> usize {
    bits.max(1).div_ceil(64 * VECTOR_WORDS) * VECTOR_WORDS
}

/// The number of bits set in both padded masks.
#[inline(always)]
pub(super) fn count_common<S: Simd>(simd: S, a: &[u64], b: &[u64]) -> u32 {
    let mut sum = u64x8::splat(simd, 0);
    for (a, b) in a.as_chunks::<VECTOR_WORDS>().0.iter().zip(b.as_chunks().0) {
        sum += (u64x8::load_array_ref(simd, a) & u64x8::load_array_ref(simd, b)).count_ones();
    }
    sum.reduce_sum() as u32
}

/// Clears in `live` the bits of `mask`; both are padded.
#[inline(always)]
pub(super) fn remove<S: Simd>(simd: S, live: &mut [u64], mask: &[u64]) {
    for (live, mask) in live.as_chunks_mut::<VECTOR_WORDS>().0.iter_mut().zip(mask.as_chunks().0) {
        (u64x8::load_array_ref(simd, live) & !u64x8::load_array_ref(simd, mask)).store_array(live);
    }
}

/// Sets in `sum` the bits of `mask`; both are padded.
#[inline(always)]
pub(super) fn unite<S: Simd>(simd: S, sum: &mut [u64], mask: &[u64]) {
    for (sum, mask) in sum.as_chunks_mut::<VECTOR_WORDS>().0.iter_mut().zip(mask.as_chunks().0) {
        (u64x8::load_array_ref(simd, sum) | u64x8::load_array_ref(simd, mask)).store_array(sum);
    }
}

/// Keeps in the listed `vectors` of `common` only the bits of `mask`, and unlists the empty ones.
#[inline(always)]
pub(super) fn intersect<S: Simd>(
    simd: S,
    common: &mut [u64],
    mask: &[u64],
    vectors: &mut Vec<u32>,
) {
    let (common, mask) = (common.as_chunks_mut::<VECTOR_WORDS>().0, mask.as_chunks().0);
    let mut kept = 0;
    for at in 0..vectors.len() {
        let (vector, words) = (vectors[at], &mut common[vectors[at] as usize]);
        let both = u64x8::load_array_ref(simd, words)
            & u64x8::load_array_ref(simd, &mask[vector as usize]);
        both.store_array(words);
        vectors[kept] = vector;
        kept += usize::from(!both.simd_eq(u64x8::splat(simd, 0)).all_true());
    }
    vectors.truncate(kept);
}

/// Calls `each` with the index of every set bit of a word, in order.
#[inline(always)]
pub(super) fn for_ones(mut word: u64, mut each: impl FnMut(usize)) {
    while word != 0 {
        each(word.trailing_zeros() as usize);
        word &= word - 1;
    }
}

/// Appends the `demands` that pass a test. All tests of a chunk come before its stores, since a
/// load that follows a store to an unknown place may have to wait for it.
#[inline(always)]
pub(super) fn keep(demands: &[u32], test: impl Fn(u32) -> bool, kept: &mut Vec<u32>) {
    for chunk in demands.chunks(64) {
        let mut passed =
            chunk.iter().rev().fold(0, |bits, &demand| bits << 1 | u64::from(test(demand)));
        kept.extend((0..passed.count_ones()).map(|_| {
            let demand = chunk[passed.trailing_zeros() as usize];
            passed &= passed - 1;
            demand
        }));
    }
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline(always)]
    fn pext(avx2: Avx2, word: u64, mask: u64) -> u64 {
        std::arch::x86_64::_pext_u64(word, mask)
    }
);

/// The bits of `word` under `mask`, moved together at the low end.
#[inline(always)]
fn extract<S: Simd>(simd: S, word: u64, mask: u64) -> u64 {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = simd.level().as_avx2() {
        return pext(avx2, word, mask);
    }
    let (_, mut packed) = (simd, 0);
    for_ones(word & mask, |bit| packed |= 1 << (mask & ((1 << bit) - 1)).count_ones());
    packed
}

/// Live options that lie in one word both before and after the dead ones are squeezed out.
#[derive(Clone, Copy)]
struct Piece {
    live: u64,
    from: u32,
    /// Their place after packing, in bits.
    to: u32,
}

/// Squeezes the dead options out of masks.
#[derive(Default)]
pub(super) struct Packer {
    pieces: Vec<Piece>,
    /// Where the pieces of each packed word end.
    ends: Vec<usize>,
}

impl Packer {
    /// Prepares for the options of `live`, and puts their entries of `old` into `new`.
    #[inline(always)]
    pub(super) fn prepare<S: Simd>(
        &mut self,
        simd: S,
        live: &[u64],
        old: &[u32],
        new: &mut Vec<u32>,
    ) {
        self.pieces.clear();
        self.ends.clear();
        new.resize(count_common(simd, live, live) as usize + 16, 0);
        let mut to = 0;
        for (from, (&live, old)) in live.iter().zip(old.chunks(64)).enumerate() {
            if live == 0 {
                continue;
            }
            self.add_word(live, from as u32, to as u32);
            if let Ok(old) = <&[u32; 64]>::try_from(old) {
                for (quarter, old) in old.as_chunks().0.iter().enumerate() {
                    let bits = u64::from((live >> (16 * quarter)) as u16);
                    let kept = u32x16::load_array_ref(simd, old)
                        .compress(mask32x16::from_bitmask(simd, bits));
                    kept.store_slice(&mut new[to..][..16]);
                    to += bits.count_ones() as usize;
                }
            } else {
                for_ones(live, |bit| {
                    new[to] = old[bit];
                    to += 1;
                });
            }
        }
        new.truncate(to);
        if !to.is_multiple_of(64) {
            self.ends.push(self.pieces.len());
        }
    }

    #[inline(always)]
    fn add_word(&mut self, live: u64, from: u32, to: u32) {
        let fit = 64 - to % 64;
        if live.count_ones() < fit {
            return self.pieces.push(Piece { live, from, to });
        }
        let rest = (0..fit).fold(live, |rest, _| rest & (rest - 1));
        self.pieces.push(Piece { live: live ^ rest, from, to });
        self.ends.push(self.pieces.len());
        self.pieces.push(Piece { live: rest, from, to: to + fit });
    }

    /// Packs four masks at once, and gives `store` each packed word's number and values.
    #[inline(always)]
    pub(super) fn pack<S: Simd>(
        &self,
        simd: S,
        masks: [&[u64]; 4],
        mut store: impl FnMut(usize, [u64; 4]),
    ) {
        let mut start = 0;
        for (word, &end) in self.ends.iter().enumerate() {
            let mut packed = [0; 4];
            for piece in &self.pieces[start..end] {
                for (packed, mask) in packed.iter_mut().zip(masks) {
                    *packed |=
                        extract(simd, mask[piece.from as usize], piece.live) << (piece.to % 64);
                }
            }
            store(word, packed);
            start = end;
        }
    }
}
