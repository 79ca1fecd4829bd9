//! The allowance of one argument, counted in steps so that runs repeat exactly.

use crate::StopReason;
use crate::budget::Context;

/// The steps between two looks at the limits.
const SLICE: u64 = 1 << 15;

const STEP_TICKS: u64 = 4;

/// Why an argument ended early.
pub(super) enum Halt {
    /// It used up its own allowance; the next one may still be tried.
    Spent,
    /// The whole job must stop.
    Stopped(StopReason),
}

pub(super) struct Work<'a> {
    context: &'a Context,
    left: u64,
    uncharged: u64,
    /// Whether a slice has ended since the last pause.
    is_due: bool,
}

impl<'a> Work<'a> {
    pub(super) fn new(context: &'a Context, steps: u64) -> Self {
        Self { context, left: steps, uncharged: 0, is_due: false }
    }

    #[inline]
    pub(super) fn spend(&mut self, steps: usize) -> Result<(), Halt> {
        self.left = self.left.checked_sub(steps as u64).ok_or(Halt::Spent)?;
        self.uncharged += steps as u64;
        if self.uncharged >= SLICE {
            self.is_due = true;
            self.context
                .spend(0, STEP_TICKS * std::mem::take(&mut self.uncharged))
                .map_err(Halt::Stopped)?;
        }
        Ok(())
    }

    /// Lets others have their turn, if it is time.
    pub(super) async fn pause(&mut self) -> Result<(), Halt> {
        if std::mem::take(&mut self.is_due) {
            self.context.pause().await.map_err(Halt::Stopped)?;
        }
        Ok(())
    }

    /// Gives up if the argument's own tables have grown past their share of the memory.
    pub(super) fn hold(&self, bytes: usize) -> Result<(), Halt> {
        if bytes > self.context.memory() / 2 { Err(Halt::Spent) } else { Ok(()) }
    }
}

impl Drop for Work<'_> {
    fn drop(&mut self) {
        self.context.charge(0, STEP_TICKS * self.uncharged);
    }
}

/// For optional polishing: running out of steps leaves what was found before standing.
pub(super) fn unless_spent<T>(result: Result<Option<T>, Halt>) -> Result<Option<T>, Halt> {
    match result {
        Err(Halt::Spent) => Ok(None),
        other => other,
    }
}
