//! A position on a grid.

use std::ops::{Add, Sub};

/// A position on a grid, or the step between two. Cells sort in reading order.
///
/// On flat grids the layer is 0. On the hex grid each row lies half a cell to the right of the
/// one above. A triangle or prism points down when `row + column` is even. Each layer of spheres
/// lies half a cell to the right of the one before, and half a cell down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// The layer, from 0.
    pub layer: i32,
    /// The row, from 0 at the top.
    pub row: i32,
    /// The column, from 0 at the left.
    pub column: i32,
}

impl Cell {
    /// The cell at a layer, row and column.
    #[inline]
    pub const fn new(layer: i32, row: i32, column: i32) -> Self {
        Self { layer, row, column }
    }

    /// The cell at a row and column of layer 0.
    #[inline]
    pub const fn flat(row: i32, column: i32) -> Self {
        Self::new(0, row, column)
    }

    /// The least and the greatest value of each coordinate, or `None` when there are no cells.
    pub fn bounds(cells: impl IntoIterator<Item = Cell>) -> Option<(Cell, Cell)> {
        let each = |a: Cell, b: Cell, pick: fn(i32, i32) -> i32| {
            Cell::new(pick(a.layer, b.layer), pick(a.row, b.row), pick(a.column, b.column))
        };
        cells.into_iter().map(|cell| (cell, cell)).reduce(|(low, high), (cell, _)| {
            (each(low, cell, i32::min), each(high, cell, i32::max))
        })
    }
}

impl Add for Cell {
    type Output = Cell;

    #[inline]
    fn add(self, step: Cell) -> Cell {
        Cell::new(self.layer + step.layer, self.row + step.row, self.column + step.column)
    }
}

impl Sub for Cell {
    type Output = Cell;

    #[inline]
    fn sub(self, step: Cell) -> Cell {
        Cell::new(self.layer - step.layer, self.row - step.row, self.column - step.column)
    }
}
