//! The lines that pieces slide along.

use polycover_spec::{Cell, Grid};

/// The most axes that a grid has.
pub(crate) const MAX_AXES: usize = 4;

/// A cell's place along its line, and two numbers that name the line.
pub(crate) type Spot = [i32; 3];

/// A direction of sliding. It deals the grid's cells into lines, which they never leave.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Axis {
    pub(crate) step: Cell,
}

impl Axis {
    pub(crate) fn all(grid: Grid) -> Vec<Self> {
        grid.slides().iter().step_by(2).map(|&step| Self { step }).collect()
    }

    /// Where a cell lies. Shifting the cell adds the spot of the shift.
    ///
    /// A line of prisms is a strip of triangles that point up and down in turn.
    #[inline]
    pub(crate) fn spot(self, Cell { layer, row, column }: Cell) -> Spot {
        match (self.step.row, self.step.column) {
            (0, 0) => [layer, row, column],
            (0, _) => [column, row, layer],
            (_, 0) => [row, column, layer],
            (_, 1) => [row + column, (column - row) >> 1, layer],
            _ => [row - column, (column + row + 1) >> 1, layer],
        }
    }

    /// How many places along its line a step takes a cell. It sweeps those between.
    #[inline]
    pub(crate) fn stride(self) -> i32 {
        self.spot(self.step)[0]
    }

    /// The cells that a step forwards (`sign` 1) or back (-1) takes `cell` through and to.
    pub(crate) fn swept(self, grid: Grid, cell: Cell, sign: i32) -> impl Iterator<Item = Cell> {
        let [along, across, above] = self.spot(cell);
        let is_next = move |&next: &Cell| self.spot(next) == [along + sign, across, above];
        let between = (self.stride() > 1).then(|| grid.neighbours(cell).find(is_next)).flatten();
        between.into_iter().chain([if sign > 0 { cell + self.step } else { cell - self.step }])
    }
}
