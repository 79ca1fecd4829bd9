//! Quick rounds of probing, which pass over each option that a probe of the round has already taken
//! without a conflict.
//!
//! Where failures follow one from another, that finds them in a third of the probes. It misses what
//! only all options of an item show together, so the last round skips nothing.

pub(super) struct Glance {
    /// The last round in which each option was taken without a conflict.
    survived: Vec<u32>,
    /// The round, from 1, or `None` in the last.
    round: Option<u32>,
    /// What was settled when it began, and the items that it has not probed in full.
    settled: usize,
    skipped: Vec<u32>,
}

impl Glance {
    pub(super) fn new(options: usize) -> Self {
        Self { survived: vec![0; options], round: Some(1), settled: 0, skipped: Vec::new() }
    }

    /// Whether to pass over an option of `item`, which then comes up again in the next round.
    pub(super) fn skips(&mut self, option: u32, item: u32) -> bool {
        let skips = self.round == Some(self.survived[option as usize]);
        self.skipped.extend((skips && self.skipped.last() != Some(&item)).then_some(item));
        skips
    }

    pub(super) fn note(&mut self, survivors: &[u32]) {
        if let Some(round) = self.round {
            survivors.iter().for_each(|&option| self.survived[option as usize] = round);
        }
    }

    /// Starts the next round and gives its items, if it has any. It is the last unless this one has
    /// settled something.
    pub(super) fn next_round(&mut self, settled: usize) -> Option<Vec<u32>> {
        let items = Some(std::mem::take(&mut self.skipped)).filter(|items| !items.is_empty())?;
        let has_paid = std::mem::replace(&mut self.settled, settled) < settled;
        self.round = self.round.filter(|_| has_paid).map(|round| round + 1);
        Some(items)
    }
}
