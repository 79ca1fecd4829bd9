//! A model of how many states a frontier has, for comparing orders without running them.
//!
//! Each item adds the entropy of a coin that shows heads as often as the share of its groups that
//! is decided. That ignores how items depend on each other, so the true width is smaller, by a
//! factor that a forecast can measure.

use super::Sequence;
use crate::methods::memo::part::{Kind, Part};

/// The frontier while groups are being decided.
pub(super) struct Frontier<'a> {
    part: &'a Part,
    pub(super) decided: Vec<bool>,
    /// For each item, the most that all of its groups can cover it, and that the decided ones can.
    totals: Vec<u32>,
    done: Vec<u32>,
    item_bits: Vec<f32>,
    /// The logarithm of the number of states.
    pub(super) bits: f64,
    /// The items of the groups that were last staged, and what each would gain.
    pub(super) touched: Vec<u32>,
    gains: Vec<u32>,
}

impl<'a> Frontier<'a> {
    pub(super) fn new(part: &'a Part) -> Self {
        let total = |column: &[u32]| column.iter().map(|&g| part.groups[g as usize].most).sum();
        let items = part.kinds.len();
        Self {
            part,
            decided: vec![false; part.groups.len()],
            totals: part.columns.iter().map(total).collect(),
            done: vec![0; items],
            item_bits: vec![0.0; items],
            bits: 0.0,
            touched: Vec::new(),
            gains: vec![0; items],
        }
    }

    pub(super) fn remaining(&self, item: u32) -> u32 {
        self.totals[item as usize] - self.done[item as usize]
    }

    pub(super) fn share_remaining(&self, item: u32) -> f32 {
        self.remaining(item) as f32 / self.totals[item as usize] as f32
    }

    fn bits_of(&self, item: usize, done: u32) -> f32 {
        let total = self.totals[item];
        let share = done as f32 / total as f32;
        // The 3/4 power of 4p(1 − p) is within a few percent of the binary entropy.
        let root = (4.0 * share * (1.0 - share)).sqrt();
        let coin = root * root.sqrt();
        match self.part.kinds[item] {
            Kind::Once { .. } | Kind::Some => coin,
            Kind::Coloured { colours } => coin * (colours.max(2) as f32).log2(),
            Kind::Counted { min, max } => {
                let counts = max.min(done).saturating_sub(min.saturating_sub(total - done)) + 1;
                coin * (counts as f32).log2()
            }
        }
    }

    /// Notes what deciding the undecided ones of `groups` would do. Returns the entries read.
    fn stage(&mut self, groups: &[u32]) -> usize {
        self.touched.clear();
        let mut read = groups.len();
        for group in groups.iter().map(|&group| group as usize).filter(|&g| !self.decided[g]) {
            let (row, most) = (&self.part.rows[group], self.part.groups[group].most);
            for entry in row {
                let gain = &mut self.gains[entry.item as usize];
                if *gain == 0 {
                    self.touched.push(entry.item);
                }
                *gain += most;
            }
            read += row.len();
        }
        read
    }

    /// How deciding `groups` would change the bits, and the effort of finding out.
    pub(super) fn change(&mut self, groups: &[u32]) -> (f32, usize) {
        let effort = self.stage(groups);
        let mut change = 0.0;
        for item in self.touched.iter().map(|&item| item as usize) {
            let done = self.done[item] + std::mem::take(&mut self.gains[item]);
            change += self.bits_of(item, done) - self.item_bits[item];
        }
        (change, effort + 4 * self.touched.len())
    }

    pub(super) fn decide(&mut self, groups: &[u32]) {
        self.stage(groups);
        groups.iter().for_each(|&group| self.decided[group as usize] = true);
        for item in self.touched.iter().map(|&item| item as usize) {
            self.done[item] += std::mem::take(&mut self.gains[item]);
            let bits = self.bits_of(item, self.done[item]);
            self.bits += f64::from(bits) - f64::from(self.item_bits[item]);
            self.item_bits[item] = bits;
        }
    }
}

/// The modelled logarithm of the number of states before each step, unless one exceeds `cap`.
pub(super) fn widths(part: &Part, sequence: &Sequence, cap: f32) -> Option<Vec<f32>> {
    let mut frontier = Frontier::new(part);
    let before = |groups| {
        let bits = frontier.bits as f32;
        frontier.decide(groups);
        (bits <= cap).then_some(bits)
    };
    sequence.groups.iter().map(before).collect()
}

/// The logarithm of the sum of 2 to the power of each of `widths`.
pub(super) fn log_total(widths: &[f32]) -> f32 {
    let peak = widths.iter().copied().fold(0.0, f32::max);
    peak + widths.iter().map(|bits| (bits - peak).exp2()).sum::<f32>().max(1.0).log2()
}
