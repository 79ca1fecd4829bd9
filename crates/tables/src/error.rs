//! Why a question was not answered.

use dlx::{SolveError, StopReason};
use polycover_polyform::Halt;

/// A stop or a refusal, from building a problem or from searching it.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The budget ran out, or the puzzle cannot be asked this.
    #[error(transparent)]
    Halt(#[from] Halt),
    /// The search could not start.
    #[error(transparent)]
    Solve(#[from] SolveError),
}

impl From<StopReason> for Error {
    fn from(reason: StopReason) -> Self {
        Self::Halt(reason.into())
    }
}

impl From<polycover_spec::Error> for Error {
    fn from(error: polycover_spec::Error) -> Self {
        Self::Halt(Halt::Refused(error))
    }
}

impl Error {
    pub(crate) fn stop(&self) -> Option<StopReason> {
        if let Self::Halt(Halt::Stopped(reason)) = self { Some(*reason) } else { None }
    }
}
