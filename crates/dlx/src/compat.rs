//! Released functions that have successors.

use std::time::Duration;

use crate::{Problem, Solver, Strategy};

/// The default settings and an empty problem. [`Settings`](crate::Settings) needs no problem.
impl Default for Solver {
    fn default() -> Self {
        Self::new(&Problem::builder().build())
    }
}

impl Solver {
    #[deprecated(note = "use `Budget::solver`")]
    #[doc(hidden)]
    #[must_use]
    pub fn with_problem(&self, problem: &Problem) -> Self {
        let mut solver = Self::new(problem);
        (solver.settings, solver.deadline) = (self.settings.clone(), self.deadline);
        solver
    }

    #[deprecated(note = "use `Budget::strategy`")]
    #[doc(hidden)]
    pub fn asked_strategy(&self) -> Strategy {
        self.settings.strategy
    }

    #[deprecated(note = "jobs within one `Budget` share its timeout")]
    #[doc(hidden)]
    #[must_use]
    pub fn after(mut self, spent: Duration) -> Self {
        self.settings.timeout = self.settings.timeout.map(|timeout| timeout.saturating_sub(spent));
        self
    }
}
