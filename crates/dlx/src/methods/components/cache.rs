//! The counts of the components that were met. Keys are kept whole, so a hit is never a guess.

use std::hash::BuildHasher;

use num_bigint::BigUint;
use rustc_hash::{FxBuildHasher, FxHashMap};

/// What the table takes for each entry, at its emptiest.
const ENTRY_BYTES: usize = 40;

#[derive(Default)]
pub(super) struct Cache {
    /// Where the last entry with each hash starts.
    starts: FxHashMap<u64, usize>,
    /// For each entry the length of its key, the key, the length of its count, and the count.
    words: Vec<u32>,
}

impl Cache {
    pub(super) fn get(&self, key: &[u32]) -> Option<BigUint> {
        let (&length, rest) =
            self.words[*self.starts.get(&FxBuildHasher.hash_one(key))?..].split_first()?;
        let (known, rest) = rest.split_at(length as usize);
        (known == key).then(|| BigUint::from_slice(&rest[1..][..rest[0] as usize]))
    }

    /// Adds a count. If that would outgrow `bytes`, all others are forgotten first.
    pub(super) fn insert(&mut self, key: &[u32], count: &BigUint, bytes: usize) {
        // Growing takes as much again.
        if 2 * (4 * self.words.len() + ENTRY_BYTES * self.starts.len()) > bytes {
            self.starts.clear();
            self.words.clear();
        }
        self.starts.insert(FxBuildHasher.hash_one(key), self.words.len());
        self.words.push(key.len() as u32);
        self.words.extend_from_slice(key);
        self.words.push(count.iter_u32_digits().len() as u32);
        self.words.extend(count.iter_u32_digits());
    }
}
