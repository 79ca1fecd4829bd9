//! The board of a draft, and its trays.

use polycover_api::spec::{Board, Cell, Error, Grid, Placed, Puzzle};
use serde::{Deserialize, Serialize};

use super::{At, Draft, Mark, Pin, at, cell, check_size};
use crate::fault::Fault;

/// The box in which the page offers a tray for painting.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub(super) struct Tray {
    low: At,
    size: At,
}

/// Where a puzzle's cells are on the page. A tray of hexagons or triangles is only as wide as its
/// cells, so those after it may stand further left in the puzzle than they are painted.
#[derive(Clone, Debug)]
pub(crate) struct Layout {
    grid: Grid,
    /// The first column of each tray: on the page, and in the puzzle.
    columns: Vec<[i32; 2]>,
}

impl Layout {
    fn carry(&self, column: i32, from: usize) -> i32 {
        let tray = self.columns.iter().rev().find(|first| first[from] <= column);
        tray.map_or(column, |first| (column - first[from]).saturating_add(first[1 - from]))
    }

    pub(crate) fn cell(&self, [layer, row, column]: At) -> Result<Cell, Error> {
        cell(self.grid, [layer, row, self.carry(column, 0)])
    }

    pub(crate) fn at(&self, cell: Cell) -> At {
        [cell.layer, cell.row, self.carry(cell.column, 1)]
    }

    pub(crate) fn placed(&self, pins: &[Pin]) -> Result<Vec<Placed>, Error> {
        let placed = |pin: &Pin| {
            let cells = pin.cells.iter().map(|&at| self.cell(at));
            let placed = Placed::new(pin.piece, cells.collect::<Result<Vec<_>, _>>()?);
            let colours: Vec<_> = pin.colours.chars().map(|c| (c != '.').then_some(c)).collect();
            Ok(if colours.len() == pin.cells.len() {
                placed.with_colours(&colours)
            } else {
                placed
            })
        };
        pins.iter().map(placed).collect()
    }

    pub(crate) fn pin(&self, placed: &Placed) -> Pin {
        Pin {
            piece: placed.piece,
            cells: placed.cells.iter().map(|&cell| self.at(cell)).collect(),
            colours: placed.colours.iter().map(|colour| colour.unwrap_or('.')).collect(),
        }
    }
}

pub(super) fn marks(puzzle: &Puzzle) -> Vec<Mark> {
    let board = puzzle.drawn_board();
    let labels = board.labels();
    let mark = |(index, &cell)| {
        let label = labels.binary_search_by_key(&cell, |&(cell, _)| cell).ok();
        Mark {
            at: at(cell),
            optional: board.is_optional(index),
            colour: board.colour(index),
            label: label.map(|found| labels[found].1.clone()),
            clue: puzzle.clue(cell),
        }
    };
    board.cells().iter().enumerate().map(mark).collect()
}

pub(super) fn trays(board: &Board) -> Vec<Tray> {
    let all =
        board.trays().iter().map(|tray| Tray { low: at(tray.origin()), size: at(tray.size()) });
    all.filter(|_| board.trays().len() > 1).collect()
}

impl Draft {
    pub(super) fn board(&self, grid: Grid) -> Result<(Board, Layout), Fault> {
        let whole = [Tray { low: [0; 3], size: self.size }];
        let trays = if self.trays.is_empty() { &whole[..] } else { &self.trays };
        let mut marks = vec![Vec::new(); trays.len()];
        for mark in &self.board {
            let number = trays[1..].partition_point(|tray| tray.low[2] <= mark.at[2]);
            let own = cell(grid, mark.at)? - cell(grid, trays[number].low)?;
            marks[number].push((own, mark));
        }
        if let Some(empty) = marks.iter().position(Vec::is_empty) {
            let what =
                if trays.len() > 1 { format!("tray {}", empty + 1) } else { "the board".into() };
            return Err(Fault::new(format!("{what} has no cells: paint some, or press Fill")));
        }
        // An empty margin counts only where it moves a seam or the next tray.
        let has_margins = self.wrap.is_some() || trays.len() > 1;
        let mut positions = 0i32;
        let tray = |(tray, marks): (&Tray, &Vec<(Cell, &Mark)>)| -> Result<Board, Fault> {
            let mut board = region(grid, marks)?;
            if has_margins {
                board = board.with_size(cell(Grid::Cube, tray.size)?)?;
                positions = positions.saturating_add(at(board.size()).iter().product());
                check_size("the board", [1, 1, positions])?;
            }
            Ok(board)
        };
        let mut parts = trays.iter().zip(&marks).map(tray).collect::<Result<Vec<_>, _>>()?;
        let mut board = if parts.len() == 1 { parts.remove(0) } else { Board::of_trays(parts)? };
        if let Some(wrap) = &self.wrap {
            board = board.with_wrap(wrap.parse()?)?;
        }
        let columns = trays.iter().zip(board.trays());
        let columns = columns.map(|(own, tray)| [own.low[2], tray.origin().column]).collect();
        Ok((board, Layout { grid, columns }))
    }
}

fn region(grid: Grid, marks: &[(Cell, &Mark)]) -> Result<Board, Error> {
    Board::new(grid, marks.iter().map(|&(cell, _)| cell))?
        .with_optional(marks.iter().filter(|(_, mark)| mark.optional).map(|&(cell, _)| cell))?
        .with_colours(marks.iter().filter_map(|&(cell, mark)| Some((cell, mark.colour?))))?
        .with_labels(marks.iter().filter_map(|&(cell, mark)| Some((cell, mark.label.clone()?))))
}
