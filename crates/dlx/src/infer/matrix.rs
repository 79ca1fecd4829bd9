//! Rows and columns as bare numbers, in a form whose columns can shrink.

use std::ops::Range;

use crate::model::Lists;
use crate::{ItemId, OptionId, Problem};

/// The incidence of items and options, without colours.
pub(crate) struct Matrix {
    /// Each option's items, and those of them that have a lower bound.
    rows: Lists<u32>,
    needs: Lists<u32>,
    column_spans: Vec<(u32, u32)>,
    columns: Vec<u32>,
}

impl Matrix {
    pub(crate) fn new(problem: &Problem) -> Self {
        let mut rows = Lists::with_capacity(problem.option_count(), problem.entry_count());
        let mut needs = rows.clone();
        for option in problem.options() {
            let items = problem.entries(option).iter().map(|entry| entry.item);
            needs.push_list(items.filter(|&item| problem.item(item).min > 0).map(|item| item.0));
            rows.push_list(problem.entries(option).iter().map(|entry| entry.item.0));
        }
        let mut columns = Vec::with_capacity(problem.entry_count());
        let mut span_of = |item: ItemId| {
            let start = columns.len() as u32;
            columns.extend(problem.options_with(item).iter().map(|&OptionId(option)| option));
            (start, columns.len() as u32)
        };
        let column_spans = problem.items().map(&mut span_of).collect();
        Self { rows, needs, column_spans, columns }
    }

    #[inline]
    pub(crate) fn row(&self, option: u32) -> &[u32] {
        &self.rows[option as usize]
    }

    #[inline]
    pub(super) fn needs(&self, option: u32) -> &[u32] {
        &self.needs[option as usize]
    }

    #[inline]
    fn span(&self, item: u32) -> Range<usize> {
        let (start, end) = self.column_spans[item as usize];
        start as usize..end as usize
    }

    #[inline]
    pub(crate) fn column(&self, item: u32) -> &[u32] {
        &self.columns[self.span(item)]
    }

    /// Drops options from one column for good.
    pub(crate) fn retain(&mut self, item: u32, keep: impl Fn(u32) -> bool) {
        let span = self.span(item);
        let mut end = span.start;
        for at in span {
            let option = self.columns[at];
            self.columns[end] = option;
            end += usize::from(keep(option));
        }
        self.column_spans[item as usize].1 = end as u32;
    }
}
