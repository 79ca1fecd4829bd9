//! What a running job may spend, and where it reports.
//!
//! Work is counted in *ticks*, each about a nanosecond. Every choice that the engine makes rests
//! on them, so it repeats on any machine. The clock serves only the deadline.

use std::fmt;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::{Duration, Instant};

use fearless_simd::Level;
use rayon::ThreadPool;

use super::settings::Tracer;
use super::{Budget, Monitor, StopReason, machine};
use crate::rules::BranchRule;

const SMALL_BYTES: usize = 1 << 24;

/// What was spent under one set of limits. It is also spent under the parent.
#[derive(Default)]
pub(super) struct Account {
    parent: Option<Arc<Account>>,
    nodes: AtomicU64,
    ticks: AtomicU64,
    /// Those of the ticks that ran beside others, and so took no time of their own.
    pub(super) overlapped: AtomicU64,
    node_limit: Option<u64>,
    tick_limit: Option<u64>,
    pub(super) turn: Mutex<super::turns::TurnState>,
}

/// What all contexts of one job have in common.
#[derive(Default)]
pub(super) struct Shared {
    pub(super) threads: usize,
    pub(super) pool: OnceLock<Option<ThreadPool>>,
    /// Keeps all work on the calling thread while it is set.
    pub(super) is_serial: AtomicBool,
    monitor: Monitor,
    tracer: Option<Tracer>,
    nodes_by_depth: Mutex<Vec<u64>>,
}

/// The settings and account of a job or of a part of it. A clone shares the account.
#[derive(Clone)]
pub(crate) struct Context {
    /// At least 1. With 1, nothing may run on another thread.
    pub(crate) threads: usize,
    pub(crate) seed: u64,
    /// The limit in bytes that was asked for, and this context's part of it.
    /// Read them through [`Context::memory`].
    pub(crate) memory_limit: Option<usize>,
    pub(crate) memory_share: f64,
    /// Replaces the tree methods' own choice of the item with the fewest branches.
    pub(crate) rule: Option<Arc<dyn BranchRule>>,
    /// The vector code to use. Tests lower it to run the portable kernels.
    pub(crate) level: Level,
    /// The stretch of the progress bar that this context's work stands for.
    stretch: Range<f64>,
    deadline: Option<Instant>,
    pub(super) account: Arc<Account>,
    pub(super) shared: Arc<Shared>,
}

/// Locks a mutex whose contents no panic can leave unsound.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Context {
    /// The context of a fresh job.
    pub(crate) fn new(budget: Budget) -> Self {
        let context = Self::unwatched(budget);
        context.progress(0.0);
        context
    }

    /// The context of work that is no job: it stays on one thread, and no limit on work holds for it.
    pub(crate) fn aside(budget: &Budget) -> Self {
        let mut budget = budget.clone();
        (budget.settings.threads, budget.settings.node_limit) = (1, None);
        budget.settings.tick_limit = None;
        Self::unwatched(budget)
    }

    fn unwatched(budget: Budget) -> Self {
        let (threads, Budget { settings, deadline, .. }) = (budget.threads(), budget);
        let (node_limit, tick_limit) = (settings.node_limit, settings.tick_limit);
        let (monitor, tracer) = (settings.monitor.unwrap_or_default(), settings.tracer);
        Self {
            threads,
            seed: settings.seed,
            memory_limit: settings.memory,
            memory_share: 1.0,
            rule: settings.rule,
            level: Level::new(),
            stretch: 0.0..1.0,
            deadline,
            account: Arc::new(Account { node_limit, tick_limit, ..Account::default() }),
            shared: Arc::new(Shared { threads, monitor, tracer, ..Shared::default() }),
        }
    }

    /// The bytes that tables may take.
    pub(crate) fn memory(&self) -> usize {
        (machine::memory(self.memory_limit) as f64 * self.memory_share) as usize
    }

    /// The same context with all of the job's memory, for what the job cannot do without.
    pub(crate) fn with_all_memory(&self) -> Self {
        Self { memory_share: 1.0, ..self.clone() }
    }

    /// Fails unless there is room for `bytes`. A few megabytes are always to be had.
    pub(crate) fn require(&self, bytes: usize) -> Result<(), StopReason> {
        if bytes <= SMALL_BYTES || bytes <= self.memory() {
            Ok(())
        } else {
            Err(StopReason::Memory)
        }
    }

    /// The same context on as many of its threads as have room for `bytes` each.
    pub(crate) fn with_room_for(&self, bytes: usize) -> Result<Self, StopReason> {
        let fits = |&threads: &usize| self.require(threads * bytes).is_ok();
        let threads = (1..=self.threads).rfind(fits).ok_or(StopReason::Memory)?;
        Ok(Self { threads, ..self.clone() })
    }

    /// A context with an account of its own, which stops after so many nodes or ticks as if at the
    /// node limit. When it stops, [`check`](Self::check) on the parent tells whether that has too.
    pub(crate) fn child(&self, node_limit: Option<u64>, tick_limit: Option<u64>) -> Self {
        let parent = Some(self.account.clone());
        let account = Arc::new(Account { parent, node_limit, tick_limit, ..Account::default() });
        Self { account, ..self.clone() }
    }

    /// The same context with an account that is not the job's.
    pub(crate) fn apart(&self) -> Self {
        Self { account: Arc::default(), ..self.clone() }
    }

    /// The same context, stopped once `share` of the time until the deadline has passed.
    pub(crate) fn hurried(&self, share: f64) -> Self {
        let now = Instant::now();
        let left = |end: Instant| end.saturating_duration_since(now);
        let deadline = self.deadline.map(|end| now + Duration::mul_f64(left(end), share));
        Self { deadline, ..self.clone() }
    }

    /// The same context for work that stays on one thread.
    pub(crate) fn serial(&self) -> Self {
        Self { threads: 1, ..self.clone() }
    }

    /// The same context for the work between two shares of its own.
    pub(crate) fn stretch(&self, shares: Range<f64>) -> Self {
        Self { stretch: self.on_bar(shares.start)..self.on_bar(shares.end), ..self.clone() }
    }

    fn on_bar(&self, share: f64) -> f64 {
        self.stretch.start + share * (self.stretch.end - self.stretch.start)
    }

    pub(super) fn accounts(&self) -> impl Iterator<Item = &Account> {
        std::iter::successors(Some(&*self.account), |account| account.parent.as_deref())
    }

    /// Records work that is done.
    pub(crate) fn charge(&self, nodes: u64, ticks: u64) {
        for account in self.accounts() {
            account.nodes.fetch_add(nodes, Relaxed);
            account.ticks.fetch_add(ticks, Relaxed);
        }
        self.shared.monitor.add_nodes(nodes);
    }

    /// Records work and says whether to go on. Call it about every millisecond.
    pub(crate) fn spend(&self, nodes: u64, ticks: u64) -> Result<(), StopReason> {
        self.charge(nodes, ticks);
        self.check()
    }

    /// Says whether the user has stopped the job, by the monitor or the deadline.
    pub(crate) fn check_outside(&self) -> Result<(), StopReason> {
        if self.shared.monitor.is_cancelled() {
            Err(StopReason::Cancelled)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(StopReason::Timeout)
        } else {
            Ok(())
        }
    }

    /// Says whether to go on.
    pub(crate) fn check(&self) -> Result<(), StopReason> {
        self.check_outside()?;
        let is_spent = |a: &Account| a.tick_limit.is_some_and(|most| a.ticks.load(Relaxed) >= most);
        if self.nodes_left() == 0 || self.accounts().any(is_spent) {
            return Err(StopReason::NodeLimit);
        }
        Ok(())
    }

    /// As [`check_outside`](Self::check_outside), for a loop over short steps: it looks only now
    /// and then.
    #[inline]
    pub(crate) fn check_at(&self, step: usize) -> Result<(), StopReason> {
        if step % 4096 == 4095 { self.check_outside() } else { Ok(()) }
    }

    /// The nodes spent under this context.
    pub(crate) fn nodes(&self) -> u64 {
        self.account.nodes.load(Relaxed)
    }

    /// The ticks spent under this context, by all threads together.
    pub(crate) fn ticks(&self) -> u64 {
        self.account.ticks.load(Relaxed)
    }

    /// The ticks spent under the whole job.
    pub(super) fn job_ticks(&self) -> u64 {
        self.accounts().last().map_or(0, |account| account.ticks.load(Relaxed))
    }

    /// The nodes until the nearest limit.
    pub(crate) fn nodes_left(&self) -> u64 {
        let left = |a: &Account| Some(a.node_limit?.saturating_sub(a.nodes.load(Relaxed)));
        self.accounts().filter_map(left).min().unwrap_or(u64::MAX)
    }

    /// Tells the monitor of more solutions met.
    pub(crate) fn met(&self, solutions: u64) {
        self.shared.monitor.add_solutions(solutions);
    }

    /// Tells the monitor what share of this context's work is done.
    pub(crate) fn progress(&self, share: f64) {
        self.shared.monitor.set_share(self.on_bar(share));
    }

    /// Adds a line to the trace, after the job's ticks so far.
    pub(crate) fn trace(&self, line: fmt::Arguments) {
        if let Some(tracer) = &self.shared.tracer {
            tracer(&format!("{:>11} {line}", self.job_ticks()));
        }
    }

    /// Adds `nodes[d]` to the job's nodes at depth `offset + d`.
    pub(crate) fn record_depths(&self, offset: usize, nodes: &[u64]) {
        let used = nodes.iter().rposition(|&count| count > 0).map_or(0, |last| last + 1);
        let mut total = lock(&self.shared.nodes_by_depth);
        if total.len() < offset + used {
            total.resize(offset + used, 0);
        }
        total[offset..].iter_mut().zip(nodes).for_each(|(sum, count)| *sum += count);
    }

    pub(crate) fn take_depths(&self) -> Vec<u64> {
        std::mem::take(&mut lock(&self.shared.nodes_by_depth))
    }
}
