//! A grid as data: a box of positions, and the steps that repeat it. The page draws every grid
//! from this alone.

use polycover_api::spec::{Cell, Grid};
use serde_json::{Value, json};

use crate::draft::at;

const AXES: [Cell; 3] = [Cell::new(1, 0, 0), Cell::new(0, 1, 0), Cell::new(0, 0, 1)];

/// The least shift along each axis. A flat grid has none from layer to layer.
pub(crate) fn period(grid: Grid) -> [Cell; 3] {
    AXES.map(|axis| {
        let mut steps = std::iter::successors(Some(axis), |&step| Some(step + axis)).take(60);
        steps.find(|&step| grid.is_shift(step)).unwrap_or(axis)
    })
}

/// Every position of a box at the origin, in reading order.
pub(crate) fn positions(size: Cell) -> impl Iterator<Item = Cell> + Clone {
    let lines = (0..size.layer).flat_map(move |layer| (0..size.row).map(move |row| (layer, row)));
    lines.flat_map(move |(layer, row)| (0..size.column).map(move |at| Cell::new(layer, row, at)))
}

fn area(corners: &[[f64; 2]]) -> f64 {
    let sides = corners.iter().zip(corners.iter().cycle().skip(1));
    sides.map(|(from, to)| from[0] * to[1] - from[1] * to[0]).sum::<f64>() / 2.0
}

/// Lengths are scaled so that a cell covers one unit of a layer on average, which suits the type.
pub(crate) fn describe(grid: Grid) -> Value {
    let steps = period(grid);
    let size = steps[0] + steps[1] + steps[2];
    let cells = positions(size).filter(|&cell| grid.is_cell(cell));
    let covered: f64 = cells.clone().map(|cell| area(&grid.polygon(cell))).sum();
    let scale = (cells.count() as f64 / covered).sqrt();
    let scaled = |point: &[f64]| point.iter().map(|length| length * scale).collect::<Vec<_>>();
    let position = |cell: Cell| {
        let corners = |corners: &[[f64; 3]]| corners.iter().map(|c| scaled(c)).collect::<Vec<_>>();
        json!({
            "cell": grid.is_cell(cell),
            "shift": grid.is_shift(cell),
            "polygon": grid.polygon(cell).iter().map(|corner| scaled(corner)).collect::<Vec<_>>(),
            "centre": scaled(&grid.centre(cell)),
            "neighbours": grid.neighbours(cell).map(|near| at(near - cell)).collect::<Vec<_>>(),
            "faces": grid.faces(cell).iter().map(|face| corners(&face.corners)).collect::<Vec<_>>(),
        })
    };
    let space = steps.map(|step| scaled(&grid.displacement(step)));
    json!({
        "period": at(size),
        "tile": positions(size).map(position).collect::<Vec<_>>(),
        "plan": space.iter().map(|step| &step[..2]).collect::<Vec<_>>(),
        "space": space,
        "ball": grid.is_round().then(|| scale * grid.cell_size() / 2.0),
    })
}
