//! The cell at each home of a grid, found by turning the tiles of its table.

use std::sync::OnceLock;

use super::lattice::{Point, minus};
use super::transform::Product;
use super::{Cell, Grid};

/// A cell and all its shifts.
pub(super) struct Site {
    pub(super) steps: Vec<Cell>,
    /// The corners of the one that is at home.
    pub(super) corners: Vec<Point>,
}

/// For each home, the cell there if there is one.
#[inline]
pub(super) fn sites(grid: Grid) -> &'static [Option<Site>] {
    static SITES: [OnceLock<Vec<Option<Site>>>; Grid::ALL.len()] = [const { OnceLock::new() }; _];
    SITES[grid as usize].get_or_init(|| find(grid))
}

fn find(grid: Grid) -> Vec<Option<Site>> {
    let lattice = grid.lattice();
    let mut sites: Vec<Option<Site>> = lattice.homes().map(|_| None).collect();
    // The identity comes first, so a tile that is listed keeps the order of its steps.
    for turn in Product::all(lattice) {
        for tile in lattice.tiles {
            let cell = turn.cell(lattice, tile.cell);
            let home = grid.home(cell);
            let step = |&step: &Cell| turn.cell(lattice, tile.cell + step) - cell;
            let corner = |&at: &Point| minus(turn.point(lattice, at), lattice.stride(cell - home));
            sites[lattice.number(home)].get_or_insert_with(|| Site {
                steps: tile.steps.iter().map(step).collect(),
                corners: tile.corners.iter().map(corner).collect(),
            });
        }
    }
    sites
}
