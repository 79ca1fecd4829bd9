//! One layer of a solution, seen from above.

use std::collections::BTreeMap;

use polycover_spec::{Board, Cell, Grid};

use crate::scene::{FAINT_INK, INK, Mark, PAPER, Point, bounds, shade};
use crate::seams;
use crate::sheet::Subject;

pub(crate) const EMPTY: [u8; 3] = [0xf3, 0xf4, 0xf6];

/// The width of the line round a piece.
const OUTLINE: f64 = 0.07;

/// The corners of the box that each layer is drawn in. Squares keep the margin they were given.
pub(crate) fn frame(board: &Board) -> [Point; 2] {
    let (grid, size) = (board.grid(), board.size());
    if matches!(grid, Grid::Square | Grid::Cube) {
        return [[0.0; 2], [size.column, size.row].map(f64::from)];
    }
    let cells = board.cells().iter().chain(board.labels().iter().map(|(cell, _)| cell));
    bounds(cells.flat_map(|&cell| grid.polygon(cell)))
}

/// The marks for the board's `cells` in one layer.
pub(crate) fn layer(subject: &Subject<'_>, layer: i32, cells: &[Cell]) -> Vec<Mark> {
    let (grid, board) = (subject.puzzle.grid(), subject.puzzle.board());
    let (mut marks, mut outlines, mut words) = (Vec::new(), Vec::new(), Vec::new());
    for (owner, cells) in subject.by_owner(cells) {
        let (border, inside) = edges(grid, &cells);
        let tint = owner.map_or(EMPTY, |owner| subject.tints[owner]);
        marks.push(Mark::area(border.clone(), tint, shade(tint, 0.8), 0.025));
        marks.push(Mark::lines(inside, shade(tint, 0.88), 0.025));
        if let Some(owner) = owner {
            outlines.extend(border);
            let name = &subject.names[owner];
            words.extend(grid.components(&cells).iter().map(|part| name_mark(grid, part, name)));
        }
    }
    words.extend(cells.iter().filter_map(|&cell| colour_mark(subject, cell)));
    words.extend(cells.iter().filter_map(|&cell| clue_mark(subject, cell)));
    let labels = board.labels();
    let start = labels.partition_point(|(cell, _)| cell.layer < layer);
    for (cell, label) in labels[start..].iter().take_while(|(cell, _)| cell.layer == layer) {
        if board.index(*cell).is_none() {
            marks.push(Mark::area(vec![grid.polygon(*cell)], PAPER, shade(EMPTY, 0.8), 0.025));
        }
        if subject.owner(*cell).is_none() && subject.puzzle.clue(*cell).is_none() {
            words.push(Mark::text(centre(grid, *cell), label, 0.4, room(grid, 1), INK));
        }
    }
    match board.wrap() {
        None => marks.push(Mark::lines(outlines, INK, OUTLINE)),
        Some(_) => marks.extend(seams::outlines(subject, cells, OUTLINE)),
    }
    marks.extend(words);
    marks
}

fn centre(grid: Grid, cell: Cell) -> Point {
    let corners = grid.polygon(cell);
    [0, 1].map(|axis| corners.iter().map(|c| c[axis]).sum::<f64>() / corners.len() as f64)
}

/// The width that words have in a run of cells.
pub(crate) fn room(grid: Grid, cells: usize) -> f64 {
    if matches!(grid, Grid::Triangle | Grid::Prism) {
        0.75 * cells as f64 - 0.1
    } else {
        cells as f64 - 0.2
    }
}

/// The closed border of some cells in reading order, and the edges that lie between them.
fn edges(grid: Grid, cells: &[Cell]) -> (Vec<Vec<Point>>, Vec<Vec<Point>>) {
    // A corner that two cells share has the same bits in both, as each computes it alike.
    let key = |point: Point| point.map(f64::to_bits);
    let mut onward: BTreeMap<[u64; 2], Vec<Point>> = BTreeMap::new();
    let mut inside = Vec::new();
    for &cell in cells {
        let corners = grid.polygon(cell);
        for (edge, neighbour) in grid.beside(cell).enumerate() {
            let (from, to) = (corners[edge], corners[(edge + 1) % corners.len()]);
            if cells.binary_search(&neighbour).is_err() {
                onward.entry(key(from)).or_default().push(to);
            } else if cell < neighbour {
                inside.push(vec![from, to]);
            }
        }
    }
    let mut border = Vec::new();
    while let Some((&start, _)) = onward.first_key_value() {
        let mut line = vec![start.map(f64::from_bits)];
        let mut at = start;
        while let Some(next) = onward.get_mut(&at).and_then(Vec::pop) {
            line.push(next);
            at = key(next);
        }
        onward.remove(&start);
        if line.len() > 1 {
            border.push(straightened(line));
        }
    }
    (border, inside)
}

/// The same line without the points at which it goes straight on.
fn straightened(line: Vec<Point>) -> Vec<Point> {
    let mut corners: Vec<Point> = Vec::new();
    for c in line {
        if let [.., a, b] = corners[..]
            && ((b[0] - a[0]) * (c[1] - b[1]) - (b[1] - a[1]) * (c[0] - b[0])).abs() < 1e-6
        {
            corners.pop();
        }
        corners.push(c);
    }
    corners
}

/// A name on the cell nearest to the middle of a part, or along its longest row if it needs room.
fn name_mark(grid: Grid, part: &[Cell], name: &str) -> Mark {
    let middle_of = |cells: &[Cell]| {
        let sum = cells
            .iter()
            .map(|&cell| centre(grid, cell))
            .fold([0.0; 2], |a, b| [a[0] + b[0], a[1] + b[1]]);
        sum.map(|total| total / cells.len() as f64)
    };
    let middle = middle_of(part);
    let distance = |run: &[Cell]| {
        let [x, y] = middle_of(run);
        ((x - middle[0]).hypot(y - middle[1]) * 1e3).round() as u64
    };
    let is_long = name.chars().count() > 3;
    let runs = part.chunk_by(|&a, &b| is_long && b - a == Cell::flat(0, 1));
    let run = runs.min_by_key(|run| (std::cmp::Reverse(run.len()), distance(run))).unwrap_or(part);
    let size = if is_long { 0.38 } else { 0.48 };
    Mark::text(middle_of(run), name, size, room(grid, run.len()), INK)
}

/// The name of the piece that a clue gives a cell to, while the cell is empty.
fn clue_mark(subject: &Subject<'_>, cell: Cell) -> Option<Mark> {
    let (puzzle, grid) = (subject.puzzle, subject.puzzle.grid());
    let piece = puzzle.clue(cell).filter(|_| subject.owner(cell).is_none())?;
    Some(Mark::text(
        centre(grid, cell),
        puzzle.pieces()[piece].name(),
        0.48,
        room(grid, 1),
        FAINT_INK,
    ))
}

/// The colour of the piece on a cell, or of the cell if it is empty, in small type by a corner.
fn colour_mark(subject: &Subject<'_>, cell: Cell) -> Option<Mark> {
    let (grid, board) = (subject.puzzle.grid(), subject.puzzle.board());
    let colour = match subject.owner(cell).map(|owner| &subject.solution.pieces()[owner]) {
        Some(placed) => (*placed.colours.get(placed.cells.binary_search(&cell).ok()?)?)?,
        None => board.colour(board.index(cell)?)?,
    };
    let (middle, corner) = (centre(grid, cell), grid.polygon(cell)[0]);
    let at = [0, 1].map(|axis| middle[axis] + 0.6 * (corner[axis] - middle[axis]));
    Some(Mark::text(at, &colour.to_string(), 0.24, 1.0, shade(FAINT_INK, 0.7)))
}
