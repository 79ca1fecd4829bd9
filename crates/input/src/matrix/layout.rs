//! Where the digits of a matrix are, and what stands above and beside them.
//!
//! A slip among the digits must never turn their row into a header or their column into labels,
//! since the rest would still make a problem, with another answer.

use std::collections::HashSet;
use std::ops::Range;

use polycover_spec::Error;

use super::quoted;
use super::rows::{HEAD_ROWS, Separator};

pub(super) struct Layout {
    /// The line of the first option.
    pub(super) first_line: usize,
    /// The line of the header, or else of the first option.
    pub(super) item_line: usize,
    /// The first cell of a row that is an item, after any empty margin and label.
    pub(super) first_column: usize,
    /// A name for each item.
    pub(super) names: Vec<String>,
    /// Whether an empty cell stands for 0, as it does in a sheet that has only its 1s written.
    pub(super) is_sparse: bool,
}

/// A row above the digits.
struct Heading {
    line: usize,
    cells: Vec<String>,
}

/// What the rows of digits have in one column.
#[derive(Clone, Default)]
struct Column {
    written: usize,
    /// Cells that are not numbers.
    words: usize,
    /// Cells that hold the number of their row, counted from 0 and from 1.
    counting: [usize; 2],
    has_zero: bool,
    has_other: bool,
}

/// The rows above the digits, and a summary of the digits.
#[derive(Default)]
struct Outline {
    headings: Vec<Heading>,
    first_line: Option<usize>,
    rows: usize,
    columns: Vec<Column>,
    first_width: usize,
    /// The line and the width of the first row that ends elsewhere than the first.
    ragged: Option<(usize, usize)>,
}

impl Outline {
    fn add(&mut self, separator: Separator, line: usize, cells: &[&str]) -> Result<(), Error> {
        if self.first_line.is_none() && is_heading(separator, cells, self.headings.is_empty()) {
            self.headings.push(Heading { line, cells: cells.iter().map(|&c| c.into()).collect() });
            return if self.headings.len() < HEAD_ROWS { Ok(()) } else { Err(no_digits()) };
        }
        if separator.is_comment(cells) {
            return Ok(());
        }
        self.first_line.get_or_insert(line);
        let width = cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
        if self.rows == 0 {
            self.first_width = width;
        } else if width != self.first_width {
            self.ragged.get_or_insert((line, width));
        }
        if width > self.columns.len() {
            self.columns.resize(width, Column::default());
        }
        for (column, &cell) in self.columns.iter_mut().zip(cells).filter(|(_, c)| !c.is_empty()) {
            let digit = separator.digit(cell);
            column.written += 1;
            column.words += usize::from(digit.is_none() && cell.parse::<f64>().is_err());
            column.has_zero |= digit == Some(false);
            column.has_other |= digit.is_none();
            let from = cell.parse::<usize>().ok().and_then(|number| number.checked_sub(self.rows));
            if let Some(count) = from.and_then(|from| column.counting.get_mut(from)) {
                *count += 1;
            }
        }
        self.rows += 1;
        Ok(())
    }

    /// The last heading, unless it is a title or the size that contests put above a matrix.
    fn header(&self, separator: Separator, width: usize) -> Option<Heading> {
        let Heading { line, cells } = self.headings.last()?;
        let written: Vec<&str> = cells.iter().map(|c| &**c).filter(|c| !c.is_empty()).collect();
        let is_size = |size: [usize; 2]| written == size.map(|number| number.to_string());
        let is_typed = separator == Separator::Blanks;
        let letters = |word: &str| word.chars().filter(|c| c.is_alphabetic()).count();
        let cells = match written[..] {
            _ if is_size([self.rows, width]) || is_size([width, self.rows]) => return None,
            [word] if is_typed && word.chars().count() == width && letters(word) == width => {
                word.chars().map(String::from).collect()
            }
            [word] if width > 1 && letters(word) > 2 => return None,
            // A spreadsheet may head its column of labels with `#`.
            ["#", ..] if !is_typed => cells.clone(),
            _ if separator.is_comment(&written) => return None,
            _ => cells.clone(),
        };
        Some(Heading { line: *line, cells })
    }
}

/// Whether a row that no digits precede is a title, a header or a size.
fn is_heading(separator: Separator, cells: &[&str], is_first: bool) -> bool {
    let numbers: Vec<usize> = cells.iter().filter_map(|cell| cell.parse().ok()).collect();
    // Columns that are named by their numbers, as pandas writes them, or after other names.
    let is_numbered = numbers.contains(&2) && numbers.array_windows().all(|&[a, b]| a < b);
    let is_size = cells.len() == 2 && matches!(numbers[..], [a, b] if a.min(b) > 0 && a.max(b) > 1);
    separator.is_comment(cells)
        || cells.iter().all(|cell| separator.digit(cell).is_none())
        || is_numbered
        || (is_size && is_first && separator == Separator::Blanks)
}

/// It has no line, so that any other reader's complaint counts for more.
fn no_digits() -> Error {
    Error::new("there is no row of 0s and 1s")
}

impl Layout {
    pub(super) fn of(text: &str, separator: Separator) -> Result<Self, Error> {
        let mut outline = Outline::default();
        separator.each_row(text, |line, cells| outline.add(separator, line, cells))?;
        let first_line = outline.first_line.ok_or_else(no_digits)?;
        let margin = outline.columns.iter().take_while(|column| column.written == 0).count();
        let (first, mut end) = (&outline.columns[margin], outline.columns.len());
        let has_words = first.words == outline.rows;
        let mut header = outline.header(separator, end - margin - usize::from(has_words));

        let mut is_labelled = has_words;
        let mut start = margin;
        if let Some(Heading { cells, .. }) = &mut header {
            let named = cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
            cells.truncate(named);
            let is_counting = first.counting.contains(&outline.rows);
            is_labelled |= is_counting && first.has_other;
            // R gives the labels no place in the header.
            if is_labelled && named + 1 == end && !cells[0].is_empty() {
                cells.insert(0, String::new());
            }
            let is_unnamed = cells.get(margin).is_some_and(String::is_empty);
            is_labelled |= is_unnamed && (is_counting || first.has_other);
            start = cells.iter().take_while(|cell| cell.is_empty()).count().min(margin);
        }
        if is_labelled {
            start = margin + 1;
        }
        let digits = outline.columns.get(start..).filter(|digits| !digits.is_empty());
        let has_zero = digits.ok_or_else(no_digits)?.iter().any(|column| column.has_zero);
        let is_sparse = !has_zero && matches!(separator, Separator::Byte(_));
        if is_sparse {
            end = end.max(header.as_ref().map_or(0, |header| header.cells.len()));
        } else if let Some((line, width)) = outline.ragged {
            let [this, first] = [width, outline.first_width].map(|n| n.saturating_sub(start));
            let cause = format!("this row has a length of {this}, but the first has {first}");
            return Err(Error::new(cause).on_line(line));
        }
        let names = match &header {
            Some(header) => header.names(start..end)?,
            None => (1..=end - start).map(|number| format!("c{number}")).collect(),
        };
        let item_line = header.map_or(first_line, |header| header.line);
        Ok(Self { first_line, item_line, first_column: start, names, is_sparse })
    }
}

impl Heading {
    /// The names of `columns`, spelled so that Knuth's format can hold them.
    fn names(&self, columns: Range<usize>) -> Result<Vec<String>, Error> {
        let fault = |cause: String| Err(Error::new(cause).on_line(self.line));
        if self.cells.len() != columns.end {
            let (names, width) = (self.cells.len().saturating_sub(columns.start), columns.len());
            return fault(format!(
                "the header has a length of {names}, but the rows have {width}; if this is a \
                 title, start it with `#`"
            ));
        }
        let (mut names, mut seen) = (Vec::new(), HashSet::new());
        for (cell, number) in self.cells[columns.start..].iter().zip(columns.start + 1..) {
            let name = cell.replace(|c: char| c.is_whitespace() || c == ':' || c == '|', "_");
            if name.is_empty() {
                return fault(format!("column {number} has no name in the header"));
            } else if !seen.insert(name.clone()) {
                return fault(format!("the header has {} twice", quoted(cell)));
            }
            names.push(name);
        }
        Ok(names)
    }
}
