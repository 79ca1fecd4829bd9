//! The progress bar. It appears after a second, and only when standard error is a terminal.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use polycover_api::Monitor;

use crate::error::{Error, Result};
use crate::{interrupt, output};

const DELAY: Duration = Duration::from_secs(1);
const REFRESH: Duration = Duration::from_millis(200);
const STEPS: u64 = 1000;

static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);

/// Set by a run of many searches, whose share no monitor knows.
static SHARE: Mutex<Option<f64>> = Mutex::new(None);

/// Shows this share as done from now on, whatever the monitor says.
pub(crate) fn set_share(share: f64) {
    *SHARE.lock().unwrap_or_else(PoisonError::into_inner) = Some(share);
}

fn share_done(monitor: &Monitor) -> f64 {
    SHARE.lock().unwrap_or_else(PoisonError::into_inner).unwrap_or_else(|| monitor.share_done())
}

fn bar() -> Option<ProgressBar> {
    BAR.lock().unwrap_or_else(PoisonError::into_inner).clone()
}

/// Runs a search that reports to [`interrupt::monitor`], and shows how it is going.
pub(crate) fn watch<T>(search: impl FnOnce() -> T) -> T {
    if !output::attended() {
        return search();
    }
    let (running, ended) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            let monitor = interrupt::monitor();
            let mut pace = Pace::new(monitor);
            let mut wait = DELAY;
            while ended.recv_timeout(wait) == Err(RecvTimeoutError::Timeout) {
                let bar = bar().unwrap_or_else(show);
                bar.set_position((share_done(monitor) * STEPS as f64) as u64);
                bar.set_message(pace.describe(monitor));
                wait = REFRESH;
            }
            clear();
        });
        let _running = running;
        search()
    })
}

/// As [`watch`], for a question to a model.
pub(crate) fn ask<T>(
    question: impl FnOnce() -> std::result::Result<T, polycover_api::Error>,
) -> Result<T> {
    watch(question).map_err(Error::with_flag)
}

fn show() -> ProgressBar {
    let style = ProgressStyle::with_template("[{bar:16}] {wide_msg}").expect("a valid template");
    let bar = ProgressBar::new(STEPS).with_style(style.progress_chars("=> "));
    *BAR.lock().unwrap_or_else(PoisonError::into_inner) = Some(bar.clone());
    bar
}

/// Takes the bar off the screen while something else is written there.
pub(crate) fn suspend<T>(write: impl FnOnce() -> T) -> T {
    match bar() {
        Some(bar) => bar.suspend(write),
        None => write(),
    }
}

pub(crate) fn clear() {
    let bar = BAR.lock().unwrap_or_else(PoisonError::into_inner).take();
    if let Some(bar) = bar {
        bar.finish_and_clear();
    }
}

/// Where the search stood when it was first watched.
struct Pace {
    start: Instant,
    nodes: u64,
    /// Taken at the first drawing, because a resumed run jumps ahead as it starts.
    first_share: Option<(Instant, f64)>,
}

impl Pace {
    fn new(monitor: &Monitor) -> Self {
        Self { start: Instant::now(), nodes: monitor.nodes(), first_share: None }
    }

    fn describe(&mut self, monitor: &Monitor) -> String {
        let share = share_done(monitor);
        let (since, first) = *self.first_share.get_or_insert((Instant::now(), share));
        let elapsed = self.start.elapsed().as_secs_f64();
        let rate = monitor.nodes().saturating_sub(self.nodes) as f64 / elapsed;
        // Over a moment the share can stand almost still, which says nothing of the rest.
        let time = if share > first && since.elapsed().as_secs() >= 2 {
            let left = since.elapsed().as_secs_f64() * (1.0 - share) / (share - first);
            format!("about {} left", span(left))
        } else {
            format!("{} so far", span(elapsed))
        };
        let (percent, solutions) = ((share * 1000.0).floor() / 10.0, monitor.solutions() as f64);
        format!(
            "{percent:.1}%, {} solutions met, {} nodes/s, {time}",
            amount(solutions),
            amount(rate)
        )
    }
}

/// A number in a few characters, such as `9356` or `12.4M`.
fn amount(value: f64) -> String {
    match value {
        ..1e5 => format!("{value:.0}"),
        ..1e6 => format!("{:.0}k", value / 1e3),
        ..1e9 => format!("{:.1}M", value / 1e6),
        ..1e12 => format!("{:.1}G", value / 1e9),
        _ => format!("{value:.1e}"),
    }
}

/// A length of time in the unit that suits it.
pub(crate) fn span(seconds: f64) -> String {
    const DAY: f64 = 86_400.0;
    const YEAR: f64 = 365.25 * DAY;
    match seconds {
        ..0.001 => "under 1 ms".to_owned(),
        ..1.0 => format!("{:.0} ms", seconds * 1e3),
        ..10.0 => format!("{seconds:.1} s"),
        ..120.0 => format!("{seconds:.0} s"),
        ..7200.0 => format!("{:.0} min", seconds / 60.0),
        _ if seconds < 2.0 * DAY => format!("{:.0} h", seconds / 3600.0),
        _ if seconds < 2.0 * YEAR => format!("{:.0} days", seconds / DAY),
        _ => format!("{} years", amount(seconds / YEAR)),
    }
}
