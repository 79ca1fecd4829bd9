//! Why a question was not answered.

use std::fmt;

use dlx::{SolveError, StopReason};
use polycover_polyform::Halt;

/// A question that cannot be answered as it was put. It prints as a sentence that names no flag
/// or keyword, so that each front-end can add its own by the [`kind`](Self::kind).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// What an [`Error`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A file is bad, or the input is past a limit.
    Input,
    /// The strategy that was asked for does not do this job.
    Strategy,
    /// Distinct solutions were asked of a problem that has no board.
    NoBoard,
    /// Solutions have no one mirror image, so they can be distinct under rotation only.
    NoMirrorImage,
    /// An option cannot be forced.
    Force,
    /// An option cannot be forbidden.
    Forbid,
    /// The input has no assemblies that could be taken apart.
    Apart,
    /// The budget ran out. A function that gives an [`Outcome`](dlx::Outcome) says so there instead.
    Stopped(StopReason),
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl ToString) -> Self {
        Self { kind, message: message.to_string() }
    }

    /// What it is about.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

impl From<polycover_spec::Error> for Error {
    fn from(error: polycover_spec::Error) -> Self {
        Self::new(ErrorKind::Input, error)
    }
}

impl From<StopReason> for Error {
    fn from(reason: StopReason) -> Self {
        Self::new(ErrorKind::Stopped(reason), reason)
    }
}

impl From<SolveError> for Error {
    fn from(error: SolveError) -> Self {
        let is_unsupported = matches!(error, SolveError::Unsupported { .. });
        Self::new(if is_unsupported { ErrorKind::Strategy } else { ErrorKind::Input }, error)
    }
}

impl From<Halt> for Error {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::Stopped(reason) => reason.into(),
            Halt::NoMirrorImage(error) => Self::new(ErrorKind::NoMirrorImage, error),
            refusal => Self::new(ErrorKind::Input, refusal),
        }
    }
}

impl From<polycover_tables::Error> for Error {
    fn from(error: polycover_tables::Error) -> Self {
        match error {
            polycover_tables::Error::Halt(halt) => halt.into(),
            polycover_tables::Error::Solve(error) => error.into(),
        }
    }
}
