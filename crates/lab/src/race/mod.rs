//! Races: tables of times and ratios that a file describes. `docs/benchmarks.md` has the method.

mod file;
mod heat;
mod markdown;
mod rows;
mod solvers;

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use dlx::Monitor;

use file::File;
pub use file::RaceError;
use heat::{Heat, Notes};
use markdown::Scores;

/// Tables that each time some columns of solvers on some rows of problems with known answers.
#[derive(Debug)]
pub struct Race {
    file: File,
}

/// Where the solvers are, and how much of a race to run.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Terms {
    /// The `polycover` program.
    pub program: PathBuf,
    /// Another build of it, for the columns that ask for one.
    pub other: Option<PathBuf>,
    /// The folder that holds the outside solvers.
    pub peers: Option<PathBuf>,
    /// A folder whose BurrTools files are the group `burrtools`.
    pub burrtools: Option<PathBuf>,
    /// If not empty, only the tables with these names run.
    pub tables: Vec<String>,
    /// If not empty, only the rows run that are in these groups or have one of these in their names.
    pub only: Vec<String>,
    /// Rows to leave out, named in the same way.
    pub skip: Vec<String>,
    /// The runs behind each time, in place of the file's number.
    pub repeats: Option<usize>,
    /// The limit for one run, in place of the file's.
    pub timeout: Option<Duration>,
    /// The same for outside solvers alone.
    pub peer_timeout: Option<Duration>,
    /// What a ratio with grace takes off a time.
    pub grace: Duration,
    /// Ends the race with [`io::ErrorKind::Interrupted`] when it is cancelled.
    pub monitor: Monitor,
}

impl Terms {
    /// The whole race as its file says, with 20 ms of grace and no outside solvers.
    pub fn new(program: impl Into<PathBuf>) -> Self {
        Self {
            program: program.into(),
            other: None,
            peers: None,
            burrtools: None,
            tables: Vec::new(),
            only: Vec::new(),
            skip: Vec::new(),
            repeats: None,
            timeout: None,
            peer_timeout: None,
            grace: Duration::from_millis(20),
            monitor: Monitor::new(),
        }
    }
}

impl Race {
    /// Reads a race file and checks the names in it.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, RaceError> {
        Ok(Self { file: File::read(path.as_ref())? })
    }

    /// Whether some column needs [`Terms::other`].
    pub fn needs_other_build(&self) -> bool {
        self.file.tables.iter().flat_map(|table| &table.columns).any(|column| column.other_build)
    }

    /// Runs the race, and hands `print` its Markdown in whole lines as they become known. Gives the
    /// number of wrong answers. A table that is cut short still gets its means.
    pub fn run(&self, terms: &Terms, mut print: impl FnMut(&str)) -> io::Result<usize> {
        let file = &self.file;
        let names: Vec<&str> = file.tables.iter().map(|table| table.name.as_str()).collect();
        if let Some(name) = terms.tables.iter().find(|name| !names.contains(&name.as_str())) {
            let names = names.join(", ");
            return Err(io::Error::other(format!(
                "there is no table {name:?}; choose from {names}"
            )));
        }
        let mut plan = Vec::new();
        for table in &file.tables {
            if terms.tables.is_empty() || terms.tables.contains(&table.name) {
                plan.push((table, rows::entries(file, table, terms)?));
            }
        }
        plan.retain(|(_, entries)| !entries.is_empty());
        if plan.is_empty() {
            return Err(io::Error::other("no row is left to run"));
        }

        let mut wrong = 0;
        for (table, entries) in plan {
            let (mut scores, mut notes) =
                (Scores::new(table, terms.grace.as_secs_f64()), Notes::default());
            print(&scores.head());
            let ending = entries.iter().try_for_each(|entry| {
                let (row, task) = (&entry.name, entry.task(&table.seeds)?);
                let marks = Heat { file, table, terms, row, task, notes: &mut notes }.run()?;
                print(&scores.add(entry.group, row, &marks));
                io::Result::Ok(())
            });
            print(&scores.foot(&notes));
            ending?;
            wrong += notes.wrong.len();
        }
        Ok(wrong)
    }
}
