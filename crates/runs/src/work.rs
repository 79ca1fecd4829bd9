//! Working a ledger off, with its exact state shown now and then.

use std::time::Duration;

use dlx::{Budget, Partial, Stats, StopReason};
use num_bigint::BigInt;

use crate::ledger::Ledger;
use crate::{Error, error};

/// How far a count has got.
#[derive(Clone)]
pub(crate) struct Progress {
    pub(crate) ledger: Ledger,
    /// What all that has left the ledger came to.
    pub(crate) sum: BigInt,
    pub(crate) stats: Stats,
}

impl Progress {
    pub(crate) fn new(ledger: Ledger, sum: BigInt) -> Self {
        Self { ledger, sum, stats: Stats::default() }
    }

    /// Counts until the ledger is empty, or says why it stopped. After `wait` it shows `save` how
    /// far it has got, and that says how long to wait for the next time.
    pub(crate) fn work(
        &mut self,
        budget: &Budget,
        wait: Duration,
        mut save: impl FnMut(&Self) -> Duration,
    ) -> Result<Option<StopReason>, Error> {
        let (mut due, mut stopped) = (budget.elapsed().saturating_add(wait), None);
        while let Some(term) = self.ledger.0.first().filter(|_| stopped.is_none()) {
            let wait = due.saturating_sub(budget.elapsed());
            let save = |partial| {
                let mut now = self.clone();
                now.take_in(partial);
                let wait = save(&now);
                due = budget.elapsed().saturating_add(wait);
                wait
            };
            let solver = budget.solver(&term.sheet.problem);
            let partial =
                solver.count_part_saving(term.parts.clone(), wait, save).map_err(error)?;
            stopped = partial.stopped;
            self.take_in(partial);
        }
        self.stats.elapsed = budget.elapsed();
        Ok(stopped)
    }

    /// Takes in what the count of the first term has come to.
    fn take_in(&mut self, Partial { count, remaining, stats, .. }: Partial) {
        let term = &mut self.ledger.0[0];
        self.sum += &term.weight * BigInt::from(count);
        term.parts = remaining;
        if term.parts.is_empty() {
            self.ledger.0.remove(0);
        }
        self.stats.include(&stats);
    }
}
