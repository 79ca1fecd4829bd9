//! The solutions, counted by what their options add up to.

use std::ops::ControlFlow;
use std::rc::Rc;

use num_bigint::{BigInt, BigUint};
use rustc_hash::FxHashMap;

use super::Solver;
use super::symmetric::{list_classes, plan};
use crate::methods::{Job, Reply, Task};
use crate::schedule::Scheduler;
use crate::symmetry::{Formula, Sum};
use crate::{
    Histogram, Measure, OptionId, Outcome, Problem, Residual, SolveError, StopReason, Symmetry,
    SymmetryError,
};

const WORDS: &str = "count the solutions by their sums";

impl Solver {
    /// Counts the solutions by the sums of `measure`, in one listing or one sweep that carries the
    /// sums along.
    ///
    /// ```
    /// use dlx::{Measure, Problem, Solver};
    ///
    /// let mut builder = Problem::builder();
    /// let [a, b] = [builder.primary(), builder.primary()];
    /// for items in [&[a][..], &[a], &[b], &[a, b]] {
    ///     builder.option(items.iter().copied())?;
    /// }
    /// let sizes = Measure::new([(0, 1); 4]);
    /// let histogram = Solver::new(&builder.build()).histogram(&sizes)?.answer.solved().unwrap();
    /// let mut bars = Vec::from_iter(histogram.iter().map(|(sums, n)| (sums[0], n.to_string())));
    /// bars.sort();
    /// assert_eq!(bars, [(1, "1".into()), (2, "2".into())]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn histogram(&self, measure: &Measure) -> Result<Outcome<Histogram>, SolveError> {
        self.answer(Job::Usage, WORDS, |scheduler, residual| {
            of_residual(residual, measure, scheduler).map(filled)
        })
    }

    /// Gives what [`histogram`](Self::histogram) does, but searches only one of symmetric branches.
    /// The measure must be [kept by](Measure::is_kept_by) the symmetry.
    pub fn histogram_symmetric(
        &self,
        measure: &Measure,
        symmetry: &Symmetry,
    ) -> Result<Outcome<Histogram>, SolveError> {
        self.measured(measure, symmetry, |symmetry, scheduler| {
            evaluate(Sum::plain(symmetry), measure, scheduler)
        })
    }

    /// Counts the classes of solutions by the sums of `measure`, which must be
    /// [kept by](Measure::is_kept_by) the symmetry.
    pub fn histogram_distinct(
        &self,
        measure: &Measure,
        symmetry: &Symmetry,
    ) -> Result<Outcome<Histogram>, SolveError> {
        self.measured(measure, symmetry, |symmetry, scheduler| match Formula::new(symmetry) {
            Some(formula) => {
                evaluate(Sum::distinct(symmetry, formula, &scheduler.context)?, measure, scheduler)
            }
            None => {
                let list = |visit: &mut Visit<'_>| list_classes(symmetry, scheduler, visit);
                listed(measure, scheduler, list).map(|(histogram, _)| histogram)
            }
        })
    }

    fn measured(
        &self,
        measure: &Measure,
        symmetry: &Symmetry,
        job: impl FnOnce(&Symmetry, &Scheduler) -> Result<Histogram, StopReason>,
    ) -> Result<Outcome<Histogram>, SolveError> {
        if !measure.is_kept_by(symmetry) {
            return Err(SymmetryError::ChangesMeasure.into());
        }
        self.under_givens(symmetry, |solver, symmetry| {
            solver.run(Job::Usage, WORDS, |scheduler| job(symmetry, scheduler).map(filled))
        })
    }
}

fn filled(histogram: Histogram) -> Option<Histogram> {
    (!histogram.is_empty()).then_some(histogram)
}

type Visit<'a> = dyn FnMut(&[OptionId]) -> ControlFlow<()> + 'a;

/// The histogram of the solutions that `list` shows, and what it returns.
fn listed<T>(
    measure: &Measure,
    scheduler: &Scheduler,
    list: impl FnOnce(&mut Visit<'_>) -> Result<T, StopReason>,
) -> Result<(Histogram, T), StopReason> {
    let (mut histogram, mut sums, mut room) = (Histogram::default(), Vec::new(), Ok(()));
    let one = BigUint::from(1u8);
    let result = list(&mut |solution| {
        measure.add_up(solution, &mut sums);
        room = histogram.add(&sums, &one, &scheduler.context);
        if room.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    room.map(|()| (histogram, result))
}

fn histogram(
    problem: &Problem,
    measure: &Measure,
    scheduler: &Scheduler,
) -> Result<Histogram, StopReason> {
    let (seen, reply) = listed(measure, scheduler, |visit| {
        let mut task = Task::new(Job::Usage, problem).visiting(visit);
        task.measure = Some(measure.clone());
        scheduler.run(&Rc::new(task))
    })?;
    match reply {
        Reply::Histogram(histogram) => Ok(histogram),
        Reply::Parts(parts) => {
            let mut whole = Histogram::of(measure, &parts.forced);
            for (part, scheduler) in scheduler.for_parts(&parts) {
                whole =
                    whole.times(&of_residual(part, measure, &scheduler)?, &scheduler.context)?;
                if whole.is_empty() {
                    break;
                }
            }
            Ok(whole)
        }
        _ => Ok(seen),
    }
}

/// The histogram of what is left, with the forced options in its sums.
fn of_residual(
    residual: &Residual,
    measure: &Measure,
    scheduler: &Scheduler,
) -> Result<Histogram, StopReason> {
    let rest = histogram(residual.problem(), &measure.on(residual), scheduler)?;
    rest.times(&Histogram::of(measure, residual.forced()), &scheduler.context)
}

/// Each identity between counts holds for each value of the sums, since the maps keep those.
fn evaluate(sum: Sum, measure: &Measure, scheduler: &Scheduler) -> Result<Histogram, StopReason> {
    let sizes = Vec::from_iter(sum.terms.iter().map(|(_, term)| term.problem.option_count()));
    let mut totals = FxHashMap::<Box<[u64]>, BigInt>::default();
    for (number, scheduler) in scheduler.in_turn(sizes.into_iter()).enumerate() {
        let (weight, term) = &sum.terms[number];
        let folded = sum.cycles.get(number).map(|cycles| {
            measure.with(cycles.iter().map(|&(option, length)| {
                let (sum, amount) = measure.of(option);
                (sum, amount.wrapping_mul(length))
            }))
        });
        let mut parts = vec![(weight.clone(), term.part().clone())];
        if term.order() > 1 {
            let terms = vec![(weight.clone(), term.clone())];
            let alone = Sum { terms, cycles: Vec::new(), divisor: 1u8.into() };
            parts.clear();
            for broken in plan(alone, &scheduler)?.into_iter().flat_map(|plan| plan.terms) {
                parts.extend(broken.parts.into_iter().map(|part| (broken.weight.clone(), part)));
            }
        }
        let schedulers = scheduler.in_turn(std::iter::repeat_n(0, parts.len()));
        for ((weight, part), scheduler) in parts.iter().zip(schedulers) {
            let Some(residual) = term.problem.restrict(part) else { continue };
            let measure = folded.as_ref().unwrap_or(measure);
            for (sums, count) in of_residual(&residual, measure, &scheduler)?.iter() {
                *totals.entry(sums.into()).or_default() += weight * BigInt::from(count.clone());
            }
        }
    }
    let mut histogram = Histogram::default();
    for (sums, total) in totals.into_iter().filter(|(_, total)| *total != BigInt::ZERO) {
        let (count, rest) = (total.magnitude() / &sum.divisor, total.magnitude() % &sum.divisor);
        assert!(total > BigInt::ZERO && rest == BigUint::ZERO, "the terms make a whole number");
        histogram.add(&sums, &count, &scheduler.context)?;
    }
    Ok(histogram)
}
