//! What a *challenger* claims of the time: a tree with dear nodes, which runs beside the plain one.

use crate::StopReason;
use crate::methods::run::Run;
use crate::methods::task::{Job, Outlook};

/// The odds against it until its forecast is so many times better than the leader's.
const DOUBT: f64 = 9.0;
pub(super) const CAUTION: f64 = 2.0;

/// It starts when it has earned this many ticks, or that many where one solution is wanted, and so
/// many for each entry.
const STAKE: u64 = 2_000_000;
const FIRST_STAKE: u64 = 500_000;
const STAKE_ENTRY: u64 = 40;

/// A first solution takes thousands of nodes, so the odds are even when each costs this many ticks.
/// The root is the dearest, and is spread over some nodes beforehand.
const DEAR_NODE: f64 = 100_000.0;
const FIRST_NODES: f64 = 32.0;

/// The root compares each entry with every option, so many in a tick.
const PAIRS_A_TICK: f64 = 256.0;

/// Waits until the job has proved long enough.
pub(super) async fn join(run: &Run<'_>) -> Result<(), StopReason> {
    report(run);
    let stake = if run.task.job == Job::First { FIRST_STAKE } else { STAKE };
    run.context.afford(stake + STAKE_ENTRY * run.task.problem.entry_count() as u64).await
}

/// Its tree improves as it learns, so a poor forecast is not held against it. Nor is a wide gap,
/// since it meets dead ends sooner than other searches do.
pub(super) fn report(run: &Run) {
    let (task, context) = (&run.task, &run.context);
    let (doubt, leads) = if task.job == Job::First {
        let root = task.problem.entry_count() as f64 * task.problem.option_count() as f64;
        let ticks = (context.ticks() as f64).max(root / PAIRS_A_TICK);
        let price = ticks / (context.nodes() as f64 + FIRST_NODES);
        ((price / DEAR_NODE).powi(2).min(DOUBT), false)
    } else {
        let beats = |best: Outlook| {
            best.method == run.method.get()
                || context.expected_left().is_some_and(|left| CAUTION * left <= best.left)
        };
        let leads = task.outlook.get().is_some_and(beats);
        (if leads { 0.0 } else { DOUBT }, leads)
    };
    let mut signs = run.signs.borrow_mut();
    (signs.doubt, signs.hides_forecast) = (doubt, !leads);
    signs.gap = signs.gap.filter(|_| task.job != Job::First);
}
