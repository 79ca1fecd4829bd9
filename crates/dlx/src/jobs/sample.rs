//! Uniform, independent solutions.
//!
//! They are drawn from `memo`'s diagram where that is to be had. Otherwise each draw is a rank
//! among all solutions, which is followed down the search tree by counting the branches, until a
//! branch has a diagram or few enough solutions to list. Nothing that decides a draw depends on
//! the threads.

use std::ops::ControlFlow;

use num_bigint::BigUint;
use rand::SeedableRng;
use rand_pcg::Pcg64;

use super::count::count;
use super::tree_strategy;
use super::trial::{QUICK_TABLE, trial};
use crate::budget::Context;
use crate::methods::memo::{Counter, Unmet, random_below};
use crate::{
    OptionId, Outcome, Problem, Residual, SolveError, Solver, StopReason, Strategy, Subproblem,
    tree,
};

/// The most solutions that are held at once, listed or drawn.
const MAX_HELD: usize = 1 << 18;

type Solution = Vec<OptionId>;
/// The place of a draw in its batch, and its rank among the solutions of a sub-problem.
type Draw = (usize, BigUint);

impl Solver {
    /// Shows `visit` `draws` solutions as sorted options, or fewer if it breaks. The answer is the
    /// number that it saw.
    ///
    /// Each is drawn exactly uniformly and independently, so a solution may come twice. The same
    /// settings give the same draws on any number of threads.
    pub fn sample(
        &self,
        draws: u64,
        mut visit: impl FnMut(&[OptionId]) -> ControlFlow<()>,
    ) -> Result<Outcome<u64>, SolveError> {
        self.require(&[Strategy::Links, Strategy::Bits, Strategy::Memo], "sample solutions")?;
        Ok(self.run(|context, strategy| {
            let mut out = Output { wanted: draws, seen: 0, visit: &mut visit };
            let solvable = Sampler::new(self, context).run(strategy, &mut out)?;
            Ok(solvable.then_some(out.seen))
        }))
    }
}

struct Output<'a> {
    wanted: u64,
    seen: u64,
    visit: &'a mut dyn FnMut(&[OptionId]) -> ControlFlow<()>,
}

impl Output<'_> {
    fn show(&mut self, solution: &[OptionId], context: &Context) -> Result<(), StopReason> {
        if self.wanted > 0 {
            context.check()?;
            self.seen += 1;
            self.wanted = if (self.visit)(solution).is_break() { 0 } else { self.wanted - 1 };
        }
        Ok(())
    }
}

struct Sampler<'a> {
    solver: &'a Solver,
    context: &'a Context,
    random: Pcg64,
    /// The most solutions to hold at once.
    held: usize,
}

impl<'a> Sampler<'a> {
    fn new(solver: &'a Solver, context: &'a Context) -> Self {
        let problem = &solver.problem;
        let primary = problem.items().map(|item| problem.item(item)).filter(|item| item.primary);
        let longest =
            primary.map(|item| item.max as usize).sum::<usize>().min(problem.option_count());
        let held = (context.memory() / 4 / (4 * longest + 96)).clamp(16, MAX_HELD);
        Self { solver, context, random: Pcg64::seed_from_u64(context.seed), held }
    }

    /// Says whether there are solutions.
    fn run(&mut self, strategy: &mut Strategy, out: &mut Output) -> Result<bool, StopReason> {
        let (problem, context, asked) = (&self.solver.problem, self.context, *strategy);
        *strategy = tree_strategy(asked);
        let (mut listed, mut counted) = (None, None);
        if *strategy == asked {
            listed = self.list(problem, context)?;
        } else {
            let mut counter = Counter::new(problem, context)?;
            if asked == Strategy::Auto && counter.work() > QUICK_TABLE {
                // Whether a trial on threads ends in time is luck. That may choose between counting
                // now and later, which draw alike, but not between ranks and a diagram.
                let context = if counter.may_fit(context) { &context.serial() } else { context };
                let search = |child: &Context| match self.list(problem, child)? {
                    None => Ok((None, Some(count(problem, &mut Strategy::Bits, child)?))),
                    all => Ok((all, None)),
                };
                (listed, counted) = trial(counter.work(), context, search)?.unwrap_or_default();
            }
            if listed.is_none() && counted.is_none() {
                *strategy = Strategy::Memo;
                match counter.marginals(context) {
                    Ok(marginals) => {
                        let mut solution = Vec::new();
                        while out.wanted > 0 {
                            marginals.draw(&mut self.random, &mut solution);
                            out.show(&solution, context)?;
                        }
                        return Ok(true);
                    }
                    Err(Unmet::Unsolvable) => return Ok(false),
                    Err(Unmet::Stopped(reason)) => return Err(reason),
                    Err(Unmet::TooLarge) => *strategy = asked,
                }
            }
        }
        let total = match listed.as_ref().map(|all| all.len().into()).or(counted) {
            Some(total) => total,
            None => count(problem, strategy, context)?,
        };
        if listed.is_none() && total <= self.held.into() {
            listed = self.list(problem, context)?;
        }
        while out.wanted > 0 && total != BigUint::ZERO {
            if let Some(all) = &listed {
                out.show(&all[index(&random_below(&total, &mut self.random))], context)?;
                continue;
            }
            let batch = 0..out.wanted.min(self.held as u64) as usize;
            let draws =
                batch.map(|place| (place, random_below(&total, &mut self.random))).collect();
            for solution in self.follow(&total, draws)? {
                out.show(&solution, context)?;
            }
        }
        Ok(total != BigUint::ZERO)
    }

    /// All solutions in sorted order, unless there are too many to hold.
    fn list(
        &self,
        problem: &Problem,
        context: &Context,
    ) -> Result<Option<Vec<Solution>>, StopReason> {
        let mut all = Vec::new();
        tree::each(
            problem,
            tree_strategy(self.solver.settings.strategy),
            context,
            &mut |solution| {
                all.push(solution.to_vec());
                if all.len() > self.held {
                    ControlFlow::Break(())
                } else {
                    ControlFlow::Continue(())
                }
            },
        )?;
        all.sort_unstable();
        Ok((all.len() <= self.held).then_some(all))
    }

    /// The solutions that have the ranks of `draws`.
    fn follow(
        &mut self,
        total: &BigUint,
        mut draws: Vec<Draw>,
    ) -> Result<Vec<Solution>, StopReason> {
        let (problem, context) = (&self.solver.problem, &self.context.child(None));
        let mut solutions = vec![Vec::new(); draws.len()];
        draws.sort_unstable_by(|a, b| a.1.cmp(&b.1));
        let mut agenda = vec![(Subproblem::default(), total.clone(), draws)];
        while let Some((sub, mut total, mut draws)) = agenda.pop() {
            context.check()?;
            let residual = problem.restrict(&sub).expect("it has solutions");
            if sub != Subproblem::default()
                && self.settle(&residual, &total, &draws, &mut solutions)?
            {
                continue;
            }
            let mut branches = self.solver.split(&sub).expect("the options are the problem's own");
            while !draws.is_empty() {
                let branch = branches.pop().expect("the branches hold every solution");
                let size = match problem.restrict(&branch) {
                    _ if branches.is_empty() => total.clone(),
                    Some(rest) => {
                        count(rest.problem(), &mut self.solver.settings.strategy.clone(), context)?
                    }
                    None => continue,
                };
                // The last branch has the highest ranks.
                total -= &size;
                let mut inside = draws.split_off(draws.partition_point(|draw| draw.1 < total));
                inside.iter_mut().for_each(|draw| draw.1 -= &total);
                agenda.extend((!inside.is_empty()).then_some((branch, size, inside)));
            }
        }
        Ok(solutions)
    }

    /// Fills in the solutions of `draws` from a list or a diagram, and says whether it could.
    fn settle(
        &mut self,
        residual: &Residual,
        total: &BigUint,
        draws: &[Draw],
        solutions: &mut [Solution],
    ) -> Result<bool, StopReason> {
        let (problem, context) = (residual.problem(), &self.context.child(None));
        if *total <= self.held.into() {
            let all = self.list(problem, context)?.expect("they were counted");
            draws
                .iter()
                .for_each(|(place, rank)| solutions[*place] = residual.lift(&all[index(rank)]));
            return Ok(true);
        } else if tree_strategy(self.solver.settings.strategy) == self.solver.settings.strategy {
            return Ok(false);
        }
        let mut counter = Counter::new(problem, context)?;
        if *total < BigUint::from(counter.work() as u64) {
            return Ok(false);
        }
        match counter.marginals(context) {
            Ok(marginals) => {
                let mut solution = Vec::new();
                for (place, _) in draws {
                    marginals.draw(&mut self.random, &mut solution);
                    solutions[*place] = residual.lift(&solution);
                }
                Ok(true)
            }
            Err(Unmet::Stopped(reason)) => Err(reason),
            Err(Unmet::TooLarge | Unmet::Unsolvable) => Ok(false),
        }
    }
}

fn index(rank: &BigUint) -> usize {
    usize::try_from(rank).expect("a rank in a list")
}
