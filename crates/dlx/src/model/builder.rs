//! The only way to make a [`Problem`], and the only place where one is checked.

use std::ops::RangeInclusive;

use bitvec::prelude::{BitOrder, BitSlice, BitStore};

use super::problem::{Item, Rows};
use super::{Entry, ItemId, OptionId, Problem};

/// Why an item or an option was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BuildError {
    /// A multiplicity whose lower bound is above its upper bound.
    #[error("the range {0}..{1} runs backwards")]
    BackwardsRange(u32, u32),
    /// An option names an item that was never added.
    #[error("there is no item number {}", .0.index() + 1)]
    UnknownItem(ItemId),
    /// An option names one item twice.
    #[error("item number {} is in the option twice", .0.index() + 1)]
    RepeatedItem(ItemId),
    /// An option gives a colour to a primary item.
    #[error("item number {} is primary, so it cannot have a colour", .0.index() + 1)]
    ColouredPrimary(ItemId),
    /// An option is empty or has only secondary items, so nothing would decide whether it is used.
    #[error("an option needs at least one primary item")]
    NoPrimaryItem,
    /// More than [`ProblemBuilder::MAX_ENTRIES`] entries or items.
    #[error("the problem is too large: the limit is {} entries", ProblemBuilder::MAX_ENTRIES)]
    TooLarge,
    /// The costs' absolute values add up to more than an `i64` holds.
    #[error("the costs are too large: together they must stay below 2^63")]
    CostOverflow,
}

/// Collects items and options. A call that fails changes nothing.
#[derive(Clone, Debug, Default)]
pub struct ProblemBuilder {
    rows: Rows,
    /// For each item, the last attempt at an option that named it.
    seen: Vec<u64>,
    attempt: u64,
    total_cost: u64,
}

impl ProblemBuilder {
    /// The limit on the total length of all options, and on the number of items.
    pub const MAX_ENTRIES: usize = 1 << 30;

    pub(super) fn from_rows(rows: Rows) -> Self {
        let total_cost = rows.costs.iter().map(|cost| cost.unsigned_abs()).sum();
        Self { seen: vec![0; rows.items.len()], attempt: 0, total_cost, rows }
    }

    fn push_item(&mut self, item: Item) -> ItemId {
        self.rows.items.push(item);
        self.seen.push(0);
        ItemId::new(self.rows.items.len() - 1)
    }

    /// Adds a primary item that must be covered exactly once.
    pub fn primary(&mut self) -> ItemId {
        self.push_item(Item { primary: true, min: 1, max: 1 })
    }

    /// Adds a primary item that must be covered a number of times within `range`.
    /// An upper bound of `u32::MAX` is no bound.
    pub fn ranged(&mut self, range: RangeInclusive<u32>) -> Result<ItemId, BuildError> {
        let (min, max) = range.into_inner();
        if min > max {
            return Err(BuildError::BackwardsRange(min, max));
        }
        Ok(self.push_item(Item { primary: true, min, max }))
    }

    /// Adds a secondary item: it needs no cover, and options share it only in one colour.
    pub fn secondary(&mut self) -> ItemId {
        self.push_item(Item { primary: false, min: 0, max: 1 })
    }

    /// Names an item for messages and exports. Names do not affect the search.
    pub fn name(&mut self, item: ItemId, name: &str) -> Result<(), BuildError> {
        if item.index() >= self.rows.items.len() {
            return Err(BuildError::UnknownItem(item));
        }
        if self.rows.names.len() <= item.index() {
            self.rows.names.resize(item.index() + 1, Box::default());
        }
        self.rows.names[item.index()] = name.into();
        Ok(())
    }

    /// Adds an option from items, `(item, colour)` pairs or [`Entry`] values.
    pub fn option(
        &mut self,
        entries: impl IntoIterator<Item = impl Into<Entry>>,
    ) -> Result<OptionId, BuildError> {
        self.option_with_cost(entries, 0)
    }

    /// Adds an option from a row of bits, one for each item in order.
    ///
    /// ```
    /// use bitvec::prelude::*;
    ///
    /// let mut builder = dlx::Problem::builder();
    /// let [first, _, third] = [(); 3].map(|()| builder.primary());
    /// let option = builder.row(bits![1, 0, 1])?;
    /// assert!(builder.row(bits![1, 0, 0, 1]).is_err());
    ///
    /// let problem = builder.build();
    /// assert_eq!(problem.entries(option), [first.into(), third.into()]);
    /// assert_eq!(problem.row(option), bits![1, 0, 1]);
    /// # Ok::<(), dlx::BuildError>(())
    /// ```
    pub fn row<T: BitStore, O: BitOrder>(
        &mut self,
        row: &BitSlice<T, O>,
    ) -> Result<OptionId, BuildError> {
        self.option(row.iter_ones().map(ItemId::new))
    }

    /// Adds an option that costs `cost` to take.
    pub fn option_with_cost(
        &mut self,
        entries: impl IntoIterator<Item = impl Into<Entry>>,
        cost: i64,
    ) -> Result<OptionId, BuildError> {
        let total_cost = self.total_cost + cost.unsigned_abs();
        if i64::try_from(total_cost).is_err() {
            return Err(BuildError::CostOverflow);
        }
        let option = self.rows.entries.len();
        self.rows.entries.extend(entries.into_iter().map(Into::into));
        if let Err(error) = self.check_open() {
            self.rows.entries.truncate(option);
            return Err(error);
        }
        if cost != 0 {
            self.rows.costs.resize(option, 0);
            self.rows.costs.push(cost);
            self.total_cost = total_cost;
        }
        self.rows.entries.close();
        Ok(OptionId::new(option))
    }

    #[inline]
    fn check_open(&mut self) -> Result<(), BuildError> {
        if self.rows.entries.values().len().max(self.rows.items.len()) > Self::MAX_ENTRIES {
            return Err(BuildError::TooLarge);
        }
        self.attempt += 1;
        let mut has_primary = false;
        for &Entry { item, colour } in &*self.rows.entries.open() {
            let known = self.rows.items.get(item.index()).ok_or(BuildError::UnknownItem(item))?;
            if known.primary && colour.is_some() {
                return Err(BuildError::ColouredPrimary(item));
            }
            if std::mem::replace(&mut self.seen[item.index()], self.attempt) == self.attempt {
                return Err(BuildError::RepeatedItem(item));
            }
            has_primary |= known.primary;
        }
        if has_primary { Ok(()) } else { Err(BuildError::NoPrimaryItem) }
    }

    /// The finished problem.
    pub fn build(self) -> Problem {
        Problem::from_checked(self.rows)
    }
}
