//! How `auto` counts.
//!
//! `bits` visits every solution very quickly, and `memo` visits none but needs a narrow problem.
//! After a moment of `bits`, both are forecast, and the cheaper one runs. Forecasts can be far
//! out, so it runs only for a few times what the other should take; then they swap, with ever
//! longer turns. Looking ahead and wrong guesses thus cost a bounded share of the best choice.
//! Where symmetry could make `bits` the cheaper, or cheaper still, it is looked for first.

use std::time::{Duration, Instant};

use super::attempt::Attempt;
use super::{Sum, count_by_learning};
use crate::budget::Context;
use crate::estimate::{self, Estimate, Sampler};
use crate::methods::memo::{self, Counter};
use crate::methods::weights::{self, Effort};
use crate::symmetry::{LIKELY_GAIN, Shortcut};
use crate::{Problem, StopReason, Strategy, Subproblem, tree};

/// Rough costs in seconds: of ordering a problem for `memo`, for each entry and besides,
/// and of one unit of its forecast work.
const ORDER_ENTRY: f64 = 1e-7;
const ORDER_BASE: f64 = 2e-4;
const MEMO_MOVE: f64 = 1.8e-8;

/// With so few entries `bits` soon slices. It then takes this share of what a sample suggests,
/// and a node is no dearer than a unit of `memo`'s work.
const SLICED_ENTRIES: usize = 1_500;
const SLICED_SHARE: f64 = 0.5;

/// Longer than any turn needs to be.
const FOR_EVER: f64 = 1e9;

/// Gives `attempt` at most `seconds`, and is `None` if that was not enough.
fn within<T>(
    seconds: f64,
    context: &Context,
    attempt: impl FnOnce(&Context) -> Result<T, StopReason>,
) -> Result<Option<T>, StopReason> {
    let mut turn = context.within(Duration::from_secs_f64(seconds.min(FOR_EVER)));
    turn.share = context.share;
    let before = context.share_reported();
    match attempt(&turn) {
        Ok(value) => Ok(Some(value)),
        Err(_) => context.check().map(|()| context.retract_share(before)).map(|()| None),
    }
}

pub(super) fn finish(
    sum: &mut Sum,
    problem: &Problem,
    strategy: &mut Strategy,
    context: &Context,
) -> Result<(), StopReason> {
    *strategy = Strategy::Bits;
    if context.rule.is_some() {
        return sum.by_tree(problem, Strategy::Bits, context);
    }
    let setup = ORDER_BASE + ORDER_ENTRY * problem.entry_count() as f64;

    let Some(glance) = glance(sum, problem, setup, context)? else { return Ok(()) };

    // The part with the fewest choices made stands for all.
    let widest = sum.parts.iter().min_by_key(|part| part.forced.len());
    let sample = widest.and_then(|part| problem.restrict(part));
    let sample = sample.as_ref().map_or(problem, |residual| residual.problem());
    let parts = sum.parts.len() as f64;
    let is_whole = sum.parts == [Subproblem::default()];
    let (tree_seconds, mut met_solutions) =
        forecast_tree(sample, setup, glance.node_seconds, context);
    // A short sample that met no solution missed the deep branches that a search gets stuck in.
    let (sampled, doubt) = (tree_seconds * parts, if met_solutions { 1.0 } else { 1000.0 });
    let (pace, node_seconds) = match sample.entry_count() {
        ..=SLICED_ENTRIES => (SLICED_SHARE, MEMO_MOVE),
        _ => (1.0, glance.node_seconds),
    };
    let mut tree_seconds = pace * (glance.seconds / 8.0).clamp(sampled, doubt * sampled);
    let (mut attempt, mut shortcut) = (None, None);
    let mut may_break = is_whole && !sum.resumable;

    let mut counter = None;
    // Until `memo` is forecast: a search that is over sooner than this would not repay forecasting
    // it.
    let mut memo_seconds = 8.0 * setup * parts;
    let mut doubted = met_solutions;
    loop {
        let seconds = tree_seconds.min(memo_seconds);
        if !doubted && seconds > 32.0 * setup {
            doubted = true;
            if weights::hopeless(problem, context, Effort::Cheap)? {
                sum.parts.clear();
                return Ok(());
            }
        }
        if is_whole && seconds > 1.0 && !met_solutions {
            met_solutions = is_plainly_solvable(problem, seconds, context)?;
            if !met_solutions && settle_rare(sum, problem, seconds, strategy, context)? {
                return Ok(());
            }
        }
        let gain = if counter.is_some() && seconds > 8.0 * setup { LIKELY_GAIN } else { 1.0 };
        if may_break && tree_seconds / gain <= memo_seconds {
            may_break = false;
            let time = Duration::from_secs_f64((seconds / 50.0).max(4.0 * setup).min(FOR_EVER));
            shortcut = Shortcut::find(problem, seconds / glance.node_seconds, time, context);
            if let Some(shortcut) = &shortcut {
                (attempt, tree_seconds) = (None, shortcut.nodes() * node_seconds);
            }
        } else if tree_seconds <= memo_seconds {
            *strategy = Strategy::Bits;
            let attempt = attempt.get_or_insert_with(|| match &shortcut {
                Some(shortcut) => Attempt::by(shortcut, context),
                None => Attempt::new(sum, true),
            });
            let turn = (2.5 * memo_seconds).max(4.0 * tree_seconds);
            let (before, mut done) = (context.share_reported(), 0.0);
            let count = |turn: &Context| {
                let result = attempt.run(sum, problem, turn, context);
                done = (context.share_reported() - before) / context.share;
                result
            };
            if within(turn, context, count)?.is_some() {
                return Ok(());
            }
            tree_seconds = if done > 0.3 { turn } else { 4.0 * turn };
        } else if let Some(counter) = &mut counter {
            let turn = (8.0 * memo_seconds).clamp(tree_seconds / 4.0, 1.5 * tree_seconds);
            *strategy = Strategy::Memo;
            let count = |part: &Problem, turn: &Context| match is_whole {
                true => Counter::count(counter, turn),
                false => memo::count(part, turn),
            };
            let waiting = sum.parts.len();
            if within(turn, context, |turn| sum.part_by_part(problem, turn, count))?.is_some() {
                return Ok(());
            }
            attempt.take_if(|_| sum.parts.len() < waiting);
            memo_seconds = (4.0 * turn).max(2.0 * tree_seconds);
        } else {
            let turn = tree_seconds / parts / 4.0;
            counter = within(turn.max(8.0 * setup), context, |turn| Counter::new(sample, turn))?;
            memo_seconds = match &counter {
                Some(counter) => parts * (setup + MEMO_MOVE * counter.work()),
                None => 4.0 * tree_seconds,
            };
        }
    }
}

/// What the first moment of `bits` says of the whole search.
struct Glance {
    node_seconds: f64,
    /// By the share of the tree that it left behind; 0 when that says nothing.
    seconds: f64,
}

/// Runs `bits` on one thread for `seconds`, and is `None` if that finished the count.
fn glance(
    sum: &mut Sum,
    problem: &Problem,
    seconds: f64,
    context: &Context,
) -> Result<Option<Glance>, StopReason> {
    let (start, before) = (Instant::now(), context.share_reported());
    let mut turn = context.serial().within(Duration::from_secs_f64(seconds));
    turn.share = context.share;
    if Attempt::new(sum, false).run(sum, problem, &turn, context).is_ok() {
        return Ok(None);
    }
    context.check()?;
    let (took, done) = (start.elapsed().as_secs_f64(), context.share_reported() - before);
    context.retract_share(before);
    let telling = context.share > 0.0 && turn.nodes() > 0;
    let seconds = if telling { took * context.share / done.max(f64::EPSILON) } else { 0.0 };
    Ok(Some(Glance { node_seconds: took / turn.nodes().max(1) as f64, seconds }))
}

/// The seconds that `bits` would take on one thread, and whether the sample met a solution.
/// Sampling takes about a hundredth of that time, within bounds that follow the problem's size.
fn forecast_tree(
    problem: &Problem,
    setup: f64,
    node_seconds: f64,
    context: &Context,
) -> (f64, bool) {
    let start = Instant::now();
    let probe = context.serial().within(Duration::from_secs_f64(2.0 * setup));
    let sampler = Sampler::new(problem, Strategy::Bits, &probe);
    let trials = estimate::trials(sampler, &probe, |trials| {
        let seconds = Estimate::from_trials(trials, 1).seconds.value.to_f64();
        trials.len() >= 16 || trials.len() >= 3 && start.elapsed().as_secs_f64() * 100.0 > seconds
    });
    if trials.is_empty() {
        // Not one path reached its end, so the tree is deep.
        return (1000.0 * setup, false);
    }
    let estimate = Estimate::from_trials(&trials, 1);
    // One interruption of the thread inflates the sample's own timing by the weight of a node.
    let by_nodes = estimate.nodes.value.to_f64() * node_seconds;
    let seconds = estimate.seconds.value.to_f64().min(by_nodes).clamp(setup, FOR_EVER);
    (seconds, estimate.solutions.value.to_f64() > 0.0)
}

/// Whether `bits` finds a solution in a small share of `seconds`.
fn is_plainly_solvable(
    problem: &Problem,
    seconds: f64,
    context: &Context,
) -> Result<bool, StopReason> {
    let search = |turn: &Context| tree::first(problem, Strategy::Bits, &turn.child(None));
    Ok(matches!(within((seconds / 50.0).min(0.2), context, search)?, Some(Some(_))))
}

/// Spends a small share of `seconds` on the ways that suit a problem with few solutions or none,
/// and returns whether one of them finished the count.
fn settle_rare(
    sum: &mut Sum,
    problem: &Problem,
    seconds: f64,
    strategy: &mut Strategy,
    context: &Context,
) -> Result<bool, StopReason> {
    let share = (seconds / 50.0).min(30.0);
    if within(share, context, |turn| weights::hopeless(problem, turn, Effort::Thorough))?
        == Some(true)
    {
        sum.parts.clear();
        return Ok(true);
    }
    let learnt = within(share, context, |turn| sum.part_by_part(problem, turn, count_by_learning))?;
    if learnt.is_some() {
        *strategy = Strategy::Learn;
    }
    Ok(learnt.is_some())
}
