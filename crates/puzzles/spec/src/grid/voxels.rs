//! BurrTools' coordinates for the cells of each grid.

use super::{Cell, Grid};

impl Grid {
    /// BurrTools' number for the grid, or for the one that it is a layer of. Hexagons have none.
    pub fn burrtools_type(self) -> Option<u64> {
        self.lattice().burrtools
    }

    /// BurrTools' `[x, y, z]` for a cell or a step: its column, row and layer. Spheres differ: they
    /// lie where the three have an even sum, and x may be negative.
    pub fn voxel(self, Cell { layer, row, column }: Cell) -> [i32; 3] {
        match self.is_round() {
            true => [column - row, column + row + layer, layer],
            false => [column, row, layer],
        }
    }

    /// The inverse of [`Grid::voxel`], if there is a cell at that place.
    pub(crate) fn cell_of_voxel(self, [x, y, z]: [i32; 3]) -> Option<Cell> {
        let cell = match self.is_round() {
            true => Cell::new(z, (y - x - z) / 2, (y + x - z) / 2),
            false => Cell::new(z, y, x),
        };
        (self.voxel(cell) == [x, y, z] && self.is_cell(cell)).then_some(cell)
    }
}
