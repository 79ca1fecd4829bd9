//! Branch and bound for a cheapest solution, in memory linear in the problem.
//!
//! Each node takes an option or rules it out. `prices` bounds what the rest must cost, which cuts
//! the node off or rules out dear options, and points to the option to try first.

mod open;
mod prices;

use num_integer::gcd;

use self::open::{Mark, Open};
use self::prices::Prices;
use crate::budget::Context;
use crate::{OptionId, Problem, StopReason};

/// The price adjustments at the root, and at other nodes.
const ROOT_ROUNDS: usize = 2000;
const NODE_ROUNDS: usize = 12;

/// A search that can be run in instalments.
pub(crate) struct BranchAndBound<'a> {
    problem: &'a Problem,
    open: Open<'a>,
    prices: Prices,
    /// The options taken by choice, each with the state before it. Ruling them out is still to do.
    choices: Vec<(OptionId, Mark)>,
    /// Every total is a multiple of this.
    grain: u64,
    best: Option<(i64, Vec<OptionId>)>,
    finished: bool,
}

impl<'a> BranchAndBound<'a> {
    pub(crate) fn new(problem: &'a Problem) -> Self {
        let grain = problem.options().map(|o| problem.cost(o).unsigned_abs()).fold(0, gcd).max(1);
        let (open, prices) = (Open::new(problem), Prices::new(problem));
        Self { problem, open, prices, choices: Vec::new(), grain, best: None, finished: false }
    }

    /// Searches until about `effort` entries are read. Says whether the search is over.
    pub(crate) fn run(&mut self, effort: f64, context: &Context) -> Result<bool, StopReason> {
        let limit = self.open.effort as f64 + effort;
        while !self.finished && (self.open.effort as f64) < limit {
            context.tick(1)?;
            if self.descend(context)? {
                continue;
            }
            match self.choices.pop() {
                Some((option, mark)) => {
                    self.open.undo(mark);
                    self.open.rule_out(option);
                }
                None => self.finished = true,
            }
        }
        Ok(self.finished)
    }

    /// The cheapest solution met, sorted.
    pub(crate) fn into_best(self) -> Option<Vec<OptionId>> {
        let (_, mut options) = self.best?;
        options.sort_unstable();
        Some(options)
    }

    /// Goes one node deeper, unless nothing cheaper than the best lies below.
    fn descend(&mut self, context: &Context) -> Result<bool, StopReason> {
        if !self.open.propagate() {
            return Ok(false);
        }
        let cost = self.open.cost();
        if self.open.neediest().is_none() && self.best.as_ref().is_none_or(|best| cost < best.0) {
            self.best = Some((cost, self.open.taken().to_vec()));
        }
        // What the rest may cost at most, to be an improvement.
        let allowed =
            |best: i64| (i128::from(best) - i128::from(cost) - i128::from(self.grain)) as f64;
        let allowed = self.best.as_ref().map(|best| allowed(best.0));
        let rounds = if self.choices.is_empty() { ROOT_ROUNDS } else { NODE_ROUNDS };
        let bound = self.prices.bound(&mut self.open, allowed, rounds, context)?;
        if let Some(allowed) = allowed {
            if bound > allowed {
                return Ok(false);
            }
            self.open.retain(|option| bound + self.prices.surplus(option).max(0.0) <= allowed);
            if self.open.is_pressed() {
                return Ok(true);
            }
        }
        let by_surplus = |a: &OptionId, b: &OptionId| {
            self.prices.surplus(*a).total_cmp(&self.prices.surplus(*b))
        };
        let option = match self.open.neediest() {
            Some(item) => self.open.options_with(item).min_by(by_surplus),
            None => self
                .open
                .live()
                .iter()
                .copied()
                .filter(|&o| self.problem.cost(o) < 0)
                .min_by(by_surplus),
        };
        let Some(option) = option else { return Ok(false) };
        self.choices.push((option, self.open.mark()));
        self.open.take(option);
        Ok(true)
    }
}
