//! A plain table whose rows can be printed as they finish.

use std::fmt::Display;

use unicode_width::UnicodeWidthStr;

use super::{COLUMNS, cells, printable};
use crate::Row;

/// The column widths of a table.
#[derive(Clone, Debug)]
pub struct Table {
    widths: [usize; COLUMNS.len()],
}

impl Table {
    /// A table with room for the names of these problems and solvers.
    pub fn new(
        problems: impl IntoIterator<Item = impl Display>,
        solvers: impl IntoIterator<Item = impl Display>,
    ) -> Self {
        fn widest(names: impl IntoIterator<Item = impl Display>, heading: &str) -> usize {
            let widths = names.into_iter().map(|name| printable(&name.to_string()).width());
            widths.fold(heading.len(), usize::max)
        }
        let (problem, solver) = (widest(problems, COLUMNS[0]), widest(solvers, COLUMNS[1]));
        Self { widths: [problem, solver, 11, 12, 7, 8, 6, 8, 9, 0] }
    }

    /// The line that names the columns.
    pub fn header(&self) -> String {
        self.aligned(COLUMNS.map(String::from))
    }

    /// The line for one row.
    pub fn line(&self, row: &Row) -> String {
        self.aligned(cells(row))
    }

    fn aligned(&self, mut cells: [String; COLUMNS.len()]) -> String {
        for (column, (cell, width)) in cells.iter_mut().zip(self.widths).enumerate() {
            let padding = " ".repeat(width.saturating_sub(cell.width()));
            let is_name = column < 2;
            cell.insert_str(if is_name { cell.len() } else { 0 }, &padding);
        }
        cells.join("  ")
    }
}
