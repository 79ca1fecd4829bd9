//! What a race file holds. `docs/benchmarks.md` describes each key.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{fs, io};

use dlx::Strategy;
use serde::Deserialize;

use crate::{Case, Finding, Job};

/// Why a race file was refused.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct RaceError {
    path: PathBuf,
    cause: String,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct File {
    include: Option<PathBuf>,
    #[serde(default, rename = "solver")]
    pub(super) solvers: BTreeMap<String, Solver>,
    #[serde(default, rename = "row")]
    pub(super) rows: Vec<OwnRow>,
    #[serde(default, rename = "table")]
    pub(super) tables: Vec<Table>,
}

/// An outside program.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Solver {
    pub(super) program: String,
    #[serde(default)]
    pub(super) args: Vec<String>,
    /// Further arguments when one solution is asked for.
    #[serde(default)]
    pub(super) first: Vec<String>,
    /// Further arguments for every seed but 0.
    #[serde(default)]
    pub(super) seeded: Vec<String>,
    pub(super) takes: Option<Vec<Kind>>,
    pub(super) count_bits: Option<u64>,
    pub(super) count_between: Option<(String, String)>,
    #[serde(default)]
    pub(super) says_read: bool,
}

/// The least general of Knuth's formats that holds a problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Kind {
    Plain,
    Colours,
    Multiplicities,
}

/// A row that the suite does not have. Without a recipe, whole commands are timed.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct OwnRow {
    pub(super) group: String,
    pub(super) name: String,
    pub(super) recipe: Option<String>,
    pub(super) puzzle: Option<PathBuf>,
    pub(super) job: Option<Job>,
    pub(super) answer: Option<String>,
    /// The answers of solvers that count something else.
    #[serde(default)]
    pub(super) answer_of: BTreeMap<String, String>,
    #[serde(default)]
    pub(super) fill: BTreeMap<String, String>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Table {
    pub(super) name: String,
    #[serde(default)]
    pub(super) about: String,
    pub(super) rows: Vec<String>,
    #[serde(default)]
    pub(super) skip: Vec<String>,
    pub(super) columns: Vec<Column>,
    #[serde(default)]
    pub(super) ratios: Vec<Ratio>,
    pub(super) runs: Option<std::num::NonZeroU16>,
    pub(super) timeout: Option<Seconds>,
    /// Builds every row afresh from each of these, in place of its own instances and answers.
    #[serde(default)]
    pub(super) seeds: Vec<u64>,
    /// Takes the median over seeds of counts too.
    #[serde(default)]
    pub(super) median: bool,
    #[serde(default)]
    pub(super) wall_clock: bool,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Column {
    pub(super) name: String,
    #[serde(default)]
    solvers: Vec<String>,
    /// The column is the best of the engine's methods, each run alone, but for these.
    pub(super) methods_except: Option<Vec<String>>,
    /// The column is the best of these earlier ones, and runs nothing.
    pub(super) best_of: Option<Vec<String>>,
    pub(super) threads: Option<usize>,
    pub(super) timeout: Option<Seconds>,
    #[serde(default)]
    pub(super) other_build: bool,
    #[serde(default)]
    pub(super) shuffled: bool,
    #[serde(default)]
    pub(super) unseeded: bool,
    #[serde(default)]
    pub(super) show: Vec<Extra>,
}

/// What a cell shows beside its time.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Extra {
    Memory,
    Reading,
    Slowest,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Ratio {
    pub(super) of: String,
    pub(super) over: String,
    /// No row counts for more than this in the mean.
    pub(super) cap: Option<std::num::NonZeroU32>,
    #[serde(default)]
    pub(super) grace: bool,
    #[serde(default)]
    pub(super) lower_is_better: bool,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "f64")]
pub(super) struct Seconds(pub(super) Duration);

impl TryFrom<f64> for Seconds {
    type Error = std::time::TryFromFloatSecsError;

    fn try_from(seconds: f64) -> Result<Self, Self::Error> {
        Duration::try_from_secs_f64(seconds).map(Self)
    }
}

/// The group of the rows that come from a folder of BurrTools files.
pub(super) const BURRTOOLS: &str = "burrtools";

impl Column {
    /// The solvers of which the fastest counts in each run. Without a list, the name is one.
    pub(super) fn solvers(&self) -> &[String] {
        match (&self.methods_except, &self.best_of) {
            (None, None) if self.solvers.is_empty() => std::slice::from_ref(&self.name),
            _ => &self.solvers,
        }
    }
}

impl OwnRow {
    pub(super) fn job(&self) -> Job {
        self.job.unwrap_or(Job::Count)
    }

    pub(super) fn answers_to(&self, name: &str) -> bool {
        self.name == name || self.group == name
    }
}

impl File {
    /// Reads a file with the solvers and rows of the one that it includes, and checks every name.
    pub(super) fn read(path: &Path) -> Result<Self, RaceError> {
        let mut file = Self::parse(path)?;
        if let Some(included) = &file.include {
            let included = Self::parse(&path.with_file_name(included))?;
            file.solvers.extend(included.solvers);
            file.rows.extend(included.rows);
        }
        file.check().map_err(|cause| RaceError { path: path.into(), cause })?;
        Ok(file)
    }

    fn parse(path: &Path) -> Result<Self, RaceError> {
        let parsed = fs::read_to_string(path).and_then(|text| {
            toml::from_str::<Self>(&text).map_err(|error| {
                let before = &text.as_bytes()[..error.span().map_or(0, |span| span.start)];
                let line = before.split(|&byte| byte == b'\n').count();
                io::Error::other(format!("line {line}: {}", error.message()))
            })
        });
        let mut file =
            parsed.map_err(|error| RaceError { path: path.into(), cause: error.to_string() })?;
        for puzzle in file.rows.iter_mut().filter_map(|row| row.puzzle.as_mut()) {
            *puzzle = path.with_file_name(&puzzle);
        }
        let here = path.with_file_name(".");
        for word in file.solvers.values_mut().flat_map(|solver| &mut solver.args) {
            *word = word.replace("{here}", &here.to_string_lossy());
        }
        Ok(file)
    }

    fn check(&self) -> Result<(), String> {
        for row in &self.rows {
            let mut answers = row.answer_of.values().chain(&row.answer);
            if let Some(bad) = answers.find(|text| Finding::declared(row.job(), text).is_none()) {
                return Err(format!("row {:?}: {bad:?} is no answer", row.name));
            }
        }
        if self.tables.is_empty() {
            return Err("there is no table".into());
        }
        self.tables.iter().try_for_each(|table| {
            self.check_table(table).map_err(|cause| format!("table {:?}: {cause}", table.name))
        })
    }

    fn check_table(&self, table: &Table) -> Result<(), String> {
        let is_row = |name: &str| {
            name == BURRTOOLS
                || Case::all().any(|case| case.answers_to(name))
                || self.rows.iter().any(|row| row.answers_to(name))
        };
        all_known("row or group", table.rows.iter().chain(&table.skip), is_row)?;
        let has = |columns: &[Column], name: &str| columns.iter().any(|other| other.name == name);
        for (index, column) in table.columns.iter().enumerate() {
            let earlier = &table.columns[..index];
            if has(earlier, &column.name) {
                return Err(format!("two columns are named {:?}", column.name));
            }
            all_known("earlier column", column.best_of.iter().flatten(), |name| {
                has(earlier, name)
            })?;
            let is_method = |name: &str| name.parse::<dlx::Method>().is_ok();
            all_known("method", column.methods_except.iter().flatten(), is_method)?;
            // A name in braces comes from each row.
            all_known("solver or strategy", column.solvers(), |name| {
                name.starts_with('{')
                    || self.solvers.contains_key(name)
                    || name.parse::<Strategy>().is_ok()
            })?;
        }
        let compared = table.ratios.iter().flat_map(|ratio| [&ratio.of, &ratio.over]);
        all_known("column", compared, |name| has(&table.columns, name))
    }
}

fn all_known<'a>(
    what: &str,
    names: impl IntoIterator<Item = &'a String>,
    is_known: impl Fn(&str) -> bool,
) -> Result<(), String> {
    let unknown = names.into_iter().find(|name| !is_known(name));
    unknown.map_or(Ok(()), |name| Err(format!("there is no {what} {name:?}")))
}
