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
    /// The same settings for another problem.
    #[must_use]
    pub fn with_problem(&self, problem: &Problem) -> Self {
        let mut solver = Self::new(problem);
        (solver.settings, solver.deadline) = (self.settings.clone(), self.deadline);
        solver
    }

    /// The strategy that was asked for.
    pub fn asked_strategy(&self) -> Strategy {
        self.settings.strategy
    }

    /// Takes time that earlier jobs have spent off the timeout, so that a series shares one.
    #[must_use]
    pub fn after(mut self, spent: Duration) -> Self {
        self.settings.timeout = self.settings.timeout.map(|timeout| timeout.saturating_sub(spent));
        self
    }
}
