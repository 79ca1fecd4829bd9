//! Released functions that have successors.

use dlx::{SolveError, Solver, Stats};

use crate::{Finding, Position};

impl Position {
    #[deprecated(note = "use `analyze_within`")]
    #[doc(hidden)]
    pub fn analyze(&self, solver: &Solver) -> Result<(Finding, Stats), SolveError> {
        self.analyze_within(&solver.budget())
    }
}
