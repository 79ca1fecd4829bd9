//! Cutting the text of a matrix into rows of cells.

use polycover_spec::Error;

/// A title, a header and the first row of digits are among so many lines that are not empty.
pub(super) const HEAD_ROWS: usize = 50;

/// What stands between the cells of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Separator {
    /// As a spreadsheet saves them, perhaps in quotes.
    Byte(u8),
    /// Any white space, or nothing at all, as in `0110`.
    Blanks,
    /// A list for each row, as Python, NumPy and JSON print them.
    Brackets,
}

impl Separator {
    /// The one that first makes a row of digits out of a line. A single column has none.
    pub(super) fn of(text: &str) -> Self {
        let lines = || text.lines().map(str::trim).filter(|line| !line.is_empty()).take(HEAD_ROWS);
        if text.trim_start().starts_with('[') && lines().any(|line| line.ends_with([']', ','])) {
            return Self::Brackets;
        }
        let all = [b'\t', b';', b',', b'|'].map(Self::Byte).into_iter().chain([Self::Blanks]);
        let makes_digits = |separator: &Self, line| {
            let mut found = false;
            let _ = separator.each_row(line, |_, cells| {
                found = cells.len() > 1 && separator.is_digits(cells);
                Ok(())
            });
            found
        };
        let by_digits = lines().find_map(|line| all.clone().find(|one| makes_digits(one, line)));
        let is_there = |one: &Self| match *one {
            Self::Byte(byte) => lines().any(|line| line.contains(char::from(byte))),
            _ => false,
        };
        by_digits.or_else(|| all.clone().find(is_there)).unwrap_or(Self::Blanks)
    }

    /// The value of a cell, if it has one.
    pub(super) fn digit(self, cell: &str) -> Option<bool> {
        match cell.as_bytes() {
            b"0" => Some(false),
            b"1" => Some(true),
            [b'0' | b'1', point, ..]
                if b".eE".contains(point) || (*point == b',' && self != Self::Blanks) =>
            {
                let number: f64 = cell.replace(',', ".").parse().ok()?;
                (number == 0.0 || number == 1.0).then_some(number == 1.0)
            }
            _ => cell.to_ascii_lowercase().parse().ok(),
        }
    }

    /// Whether the cells are digits and gaps, apart from a label in front.
    fn is_digits(self, cells: &[&str]) -> bool {
        let written = || cells.iter().filter(|cell| !cell.is_empty());
        written().any(|cell| self.digit(cell).is_some())
            && written().skip(1).all(|cell| self.digit(cell).is_some())
    }

    /// Whether a row starts with `#`, other than in a label such as `#4`.
    pub(super) fn is_comment(self, cells: &[&str]) -> bool {
        let first = cells[0].split_whitespace().next().unwrap_or_default();
        first == "#" || (first.starts_with('#') && !self.is_digits(cells))
    }

    /// Shows `visit` the line and the trimmed cells of each row that is not empty.
    pub(super) fn each_row(
        self,
        text: &str,
        mut visit: impl FnMut(usize, &[&str]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let mut visit = |line, cells: &[&str]| match cells.iter().all(|cell| is_filler(cell)) {
            true => Ok(()),
            false => visit(line, cells),
        };
        match self {
            Self::Byte(byte) => delimited(text, byte, &mut visit),
            Self::Blanks => {
                (1..).zip(text.lines()).try_for_each(|(n, line)| visit(n, &words(line)))
            }
            Self::Brackets => lists(text, &mut visit),
        }
    }
}

type Visit<'a> = &'a mut dyn FnMut(usize, &[&str]) -> Result<(), Error>;

/// An empty cell, or the rule that is drawn under a header.
fn is_filler(cell: &str) -> bool {
    cell.is_empty() || (cell.contains("--") && cell.chars().all(|c| "-:+".contains(c)))
}

fn delimited(text: &str, delimiter: u8, visit: Visit<'_>) -> Result<(), Error> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true);
    builder.buffer_capacity(text.len().clamp(1, 1 << 16));
    let (mut reader, mut record) = (builder.from_reader(text.as_bytes()), csv::StringRecord::new());
    while reader.read_record(&mut record).map_err(|error| Error::new(error.to_string()))? {
        // A record's position is the end of the one before it, so empty lines are still to come.
        let (byte, line) = record.position().map_or((0, 1), |at| (at.byte(), at.line()));
        let empty = text.as_bytes()[byte as usize..].iter().take_while(|&&b| b == b'\n').count();
        let cells: Vec<&str> = record.iter().map(unquoted).collect();
        visit(line as usize + empty, &cells)?;
    }
    Ok(())
}

fn unquoted(cell: &str) -> &str {
    cell.trim().trim_matches(['"', '\''])
}

fn words(line: &str) -> Vec<&str> {
    let mut words: Vec<&str> = line.split_whitespace().map(unquoted).collect();
    let is_run = |word: &str| word.bytes().all(|byte| matches!(byte, b'0' | b'1'));
    match words[..] {
        [only] if only.bytes().all(|byte| byte.is_ascii_digit()) => {}
        [label, last] if is_run(last) && label.parse::<usize>().is_err() => {}
        _ => return words,
    }
    let run = words.pop().unwrap_or_default();
    words.extend(run.split_inclusive(|_| true));
    words
}

fn lists(text: &str, visit: Visit<'_>) -> Result<(), Error> {
    let is_gap = |c: char| c.is_whitespace() || c == ',';
    let (mut line, mut depth) = (1, 0usize);
    for part in text.split_inclusive(']') {
        let (outside, inside) = part.rsplit_once('[').unwrap_or((part, ""));
        let stray = outside.find(|c| !is_gap(c) && c != '[' && c != ']');
        line += outside[..stray.unwrap_or(outside.len())].matches('\n').count();
        depth += part.matches('[').count();
        let is_closed = part.ends_with(']');
        if stray.is_some() || (is_closed && depth == 0) {
            let cause = "expected a list for each row, such as [[1, 0], [0, 1]]";
            return Err(Error::new(cause).on_line(line));
        }
        depth -= usize::from(is_closed);
        let cells = inside.trim_end_matches(']').split(is_gap).filter(|cell| !cell.is_empty());
        visit(line, &cells.map(unquoted).collect::<Vec<_>>())?;
        line += inside.matches('\n').count();
    }
    if depth == 0 { Ok(()) } else { Err(Error::new("a `]` is missing").on_line(line)) }
}
