//! Ctrl-C and SIGTERM. SIGHUP is left alone, so that `nohup` keeps working.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};
use std::{process, thread};

use polycover_api::Monitor;
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::error::Exit;
use crate::progress;

const POLL: Duration = Duration::from_millis(20);

/// Supervisors often signal both a process and its group, which is one request and not two.
const SAME_REQUEST: Duration = Duration::from_secs(1);

static MONITOR: OnceLock<Monitor> = OnceLock::new();

/// The monitor for every search of this run.
///
/// Until the first call an interrupt ends the program. From then on it cancels this monitor, and
/// the command has to wind up by itself; only a second interrupt cuts that short.
pub(crate) fn monitor() -> &'static Monitor {
    MONITOR.get_or_init(Monitor::default)
}

pub(crate) fn install() {
    let signalled = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        // Without a handler the signal still ends the program, only less gently.
        let _ = signal_hook::flag::register(signal, Arc::clone(&signalled));
    }
    thread::spawn(move || {
        let mut first = None;
        loop {
            thread::sleep(POLL);
            if !signalled.swap(false, Ordering::Relaxed) {
                continue;
            }
            let since_first = first.get_or_insert_with(Instant::now).elapsed();
            match MONITOR.get() {
                Some(monitor) if since_first < SAME_REQUEST => monitor.cancel(),
                _ => break,
            }
        }
        progress::clear();
        let _ = writeln!(io::stderr(), "stopped: interrupted");
        process::exit(Exit::Stopped as i32);
    });
}
