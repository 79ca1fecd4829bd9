//! A job's settings, and what a running job tells Python.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use polycover_api::{Answer, Budget, Error, Monitor, Outcome, Settings, Stats};
use pyo3::prelude::*;

use crate::errors::{bad_input, raised, stopped};
use crate::waiting::wait_while;

/// The keyword arguments that every search takes, which `_search.py` has checked.
#[pyclass(frozen, module = "polycover._native")]
pub(crate) struct Search {
    settings: Settings,
    /// Takes each line of the trace.
    trace: Option<Py<PyAny>>,
    /// Takes the fields of the Python class `Stats` when the job ends.
    record: Option<Py<PyAny>>,
}

#[pymethods]
impl Search {
    #[new]
    fn new(
        strategy: &str,
        threads: usize,
        timeout: Option<f64>,
        memory: Option<usize>,
        seed: u64,
        trace: Option<Py<PyAny>>,
        record: Option<Py<PyAny>>,
    ) -> PyResult<Self> {
        let strategy = strategy.parse().map_err(bad_input)?;
        let mut settings = Settings::default().strategy(strategy).threads(threads).seed(seed);
        if let Some(time) = timeout.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()) {
            settings = settings.timeout(time);
        }
        if let Some(bytes) = memory {
            settings = settings.memory(bytes);
        }
        Ok(Self { settings, trace, record })
    }
}

impl Search {
    /// Starts the clock of one job, which lasts no longer than its watch.
    pub(crate) fn start(&self, py: Python<'_>) -> (Run, Watch) {
        let (monitor, news) = (Monitor::new(), Arc::new(Mutex::default()));
        let mut settings = self.settings.clone().monitor(&monitor);
        if self.trace.is_some() {
            let news = Arc::clone(&news);
            settings = settings.trace(move |line| lock::<News>(&news).lines.push(line.to_owned()));
        }
        let [trace, record] =
            [&self.trace, &self.record].map(|hook| hook.as_ref().map(|hook| hook.clone_ref(py)));
        let run = Run { budget: settings.start(), news: Arc::clone(&news) };
        (run, Watch { monitor, news, trace, record })
    }

    /// Runs a job on a thread of its own. Ctrl-C, or an exception from the trace, cancels it.
    pub(crate) fn run<T: Send + 'static>(
        &self,
        py: Python<'_>,
        job: impl FnOnce(&Run) -> PyResult<T> + Send + 'static,
    ) -> PyResult<T> {
        let (run, watch) = self.start(py);
        let result = wait_while(py, move || job(&run), || watch.relay(py))?;
        watch.relay(py).and(result)
    }
}

/// Locks a mutex whose contents no panic can leave unsound.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// What a job has told and Python has not yet heard. A search thread never takes the GIL.
#[derive(Default)]
struct News {
    lines: Vec<String>,
    stats: Option<Stats>,
}

/// The search thread's end of a job.
pub(crate) struct Run {
    pub(crate) budget: Budget,
    news: Arc<Mutex<News>>,
}

impl Run {
    pub(crate) fn record(&self, stats: Stats) {
        lock(&self.news).stats = Some(stats);
    }

    /// The value of the job, or `None` when there is no solution. A stop is an exception.
    pub(crate) fn value<T>(&self, result: Result<Outcome<T>, Error>) -> PyResult<Option<T>> {
        let Outcome { answer, stats, .. } = result.map_err(raised)?;
        self.record(stats);
        match answer {
            Answer::Solved(value) => Ok(Some(value)),
            Answer::Unsolvable => Ok(None),
            Answer::Stopped(reason) => Err(stopped(reason)),
        }
    }
}

/// The interpreter's end of a job. It cancels the job when dropped.
pub(crate) struct Watch {
    monitor: Monitor,
    news: Arc<Mutex<News>>,
    trace: Option<Py<PyAny>>,
    record: Option<Py<PyAny>>,
}

impl Watch {
    /// Passes the news on, on the caller's thread.
    pub(crate) fn relay(&self, py: Python<'_>) -> PyResult<()> {
        let News { lines, stats } = std::mem::take(&mut *lock(&self.news));
        if let Some((record, stats)) = self.record.as_ref().zip(stats) {
            let (strategy, method) = (stats.strategy.to_string(), stats.method.map(|m| m.name()));
            let seconds = stats.elapsed.as_secs_f64();
            record.call1(py, (strategy, method, stats.nodes, stats.ticks, seconds))?;
        }
        let Some(trace) = &self.trace else { return Ok(()) };
        lines.into_iter().try_for_each(|line| trace.call1(py, (line,)).map(drop))
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.monitor.cancel();
    }
}
