//! How a job ends.

use std::time::Duration;

use num_bigint::BigUint;

use crate::{Method, OptionId, StopReason, Strategy};

/// The answer to a job, and what it took.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome<T> {
    /// What was found.
    pub answer: Answer<T>,
    /// What it took.
    pub stats: Stats,
}

/// The three ways a job can end. A stopped job says nothing about whether there are solutions.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer<T> {
    /// There are solutions, and this is what the job asked about them.
    Solved(T),
    /// There is no solution.
    Unsolvable,
    /// A limit or a cancellation came first.
    Stopped(StopReason),
}

impl<T> Answer<T> {
    /// The value of a solved job.
    pub fn solved(self) -> Option<T> {
        match self {
            Self::Solved(value) => Some(value),
            _ => None,
        }
    }

    /// Changes the value of a solved job.
    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Answer<U> {
        match self {
            Self::Solved(value) => Answer::Solved(change(value)),
            Self::Unsolvable => Answer::Unsolvable,
            Self::Stopped(reason) => Answer::Stopped(reason),
        }
    }

    pub(crate) fn from_search(search: Result<Option<T>, StopReason>) -> Self {
        search.map_or_else(Self::Stopped, |found| found.map_or(Self::Unsolvable, Self::Solved))
    }
}

impl Outcome<BigUint> {
    /// The count, which is zero for an unsolvable problem, or `None` if the job was stopped.
    pub fn count(&self) -> Option<BigUint> {
        match &self.answer {
            Answer::Solved(count) => Some(count.clone()),
            Answer::Unsolvable => Some(BigUint::ZERO),
            Answer::Stopped(_) => None,
        }
    }
}

/// What a job took.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Stats {
    /// The strategy that was asked for. For `auto` it is the one that the `method` belongs to, if
    /// any.
    pub strategy: Strategy,
    /// The method that answered, or that led when the job was stopped. `None` if none ran.
    pub method: Option<Method>,
    /// The work, in units of about a nanosecond. With one thread and one seed it repeats exactly.
    pub ticks: u64,
    /// Search nodes; states for `memo`, and decisions and conflicts for `learn`.
    pub nodes: u64,
    /// Wall time.
    pub elapsed: Duration,
    /// Nodes of a tree search by the number of options taken, where forced options that `bits`
    /// takes in one step count as one. Empty for other strategies.
    pub nodes_by_depth: Vec<u64>,
    /// In a search for cheapest solutions, even a stopped one: the least cost that was met.
    pub best_cost: Option<i64>,
    /// In the same search, unless there is no solution: a cost that none is below.
    pub bound: Option<i64>,
}

/// Why a job could not start.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The chosen strategy does not do this job.
    #[error("the strategy `{strategy}` cannot {job}; `auto` does every job")]
    Unsupported {
        /// The strategy that was asked.
        strategy: Strategy,
        /// What it was asked to do, such as "list solutions".
        job: &'static str,
    },
    /// The method that was to run alone does not do this job.
    #[error("the method `{method}` cannot {job}")]
    UnsupportedMethod {
        /// The method that was asked.
        method: Method,
        /// What it was asked to do.
        job: &'static str,
    },
    /// A sub-problem names an option that the problem does not have.
    #[error("there is no option number {}", .0.index() + 1)]
    UnknownOption(OptionId),
    /// The symmetry cannot serve for this job.
    #[error(transparent)]
    Symmetry(#[from] crate::SymmetryError),
}

impl<T> Outcome<T> {
    /// The outcome of a job that is made of others.
    pub fn new(answer: Answer<T>, stats: Stats) -> Self {
        Self { answer, stats }
    }
}

impl Stats {
    /// Adds the work of a later job of the same question, whose strategy and method then stand.
    pub fn include(&mut self, later: &Self) {
        (self.strategy, self.method) = (later.strategy, later.method.or(self.method));
        self.ticks = self.ticks.saturating_add(later.ticks);
        self.nodes = self.nodes.saturating_add(later.nodes);
        self.elapsed += later.elapsed;
    }
}
