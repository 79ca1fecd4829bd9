//! A tree method at work: `links` or `bits`, which visit every solution.
//!
//! A count that looks long enough asks for a symmetry, and starts again on the branches that
//! stand for all others.

mod forecast;

use std::ops::ControlFlow;
use std::rc::Rc;

use num_bigint::BigUint;

use self::forecast::Forecaster;
use super::run::Run;
use super::task::{Ending, Job, Reply};
use crate::symmetry::{LIKELY_GAIN, ShortcutSource, breaking_ticks};
use crate::tree::{Goal, Tree, TreeSearch};
use crate::{Method, StopReason, Subproblem};

/// Looking for a symmetry takes about these ticks for each entry, and is tried on a search that is
/// forecast to take several times as long.
const SYMMETRY_TICKS: f64 = 200.0;
const SYMMETRY_BASE: f64 = 3e5;
const WORTH_A_LOOK: f64 = 4.0;

/// Without a sample, a search is trusted to last this many times as long as it has.
const PATIENCE: f64 = 16.0;

/// Parts, each of whose solutions stands for so many.
type Weighted = Vec<(usize, Vec<Subproblem>)>;

/// The searches of such parts.
type Terms = Vec<(usize, Rc<TreeSearch>)>;

pub(crate) async fn run(run: &Run<'_>, tree: Tree) -> Ending {
    let (task, context) = (&run.task, &run.context);
    context.afford(Tree::set_up(&task.problem)).await?;
    let mut terms = start(run, tree, vec![(1, task.parts.clone())]);
    if task.is_resumable {
        let search = terms[0].1.clone();
        run.rest.replace(Some(Box::new(move || {
            let (count, parts) = search.rest();
            (count.into(), parts)
        })));
    }
    let (mut forecaster, mut kernels) = (Forecaster::new(run, tree), 0);
    let mut may_shorten = task.symmetry.borrow().is_some();
    // The search that a symmetry has replaced, and the ticks that it had left.
    let (mut plain, method): (Option<(Terms, f64)>, _) = (None, run.method.get());
    while let Some((_, search)) = terms.iter().find(|(_, search)| !search.is_finished()) {
        context.pause().await?;
        let (before, mut fault) = (search.searched().solutions, Ok(()));
        let flow = search.run(context.turn_left(), |solution| {
            run.show(solution).unwrap_or_else(|reason| {
                fault = Err(reason);
                ControlFlow::Break(())
            })
        });
        let searched = search.searched();
        let fresh = searched.kernels.0 & !kernels;
        for (_, name) in tree.kernels.iter().enumerate().filter(|(bit, _)| fresh >> bit & 1 == 1) {
            context.trace(format_args!("{} uses the {name} kernel", run.method.get()));
        }
        kernels |= fresh;
        run.signs.borrow_mut().gap =
            Some(f64::from(searched.gap.max(1.0)).min(task.problem.item_count() as f64));
        if flow.is_break() {
            return fault.map(|()| Reply::Enough);
        } else if task.job.is_count() {
            run.met((searched.solutions - before) as u64);
        }
        if terms.iter().all(|(_, search)| search.is_finished()) {
            break;
        }
        let left = forecaster.update(share_done(&terms)).await?;
        let cost = SYMMETRY_BASE + SYMMETRY_TICKS * task.problem.entry_count() as f64;
        // A share alone may be far too gloomy to size the search for a shortcut by.
        let sure = forecaster
            .sampled()
            .map_or(PATIENCE * forecaster.spent(), |ticks| ticks.max(forecaster.spent()));
        if left.min(sure) > WORTH_A_LOOK * cost
            && std::mem::take(&mut may_shorten)
            && let Some((shorter, ticks)) = shorten(run, (left.min(sure), cost)).await?
        {
            run.method.set(Method::Symmetry);
            plain = Some((std::mem::replace(&mut terms, start(run, tree, shorter)), left));
            forecaster.restart(ticks);
        } else if let Some((unbroken, ticks)) =
            plain.take_if(|(_, ticks)| forecaster.spent() > *ticks / 2.0 && left > 2.0 * *ticks)
        {
            context.trace(format_args!("symmetry has not paid, so the plain search goes on"));
            run.method.set(method);
            terms = unbroken;
            forecaster.restart(ticks);
        }
    }
    let count = |(weight, search): &(usize, Rc<TreeSearch>)| {
        BigUint::from(search.searched().solutions) * *weight
    };
    Ok(if task.job.is_count() {
        Reply::Count(terms.iter().map(count).sum())
    } else {
        Reply::Exhausted
    })
}

fn start(run: &Run, tree: Tree, terms: Weighted) -> Terms {
    let goal = match run.task.job {
        Job::First => Goal::First,
        job if job.is_count() => Goal::Count,
        _ => Goal::List,
    };
    let search = |(weight, parts): (usize, Vec<Subproblem>)| {
        let parts = parts.iter().map(|part| part.and(&run.settled.facts)).collect();
        (weight, Rc::new(TreeSearch::new(&run.task.problem, parts, (tree, goal), &run.context)))
    };
    terms.into_iter().map(search).collect()
}

/// The fewer maps fix a branch, the heavier it is and the more options it leaves free.
fn share_done(terms: &Terms) -> f64 {
    let size = |weight: usize| (weight * weight) as f64;
    let done = terms.iter().map(|(weight, search)| size(*weight) * search.searched().share);
    done.sum::<f64>() / terms.iter().map(|(weight, _)| size(*weight)).sum::<f64>()
}

/// Weighted parts that add up to the count, and a forecast for them, if a symmetry makes them less
/// work than the `left` ticks of the plain search.
async fn shorten(
    run: &Run<'_>,
    (left, cost): (f64, f64),
) -> Result<Option<(Weighted, f64)>, StopReason> {
    let context = &run.context;
    // No more is spent on a shortcut than a share of what the job takes by the best method.
    let stakes = |own: f64| run.task.outlook.get().map_or(own, |best| own.min(4.0 * best.left));
    context.expect(cost + left / LIKELY_GAIN);
    context.afford(cost as u64).await?;
    let find = |source: ShortcutSource| source.shortcut(&run.task.problem, stakes(left), context);
    let Some(shortcut) = run.task.symmetry.take().and_then(find) else {
        context.expect(left);
        context.trace(format_args!("{} finds no symmetry", run.method.get()));
        return context.check().map(|()| None);
    };
    // A fresh start must not have to find it again.
    run.task.symmetry.replace(Some(ShortcutSource::Known(shortcut.clone())));
    let whole = left + context.ticks() as f64;
    let ticks = whole / shortcut.gain();
    context.trace(format_args!("{} finds {} symmetries", run.method.get(), shortcut.order()));
    context.expect(ticks.min(left));
    if ticks >= left {
        return Ok(None);
    }
    context.afford((cost + breaking_ticks(stakes(ticks))) as u64).await?;
    let terms = shortcut.terms(stakes(ticks) * shortcut.gain(), super::bits::BITS, context);
    let is_broken = terms.iter().any(|&(weight, _)| weight > 1);
    context.check().map(|()| is_broken.then_some((terms, ticks)))
}
