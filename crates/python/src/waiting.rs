//! Long work on a thread of its own, so that the interpreter stays free and hears Ctrl-C.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use pyo3::prelude::*;

use crate::errors::crashed;

/// How long a signal may wait for its handler.
pub(crate) const SIGNAL_DELAY: Duration = Duration::from_millis(50);

/// Waits for `work` without the GIL, and runs signal handlers and `meanwhile` now and then. When
/// either raises, as Ctrl-C does, the work is left to end by itself.
pub(crate) fn wait_while<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce() -> T + Send + 'static,
    meanwhile: impl Fn() -> PyResult<()>,
) -> PyResult<T> {
    let (sender, mut receiver) = mpsc::channel();
    thread::Builder::new().spawn(move || drop(sender.send(work())))?;
    loop {
        let receiver = &mut receiver;
        match py.detach(move || receiver.recv_timeout(SIGNAL_DELAY)) {
            Ok(result) => return Ok(result),
            Err(RecvTimeoutError::Timeout) => py.check_signals().and_then(|()| meanwhile())?,
            Err(RecvTimeoutError::Disconnected) => return Err(crashed()),
        }
    }
}

/// As [`wait_while`], for work that is no search and so always ends soon.
pub(crate) fn wait<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce() -> PyResult<T> + Send + 'static,
) -> PyResult<T> {
    wait_while(py, work, || Ok(()))?
}
