//! The functions of the first release still work.
#![allow(deprecated)]

use std::fs;
use std::time::Duration;

use dlx::{Answer, Solver, StopReason};
use polycover_runs::{Checkpoint, Folder, Job, Mode, split, store};

use crate::support::queens;

#[test]
fn a_solver_still_serves_as_settings() {
    let (folder, question) = (tempfile::tempdir().unwrap(), queens(8, Mode::All));
    // Only the timeout beside the settings counts.
    let settings = Solver::default().threads(1).timeout(Duration::ZERO);
    let open = || Checkpoint::open(&folder.path().join("saved"), &question).unwrap();
    let stopped = open().count(&settings, Some(Duration::ZERO), drop).unwrap();
    assert_eq!(stopped.answer, Answer::Stopped(StopReason::Timeout));
    assert_eq!(open().count(&settings, None, drop).unwrap().count(), Some(92u32.into()));

    let patient = Solver::default();
    let read = |path| Job::read(&fs::read(path).unwrap()).unwrap();
    let mut paths = split(&question, &patient, 2, folder.path()).unwrap().answer.solved().unwrap();
    let halves = read(paths.pop().unwrap()).split(&patient, 2, folder.path()).unwrap();
    for path in paths.into_iter().chain(halves.answer.solved().unwrap()) {
        let result = read(path.clone()).work(&settings, None).unwrap().answer.solved().unwrap();
        store(&path.with_extension("result"), &result).unwrap();
    }
    assert_eq!(Folder::open(folder.path()).unwrap().total(), Some(&92u32.into()));
}
