//! A problem builder for generators, whose items and options are right by construction.

use std::fmt::Display;

use dlx::{Entry, ItemId, Problem, ProblemBuilder};

use super::GenerateError;

/// About 2 GB once built, and several times the largest problem in the benchmarks.
pub(super) const MAX_ENTRIES: f64 = 150e6;

pub(super) struct Sheet(ProblemBuilder);

impl Sheet {
    /// An empty sheet, unless a problem with about this many entries would be too large.
    pub(super) fn with_room_for(entries: f64) -> Result<Self, GenerateError> {
        if entries > MAX_ENTRIES {
            return Err(GenerateError::TooLarge);
        }
        Ok(Self(Problem::builder()))
    }

    /// A sheet with the items of `problem` under their own numbers and names.
    pub(super) fn with_items_of(problem: &Problem) -> Self {
        let mut sheet = Self(Problem::builder());
        for item in problem.items() {
            let copy = copy_item(problem, item, &mut sheet.0);
            sheet.named(copy, problem.name(item));
        }
        sheet
    }

    /// A primary item that is covered this many times.
    pub(super) fn exactly(&mut self, times: u32, name: impl Display) -> ItemId {
        let item = self.0.ranged(times..=times).expect("the range has one value");
        self.named(item, name)
    }

    pub(super) fn primary(&mut self, name: impl Display) -> ItemId {
        let item = self.0.primary();
        self.named(item, name)
    }

    pub(super) fn secondary(&mut self, name: impl Display) -> ItemId {
        let item = self.0.secondary();
        self.named(item, name)
    }

    /// Primary items named `prefix` and a number from 0.
    pub(super) fn primaries(&mut self, prefix: impl Display, count: usize) -> Vec<ItemId> {
        (0..count).map(|i| self.primary(format_args!("{prefix}{i}"))).collect()
    }

    /// Secondary items named `prefix` and a number from 0.
    pub(super) fn secondaries(&mut self, prefix: impl Display, count: usize) -> Vec<ItemId> {
        (0..count).map(|i| self.secondary(format_args!("{prefix}{i}"))).collect()
    }

    fn named(&mut self, item: ItemId, name: impl Display) -> ItemId {
        self.0.name(item, &name.to_string()).expect("the item was just added");
        item
    }

    pub(super) fn option(&mut self, entries: impl IntoIterator<Item = impl Into<Entry>>) {
        self.priced(entries, 0);
    }

    pub(super) fn priced(
        &mut self,
        entries: impl IntoIterator<Item = impl Into<Entry>>,
        cost: i64,
    ) {
        self.0.option_with_cost(entries, cost).expect("generators write only sound options");
    }

    pub(super) fn build(self) -> Problem {
        self.0.build()
    }
}

/// Adds an item of the same kind and range as `item` of `problem`.
pub(super) fn copy_item(problem: &Problem, item: ItemId, builder: &mut ProblemBuilder) -> ItemId {
    match problem.multiplicity(item) {
        Some(range) => builder.ranged(range).expect("the range was checked"),
        None => builder.secondary(),
    }
}
