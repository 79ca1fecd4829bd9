//! A count that saves itself as it goes.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use dlx::{Answer, Budget, Outcome, Stats};
use num_bigint::{BigInt, BigUint};
use serde::{Deserialize, Serialize};

use crate::envelope::{self, Kind, decimal};
use crate::ledger::{Ledger, quotient};
use crate::question::Identity;
use crate::work::Progress;
use crate::{Error, Question, disk, divide, error};

/// The time between saves grows from the first to the longest, so that even a short-lived process
/// gets on. On a slow disk it grows until it is so many times as long as a save.
const FIRST_WAIT: Duration = Duration::from_millis(50);
const LONGEST_WAIT: Duration = Duration::from_secs(4);
const WAITS_PER_SAVE: u32 = 100;

/// Planning may overrun a timeout by this much, since without a plan no short run would get on.
const PLANNING_GRACE: Duration = Duration::from_millis(500);

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Header {
    question: Identity,
    #[serde(with = "decimal")]
    divisor: BigUint,
    /// What has been counted so far. The body holds the rest.
    #[serde(with = "decimal")]
    sum: BigInt,
    /// The search nodes of all runs so far.
    nodes: u64,
}

/// A count and the file that it is kept in.
#[derive(Debug)]
pub struct Checkpoint {
    path: PathBuf,
    question: Question,
    saved: Option<(Header, Ledger)>,
    watcher: Option<fn(f64)>,
}

impl Checkpoint {
    /// Reads the file at `path` if there is one. A file that is damaged, or is not a checkpoint
    /// of `question`, is refused. Nothing is written.
    pub fn open(path: &Path, question: &Question) -> Result<Self, Error> {
        let read = |bytes: Vec<u8>| {
            let (header, body): (Header, _) = envelope::open(Kind::Checkpoint, &bytes)?;
            match header.question.mismatch(&question.identity) {
                Some(cause) => Err(Error::new(format!("the checkpoint {cause}"))),
                None => Ok((header, Ledger::read(&body)?)),
            }
        };
        let saved = disk::read(path)?.map(read).transpose();
        let saved = saved.map_err(|error| error.in_file(path.display()))?;
        Ok(Self { path: path.to_owned(), question: question.clone(), saved, watcher: None })
    }

    /// Whether the file was there.
    pub fn is_resumed(&self) -> bool {
        self.saved.is_some()
    }

    /// Tells `watcher` after each save roughly what share of the whole count is done. A monitor
    /// cannot, since it knows nothing of earlier runs.
    #[must_use]
    pub fn watch(self, watcher: fn(f64)) -> Self {
        Self { watcher: Some(watcher), ..self }
    }

    /// Counts until the end of the count or of `budget`. The file is saved every few seconds and
    /// at the end.
    ///
    /// Being unable to create the file is an error. After that the count goes on when a save
    /// fails, the file keeps its last contents, and `trouble` is told.
    pub fn count_within(
        self,
        budget: &Budget,
        trouble: impl FnMut(Error),
    ) -> Result<Outcome<BigUint>, Error> {
        self.plan_and_count(budget, PLANNING_GRACE, trouble)
    }

    /// Planning may overrun the budget by `grace`.
    pub(crate) fn plan_and_count(
        self,
        budget: &Budget,
        grace: Duration,
        mut trouble: impl FnMut(Error),
    ) -> Result<Outcome<BigUint>, Error> {
        let store = |header: &Header, ledger: &Ledger| {
            disk::store(&self.path, &envelope::seal(Kind::Checkpoint, header, &ledger.body()))
        };
        let (mut header, ledger) = match self.saved {
            Some(saved) => saved,
            None => match self.question.plan(&budget.with_grace(grace))? {
                Ok((ledger, divisor)) => {
                    let question = self.question.identity;
                    let header = Header { question, divisor, sum: BigInt::ZERO, nodes: 0 };
                    store(&header, &ledger)?;
                    (header, ledger)
                }
                Err(reason) => {
                    trouble(
                        error("the count was stopped before it was planned")
                            .in_file(self.path.display()),
                    );
                    let mut stats = Stats::default();
                    stats.elapsed = budget.elapsed();
                    return Ok(Outcome::new(Answer::Stopped(reason), stats));
                }
            },
        };
        let mut run = Progress::new(ledger, header.sum.clone());
        let (earlier, mut wait, mut failing) = (header.nodes, FIRST_WAIT, false);
        let mut save = |now: &Progress, is_stopped: bool| {
            header.sum.clone_from(&now.sum);
            header.nodes = earlier.saturating_add(now.stats.nodes);
            let failure = store(&header, &now.ledger).err();
            let was_failing = std::mem::replace(&mut failing, failure.is_some());
            failure.filter(|_| !was_failing || is_stopped).into_iter().for_each(&mut trouble);
            header.nodes as f64 + 1.0
        };
        let was_finished = run.ledger.0.is_empty();
        let stopped = run.work(budget, wait, |now| {
            let saving = Instant::now();
            let done = save(now, false);
            wait = (wait * 4).min(LONGEST_WAIT.max(saving.elapsed() * WAITS_PER_SAVE));
            if let Some(watcher) = self.watcher {
                watcher(done / (done + divide::nodes_left(&now.ledger, budget)));
            }
            wait
        })?;
        if !was_finished {
            save(&run, stopped.is_some());
        }
        let answer = match stopped {
            Some(reason) => Answer::Stopped(reason),
            None => match quotient(&run.sum, &header.divisor) {
                Ok(count) if count == BigUint::ZERO => Answer::Unsolvable,
                Ok(count) => Answer::Solved(count),
                Err(error) => return Err(error.in_file(self.path.display())),
            },
        };
        Ok(Outcome::new(answer, run.stats))
    }
}
