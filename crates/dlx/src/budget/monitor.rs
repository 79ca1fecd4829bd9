//! Watching and cancelling a job from another thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

#[derive(Debug, Default)]
struct Shared {
    cancelled: AtomicBool,
    nodes: AtomicU64,
    solutions: AtomicU64,
    /// The bits of a double.
    share: AtomicU64,
}

/// A handle on running jobs. Clones refer to the same state, and one monitor may serve many jobs.
#[derive(Clone, Debug, Default)]
pub struct Monitor(Arc<Shared>);

impl Monitor {
    /// A monitor that has seen nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops every job that uses this monitor, now or later, within a few milliseconds.
    pub fn cancel(&self) {
        self.0.cancelled.store(true, Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) was called.
    pub fn is_cancelled(&self) -> bool {
        self.0.cancelled.load(Relaxed)
    }

    /// The nodes visited so far.
    pub fn nodes(&self) -> u64 {
        self.0.nodes.load(Relaxed)
    }

    /// The solutions that searches have met so far. A sign of progress, never a count.
    pub fn solutions(&self) -> u64 {
        self.0.solutions.load(Relaxed)
    }

    /// A guess at the share of the current job that is done, from 0 to 1.
    pub fn share_done(&self) -> f64 {
        f64::from_bits(self.0.share.load(Relaxed))
    }

    pub(crate) fn add_nodes(&self, nodes: u64) {
        self.0.nodes.fetch_add(nodes, Relaxed);
    }

    pub(crate) fn add_solutions(&self, solutions: u64) {
        self.0.solutions.fetch_add(solutions, Relaxed);
    }

    pub(crate) fn set_share(&self, share: f64) {
        self.0.share.store(share.clamp(0.0, 1.0).to_bits(), Relaxed);
    }
}
