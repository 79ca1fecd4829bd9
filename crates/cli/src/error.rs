//! How a command ends.

use std::fmt;

use polycover_api::ErrorKind;

/// The exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Exit {
    /// The question was answered. A count of 0 is an answer.
    Answered = 0,
    /// Nothing solves the problem, or a check found a fault.
    Negative = 1,
    /// Bad input or usage. Commands get this by returning an [`Error`].
    BadInput = 2,
    /// A limit or an interrupt came first.
    Stopped = 3,
}

/// A message for the user. `?` makes one from any error.
#[derive(Debug)]
pub(crate) struct Error(String);

pub(crate) type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub(crate) fn new(message: impl fmt::Display) -> Self {
        Self(message.to_string())
    }

    /// The library's refusal, with the flag that it is about.
    pub(crate) fn with_flag(error: polycover_api::Error) -> Self {
        Self(match error.kind() {
            ErrorKind::NoBoard => format!("--distinct: {error}"),
            ErrorKind::NoMirrorImage => format!("{error}, with --distinct=rotation"),
            ErrorKind::Apart => format!("--apart: {error}"),
            ErrorKind::Force => format!("--force: {error}"),
            ErrorKind::Forbid => format!("--forbid: {error}"),
            _ => error.to_string(),
        })
    }
}

impl<E: std::error::Error> From<E> for Error {
    fn from(error: E) -> Self {
        Self::new(error)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// Puts the name of a file in front of an error about it.
pub(crate) trait InFile<T> {
    fn in_file(self, name: impl fmt::Display) -> Result<T>;
}

impl<T, E: fmt::Display> InFile<T> for std::result::Result<T, E> {
    fn in_file(self, name: impl fmt::Display) -> Result<T> {
        self.map_err(|error| Error(format!("{name}: {error}")))
    }
}
