//! Merging: what a folder of jobs and results comes to.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use num_bigint::{BigInt, BigUint};

use crate::envelope::Kind;
use crate::job::{self, Figures, Place, Step};
use crate::ledger::quotient;
use crate::question::Identity;
use crate::{Error, Question, disk, error};

/// The `*.job` and `*.result` files of a folder in order, the jobs first.
pub(crate) fn files(folder: &Path) -> Result<Vec<(PathBuf, Kind)>, Error> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).map_err(|cause| disk::fault(folder, cause))? {
        let entry = entry.map_err(|cause| disk::fault(folder, cause))?;
        let path = entry.path();
        let is_named = |kind: &Kind| path.extension() == Some(kind.name().as_ref());
        let kind = [Kind::Job, Kind::Result].into_iter().find(is_named);
        // Copies from macOS leave a hidden `._` file beside each real one.
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        files.extend(kind.filter(|_| !is_hidden).map(|kind| (path, kind)));
    }
    files.sort_by(|a, b| (a.1 == Kind::Result, &a.0).cmp(&(b.1 == Kind::Result, &b.0)));
    Ok(files)
}

/// A sound file; a result has a tally.
struct File {
    path: PathBuf,
    place: Place,
    tally: Option<Figures>,
}

impl File {
    fn read(path: &Path, kind: Kind) -> Result<Self, Error> {
        let (place, body) = Place::open(kind, &disk::read(path)?.unwrap_or_default())?;
        let tally = match (kind, &body[..]) {
            (Kind::Result, [line]) => Some(line.parse()?),
            (Kind::Result, _) => return Err(error("the file is damaged: it must hold one sum")),
            _ => None,
        };
        Ok(Self { path: path.to_owned(), place, tally })
    }

    /// What all files of one count have in common.
    fn origin(&self) -> (&Identity, &BigUint, &str, usize) {
        let Place { question, divisor, path } = &self.place;
        (question, divisor, &path[0].split, path[0].of)
    }
}

/// What is known of one job, or of the whole count.
#[derive(Default)]
struct Node {
    file: Option<PathBuf>,
    results: Vec<(PathBuf, Figures)>,
    /// For each way in which it was split, by hash and number of jobs, the jobs that are known.
    splits: BTreeMap<(String, usize), BTreeMap<usize, Node>>,
}

/// The state of a split count. Results are matched to jobs by their contents, never by their
/// names or their order, and a job's second result changes nothing.
#[derive(Debug, Default)]
pub struct Folder {
    question: Option<Identity>,
    total: Option<BigUint>,
    pending: Vec<PathBuf>,
    faults: Vec<Error>,
    nodes: u64,
    time: Duration,
}

impl Folder {
    /// Reads every job and result in `folder`. Bad files become [`faults`](Self::faults).
    pub fn open(folder: &Path) -> Result<Self, Error> {
        let (mut state, mut sound) = (Self::default(), Vec::new());
        for (path, kind) in files(folder)? {
            match File::read(&path, kind) {
                Ok(file) => sound.push(file),
                Err(fault) => state.faults.push(fault.in_file(path.display())),
            }
        }
        // The count is the one that most jobs belong to, or failing jobs most results.
        let mut votes = BTreeMap::<_, [usize; 2]>::new();
        for file in &sound {
            votes.entry(file.origin()).or_default()[usize::from(file.tally.is_some())] += 1;
        }
        let Some((ours, _)) = votes.into_iter().max_by_key(|&(_, votes)| votes) else {
            return Ok(state);
        };
        let mut root = Node::default();
        for file in &sound {
            if file.origin() == ours {
                root.add(file);
            } else {
                let cause = file.place.question.mismatch(ours.0);
                let cause = cause.as_deref().unwrap_or("is from another split of this problem");
                state.faults.push(disk::fault(&file.path, format_args!("the file {cause}")));
            }
        }
        state.question = Some(ours.0.clone());
        let sum = state.settle(&root, &mut Vec::new(), folder);
        match sum.filter(|_| state.faults.is_empty()).map(|sum| quotient(&sum, ours.1)) {
            Some(Err(fault)) => state.faults.push(fault.in_file(folder.display())),
            total => state.total = total.and_then(Result::ok),
        }
        Ok(state)
    }

    /// The sum of the job at `steps`, from its own result or from all the jobs of a split of it.
    fn settle(&mut self, node: &Node, steps: &mut Vec<Step>, folder: &Path) -> Option<BigInt> {
        let mut sums: Vec<BigInt> = node.results.iter().map(|(_, t)| t.sum.clone()).collect();
        if let Some((_, tally)) = node.results.first() {
            self.nodes = self.nodes.saturating_add(tally.nodes);
            self.time = self.time.saturating_add(Duration::from_micros(tally.microseconds));
        }
        let before = self.pending.len();
        for ((split, of), jobs) in &node.splits {
            let mut sum = Some(BigInt::ZERO);
            for job in 1..=*of {
                steps.push(Step { split: split.clone(), of: *of, job });
                let part = self.settle(jobs.get(&job).unwrap_or(&Node::default()), steps, folder);
                sum = sum.zip(part).map(|(sum, part)| sum + part);
                steps.pop();
            }
            sums.extend(sum);
        }
        let own_file = || folder.join(job::name(steps) + ".job");
        if sums.iter().any(|sum| *sum != sums[0]) {
            for (path, _) in &node.results {
                self.faults.push(disk::fault(path, "another result of this job disagrees with it"));
            }
            if node.results.is_empty() {
                self.faults.push(disk::fault(&own_file(), "two splits of this job disagree"));
            }
            sums.clear();
        }
        if !sums.is_empty() {
            self.pending.truncate(before);
        } else if self.pending.len() == before {
            self.pending.push(node.file.clone().unwrap_or_else(own_file));
        }
        sums.pop()
    }

    /// Whether the folder holds sound files and they count `question`.
    pub fn is_for(&self, question: &Question) -> bool {
        self.question.as_ref().is_some_and(|own| own.mismatch(&question.identity).is_none())
    }

    /// Whether it holds no job and no result, sound or not.
    pub fn is_empty(&self) -> bool {
        self.question.is_none() && self.faults.is_empty()
    }

    /// The count, when every job has its result and there is no fault.
    pub fn total(&self) -> Option<&BigUint> {
        self.total.as_ref()
    }

    /// The jobs that have yet to be worked. A lost one is listed under the name it was given.
    pub fn pending(&self) -> &[PathBuf] {
        &self.pending
    }

    /// The files that are damaged, foreign or at odds with each other.
    pub fn faults(&self) -> &[Error] {
        &self.faults
    }

    /// The search nodes of the results so far.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The time that their searches took together.
    pub fn time(&self) -> Duration {
        self.time
    }
}

impl Node {
    fn add(&mut self, file: &File) {
        let node = file.place.path.iter().fold(self, |node, step| {
            let jobs = node.splits.entry((step.split.clone(), step.of)).or_default();
            jobs.entry(step.job).or_default()
        });
        match &file.tally {
            Some(tally) => node.results.push((file.path.clone(), tally.clone())),
            None => node.file = Some(file.path.clone()),
        }
    }
}
