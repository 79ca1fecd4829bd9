//! Writing a count out as job files.

use std::fs;
use std::path::{Path, PathBuf};

use dlx::{Answer, Budget, Outcome, Stats};

use crate::divide::{Halt, divide};
use crate::envelope::{self, Kind};
use crate::folder::files;
use crate::job::{self, Place, Step};
use crate::ledger::Ledger;
use crate::{Error, Question, disk, error};

/// The most jobs that one split makes. Each can be split again.
pub const MAX_JOBS: usize = 100_000;

/// Writes `jobs` files of about equal work into `folder`, and answers with their paths. Some are
/// empty when there is too little to share out.
///
/// The same call writes the same files, so it restores lost ones. A folder that holds files of
/// another split is refused.
pub fn split_within(
    question: &Question,
    budget: &Budget,
    jobs: usize,
    folder: &Path,
) -> Result<Outcome<Vec<PathBuf>>, Error> {
    let (ledger, divisor) = match question.plan(budget)? {
        Ok(plan) => plan,
        Err(reason) => return Ok(outcome(Answer::Stopped(reason))),
    };
    let whole = Place { question: question.identity.clone(), divisor, path: Vec::new() };
    write(&whole, &ledger, budget, jobs, folder)
}

fn outcome<T>(answer: Answer<T>) -> Outcome<T> {
    Outcome::new(answer, Stats::default())
}

pub(crate) fn write(
    parent: &Place,
    ledger: &Ledger,
    budget: &Budget,
    jobs: usize,
    folder: &Path,
) -> Result<Outcome<Vec<PathBuf>>, Error> {
    if !(1..=MAX_JOBS).contains(&jobs) {
        return Err(error(format_args!("the number of jobs must be from 1 to {MAX_JOBS}")));
    }
    let shares = match divide(ledger, budget, jobs) {
        Ok(shares) => shares,
        Err(Halt::Stopped(reason)) => return Ok(outcome(Answer::Stopped(reason))),
        Err(Halt::Refused(cause)) => return Err(error(cause)),
    };
    let digest =
        |share: &Ledger| budget.check().map(|()| envelope::digest([share.narrowed().body()]));
    let contents = match shares.iter().map(digest).collect::<Result<Vec<_>, _>>() {
        Ok(contents) => contents,
        Err(reason) => return Ok(outcome(Answer::Stopped(reason))),
    };
    let split = envelope::digest(std::iter::once(envelope::json(parent)).chain(contents));
    let place = |job| {
        let mut place = parent.clone();
        place.path.push(Step { split: split.clone(), of: jobs, job });
        place
    };
    fs::create_dir_all(folder).map_err(|cause| disk::fault(folder, cause))?;
    refuse_strangers(folder, &place(1).path)?;
    let mut paths = Vec::new();
    for (share, job) in shares.iter().zip(1..) {
        if let Err(reason) = budget.check() {
            return Ok(outcome(Answer::Stopped(reason)));
        }
        let place = place(job);
        let path = folder.join(job::name(&place.path) + ".job");
        disk::store_lightly(&path, &envelope::seal(Kind::Job, &place, &share.narrowed().body()))?;
        paths.push(path);
    }
    Ok(outcome(Answer::Solved(paths)))
}

/// Refuses a folder in which something was split otherwise than on the way to `ours`.
fn refuse_strangers(folder: &Path, ours: &[Step]) -> Result<(), Error> {
    for (path, kind) in files(folder)? {
        let bytes = disk::read(&path)?.unwrap_or_default();
        let Ok((theirs, _)) = Place::open(kind, &bytes) else { continue };
        let fork = theirs.path.iter().zip(ours).find(|(a, b)| a != b);
        if fork.is_some_and(|(a, b)| a.split != b.split) {
            let cause = format!("this {} is from another split; use another folder", kind.name());
            return Err(disk::fault(&path, cause));
        }
    }
    Ok(())
}
