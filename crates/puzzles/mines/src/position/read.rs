//! Reading a position in the spellings of the common minesweeper programs.

use polycover_spec::Error;

use super::conflict::plural;
use super::rows::{self, Row};
use super::{Cell, Position};

impl Position {
    /// The most cells that a position may have, the characters of a header included.
    pub const MAX_CELLS: usize = 100_000;

    /// Reads a position: a line for each row, with `?` for a covered cell, `F` for a known mine
    /// and `0` to `8` for a clue. The formats of JSMinesweeper, Simon Tatham's Mines, minesweepr,
    /// ms-toollib and others are recognised too.
    ///
    /// # Errors
    /// When the text is empty, ragged, too large, or has a mark that cannot be read for certain.
    pub fn read(text: &str) -> Result<Self, Error> {
        let mut rows = rows::split(without_trailer(text))?;
        let total = take_header(&mut rows)?;
        let Some(columns) = rows.first().map(|row| row.marks.len()) else {
            return Err(Error::new("the board has no cells").on_line(1));
        };
        if let Some(Row { line, marks }) = rows.iter().find(|row| row.marks.len() != columns) {
            let cause = format!(
                "this row has {}, but the first has {columns}",
                plural(marks.len() as u32, "cell")
            );
            return Err(Error::new(cause).on_line(*line));
        }

        let marks = || {
            let marks = rows.iter().flat_map(|row| row.marks.iter().map(|&mark| (row.line, mark)));
            marks.map(|(line, mark)| (line, usual(mark, total.is_some())))
        };
        let mut covered = marks().filter(|&(_, mark)| is_covered(mark));
        let dot = match covered.next() {
            None => Cell::Covered,
            Some((_, first)) => match covered.find(|&(_, mark)| mark != first) {
                None => Cell::Clue(0),
                Some((line, second)) => {
                    let cause = format!(
                        "both `{first}` and `{second}` would mean a covered cell, but some \
                         programs write a mine with one of them; use one mark for covered cells, \
                         and `F` for a known mine"
                    );
                    return Err(Error::new(cause).on_line(line));
                }
            },
        };
        let read = |(line, mark)| cell(mark, dot).map_err(|cause| Error::new(cause).on_line(line));
        let position = Self { columns, cells: marks().map(read).collect::<Result<_, _>>()?, total };

        let flagged = |at| position.neighbours(at).any(|near| position.cells[near] == Cell::Flag);
        let doubtful = |&(at, (_, mark)): &_| mark == "." && dot != Cell::Covered && flagged(at);
        match marks().enumerate().find(doubtful) {
            Some((_, (line, _))) => Err(Error::new(
                "`.` stands for 0 on a board with another mark for covered cells, but here it \
                 touches a flag; write `0` or `?` to say which is meant",
            )
            .on_line(line)),
            None => Ok(position),
        }
    }
}

/// The text before the notes that some programs write under the board of a `.mine` file.
fn without_trailer(text: &str) -> &str {
    let notes = ["\nMSG:", "\nGame created by "].iter().filter_map(|start| text.find(start));
    &text[..notes.min().unwrap_or(text.len())]
}

/// One spelling for the marks that a program means alike.
fn usual(mark: &str, is_mine_file: bool) -> &str {
    match mark {
        "h" => "H",
        // In ms-toollib, a covered cell under a pressed button.
        "18" => "10",
        // Mines that the player has not found. `M` is one that is flagged.
        "m" | "?" if is_mine_file => "H",
        "M" if is_mine_file => "F",
        _ => mark,
    }
}

/// Removes a `.mine` header, width by height by mines, and returns its total.
fn take_header(rows: &mut Vec<Row<'_>>) -> Result<Option<u32>, Error> {
    let Some((first, rest)) = rows.split_first() else { return Ok(None) };
    let header = first.marks.concat();
    let numbers: Option<Vec<u32>> = header.split('x').map(|number| number.parse().ok()).collect();
    let Some(&[width, height, total]) = numbers.as_deref() else { return Ok(None) };
    let all_of = |length: usize| rest.iter().all(|row| row.marks.len() == length);
    if rest.len() == height as usize && all_of(width as usize) {
        rows.remove(0);
        return Ok(Some(total));
    }
    // `1x2x1` is also a row of clues and covered cells, but not above rows that write `H`.
    let writes_h = rest.iter().any(|row| row.marks.contains(&"H") || row.marks.contains(&"M"));
    if all_of(header.len()) && !writes_h && !header.contains('9') {
        return Ok(None);
    }
    let (line, found) = match rest.iter().find(|row| row.marks.len() != width as usize) {
        Some(row) => (row.line, format!("this row has {}", plural(row.marks.len() as u32, "cell"))),
        None => (first.line, format!("the board's height is {}", rest.len())),
    };
    Err(Error::new(format!("the header gives width {width} and height {height}, but {found}"))
        .on_line(line))
}

fn is_covered(mark: &str) -> bool {
    matches!(mark, "?" | "H" | "x" | "X" | "#" | "10")
}

fn cell(mark: &str, dot: Cell) -> Result<Cell, String> {
    Ok(match mark.as_bytes() {
        _ if is_covered(mark) => Cell::Covered,
        b"F" | b"f" | b"*" | b"11" => Cell::Flag,
        b"12" => Cell::Safe,
        b"." => dot,
        b"-" => Cell::Clue(0),
        [digit @ b'0'..=b'8'] => Cell::Clue(digit - b'0'),
        b"!" => return Err("`!` is a mine or a wrong flag of a lost game; write `F` or `?`".into()),
        b"14" | b"15" | b"16" => {
            return Err(format!("`{mark}` is how ms-toollib marks a lost game; write 10 or 11"));
        }
        [b'*', b'0'..=b'9'] => return Err(format!("`{mark}`: a cell holds one mine at most")),
        _ => {
            let mark = mark.chars().take(20).collect::<String>();
            return Err(format!("{mark:?} is no cell: write `?` (covered), `F` (mine) or 0 to 8"));
        }
    })
}
