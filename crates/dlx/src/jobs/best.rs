//! A cheapest solution.

use super::trial::QUICK_TABLE;
use crate::budget::Context;
use crate::methods::bound::BranchAndBound;
use crate::methods::memo::{Counter, Unmet};
use crate::{OptionId, Outcome, Problem, SolveError, Solver, StopReason, Strategy};

/// A solution than which none costs less.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cheapest {
    /// The sum of its options' costs.
    pub cost: i64,
    /// Its options, sorted.
    pub options: Vec<OptionId>,
}

impl Solver {
    /// Finds a cheapest solution. Costs may be negative.
    ///
    /// `memo` finds a shortest path through its table. Where that would not fit, and under `links`
    /// or `bits`, the search is a branch and bound, which is reported as `links`.
    pub fn best(&self) -> Result<Outcome<Cheapest>, SolveError> {
        self.require(
            &[Strategy::Links, Strategy::Bits, Strategy::Memo],
            "find a cheapest solution",
        )?;
        let problem = &self.problem;
        let priced = |options: Vec<OptionId>| Cheapest {
            cost: options.iter().map(|&option| problem.cost(option)).sum(),
            options,
        };
        if self.settings.strategy == Strategy::Auto
            && problem.options().all(|o| problem.cost(o) == 0)
        {
            let Outcome { answer, stats } = self.first()?;
            return Ok(Outcome { answer: answer.map(priced), stats });
        }
        Ok(self.run(|context, strategy| Ok(best(problem, strategy, context)?.map(priced))))
    }
}

fn best(
    problem: &Problem,
    strategy: &mut Strategy,
    context: &Context,
) -> Result<Option<Vec<OptionId>>, StopReason> {
    let asked = std::mem::replace(strategy, Strategy::Links);
    let mut search = BranchAndBound::new(problem);
    if matches!(asked, Strategy::Auto | Strategy::Memo) {
        let mut counter = Counter::without_tally(problem, context)?;
        // Reading an entry takes about a tenth of the time of a move in the table.
        let trial = asked == Strategy::Auto && counter.work() > QUICK_TABLE;
        if !(trial && search.run(4.0 * counter.work(), context)?) {
            *strategy = Strategy::Memo;
            match counter.cheapest(context) {
                Ok(options) => return Ok(Some(options)),
                Err(Unmet::Unsolvable) => return Ok(None),
                Err(Unmet::Stopped(reason)) => return Err(reason),
                Err(Unmet::TooLarge) => *strategy = Strategy::Links,
            }
        }
    }
    search.run(f64::INFINITY, context)?;
    Ok(search.into_best())
}
