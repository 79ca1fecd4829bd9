//! An item seen as a constraint on options, so that equal constraints can be recognised.

use rustc_hash::FxHashMap;

use crate::budget::Context;
use crate::{Colour, ItemId, OptionId, Problem, ProblemBuilder, StopReason};

/// One option's part in a constraint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Use {
    pub(super) option: OptionId,
    pub(super) colour: Option<Colour>,
    /// How many times it covers the item. Only a cycle of options can do so more than once.
    pub(super) times: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Column {
    pub(super) primary: bool,
    pub(super) min: u32,
    pub(super) max: u32,
    /// In the order of the options.
    pub(super) uses: Vec<Use>,
}

impl Column {
    /// The items of `problem`, with no uses yet.
    pub(super) fn blank(problem: &Problem) -> Vec<Self> {
        let blank = |id| {
            let (item, uses) = (problem.item(id), problem.options_with(id).len());
            let uses = Vec::with_capacity(uses);
            Self { primary: item.primary, min: item.min, max: item.max, uses }
        };
        problem.items().map(blank).collect()
    }

    /// The items of `problem`, where each `(option, source)` covers what `source` does.
    pub(super) fn gather(
        problem: &Problem,
        sources: impl Iterator<Item = (OptionId, OptionId)>,
        context: &Context,
    ) -> Result<Vec<Self>, StopReason> {
        let mut columns = Self::blank(problem);
        for (option, source) in sources {
            context.check_at(option.index())?;
            for entry in problem.entries(source) {
                let uses = &mut columns[entry.item.index()].uses;
                uses.push(Use { option, colour: entry.colour, times: 1 });
            }
        }
        columns.iter_mut().for_each(Self::renumber_colours);
        Ok(columns)
    }

    /// Numbers the colours in order of appearance, since only their equality matters.
    pub(super) fn renumber_colours(&mut self) {
        let mut numbers = FxHashMap::default();
        for colour in self.uses.iter_mut().filter_map(|one| one.colour.as_mut()) {
            let next = Colour::new(numbers.len() as u32);
            *colour = *numbers.entry(*colour).or_insert(next);
        }
    }

    /// How often the item is covered when every option is taken.
    pub(super) fn supply(&self) -> u64 {
        self.uses.iter().map(|one| u64::from(one.times)).sum()
    }

    pub(super) fn is_impossible(&self) -> bool {
        self.min > self.max || u64::from(self.min) > self.supply()
    }

    /// Whether the sorted `solution` meets the constraint.
    pub(super) fn allows(&self, solution: &[OptionId]) -> bool {
        let find = |option| self.uses.binary_search_by_key(option, |one| one.option).ok();
        let taken: Vec<Use> = solution.iter().filter_map(find).map(|at| self.uses[at]).collect();
        let agree = taken.iter().all(|one| one.colour.is_some() && one.colour == taken[0].colour);
        (self.min..=self.max).contains(&(taken.len() as u32)) || !self.primary && agree
    }

    pub(super) fn add_item(&self, builder: &mut ProblemBuilder) -> ItemId {
        if self.primary {
            builder.ranged(self.min..=self.max).expect("impossible columns are never built")
        } else {
            builder.secondary()
        }
    }
}

/// Joins the columns that have the same uses into the first of them.
/// `None` when some column cannot be met.
pub(super) fn merge(columns: Vec<Column>) -> Option<Vec<Column>> {
    let mut firsts = FxHashMap::default();
    let mut homes = Vec::new();
    for column in &columns {
        let next = firsts.len();
        homes.push(*firsts.entry(&column.uses).or_insert(next));
    }
    let mut merged: Vec<Column> = Vec::new();
    for (column, home) in columns.into_iter().zip(homes) {
        match merged.get_mut(home) {
            Some(first) => {
                first.primary |= column.primary;
                (first.min, first.max) = (first.min.max(column.min), first.max.min(column.max));
            }
            None => merged.push(column),
        }
    }
    (!merged.iter().any(Column::is_impossible)).then_some(merged)
}

/// SplitMix64's output function.
pub(super) fn mix(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ value >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ value >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ value >> 31
}
