//! Counting and listing under a symmetry.

use std::ops::ControlFlow;
use std::rc::Rc;

use num_bigint::{BigInt, BigUint};

use super::count::{self, COUNTING, positive};
use super::list::{LISTING, list};
use super::{Answer, Solver, Stats};
use crate::budget::Context;
use crate::methods::bits::BITS;
use crate::methods::{Job, Reply, Task, Visitor};
use crate::schedule::Scheduler;
use crate::symmetry::{ClassFilter, Formula, Shortcut, ShortcutSource, Sum};
use crate::{
    Method, OptionId, Outcome, Problem, SolveError, StopReason, Subproblem, Symmetry, SymmetryError,
};

/// To see which method suits a term, it is counted for this many ticks, and so many for each entry.
const LOOK_AHEAD: u64 = 30_000_000;
const LOOK_AHEAD_ENTRY: u64 = 2_000;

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
}

impl Solver {
    /// Gives what [`count`](Self::count) does, but searches only one of symmetric branches.
    pub fn count_symmetric(&self, symmetry: &Symmetry) -> Result<Outcome<BigUint>, SolveError> {
        symmetry.check(&self.problem)?;
        self.count_using(|| Some(symmetry.clone()))
    }

    /// Counts the classes of solutions.
    pub fn count_distinct(&self, symmetry: &Symmetry) -> Result<Outcome<BigUint>, SolveError> {
        self.under_givens(symmetry, |solver, symmetry| match Formula::new(symmetry) {
            Some(formula) => solver.run(Job::Count, COUNTING, |scheduler| {
                evaluate(Sum::distinct(symmetry, formula, &scheduler.context)?, scheduler)
                    .map(positive)
            }),
            None => solver.run(
                Job::List,
                "count classes under such irregular symmetries",
                |scheduler| {
                    let classes =
                        list_classes(symmetry, scheduler, &mut |_| ControlFlow::Continue(()))?;
                    Ok(positive(classes.into()))
                },
            ),
        })
    }

    /// Like [`each`](Self::each), but shows `visit` one solution of each class.
    pub fn each_distinct(
        &self,
        symmetry: &Symmetry,
        mut visit: impl FnMut(&[OptionId]) -> ControlFlow<()>,
    ) -> Result<Outcome<u64>, SolveError> {
        self.under_givens(symmetry, |solver, symmetry| {
            solver.run(Job::List, LISTING, |scheduler| {
                Ok(Some(list_classes(symmetry, scheduler, &mut visit)?).filter(|&seen| seen > 0))
            })
        })
    }

    /// A plan for what [`count_symmetric`](Self::count_symmetric) gives.
    /// The same seed and strategy make the same plan.
    pub fn plan_symmetric(&self, symmetry: &Symmetry) -> Result<Outcome<Plan>, SolveError> {
        self.under_givens(symmetry, |solver, symmetry| {
            solver.run(Job::Count, COUNTING, |scheduler| plan(Sum::plain(symmetry), scheduler))
        })
    }

    /// A plan for what [`count_distinct`](Self::count_distinct) gives.
    pub fn plan_distinct(&self, symmetry: &Symmetry) -> Result<Outcome<Plan>, SolveError> {
        self.under_givens(symmetry, |solver, symmetry| {
            let formula = Formula::new(symmetry).ok_or(SymmetryError::TooIrregular)?;
            solver.run(Job::Count, COUNTING, |scheduler| {
                plan(Sum::distinct(symmetry, formula, &scheduler.context)?, scheduler)
            })
        })
    }

    /// Runs a job with the same maps on the problem that has the givens built in.
    pub(super) fn under_givens<T>(
        &self,
        symmetry: &Symmetry,
        job: impl FnOnce(&Self, &Symmetry) -> Result<Outcome<T>, SolveError>,
    ) -> Result<Outcome<T>, SolveError> {
        symmetry.check(&self.problem)?;
        self.check_part(&self.given)?;
        if self.given.len() == 0 {
            return job(self, symmetry);
        }
        let (budget, problem) = (self.budget(), self.problem.constrain(&self.given));
        let mut outcome = match symmetry.on(&problem, &Context::aside(&budget)) {
            Ok(symmetry) => job(&budget.solver(&problem), &symmetry)?,
            Err(reason) => Outcome::new(Answer::Stopped(reason), Stats::default()),
        };
        outcome.stats.elapsed = budget.elapsed();
        Ok(outcome)
    }
}

/// The count of one term. A term without symmetry is a problem like any other.
fn task<'v>(term: &Shortcut, scheduler: &Scheduler) -> Task<'v> {
    let mut task = count::task(Job::Count, &term.problem, scheduler);
    if term.order() > 1 || term.part().len() > 0 {
        task.parts = vec![term.part().clone()];
        task.symmetry.replace(Some(ShortcutSource::Known(term.clone())));
    }
    task
}

fn evaluate(sum: Sum, scheduler: &Scheduler) -> Result<BigUint, StopReason> {
    let sizes = sum.terms.iter().map(|(_, term)| term.problem.option_count());
    let mut total = BigInt::ZERO;
    for ((weight, term), scheduler) in sum.terms.iter().zip(scheduler.in_turn(sizes)) {
        total +=
            weight * BigInt::from(count::finish(&Rc::new(task(term, &scheduler)), &scheduler)?);
    }
    let (count, rest) = (total.magnitude() / &sum.divisor, total.magnitude() % &sum.divisor);
    assert!(total >= BigInt::ZERO && rest == BigUint::ZERO, "the terms add up to a whole number");
    Ok(count)
}

/// Starts on each term to see which method takes the lead, and breaks the symmetry of those that
/// suit a tree search.
pub(super) fn plan(sum: Sum, scheduler: &Scheduler) -> Result<Option<Plan>, StopReason> {
    let (context, mut terms) = (&scheduler.context, Vec::new());
    for (weight, term) in &sum.terms {
        let ticks = LOOK_AHEAD + LOOK_AHEAD_ENTRY * term.problem.entry_count() as u64;
        let brief = scheduler.with(context.serial().child(None, Some(ticks)));
        let task = Rc::new(task(term, scheduler));
        let ending = brief.ruled().run(&task);
        context.check()?;
        if matches!(ending, Err(StopReason::Memory)) {
            return Err(StopReason::Memory);
        }
        let forecast = task.outlook.get().map_or(0.0, |best| best.spent + best.left);
        let mut add = |times: usize, parts, is_tree| {
            terms.push(Term {
                problem: term.problem.clone(),
                parts,
                weight: weight * times,
                is_tree,
            });
        };
        match (ending, scheduler.method.get()) {
            (Ok(Reply::Exhausted), _) => {}
            (Ok(Reply::Count(count)), Some(Method::Learn | Method::Memo))
                if count == BigUint::ZERO => {}
            (_, Some(method @ (Method::Bits | Method::Links | Method::Symmetry))) => {
                let whole =
                    forecast * if method == Method::Symmetry { term.gain(forecast) } else { 1.0 };
                for (times, parts) in term.terms(whole, BITS, context) {
                    add(times, parts, true);
                }
            }
            _ => add(1, vec![term.part().clone()], false),
        }
    }
    context.check().map(|()| Some(Plan { terms, divisor: sum.divisor }))
}

/// Shows `visit` one solution of each class, and gives the number that it saw.
pub(super) fn list_classes(
    symmetry: &Symmetry,
    scheduler: &Scheduler,
    visit: Visitor,
) -> Result<u64, StopReason> {
    let mut filter = ClassFilter::new(symmetry, &scheduler.context);
    let (mut seen, mut flow) = (0, ControlFlow::Continue(()));
    for (branch, scheduler) in scheduler.in_turn(vec![0; filter.branches()].into_iter()).enumerate()
    {
        let Some(residual) = filter.residual(branch) else { continue };
        list(&residual, &scheduler, &mut |solution| {
            if filter.keeps(solution, branch) {
                seen += 1;
                flow = visit(solution);
            }
            flow
        })?;
        if flow.is_break() {
            break;
        }
    }
    Ok(seen)
}
