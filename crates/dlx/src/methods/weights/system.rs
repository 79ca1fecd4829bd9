//! A problem as linear algebra sees it: a variable for each class of items, a row for each option.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::Obstruction;
use crate::budget::Context;
use crate::model::Lists;
use crate::{ItemId, OptionId, Problem, StopReason};

/// How often a variable's items may be covered in all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Range {
    pub(super) min: u64,
    pub(super) max: Option<u64>,
}

impl Range {
    /// For a secondary item this bounds its uses without a colour.
    pub(super) fn of(problem: &Problem, item: ItemId) -> Self {
        let item = problem.item(item);
        Self { min: item.min.into(), max: (item.max != u32::MAX).then_some(item.max.into()) }
    }

    pub(super) fn is_exact(self) -> bool {
        self.max == Some(self.min)
    }
}

/// A variable, and how many of its items an option has.
pub(super) type Term = (u32, u32);

pub(super) struct System {
    variable_of: Vec<u32>,
    pub(super) ranges: Vec<Range>,
    rows: Lists<Term>,
    /// How many options each row stands for, or `None` where the ranges already say that none of
    /// them is taken twice.
    pub(super) limits: Vec<Option<u32>>,
}

impl System {
    /// `None` if it would not fit in memory, together with the vectors of a relaxation.
    pub(super) fn new(
        problem: &Problem,
        classes: Option<&[u32]>,
        context: &Context,
    ) -> Result<Option<Self>, StopReason> {
        let bytes =
            16 * problem.entry_count() + 64 * (problem.option_count() + problem.item_count());
        if bytes > context.memory() / 2 {
            return Ok(None);
        }
        let mut system = Self {
            variable_of: Vec::with_capacity(problem.item_count()),
            ranges: Vec::new(),
            rows: Lists::default(),
            limits: Vec::new(),
        };
        let mut variables = FxHashMap::default();
        for item in problem.items() {
            let fresh = system.ranges.len() as u32;
            let variable = classes
                .map_or(fresh, |classes| *variables.entry(classes[item.index()]).or_insert(fresh));
            if variable == fresh {
                system.ranges.push(Range { min: 0, max: Some(0) });
            }
            let (sum, range) = (&mut system.ranges[variable as usize], Range::of(problem, item));
            sum.min += range.min;
            sum.max = sum.max.zip(range.max).map(|(a, b)| a + b);
            system.variable_of.push(variable);
        }

        let order = if classes.is_some() { problem.options().collect() } else { sweep(problem) };
        let mut known: FxHashMap<Vec<Term>, usize> = FxHashMap::default();
        let mut row = Vec::new();
        for (done, option) in order.into_iter().enumerate() {
            context.check_at(done)?;
            let plain = || problem.entries(option).iter().filter(|entry| entry.colour.is_none());
            let limit = plain().all(|entry| problem.item(entry.item).max > 1).then_some(1);
            row.clear();
            row.extend(plain().map(|entry| (system.variable_of[entry.item.index()], 1)));
            if classes.is_some() {
                merge_terms(&mut row);
                if let Some(&twin) = known.get(&row) {
                    system.limits[twin] = system.limits[twin].zip(limit).map(|(a, b)| a + b);
                    continue;
                }
                known.insert(row.clone(), system.limits.len());
            }
            system.rows.push_list(row.iter().copied());
            system.limits.push(limit);
        }
        Ok(Some(system))
    }

    pub(super) fn rows(&self) -> impl ExactSizeIterator<Item = &[Term]> {
        self.rows.iter()
    }

    /// The steps that one pass over the system takes.
    pub(super) fn size(&self) -> usize {
        self.rows.values().len() + self.ranges.len() + 1
    }

    /// Turns weights on the variables into weights on the items.
    pub(super) fn spread(&self, found: &Obstruction) -> Obstruction {
        let weights = self.variable_of.iter().map(|&variable| found.weights[variable as usize]);
        Obstruction { weights: weights.collect(), modulus: found.modulus }
    }
}

fn merge_terms(row: &mut Vec<Term>) {
    row.sort_unstable();
    row.dedup_by(|later, earlier| {
        let same = later.0 == earlier.0;
        earlier.1 += u32::from(same);
        same
    });
}

/// The options in breadth-first order, which keeps the front of an elimination narrow. Items in
/// very many options would join everything at once, so the sweep does not pass through them.
fn sweep(problem: &Problem) -> Vec<OptionId> {
    let degree = |item: ItemId| problem.options_with(item).len();
    let hub = 4 * problem.entry_count() / problem.item_count().max(1);
    let mut order = Vec::with_capacity(problem.option_count());
    let mut taken = vec![false; problem.option_count()];
    let mut reached: Vec<bool> = problem.items().map(|item| degree(item) > hub).collect();
    let mut queue = VecDeque::new();
    for start in problem.items() {
        if !std::mem::replace(&mut reached[start.index()], true) {
            queue.push_back(start);
        }
        while let Some(item) = queue.pop_front() {
            for &option in problem.options_with(item) {
                if std::mem::replace(&mut taken[option.index()], true) {
                    continue;
                }
                order.push(option);
                let items = problem.entries(option).iter().map(|entry| entry.item);
                queue.extend(items.filter(|i| !std::mem::replace(&mut reached[i.index()], true)));
            }
        }
    }
    order.extend(problem.options().filter(|option| !taken[option.index()]));
    order
}
