//! Every solution, streamed.

use std::ops::ControlFlow;

use super::tree_strategy;
use crate::{OptionId, Outcome, SolveError, Solver, Strategy, methods::learn, tree};

impl Solver {
    /// Shows `visit` each solution once, as sorted options, until it breaks or there are no more.
    /// The answer is the number that it saw.
    ///
    /// `visit` runs on the calling thread. The order repeats from run to run only on one thread.
    pub fn each(
        &self,
        mut visit: impl FnMut(&[OptionId]) -> ControlFlow<()>,
    ) -> Result<Outcome<u64>, SolveError> {
        self.require(&[Strategy::Links, Strategy::Bits, Strategy::Learn], "list solutions")?;
        Ok(self.run(|context, strategy| {
            let seen = if *strategy == Strategy::Learn {
                learn::each(&self.problem, context, &mut visit)?
            } else {
                *strategy = tree_strategy(*strategy);
                tree::each(&self.problem, *strategy, context, &mut visit)?
            };
            Ok((seen > 0).then_some(seen))
        }))
    }
}
