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

use self::system::System;
use self::work::{Halt, Work};
use super::run::Run;
use super::task::{Ending, Reply};
use crate::budget::Context;
use crate::{Problem, StopReason};

/// The ticks of making the system, for each entry.
const SET_UP: u64 = 15;

/// Each try at an argument gets this many times the steps of the last.
const GROWTH: u64 = 6;

/// The odds against weights at first, and once the first tries have failed.
const DOUBT: [f64; 2] = [2.0, 15.0];

/// One way of looking for weights on the variables of a system. With the flag, it goes on to look
/// for smaller ones.
type Argument = fn(&System, bool, &mut Work) -> Result<Option<Obstruction>, Halt>;

const ARGUMENTS: [Argument; 3] =
    [equations::on_exact_items, relax::inequality, equations::on_all_items];

/// The steps that an argument gets at first, a few dozen passes, and at most, about a second's.
/// A step is about one entry read.
fn steps(problem: &Problem) -> (u64, u64) {
    let size = (problem.entry_count() + problem.item_count()) as u64;
    (24 * size + 50_000, (2_000 * size).clamp(1_000_000, 150_000_000).max(32 * size))
}

/// Tries each argument with ever more steps, until it has come to its end.
pub(crate) async fn run(run: &Run<'_>) -> Ending {
    let Some(residual) = run.residual().await? else { return Ok(Reply::Exhausted) };
    let (problem, context) = (residual.problem(), &run.context);
    run.signs.borrow_mut().doubt = DOUBT[0];
    context.pay(SET_UP * problem.entry_count() as u64).await?;
    if Obstruction::starved_item(problem).is_some() {
        return Ok(Reply::Exhausted);
    }
    let system = System::new(problem, None, context)?.ok_or(StopReason::Memory)?;
    let ((mut steps, most), mut open) = (steps(problem), ARGUMENTS.to_vec());
    while !open.is_empty() {
        for argument in std::mem::take(&mut open) {
            context.afford(work::ticks(steps)).await?;
            match argument(&system, false, &mut Work::new(context, steps)) {
                Ok(Some(found)) if system.spread(&found).holds(problem) => {
                    return Ok(Reply::Exhausted);
                }
                Err(Halt::Stopped(reason)) => return Err(reason),
                Err(Halt::Spent) if steps < most => open.push(argument),
                Ok(_) | Err(Halt::Spent) => {}
            }
        }
        steps = most.min(GROWTH * steps);
        run.signs.borrow_mut().doubt = DOUBT[1];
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
    for argument in ARGUMENTS {
        match argument(&system, true, &mut Work::new(context, steps(problem).1)) {
            Ok(found) => match found.map(|found| system.spread(&found)) {
                Some(found) if found.holds(problem) => return Ok(Some(found)),
                _ => {}
            },
            Err(Halt::Spent) => {}
            Err(Halt::Stopped(reason)) => return Err(reason),
        }
    }
    Ok(None)
}
