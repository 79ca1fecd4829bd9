//! A problem, the job to do on it, and what is known about the answer.

use std::collections::HashMap;
use std::error::Error;
use std::path::Path;
use std::sync::OnceLock;
use std::{fmt, fs, io};

use dlx::Problem;
use polycover_check::{Subject, verify};
use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

use crate::generate::without_costs;
use crate::run::Shown;
use crate::{Finding, Run};

/// What the solvers are asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Job {
    /// The number of solutions, by any means.
    Count,
    /// The number of solutions, by handing each one to a visitor.
    List,
    /// One solution, or the word that there is none.
    First,
    /// A cheapest solution and its cost.
    Best,
}

impl fmt::Display for Job {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Count => "count",
            Self::List => "list",
            Self::First => "first",
            Self::Best => "best",
        })
    }
}

/// A named problem and the job to do on it.
#[derive(Debug)]
pub struct Instance {
    pub(crate) name: String,
    pub(crate) problem: Problem,
    pub(crate) job: Job,
    pub(crate) expected: Option<Finding>,
    file: OnceLock<NamedTempFile>,
}

impl Instance {
    /// An instance whose answer is not known.
    pub fn new(name: impl Into<String>, problem: Problem, job: Job) -> Self {
        Self { name: name.into(), problem, job, expected: None, file: OnceLock::new() }
    }

    /// Makes every run that contradicts `answer` a fault.
    #[must_use]
    pub fn expecting(self, answer: Finding) -> Self {
        Self { expected: Some(answer), ..self }
    }

    /// Asks for another job on the same problem.
    #[must_use]
    pub fn with_job(self, job: Job) -> Self {
        Self { job, file: OnceLock::new(), ..self }
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its problem.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// A temporary file in Knuth's format. Most solvers refuse costs, so only `best` gets them.
    pub(crate) fn file(&self) -> io::Result<&Path> {
        if let Some(file) = self.file.get() {
            return Ok(file.path());
        }
        let file = tempfile::Builder::new().prefix("polycover-").suffix(".dlx").tempfile()?;
        let problem = match self.job {
            Job::Best => self.problem.clone(),
            _ => without_costs(&self.problem),
        };
        dlx::format::write(&problem, file.as_file()).map_err(io::Error::other)?;
        Ok(self.file.get_or_init(|| file).path())
    }

    /// Puts a finding in the terms of the job, checks the solution shown, and compares the finding
    /// with the expected one.
    pub(crate) fn judge(&self, mut run: Run) -> io::Result<Run> {
        run.finding = match (self.job, run.finding.solvable(), run.finding) {
            (Job::First, Some(true), _) => Finding::Solution,
            (Job::First | Job::Best, Some(false), _) => Finding::NoSolution,
            (Job::Best, _, finding @ Finding::Cost(_)) => finding,
            (Job::Best, Some(true), _) => Finding::Failed("it gave no cost".into()),
            (_, _, Finding::NoSolution) => Finding::Count(0u32.into()),
            (_, _, Finding::Solution | Finding::Cost(_)) => {
                Finding::Failed("it gave no count".into())
            }
            (_, _, finding) => finding,
        };
        if let (Finding::Solution | Finding::Cost(_), Some(shown)) =
            (&run.finding, run.shown.take())
        {
            let file = fs::read_to_string(self.file()?)?;
            let flaw = flaw_in(shown, &run.finding, &file).map_err(io::Error::other)?;
            run.fault = flaw.map(|flaw| format!("its solution is wrong: {flaw}"));
            run.verified = run.fault.is_none();
        }
        self.expected.iter().for_each(|expected| run.hold_to(expected));
        Ok(run)
    }
}

/// What the independent checker has against a solution of the problem in `file`, or else how it
/// differs from the cost that was claimed for it.
fn flaw_in(
    shown: Shown,
    claim: &Finding,
    file: &str,
) -> Result<Option<String>, Box<dyn Error + Send + Sync>> {
    let numbers = match shown {
        Shown::Numbers(numbers) => Some(numbers),
        Shown::Lines(lines) => look_up(&lines, file),
    };
    let Some(numbers) = numbers else {
        return Ok(Some("it takes an option that the problem does not have".into()));
    };
    let (document, answer) = (dlx::format::read(file)?, serde_json::json!({ "options": numbers }));
    let flaw = match verify(Subject::Problem(&document), &answer.to_string()) {
        Ok(report) => report.wrong().first().map(|wrong| wrong.faults[0].message.clone()),
        Err(unreadable) => Some(unreadable.to_string()),
    };
    Ok(flaw.or_else(|| {
        let &Finding::Cost(claimed) = claim else { return None };
        let options = numbers.iter().filter_map(|&number| document.option(number));
        let cost: i64 = options.map(|option| document.problem().cost(option)).sum();
        (cost != claimed).then(|| format!("it costs {cost}"))
    }))
}

/// The numbers of the options that `file` spells as `lines`, if it has them all.
fn look_up(lines: &[String], file: &str) -> Option<Vec<usize>> {
    fn key(line: &str) -> Vec<&str> {
        let mut words: Vec<&str> = line.split_ascii_whitespace().collect();
        words.sort_unstable();
        words
    }
    let mut wanted: HashMap<Vec<&str>, usize> = HashMap::new();
    lines.iter().for_each(|line| *wanted.entry(key(line)).or_default() += 1);
    let mut numbers = Vec::new();
    let content = file.lines().filter(|line| !line.is_empty() && !line.starts_with('|'));
    for (number, line) in content.enumerate().skip(1) {
        if let Some(copies @ 1..) = wanted.get_mut(&key(line)) {
            *copies -= 1;
            numbers.push(number);
        }
    }
    (numbers.len() == lines.len()).then_some(numbers)
}
