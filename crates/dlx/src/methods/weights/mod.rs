//! Arguments that prove, without a search, that a problem has no solution.
//!
//! Each is a weight on every item. Adding up the weights of a solution option by option, and again
//! item by item, must give one total; an [`Obstruction`] is a choice of weights for which it
//! cannot. Elimination finds those that work as equations, and gradient descent on the linear
//! relaxation those that work as inequalities. Neither is trusted: only weights that pass
//! [`Obstruction::holds`] leave this module.

mod eliminate;
mod equations;
mod obstruction;
mod relax;
mod round;
mod system;
#[cfg(test)]
mod tests;
mod work;

pub use obstruction::Obstruction;

use std::cell::Cell;

use self::system::System;
use self::work::{Halt, Work};
use super::run::Run;
use super::task::{Ending, Reply};
use crate::budget::Context;
use crate::{Problem, StopReason};

/// The ticks of making the system, for each entry.
const SET_UP: u64 = 15;

/// Weights that exist are mostly found within a few passes: the odds against them rise after
/// so many ticks for each entry, and so many besides.
const PATIENCE_ENTRY: f64 = 40.0;
const PATIENCE_BASE: f64 = 1e6;

/// While weights seem near it has so many times that patience, and claims so many further shares.
const NEAR_PATIENCE: f64 = 8.0;
const NEAR_PROMISE: f64 = 3.0;

/// The ways of looking for weights on the variables of a system.
#[derive(Clone, Copy)]
enum Argument {
    ExactItems,
    Inequality,
    AllItems,
}

impl Argument {
    const ALL: [Self; 3] = [Self::ExactItems, Self::Inequality, Self::AllItems];

    /// Looks for about a second at most. With `tidy` it goes on to look for smaller weights.
    async fn find(
        self,
        (problem, system): (&Problem, &System),
        (tidy, is_near): (bool, &Cell<bool>),
        context: &Context,
    ) -> Result<Option<Obstruction>, StopReason> {
        // A step is about one entry read.
        let size = (problem.entry_count() + problem.item_count()) as u64;
        let work =
            &mut Work::new(context, (2_000 * size).clamp(1_000_000, 150_000_000).max(32 * size));
        let found = match self {
            Self::ExactItems => equations::on_exact_items(system, tidy, work).await,
            Self::Inequality => relax::inequality(system, (tidy, is_near), work).await,
            Self::AllItems => equations::on_all_items(system, tidy, work).await,
        };
        match found {
            Ok(found) => {
                Ok(found.map(|found| system.spread(&found)).filter(|found| found.holds(problem)))
            }
            Err(Halt::Spent) => Ok(None),
            Err(Halt::Stopped(reason)) => Err(reason),
        }
    }
}

/// Follows the arguments side by side, since any of them may be the slow one.
pub(crate) async fn run(run: &Run<'_>) -> Ending {
    let (context, entries) = (&run.context, run.task.problem.entry_count());
    let (patience, is_near) = (PATIENCE_BASE + PATIENCE_ENTRY * entries as f64, Cell::new(false));
    run.signs.borrow_mut().patience = Some(patience);
    let Some(residual) = run.residual().await? else { return Ok(Reply::Exhausted) };
    let problem = residual.problem();
    context.pay(SET_UP * problem.entry_count() as u64).await?;
    if Obstruction::starved_item(problem).is_some() {
        return Ok(Reply::Exhausted);
    }
    let system = System::new(problem, None, context)?.ok_or(StopReason::Memory)?;
    let contexts = Argument::ALL.map(|_| context.child(None, None));
    let start = |(argument, own): (Argument, _)| {
        (own, Box::pin(argument.find((problem, &system), (false, &is_near), own)))
    };
    let mut open = Vec::from_iter(Argument::ALL.into_iter().zip(&contexts).map(start));
    while let Some(next) = (0..open.len()).min_by_key(|&at| open[at].0.ticks()) {
        context.pause().await?;
        let (own, argument) = &mut open[next];
        match own.take_turn(context.turn_left(), argument.as_mut()) {
            Ok(found) if found.as_ref().is_ok_and(Option::is_none) => drop(open.remove(next)),
            Ok(found) => return found.map(|_| Reply::Exhausted),
            Err(_) => {}
        }
        let (times, promise) =
            if is_near.get() { (NEAR_PATIENCE, NEAR_PROMISE) } else { (1.0, 0.0) };
        let mut signs = run.signs.borrow_mut();
        (signs.patience, signs.promise) = (Some(times * patience), promise);
    }
    Err(StopReason::GaveUp)
}

/// Small weights that prove there is no solution, equal within each of `classes`.
pub(crate) fn plainest(
    problem: &Problem,
    classes: Option<&[u32]>,
    context: &Context,
) -> Result<Option<Obstruction>, StopReason> {
    context.check()?;
    if let Some(found) = Obstruction::starved_item(problem) {
        return Ok(Some(found));
    }
    let Some(system) = System::new(problem, classes, context)? else { return Ok(None) };
    let how = (true, &Cell::new(false));
    let find = |argument: Argument| context.finish(argument.find((problem, &system), how, context));
    Argument::ALL.into_iter().find_map(|argument| find(argument).transpose()).transpose()
}
