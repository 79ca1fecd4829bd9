//! A job's settings, and what a running job tells Python.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use polycover_api::{Answer, Budget, Error, Monitor, Outcome, Settings, Stats};
use pyo3::prelude::*;

use crate::errors::{bad_input, crashed, raised, stopped};
use crate::waiting::wait_while;

/// Starting a thread costs as much as a small search does. So after a job that took less than the
/// first of these, the next gets the second on the caller's thread, which hears no Ctrl-C
/// meanwhile.
const BRIEF: Duration = Duration::from_millis(2);
const IN_PLACE: Duration = Duration::from_millis(10);

static LAST_WAS_BRIEF: AtomicBool = AtomicBool::new(false);

/// The keyword arguments that every search takes, which `_search.py` has checked.
#[pyclass(frozen, module = "polycover._native")]
pub(crate) struct Search {
    settings: Settings,
    /// Whether a first try that is cut short would go unnoticed.
    may_retry: bool,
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
        let is_patient = timeout.is_none_or(|seconds| seconds > 10.0 * IN_PLACE.as_secs_f64());
        Ok(Self { settings, may_retry: is_patient && trace.is_none(), trace, record })
    }
}

impl Search {
    /// Starts the clock of one job, which lasts no longer than its watch.
    pub(crate) fn start(&self, py: Python<'_>) -> (Run, Watch) {
        self.start_with(py, self.settings.clone())
    }

    fn start_with(&self, py: Python<'_>, settings: Settings) -> (Run, Watch) {
        let (monitor, news) = (Monitor::new(), Arc::new(Mutex::default()));
        let mut settings = settings.monitor(&monitor);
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

    /// As [`run`](Self::run), for a job that may be cut short and started again.
    pub(crate) fn run_repeatable<T: Send + 'static>(
        &self,
        py: Python<'_>,
        job: impl Fn(&Run) -> PyResult<T> + Send + Sync + 'static,
    ) -> PyResult<T> {
        if self.may_retry && LAST_WAS_BRIEF.load(Relaxed) {
            let (run, watch) = self.start_with(py, self.settings.clone().timeout(IN_PLACE));
            let result = py.detach(|| catch_unwind(AssertUnwindSafe(|| job(&run))));
            let result = result.map_err(|_| crashed())?;
            if result.is_ok() || run.budget.check().is_ok() {
                return watch.relay(py).and(result);
            }
        }
        self.run(py, move |run| {
            let result = job(run);
            LAST_WAS_BRIEF.store(run.budget.elapsed() < BRIEF, Relaxed);
            result
        })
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
            let costs = (stats.best_cost, stats.bound);
            record.call1(py, (strategy, method, stats.nodes, stats.ticks, seconds, costs))?;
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
