//! A solution, or a proof that there is none.

use crate::{OptionId, Outcome, Refutation, SolveError, Solver, Strategy, methods::learn};

/// Evidence for or against a problem.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// A solution, as sorted options.
    Solution(Vec<OptionId>),
    /// The proof that there is none.
    Refuted(Refutation),
}

impl Solver {
    /// Searches with `learn` and records why there is no solution, unless it finds one. Either
    /// way the answer is [`Solved`](crate::Answer::Solved). A proof that outgrows the memory limit
    /// stops the job.
    pub fn refute(&self) -> Result<Outcome<Verdict>, SolveError> {
        self.require(&[Strategy::Learn], "record a proof")?;
        Ok(self.run(|context, strategy| {
            *strategy = Strategy::Learn;
            learn::refute(&self.problem, context).map(Some)
        }))
    }
}
