//! The `ahead` method: a complete search for one solution that tries options before it branches.
//!
//! Its nodes are dear and few. That pays where items have few options, so that one choice forces
//! many: in Latin squares, large sudokus and colourings.

mod search;
mod state;
mod tables;
#[cfg(test)]
mod tests;
mod trials;

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use self::search::{Node, Search, Step, Waiting};
use self::state::State;
use self::tables::Tables;
use super::run::Run;
use super::task::{Ending, Reply};
use crate::budget::{Context, lock};
use crate::{OptionId, Problem, StopReason};

/// Beside other methods it takes problems whose needy items have at most so many options on
/// average. Each trial copies a state, which may take so many bytes.
const MOST_OPTIONS: usize = 12;
const LARGEST_STATE: usize = 1 << 16;

/// The ticks of setting up, for each entry and for each rival.
const ENTRY_TICKS: u64 = 20;
const RIVAL_TICKS: u64 = 3;

/// Its forecast counts once that is at most so many times what it has spent.
const IN_SIGHT: f64 = 256.0;

/// Until then it can only be lucky. The odds are even after so many dead ends.
const LUCKY: f64 = 100.0;

/// Where it suits, it is the likeliest method to answer.
const PROMISE: f64 = 1.0;

/// Whether it takes part beside others.
pub(crate) fn suits(problem: &Problem) -> bool {
    let needy = problem.items().filter(|&item| problem.item(item).min > 0);
    let (items, options) = needy.fold((0, 0), |(items, options), item| {
        (items + 1, options + problem.options_with(item).len())
    });
    options <= MOST_OPTIONS * items && State::bytes(problem.option_count(), items) <= LARGEST_STATE
}

pub(crate) async fn run(run: &Run<'_>) -> Ending {
    let Some(residual) = run.residual().await? else { return Ok(Reply::Exhausted) };
    let (problem, context) = (residual.problem(), &run.context);
    let rivals = Tables::size(problem).ok_or(StopReason::GaveUp)?;
    // A node also lists what it has taken, and a stack may have a node for each of those.
    let needs: u64 = problem.items().map(|item| u64::from(problem.item(item).min)).sum();
    let depth = needs.min(problem.option_count() as u64) as usize;
    let node = State::bytes(problem.option_count(), problem.item_count()) + 4 * depth + 200;
    let thread = 8 * problem.entry_count() + node * depth;
    context.require(4 * rivals + 12 * problem.entry_count() + thread)?;
    context.pay(ENTRY_TICKS * problem.entry_count() as u64 + RIVAL_TICKS * rivals as u64).await?;
    let tables = Tables::new(problem, context)?;
    let Some(root) = Node::root(&tables) else { return Ok(Reply::Exhausted) };
    let waiting = Mutex::new(Waiting::new(root, context.memory().min(1 << 30) / 4 / node));
    let threads = (context.memory() / 2 / (thread + 1)).clamp(1, context.threads);
    let search = |index| {
        (context.serial(), Search::new(&tables, context.seed.wrapping_add((index as u64) << 32)))
    };
    let mut searches = Vec::from_iter((0..threads).map(search));
    while !lock(&waiting).is_empty() || searches.iter().any(|(_, search)| !search.is_idle()) {
        context.pause().await?;
        let (ticks, is_solved) = (context.turn_left(), AtomicBool::new(false));
        let turn = |(own, search): &mut (Context, Search)| {
            take_turn(search, &waiting, (ticks, &is_solved), own)
        };
        let found = context.parallel(searches.iter_mut(), turn);
        if let Some(solution) = found.into_iter().flatten().next() {
            context.met(1);
            return run.show(&residual.lift(&solution)).map(|_| Reply::Enough);
        }
        report(run, &searches);
    }
    Ok(Reply::Exhausted)
}

/// Searches for about `ticks`, or until some thread has a solution.
fn take_turn(
    search: &mut Search,
    waiting: &Mutex<Waiting>,
    (ticks, is_solved): (u64, &AtomicBool),
    context: &Context,
) -> Option<Vec<OptionId>> {
    let mut spent = 0;
    while spent < ticks && !is_solved.load(Relaxed) && context.check().is_ok() {
        let step = search.step(waiting);
        let work = search.take_ticks();
        context.charge(1, work);
        spent += work;
        match step {
            Step::Searched => {}
            Step::Idle => break,
            Step::Solved(solution) => {
                is_solved.store(true, Relaxed);
                return Some(solution);
            }
        }
    }
    None
}

fn report(run: &Run, searches: &[(Context, Search)]) {
    let done: f64 = searches.iter().map(|(_, search)| search.done).sum();
    let dead_ends: u64 = searches.iter().map(|(_, search)| search.dead_ends).sum();
    let ahead = (1.0 - done).max(0.0) / done.max(1e-99);
    run.context.expect(ahead * run.context.ticks() as f64);
    let mut signs = run.signs.borrow_mut();
    signs.hides_forecast = ahead > IN_SIGHT;
    signs.promise = PROMISE;
    signs.doubt = if signs.hides_forecast { dead_ends as f64 / LUCKY } else { 0.0 };
}
