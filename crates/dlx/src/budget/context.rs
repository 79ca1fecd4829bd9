//! What a running job may spend, and where it reports.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::{Duration, Instant};

use fearless_simd::Level;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::{Monitor, machine};
use crate::StopReason;
use crate::rules::BranchRule;

/// One set of limits. Nodes spent under it are also spent under its parent.
#[derive(Default)]
struct Budget {
    parent: Option<Arc<Budget>>,
    nodes: AtomicU64,
    node_limit: Option<u64>,
    cancelled: AtomicBool,
}

/// What all contexts of one job have in common.
#[derive(Default)]
struct Job {
    threads: usize,
    monitor: Monitor,
    pool: OnceLock<Option<ThreadPool>>,
    nodes_by_depth: Mutex<Vec<u64>>,
}

/// The settings and budget of a job or of a part of it. A clone shares the budget.
#[derive(Clone)]
pub(crate) struct Context {
    /// At least 1. With 1, nothing may run on another thread.
    pub(crate) threads: usize,
    pub(crate) seed: u64,
    /// The limit in bytes that was asked for; read it through [`Context::memory`].
    pub(crate) memory_limit: Option<usize>,
    /// Replaces the tree strategies' own choice of the item with the fewest branches.
    pub(crate) rule: Option<Arc<dyn BranchRule>>,
    /// The vector code to use. Tests lower it to run the portable kernels.
    pub(crate) level: Level,
    /// The part of the whole job that this context's work stands for; 0 reports no progress.
    pub(crate) share: f64,
    deadline: Option<Instant>,
    budget: Arc<Budget>,
    job: Arc<Job>,
}

impl Context {
    pub(crate) fn new(
        threads: usize,
        deadline: Option<Instant>,
        node_limit: Option<u64>,
        monitor: Monitor,
    ) -> Self {
        monitor.set_share(0.0);
        Self {
            threads,
            seed: 0,
            memory_limit: None,
            rule: None,
            level: Level::new(),
            share: 1.0,
            deadline,
            budget: Arc::new(Budget { node_limit, ..Budget::default() }),
            job: Arc::new(Job { threads, monitor, ..Job::default() }),
        }
    }

    /// The bytes that tables may take.
    pub(crate) fn memory(&self) -> usize {
        machine::memory(self.memory_limit)
    }

    /// A context for a probe or a racer, with a node limit and a [`cancel`](Self::cancel) of its
    /// own. It reports no progress. When it stops, [`check`](Self::check) on the parent tells
    /// whether the whole job has.
    pub(crate) fn child(&self, node_limit: Option<u64>) -> Self {
        let budget = Budget { parent: Some(self.budget.clone()), node_limit, ..Budget::default() };
        Self { budget: Arc::new(budget), share: 0.0, ..self.clone() }
    }

    /// A child that also stops once `time` has passed.
    pub(crate) fn within(&self, time: Duration) -> Self {
        let deadline =
            [self.deadline, Instant::now().checked_add(time)].into_iter().flatten().min();
        Self { deadline, ..self.child(None) }
    }

    /// The time until the deadline, if there is one.
    pub(crate) fn time_left(&self) -> Duration {
        self.deadline.map_or(Duration::MAX, |end| end.saturating_duration_since(Instant::now()))
    }

    /// The same context for work that stays on one thread.
    pub(crate) fn serial(&self) -> Self {
        Self { threads: 1, ..self.clone() }
    }

    /// Stops this context, its clones and its children, but not its parent.
    pub(crate) fn cancel(&self) {
        self.budget.cancelled.store(true, Relaxed);
    }

    fn budgets(&self) -> impl Iterator<Item = &Budget> {
        std::iter::successors(Some(&*self.budget), |budget| budget.parent.as_deref())
    }

    /// Records `nodes` more nodes and says whether to go on. Call it about every millisecond.
    pub(crate) fn tick(&self, nodes: u64) -> Result<(), StopReason> {
        for budget in self.budgets() {
            budget.nodes.fetch_add(nodes, Relaxed);
        }
        self.job.monitor.add_nodes(nodes);
        self.check()
    }

    /// Says whether to go on.
    pub(crate) fn check(&self) -> Result<(), StopReason> {
        if self.job.monitor.is_cancelled() || self.budgets().any(|b| b.cancelled.load(Relaxed)) {
            Err(StopReason::Cancelled)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(StopReason::Timeout)
        } else if self.nodes_left() == 0 {
            Err(StopReason::NodeLimit)
        } else {
            Ok(())
        }
    }

    /// The nodes spent under this context.
    pub(crate) fn nodes(&self) -> u64 {
        self.budget.nodes.load(Relaxed)
    }

    /// The nodes until the nearest limit.
    pub(crate) fn nodes_left(&self) -> u64 {
        let left = |b: &Budget| Some(b.node_limit?.saturating_sub(b.nodes.load(Relaxed)));
        self.budgets().filter_map(left).min().unwrap_or(u64::MAX)
    }

    /// Reports more solutions met, and a further `share` of this context's work as done.
    pub(crate) fn progress(&self, solutions: u64, share: f64) {
        if self.share > 0.0 {
            self.job.monitor.add_progress(solutions, share * self.share);
        }
    }

    /// The share of the job that is reported as done, for [`retract_share`](Self::retract_share).
    pub(crate) fn share_reported(&self) -> f64 {
        self.job.monitor.share_done()
    }

    /// Takes back the progress of an attempt that came to nothing.
    pub(crate) fn retract_share(&self, to: f64) {
        if self.share > 0.0 {
            self.job.monitor.set_share(to);
        }
    }

    /// Adds `nodes[d]` to the job's nodes at depth `offset + d`.
    pub(crate) fn record_depths(&self, offset: usize, nodes: &[u64]) {
        let used = nodes.iter().rposition(|&count| count > 0).map_or(0, |last| last + 1);
        let mut total = self.job.nodes_by_depth.lock().expect("no panic under this lock");
        if total.len() < offset + used {
            total.resize(offset + used, 0);
        }
        total[offset..].iter_mut().zip(nodes).for_each(|(sum, count)| *sum += count);
    }

    pub(crate) fn take_depths(&self) -> Vec<u64> {
        std::mem::take(&mut self.job.nodes_by_depth.lock().expect("no panic under this lock"))
    }

    /// The job's threads, started on first use; `None` when work must stay on this thread.
    pub(crate) fn pool(&self) -> Option<&ThreadPool> {
        let build = || ThreadPoolBuilder::new().num_threads(self.job.threads).build().ok();
        (self.threads > 1).then(|| self.job.pool.get_or_init(build).as_ref()).flatten()
    }

    /// Calls `work` for each index below `count` on the job's threads, and keeps their order.
    pub(crate) fn parallel<T: Send>(
        &self,
        count: usize,
        work: impl Fn(usize) -> T + Sync + Send,
    ) -> Vec<T> {
        use rayon::prelude::*;
        match (count > 1).then(|| self.pool()).flatten() {
            Some(pool) => {
                pool.install(|| (0..count).into_par_iter().with_max_len(1).map(work).collect())
            }
            None => (0..count).map(work).collect(),
        }
    }
}
