//! `polycover bench --race`.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use polycover_lab::{Race, Terms};

use super::field::{FieldArgs, program};
use crate::error::{Error, Exit, InFile, Result};
use crate::{interrupt, output, search};

/// What a race takes from its file instead.
const NOT_FOR_RACES: [&str; 16] = [
    "files",
    "board",
    "suite",
    "answers",
    "job",
    "json",
    "csv",
    "output",
    "strategies",
    "methods",
    "rules",
    "threads",
    "solvers",
    "baseline",
    "memory",
    "seed",
];

#[derive(clap::Args)]
#[command(next_help_heading = "Races")]
pub(super) struct RaceArgs {
    /// Run the tables that this file describes, and print them as Markdown
    #[arg(long, value_name = "FILE", conflicts_with_all = NOT_FOR_RACES)]
    pub(super) race: Option<PathBuf>,

    /// Only these tables
    #[arg(long, value_name = "NAMES", value_delimiter = ',', requires = "race")]
    tables: Vec<String>,

    /// Only the rows in these groups, or with one of these in their names
    #[arg(long, value_name = "TEXT", value_delimiter = ',', requires = "race")]
    only: Vec<String>,

    /// Leave out such rows
    #[arg(long, value_name = "TEXT", value_delimiter = ',', requires = "race")]
    skip: Vec<String>,

    /// Another build of polycover to compare with
    #[arg(long, value_name = "PROGRAM", requires = "race")]
    other: Option<PathBuf>,

    /// The folder that holds the outside solvers [default: $PEERS]
    #[arg(long, value_name = "DIR", requires = "race")]
    peers: Option<PathBuf>,

    /// A folder of BurrTools files
    #[arg(long, value_name = "DIR", requires = "race")]
    burrtools: Option<PathBuf>,

    /// The limit for one run of an outside solver [default: as for polycover]
    #[arg(long, value_name = "SECONDS", value_parser = search::seconds, requires = "race")]
    peer_timeout: Option<Duration>,

    /// What a ratio with grace takes off a time [default: 20]
    #[arg(long, value_name = "MILLISECONDS", requires = "race")]
    grace: Option<u64>,
}

pub(super) fn run(path: &Path, args: &RaceArgs, field: &FieldArgs) -> Result<Exit> {
    let race = Race::read(path)?;
    if race.needs_other_build() && args.other.is_none() {
        return Err(Error::new("this race compares two builds; name the other with --other"));
    }
    let mut terms = Terms::new(program()?);
    terms.peers = args.peers.clone().or_else(|| std::env::var_os("PEERS").map(Into::into));
    if let Some(folder) = terms.peers.iter().chain(&args.burrtools).find(|path| !path.is_dir()) {
        return Err("there is no such folder").in_file(folder.display());
    }
    (terms.other, terms.burrtools) = (args.other.clone(), args.burrtools.clone());
    (terms.tables, terms.only, terms.skip) =
        (args.tables.clone(), args.only.clone(), args.skip.clone());
    (terms.timeout, terms.peer_timeout) = (field.timeout, args.peer_timeout);
    terms.repeats = field.repeats.map(Into::into);
    terms.grace = args.grace.map_or(terms.grace, Duration::from_millis);
    terms.monitor = interrupt::monitor().clone();
    let print = |text: &str| {
        output::line(text);
        output::flush();
    };
    match race.run(&terms, print) {
        Ok(0) => Ok(Exit::Answered),
        Ok(wrong) => {
            output::error(format_args!("wrong answers: {wrong}"));
            Ok(Exit::Negative)
        }
        Err(error) if error.kind() == io::ErrorKind::Interrupted => {
            output::remark("stopped", "interrupted");
            Ok(Exit::Stopped)
        }
        Err(error) => Err(error.into()),
    }
}
