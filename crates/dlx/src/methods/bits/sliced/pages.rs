//! The stack of nodes that have further branches.
//!
//! Each step leaves a page: a copy of the batch, in which some slots wait. Moving them to the
//! batch's free slots one by one would cost more than the step. Instead the page is turned until
//! many of them lie over free slots, and those move together.

use fearless_simd::prelude::*;

use super::plane::{EMPTY, Plane, SLOTS, Vector, WORDS, count};

/// The turns that are compared for each word.
const TRIES: usize = 8;

/// With fewer free slots than this, filling them costs more than leaving them idle.
const FEW_FREE: u32 = SLOTS as u32 / 6;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(32))]
struct Aligned(Plane);

#[derive(Default)]
pub(super) struct Pages {
    planes: Vec<Aligned>,
    /// The slots that wait in each page.
    waiting: Vec<Plane>,
    size: usize,
}

/// Word `w` of the batch takes `slots` from word `(w + shift) % WORDS` of a page, turned left.
struct Move {
    shift: usize,
    turns: Plane,
    slots: Plane,
}

impl Move {
    /// A move that takes at least one of `waiting`, and removes its slots from both sets.
    #[inline(always)]
    fn plan(waiting: &mut Plane, free: &mut Plane) -> Self {
        // Line up the word with the most nodes and the one with the most room.
        let fullest = |plane: &Plane| {
            let mut best = 0;
            for (word, bits) in plane.iter().enumerate() {
                best = best.max(bits.count_ones() as usize * WORDS + word);
            }
            best % WORDS
        };
        let shift = (WORDS + fullest(waiting) - fullest(free)) % WORDS;
        let (mut turns, mut slots) = (EMPTY, EMPTY);
        for word in 0..WORDS {
            let nodes = &mut waiting[(word + shift) % WORDS];
            let (mut targets, mut best) = (free[word], 0);
            for _ in 0..TRIES {
                let turn = targets.trailing_zeros().wrapping_sub(nodes.trailing_zeros()) % 64;
                best = best.max((nodes.rotate_left(turn) & free[word]).count_ones() * 64 + turn);
                targets &= targets.wrapping_sub(1);
            }
            let moved = nodes.rotate_left(best % 64) & free[word];
            (turns[word], slots[word]) = (u64::from(best % 64), moved);
            *nodes ^= moved.rotate_right(best % 64);
            free[word] ^= moved;
        }
        Self { shift, turns, slots }
    }

    #[inline(always)]
    fn make<S: Simd, const SHIFT: usize>(&self, simd: S, page: &[Aligned], batch: &mut [Plane]) {
        let left = Vector::load_array_ref(simd, &self.turns);
        let slots = Vector::load_array_ref(simd, &self.slots);
        let right = (Vector::splat(simd, 64) - left) & 63;
        for (to, from) in batch.iter_mut().zip(page) {
            let from = Vector::load_array_ref(simd, &from.0);
            let from = from.slide::<SHIFT>(from);
            let kept = Vector::load_array_ref(simd, to) & !slots;
            (kept | (((from << left) | (from >> right)) & slots)).store_array(to);
        }
    }
}

impl Pages {
    pub(super) fn reset(&mut self, size: usize) {
        self.size = size;
        self.waiting.clear();
    }

    /// The planes that the stack holds.
    pub(super) fn len(&self) -> usize {
        self.waiting.len() * self.size
    }

    /// The page above the top.
    #[inline(always)]
    pub(super) fn spare(&mut self) -> &mut [Plane] {
        let start = self.len();
        if self.planes.len() < start + self.size {
            self.planes.resize(start + self.size, Aligned(EMPTY));
        }
        bytemuck::cast_slice_mut(&mut self.planes[start..][..self.size])
    }

    /// Keeps the spare page, if anything waits in it.
    #[inline(always)]
    pub(super) fn push(&mut self, waiting: Plane) {
        if waiting != EMPTY {
            self.waiting.push(waiting);
        }
    }

    /// Moves waiting nodes to most of the `free` slots of `batch`, and returns those still free.
    #[inline(always)]
    pub(super) fn refill<S: Simd>(
        &mut self,
        simd: S,
        batch: &mut [Plane],
        mut free: Plane,
    ) -> Plane {
        while count(&free) >= FEW_FREE
            && let Some(top) = self.waiting.last_mut()
        {
            let next = Move::plan(top, &mut free);
            let is_drained = *top == EMPTY;
            let page = &self.planes[self.len() - self.size..];
            match next.shift {
                0 => next.make::<S, 0>(simd, page, batch),
                1 => next.make::<S, 1>(simd, page, batch),
                2 => next.make::<S, 2>(simd, page, batch),
                _ => next.make::<S, 3>(simd, page, batch),
            }
            if is_drained {
                self.waiting.pop();
            }
        }
        free
    }
}
