//! A tree method at work: `links`, `bits` or `support`, which visit every solution.
//!
//! A count that looks long enough tries other orders of the `kinds` of item. It also asks for a
//! symmetry, and starts again on the branches that stand for all others.

mod challenge;
mod forecast;
mod kinds;
mod shorten;

use std::ops::ControlFlow;
use std::rc::Rc;

use num_bigint::BigUint;

use self::challenge::CAUTION;
use self::forecast::Forecaster;
use self::kinds::{Advice, Kinds};
use self::shorten::{Shortener, Weighted};
use super::run::Run;
use super::task::{Ending, Job, Reply};
use crate::budget::Context;
use crate::tree::{Goal, Tree, TreeSearch};
use crate::{Method, StopReason, Subproblem};

/// Searches, each of whose solutions stands for so many.
type Terms = Vec<(usize, Rc<TreeSearch>)>;

/// As [`run`], for a tree with dear nodes.
pub(crate) async fn challenge(run: &Run<'_>, tree: Tree) -> Ending {
    if run.has_rivals {
        challenge::join(run).await?;
    }
    search(run, tree, run.has_rivals).await
}

pub(crate) async fn run(run: &Run<'_>, tree: Tree) -> Ending {
    search(run, tree, false).await
}

async fn search(run: &Run<'_>, tree: Tree, is_challenger: bool) -> Ending {
    let task = &run.task;
    let mut context = run.context.clone();
    context.threads = context.with_all_memory().with_room_for(Tree::bytes(&task.problem))?.threads;
    context.afford(Tree::set_up(&task.problem)).await?;
    let mut terms = start_whole(run, tree, &context);
    let (mut forecaster, mut kernels) = (Forecaster::new(run, tree), 0);
    let new_shortener = || Shortener::new(run, tree, is_challenger.then_some(CAUTION));
    let (mut shortener, method) = (new_shortener(), run.method.get());
    let is_free = run.has_rivals && method == Method::Bits && context.rule.is_none();
    let mut kinds = Kinds::new(tree, is_free && task.job.is_count());
    // The search that a symmetry has replaced, and the ticks that it had left.
    let mut plain: Option<(Terms, f64)> = None;
    while let Some((_, search)) = terms.iter().find(|(_, search)| !search.is_finished()) {
        context.pause().await?;
        if take_turn(run, (search, tree), &mut kernels)?.is_break() {
            return Ok(Reply::Enough);
        } else if terms.iter().all(|(_, search)| search.is_finished()) {
            break;
        }
        let weighted =
            terms.iter().map(|(weight, one)| *weight as f64 * one.searched().solutions as f64);
        let left = forecaster.update(share_done(&terms), weighted.sum()).await?;
        let gain = terms.iter().map(|(weight, _)| *weight).max().unwrap_or(1) as f64;
        let advice = kinds.advance(run, left, (gain, shortener.hope(run))).await?;
        if let Advice::Change(rule, ticks) = advice {
            context.trace(format_args!("{method} starts again with another kind of item first"));
            run.method.set(method);
            context.rule = rule;
            (terms, plain, shortener) = (start_whole(run, tree, &context), None, new_shortener());
            forecaster.restart(ticks);
        } else if matches!(advice, Advice::GoOn)
            && let Some((shorter, ticks)) =
                shortener.advance((run, &context), left, left.min(forecaster.trusted())).await?
        {
            run.method.set(if method == Method::Bits { Method::Symmetry } else { method });
            plain =
                Some((std::mem::replace(&mut terms, start(run, tree, shorter, &context)), left));
            forecaster.restart(ticks);
        } else if let Some((unbroken, ticks)) =
            plain.take_if(|(_, ticks)| forecaster.spent() > *ticks / 2.0 && left > 2.0 * *ticks)
        {
            context.trace(format_args!("symmetry has not paid, so the plain search goes on"));
            run.method.set(method);
            terms = unbroken;
            forecaster.restart(ticks);
        }
        if is_challenger {
            challenge::report(run);
        } else if task.job == Job::First {
            run.signs.borrow_mut().doubt = forecaster.weariness();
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

/// Searches for one turn, and says whether more solutions are wanted. `kernels` are those that the
/// trace has named.
fn take_turn(
    run: &Run,
    (search, tree): (&TreeSearch, Tree),
    kernels: &mut u8,
) -> Result<ControlFlow<()>, StopReason> {
    let (task, context) = (&run.task, &run.context);
    let (before, mut fault) = (search.searched().solutions, Ok(()));
    let flow = search.run(context.turn_left(), |solution| {
        run.show(solution).unwrap_or_else(|reason| {
            fault = Err(reason);
            ControlFlow::Break(())
        })
    });
    let searched = search.searched();
    let fresh = searched.kernels.0 & !*kernels;
    for (_, name) in tree.kernels.iter().enumerate().filter(|(bit, _)| fresh >> bit & 1 == 1) {
        context.trace(format_args!("{} uses the {name} kernel", run.method.get()));
    }
    *kernels |= fresh;
    run.signs.borrow_mut().gap =
        Some(f64::from(searched.gap.max(1.0)).min(task.problem.item_count() as f64));
    if task.job.is_count() {
        run.met((searched.solutions - before) as u64);
    }
    fault.map(|()| flow)
}

/// Starts on the task's own parts, and lets a checkpoint see how far they have got.
fn start_whole(run: &Run, tree: Tree, context: &Context) -> Terms {
    let task = &run.task;
    let terms = start(run, tree, vec![(1, task.parts.clone())], context);
    if task.is_resumable {
        let (search, settled) = (terms[0].1.clone(), run.settled.clone());
        let (forced, forbidden) = (task.parts[0].forced.len(), task.parts[0].forbidden.len());
        run.rest.replace(Some(Box::new(move || {
            let (count, mut parts) = search.rest();
            // The settled options follow from the only part, and would fill a checkpoint.
            for part in parts.iter_mut().filter(|_| settled.facts.len() > 0) {
                part.forced.drain(forced..forced + settled.facts.forced.len());
                part.forbidden.drain(forbidden..forbidden + settled.facts.forbidden.len());
            }
            (count.into(), parts)
        })));
    }
    terms
}

fn start(run: &Run, tree: Tree, terms: Weighted, context: &Context) -> Terms {
    let goal = match run.task.job {
        Job::First => Goal::First,
        job if job.is_count() => Goal::Count,
        _ => Goal::List,
    };
    let search = |(weight, parts): (usize, Vec<Subproblem>)| {
        let parts = parts.iter().map(|part| part.and(&run.settled.facts)).collect();
        (weight, Rc::new(TreeSearch::new(&run.task.problem, parts, (tree, goal), context)))
    };
    terms.into_iter().map(search).collect()
}

/// The fewer maps fix a branch, the heavier it is and the more options it leaves free.
fn share_done(terms: &Terms) -> f64 {
    let size = |weight: usize| (weight * weight) as f64;
    let done = terms.iter().map(|(weight, search)| size(*weight) * search.searched().share);
    done.sum::<f64>() / terms.iter().map(|(weight, _)| size(*weight)).sum::<f64>()
}
