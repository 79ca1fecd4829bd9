//! The `components` method: a count by a search that splits what is left into parts which share no
//! item, counts each by itself, and remembers the counts.
//!
//! `layout` joins the options into a tree, by pairs that share much. The search always branches on
//! an item that holds the two halves of a component together, so its cost follows the widest cut
//! of that tree, where a sweep's follows that of a line.

mod cache;
mod counter;
mod layout;
mod state;
#[cfg(test)]
mod tests;

use self::counter::Counter;
use self::layout::Layout;
use super::run::Run;
use super::task::Ending;
use crate::{Problem, Residual, StopReason};

/// A problem whose middle item has more options than this does not fall apart.
const MOST_OPTIONS: usize = 7;

/// The odds against it until it has a forecast, and the ticks for each entry after which they rise.
const DOUBT: f64 = 2.0;
const PATIENCE: f64 = 2_000.0;

/// The bytes of the layout and the search, for each entry.
const ENTRY_BYTES: usize = 128;

/// The ticks between two looks at the share that is done, and those before a first forecast.
const SLICE: u64 = 200_000;
const FIRST_FORECAST: f64 = 1.5e6;

/// It leaves a count to a method that is forecast to be so many times quicker.
const HOPELESS: f64 = 1e4;

/// Its odds are even when it hopes to be so many times quicker than the leader.
const CAUTION: f64 = 8.0;

pub(crate) async fn run(run: &Run<'_>) -> Ending {
    let context = &run.context;
    let entries = run.task.problem.entry_count();
    context.require(ENTRY_BYTES * entries)?;
    run.signs.borrow_mut().doubt = DOUBT;
    run.signs.borrow_mut().patience = Some(PATIENCE * entries as f64);
    let count = async |residual: &Residual, more: usize| {
        let layout = Layout::new(residual.problem(), context).await?;
        let (mut counter, start) = (Counter::new(&layout, context), context.ticks());
        // The ticks and the share at the first look.
        let (mut first, mut leads) = (None, false);
        loop {
            if let Some(count) = counter.run(context.turn_left().min(SLICE), context)? {
                return Ok(count);
            }
            let now = ((context.ticks() - start) as f64, counter.share().max(1e-99));
            let (spent, first) = (now.0, *first.get_or_insert(now));
            if spent >= FIRST_FORECAST.max(4.0 * first.0) {
                let all = |left: f64| left + more as f64 * (spent + left);
                let hoped = all(forecast(first, now).min((layout.ticks - spent).max(spent / 2.0)));
                let sure = all(spent * (1.0 - now.1) / now.1);
                let rival = run.rival().map(|best| best.left);
                if rival.is_some_and(|left| hoped > HOPELESS * left) {
                    return Err(StopReason::GaveUp);
                }
                // Cuts widen towards the top, so what is hoped for earns a stake but not the lead.
                leads |= !run.has_rivals || rival.is_some_and(|left| sure < left);
                let mut signs = run.signs.borrow_mut();
                (signs.patience, signs.doubt) =
                    (None, rival.map_or(0.0, |left| CAUTION * hoped / left));
                if leads {
                    signs.doubt = 0.0;
                    context.expect(sure);
                }
            }
            context.pause().await?;
        }
    };
    run.count_parts(count).await
}

/// The ticks that it hopes are left, from the ticks and the share at two times. Remembered counts make later
/// branches quicker than the first, so the ticks grow as some power of the share, below 1.
fn forecast(first: (f64, f64), (spent, done): (f64, f64)) -> f64 {
    let power = (spent / first.0).ln() / (done / first.1).ln().max(1e-9);
    spent * (done.powf(-power.min(1.0)) - 1.0)
}

/// Whether most items have few options.
pub(crate) fn suits(problem: &Problem) -> bool {
    let lengths = problem.items().map(|item| problem.options_with(item).len());
    2 * lengths.filter(|&length| length > MOST_OPTIONS).count() < problem.item_count()
}
