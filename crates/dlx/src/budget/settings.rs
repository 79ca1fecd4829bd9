//! How to search, apart from what to search.

use std::fmt;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::machine;
use super::monitor::Monitor;
use super::stop::StopReason;
use crate::rules::BranchRule;
use crate::{Method, Strategy};

/// More threads than this only cost memory.
const MAX_THREADS: usize = 1024;

/// Threads beyond the cores only take turns, so a job has no more than the cores, or this many.
const FEW_THREADS: usize = 4;

/// Takes each line of the trace.
pub(crate) type Tracer = Arc<dyn Fn(&str) + Send + Sync>;

/// How to search. The default is `auto` on every core, without limits.
#[derive(Clone, Default)]
pub struct Settings {
    pub(crate) strategy: Strategy,
    pub(crate) method: Option<Method>,
    pub(crate) threads: usize,
    pub(crate) timeout: Option<Duration>,
    pub(crate) node_limit: Option<u64>,
    pub(crate) tick_limit: Option<u64>,
    pub(crate) memory: Option<usize>,
    pub(crate) seed: u64,
    pub(crate) monitor: Option<Monitor>,
    pub(crate) rule: Option<Arc<dyn BranchRule>>,
    pub(crate) tracer: Option<Tracer>,
}

impl Settings {
    /// Chooses the strategy.
    #[must_use]
    pub fn strategy(self, strategy: Strategy) -> Self {
        Self { strategy, method: None, ..self }
    }

    /// Runs one method alone, in place of a strategy. One that cannot finish the job ends with
    /// [`StopReason::GaveUp`], or runs until it is stopped.
    #[must_use]
    pub fn method(self, method: Method) -> Self {
        Self { strategy: method.strategy(), method: Some(method), ..self }
    }

    /// Uses this many threads, at most 1,024; 0 means one for each core.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: machine::threads(threads.min(MAX_THREADS)), ..self }
    }

    /// Stops this long after [`start`](Self::start).
    #[must_use]
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// Stops each job soon after this many nodes.
    #[must_use]
    pub fn node_limit(self, nodes: u64) -> Self {
        Self { node_limit: Some(nodes), ..self }
    }

    /// Stops each job soon after this many [ticks](crate::Stats::ticks), as if at the node limit.
    #[must_use]
    pub fn tick_limit(self, ticks: u64) -> Self {
        Self { tick_limit: Some(ticks), ..self }
    }

    /// Keeps the search's tables within this many bytes, or within what the process can have if
    /// that is less. The default is half of what is available.
    #[must_use]
    pub fn memory(self, bytes: usize) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// Seeds every random choice. The default is 0.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Reports progress to `monitor`, and stops when it is cancelled.
    #[must_use]
    pub fn monitor(self, monitor: &Monitor) -> Self {
        Self { monitor: Some(monitor.clone()), ..self }
    }

    /// Makes `links` and `bits` branch by `rule`. `auto` then lists and counts by `bits` alone.
    #[must_use]
    pub fn rule(self, rule: impl BranchRule + 'static) -> Self {
        Self { rule: Some(Arc::new(rule)), ..self }
    }

    /// Shows `tracer` each decision of the scheduler, as a line for people to read.
    #[must_use]
    pub fn trace(self, tracer: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self { tracer: Some(Arc::new(tracer)), ..self }
    }

    /// Starts the clock.
    pub fn start(&self) -> Budget {
        let start = Instant::now();
        let deadline = self.timeout.and_then(|timeout| start.checked_add(timeout));
        Budget { settings: Self { timeout: None, ..self.clone() }, start, deadline }
    }
}

impl fmt::Debug for Settings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Settings")
            .field("strategy", &self.strategy)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}

/// [`Settings`] with the clock running. Every phase of one question takes the same budget, so
/// that one timeout, one monitor and one memory limit hold for all of them.
#[derive(Clone, Debug)]
pub struct Budget {
    pub(crate) settings: Settings,
    start: Instant,
    pub(crate) deadline: Option<Instant>,
}

impl Budget {
    /// Says whether to go on. Work outside the engine should ask about every millisecond.
    pub fn check(&self) -> Result<(), StopReason> {
        if self.settings.monitor.as_ref().is_some_and(Monitor::is_cancelled) {
            Err(StopReason::Cancelled)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(StopReason::Timeout)
        } else {
            Ok(())
        }
    }

    /// The same budget with its deadline put off, for work that would be lost if it were cut short.
    #[must_use]
    pub fn with_grace(&self, grace: Duration) -> Self {
        Self { deadline: self.deadline.and_then(|end| end.checked_add(grace)), ..self.clone() }
    }

    /// The same budget, with its clock and deadline, under other settings: for one of many jobs.
    #[must_use]
    pub fn with(&self, change: impl FnOnce(Settings) -> Settings) -> Self {
        let settings = Settings { timeout: None, ..change(self.settings.clone()) };
        Self { settings, start: self.start, deadline: self.deadline }
    }

    /// The most threads that a job uses.
    pub fn threads(&self) -> usize {
        match self.settings.threads {
            0 => *machine::CORES,
            few @ ..=FEW_THREADS => few,
            many => many.min(FEW_THREADS.max(*machine::CORES)),
        }
    }

    /// The seed of every random choice.
    pub fn seed(&self) -> u64 {
        self.settings.seed
    }

    /// The time since the start.
    pub fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }

    /// The bytes that tables may take.
    pub fn memory(&self) -> usize {
        machine::memory(self.settings.memory)
    }

    /// The strategy that was asked for.
    pub fn strategy(&self) -> Strategy {
        self.settings.strategy
    }
}
