//! A count as a weighted sum of plain counts.

use std::ops::ControlFlow;

use num_bigint::{BigInt, BigUint};

use super::planner::Planner;
use super::{Symmetry, SymmetryError, burnside};
use crate::budget::Context;
use crate::jobs::count::count_all;
use crate::jobs::tree_strategy;
use crate::{Answer, Outcome, Problem, SolveError, Solver, StopReason, Strategy, Subproblem};

/// A tree search is trusted for this many times its estimate, and for this many nodes at least.
const TRUST: f64 = 8.0;
const TRUSTED_NODES: f64 = 4e6;

/// A way to get a count: add up the terms, and divide by the divisor.
///
/// It holds nothing but plain counts, so it can be stored, cut up and run by any strategy.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Plan {
    /// What to add up.
    pub terms: Vec<Term>,
    /// What the sum is a multiple of; never zero.
    pub divisor: BigUint,
}

/// The solutions of some parts of a problem, times a weight.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Term {
    /// The problem that was asked about, or one derived from it.
    pub problem: Problem,
    /// What to count, as [`Solver::count_part`] takes it.
    pub parts: Vec<Subproblem>,
    /// What each solution adds to the sum.
    pub weight: BigInt,
    /// Whether a tree search suits it. If not, each piece of it may cost as much as the whole.
    pub is_tree: bool,
    /// An estimate of that search, had no symmetry been broken.
    pub(super) nodes: f64,
}

impl Solver {
    /// Gives what [`count`](Self::count) does, but searches only one of symmetric branches.
    pub fn count_symmetric(&self, symmetry: &Symmetry) -> Result<Outcome<BigUint>, SolveError> {
        symmetry.check(&self.problem)?;
        Ok(self.run(|context, strategy| {
            let planner = Planner { symmetry, strategy: *strategy, context, is_kept: false };
            evaluate(&planner.plain(), strategy, context)
        }))
    }

    /// Counts the classes of solutions.
    pub fn count_distinct(&self, symmetry: &Symmetry) -> Result<Outcome<BigUint>, SolveError> {
        symmetry.check(&self.problem)?;
        let Some(formula) = burnside::formula(symmetry) else {
            let able = [Strategy::Links, Strategy::Bits, Strategy::Learn];
            self.require(&able, "count classes under such irregular symmetries")?;
            let Outcome { answer, stats } =
                self.each_distinct(symmetry, |_| ControlFlow::Continue(()))?;
            let answer = match answer {
                Answer::Solved(classes) => Answer::Solved(classes.into()),
                Answer::Unsolvable => Answer::Unsolvable,
                Answer::Stopped(reason) => Answer::Stopped(reason),
            };
            return Ok(Outcome { answer, stats });
        };
        Ok(self.run(|context, strategy| {
            let planner = Planner { symmetry, strategy: *strategy, context, is_kept: false };
            evaluate(&planner.distinct(formula), strategy, context)
        }))
    }

    /// A plan for what [`count_symmetric`](Self::count_symmetric) gives.
    /// The same seed and strategy make the same plan.
    pub fn plan_symmetric(&self, symmetry: &Symmetry) -> Result<Outcome<Plan>, SolveError> {
        symmetry.check(&self.problem)?;
        Ok(self.plan(symmetry, |planner| planner.plain()))
    }

    /// A plan for what [`count_distinct`](Self::count_distinct) gives.
    pub fn plan_distinct(&self, symmetry: &Symmetry) -> Result<Outcome<Plan>, SolveError> {
        symmetry.check(&self.problem)?;
        let formula = burnside::formula(symmetry).ok_or(SymmetryError::TooIrregular)?;
        Ok(self.plan(symmetry, |planner| planner.distinct(formula)))
    }

    /// A plan that was cut short is still right, but may be too slow to keep.
    fn plan(&self, symmetry: &Symmetry, make: impl FnOnce(&Planner) -> Plan) -> Outcome<Plan> {
        self.run(|context, strategy| {
            let plan = make(&Planner { symmetry, strategy: *strategy, context, is_kept: true });
            context.check().map(|()| Some(plan))
        })
    }
}

/// Runs a plan, and reports the strategy of its last term, which is the largest.
fn evaluate(
    plan: &Plan,
    strategy: &mut Strategy,
    context: &Context,
) -> Result<Option<BigUint>, StopReason> {
    let size = |term: &Term| (term.problem.option_count() as f64 + 1.0).powi(4);
    let whole: f64 = plan.terms.iter().map(size).sum();
    let (asked, mut sum) = (*strategy, BigInt::ZERO);
    *strategy = tree_strategy(asked);
    for term in &plan.terms {
        let mut context = context.clone();
        context.share *= size(term) / whole;
        *strategy = asked;
        sum += &term.weight * BigInt::from(count(term, strategy, &context)?);
    }
    let (count, rest) = (sum.magnitude() / &plan.divisor, sum.magnitude() % &plan.divisor);
    assert!(sum >= BigInt::ZERO && rest == BigUint::ZERO, "a plan adds up to a whole number");
    Ok((count != BigUint::ZERO).then_some(count))
}

/// The planner has looked ahead already, so `auto` does so again only if it proves far wrong.
fn count(term: &Term, strategy: &mut Strategy, context: &Context) -> Result<BigUint, StopReason> {
    if term.is_tree && *strategy == Strategy::Auto {
        let mut turn = context.child(Some((TRUST * term.nodes).max(TRUSTED_NODES) as u64));
        turn.share = context.share;
        let before = context.share_reported();
        *strategy = Strategy::Bits;
        match count_all(&term.problem, term.parts.clone(), strategy, &turn) {
            Ok(count) => return Ok(count),
            Err(_) => context.check()?,
        }
        context.retract_share(before);
        *strategy = Strategy::Auto;
    }
    count_all(&term.problem, term.parts.clone(), strategy, context)
}
