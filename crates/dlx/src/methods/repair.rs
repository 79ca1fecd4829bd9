//! Local search: cover an unmet item by the option that evicts the fewest others.
//!
//! Where solutions abound, as with queens or Steiner systems, this takes little more than one step
//! for each option of the solution.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::racers::{Progress, Racer, Racers};
use super::run::{Run, Signs};
use super::task::{Ending, Reply};
use crate::budget::Context;
use crate::{ItemId, OptionId, Problem, StopReason};

const NOBODY: OptionId = OptionId(u32::MAX);
/// How many of the options evicted last may not come back.
const TABU: usize = 4;

/// The odds against it when it has come within one option of a solution, and got stuck.
const DOUBT: f64 = 3.0;

pub(crate) async fn run(run: &Run<'_>) -> Ending {
    let Some(residual) = run.residual().await? else { return Ok(Reply::Exhausted) };
    let problem = residual.problem();
    let start = |context: &Context| Repair::new(problem, context.seed).ok_or(StopReason::GaveUp);
    Racers::new(problem, usize::MAX, &run.context, &start).show_all(run, residual).await
}

struct Repair {
    problem: Problem,
    /// The taken option that holds each item. Items without an upper bound are never held.
    holder: Vec<OptionId>,
    /// Every unmet item, and some that were met after they were listed.
    unmet: Vec<ItemId>,
    is_listed: Vec<bool>,
    evicted: [OptionId; TABU],
    /// The length of `unmet` when it last halved, and the work up to then.
    milestone: (usize, u64),
    /// The shortest that `unmet` has been.
    gap: usize,
    mean_need: f64,
    /// Whether the taken options are a solution, and whether any were before.
    is_solved: bool,
    has_solved: bool,
    random: Pcg64Mcg,
    nodes: u64,
    work: u64,
}

impl Repair {
    /// A search from the empty set, if every item is either used at most once or not bounded at
    /// all. Colours are treated as clashing, which loses solutions but admits no wrong one.
    fn new(problem: &Problem, seed: u64) -> Option<Self> {
        let suits = |item: ItemId| {
            let (bounds, options) = (problem.item(item), problem.options_with(item).len());
            bounds.min as usize <= options
                && (bounds.max == 1 || bounds.min == 0 && bounds.max as usize >= options)
        };
        problem.items().all(suits).then(|| {
            let is_listed: Vec<_> = problem.items().map(|i| problem.item(i).min > 0).collect();
            let unmet: Vec<_> = problem.items().filter(|item| is_listed[item.index()]).collect();
            Self {
                problem: problem.clone(),
                holder: vec![NOBODY; problem.item_count()],
                milestone: (unmet.len(), 0),
                gap: unmet.len(),
                mean_need: problem.mean_need(),
                is_solved: false,
                has_solved: false,
                unmet,
                is_listed,
                evicted: [NOBODY; TABU],
                random: Pcg64Mcg::seed_from_u64(seed),
                nodes: 0,
                work: 0,
            }
        })
    }

    /// An option of `item` that evicts the fewest, drawn evenly among equals.
    fn gentlest(&mut self, item: ItemId) -> OptionId {
        let column = self.problem.options_with(item);
        let (before, after) = column.split_at(self.random.random_range(0..column.len()));
        let (mut best, mut fewest, mut ties) = (after[0], u32::MAX, 0);
        self.work += 100;
        for &option in after.iter().chain(before) {
            let entries = self.problem.entries(option);
            self.work += 20;
            // Telling a holder only from the last two may count it twice, which does no harm.
            let (mut last, mut count) = ([NOBODY; 2], 0);
            for holder in entries.iter().map(|entry| self.holder[entry.item.index()]) {
                self.work += 3;
                if holder != NOBODY && !last.contains(&holder) {
                    (last, count) = ([holder, last[0]], count + 1);
                    if count > fewest {
                        break;
                    }
                }
            }
            if count == 0 {
                return option;
            } else if count <= fewest && !self.evicted.contains(&option) {
                (ties, fewest) = (if count < fewest { 1 } else { ties + 1 }, count);
                if self.random.random_range(0..ties) == 0 {
                    best = option;
                }
            }
        }
        best
    }

    fn take(&mut self, option: OptionId) {
        for entry in
            self.problem.entries(option).iter().filter(|e| self.problem.item(e.item).max == 1)
        {
            let rival = self.holder[entry.item.index()];
            if rival != NOBODY {
                self.evicted[self.nodes as usize % TABU] = rival;
                for item in self.problem.entries(rival).iter().map(|entry| entry.item) {
                    self.holder[item.index()] = NOBODY;
                    if self.problem.item(item).min > 0
                        && !std::mem::replace(&mut self.is_listed[item.index()], true)
                    {
                        self.unmet.push(item);
                    }
                }
            }
            self.holder[entry.item.index()] = option;
        }
    }
}

impl Racer for Repair {
    const SET_UP: u64 = 0;

    fn footprint(problem: &Problem) -> usize {
        9 * problem.item_count()
    }

    fn run(&mut self, ticks: u64) -> Progress {
        let limit = self.work + ticks;
        if self.is_solved {
            let fresh = Self::new(&self.problem, self.random.random()).expect("it suited before");
            *self = Self { nodes: self.nodes, work: self.work, has_solved: true, ..fresh };
            self.work += 100 + 10 * self.holder.len() as u64;
        }
        while !self.unmet.is_empty() {
            if self.work >= limit {
                return Progress::Paused;
            }
            if self.unmet.len() <= self.milestone.0 / 2 {
                self.milestone = (self.unmet.len(), self.work);
            }
            self.gap = self.gap.min(self.unmet.len());
            let item = self.unmet.swap_remove(self.random.random_range(0..self.unmet.len()));
            self.is_listed[item.index()] = false;
            if self.holder[item.index()] == NOBODY {
                self.nodes += 1;
                let option = self.gentlest(item);
                self.take(option);
            }
        }
        self.is_solved = true;
        Progress::Solved
    }

    fn spent(&self) -> (u64, u64) {
        (self.nodes, self.work)
    }

    fn solution(&self) -> Vec<OptionId> {
        let mut options: Vec<_> = self.holder.iter().copied().filter(|&o| o != NOBODY).collect();
        options.sort_unstable();
        options.dedup();
        options
    }

    /// It surges while the unmet items halve briskly on the way to a first solution.
    fn report(&self, signs: &mut Signs) {
        let is_brisk = self.work < 2 * (self.milestone.1 + self.problem.entry_count() as u64);
        signs.is_surging = is_brisk && !self.has_solved;
        // Its gap is not comparable with a search's: what is left may be far from any solution.
        signs.doubt = DOUBT * (self.gap as f64 / self.mean_need).max(1.0).powi(2);
    }
}

#[cfg(test)]
mod tests {
    use super::{Progress, Racer, Repair};
    use crate::testing::{is_solution, small_problem};

    #[test]
    fn whatever_repair_finds_is_a_solution() {
        let mut solved = 0;
        for problem in (0..3000).map(small_problem) {
            let Some(mut repair) = Repair::new(&problem, 0) else { continue };
            if repair.run(10_000) == Progress::Solved {
                assert!(is_solution(&problem, &repair.solution()));
                solved += 1;
            }
        }
        assert!(solved > 300, "only {solved} were solved");
    }
}
