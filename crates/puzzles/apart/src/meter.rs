//! One thread's work and memory, held against the budget.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use dlx::{Budget, Spending, StopReason};

/// The ticks between two looks at the budget.
const TICKS_PER_LOOK: u64 = 200_000;

/// The bytes that a thread reserves at a time.
const BYTES_PER_LOOK: usize = 1 << 18;

/// What all threads of a question have spent.
pub(crate) struct Account {
    pub(crate) spending: Spending,
    bytes: AtomicUsize,
    /// Set when one thread ends the search for all.
    is_halted: AtomicBool,
    share_done: Mutex<f64>,
}

impl Account {
    pub(crate) fn new(budget: &Budget) -> Self {
        let (bytes, is_halted, share_done) = Default::default();
        Self { spending: Spending::new(budget), bytes, is_halted, share_done }
    }

    pub(crate) fn halt(&self) {
        self.is_halted.store(true, Relaxed);
    }

    /// Tells the monitor that a further share of the search is done.
    pub(crate) fn advance(&self, share: f64) {
        let mut done = self.share_done.lock().unwrap_or_else(PoisonError::into_inner);
        *done += share;
        self.spending.progress(*done);
    }

    /// Whether there is room for so many more bytes.
    pub(crate) fn has_room(&self, bytes: usize) -> bool {
        self.spending.require(self.bytes.load(Relaxed).saturating_add(bytes)).is_ok()
    }

    pub(crate) fn reserve(&self, bytes: usize) -> Result<(), StopReason> {
        self.spending.require(self.bytes.fetch_add(bytes, Relaxed).saturating_add(bytes))
    }
}

pub(crate) struct Meter<'a> {
    pub(crate) account: &'a Account,
    pub(crate) nodes: u64,
    /// All that it has spent, and how much of that the account knows of.
    pub(crate) ticks: u64,
    charged: u64,
    /// The bytes that are reserved and not yet in use.
    spare: usize,
}

impl<'a> Meter<'a> {
    pub(crate) fn new(account: &'a Account) -> Self {
        Self { account, nodes: 0, ticks: 0, charged: 0, spare: 0 }
    }

    /// Notes some work, and says whether to go on.
    #[inline]
    pub(crate) fn spend(&mut self, ticks: usize) -> Result<(), StopReason> {
        self.ticks += ticks as u64;
        if self.ticks - self.charged < TICKS_PER_LOOK { Ok(()) } else { self.look() }
    }

    #[cold]
    fn look(&mut self) -> Result<(), StopReason> {
        let ticks = self.ticks - std::mem::replace(&mut self.charged, self.ticks);
        self.account.spending.spend(std::mem::take(&mut self.nodes), ticks)?;
        if self.account.is_halted.load(Relaxed) { Err(StopReason::Cancelled) } else { Ok(()) }
    }

    /// Takes so many more bytes for good, unless the memory limit forbids it.
    pub(crate) fn take(&mut self, bytes: usize) -> Result<(), StopReason> {
        if bytes > self.spare {
            let more = bytes.max(BYTES_PER_LOOK);
            self.account.reserve(more)?;
            self.spare += more;
        }
        self.spare -= bytes;
        Ok(())
    }

    /// Gives bytes back for this thread to take again.
    pub(crate) fn release(&mut self, bytes: usize) {
        self.spare += bytes;
    }

    /// Makes room in `list` for `more` elements.
    #[inline]
    pub(crate) fn grow<T>(&mut self, list: &mut Vec<T>, more: usize) -> Result<(), StopReason> {
        if list.capacity() - list.len() < more {
            let extra = more.max(list.capacity());
            self.take(extra * size_of::<T>())?;
            list.reserve_exact(list.capacity() - list.len() + extra);
        }
        Ok(())
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        _ = self.look();
    }
}
