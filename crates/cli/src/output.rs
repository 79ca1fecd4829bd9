//! Results on standard output, everything else on standard error.
//!
//! Results are buffered, and reach the reader within a moment even while a search goes on. When
//! the reader goes away the program ends quietly, so no command handles a failed write.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{process, thread};

use anstream::{AutoStream, ColorChoice};
use polycover_api::spec::printable;
use serde::Serialize;
use serde_json::ser::Formatter;

use crate::error::Exit;
use crate::progress;

const BUFFER_BYTES: usize = 1 << 16;
const LONGEST_DELAY: Duration = Duration::from_millis(50);

static PENDING: Mutex<Vec<u8>> = Mutex::new(Vec::new());

fn pending() -> MutexGuard<'static, Vec<u8>> {
    PENDING.lock().unwrap_or_else(PoisonError::into_inner)
}

fn append(fill: impl FnOnce(&mut Vec<u8>)) {
    let mut pending = pending();
    fill(&mut pending);
    if pending.len() >= BUFFER_BYTES {
        send(&mut pending);
    }
}

fn send(pending: &mut Vec<u8>) {
    if pending.is_empty() {
        return;
    }
    let mut stdout = io::stdout().lock();
    let on_terminal = stdout.is_terminal();
    let mut write = || stdout.write_all(pending).and_then(|()| stdout.flush());
    if let Err(error) = if on_terminal { progress::suspend(write) } else { write() } {
        process::exit(unwritten(&error) as i32);
    }
    pending.clear();
}

/// How the program ends when standard output fails.
fn unwritten(error: &io::Error) -> Exit {
    progress::clear();
    if error.kind() == io::ErrorKind::BrokenPipe {
        return Exit::Answered;
    }
    say("error", RED, format_args!("standard output: {error}"));
    Exit::BadInput
}

/// Prints the help, the version or a mistake in the arguments.
pub(crate) fn usage(reply: &clap::Error) -> Exit {
    match reply.print().and_then(|()| io::stdout().flush()) {
        _ if reply.use_stderr() => Exit::BadInput,
        Ok(()) => Exit::Answered,
        Err(error) => unwritten(&error),
    }
}

pub(crate) fn flush() {
    send(&mut pending());
}

pub(crate) fn flush_in_background() {
    thread::spawn(|| {
        loop {
            thread::sleep(LONGEST_DELAY);
            flush();
        }
    });
}

/// Standard output, for code that wants a writer. It never fails.
pub(crate) struct Out;

impl Write for Out {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        append(|pending| pending.extend_from_slice(bytes));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        flush();
        Ok(())
    }
}

/// Prints a result as it is.
pub(crate) fn print(text: impl Display) {
    append(|pending| drop(write!(pending, "{text}")));
}

/// Prints a result and ends the line.
pub(crate) fn line(text: impl Display) {
    print(format_args!("{text}\n"));
}

/// Prints one line of JSON.
pub(crate) fn json(value: &impl Serialize) {
    append(|pending| {
        let mut serializer = serde_json::Serializer::with_formatter(&mut *pending, Spaced);
        value.serialize(&mut serializer).expect("results have string keys");
        pending.push(b'\n');
    });
}

/// JSON on one line, with a blank after each comma and colon.
struct Spaced;

impl Formatter for Spaced {
    fn begin_array_value<W: ?Sized + Write>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        out.write_all(if first { b"" } else { b", " })
    }

    fn begin_object_key<W: ?Sized + Write>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.begin_array_value(out, first)
    }

    fn begin_object_value<W: ?Sized + Write>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(b": ")
    }
}

/// Whether results may be coloured: on a terminal, subject to `NO_COLOR` and `CLICOLOR_FORCE`.
pub(crate) fn colour() -> bool {
    AutoStream::choice(&io::stdout()) != ColorChoice::Never
}

/// Whether a person is likely to be reading standard error.
pub(crate) fn attended() -> bool {
    io::stderr().is_terminal()
}

const RED: &str = "\x1b[1;31m";
const YELLOW: &str = "\x1b[1;33m";
const BOLD: &str = "\x1b[1m";

/// Prints `label: message` on standard error, after the results so far.
pub(crate) fn remark(label: &str, message: impl Display) {
    flush();
    say(label, BOLD, message);
}

/// A line of `--trace`. It comes from any thread, and does not wait for the reader of the results.
pub(crate) fn trace(line: &str) {
    say("trace", BOLD, line);
}

pub(crate) fn note(message: impl Display) {
    remark("note", message);
}

pub(crate) fn warning(message: impl Display) {
    flush();
    say("warning", YELLOW, message);
}

pub(crate) fn error(message: impl Display) {
    flush();
    say("error", RED, message);
}

/// Messages quote users' text, so control characters are spelled out instead of obeyed.
fn say(label: &str, style: &str, message: impl Display) {
    let line = |line: &str| line.split('\t').map(printable).collect::<Vec<_>>().join("\t");
    let lines: Vec<String> = message.to_string().trim_end().split('\n').map(line).collect();
    let text = format!("{style}{label}:\x1b[0m {}\n", lines.join("\n"));
    let _ = progress::suspend(|| anstream::stderr().write_all(text.as_bytes()));
}
