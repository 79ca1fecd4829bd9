//! One solver's one attempt at one instance.

use std::fmt;

use dlx::BigUint;

use crate::Job;
use crate::bounds::Bounds;

/// Parsing is quadratic in the digits, and a longer number is no count.
const MAX_DIGITS: usize = 1 << 20;

/// What a solver said.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Finding {
    /// There are this many solutions.
    Count(BigUint),
    /// There is a solution.
    Solution,
    /// There is no solution.
    NoSolution,
    /// The time limit or an interrupt came first.
    Stopped,
    /// The strategy does not do this job.
    Unsupported,
    /// The solver ended without an answer, for this reason.
    Failed(String),
    /// A cheapest solution costs this much.
    Cost(i64),
}

impl Finding {
    /// The answer to `job` that `text` declares: `none`, `some`, or a count or a cost in digits.
    pub(crate) fn declared(job: Job, text: &str) -> Option<Self> {
        match (job, text) {
            (_, "none") => Some(Self::NoSolution),
            (_, "some") => Some(Self::Solution),
            (Job::Best, cost) => cost.parse().ok().map(Self::Cost),
            (_, count) => whole_number(count).map(Self::Count),
        }
    }

    /// Whether this says anything about the problem.
    pub fn is_answer(&self) -> bool {
        self.solvable().is_some()
    }

    pub(crate) fn solvable(&self) -> Option<bool> {
        match self {
            Self::Count(count) => Some(*count != BigUint::ZERO),
            Self::Solution | Self::Cost(_) => Some(true),
            Self::NoSolution => Some(false),
            Self::Stopped | Self::Unsupported | Self::Failed(_) => None,
        }
    }

    /// Whether the two cannot both be true of one problem.
    pub fn contradicts(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Count(one), Self::Count(two)) => one != two,
            (Self::Cost(one), Self::Cost(two)) => one != two,
            _ => self.solvable().zip(other.solvable()).is_some_and(|(one, two)| one != two),
        }
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Count(count) => write!(f, "{count}"),
            Self::Cost(cost) => write!(f, "cost {cost}"),
            Self::Solution => f.write_str("a solution"),
            Self::NoSolution => f.write_str("no solution"),
            Self::Stopped => f.write_str("timed out"),
            Self::Unsupported => f.write_str("cannot do this job"),
            Self::Failed(cause) => write!(f, "failed: {cause}"),
        }
    }
}

/// What one attempt found and cost. Times leave out reading, if the solver says when that ended.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Run {
    /// What the solver said.
    pub finding: Finding,
    /// Why that is wrong, if it is known to be.
    pub fault: Option<String>,
    /// Whether the solver showed a solution and it passed the check.
    pub verified: bool,
    /// Wall time.
    pub seconds: f64,
    /// Processor time of all threads.
    pub cpu_seconds: f64,
    /// Wall time for starting and for reading the problem.
    pub reading_seconds: f64,
    /// The most memory that the solver's process held. Unknown without a process of its own.
    pub peak_bytes: Option<u64>,
    /// The strategy that did the work, if the solver names one.
    pub strategy: Option<String>,
    /// The method that answered, if the solver names one.
    pub method: Option<String>,
    /// The engine's own measure of its work.
    pub ticks: Option<u64>,
    /// Search nodes, if the solver counts them.
    pub nodes: Option<u64>,
    /// Nodes of a tree search by depth. May be empty.
    pub nodes_by_depth: Vec<u64>,
    pub(crate) shown: Option<Shown>,
}

/// A solution as a solver gave it.
#[derive(Clone, Debug)]
pub(crate) enum Shown {
    /// Option numbers, from 1.
    Numbers(Vec<usize>),
    /// Options spelled as in the problem's file, with their items in any order.
    Lines(Vec<String>),
}

impl Run {
    pub(crate) fn new(finding: Finding) -> Self {
        Self {
            finding,
            fault: None,
            verified: false,
            seconds: 0.0,
            cpu_seconds: 0.0,
            reading_seconds: 0.0,
            peak_bytes: None,
            strategy: None,
            method: None,
            ticks: None,
            nodes: None,
            nodes_by_depth: Vec::new(),
            shown: None,
        }
    }

    /// Processor time for each tick. The engine aims at one nanosecond.
    pub fn nanoseconds_per_tick(&self) -> Option<f64> {
        self.ticks.filter(|&ticks| ticks > 0).map(|ticks| self.cpu_seconds * 1e9 / ticks as f64)
    }

    /// What this run shows of the time that a right answer takes, by `clock`.
    pub(crate) fn time(&self, clock: fn(&Self) -> f64) -> Bounds {
        let seconds = clock(self).max(1e-9);
        match &self.finding {
            Finding::Stopped => Bounds::more_than(seconds),
            finding if finding.is_answer() && self.fault.is_none() => Bounds::exactly(seconds),
            _ => Bounds::NEVER,
        }
    }

    /// Marks the run as a fault if it contradicts `expected`.
    pub(crate) fn hold_to(&mut self, expected: &Finding) {
        if expected.contradicts(&self.finding) {
            self.fault = Some(format!("expected {expected}"));
        }
    }
}

pub(crate) fn whole_number(text: &str) -> Option<BigUint> {
    let digits = text.len() <= MAX_DIGITS && text.bytes().all(|byte| byte.is_ascii_digit());
    digits.then(|| text.parse().ok())?
}
