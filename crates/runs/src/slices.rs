//! Working a ledger off, in slices of time after each of which its state is exact.

use std::time::{Duration, Instant};

use dlx::{Solver, Stats, StopReason, Strategy};
use num_bigint::BigInt;

use crate::ledger::Ledger;
use crate::{Error, error};

/// A term that was not meant for a tree search runs this long before it is first interrupted,
/// in case `auto` has taken to one after all.
const PATIENCE: Duration = Duration::from_secs(600);

/// `auto` tries a tree search for less than this before it turns to `memo`.
const TRIAL: Duration = Duration::from_secs(1);

pub(crate) struct Run<'a> {
    pub(crate) ledger: Ledger,
    /// What the terms that left the ledger came to.
    pub(crate) sum: BigInt,
    settings: &'a Solver,
    start: Instant,
    timeout: Duration,
    stats: Stats,
    /// The shortest slice that is not known to be over before the search has begun.
    shortest: Duration,
}

impl<'a> Run<'a> {
    pub(crate) fn new(
        (ledger, sum): (Ledger, BigInt),
        settings: &'a Solver,
        start: Instant,
        timeout: Option<Duration>,
    ) -> Self {
        let (timeout, stats) = (timeout.unwrap_or(Duration::MAX), Stats::default());
        Self { ledger, sum, settings, start, timeout, stats, shortest: Duration::ZERO }
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.ledger.0.is_empty()
    }

    pub(crate) fn stats(&self) -> Stats {
        let mut stats = self.stats.clone();
        stats.elapsed = self.start.elapsed();
        stats
    }

    /// Counts for about `length`, and says why the whole run must stop if it must.
    pub(crate) fn advance(&mut self, length: Duration) -> Result<Option<StopReason>, Error> {
        let begun = Instant::now();
        while !self.is_finished() && begun.elapsed() < length {
            if let Some(reason) = self.step(length.saturating_sub(begun.elapsed()))? {
                return Ok(Some(reason));
            }
        }
        Ok(None)
    }

    fn step(&mut self, length: Duration) -> Result<Option<StopReason>, Error> {
        let term = &mut self.ledger.0[0];
        let left = self.timeout.saturating_sub(self.start.elapsed());
        let strategy = match self.settings.asked_strategy() {
            Strategy::Auto if term.is_tree => Strategy::Bits,
            asked => asked,
        };
        // Only a tree search keeps anything of a part that it does not finish.
        let last = term.parts.len().saturating_sub(1);
        let (length, kept) = match strategy {
            Strategy::Bits | Strategy::Links => (length.max(self.shortest), 0),
            Strategy::Auto if self.shortest.is_zero() => (PATIENCE, last),
            _ => (left, last),
        };
        let (length, parts) = (length.min(left), term.parts.split_off(kept));
        let solver = self.settings.with_problem(&term.sheet.problem).strategy(strategy);
        let partial = solver.timeout(length).count_part(parts.clone()).map_err(error)?;

        let chosen = partial.stats.strategy;
        self.stats.nodes += partial.stats.nodes;
        self.stats.strategy = chosen;
        self.sum += &term.weight * BigInt::from(partial.count);
        term.is_tree |= chosen == Strategy::Bits && partial.stats.elapsed > TRIAL;
        if partial.remaining == parts {
            self.shortest = length.saturating_mul(2);
        }
        term.parts.extend(partial.remaining);
        if term.parts.is_empty() {
            self.ledger.0.remove(0);
            self.shortest = Duration::ZERO;
        }
        Ok(partial.stopped.filter(|&reason| {
            reason != StopReason::Timeout
                || length == left
                || self.settings.clone().timeout(Duration::MAX).budget().check().is_err()
        }))
    }
}
