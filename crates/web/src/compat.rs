//! Keys of the first release's answers that the page no longer reads.

use polycover_api::spec::{Cell, Grid, Puzzle, Solution};
use serde_json::{Value, json};

/// The first four grids repeat after two rows and two columns, so four cells and two steps
/// describe them.
pub(crate) fn add_squares_tile(grid: Grid, described: &mut Value) {
    if grid > Grid::Triangle {
        return;
    }
    let tile = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(row, column)| Cell::flat(row, column));
    let step = |cell| {
        let (from, to) = (grid.polygon(tile[0])[0], grid.polygon(cell)[0]);
        json!([to[0] - from[0], to[1] - from[1]])
    };
    described["polygons"] = json!(tile.map(|cell| grid.polygon(cell)));
    described["shifts"] = json!(tile.map(|cell| grid.is_shift(cell)));
    described["down"] = step(Cell::flat(2, 0));
    described["across"] = step(Cell::flat(0, 2));
}

pub(crate) fn add_tints(puzzle: &Puzzle, solution: &Solution, pieces: &mut [Value]) {
    for (piece, tint) in pieces.iter_mut().zip(solution.tints(puzzle)) {
        let [red, green, blue] = tint.rgb();
        piece["tint"] = format!("#{red:02x}{green:02x}{blue:02x}").into();
    }
}
