//! The solutions that a map carries to solutions.
//!
//! The image of a solution is a solution exactly when all its options have images and it meets
//! every item pulled back through the map. For a true symmetry those items are the problem's own
//! in another order. Whatever else turns up is the map's condition, so no map is taken on trust.

use bitvec::vec::BitVec;
use rustc_hash::FxHashMap;

use super::column::{self, Column, mix};
use crate::budget::Context;
use crate::{Entry, ItemId, OptionId, Problem, StopReason, Subproblem};

/// What comparing a problem's items with their images takes, for each entry.
const COLUMN_BYTES: usize = 32;
const COLUMN_TICKS: u64 = 40;

/// What a solution must meet beyond the problem itself.
#[derive(Clone, Debug)]
pub(super) struct Domain {
    /// The options that it must avoid.
    lost: BitVec,
    extra: Vec<Column>,
}

impl Domain {
    /// Every solution.
    pub(super) fn whole(problem: &Problem) -> Self {
        Self { lost: BitVec::repeat(false, problem.option_count()), extra: Vec::new() }
    }

    /// The domain of `map`, or `None` when it is plainly empty.
    pub(super) fn of(
        problem: &Problem,
        map: &[OptionId],
        context: &Context,
    ) -> Result<Option<Self>, StopReason> {
        let entries = problem.entry_count();
        if permutes_items(problem, map, context)? {
            return Ok(Some(Self::whole(problem)));
        }
        let exists = |option: OptionId| map[option.index()].index() < problem.option_count();
        let is_lost = |item| {
            problem.item(item).min > 0 && !problem.options_with(item).iter().any(|&o| exists(o))
        };
        if problem.items().any(is_lost) {
            return Ok(None);
        }
        context.require(COLUMN_BYTES * entries)?;
        context.spend(0, COLUMN_TICKS * entries as u64)?;
        let kept = || problem.options().filter(|&option| exists(option));
        let own = Column::gather(problem, kept().map(|option| (option, option)), context)?;
        let Some(own) = column::merge(own) else { return Ok(None) };
        context.check()?;
        let ranges: FxHashMap<_, _> =
            own.iter().map(|own| (&own.uses, (own.min, own.max))).collect();
        let mut extra = Vec::new();
        for pulled in
            Column::gather(problem, kept().map(|option| (option, map[option.index()])), context)?
        {
            let (min, max) = ranges.get(&pulled.uses).copied().unwrap_or((0, u32::MAX));
            let max = max.min(pulled.uses.len() as u32);
            if pulled.min > max || pulled.max < min {
                return Ok(None);
            }
            if pulled.min > min || pulled.max < max {
                extra.push(pulled);
            }
        }
        Ok(Some(Self { lost: problem.options().map(|option| !exists(option)).collect(), extra }))
    }

    pub(super) fn is_whole(&self) -> bool {
        self.extra.is_empty() && self.lost.not_any()
    }

    /// Whether every condition of `other` is among these.
    pub(super) fn implies(&self, other: &Self) -> bool {
        other.lost.iter_ones().all(|option| self.lost[option])
            && other.extra.iter().all(|column| self.extra.contains(column))
    }

    /// Adds the conditions of `other`.
    pub(super) fn intersect(&mut self, other: &Self) {
        self.lost |= &other.lost;
        for column in &other.extra {
            if !self.extra.contains(column) {
                self.extra.push(column.clone());
            }
        }
    }

    /// Whether the sorted `solution` is in the domain.
    pub(super) fn has(&self, solution: &[OptionId]) -> bool {
        solution.iter().all(|option| !self.lost[option.index()])
            && self.extra.iter().all(|column| column.allows(solution))
    }

    /// The domain as a part of a problem that has the same options.
    pub(super) fn as_part(&self, problem: &Problem) -> (Problem, Subproblem) {
        let forbidden = self.lost.iter_ones().map(OptionId::new).collect();
        let part = Subproblem { forced: Vec::new(), forbidden };
        if self.extra.is_empty() {
            return (problem.clone(), part);
        }
        let mut builder = Problem::builder();
        for column in Column::blank(problem) {
            column.add_item(&mut builder);
        }
        let mut rows: Vec<_> = problem.options().map(|o| problem.entries(o).to_vec()).collect();
        for column in &self.extra {
            let item = column.add_item(&mut builder);
            for one in &column.uses {
                rows[one.option.index()].push(Entry { item, colour: one.colour });
            }
        }
        for row in rows {
            builder.option(row).expect("the option was checked once");
        }
        (builder.build(), part)
    }
}

/// A quick test for the usual case: no item has colours, and `map` carries the options of some
/// item onto those of each item with the same bounds.
fn permutes_items(
    problem: &Problem,
    map: &[OptionId],
    context: &Context,
) -> Result<bool, StopReason> {
    let is_plain = |option| problem.entries(option).iter().all(|entry| entry.colour.is_none());
    if !problem.options().all(|o| map[o.index()].index() < problem.option_count() && is_plain(o)) {
        return Ok(false);
    }
    let key = |item: ItemId, image: &dyn Fn(OptionId) -> OptionId| {
        let (bounds, options) = (problem.item(item), problem.options_with(item));
        let hash = options.iter().fold(0u64, |sum, &o| sum.wrapping_add(mix(image(o).0.into())));
        context
            .spend(0, 50 + 4 * options.len() as u64)
            .map(|()| (bounds.min, bounds.max, options.len(), hash))
    };
    let mut by_image = FxHashMap::default();
    for item in problem.items() {
        by_image.insert(key(item, &|option| map[option.index()])?, item);
    }
    let mut marks = vec![None; problem.option_count()];
    for item in problem.items() {
        let Some(&source) = by_image.get(&key(item, &|option| option)?) else { return Ok(false) };
        problem.options_with(item).iter().for_each(|option| marks[option.index()] = Some(item));
        if problem.options_with(source).iter().any(|o| marks[map[o.index()].index()] != Some(item))
        {
            return Ok(false);
        }
    }
    Ok(true)
}
