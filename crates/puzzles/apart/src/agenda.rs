//! Tasks that threads take and hand to each other.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

pub(crate) struct Agenda<T> {
    state: Mutex<State<T>>,
    changed: Condvar,
    /// Whether more threads wait than there are tasks.
    is_short: AtomicBool,
}

struct State<T> {
    tasks: Vec<T>,
    working: usize,
    waiting: usize,
}

/// Counts a thread as working while it lives, so that not even a panic leaves the others waiting.
struct Working<'a, T>(&'a Agenda<T>);

impl<T> Drop for Working<'_, T> {
    fn drop(&mut self) {
        let mut state = self.0.state();
        state.working -= 1;
        if state.working == 0 && state.waiting > 0 {
            self.0.changed.notify_all();
        }
    }
}

impl<T> Agenda<T> {
    /// The last task is taken first.
    pub(crate) fn new(tasks: Vec<T>) -> Self {
        let state = Mutex::new(State { tasks, working: 0, waiting: 0 });
        Self { state, changed: Condvar::new(), is_short: false.into() }
    }

    fn state(&self) -> MutexGuard<'_, State<T>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether a thread has nothing to do.
    #[inline]
    pub(crate) fn is_short(&self) -> bool {
        self.is_short.load(Relaxed)
    }

    pub(crate) fn len(&self) -> usize {
        self.state().tasks.len()
    }

    pub(crate) fn add(&self, task: T) {
        let mut state = self.state();
        state.tasks.push(task);
        self.is_short.store(state.waiting > state.tasks.len(), Relaxed);
        self.changed.notify_one();
    }

    /// Does tasks until none is left and no thread can add one, or until one fails.
    pub(crate) fn work<E>(&self, mut work: impl FnMut(T) -> Result<(), E>) -> Result<(), E> {
        loop {
            let mut state = self.state();
            while state.tasks.is_empty() && state.working > 0 {
                state.waiting += 1;
                self.is_short.store(true, Relaxed);
                state = self.changed.wait(state).unwrap_or_else(PoisonError::into_inner);
                state.waiting -= 1;
            }
            let Some(task) = state.tasks.pop() else { return Ok(()) };
            state.working += 1;
            self.is_short.store(state.waiting > state.tasks.len(), Relaxed);
            drop(state);
            let _working = Working(self);
            work(task)?;
        }
    }
}
