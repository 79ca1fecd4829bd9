//! Planes: one bit of every node in a batch.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

/// The words of a plane. Twice as many measured no faster, and need larger subtrees to fill.
pub(super) const WORDS: usize = 4;

/// The nodes in a batch.
pub(super) const SLOTS: usize = 64 * WORDS;

/// The planes that a [`Place`] can reach.
pub(super) const MOST_PLANES: usize = (1 << Place::BITS) / WORDS;

/// A plane in memory, and in a register.
pub(super) type Plane = [u64; WORDS];
pub(super) type Vector<S> = u64x4<S>;

pub(super) const EMPTY: Plane = [0; WORDS];
pub(super) const FULL: Plane = [u64::MAX; WORDS];

/// The first word of a plane in a [`Table`].
pub(super) type Place = u16;

pub(super) fn place(plane: usize) -> Place {
    (plane * WORDS) as Place
}

/// So many words that every place is in bounds, which spares the inner loops their checks.
/// The system provides only the pages that are touched.
pub(super) struct Table<'a>(&'a mut [u64; (MOST_PLANES + 1) * WORDS]);

impl<'a> Table<'a> {
    pub(super) fn within(words: &'a mut Vec<u64>) -> Self {
        if words.is_empty() {
            *words = vec![0; (MOST_PLANES + 2) * WORDS];
        }
        let start = words.as_ptr().align_offset(size_of::<Plane>()) % WORDS;
        Self(words[start..].first_chunk_mut().expect("there is a plane to spare"))
    }

    /// The same table, to hand on by value so that its address stays in a register.
    #[inline(always)]
    pub(super) fn lend(&mut self) -> Table<'_> {
        Table(self.0)
    }

    #[inline(always)]
    pub(super) fn get<S: Simd>(&self, simd: S, place: Place) -> Vector<S> {
        Vector::from_slice(simd, &self.0[place.into()..][..WORDS])
    }

    #[inline(always)]
    pub(super) fn set<S: Simd>(&mut self, place: Place, plane: Vector<S>) {
        plane.store_slice(&mut self.0[place.into()..][..WORDS]);
    }

    #[inline(always)]
    pub(super) fn planes(&mut self, planes: Range<usize>) -> &mut [Plane] {
        &mut self.0.as_chunks_mut().0[planes]
    }

    /// The slots that are set in any of the planes at `places`.
    #[inline(always)]
    pub(super) fn any<S: Simd>(&self, simd: S, places: &[Place]) -> Vector<S> {
        let mut any = Vector::splat(simd, 0);
        for &place in places {
            any |= self.get(simd, place);
        }
        any
    }
}

#[inline(always)]
pub(super) fn count(plane: &Plane) -> u32 {
    plane.iter().map(|word| word.count_ones()).sum()
}

/// Adds three bits in each slot, and returns the sum and the carry.
#[inline(always)]
pub(super) fn add<S: Simd>(a: Vector<S>, b: Vector<S>, c: Vector<S>) -> (Vector<S>, Vector<S>) {
    let odd = b ^ c;
    (odd ^ a, (b & c) | (odd & a))
}
