//! A value that is built once, by whichever question needs it first.

use std::sync::{Mutex, OnceLock, TryLockError};
use std::thread;
use std::time::Duration;

use dlx::Budget;

use crate::Error;

/// How often a question that waits for another's build looks at its own budget.
const PATIENCE: Duration = Duration::from_millis(2);

/// A build that fails or is stopped leaves nothing behind, so the next question tries again.
#[derive(Debug)]
pub(crate) struct Lazy<T> {
    value: OnceLock<T>,
    building: Mutex<()>,
}

impl<T> Default for Lazy<T> {
    fn default() -> Self {
        Self { value: OnceLock::new(), building: Mutex::new(()) }
    }
}

impl<T> Lazy<T> {
    pub(crate) fn get(
        &self,
        budget: &Budget,
        build: impl FnOnce() -> Result<T, Error>,
    ) -> Result<&T, Error> {
        let mut turn = None;
        loop {
            if let Some(value) = self.value.get() {
                return Ok(value);
            }
            if turn.is_some() {
                return build().map(|value| self.value.get_or_init(|| value));
            }
            match self.building.try_lock() {
                Ok(guard) => turn = Some(guard),
                Err(TryLockError::Poisoned(poisoned)) => turn = Some(poisoned.into_inner()),
                Err(TryLockError::WouldBlock) => {
                    budget.check()?;
                    thread::sleep(PATIENCE);
                }
            }
        }
    }
}
