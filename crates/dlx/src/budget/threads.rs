//! The job's threads.

use std::sync::atomic::Ordering::Relaxed;

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::Context;

/// Starting threads costs a fraction of this many ticks, so shorter jobs never do.
const SERIAL_TICKS: u64 = 1_000_000;

impl Context {
    /// Keeps the whole job on the calling thread, or lets it use its threads again.
    pub(crate) fn hold_threads(&self, hold: bool) {
        self.shared.is_serial.store(hold, Relaxed);
    }

    /// The job's threads, started on first use; `None` when work must stay on this thread.
    pub(crate) fn pool(&self) -> Option<&ThreadPool> {
        let build = || ThreadPoolBuilder::new().num_threads(self.shared.threads).build().ok();
        let is_allowed = self.threads > 1
            && !self.shared.is_serial.load(Relaxed)
            && self.job_ticks() >= SERIAL_TICKS;
        is_allowed.then(|| self.shared.pool.get_or_init(build).as_ref()).flatten()
    }

    /// The threads that work may use now.
    pub(crate) fn threads_now(&self) -> usize {
        self.pool().map_or(1, |_| self.threads)
    }

    /// Runs `work`, whose ticks are spread over so many `threads`.
    pub(crate) fn spread<T>(&self, threads: usize, work: impl FnOnce() -> T) -> T {
        let before = self.ticks();
        let result = work();
        let ticks = self.ticks() - before;
        for account in self.accounts() {
            account.overlapped.fetch_add(ticks - ticks / threads as u64, Relaxed);
        }
        result
    }

    /// The time that this context's work took, in ticks: threads that run together count once.
    pub(crate) fn span(&self) -> u64 {
        self.ticks() - self.account.overlapped.load(Relaxed)
    }

    /// Calls `work` for each of `inputs` on the job's threads, and keeps their order.
    pub(crate) fn parallel<I: Send, T: Send>(
        &self,
        inputs: impl IntoIterator<Item = I>,
        work: impl Fn(I) -> T + Sync + Send,
    ) -> Vec<T> {
        let inputs = Vec::from_iter(inputs);
        match (inputs.len() > 1).then(|| self.pool()).flatten() {
            Some(pool) => self.spread(self.threads.min(inputs.len()), || {
                pool.install(|| inputs.into_par_iter().with_max_len(1).map(work).collect())
            }),
            None => inputs.into_iter().map(work).collect(),
        }
    }
}
