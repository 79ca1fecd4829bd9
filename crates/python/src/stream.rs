//! Solutions on their way from a search thread to a Python iterator.
//!
//! They travel in batches, because waking a thread costs more than finding a solution does. The
//! search may run only as far ahead as the reader has come, so an idle iterator uses no CPU.

use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};
use std::{mem, thread};

use polycover_api::{Budget, Error, Found, OptionId, Outcome};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::apart::{self, Moves};
use crate::errors::crashed;
use crate::model::Model;
use crate::search::{Search, Watch, lock};
use crate::waiting::SIGNAL_DELAY;

/// The most options in a batch, give or take one solution.
const BATCH_OPTIONS: usize = 1 << 16;

/// How long a solution may sit in a batch that is not full while the reader waits.
const PATIENCE: Duration = Duration::from_millis(2);

pub(crate) type Visitor<'a> = &'a mut dyn FnMut(Found<'_>) -> ControlFlow<()>;

#[derive(Default)]
struct Batch {
    options: Vec<OptionId>,
    /// Where each solution ends.
    ends: Vec<usize>,
    /// The plan of each, if they have plans.
    plans: Vec<Moves>,
}

#[derive(Default)]
struct State {
    batch: Batch,
    /// How many solutions the reader has taken.
    taken: usize,
    /// How the search ended, once it has.
    end: Option<PyResult<()>>,
    is_abandoned: bool,
}

impl State {
    fn is_full(&self) -> bool {
        self.batch.ends.len() > self.taken || self.batch.options.len() >= BATCH_OPTIONS
    }
}

#[derive(Default)]
struct Shared {
    state: Mutex<State>,
    changed: Condvar,
}

impl Shared {
    fn put(&self, found: &Found<'_>) -> ControlFlow<()> {
        let mut state = lock(&self.state);
        state.batch.options.extend_from_slice(found.options());
        state.batch.plans.extend(found.plan().map(apart::moves));
        let end = state.batch.options.len();
        state.batch.ends.push(end);
        if state.is_full() {
            self.changed.notify_all();
            let waited =
                self.changed.wait_while(state, |state| state.is_full() && !state.is_abandoned);
            state = waited.unwrap_or_else(PoisonError::into_inner);
        }
        if state.is_abandoned { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    /// The next solutions, none if it is time to look for signals, or else how the search ended.
    fn take(&self) -> ControlFlow<PyResult<()>, Batch> {
        let (start, mut state) = (Instant::now(), lock(&self.state));
        while !state.is_full() && state.end.is_none() {
            let limit = if state.batch.ends.is_empty() { SIGNAL_DELAY } else { PATIENCE };
            if start.elapsed() >= limit {
                break;
            }
            let waited = self.changed.wait_timeout(state, PATIENCE);
            state = waited.unwrap_or_else(PoisonError::into_inner).0;
        }
        if state.batch.ends.is_empty()
            && let Some(end) = &mut state.end
        {
            return ControlFlow::Break(mem::replace(end, Ok(())));
        }
        state.taken = state.taken.saturating_add(state.batch.ends.len());
        self.changed.notify_all();
        ControlFlow::Continue(mem::take(&mut state.batch))
    }
}

/// An iterator of solutions, each a list of the labels of its options.
#[pyclass(module = "polycover._native")]
pub(crate) struct Stream {
    shared: Arc<Shared>,
    batch: Batch,
    next: usize,
    /// A label for each option, or `None` for its index.
    labels: Option<Py<PyList>>,
    watch: Watch,
}

impl Stream {
    pub(crate) fn start(
        py: Python<'_>,
        model: &Model,
        search: &Search,
        labels: Option<Py<PyList>>,
        job: impl FnOnce(&polycover_api::Model, &Budget, Visitor<'_>) -> Result<Outcome<u64>, Error>
        + Send
        + 'static,
    ) -> PyResult<Self> {
        let (model, (run, watch)) = (model.clone(), search.start(py));
        let shared = Arc::new(Shared::default());
        let sink = Arc::clone(&shared);
        thread::Builder::new().spawn(move || {
            let search = AssertUnwindSafe(|| {
                let visit = &mut |found: Found<'_>| sink.put(&found);
                run.value(job(&model.open(&run.budget)?, &run.budget, visit)).map(drop)
            });
            let end = catch_unwind(search).unwrap_or_else(|_| Err(crashed()));
            lock(&sink.state).end = Some(end);
            sink.changed.notify_all();
        })?;
        Ok(Self { shared, batch: Batch::default(), next: 0, labels, watch })
    }
}

#[pymethods]
impl Stream {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    /// The plan of the solution that was last read, if it has one.
    fn moves(&self) -> Option<Moves> {
        self.batch.plans.get(self.next.checked_sub(1)?).cloned()
    }

    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyList>>> {
        while self.next == self.batch.ends.len() {
            // `list(stream)` runs no bytecode, so nothing else would notice a signal.
            py.check_signals()?;
            let shared = &self.shared;
            match py.detach(|| shared.take()) {
                ControlFlow::Continue(batch) => (self.batch, self.next) = (batch, 0),
                ControlFlow::Break(end) => return self.watch.relay(py).and(end).map(|()| None),
            }
            self.watch.relay(py)?;
        }
        let start = self.next.checked_sub(1).map_or(0, |before| self.batch.ends[before]);
        let indices =
            self.batch.options[start..self.batch.ends[self.next]].iter().map(|o| o.index());
        self.next += 1;
        match &self.labels {
            Some(labels) => {
                let labels = indices.map(|index| labels.bind(py).get_item(index));
                PyList::new(py, labels.collect::<PyResult<Vec<_>>>()?).map(Some)
            }
            None => PyList::new(py, indices).map(Some),
        }
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        lock(&self.shared.state).is_abandoned = true;
        self.shared.changed.notify_all();
    }
}
