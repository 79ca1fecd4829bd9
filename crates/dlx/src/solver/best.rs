//! The cheapest solutions.

use std::rc::Rc;

use super::Solver;
use super::first::first;
use crate::budget::lock;
use crate::methods::{Incumbents, Job, Reply, Task};
use crate::schedule::{Choice, Scheduler};
use crate::simplify::Parts;
use crate::{Answer, Method, OptionId, Outcome, Problem, SolveError, StopReason, Strategy};

/// A solution with its cost.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cheapest {
    /// The sum of its options' costs.
    pub cost: i64,
    /// Its options, sorted.
    pub options: Vec<OptionId>,
}

impl Solver {
    /// Finds a solution than which none costs less. Costs may be negative.
    ///
    /// `links` and `bits` share their time with a branch and bound, and `memo` turns to that if
    /// its table would not fit.
    pub fn best(&self) -> Result<Outcome<Cheapest>, SolveError> {
        let mut found = None;
        let Outcome { answer, stats } = self.cheapest(1, |cheapest| found = Some(cheapest))?;
        Ok(Outcome::new(answer.map(|_| found.expect("there is a solution")), stats))
    }

    /// Shows `visit` the `limit` cheapest solutions, and at least one, in order of cost. The answer
    /// is their number.
    ///
    /// A job that is stopped still shows the cheapest that it has met. Its
    /// [`bound`](crate::Stats::bound) says how much cheaper another could be.
    pub fn cheapest(
        &self,
        limit: usize,
        mut visit: impl FnMut(Cheapest),
    ) -> Result<Outcome<u64>, SolveError> {
        let (mut bound, mut best_cost) = (least_possible(&self.problem), None);
        let mut outcome =
            self.answer(Job::Best, "find a cheapest solution", |scheduler, residual| {
                let (incumbents, end) = rank(residual.problem(), limit.max(1), scheduler);
                let forced = self.problem.total_cost(residual.forced());
                bound = forced.saturating_add(incumbents.bound());
                best_cost = incumbents.least().map(|cost| forced + cost);
                let count = incumbents.solutions.len() as u64;
                for (cost, solution) in incumbents.solutions {
                    visit(Cheapest { cost: forced + cost, options: residual.lift(&solution) });
                }
                end.map(|()| (count > 0).then_some(count))
            })?;
        outcome.stats.best_cost = best_cost;
        outcome.stats.bound = (outcome.answer != Answer::Unsolvable).then_some(bound);
        Ok(outcome)
    }
}

/// A bound that takes no search.
fn least_possible(problem: &Problem) -> i64 {
    problem.options().map(|option| problem.cost(option).min(0)).sum()
}

/// What is known of the `wanted` cheapest solutions, and whether that is all.
fn rank(
    problem: &Problem,
    wanted: usize,
    scheduler: &Scheduler,
) -> (Incumbents, Result<(), StopReason>) {
    let mut incumbents = Incumbents::new(wanted);
    incumbents.floor = least_possible(problem);
    let is_free = problem.options().all(|option| problem.cost(option) == 0);
    if scheduler.choice == Choice::AUTO && wanted == 1 && is_free {
        let keep = |(found, _): (Option<_>, _)| incumbents.solutions.extend(found.map(|s| (0, s)));
        let end = first(Job::First, problem, scheduler).map(keep);
        return (incumbents, end);
    }
    let task = Rc::new(Task::new(Job::Best, problem));
    *lock(&task.incumbents) = incumbents;
    let ending = scheduler.run(&task);
    let mut incumbents = std::mem::replace(&mut *lock(&task.incumbents), Incumbents::new(wanted));
    let end = match ending {
        Ok(Reply::Parts(parts)) => rank_parts(problem, &parts, &mut incumbents, scheduler),
        Err(StopReason::Memory | StopReason::GaveUp)
            if scheduler.choice == Choice::Strategy(Strategy::Memo) =>
        {
            return rank(problem, wanted, &scheduler.by(Choice::Only(Method::Bound)));
        }
        ending => ending.map(drop),
    };
    if let Some(least) = incumbents.least().filter(|_| end.is_ok()) {
        incumbents.floor = least;
    }
    (incumbents, end)
}

/// Finds one cheapest solution part by part. If that is stopped, the parts that are done improve
/// what `whole` had before.
fn rank_parts(
    problem: &Problem,
    parts: &Parts,
    whole: &mut Incumbents,
    scheduler: &Scheduler,
) -> Result<(), StopReason> {
    let earlier = whole.solutions.pop_first().map(|(_, options)| options);
    let (mut options, mut end) = (Some(parts.forced.clone()), Ok(()));
    let mut floor = problem.total_cost(&parts.forced);
    for (part, scheduler) in scheduler.for_parts(parts) {
        let mut incumbents = Incumbents::new(1);
        incumbents.floor = least_possible(part.problem());
        if end.is_ok() {
            (incumbents, end) = rank(part.problem(), 1, &scheduler);
        }
        floor = floor.saturating_add(incumbents.bound());
        let found = incumbents.solutions.pop_first().map(|(_, solution)| part.lift(&solution));
        if found.is_none() && end.is_ok() {
            return Ok(());
        }
        let kept = earlier.as_ref().map(|earlier| {
            let own = part.problem().options().map(|option| part.original(option));
            own.filter(|option| earlier.binary_search(option).is_ok()).collect::<Vec<_>>()
        });
        let best = [found, kept].into_iter().flatten().min_by_key(|s| problem.total_cost(s));
        options = options.zip(best).map(|(mut options, best)| {
            options.extend(best);
            options
        });
    }
    whole.floor = whole.floor.max(floor);
    whole.solutions.extend(options.map(|mut options| {
        options.sort_unstable();
        (problem.total_cost(&options), options)
    }));
    end
}
