//! How many assemblies come apart at each level.

use std::collections::BTreeMap;

/// The assemblies that come apart, counted by the moves to their first split.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Levels(BTreeMap<u32, u64>);

impl Levels {
    /// Counts so many more `assemblies` at a level.
    pub fn add(&mut self, level: u32, assemblies: u64) {
        if assemblies > 0 {
            *self.0.entry(level).or_default() += assemblies;
        }
    }

    /// The number of assemblies.
    pub fn count(&self) -> u64 {
        self.0.values().sum()
    }

    /// The highest level, if there is an assembly.
    pub fn highest(&self) -> Option<u32> {
        self.0.keys().next_back().copied()
    }

    /// Each level with its number of assemblies, the lowest first.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (u32, u64)> {
        self.0.iter().map(|(&level, &assemblies)| (level, assemblies))
    }
}
