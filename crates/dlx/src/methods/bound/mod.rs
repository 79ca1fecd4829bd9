//! Branch and bound for the cheapest solutions.
//!
//! At each node `simplex` solves the linear relaxation, and `prices` turns its prices into a bound
//! that holds whatever the rounding. That cuts the node off, or rules out dear options. If few
//! options are left, `gap_tree` searches them with far cheaper nodes; if not, `branch` splits the
//! node. Each thread is a `plunge` that plunges from the most promising node of one `backlog`.
//! Beside them `deepen` runs trees from the root.

mod backlog;
mod branch;
mod deepen;
mod gap_tree;
mod inverse;
mod open;
mod packed;
mod plunge;
mod prices;
mod simplex;
#[cfg(test)]
mod tests;

use std::pin::Pin;
use std::sync::Mutex;

use self::backlog::Backlog;
use self::deepen::{Depth, deepen};
use self::plunge::Plunger;
use super::run::Run;
use super::task::{Ending, Reply};
use crate::StopReason;
use crate::budget::lock;

/// The ticks of setting up, for each entry.
const SET_UP: u64 = 24;

/// Deepening has the time to itself for so many times the root's ticks, and then half of it, or
/// this share while it looks out of reach.
const HEAD_START: f64 = 8.0;
const OUT_OF_REACH: f64 = 0.1;

/// Once there is a solution it is the likeliest to answer, as no other method bounds costs.
const PROMISE: f64 = 5.0;

type Work<'a> = Pin<Box<dyn Future<Output = Result<(), StopReason>> + Send + 'a>>;

pub(crate) async fn run(run: &Run<'_>) -> Ending {
    let Some(residual) = run.residual().await? else { return Ok(Reply::Exhausted) };
    let (task, context) = (&run.task, &run.context);
    context.pay(SET_UP * residual.problem().entry_count() as u64).await?;
    let backlog = Backlog::new(&task.problem, residual, &task.incumbents, context);
    let mut first = Plunger::new(&backlog, context);
    let Some(moves) = first.start().await? else { return Ok(Reply::Exhausted) };
    let (deepened, own) = (Mutex::new(Depth::START), context.serial().child(None, None));
    let work: Work = Box::pin(deepen((&first.open, &moves), &deepened, &backlog, own.clone()));
    let (mut deepening, mut searches) = (Some((own, work)), Vec::new());
    let most = (context.memory() / 2 / first.bytes()).clamp(1, context.threads);
    // The ticks that deepening is owed.
    let mut credit = HEAD_START / 2.0 * context.ticks() as f64;
    loop {
        let floors = (lock(&deepened).floor, backlog.floor().unwrap_or(i64::MAX));
        if backlog.cuts_off(floors.0.max(floors.1)) {
            return Ok(Reply::Exhausted);
        }
        backlog.raise_floor(floors.0.max(floors.1));
        context.with_all_memory().require(lock(&task.incumbents).bytes())?;
        task.is_solvable.set(task.is_solvable.get() || lock(&task.incumbents).least().is_some());
        run.signs.borrow_mut().promise = if task.is_solvable.get() { PROMISE } else { 0.0 };
        context.pause().await?;
        let ticks = context.turn_left().min(context.span() / 8 + 100_000);
        let deepens = deepening.as_mut().filter(|_| credit > 0.0);
        let threads = context.threads_now().min(most + 1) - usize::from(deepens.is_some());
        while searches.len() < threads.min(most).min(backlog.len()) {
            let own = context.serial().child(None, None);
            let work: Work = Box::pin(first.fork(searches.len(), own.clone()).run());
            searches.push((own, work));
        }
        let share =
            if lock(&deepened).is_out_of_reach(backlog.limit()) { OUT_OF_REACH } else { 0.5 };
        credit += (share * context.threads_now() as f64).min(1.0) * ticks as f64;
        credit -= f64::from(u8::from(deepens.is_some())) * ticks as f64;
        let works = deepens.into_iter().chain(searches.iter_mut().take(threads));
        let turns = context.parallel(works, |(own, work)| own.take_turn(ticks, work.as_mut()));
        // Only deepening comes to an end by itself.
        for end in turns.into_iter().flatten() {
            end?;
            deepening = None;
        }
    }
}
