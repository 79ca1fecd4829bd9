//! One solution.

use crate::{OptionId, Outcome, SolveError, Solver, Strategy, hunt, methods::learn, tree};

impl Solver {
    /// Finds one solution, as sorted options. It is the same on every run with one thread and one
    /// seed.
    ///
    /// `auto` has methods of its own for this job. When one of those answers, the strategy in the
    /// statistics stays [`Strategy::Auto`].
    pub fn first(&self) -> Result<Outcome<Vec<OptionId>>, SolveError> {
        self.require(&[Strategy::Links, Strategy::Bits, Strategy::Learn], "find a solution")?;
        Ok(self.run(|context, strategy| match *strategy {
            Strategy::Auto => {
                let finding = hunt::first(&self.problem, context)?;
                *strategy = finding.by;
                Ok(finding.solution)
            }
            Strategy::Learn => learn::first(&self.problem, context),
            walk => tree::first(&self.problem, walk, context),
        }))
    }
}
