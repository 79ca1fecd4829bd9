//! A puzzle as the page holds it. A draft may be unfinished or wrong; a [`Puzzle`] may not.

use polycover_api::spec::{Board, Cell, Error, Grid, Piece, Placed, Puzzle, Shape};
use serde::{Deserialize, Serialize};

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
#[derive(Clone, Debug, Deserialize, Serialize)]
pub(crate) struct Mark {
    at: At,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    optional: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    colour: Option<char>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    label: Option<String>,
}

/// Stock, moves and cost are text, so that what was typed is judged as a file's would be.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub(crate) struct DraftPiece {
    name: String,
    count: String,
    moves: String,
    cost: String,
    cells: Vec<Mark>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
pub(crate) struct Pin {
    piece: usize,
    cells: Vec<At>,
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
}

pub(crate) fn marks(shape: &Shape) -> Vec<Mark> {
    let colour = |index: usize| shape.colours().get(index).copied().flatten();
    let mark =
        |(index, &cell)| Mark { at: at(cell), optional: false, colour: colour(index), label: None };
    shape.cells().iter().enumerate().map(mark).collect()
}

fn check_size(what: &str, size: At) -> Result<(), Fault> {
    if size
        .iter()
        .try_fold(1i64, |all, &side| all.checked_mul(side.into()))
        .is_some_and(|all| all <= POSITIONS)
    {
        return Ok(());
    }
    Err(Fault::new(format!(
        "{what} is too large for the editor, which draws up to {POSITIONS} positions; \
         the command line takes more"
    )))
}

impl DraftPiece {
    pub(crate) fn new(piece: &Piece) -> Self {
        Self {
            name: piece.name().into(),
            count: piece.stock().to_string(),
            moves: piece.moves().to_string(),
            cost: piece.cost().to_string(),
            cells: marks(piece.shape()),
        }
    }

    pub(crate) fn piece(&self, grid: Grid) -> Result<Piece, Error> {
        let cells = self.cells.iter().map(|mark| Ok((cell(grid, mark.at)?, mark.colour)));
        let shape = Shape::coloured(grid, cells.collect::<Result<Vec<_>, Error>>()?)?;
        let cost = self.cost.trim().parse().map_err(|_| Error::new("a cost is a whole number"))?;
        let piece = Piece::new(&*self.name, shape).with_cost(cost);
        Ok(piece.with_stock(self.count.trim().parse()?).with_moves(self.moves.parse()?))
    }
}

impl Pin {
    fn placed(&self, grid: Grid) -> Result<Placed, Error> {
        let cells = self.cells.iter().map(|&at| cell(grid, at));
        Ok(Placed::new(self.piece, cells.collect::<Result<Vec<_>, _>>()?))
    }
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
        let labels = board.labels();
        let mark = |(index, &cell)| {
            let label = labels.binary_search_by_key(&cell, |&(cell, _)| cell).ok();
            let label = label.map(|found| labels[found].1.clone());
            Mark {
                at: at(cell),
                optional: board.is_optional(index),
                colour: board.colour(index),
                label,
            }
        };
        let pin = |pin: &Placed| Pin {
            piece: pin.piece,
            cells: pin.cells.iter().map(|&c| at(c)).collect(),
        };
        Ok(Self {
            grid: puzzle.grid().to_string(),
            title: puzzle.title().unwrap_or_default().into(),
            size: at(board.size()),
            board: board.cells().iter().enumerate().map(mark).collect(),
            closed: puzzle.closed_labels().to_vec(),
            pairs: puzzle.pairs().map(Iterator::collect),
            max_empty: puzzle.max_empty(),
            pieces: puzzle.pieces().iter().map(DraftPiece::new).collect(),
            pinned: puzzle.pinned().iter().map(pin).collect(),
        })
    }

    /// The same draft with just these pieces pinned.
    pub(crate) fn with_pins(self, pinned: Vec<Pin>) -> Self {
        Self { pinned, ..self }
    }

    fn board(&self, grid: Grid) -> Result<Board, Error> {
        let marks = self.board.iter().map(|mark| Ok((cell(grid, mark.at)?, mark)));
        let marks = marks.collect::<Result<Vec<_>, Error>>()?;
        Board::new(grid, marks.iter().map(|&(cell, _)| cell))?
            .with_optional(marks.iter().filter(|(_, mark)| mark.optional).map(|&(cell, _)| cell))?
            .with_colours(marks.iter().filter_map(|&(cell, mark)| Some((cell, mark.colour?))))?
            .with_labels(marks.iter().filter_map(|&(cell, mark)| Some((cell, mark.label.clone()?))))
    }

    pub(crate) fn puzzle(&self) -> Result<Puzzle, Fault> {
        let grid: Grid = self.grid.parse()?;
        let piece = |(number, piece): (usize, &DraftPiece)| {
            piece.piece(grid).map_err(|error| Fault::new(error).about_piece(number))
        };
        let pieces = self.pieces.iter().enumerate().map(piece).collect::<Result<Vec<_>, _>>()?;
        let mut puzzle = Puzzle::new(self.board(grid)?, pieces)?;
        if !self.title.trim().is_empty() {
            puzzle = puzzle.with_title(&self.title)?;
        }
        if let Some(cells) = self.max_empty {
            puzzle = puzzle.with_max_empty(cells);
        }
        if let Some(pairs) = &self.pairs {
            puzzle = puzzle.with_pairs(pairs.iter().copied())?;
        }
        if !self.closed.is_empty() {
            puzzle = puzzle.close(&self.closed)?;
        }
        let pins = self.pinned.iter().map(|pin| pin.placed(grid));
        Ok(puzzle.with_pinned(pins.collect::<Result<Vec<_>, _>>()?)?)
    }
}
