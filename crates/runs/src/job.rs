//! A job file, and the result that working it gives.

use std::path::{Path, PathBuf};
use std::time::Duration;

use dlx::{Answer, Budget, Outcome};
use num_bigint::{BigInt, BigUint};
use serde::{Deserialize, Serialize};

use crate::envelope::{self, Kind, decimal};
use crate::ledger::Ledger;
use crate::question::Identity;
use crate::split::write;
use crate::work::Progress;
use crate::{Error, MAX_JOBS, error};

/// How often a job may be split again. Its name gets longer each time.
pub(crate) const MAX_DEPTH: usize = 24;

/// One job among those of one split.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Step {
    /// The hash of all that the split made, since another split's jobs count other things.
    pub(crate) split: String,
    pub(crate) of: usize,
    /// From 1.
    pub(crate) job: usize,
}

/// The name of the job that `steps` lead to, such as `017` or `017-3`.
pub(crate) fn name(steps: &[Step]) -> String {
    let padded = |step: &Step| format!("{:01$}", step.job, step.of.to_string().len());
    steps.iter().map(padded).collect::<Vec<_>>().join("-")
}

/// The header of a job and of its result. It says enough to tell what other jobs there are.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Place {
    pub(crate) question: Identity,
    #[serde(with = "decimal")]
    pub(crate) divisor: BigUint,
    /// The first split, and then each split of one of its jobs.
    pub(crate) path: Vec<Step>,
}

impl Place {
    pub(crate) fn open(kind: Kind, bytes: &[u8]) -> Result<(Self, Vec<envelope::Line>), Error> {
        let (place, body): (Self, _) = envelope::open(kind, bytes)?;
        let is_sound = |step: &Step| (1..=step.of).contains(&step.job) && step.of <= MAX_JOBS;
        match (1..=MAX_DEPTH).contains(&place.path.len()) && place.path.iter().all(is_sound) {
            true => Ok((place, body)),
            false => Err(error("the file is damaged: it names a job that cannot exist").on_line(2)),
        }
    }
}

/// The body of a result.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Figures {
    /// The job's share of the sum, which is not a number of solutions and may be negative.
    #[serde(with = "decimal")]
    pub(crate) sum: BigInt,
    pub(crate) nodes: u64,
    pub(crate) microseconds: u64,
}

/// A share of a count, with all that is needed to work it out.
#[derive(Clone, Debug)]
pub struct Job {
    place: Place,
    ledger: Ledger,
}

impl Job {
    /// Reads the contents of a job file.
    pub fn read(bytes: &[u8]) -> Result<Self, Error> {
        let (place, body) = Place::open(Kind::Job, bytes)?;
        Ok(Self { place, ledger: Ledger::read(&body)? })
    }

    /// Whether `bytes` start as a job file does.
    pub fn is_job(bytes: &[u8]) -> bool {
        let head = polycover_spec::decode(&bytes[..bytes.len().min(40) & !1]).unwrap_or_default();
        let rest = head.trim_start().strip_prefix("polycover job ");
        rest.is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    }

    /// Works the job out, and answers with the text of its result file.
    pub fn work_within(&self, budget: &Budget) -> Result<Outcome<String>, Error> {
        let mut run = Progress::new(self.ledger.clone(), BigInt::ZERO);
        let stopped = run.work(budget, Duration::MAX, |_| Duration::MAX)?;
        let stats = run.stats;
        let microseconds = stats.elapsed.as_micros() as u64;
        let body =
            envelope::json(&Figures { sum: run.sum, nodes: stats.nodes, microseconds }) + "\n";
        let result = || Answer::Solved(envelope::seal(Kind::Result, &self.place, &body));
        Ok(Outcome::new(stopped.map_or_else(result, Answer::Stopped), stats))
    }

    /// Cuts the job up as [`split_within`](crate::split_within) does a whole count. When merging,
    /// the results of all the new jobs stand in for the result of this one.
    pub fn split_within(
        &self,
        budget: &Budget,
        jobs: usize,
        folder: &Path,
    ) -> Result<Outcome<Vec<PathBuf>>, Error> {
        if self.place.path.len() == MAX_DEPTH {
            return Err(error(format_args!("a job cannot be split more than {MAX_DEPTH} deep")));
        }
        write(&self.place, &self.ledger, budget, jobs, folder)
    }
}
