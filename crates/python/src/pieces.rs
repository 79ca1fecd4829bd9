//! Pieces on a board, as plain values for Python and back.

use polycover_api::spec::{Cell, Grid, Placed, Puzzle, Solution};
use polycover_api::{Model, OptionId, Settings};
use pyo3::prelude::*;

use crate::errors::{bad_input, raised};

/// Each is a row and a column, after a layer on the cube grid.
pub(crate) type Cells = Vec<Vec<i64>>;

/// A piece's number in the stock, its cells, and its colour on each if it has any.
pub(crate) type Piece = (usize, Cells, Vec<Option<char>>);

/// A solution of a puzzle. Options cost nothing to pass on, but mean something only to this
/// process's placements; pieces are what is pickled.
#[derive(FromPyObject)]
pub(crate) enum Tiling {
    Pieces(Vec<Piece>),
    Options(Vec<usize>),
}

pub(crate) fn puzzle(model: &Model) -> PyResult<&Puzzle> {
    model.input().puzzle().ok_or_else(|| bad_input("only a puzzle has a board and pieces"))
}

pub(crate) fn coordinates(grid: Grid, cell: Cell) -> Vec<i64> {
    let all = [cell.layer, cell.row, cell.column];
    all[usize::from(grid.is_flat())..].iter().copied().map(i64::from).collect()
}

pub(crate) fn plain(grid: Grid, placed: &Placed) -> Piece {
    let cells = placed.cells.iter().map(|&cell| coordinates(grid, cell)).collect();
    (placed.piece, cells, placed.colours.clone())
}

pub(crate) fn placed(puzzle: &Puzzle, (piece, cells, colours): &Piece) -> PyResult<Placed> {
    let cells = cells.iter().map(|cell| puzzle.grid().cell(cell));
    let cells = cells.collect::<Result<Vec<_>, _>>().map_err(bad_input)?;
    if *piece >= puzzle.pieces().len() || ![0, cells.len()].contains(&colours.len()) {
        return Err(bad_input("this piece belongs to another puzzle"));
    }
    Ok(Placed::new(*piece, cells).with_colours(colours))
}

impl Tiling {
    pub(crate) fn solution(&self, model: &Model) -> PyResult<Solution> {
        let puzzle = puzzle(model)?;
        match self {
            Self::Pieces(pieces) => {
                let pieces = pieces.iter().map(|piece| placed(puzzle, piece));
                Ok(Solution::new(pieces.collect::<PyResult<Vec<_>>>()?))
            }
            Self::Options(indices) => {
                // The search that found them has built the cover.
                let cover = model.cover(&Settings::default().start()).map_err(raised)?;
                let are_known = indices.iter().all(|&index| index < cover.problem().option_count());
                let reduction = cover.reduction().filter(|_| are_known);
                let options: Vec<_> = indices.iter().map(|&index| OptionId::new(index)).collect();
                Ok(reduction.ok_or_else(|| bad_input("no such option"))?.solution(&options))
            }
        }
    }
}
