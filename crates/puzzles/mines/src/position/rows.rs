//! Cutting a text into rows of marks, one mark for each cell, without saying what they mean.

use polycover_spec::Error;

use super::Position;

/// The marks of one row, never none, and the line on which it starts.
pub(super) struct Row<'a> {
    pub(super) line: usize,
    pub(super) marks: Vec<&'a str>,
}

pub(super) fn split(text: &str) -> Result<Vec<Row<'_>>, Error> {
    let mut rows = Rows::default();
    let lines = (1..).zip(text.lines());
    if text.trim_start().starts_with('[') {
        split_lists(text, &mut rows)?;
    } else if words_are_cells(text) {
        for (line, text) in lines {
            let inner = text.trim_matches(is_gap);
            if !inner.is_empty() && inner.split([',', ';']).any(|cell| cell.trim().is_empty()) {
                return Err(Error::new("a cell is empty: write `?` or `0`").on_line(line));
            }
            cells(text).try_for_each(|cell| rows.push(line, cell))?;
            rows.end();
        }
    } else {
        for (line, word) in lines.flat_map(|(line, text)| words(text).map(move |w| (line, w))) {
            word.split_inclusive(|_| true).try_for_each(|mark| rows.push(line, mark))?;
            rows.end();
        }
    }
    Ok(rows.rows)
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || c == ',' || c == ';'
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(is_gap).filter(|word| !word.is_empty())
}

/// The words of a line, without what a spreadsheet adds to them.
fn cells(line: &str) -> impl Iterator<Item = &str> {
    let is_from_sheet = line.contains([',', ';']);
    words(line).map(move |word| if is_from_sheet { bare(word) } else { word })
}

/// Whether white space stands between cells. Otherwise it ends a row.
fn words_are_cells(text: &str) -> bool {
    let all = || text.lines().flat_map(cells);
    // Beside ms-toollib's mark for a covered cell, no number is a row of two clues.
    let has_ten = all().any(|word| word == "10");
    let is_cell = |word: &&str| match word.as_bytes() {
        [b'1' | b'*', b'0'..=b'9'] => true,
        [b'0'..=b'9', b'0'..=b'9'] => has_ten,
        _ => word.chars().nth(1).is_none(),
    };
    let (count, cells) = (all().count(), all().filter(is_cell).count());
    // Words of unlike lengths are no rows, so the odd one among them is best named as a bad cell.
    let is_ragged = all().map(str::len).min() != all().map(str::len).max();
    text.lines().any(|line| words(line).nth(1).is_some())
        && (cells == count || (is_ragged && cells > count / 2))
}

/// A list of lists, as JSON, Python and NumPy print one.
fn split_lists<'a>(text: &'a str, rows: &mut Rows<'a>) -> Result<(), Error> {
    let (mut depth, mut closed, mut line) = (0, false, 0);
    for text in text.lines() {
        line += 1;
        let misplaced =
            || Error::new("expected one list of rows, such as [[1, 10], [1, 1]]").on_line(line);
        for part in text.split_inclusive(['[', ']']) {
            for word in words(part.trim_end_matches(['[', ']'])) {
                if depth != 2 {
                    return Err(misplaced());
                }
                rows.push(line, bare(word))?;
            }
            match (part.chars().next_back(), depth) {
                (Some('['), 0 | 1) if !closed => depth += 1,
                (Some(']'), 2) if !rows.open => {
                    return Err(Error::new("a row has no cells").on_line(line));
                }
                (Some(']'), 1 | 2) => {
                    depth -= 1;
                    closed = depth == 0;
                    rows.end();
                }
                (Some('[' | ']'), _) => return Err(misplaced()),
                _ => {}
            }
        }
    }
    if closed { Ok(()) } else { Err(Error::new("a `]` is missing").on_line(line)) }
}

/// A list's element without its quotes, or the point that a floating-point array gives it.
fn bare(word: &str) -> &str {
    match word.split_once('.') {
        Some((whole, "" | "0")) if !whole.is_empty() => whole,
        _ => word.trim_matches(['"', '\'']),
    }
}

#[derive(Default)]
struct Rows<'a> {
    rows: Vec<Row<'a>>,
    /// Whether the next mark continues the last row.
    open: bool,
    marks: usize,
}

impl<'a> Rows<'a> {
    fn push(&mut self, line: usize, mark: &'a str) -> Result<(), Error> {
        self.marks += 1;
        match self.rows.last_mut() {
            Some(row) if self.open => row.marks.push(mark),
            _ => self.rows.push(Row { line, marks: vec![mark] }),
        }
        self.open = true;
        if self.marks > Position::MAX_CELLS {
            let cause =
                format!("the board is too large: the limit is {} cells", Position::MAX_CELLS);
            return Err(Error::new(cause).on_line(line));
        }
        Ok(())
    }

    fn end(&mut self) {
        self.open = false;
    }
}
