//! A puzzle as the page holds it. A draft may be unfinished or wrong; a [`Puzzle`] may not.

mod board;
mod piece;

use polycover_api::spec::{Cell, Error, Grid, Placed, Puzzle};
use serde::{Deserialize, Serialize};

pub(crate) use board::Layout;
use board::Tray;
pub(crate) use piece::{DraftPiece, marks, stock};

use crate::fault::Fault;

/// The most positions that the page is asked to draw for a board or a piece.
const POSITIONS: i64 = 100_000;

/// Layer, row and column.
pub(crate) type At = [i32; 3];

pub(crate) fn at(cell: Cell) -> At {
    [cell.layer, cell.row, cell.column]
}

fn cell(grid: Grid, at: At) -> Result<Cell, Error> {
    grid.cell(&at.map(i64::from)[usize::from(grid.is_flat())..])
}

/// A cell of a board or of a piece.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub(crate) struct Mark {
    at: At,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    optional: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    colour: Option<char>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    label: Option<String>,
    /// The piece that covers it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    clue: Option<usize>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub(crate) struct Pin {
    piece: usize,
    cells: Vec<At>,
    /// In a solution, the piece's colour on each cell, with `.` for none.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    colours: String,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub(crate) struct Draft {
    grid: String,
    title: String,
    /// The box that the page offers for painting.
    size: At,
    board: Vec<Mark>,
    closed: Vec<String>,
    pairs: Option<Vec<(char, char)>>,
    max_empty: Option<u64>,
    pieces: Vec<DraftPiece>,
    pinned: Vec<Pin>,
    #[serde(default)]
    top_first: bool,
    /// Empty for a single one.
    #[serde(default)]
    trays: Vec<Tray>,
    #[serde(default)]
    wrap: Option<String>,
    /// As they were typed, so a list or a word may be blank.
    #[serde(default)]
    cases: Vec<Vec<String>>,
    #[serde(default)]
    rules: Vec<String>,
    #[serde(default)]
    must_touch: Vec<(usize, usize)>,
    #[serde(default)]
    must_not_touch: Vec<(usize, usize)>,
}

fn check_size(what: &str, size: At) -> Result<(), Fault> {
    let positions = size.iter().try_fold(1i64, |all, &side| all.checked_mul(side.into()));
    if positions.is_some_and(|all| all <= POSITIONS) {
        return Ok(());
    }
    Err(Fault::new(format!(
        "{what} is too large for the editor, which draws up to {POSITIONS} positions"
    )))
}

impl Draft {
    pub(crate) fn new(puzzle: &Puzzle) -> Result<Self, Fault> {
        let board = puzzle.drawn_board();
        check_size("the board", at(board.size()))?;
        for piece in puzzle.pieces() {
            let corner =
                Cell::bounds(piece.shape().cells().iter().copied()).map(|(_, far)| at(far));
            check_size("a piece", corner.unwrap_or_default().map(|last| last + 1))?;
        }
        let pin = |pin: &Placed| Pin {
            piece: pin.piece,
            cells: pin.cells.iter().map(|&c| at(c)).collect(),
            colours: String::new(),
        };
        Ok(Self {
            grid: puzzle.grid().to_string(),
            title: puzzle.title().unwrap_or_default().into(),
            size: at(board.size()),
            board: board::marks(puzzle),
            closed: puzzle.closed_labels().to_vec(),
            pairs: puzzle.pairs().map(Iterator::collect),
            max_empty: puzzle.max_empty(),
            pieces: puzzle.pieces().iter().map(DraftPiece::new).collect(),
            pinned: puzzle.pinned().iter().map(pin).collect(),
            top_first: puzzle.is_top_first(),
            trays: board::trays(board),
            wrap: board.wrap().map(|wrap| wrap.to_string()),
            cases: puzzle.cases().to_vec(),
            rules: puzzle.rules().iter().map(ToString::to_string).collect(),
            must_touch: puzzle.must_touch().to_vec(),
            must_not_touch: puzzle.must_not_touch().to_vec(),
        })
    }

    /// The number of cells in its board and its pieces.
    pub(crate) fn weight(&self) -> usize {
        self.board.len() + self.pieces.iter().map(DraftPiece::area).sum::<usize>()
    }

    pub(crate) fn unpinned(self) -> Self {
        Self { pinned: Vec::new(), ..self }
    }

    /// The open board with these words on it in place of its labels, for a picture.
    pub(crate) fn with_words(mut self, words: Vec<(At, String)>) -> Self {
        let mut words: std::collections::HashMap<_, _> = words.into_iter().collect();
        let closed = std::mem::take(&mut self.closed);
        self.board.retain(|mark| mark.label.as_ref().is_none_or(|label| !closed.contains(label)));
        self.board.iter_mut().for_each(|mark| mark.label = words.remove(&mark.at));
        Self { cases: Vec::new(), rules: Vec::new(), ..self }
    }

    pub(crate) fn puzzle(&self) -> Result<Puzzle, Fault> {
        self.laid_out().map(|(puzzle, _)| puzzle)
    }

    /// The puzzle, and where its cells are on the page.
    pub(crate) fn laid_out(&self) -> Result<(Puzzle, Layout), Fault> {
        let grid: Grid = self.grid.parse()?;
        let piece = |(number, piece): (usize, &DraftPiece)| {
            piece.piece(grid).map_err(|error| piece.blame(number, error))
        };
        let pieces = self.pieces.iter().enumerate().map(piece).collect::<Result<Vec<_>, _>>()?;
        let (board, layout) = self.board(grid)?;
        let mut puzzle = Puzzle::new(board, pieces)?.with_top_first(self.top_first);
        if !self.title.trim().is_empty() {
            puzzle = puzzle.with_title(&self.title)?;
        }
        if let Some(cells) = self.max_empty {
            puzzle = puzzle.with_max_empty(cells);
        }
        if let Some(pairs) = &self.pairs {
            puzzle = puzzle.with_pairs(pairs.iter().copied())?;
        }
        let cases = self
            .cases
            .iter()
            .map(|list| list.iter().flat_map(|words| words.split_whitespace()).collect::<Vec<_>>());
        let clues = self.board.iter().filter_map(|mark| Some((mark.at, mark.clue?)));
        let clues = clues.map(|(at, piece)| Ok((layout.cell(at)?, piece)));
        let rules = self.rules.iter().map(|rule| rule.parse());
        let puzzle = puzzle
            .close(&self.closed)?
            .with_cases(cases.filter(|list| !list.is_empty()))
            .map_err(|error| Fault::new(format!("in the cases: {error}")))?
            .with_rules(rules.collect::<Result<Vec<_>, Error>>()?)?
            .with_must_touch(self.must_touch.iter().copied())?
            .with_must_not_touch(self.must_not_touch.iter().copied())?
            .with_clues(clues.collect::<Result<Vec<_>, Error>>()?)?
            .with_pinned(layout.placed(&self.pinned)?)?;
        Ok((puzzle, layout))
    }
}
