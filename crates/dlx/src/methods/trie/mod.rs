//! The `trie` method: a search that branches on colours, as a crossword is filled letter by letter.
//!
//! It suits a problem whose options fall into *tables*, exactly-once items that are tied together
//! mainly by colours. What is left of a table under some colours is a node of a trie, which is
//! built once, when it is first needed. A step of the search is then a few look-ups, however many
//! options it rules out.

mod search;
mod tables;
#[cfg(test)]
pub(crate) mod tests;

use std::ops::ControlFlow;

use self::search::Speller;
use self::tables::Tables;
use super::run::Run;
use super::task::{Ending, Reply};
use crate::{OptionId, Problem, Residual, StopReason};

/// The ticks of finding the tables and their roots, for each entry.
const SET_UP: u64 = 30;

/// It goes first for so many ticks for each entry, which the others would spend on setting up.
const HEAD_START: u64 = 120;

/// Tables of fewer options than this, on average, are as quickly searched option by option.
const FEWEST_OPTIONS: usize = 32;

/// Whether the needy items are large, and the middle option has about as many colours as other items.
pub(crate) fn suits(problem: &Problem) -> bool {
    let needy = || problem.items().filter(|&item| problem.item(item).min > 0).count();
    let is_colourful = |option| {
        let entries = problem.entries(OptionId::new(option));
        2 * entries.iter().filter(|entry| entry.colour.is_some()).count() >= entries.len()
    };
    let options = problem.option_count();
    options >= FEWEST_OPTIONS && is_colourful(options / 2) && options >= FEWEST_OPTIONS * needy()
}

pub(crate) async fn run(run: &Run<'_>) -> Ending {
    if run.task.job.is_count() {
        let count = async |residual: &Residual, more: usize| {
            let mut count = 0u64;
            let note = |_: &[OptionId]| {
                count += 1;
                run.met(1);
                Ok(ControlFlow::Continue(()))
            };
            search(run, residual, more, note).await.map(|_| count.into())
        };
        return run.count_parts(count).await;
    }
    let Some(residual) = run.residual().await? else { return Ok(Reply::Exhausted) };
    search(run, residual, 0, |solution| run.show(&residual.lift(solution))).await
}

/// Shows `visit` the solutions. The forecast allows for `more` searches like this one.
async fn search(
    run: &Run<'_>,
    residual: &Residual,
    more: usize,
    mut visit: impl FnMut(&[OptionId]) -> Result<ControlFlow<()>, StopReason>,
) -> Ending {
    let (problem, context) = (residual.problem(), &run.context);
    let head_start = context.ticks() + HEAD_START * problem.entry_count() as u64;
    run.signs.borrow_mut().is_surging = true;
    context.pay(SET_UP * problem.entry_count() as u64).await?;
    let mut speller = Speller::new(Tables::new(problem, context).ok_or(StopReason::GaveUp)?);
    let start = context.ticks();
    loop {
        let solution = speller.run(context.turn_left().min(200_000), context)?;
        if let Some(solution) = solution {
            context.met(1);
            if visit(solution)?.is_break() {
                return Ok(Reply::Enough);
            }
        } else if speller.is_finished() {
            return Ok(Reply::Exhausted);
        }
        if context.turn_left() == 0 {
            let (spent, done) = ((context.ticks() - start) as f64, speller.share());
            context.expect(spent * (1.0 + more as f64 - done) / done.max(1e-99));
            let mut signs = run.signs.borrow_mut();
            (signs.gap, signs.is_surging) =
                (Some(speller.gap as f64), context.ticks() < head_start);
        }
        context.pause().await?;
    }
}
