//! Many counts that differ in a few options.

use num_bigint::BigUint;

use super::Solver;
use crate::methods::Job;
use crate::methods::memo::{Unmet, count_cases};
use crate::{Method, OptionId, Outcome, SolveError, StopReason, Strategy, Subproblem};

const WORDS: &str = "count many cases at once";

impl Solver {
    /// For each case, counts the solutions that take its options and no other option of any case.
    ///
    /// It builds one diagram of all the solutions, and cases that agree on either end of it share
    /// that end's work. Only `memo` can, so it is stopped for [`Memory`](StopReason::Memory) if the
    /// diagram does not fit, and [gives up](StopReason::GaveUp) if it is forecast to overrun the
    /// [tick limit](crate::Settings::tick_limit). A count for each case is then the way.
    ///
    /// ```
    /// use dlx::{Problem, Solver};
    ///
    /// let mut builder = Problem::builder();
    /// let [a, b] = [builder.primary(), builder.primary()];
    /// let [left, _, right, _] = [&[a][..], &[a], &[b], &[a, b]].map(|items| {
    ///     builder.option(items.to_vec()).unwrap()
    /// });
    /// let cases = [vec![], vec![left], vec![right], vec![left, right]];
    /// let counts = Solver::new(&builder.build()).count_cases(&cases)?.answer.solved().unwrap();
    /// assert_eq!(counts, [1u8, 0, 1, 1].map(Into::into));
    /// # Ok::<(), dlx::SolveError>(())
    /// ```
    pub fn count_cases(
        &self,
        cases: &[Vec<OptionId>],
    ) -> Result<Outcome<Vec<BigUint>>, SolveError> {
        let strategy = self.settings.strategy;
        if !matches!(strategy, Strategy::Auto | Strategy::Memo) {
            return Err(SolveError::Unsupported { strategy, job: WORDS });
        }
        self.check_part(&Subproblem { forced: cases.concat(), forbidden: Vec::new() })?;
        self.run(Job::Usage, WORDS, |scheduler| {
            let (problem, context) = (self.problem.constrain(&self.given), &scheduler.context);
            scheduler.method.set(Some(Method::Memo));
            let most = self.settings.tick_limit.unwrap_or(u64::MAX);
            match context.finish(count_cases(&problem, cases, most, context)) {
                Ok(counts) => {
                    Ok(counts.iter().any(|count| *count != BigUint::ZERO).then_some(counts))
                }
                Err(Unmet::Unsolvable) => Ok(None),
                Err(Unmet::TooLarge) => Err(StopReason::Memory),
                Err(Unmet::Stopped(reason)) => Err(reason),
            }
        })
    }
}
