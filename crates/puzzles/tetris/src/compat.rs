//! Released functions that have successors.

use dlx::{Outcome, Solver};

use crate::{Board, TetrisError, solve_within};

#[deprecated(note = "use `solve_within`")]
#[doc(hidden)]
pub fn solve(board: &mut dyn Board, solver: &Solver) -> Result<Outcome<()>, TetrisError> {
    solve_within(board, &solver.budget())
}
