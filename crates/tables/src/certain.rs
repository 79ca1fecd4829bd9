//! Which options are in every solution, and which in none.
//!
//! Counting each option's solutions settles all at once, but may be out of reach. One search for a
//! solution with an option, or without it, settles that option, and every solution that turns up
//! speaks for all the others too. The two ways take turns, with more ticks each time.

use dlx::{
    BigUint, Budget, OptionId, Outcome, Problem, Solver, StopReason, Strategy, Subproblem, Usage,
};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;

use crate::Error;
use crate::asker::{Asker, Reply};

/// A search first gets so many ticks, and so many for each entry.
const FIRST_TICKS: u64 = 2_000_000;
const FIRST_ENTRY_TICKS: u64 = 300;

/// How much more each way gets in its next turn.
const GROWTH: u64 = 4;

/// In how many solutions an option is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Used {
    /// In every one.
    Always,
    /// In some, but not in all.
    Sometimes,
    /// In none.
    Never,
}

/// What is proved about the options of a problem that has solutions.
#[derive(Clone, Debug)]
pub struct Certain {
    used: Vec<Option<Used>>,
    stopped: Option<StopReason>,
}

impl Certain {
    /// What is proved of an option, unless a stop came first. Panics if there is no such option.
    pub fn of(&self, option: OptionId) -> Option<Used> {
        self.used[option.index()]
    }

    /// Why some options are left open, if any are.
    pub fn stopped(&self) -> Option<StopReason> {
        self.stopped
    }
}

/// Finds what is certain about the solutions of `problem` that keep to `given`. `solver` is the
/// problem's, and should be [prepared](Solver::prepared). Once there is a solution, a stop keeps
/// what is proved: the answer is `Solved`, and [`Certain::stopped`] tells.
pub fn certain(
    problem: &Problem,
    solver: &Solver,
    given: &Subproblem,
    budget: &Budget,
) -> Result<Outcome<Certain>, Error> {
    let mut inquiry = Inquiry {
        problem,
        solver,
        asker: Asker::new(budget),
        facts: given.clone(),
        used: vec![None; problem.option_count()],
        common: None,
    };
    let result = inquiry.run();
    let Inquiry { asker, used, common, .. } = inquiry;
    let stopped = result.as_ref().err().and_then(Error::stop).filter(|_| common.is_some());
    let result = if stopped.is_some() { Ok(true) } else { result };
    asker.outcome(result.map(|is_solvable| is_solvable.then_some(Certain { used, stopped })))
}

struct Inquiry<'a> {
    problem: &'a Problem,
    solver: &'a Solver,
    asker: Asker,
    /// What is given or proved, which shortens later searches.
    facts: Subproblem,
    used: Vec<Option<Used>>,
    /// The options of every solution so far, sorted. Any other that is open is in none of them.
    common: Option<Vec<OptionId>>,
}

impl Inquiry<'_> {
    /// Says whether there is a solution.
    fn run(&mut self) -> Result<bool, Error> {
        if self.asker.budget.strategy() == Strategy::Memo {
            let usage = self.asker.finish(self.solver_with(&[], &[]), |solver| solver.usage())?;
            return Ok(usage.inspect(|usage| self.take_usage(usage)).is_some());
        }
        let Some(first) = self.asker.finish(self.solver_with(&[], &[]), |solver| solver.first())?
        else {
            return Ok(false);
        };
        let mut open = Vec::from_iter(self.problem.options());
        open.shuffle(&mut Pcg64Mcg::seed_from_u64(self.asker.budget.seed()));
        // An option that is in every solution tells most, so those of the first come first.
        open.sort_by_key(|option| first.binary_search(option).is_ok());
        self.common = Some(first);
        let mut ticks = FIRST_TICKS + FIRST_ENTRY_TICKS * self.problem.entry_count() as u64;
        let (mut count_at, mut count_ticks, mut batch) = (0, GROWTH * ticks, 1);
        while !open.is_empty() {
            let mut too_hard = Vec::new();
            while let Some(&option) = open.last() {
                if self.used[option.index()].is_some() {
                    open.pop();
                } else if self.asker.stats.ticks >= count_at {
                    let solver = self.solver_with(&[], &[]);
                    if let Reply::Solved(usage) =
                        self.asker.attempt(solver, count_ticks, |s| s.usage())?
                    {
                        self.take_usage(&usage);
                    }
                    count_ticks = count_ticks.saturating_mul(GROWTH);
                    count_at = self.asker.stats.ticks.saturating_add(count_ticks / 2);
                } else if !self.probe(&open, &mut batch, ticks)? {
                    too_hard.extend(open.pop());
                }
            }
            (open, ticks) = (too_hard, ticks.saturating_mul(GROWTH));
        }
        Ok(true)
    }

    fn solver_with(&self, forced: &[OptionId], forbidden: &[OptionId]) -> Solver {
        let forced = [&self.facts.forced, forced].concat();
        let forbidden = [&self.facts.forbidden, forbidden].concat();
        self.solver.clone().given(Subproblem { forced, forbidden })
    }

    fn is_common(&self, option: OptionId) -> bool {
        self.common.as_ref().is_some_and(|common| common.binary_search(&option).is_ok())
    }

    /// Looks for a solution that differs from all so far in the last of the `open` options, and if
    /// it can in a `batch` of them. Says whether that is worth going on with in this round.
    fn probe(&mut self, open: &[OptionId], batch: &mut usize, ticks: u64) -> Result<bool, Error> {
        let option = open[open.len() - 1];
        let is_common = self.is_common(option);
        let forced = if is_common { Vec::new() } else { self.apart(open, *batch) };
        let solver = self.solver_with(&forced, is_common.then_some(option).as_slice());
        match self.asker.ask(solver, ticks, |solver| solver.first())? {
            Reply::Solved(solution) => {
                *batch = forced.len() + forced.len() / 4 + 1;
                self.take_solution(&solution);
            }
            _ if forced.len() > 1 => *batch = forced.len() / 2,
            Reply::TooHard => return Ok(false),
            Reply::Unsolvable if is_common => {
                self.used[option.index()] = Some(Used::Always);
                self.facts.forced.push(option);
            }
            Reply::Unsolvable => {
                self.used[option.index()] = Some(Used::Never);
                self.facts.forbidden.push(option);
            }
        }
        Ok(true)
    }

    /// From the end of `open`, up to `most` options that no solution has had and that do not clash.
    fn apart(&self, open: &[OptionId], most: usize) -> Vec<OptionId> {
        let (mut taken, mut chosen) = (vec![false; self.problem.item_count()], Vec::new());
        let is_new =
            |&&option: &&OptionId| self.used[option.index()].is_none() && !self.is_common(option);
        for &option in open.iter().rev().filter(is_new).take(4 * most) {
            let items = self.problem.entries(option).iter().map(|entry| entry.item);
            let items =
                items.filter(|&i| self.problem.multiplicity(i).is_none_or(|r| *r.end() < 2));
            if chosen.len() < most && items.clone().all(|item| !taken[item.index()]) {
                items.for_each(|item| taken[item.index()] = true);
                chosen.push(option);
            }
        }
        chosen
    }

    fn take_solution(&mut self, solution: &[OptionId]) {
        let common = self.common.take().unwrap_or_default();
        let (kept, lost): (Vec<_>, _) =
            common.iter().partition(|o| solution.binary_search(o).is_ok());
        let fresh = solution.iter().filter(|option| common.binary_search(option).is_err());
        for option in fresh.chain::<&Vec<OptionId>>(&lost) {
            self.used[option.index()] = Some(Used::Sometimes);
        }
        self.common = Some(kept);
    }

    fn take_usage(&mut self, usage: &Usage) {
        for (option, used) in self.problem.options().zip(&mut self.used) {
            *used = Some(match usage.of(option) {
                count if count == usage.total() => Used::Always,
                count if *count == BigUint::ZERO => Used::Never,
                _ => Used::Sometimes,
            });
        }
    }
}
