//! The jobs that `memo` does.

use num_bigint::BigUint;
use rand::SeedableRng;
use rand_pcg::Pcg64;

use super::{Counter, Unmet};
use crate::budget::lock;
use crate::methods::run::Run;
use crate::methods::task::{Ending, Job, Reply};
use crate::methods::usage::Usage;
use crate::{Histogram, OptionId, Residual, StopReason, Subproblem};

/// The odds against a diagram as the way to one solution, before there is a forecast and after.
/// They stay even, since any other search may have luck and a diagram has none.
const SCOUT_DOUBT: (f64, f64) = (7.0, 1.0);

/// A narrow order is found quickly, so the odds against one rise after so many ticks.
const PATIENCE_BASE: f64 = 3e6;
const PATIENCE_ENTRY: f64 = 150.0;

pub(crate) async fn run(run: &Run<'_>) -> Ending {
    let (job, context) = (run.task.job, &run.context);
    let patience = PATIENCE_BASE + PATIENCE_ENTRY * run.task.problem.entry_count() as f64;
    run.signs.borrow_mut().patience = Some(patience);
    let count = async |residual: &Residual, more: usize| {
        Counter::new(residual.problem(), context).await?.count(more, context).await
    };
    // A sample that has been left to a count stays so, even if a fresh start would have room.
    if job == Job::Count || job == Job::SampleMany && run.task.draws.borrow().is_none() {
        return run.count_parts(count).await;
    }
    let Some(residual) = run.residual().await? else { return Ok(Reply::Exhausted) };
    if let Some(measure) = &run.task.measure {
        let rest = Counter::histogram(residual.problem(), &measure.on(residual), context).await?;
        return rest
            .times(&Histogram::of(measure, residual.forced()), context)
            .map(Reply::Histogram);
    }
    let result = match job {
        Job::Sample | Job::SampleMany => draw(run, residual).await,
        Job::Usage => usage(run, residual).await,
        _ => cheapest(run, residual).await,
    };
    match result {
        Ok(reply) => Ok(reply),
        Err(Unmet::Unsolvable) => Ok(Reply::Exhausted),
        Err(Unmet::Stopped(reason)) => Err(reason),
        Err(Unmet::TooLarge) => {
            context.trace(format_args!("memo has no room for a diagram"));
            // Only a diagram draws otherwise than the other methods, so their race is now harmless.
            run.task.draws.take();
            context.hold_threads(false);
            match job {
                Job::SampleMany => run.count_parts(count).await,
                Job::Usage => usage_by_counting(run, residual).await,
                Job::First | Job::List => Err(StopReason::GaveUp),
                _ => Err(StopReason::Memory),
            }
        }
    }
}

async fn draw(run: &Run<'_>, residual: &Residual) -> Result<Reply, Unmet> {
    let mut counter = Counter::new(residual.problem(), &run.context).await?;
    let marginals = counter.marginals(&run.context).await?;
    let (mut random, mut solution) = (Pcg64::seed_from_u64(run.context.seed), Vec::new());
    run.met(1);
    let visit = run.task.draws.take().expect("a sample has a visitor");
    loop {
        marginals.draw(&mut random, &mut solution);
        run.context.spend(0, 100 * solution.len() as u64)?;
        if visit(&residual.lift(&solution)).is_break() {
            return Ok(Reply::Enough);
        }
    }
}

/// For any job but [`Job::Best`], a cheapest solution is just a first one.
async fn cheapest(run: &Run<'_>, residual: &Residual) -> Result<Reply, Unmet> {
    // Only one cheapest path is read from a diagram.
    if lock(&run.task.incumbents).wanted > 1 {
        return Err(StopReason::GaveUp.into());
    }
    let doubt = if run.task.job == Job::Best { (0.0, 0.0) } else { SCOUT_DOUBT };
    run.signs.borrow_mut().doubt = doubt.0;
    let mut counter = Counter::without_tally(residual.problem(), &run.context).await?;
    run.signs.borrow_mut().doubt = doubt.1;
    let solution = residual.lift(&counter.cheapest(&run.context).await?);
    match run.show(&solution)?.is_break() {
        true => Ok(Reply::Enough),
        false if run.task.job == Job::Best => Ok(Reply::Exhausted),
        false => Err(StopReason::GaveUp.into()),
    }
}

async fn usage(run: &Run<'_>, residual: &Residual) -> Result<Reply, Unmet> {
    let mut counter = Counter::new(residual.problem(), &run.context).await?;
    let marginals = counter.marginals(&run.context).await?;
    let mut usage = Usage::new(marginals.total().clone(), residual.problem().option_count());
    marginals.usage(&run.context, |options, number| usage.set(options, number))?;
    Ok(Reply::Usage(usage.lifted(residual, run.task.problem.option_count())))
}

/// One count for each option: slow, but a count needs far less memory than a diagram.
async fn usage_by_counting(run: &Run<'_>, residual: &Residual) -> Ending {
    let (problem, context) = (residual.problem(), &run.context);
    let count = async |forced: Vec<OptionId>, more: usize| {
        let Some(with) = problem.restrict(&Subproblem { forced, forbidden: Vec::new() }) else {
            return Ok(BigUint::ZERO);
        };
        Counter::new(with.problem(), context).await?.count(more, context).await
    };
    let options = problem.option_count();
    let mut usage = Usage::new(count(Vec::new(), options).await?, options);
    if *usage.total() == BigUint::ZERO {
        return Ok(Reply::Exhausted);
    }
    for option in problem.options() {
        usage.set(&[option], count(vec![option], options - option.index() - 1).await?);
    }
    Ok(Reply::Usage(usage.lifted(residual, run.task.problem.option_count())))
}
