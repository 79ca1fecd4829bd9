//! Uniform, independent solutions.
//!
//! They are drawn from `memo`'s diagram, or from a list of all, whichever is had first. Where
//! neither is to be had, each draw is a rank among all solutions, which is followed down the search
//! tree by counting the branches, until a branch has a diagram or few enough solutions to list.
//! The threads are held back for as long as they could change which of these ways is taken.

use std::cell::RefCell;
use std::ops::ControlFlow;
use std::rc::Rc;

use num_bigint::BigUint;
use rand::SeedableRng;
use rand_pcg::Pcg64;

use super::Solver;
use super::count::{self, count};
use super::list::list;
use super::part::split;
use crate::methods::memo::{Counter, Unmet, random_below};
use crate::methods::{Job, Reply, Task, Visitor};
use crate::schedule::{Choice, Scheduler};
use crate::{
    Method, OptionId, Outcome, Problem, Residual, SolveError, StopReason, Strategy, Subproblem,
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
        self.answer(Job::Sample, "sample solutions", |scheduler, residual| {
            let mut seen = 0;
            let mut show = |solution: &[OptionId]| {
                if seen == draws {
                    return ControlFlow::Break(());
                }
                seen += 1;
                visit(&residual.lift(solution))?;
                if seen == draws { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            };
            let is_solvable = Draws::new(residual.problem(), scheduler).run(draws, &mut show)?;
            Ok(is_solvable.then_some(seen))
        })
    }
}

/// What there is to draw from.
enum Source {
    /// Nothing more: the draws came from a diagram.
    Drawn,
    /// Every solution, in sorted order.
    Listed(Vec<Solution>),
    /// More than can be held.
    Many(BigUint),
}

struct Draws<'a> {
    problem: &'a Problem,
    scheduler: &'a Scheduler,
    random: Pcg64,
    /// The most solutions to hold at once.
    held: usize,
}

impl<'a> Draws<'a> {
    fn new(problem: &'a Problem, scheduler: &'a Scheduler) -> Self {
        let context = &scheduler.context;
        let primary = problem.items().map(|item| problem.item(item)).filter(|item| item.primary);
        let longest =
            primary.map(|item| item.max as usize).sum::<usize>().min(problem.option_count());
        let held = (context.memory() / 4 / (4 * longest + 96)).clamp(16, MAX_HELD);
        Self { problem, scheduler, random: Pcg64::seed_from_u64(context.seed), held }
    }

    /// Draws until `show` breaks, which is after `wanted` at most. Says whether there are
    /// solutions.
    fn run(&mut self, wanted: u64, show: Visitor) -> Result<bool, StopReason> {
        let context = &self.scheduler.context;
        let source = self.source(show);
        context.hold_threads(false);
        match source? {
            Source::Drawn => {}
            Source::Listed(all) if all.is_empty() => return Ok(false),
            Source::Listed(all) => {
                let total = BigUint::from(all.len());
                while show(&all[index(&random_below(&total, &mut self.random))]).is_continue() {
                    context.spend(0, 100)?;
                }
            }
            Source::Many(total) => {
                for first in (0..wanted).step_by(self.held) {
                    let batch = 0..(wanted - first).min(self.held as u64) as usize;
                    let draws = batch.map(|place| (place, random_below(&total, &mut self.random)));
                    let draws = draws.collect();
                    for solution in self.follow(&total, draws)? {
                        context.check()?;
                        if show(&solution).is_break() {
                            return Ok(true);
                        }
                    }
                }
            }
        }
        Ok(true)
    }

    fn source(&self, show: Visitor) -> Result<Source, StopReason> {
        let mut all = Vec::new();
        let mut keep = |solution: &[OptionId]| {
            all.push(solution.to_vec());
            if all.len() > self.held { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let ending = self.race(Task::new(Job::Sample, self.problem).visiting(&mut keep), show);
        match ending {
            Ok(Reply::Enough) if all.len() <= self.held => return Ok(Source::Drawn),
            Ok(Reply::Enough) | Err(StopReason::Memory) => drop(all),
            ending => {
                all.sort_unstable();
                return ending.map(|_| Source::Listed(all));
            }
        }
        match self.race(count::task(Job::SampleMany, self.problem, self.scheduler), show)? {
            Reply::Enough => Ok(Source::Drawn),
            Reply::Count(total) if total > self.held.into() => Ok(Source::Many(total)),
            Reply::Count(total) if total > BigUint::ZERO => {
                let whole =
                    self.problem.restrict(&Subproblem::default()).expect("nothing is given");
                self.list(&whole).map(Source::Listed)
            }
            _ => Ok(Source::Listed(Vec::new())),
        }
    }

    fn race<'v>(
        &self,
        mut task: Task<'v>,
        show: &'v mut (dyn FnMut(&[OptionId]) -> ControlFlow<()> + '_),
    ) -> Result<Reply, StopReason> {
        self.scheduler.context.hold_threads(self.scheduler.choice == Choice::AUTO);
        task.draws = RefCell::new(Some(show));
        self.scheduler.run(&Rc::new(task))
    }

    /// Whether `memo` may be used.
    fn has_diagrams(&self) -> bool {
        matches!(
            self.scheduler.choice,
            Choice::Strategy(Strategy::Auto | Strategy::Memo) | Choice::Only(Method::Memo)
        )
    }

    /// All solutions of a residual problem that has few, in sorted order.
    fn list(&self, residual: &Residual) -> Result<Vec<Solution>, StopReason> {
        let choice = if self.has_diagrams() { Choice::AUTO } else { self.scheduler.choice };
        let mut all = Vec::new();
        list(residual, &self.scheduler.by(choice), &mut |solution| {
            all.push(solution.to_vec());
            ControlFlow::Continue(())
        })?;
        all.sort_unstable();
        Ok(all)
    }

    /// The solutions that have the ranks of `draws`.
    fn follow(
        &mut self,
        total: &BigUint,
        mut draws: Vec<Draw>,
    ) -> Result<Vec<Solution>, StopReason> {
        let (problem, scheduler) = (self.problem, self.scheduler);
        let context = &scheduler.context;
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
            let mut branches = split(problem, &sub, context);
            while !draws.is_empty() {
                let branch = branches.pop().expect("the branches hold every solution");
                let size = match problem.restrict(&branch) {
                    _ if branches.is_empty() => total.clone(),
                    Some(rest) => count(rest.problem(), scheduler)?,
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
        let (problem, context) = (residual.problem(), &self.scheduler.context.child(None, None));
        if *total <= self.held.into() {
            let all = self.list(residual)?;
            draws.iter().for_each(|(place, rank)| solutions[*place] = all[index(rank)].clone());
            return Ok(true);
        } else if !self.has_diagrams() {
            return Ok(false);
        }
        let mut counter = context.finish(Counter::new(problem, context))?;
        if *total < BigUint::from(counter.work() as u64) {
            return Ok(false);
        }
        match context.finish(counter.marginals(context)) {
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
