//! The corners, lines and edges of a board, worked out here from the centres of its cells so that a
//! slip in the solvers' own account of the rules cannot go unseen. Cells go by their indices.

use std::collections::BTreeMap;

use num_integer::gcd;
use polycover_spec::{Board, Cell, Grid};

/// The cells that share an edge or a face with a cell.
pub(crate) fn beside(board: &Board, cell: usize) -> impl Iterator<Item = usize> {
    board.neighbours(board.cells()[cell]).filter_map(|near| board.index(near))
}

/// Whether a cell has a side with no cell of the board beyond it.
pub(crate) fn is_on_edge(board: &Board, cell: Cell) -> bool {
    board.neighbours(cell).any(|near| board.index(near).is_none())
}

/// For each point where four cells or more meet, those cells, sorted.
pub(crate) fn corners(board: &Board) -> impl Iterator<Item = Vec<usize>> {
    // They fill a window of two rows. Among triangles its top middle one points down.
    let is_square = board.grid() == Grid::Square;
    let width = if is_square { 2 } else { 3 };
    let window = move || (0..2 * width).map(move |at| Cell::flat(at / width, at % width));
    board.cells().iter().enumerate().flat_map(move |(index, &cell)| {
        let is_corner = move |&own: &Cell| {
            is_square || (cell.row + cell.column + own.row + own.column) % 2 == 1
        };
        window().filter(is_corner).filter_map(move |own| {
            let around = window().filter_map(|at| board.index(board.step(cell, at - own)?));
            let mut cells: Vec<usize> = around.collect();
            cells.sort_unstable();
            cells.dedup();
            (cells.len() >= 4 && cells[0] == index).then_some(cells)
        })
    })
}

/// For each grid line that runs between cells, the pairs of cells that face each other across it.
pub(crate) fn lines(board: &Board) -> Vec<Vec<[usize; 2]>> {
    let grid = board.grid();
    // A triangle's centre is in half sides across and thirds of a height down, of which the first
    // is longer by the root of 3.
    let centre = |Cell { layer, row, column }: Cell| match grid {
        Grid::Triangle => [0, 3 * row + ((row + column) & 1), column].map(i64::from),
        _ => [layer, row, column].map(i64::from),
    };
    let stretch = [1, 1, if grid == Grid::Triangle { 3 } else { 1 }];
    let mut lines: BTreeMap<_, Vec<[usize; 2]>> = BTreeMap::new();
    for (index, &cell) in board.cells().iter().enumerate() {
        let tray = board.tray_of(cell);
        for near in grid.neighbours(cell) {
            // A line is known by the direction across it, and how far along that it lies.
            let across = [0, 1, 2].map(|axis| centre(near)[axis] - centre(cell)[axis]);
            let along = |at| (0..3).map(|i| stretch[i] * across[i] * centre(at)[i]).sum::<i64>();
            let other = board.step(cell, near - cell).and_then(|other| board.index(other));
            if let Some(other) = other.filter(|&other| other != index && across > [0; 3]) {
                let periods = board.trays()[tray].periods();
                let repeat =
                    periods.fold(0, |all, step| gcd(all, along(cell + step) - along(cell)));
                let distance = along(cell).checked_rem_euclid(repeat).unwrap_or(along(cell));
                lines.entry((tray, across, distance)).or_default().push([index, other]);
            }
        }
    }
    lines.into_values().collect()
}
