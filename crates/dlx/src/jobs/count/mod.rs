//! The number of solutions.

mod attempt;
mod auto;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;

use num_bigint::BigUint;

use crate::budget::Context;
use crate::{Outcome, Problem, SolveError, Solver, StopReason, Strategy, Subproblem};
use crate::{methods::learn, methods::memo, tree};

impl Solver {
    /// Counts the solutions exactly. [`Outcome::count`] gives the number, zero included.
    pub fn count(&self) -> Result<Outcome<BigUint>, SolveError> {
        Ok(self.run(|context, strategy| {
            let count = count(&self.problem, strategy, context)?;
            Ok((count != BigUint::ZERO).then_some(count))
        }))
    }
}

/// A sum of the counts of sub-problems, as far as it has got.
#[derive(Clone)]
pub(crate) struct Sum {
    pub(crate) count: BigUint,
    /// What is still to count, the last part first.
    pub(crate) parts: Vec<Subproblem>,
    /// Whether `parts` must be right after a stop. Keeping them costs time in a deep search.
    resumable: bool,
}

impl Sum {
    pub(crate) fn new(parts: Vec<Subproblem>, resumable: bool) -> Self {
        Self { count: BigUint::ZERO, parts, resumable }
    }

    /// Counts the parts by `strategy`, and replaces `auto` there with what it chose.
    pub(crate) fn finish(
        &mut self,
        problem: &Problem,
        strategy: &mut Strategy,
        context: &Context,
    ) -> Result<(), StopReason> {
        match *strategy {
            Strategy::Auto => auto::finish(self, problem, strategy, context),
            Strategy::Memo => self.part_by_part(problem, context, memo::count),
            Strategy::Learn => self.part_by_part(problem, context, count_by_learning),
            _ => self.by_tree(problem, *strategy, context),
        }
    }

    fn by_tree(
        &mut self,
        problem: &Problem,
        strategy: Strategy,
        context: &Context,
    ) -> Result<(), StopReason> {
        let parts = std::mem::take(&mut self.parts);
        let tally = tree::count_parts(problem, parts, strategy, self.resumable, context);
        self.count += tally.solutions;
        self.parts = tally.remaining;
        tally.stopped.map_or(Ok(()), Err)
    }

    /// For the strategies that count a part whole or not at all.
    fn part_by_part(
        &mut self,
        problem: &Problem,
        context: &Context,
        mut count: impl FnMut(&Problem, &Context) -> Result<BigUint, StopReason>,
    ) -> Result<(), StopReason> {
        let mut context = context.clone();
        context.share /= self.parts.len() as f64;
        while let Some(part) = self.parts.last() {
            if let Some(residual) = problem.restrict(part) {
                self.count += count(residual.problem(), &context)?;
            }
            self.parts.pop();
        }
        Ok(())
    }
}

fn count_by_learning(problem: &Problem, context: &Context) -> Result<BigUint, StopReason> {
    learn::each(problem, context, &mut |_| ControlFlow::Continue(())).map(BigUint::from)
}

/// Counts by `strategy`, and replaces `auto` there with what it chose.
pub(crate) fn count(
    problem: &Problem,
    strategy: &mut Strategy,
    context: &Context,
) -> Result<BigUint, StopReason> {
    count_all(problem, vec![Subproblem::default()], strategy, context)
}

/// Adds up the counts of `parts`.
pub(crate) fn count_all(
    problem: &Problem,
    parts: Vec<Subproblem>,
    strategy: &mut Strategy,
    context: &Context,
) -> Result<BigUint, StopReason> {
    let mut sum = Sum::new(parts, false);
    sum.finish(problem, strategy, context).map(|()| sum.count)
}
