//! Backtracking, written once for every tree strategy.
//!
//! A strategy supplies a [`Space`]. A [`Walk`] explores it without recursion and can pause, and
//! can give its untried branches away as sub-problems. `parallel` runs walks on many threads.

#[cfg(test)]
mod balance;
mod chooser;
mod parallel;
mod space;
mod task;
#[cfg(test)]
mod tests;
mod walk;

pub(crate) use chooser::Chooser;
pub(crate) use parallel::{count_parts, each, first};
pub(crate) use space::{Found, Goal, MOST_BRANCHES, Node, Space};
pub(crate) use walk::{Walk, Walker, walk};

use crate::budget::Context;
use crate::methods::bits::Bits;
use crate::methods::links::Links;
use crate::{Problem, Strategy};

/// A plain count by one tree strategy, for other strategies' tests to compare with.
#[cfg(test)]
pub(crate) fn count(
    problem: &Problem,
    strategy: Strategy,
    context: &Context,
) -> Result<crate::BigUint, crate::StopReason> {
    let tally = count_parts(problem, vec![Default::default()], strategy, false, context);
    tally.stopped.map_or(Ok(tally.solutions.into()), Err)
}

/// The search space of `problem` under `links`, or else under `bits`.
pub(crate) fn space(
    problem: &Problem,
    strategy: Strategy,
    context: &Context,
) -> Box<dyn Space + Send> {
    match strategy {
        Strategy::Links => Box::new(Links::new(problem, context)),
        _ => Box::new(Bits::new(problem, context)),
    }
}
