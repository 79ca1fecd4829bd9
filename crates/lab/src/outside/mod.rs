//! Solvers that are other programs.

mod process;
mod reply;

use std::ffi::OsString;
use std::io;
use std::path::Path;
use std::time::Duration;

use dlx::Monitor;

use crate::{Job, Run};
pub(crate) use reply::Summary;

/// A line with these words starts a solver's clock afresh. Knuth's programs print one.
pub(crate) const READ_MARK: &str = "successfully read";

/// A program and its arguments, started without a shell.
///
/// As a [`Contestant`](crate::Contestant) it gets the problem in Knuth's format on standard input,
/// and `{file}`, `{job}` and `{seed}` in its arguments are filled in. It answers as
/// `polycover --json` does, as Knuth's programs do, or with a bare count as its last line.
#[derive(Clone, Debug)]
pub struct Command {
    words: Vec<OsString>,
    count_between: (String, String),
    reading_allowance: Duration,
}

impl Command {
    /// The program, then its arguments.
    pub fn new(words: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        Self {
            words: words.into_iter().map(Into::into).collect(),
            count_between: ("Altogether ".into(), " solution".into()),
            reading_allowance: Duration::ZERO,
        }
    }

    /// Takes the count from a line that has `before`, digits and `after`. With no words before it,
    /// the count must start the line.
    #[must_use]
    pub fn count_between(self, before: &str, after: &str) -> Self {
        Self { count_between: (before.into(), after.into()), ..self }
    }

    /// Promises that the program prints `successfully read` once it has the problem, and gives it
    /// ten minutes for that on top of the time limit.
    #[must_use]
    pub fn untimed_reading(self) -> Self {
        Self { reading_allowance: Duration::from_secs(600), ..self }
    }

    /// Runs the command as it stands, with no input and nothing filled in.
    pub fn run(&self, timeout: Duration, monitor: &Monitor) -> io::Result<Run> {
        self.launch(None, Job::Count, timeout, monitor)
    }

    pub(crate) fn filled(&self, file: &Path, job: Job, seed: u64) -> Self {
        let fill = |word: &OsString| match word.to_str() {
            Some(word) => OsString::from(
                word.replace("{job}", &job.to_string())
                    .replace("{seed}", &seed.to_string())
                    .replace("{file}", &file.to_string_lossy()),
            ),
            None => word.clone(),
        };
        Self { words: self.words.iter().map(fill).collect(), ..self.clone() }
    }
}
