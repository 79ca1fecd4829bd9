//! The key `box`: walls round the board, with openings. They become a pinned piece.

use super::read::TOP_KEYS;
use super::value::Value;
use crate::{Board, Cell, Error, Grid, Piece, Placed, Puzzle, Shape};

/// The sides before the first layer, row and column, each followed by the one after the last.
const SIDES: [&str; 6] = ["bottom", "top", "back", "front", "left", "right"];

enum Side {
    Closed,
    /// There is no wall, and no rim round it.
    Open,
    /// Whether each cell is wall, by line and then by mark.
    Drawn(Vec<Vec<bool>>),
}

fn coordinates(cell: Cell) -> [i32; 3] {
    [cell.layer, cell.row, cell.column]
}

/// The line and the mark of a position in the drawing of a side across `axis`.
fn drawn_at(axis: usize, [layer, row, column]: [i32; 3], layers: i32) -> [i32; 2] {
    [[row, column], [layers - 1 - layer, column], [layers - 1 - layer, row]][axis]
}

fn side(value: Value<'_>, axis: usize, [layers, rows, columns]: [i32; 3]) -> Result<Side, Error> {
    let text = value.text()?;
    match text.trim().to_lowercase().as_str() {
        "open" => return Ok(Side::Open),
        "closed" => return Ok(Side::Closed),
        _ => {}
    }
    if let Some((at, _)) =
        text.match_indices(|c: char| !c.is_whitespace() && !"#./".contains(c)).next()
    {
        let cause =
            "a side is \"open\", \"closed\", or a drawing with `#` for wall and `.` for none";
        return Err(value.blame_inside((at, Error::new(cause))));
    }
    let marks = |line: &str| line.matches(['#', '.']).map(|mark| mark == "#").collect::<Vec<_>>();
    let lines: Vec<_> =
        text.split(['\n', '/']).map(marks).filter(|line| !line.is_empty()).collect();
    let (height, width, what) = [
        (rows, columns, "a line for each row, a mark for each column"),
        (layers, columns, "a line for each layer, a mark for each column"),
        (layers, rows, "a line for each layer, a mark for each row"),
    ][axis];
    if lines.len() != height as usize || lines.iter().any(|line| line.len() != width as usize) {
        let cause = format!("`{}` needs a drawing of {height}x{width}: {what}", value.key());
        return Err(value.blame(Error::new(cause)));
    }
    Ok(Side::Drawn(lines))
}

/// Whether there is wall at a position in or just outside a block of this size. An edge or a corner
/// is wall unless one of its sides is open, or all of them have an opening next to it.
fn is_wall(sides: &[Side], size: [i32; 3], at: [i32; 3]) -> bool {
    let nearest = [0, 1, 2].map(|axis| at[axis].clamp(0, size[axis] - 1));
    let mut is_wall = at == nearest;
    for axis in (0..3).filter(|&axis| at[axis] != nearest[axis]) {
        let [line, mark] = drawn_at(axis, nearest, size[0]);
        is_wall |= match &sides[2 * axis + usize::from(at[axis] > 0)] {
            Side::Open => return false,
            Side::Closed => true,
            Side::Drawn(lines) => lines[line as usize][mark as usize],
        };
    }
    is_wall
}

/// The puzzle with its box. The board grows by the walls, so its cells may shift by one.
pub(super) fn read(puzzle: Puzzle, value: Value<'_>) -> Result<Puzzle, Error> {
    let table = value.table("its sides, under a line [box]")?.check_keys(&SIDES, TOP_KEYS)?;
    let (board, refuse) = (&puzzle.drawn, |cause| Err(value.blame(Error::new(cause))));
    if board.grid() != Grid::Cube {
        return refuse("a box needs grid = \"cube\"");
    } else if !board.is_plain() || !puzzle.rules.is_empty() {
        return refuse("a box does not go with `wrap`, `boards` or `rules`");
    }
    let (first, last) = Cell::bounds(board.cells().iter().copied()).unwrap_or_default();
    let size = coordinates(last - first).map(|span| span + 1);
    crate::drawing::check_box(size.map(|side| i64::from(side) + 2)).map_err(|e| value.blame(e))?;
    let read = |(number, name)| table.read(name, |value| side(value, number / 2, size));
    let sides = SIDES.into_iter().enumerate().map(|named| Ok(read(named)?.unwrap_or(Side::Closed)));
    let sides = sides.collect::<Result<Vec<_>, Error>>()?;

    let mut walls = Vec::new();
    for layer in -1..=size[0] {
        for row in -1..=size[1] {
            let columns =
                (-1..=size[2]).filter(|&column| is_wall(&sides, size, [layer, row, column]));
            let cells = columns.map(|column| first + Cell::new(layer, row, column));
            walls.extend(cells.filter(|&cell| board.index(cell).is_none()));
        }
    }
    if walls.is_empty() {
        return refuse("this box has no wall at all");
    }
    enclose(puzzle, walls).map_err(|error| value.blame(error))
}

fn enclose(puzzle: Puzzle, mut walls: Vec<Cell>) -> Result<Puzzle, Error> {
    let inner = &puzzle.drawn;
    let (corner, _) = Cell::bounds(inner.cells().iter().chain(&walls).copied()).unwrap_or_default();
    walls.iter_mut().for_each(|cell| *cell = *cell - corner);
    let cells = || inner.cells().iter().map(|&cell| cell - corner).enumerate();
    let board = Board::new(Grid::Cube, cells().map(|(_, cell)| cell).chain(walls.iter().copied()))?
        .with_optional(cells().filter(|&(at, _)| inner.is_optional(at)).map(|(_, cell)| cell))?
        .with_colours(cells().filter_map(|(at, cell)| Some((cell, inner.colour(at)?))))?
        .with_labels(inner.labels().iter().map(|(cell, label)| (*cell - corner, label.clone())))?;
    let frame = Piece::new("box", Shape::new(Grid::Cube, walls.iter().copied())?);
    let Puzzle { drawn, pieces, .. } =
        Puzzle::new(board, puzzle.pieces.iter().cloned().chain([frame]))?;

    let shifted =
        |pin: &Placed| Placed::new(pin.piece, pin.cells.iter().map(|&cell| cell - corner));
    let pins: Vec<Placed> =
        puzzle.pinned.iter().map(shifted).chain([Placed::new(pieces.len() - 1, walls)]).collect();
    let clues = puzzle.clues.iter().map(|&(cell, piece)| (cell - corner, piece)).collect();
    let closed = puzzle.closed_labels().to_vec();
    Puzzle { drawn, pieces, clues, closed: None, pinned: Vec::new(), ..puzzle }
        .close(closed)?
        .with_pinned(pins)
}
