//! Applies a [`BranchRule`], and keeps the figures that rules may ask about.

use std::sync::Arc;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::budget::Context;
use crate::rules::{BranchRule, Builtin, Candidate};
use crate::{ItemId, Problem};

pub(crate) struct Chooser {
    rule: Arc<dyn BranchRule>,
    /// Empty unless the rule is scaled.
    scales: Vec<u32>,
    failures: Vec<u32>,
    random: Pcg64Mcg,
}

impl Chooser {
    /// A chooser for the context's rule, if it has one that differs from a method's own choice.
    pub(crate) fn new(problem: &Problem, context: &Context) -> Option<Self> {
        let rule = context.rule.clone().filter(|rule| rule.builtin() != Some(Builtin::Fewest))?;
        let scale = |item| rule.score(&Candidate { item, branches: 2, failures: 0, noise: 0.0 });
        let scaled = problem.items().take_while(|_| rule.builtin() == Some(Builtin::Scaled));
        Some(Self {
            scales: scaled.map(|item| scale(item) as u32).collect(),
            rule,
            failures: vec![0; problem.item_count()],
            random: Pcg64Mcg::seed_from_u64(context.seed),
        })
    }

    pub(crate) fn builtin(&self) -> Option<Builtin> {
        self.rule.builtin()
    }

    /// Fresh random bits.
    pub(crate) fn salt(&mut self) -> u64 {
        self.random.random()
    }

    /// What a scaled rule multiplies an item's branches by.
    #[inline]
    pub(crate) fn scale(&self, item: ItemId) -> u32 {
        self.scales[item.index()]
    }

    /// Whether it would choose among these items as a method does by itself.
    pub(crate) fn is_plain_for(&self, mut items: impl Iterator<Item = ItemId>) -> bool {
        !self.scales.is_empty()
            && items.next().is_none_or(|one| items.all(|item| self.scale(item) == self.scale(one)))
    }

    pub(crate) fn failures(&self, item: ItemId) -> u32 {
        self.failures[item.index()]
    }

    /// Notes that an item has caused a dead end.
    #[inline]
    pub(crate) fn fail(&mut self, item: ItemId) {
        self.failures[item.index()] = self.failures(item).saturating_add(1);
    }

    /// Picks from `(key, item, branches)` the key and branches of a dead item, or else of the best.
    pub(crate) fn choose(
        &mut self,
        candidates: impl Iterator<Item = (u32, ItemId, u32)>,
    ) -> Option<(u32, u32)> {
        let mut best: Option<(f64, u32, u32)> = None;
        for (key, item, branches) in candidates {
            if branches == 0 {
                self.fail(item);
                return Some((key, 0));
            }
            let score = if let Some(&scale) = self.scales.get(item.index()) {
                f64::from(branches - 1) * f64::from(scale)
            } else {
                let (noise, failures) = (self.random.random(), self.failures(item));
                self.rule.score(&Candidate { item, branches, failures, noise })
            };
            if best.is_none_or(|(lowest, ..)| score < lowest) {
                best = Some((score, key, branches));
            }
        }
        best.map(|(_, key, branches)| (key, branches))
    }
}
