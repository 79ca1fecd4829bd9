//! A checked, immutable problem, stored as sparse rows and columns.

use std::borrow::Cow;
use std::ops::RangeInclusive;
use std::sync::Arc;

use bitvec::vec::BitVec;

use super::{Entry, ItemId, Lists, OptionId, ProblemBuilder};

/// How often an item may be covered. A secondary item is stored as `0..=1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Item {
    pub(crate) primary: bool,
    pub(crate) min: u32,
    pub(crate) max: u32,
}

impl Item {
    /// The bounds as the tree searches count them down. No item has 2^31 options, so larger
    /// bounds mean the same as that one.
    pub(crate) fn need_and_room(self) -> (i32, i32) {
        let clamp = |bound: u32| bound.min(i32::MAX as u32) as i32;
        (clamp(self.min), clamp(self.max))
    }
}

/// Everything a builder collects.
#[derive(Clone, Debug, Default)]
pub(super) struct Rows {
    pub(super) items: Vec<Item>,
    /// Shorter than `items` when the last ones have no name; empty strings stand for none.
    pub(super) names: Vec<Box<str>>,
    pub(super) entries: Lists<Entry>,
    /// Shorter than `entries` when the last options are free.
    pub(super) costs: Vec<i64>,
}

#[derive(Debug)]
struct Data {
    rows: Rows,
    columns: Lists<OptionId>,
}

/// An exact-cover problem: items, and options that cover them.
///
/// A solution is a set of options that covers each primary item a number of times within its
/// range, and uses each secondary item at most once or in one colour only. A clone shares the
/// data. Methods panic when given an id that the problem does not have.
#[derive(Clone, Debug)]
pub struct Problem(Arc<Data>);

impl Problem {
    /// What a problem takes for each entry.
    pub(crate) const ENTRY_BYTES: usize = size_of::<Entry>() + size_of::<OptionId>();

    /// An empty builder.
    pub fn builder() -> ProblemBuilder {
        ProblemBuilder::default()
    }

    pub(super) fn from_checked(rows: Rows) -> Self {
        let pairs =
            rows.entries.pairs().map(|(at, entry)| (entry.item.index(), OptionId(at as u32)));
        let columns = Lists::deal(rows.items.len(), pairs);
        Self(Arc::new(Data { rows, columns }))
    }

    /// A problem for the engine's own use, in which an option need not have a primary item.
    pub(crate) fn unchecked(items: Vec<Item>, entries: Lists<Entry>) -> Self {
        Self::from_checked(Rows { items, entries, ..Rows::default() })
    }

    /// The given options over new bounds, without names. `keep` must keep every primary item.
    pub(crate) fn project(
        &self,
        mut items: Vec<Item>,
        options: &[OptionId],
        keep: impl Fn(ItemId) -> bool,
    ) -> Self {
        items.iter_mut().filter(|item| !item.primary).for_each(|item| item.max = 1);
        let mut rows = Rows { items, ..Rows::default() };
        rows.entries.reserve(options.len(), 0);
        for &option in options {
            rows.entries
                .extend(self.entries(option).iter().copied().filter(|entry| keep(entry.item)));
            rows.entries.close();
        }
        if !self.0.rows.costs.is_empty() {
            rows.costs = options.iter().map(|&option| self.cost(option)).collect();
        }
        Self::from_checked(rows)
    }

    /// The problem with a further item that is covered exactly `times`, by the options that `has`
    /// marks.
    pub(super) fn with_item(&self, times: u32, has: &[bool]) -> Self {
        let Rows { items, names, costs, .. } = &self.0.rows;
        let (items, names, costs) = (items.clone(), names.clone(), costs.clone());
        let mut rows = Rows { items, names, costs, ..Rows::default() };
        let item = ItemId::new(rows.items.len());
        rows.items.push(Item { primary: true, min: times, max: times });
        for option in self.options() {
            rows.entries.extend(self.entries(option).iter().copied());
            rows.entries.extend(has[option.index()].then_some(Entry::from(item)));
            rows.entries.close();
        }
        Self::from_checked(rows)
    }

    /// The mean number of items in an option that must be covered, or 1 if that is less.
    pub(crate) fn mean_need(&self) -> f64 {
        let needy = self.items().filter(|&item| self.item(item).min > 0);
        let entries: usize = needy.map(|item| self.options_with(item).len()).sum();
        (entries as f64 / self.option_count() as f64).max(1.0)
    }

    /// Whether no item of the option has an upper bound of 0.
    #[inline]
    pub(crate) fn is_usable(&self, option: OptionId) -> bool {
        self.entries(option).iter().all(|entry| self.item(entry.item).max > 0)
    }

    /// A builder that holds this problem, for making a larger one.
    pub fn to_builder(&self) -> ProblemBuilder {
        ProblemBuilder::from_rows(self.0.rows.clone())
    }

    /// The number of items, primary and secondary.
    #[inline]
    pub fn item_count(&self) -> usize {
        self.0.rows.items.len()
    }

    /// The number of options.
    #[inline]
    pub fn option_count(&self) -> usize {
        self.0.rows.entries.len()
    }

    /// The total length of all options.
    #[inline]
    pub fn entry_count(&self) -> usize {
        self.0.rows.entries.values().len()
    }

    /// Every item, in order.
    pub fn items(&self) -> impl ExactSizeIterator<Item = ItemId> + DoubleEndedIterator + use<> {
        (0..self.item_count() as u32).map(ItemId)
    }

    /// Every option, in order.
    pub fn options(&self) -> impl ExactSizeIterator<Item = OptionId> + DoubleEndedIterator + use<> {
        (0..self.option_count() as u32).map(OptionId)
    }

    #[inline]
    pub(crate) fn item(&self, item: ItemId) -> Item {
        self.0.rows.items[item.index()]
    }

    /// How often a primary item must be covered, or `None` for a secondary item.
    /// An upper bound of `u32::MAX` is no bound.
    #[inline]
    pub fn multiplicity(&self, item: ItemId) -> Option<RangeInclusive<u32>> {
        let Item { primary, min, max } = self.item(item);
        primary.then_some(min..=max)
    }

    /// The item's name, or its number from 1 when it was given none.
    pub fn name(&self, item: ItemId) -> Cow<'_, str> {
        match self.0.rows.names.get(item.index()) {
            Some(name) if !name.is_empty() => Cow::Borrowed(name),
            _ => Cow::Owned((item.index() + 1).to_string()),
        }
    }

    /// The items of an option, in the order they were given.
    #[inline]
    pub fn entries(&self, option: OptionId) -> &[Entry] {
        &self.0.rows.entries[option.index()]
    }

    /// The options that contain an item, in increasing order.
    #[inline]
    pub fn options_with(&self, item: ItemId) -> &[OptionId] {
        &self.0.columns[item.index()]
    }

    /// An option as one bit for each item. Colours are left out.
    pub fn row(&self, option: OptionId) -> BitVec {
        let mut row = BitVec::repeat(false, self.item_count());
        for entry in self.entries(option) {
            row.set(entry.item.index(), true);
        }
        row
    }

    /// What taking all of `options` costs.
    pub(crate) fn total_cost(&self, options: &[OptionId]) -> i64 {
        options.iter().map(|&option| self.cost(option)).sum()
    }

    /// What taking an option costs.
    #[inline]
    pub fn cost(&self, option: OptionId) -> i64 {
        self.0.rows.costs.get(option.index()).copied().unwrap_or(0)
    }
}
