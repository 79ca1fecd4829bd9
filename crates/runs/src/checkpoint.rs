//! A count that saves itself as it goes.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use dlx::{Answer, Budget, Outcome, Solver, Stats};
use num_bigint::{BigInt, BigUint};
use serde::{Deserialize, Serialize};

use crate::envelope::{self, Kind, decimal};
use crate::ledger::{Ledger, quotient};
use crate::question::Identity;
use crate::slices::Run;
use crate::{Error, Question, disk, divide};

/// Slices grow from the first to the longest, so that even a short-lived process gets on.
const FIRST_SLICE: Duration = Duration::from_millis(50);
const LONGEST_SLICE: Duration = Duration::from_secs(4);

/// On a slow disk slices grow until they are this many times as long as a save.
const SLICES_PER_SAVE: u32 = 100;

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
    /// cannot, since it sees one slice at a time.
    #[must_use]
    pub fn watch(self, watcher: fn(f64)) -> Self {
        Self { watcher: Some(watcher), ..self }
    }

    /// Counts until the end of the count or of `budget`.
    pub fn count_within(
        self,
        budget: &Budget,
        trouble: impl FnMut(Error),
    ) -> Result<Outcome<BigUint>, Error> {
        self.count(&Solver::default().within(budget), None, trouble)
    }

    /// Counts until the end, `timeout`, or the cancelling of the monitor in `settings`, whose
    /// problem and timeout are not used. The file is saved every few seconds and at the end.
    ///
    /// Being unable to create the file is an error. After that the count goes on when a save
    /// fails, the file keeps its last contents, and `trouble` is told.
    pub fn count(
        self,
        settings: &Solver,
        timeout: Option<Duration>,
        mut trouble: impl FnMut(Error),
    ) -> Result<Outcome<BigUint>, Error> {
        let start = Instant::now();
        let save = |header: &Header, ledger: &Ledger| {
            disk::store(&self.path, &envelope::seal(Kind::Checkpoint, header, &ledger.body()))
        };
        let (mut header, ledger) = match self.saved {
            Some(saved) => saved,
            None => {
                // Planning takes seconds at most, and without a plan no short run would get on.
                let patient = settings.clone().timeout(Duration::MAX).node_limit(u64::MAX);
                let (ledger, divisor) = match self.question.plan(&patient)? {
                    Ok(plan) => plan,
                    Err(reason) => {
                        return Ok(Outcome::new(Answer::Stopped(reason), Stats::default()));
                    }
                };
                let question = self.question.identity;
                let header = Header { question, divisor, sum: BigInt::ZERO, nodes: 0 };
                save(&header, &ledger)?;
                (header, ledger)
            }
        };
        let earlier = header.nodes;
        let mut run = Run::new((ledger, header.sum.clone()), settings, start, timeout);
        let (mut slice, mut stopped, mut failing) = (FIRST_SLICE, None, false);
        while !run.is_finished() && stopped.is_none() {
            stopped = run.advance(slice)?;
            header.sum.clone_from(&run.sum);
            header.nodes = earlier.saturating_add(run.stats().nodes);
            let saving = Instant::now();
            let failure = save(&header, &run.ledger).err();
            let was_failing = std::mem::replace(&mut failing, failure.is_some());
            failure
                .filter(|_| !was_failing || stopped.is_some())
                .into_iter()
                .for_each(&mut trouble);
            if let Some(watcher) = self.watcher.filter(|_| stopped.is_none()) {
                let done = header.nodes as f64 + 1.0;
                watcher(done / (done + divide::nodes_left(&run.ledger)));
            }
            slice = (slice * 4).min(LONGEST_SLICE.max(saving.elapsed() * SLICES_PER_SAVE));
        }
        let answer = match stopped.filter(|_| !run.is_finished()) {
            Some(reason) => Answer::Stopped(reason),
            None => match quotient(&run.sum, &header.divisor) {
                Ok(count) if count == BigUint::ZERO => Answer::Unsolvable,
                Ok(count) => Answer::Solved(count),
                Err(error) => return Err(error.in_file(self.path.display())),
            },
        };
        Ok(Outcome::new(answer, run.stats()))
    }
}
