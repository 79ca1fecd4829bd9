//! Starting, timing and, at the limit, killing an outside solver.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;
use std::process::{self, Child, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use dlx::Monitor;
use wait4::Wait4;

use super::reply::{Reply, Stream};
use super::{Command, READ_MARK};
use crate::{Finding, Job, Run, usage};

/// Room for a solution of millions of options. A longer line is read in pieces.
const MAX_LINE: u64 = 1 << 26;
const POLL: Duration = Duration::from_millis(10);
/// How long to wait for pipes that a process outside the solver's group holds open.
const DRAIN: Duration = Duration::from_secs(10);

/// A line of output, and when it came.
type Line = (Stream, String, Instant);

impl Command {
    pub(crate) fn launch(
        &self,
        input: Option<&Path>,
        job: Job,
        timeout: Duration,
        monitor: &Monitor,
    ) -> io::Result<Run> {
        let start = Instant::now();
        let mut child = self.spawn(input)?;
        let (sender, lines) = mpsc::sync_channel(16);
        forward(child.stdout.take(), Stream::Output, sender.clone());
        forward(child.stderr.take(), Stream::Error, sender);

        let mut reply = Reply::new(&self.count_between);
        let reading = Cell::new(None);
        let mut hear = |(stream, line, at): Line| {
            if reading.get().is_none() && line.contains(READ_MARK) {
                reading.set(Some(at.duration_since(start)));
            } else {
                reply.hear(stream, &line);
            }
        };
        let (mut seen_peak, mut last_poll) = (None, start);
        let (ended, stopped) = loop {
            match lines.recv_timeout(POLL) {
                Ok(line) => hear(line),
                Err(RecvTimeoutError::Disconnected) => thread::sleep(POLL / 200),
                Err(RecvTimeoutError::Timeout) => {}
            }
            if let Some(ended) = child.try_wait4()? {
                kill_group(&child);
                break (ended, false);
            }
            if last_poll.elapsed() >= POLL {
                seen_peak = usage::peak_bytes(child.id()).or(seen_peak);
                last_poll = Instant::now();
            }
            let allowed = timeout.saturating_add(reading.get().unwrap_or(self.reading_allowance));
            if start.elapsed() > allowed || monitor.is_cancelled() {
                kill_group(&child);
                child.kill()?;
                break (child.wait4()?, true);
            }
        };
        let whole = start.elapsed();

        // The last lines may still be on their way.
        if !stopped {
            while let Some(left) = (whole + DRAIN).checked_sub(start.elapsed())
                && let Ok(line) = lines.recv_timeout(left)
            {
                hear(line);
            }
        }

        let reading_seconds = reading.get().unwrap_or_default().min(whole).as_secs_f64();
        let whole = whole.as_secs_f64();
        let used = ended.rusage;
        // Linux starts a child's recorded peak at its parent's, so only a higher one is its own.
        let own_peak = used.maxrss > usage::peak_bytes("self").unwrap_or(0);
        let measured = Run {
            seconds: whole - reading_seconds,
            cpu_seconds: (used.utime + used.stime).as_secs_f64() * (1.0 - reading_seconds / whole),
            reading_seconds,
            peak_bytes: if own_peak { Some(used.maxrss) } else { seen_peak },
            ..Run::new(Finding::Stopped)
        };
        Ok(if stopped { measured } else { reply.complete(measured, ended.status, job) })
    }

    fn spawn(&self, input: Option<&Path>) -> io::Result<Child> {
        let (program, args) =
            self.words.split_first().ok_or_else(|| io::Error::other("the command is empty"))?;
        let mut command = process::Command::new(program);
        command.args(args).stdout(Stdio::piped()).stderr(Stdio::piped());
        command.stdin(input.map(File::open).transpose()?.map_or_else(Stdio::null, Stdio::from));
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let named = |error: io::Error| format!("cannot start {program:?}: {error}");
        command.spawn().map_err(|error| io::Error::new(error.kind(), named(error)))
    }
}

/// Sends each line of a pipe, until either end closes.
fn forward(pipe: Option<impl Read + Send + 'static>, stream: Stream, sender: SyncSender<Line>) {
    let Some(mut pipe) = pipe.map(BufReader::new) else { return };
    thread::spawn(move || {
        let mut line = Vec::new();
        while pipe.by_ref().take(MAX_LINE).read_until(b'\n', &mut line).is_ok_and(|n| n > 0) {
            let text = String::from_utf8_lossy(&line).into_owned();
            if sender.send((stream, text, Instant::now())).is_err() {
                return;
            }
            line.clear();
        }
    });
}

/// Ends whatever the solver started, which would otherwise slow the runs that follow.
#[cfg(unix)]
fn kill_group(leader: &Child) {
    use rustix::process::{Pid, Signal, kill_process_group};
    // The only failure to expect is that nobody is left.
    let _ = kill_process_group(Pid::from_child(leader), Signal::KILL);
}

#[cfg(not(unix))]
fn kill_group(_: &Child) {}
