//! How many solutions each option is in.

use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::count::count;
use super::tree_strategy;
use super::trial::{QUICK_TABLE, trial};
use crate::budget::Context;
use crate::methods::memo::{Counter, Marginals, Unmet};
use crate::{
    OptionId, Outcome, Problem, SolveError, Solver, StopReason, Strategy, Subproblem, tree,
};

/// The number of solutions, and of those that use each option.
#[derive(Clone, Debug)]
pub struct Usage {
    total: BigUint,
    /// Options that are interchangeable share a number.
    numbers: Vec<BigUint>,
    places: Vec<u32>,
}

impl Usage {
    /// The number of solutions.
    pub fn total(&self) -> &BigUint {
        &self.total
    }

    /// The number of solutions that use `option`. Panics if the problem has no such option.
    pub fn of(&self, option: OptionId) -> &BigUint {
        &self.numbers[self.places[option.index()] as usize]
    }

    fn new(total: BigUint, numbers: Vec<BigUint>) -> Option<Self> {
        let places = (0..numbers.len() as u32).collect();
        (total != BigUint::ZERO).then_some(Self { total, numbers, places })
    }
}

impl Solver {
    /// Counts the solutions, and for every option those that use it. Dividing the two gives the
    /// chance of the option in a uniformly drawn solution.
    pub fn usage(&self) -> Result<Outcome<Usage>, SolveError> {
        self.require(
            &[Strategy::Links, Strategy::Bits, Strategy::Memo],
            "count each option's solutions",
        )?;
        Ok(self.run(|context, strategy| usage(&self.problem, strategy, context)))
    }
}

fn usage(
    problem: &Problem,
    strategy: &mut Strategy,
    context: &Context,
) -> Result<Option<Usage>, StopReason> {
    let asked = *strategy;
    *strategy = tree_strategy(asked);
    if *strategy == asked {
        return by_listing(problem, asked, context);
    }
    let mut counter = Counter::new(problem, context)?;
    let work = counter.work();
    let try_listing = |rival: f64| match asked {
        Strategy::Auto if rival > QUICK_TABLE => {
            trial(rival, context, |context| by_listing(problem, Strategy::Bits, context))
        }
        _ => Ok(None),
    };
    if let Some(usage) = try_listing(work)? {
        return Ok(usage);
    }
    *strategy = Strategy::Memo;
    match counter
        .marginals(context)
        .and_then(|marginals| by_marginals(problem, &marginals, context))
    {
        Ok(usage) => return Ok(Some(usage)),
        Err(Unmet::Unsolvable) => return Ok(None),
        Err(Unmet::Stopped(reason)) => return Err(reason),
        Err(Unmet::TooLarge) => drop(counter),
    }
    if let Some(usage) = try_listing(work * problem.option_count() as f64)? {
        *strategy = Strategy::Bits;
        return Ok(usage);
    }
    by_counting(problem, context)
}

fn by_marginals(
    problem: &Problem,
    marginals: &Marginals,
    context: &Context,
) -> Result<Usage, Unmet> {
    let (mut numbers, mut places) = (vec![BigUint::ZERO], vec![0; problem.option_count()]);
    marginals.usage(context, |options, number| {
        options.iter().for_each(|option| places[option.index()] = numbers.len() as u32);
        numbers.push(number);
    })?;
    Ok(Usage { total: marginals.total().clone(), numbers, places })
}

fn by_listing(
    problem: &Problem,
    strategy: Strategy,
    context: &Context,
) -> Result<Option<Usage>, StopReason> {
    let mut uses = vec![0u64; problem.option_count()];
    let total = tree::each(problem, strategy, context, &mut |options| {
        options.iter().for_each(|option| uses[option.index()] += 1);
        ControlFlow::Continue(())
    })?;
    Ok(Usage::new(total.into(), uses.into_iter().map(BigUint::from).collect()))
}

/// One count for each option: slow, but a count needs far less memory than a diagram.
fn by_counting(problem: &Problem, context: &Context) -> Result<Option<Usage>, StopReason> {
    let mut context = context.clone();
    context.share /= (problem.option_count() + 1) as f64;
    let total = count(problem, &mut Strategy::Memo, &context)?;
    if total == BigUint::ZERO {
        return Ok(None);
    }
    let uses = |option| {
        let with = problem.restrict(&Subproblem { forced: vec![option], forbidden: Vec::new() });
        with.map_or(Ok(BigUint::ZERO), |with| count(with.problem(), &mut Strategy::Memo, &context))
    };
    Ok(Usage::new(total, problem.options().map(uses).collect::<Result<_, _>>()?))
}
