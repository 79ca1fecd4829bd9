//! The allowance of one argument, counted in steps so that runs repeat exactly.

use crate::StopReason;
use crate::budget::Context;

/// The steps between two looks at the limits.
const SLICE: u64 = 1 << 17;

pub(super) fn ticks(steps: u64) -> u64 {
    4 * steps
}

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
}

impl<'a> Work<'a> {
    pub(super) fn new(context: &'a Context, steps: u64) -> Self {
        Self { context, left: steps, uncharged: 0 }
    }

    #[inline]
    pub(super) fn spend(&mut self, steps: usize) -> Result<(), Halt> {
        self.left = self.left.checked_sub(steps as u64).ok_or(Halt::Spent)?;
        self.uncharged += steps as u64;
        if self.uncharged >= SLICE {
            self.context
                .spend(0, ticks(std::mem::take(&mut self.uncharged)))
                .map_err(Halt::Stopped)?;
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
        self.context.charge(0, ticks(self.uncharged));
    }
}

/// For optional polishing: running out of steps leaves what was found before standing.
pub(super) fn unless_spent<T>(result: Result<Option<T>, Halt>) -> Result<Option<T>, Halt> {
    match result {
        Err(Halt::Spent) => Ok(None),
        other => other,
    }
}
