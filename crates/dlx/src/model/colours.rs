//! Colours as masks of options, so that a clash of colours is one more AND.

use rustc_hash::FxHashMap;

use super::Colour;

/// Gives each colour of an item a mask of its own: the item's options that clash with it.
/// Masks, the items' among them, are known by the caller's numbers.
#[derive(Default)]
pub(crate) struct ColourMasks {
    numbers: FxHashMap<(u32, Colour), u32>,
    /// The mask of each colour, with that of its item.
    pub(crate) pairs: Vec<(u32, u32)>,
}

impl ColourMasks {
    pub(crate) fn clear(&mut self) {
        self.numbers.clear();
        self.pairs.clear();
    }

    /// The mask for a colour of the item whose mask is `item`. `fresh` numbers a new one.
    #[inline]
    pub(crate) fn number(&mut self, item: u32, colour: Colour, fresh: impl FnOnce() -> u32) -> u32 {
        *self.numbers.entry((item, colour)).or_insert_with(|| {
            let mask = fresh();
            self.pairs.push((mask, item));
            mask
        })
    }

    /// Completes one word of every mask, which `place` finds in `words`. Beforehand each option
    /// must be marked in the mask of its colour, or in its item's where it gives none.
    pub(crate) fn complete(&self, words: &mut [u64], place: impl Fn(u32) -> usize) {
        self.pairs.iter().for_each(|&(colour, item)| words[place(item)] |= words[place(colour)]);
        self.pairs.iter().for_each(|&(colour, item)| words[place(colour)] ^= words[place(item)]);
    }
}
