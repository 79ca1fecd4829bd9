//! Why work ends early.

/// Why a job was stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StopReason {
    /// The timeout passed.
    #[error("the time limit was reached")]
    Timeout,
    /// The node limit was reached.
    #[error("the node limit was reached")]
    NodeLimit,
    /// [`Monitor::cancel`](crate::Monitor::cancel) was called.
    #[error("the search was interrupted")]
    Cancelled,
    /// What the job must keep, such as a proof, outgrew the memory limit.
    #[error("the memory limit was reached")]
    Memory,
    /// The one method that was asked for cannot settle this problem.
    #[error("the method gave up")]
    GaveUp,
}
