//! Sets of a group's elements.

use std::cmp::Ordering;
use std::fmt;

use super::Symmetry;

/// A set of a group's elements. Element 0 is the identity.
///
/// It has room for the largest group, but only the words in use are ever read.
#[derive(Clone, Copy)]
pub(super) struct Elements {
    /// The words up to the last that is not zero.
    used: usize,
    words: [u64; Symmetry::MAX_ORDER / 64],
}

impl Elements {
    const NONE: Self = Self { used: 0, words: [0; _] };

    pub(super) const IDENTITY: Self = {
        let mut set = Self::NONE;
        set.insert(0);
        set
    };

    fn words(&self) -> &[u64] {
        &self.words[..self.used]
    }

    pub(super) fn len(&self) -> usize {
        self.words().iter().map(|word| word.count_ones() as usize).sum()
    }

    pub(super) fn has(&self, element: usize) -> bool {
        self.words[element / 64] >> (element % 64) & 1 == 1
    }

    pub(super) const fn insert(&mut self, element: usize) {
        self.words[element / 64] |= 1 << (element % 64);
        if self.used <= element / 64 {
            self.used = element / 64 + 1;
        }
    }

    pub(super) fn with(mut self, element: usize) -> Self {
        self.insert(element);
        self
    }

    pub(super) fn is_within(&self, other: &Self) -> bool {
        self.words().iter().zip(&other.words).all(|(own, other)| own & !other == 0)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = usize> {
        self.words().iter().enumerate().flat_map(|(at, &word)| {
            let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
            rests
                .take_while(|&rest| rest != 0)
                .map(move |rest| 64 * at + rest.trailing_zeros() as usize)
        })
    }

    pub(super) fn filter(&self, mut keep: impl FnMut(usize) -> bool) -> Self {
        self.iter().filter(|&element| keep(element)).collect()
    }
}

impl FromIterator<usize> for Elements {
    fn from_iter<I: IntoIterator<Item = usize>>(elements: I) -> Self {
        let mut set = Self::NONE;
        elements.into_iter().for_each(|element| set.insert(element));
        set
    }
}

impl PartialEq for Elements {
    fn eq(&self, other: &Self) -> bool {
        self.words() == other.words()
    }
}

impl Eq for Elements {}

impl Ord for Elements {
    fn cmp(&self, other: &Self) -> Ordering {
        self.words().cmp(other.words())
    }
}

impl PartialOrd for Elements {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Debug for Elements {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
