//! The package's exceptions, which are defined in Python so that they can be pickled.

use polycover_api::{Error, ErrorKind, StopReason};
use pyo3::exceptions::PyRuntimeError;
use pyo3::{PyErr, import_exception};

import_exception!(polycover._errors, InputError);
import_exception!(polycover._errors, Stopped);

pub(crate) fn bad_input(cause: impl ToString) -> PyErr {
    InputError::new_err(cause.to_string())
}

pub(crate) fn stopped(reason: StopReason) -> PyErr {
    Stopped::new_err(reason.to_string())
}

pub(crate) fn crashed() -> PyErr {
    PyRuntimeError::new_err("the search crashed, which is a bug in Polycover")
}

/// The exception for an error, with the keyword that it is about.
pub(crate) fn raised(error: Error) -> PyErr {
    match error.kind() {
        ErrorKind::Stopped(reason) => stopped(reason),
        ErrorKind::NoBoard => bad_input("distinct= needs a puzzle: a Problem has no board to turn"),
        ErrorKind::NoMirrorImage => bad_input(format!("{error}, with distinct=\"rotation\"")),
        ErrorKind::Force => bad_input(format!("force: {error}")),
        ErrorKind::Forbid => bad_input(format!("forbid: {error}")),
        _ => bad_input(error),
    }
}
