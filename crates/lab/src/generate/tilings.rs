//! Families that the puzzle front-ends reduce to a cover.

use polycover_cube::Cube;
use polycover_polyform::Reduction;
use polycover_spec::{Board, Cell, Grid, Piece, Puzzle, Shape, Shorthand, Stock};

use super::{GenerateError, Generated, number, rectangle};

impl From<polycover_spec::Error> for GenerateError {
    fn from(error: polycover_spec::Error) -> Self {
        Self::Puzzle(error.to_string())
    }
}

fn refused(error: impl ToString) -> GenerateError {
    GenerateError::Puzzle(error.to_string())
}

pub(super) fn cover(puzzle: &Puzzle) -> Generated {
    Ok(Reduction::new(puzzle)?.problem().clone())
}

/// `board` may end in `-CUT`, and `pieces` may be one shape, as a size or a drawing.
pub(super) fn tiling(
    board: &str,
    pieces: &str,
    count: Option<&&str>,
    moves: Option<&&str>,
) -> Generated {
    let (board, cut) = board.split_once('-').map_or((board, None), |(to, cut)| (to, Some(cut)));
    let is_shape = pieces.starts_with(|c: char| c.is_ascii_digit() || "#.".contains(c));
    let mut shorthand = Shorthand::new(board, if is_shape { "monomino" } else { pieces });
    shorthand.count = count.map(|word| word.parse()).transpose().map_err(refused)?;
    shorthand.moves = moves.map(|word| word.parse()).transpose().map_err(refused)?;
    let whole = shorthand.puzzle()?;

    let mut stock = whole.pieces().to_vec();
    if is_shape {
        let shape = Shape::parse(whole.grid(), &pieces.replace('/', "\n"))?;
        stock[0] = Piece::new("A", shape).with_moves(stock[0].moves()).with_stock(stock[0].stock());
    }
    let board = cut.map_or_else(|| Ok(whole.board().clone()), |cut| without(whole.board(), cut))?;
    cover(&Puzzle::new(board, stock)?)
}

/// The board less some corners or a central block, in every layer.
fn without(board: &Board, cut: &str) -> Result<Board, GenerateError> {
    let Cell { row: rows, column: columns, .. } = board.size();
    let corners = [(0, 0), (rows - 1, columns - 1), (0, columns - 1), (rows - 1, 0)];
    let (corners, (height, width)) = match cut {
        "corner" => (&corners[..1], (0, 0)),
        "opposite-corners" => (&corners[..2], (0, 0)),
        "corners" => (&corners[..], (0, 0)),
        _ => {
            let wanted = "a size, `corner`, `opposite-corners` or `corners` after the `-`";
            let bad = |_| GenerateError::Argument { given: cut.into(), wanted };
            (&corners[..0], rectangle(cut).map_err(bad)?)
        }
    };
    let middle = |whole: i32, part: usize| (whole - part as i32) / 2..(whole + part as i32) / 2;
    let is_cut = |cell: &Cell| {
        corners.contains(&(cell.row, cell.column))
            || middle(rows, height).contains(&cell.row)
                && middle(columns, width).contains(&cell.column)
    };
    let kept = || board.cells().iter().copied().enumerate().filter(|(_, cell)| !is_cut(cell));
    let optional = kept().filter(|&(index, _)| board.is_optional(index)).map(|(_, cell)| cell);
    Ok(Board::new(board.grid(), kept().map(|(_, cell)| cell))?.with_optional(optional)?)
}

/// Dominoes on the diamond whose rows have 2, 4, ..., 2n, 2n, ..., 4, 2 cells.
pub(super) fn aztec(n: usize) -> Generated {
    let square = Shorthand::new(format!("{0}x{0}", 2 * n), "dominoes").puzzle()?;
    let off_centre = |line: i32| (2 * line + 1).unsigned_abs().abs_diff(2 * n as u32) as usize;
    let inside = |cell: &Cell| off_centre(cell.row) + off_centre(cell.column) <= 2 * n;
    let board = Board::new(Grid::Square, square.board().cells().iter().copied().filter(inside))?;
    cover(&Puzzle::new(board, vec![square.pieces()[0].clone().with_stock(Stock::range(0, None)?)])?)
}

pub(super) fn partridge(largest: usize) -> Generated {
    let square = |side: usize| format!("{side}x{side}");
    let board = Board::parse(Grid::Square, &square(largest * (largest + 1) / 2))?;
    let mut pieces = Vec::new();
    for side in 1..=largest {
        let shape = Shape::parse(Grid::Square, &square(side))?;
        pieces.push(Piece::new(side.to_string(), shape).with_stock(Stock::exactly(side as u64)));
    }
    cover(&Puzzle::new(board, pieces)?)
}

/// `args` are the order and the three coordinates of the hole, from 1.
pub(super) fn notched_cube(args: &[&str]) -> Generated {
    let order = number(args[0], 1..=Cube::MAX_COVER_ORDER as usize)?;
    let [x, y, z] = [1, 2, 3].map(|i| number(args[i], 1..=1 << order).map(|at| at as u32));
    let cover = Cube::new(order as u32, [x?, y?, z?]).and_then(|cube| cube.cover());
    Ok(cover.map_err(refused)?.problem().clone())
}
