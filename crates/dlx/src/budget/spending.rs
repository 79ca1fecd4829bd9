//! The account of a search that is written outside the engine.

use std::fmt;

use super::{Budget, Context, StopReason};
use crate::{Problem, Stats, Subproblem, simplify};

/// What a search outside the engine has spent of a [`Budget`]. Its threads share one.
pub struct Spending(pub(crate) Context);

impl Spending {
    /// An empty account.
    pub fn new(budget: &Budget) -> Self {
        Self(Context::new(budget.clone()))
    }

    /// Records work and says whether to go on. Call it about every millisecond.
    pub fn spend(&self, nodes: u64, ticks: u64) -> Result<(), StopReason> {
        self.0.spend(nodes, ticks)
    }

    /// The threads that it may use.
    pub fn threads(&self) -> usize {
        self.0.threads
    }

    /// Fails unless there is room for tables of so many bytes.
    pub fn require(&self, bytes: usize) -> Result<(), StopReason> {
        self.0.require(bytes)
    }

    /// Tells the monitor what share of the search is done.
    pub fn progress(&self, share: f64) {
        self.0.progress(share);
    }

    /// Tells the monitor of more solutions met.
    pub fn met(&self, solutions: u64) {
        self.0.met(solutions);
    }

    /// Adds a line to the trace.
    pub fn trace(&self, line: fmt::Arguments<'_>) {
        self.0.trace(line);
    }

    /// Options that every solution plainly takes or leaves, or `None` if there plainly is none.
    pub fn settle(&self, problem: &Problem) -> Result<Option<Subproblem>, StopReason> {
        simplify::settle(problem, &self.0)
    }

    /// The work so far.
    pub fn stats(&self) -> Stats {
        Stats { nodes: self.0.nodes(), ticks: self.0.ticks(), ..Stats::default() }
    }
}
