//! Branch and bound for a cheapest solution, in memory linear in the problem.
//!
//! Each node takes an option or rules it out. `prices` bounds what the rest must cost, which cuts
//! the node off or rules out dear options, and points to the option to try first.

mod open;
mod prices;

use num_integer::gcd;

use self::open::{Mark, Open};
use self::prices::Prices;
use super::run::Run;
use super::task::{Ending, Reply};
use crate::{OptionId, Residual, StopReason};

/// The price adjustments at the root, and at other nodes.
const ROOT_ROUNDS: usize = 2000;
const NODE_ROUNDS: usize = 12;

/// The ticks of setting up, for each entry.
const SET_UP: u64 = 12;

pub(crate) async fn run(run: &Run<'_>) -> Ending {
    let Some(residual) = run.residual().await? else { return Ok(Reply::Exhausted) };
    let problem = residual.problem();
    run.context.pay(SET_UP * problem.entry_count() as u64).await?;
    let grain = problem.options().map(|o| problem.cost(o).unsigned_abs()).fold(0, gcd).max(1);
    let (open, prices) = (Open::new(problem), Prices::new(problem));
    let forced = run.task.problem.total_cost(residual.forced());
    let mut search =
        BranchAndBound { run, residual, forced, open, prices, choices: Vec::new(), grain };
    loop {
        run.context.charge(1, search.open.take_ticks());
        run.context.pause().await?;
        if !search.descend().await? {
            let Some((option, mark)) = search.choices.pop() else { return Ok(Reply::Exhausted) };
            search.open.undo(mark);
            search.open.rule_out(option);
        }
    }
}

struct BranchAndBound<'a, 'v> {
    run: &'a Run<'v>,
    residual: &'a Residual,
    /// The cost of the options that every solution takes.
    forced: i64,
    open: Open<'a>,
    prices: Prices,
    /// The options taken by choice, each with the state before it. Ruling them out is still to do.
    choices: Vec<(OptionId, Mark)>,
    /// Totals differ by multiples of this.
    grain: u64,
}

impl BranchAndBound<'_, '_> {
    /// Goes one node deeper, unless nothing lies below that is cheaper than what any method has.
    async fn descend(&mut self) -> Result<bool, StopReason> {
        loop {
            match self.open.propagate() {
                None => return Ok(false),
                Some(false) => break,
                Some(true) => self.run.context.charge(0, self.open.take_ticks()),
            }
            self.run.context.pause().await?;
        }
        let cost = self.forced + self.open.cost();
        if self.open.neediest().is_none() {
            _ = self.run.show(&self.residual.lift(self.open.taken()))?;
        }
        // What the rest may cost at most, to be an improvement.
        let allowed =
            |best: i64| (i128::from(best) - i128::from(cost) - i128::from(self.grain)) as f64;
        let allowed = self.run.task.cheapest.borrow().as_ref().map(|best| allowed(best.0));
        let rounds = if self.choices.is_empty() { ROOT_ROUNDS } else { NODE_ROUNDS };
        let bound = self.prices.bound(&mut self.open, allowed, rounds, &self.run.context).await?;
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
                .filter(|&o| self.open.problem.cost(o) < 0)
                .min_by(by_surplus),
        };
        let Some(option) = option else { return Ok(false) };
        self.choices.push((option, self.open.mark()));
        self.open.take(option);
        Ok(true)
    }
}
