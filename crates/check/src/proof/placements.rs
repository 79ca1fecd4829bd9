//! Every placement of every piece, found by trying each way of lying at each cell.

use dlx::Budget;
use polycover_spec::{Error, Puzzle};

use crate::turns::{Way, home, ways};

/// The most cells that all placements may have together.
pub(super) const MAX_CELLS: usize = 100_000_000;
/// The most cells that may be looked at to find them.
const MAX_STEPS: usize = 2_000_000_000;
/// The cells looked at between two looks at the budget.
const STEPS_PER_LOOK: usize = 1 << 17;

/// Calls `visit` with an entry's number and the indices of its cells, in increasing order.
/// A puzzle past the limits is refused before the first call. The end of `budget` is an error too.
pub(super) fn each(
    puzzle: &Puzzle,
    budget: &Budget,
    mut visit: impl FnMut(usize, &[usize]),
) -> Result<(), Error> {
    walk(puzzle, budget, &mut |_, _| ())?;
    walk(puzzle, budget, &mut visit)
}

fn walk(
    puzzle: &Puzzle,
    budget: &Budget,
    visit: &mut impl FnMut(usize, &[usize]),
) -> Result<(), Error> {
    let mut next_look = STEPS_PER_LOOK;
    let (grid, board) = (puzzle.grid(), puzzle.board());
    let (mut cells, mut steps, mut under) = (0, 0, Vec::new());
    let pieces = puzzle.pieces().iter().enumerate();
    for (number, piece) in pieces.filter(|(_, piece)| piece.area() <= board.cells().len()) {
        let mut seen: Vec<Way> = Vec::new();
        for way in ways(piece).take_while(|way| way.needs <= piece.moves()) {
            // Sorting the cells of a way costs about as much as trying it at this many places.
            steps += 32 * way.cells.len();
            if seen.iter().any(|seen| seen.cells == way.cells && seen.colours == way.colours) {
                continue;
            }
            let first = way.cells[0];
            for &anchor in board.cells().iter().filter(|&&anchor| home(grid, anchor) == first) {
                under.clear();
                under.extend(way.cells.iter().zip(&way.colours).map_while(|(&cell, &colour)| {
                    let index = board.index(board.step(anchor, cell - first)?)?;
                    puzzle.allows(colour, board.colour(index)).then_some(index)
                }));
                steps += under.len() + 1;
                // Round a narrow board a piece can run into itself.
                if board.wrap().is_some() {
                    under.sort_unstable();
                    under.dedup();
                }
                if under.len() == way.cells.len() {
                    cells += under.len();
                    visit(number, &under);
                }
                if steps >= next_look {
                    next_look = steps + STEPS_PER_LOOK;
                    budget.check().map_err(|reason| Error::new(reason.to_string()))?;
                }
                if cells > MAX_CELLS || steps > MAX_STEPS {
                    return Err(Error::new(format!(
                        "the puzzle is too large to check a certificate against: the limits are \
                         {MAX_CELLS} cells in all placements, and {MAX_STEPS} cells tried"
                    )));
                }
            }
            seen.push(way);
        }
    }
    Ok(())
}
