//! Splitting, working and merging.

use std::fs;
use std::path::PathBuf;

use polycover_runs::{Folder, Job, Mode, split_within};
use tempfile::TempDir;

use crate::support::{damaged, finish, queens, settings, work};

fn split_queens(n: usize, mode: Mode, jobs: usize) -> (TempDir, Vec<PathBuf>) {
    let folder = tempfile::tempdir().unwrap();
    let paths = split_within(&queens(n, mode), &settings().start(), jobs, folder.path()).unwrap();
    let paths = paths.answer.solved().unwrap();
    assert_eq!(paths.len(), jobs);
    (folder, paths)
}

fn state(folder: &TempDir) -> Folder {
    Folder::open(folder.path()).unwrap()
}

#[test]
fn any_number_of_jobs_adds_up_to_the_published_count() {
    let cases =
        [(8, Mode::All, 92u32), (8, Mode::Distinct, 12), (3, Mode::All, 0), (1, Mode::All, 1)];
    for (n, mode, published) in cases {
        for jobs in [1, 2, 30] {
            let (folder, _) = split_queens(n, mode, jobs);
            assert_eq!(finish(folder.path()), Some(published.into()), "{n} queens, {jobs} jobs");
            assert!(state(&folder).is_for(&queens(n, mode)));
        }
    }
}

#[test]
fn jobs_are_about_equally_large() {
    let (_folder, paths) = split_queens(13, Mode::All, 20);
    let nodes =
        |path| Job::read(&fs::read(path).unwrap()).unwrap().work_within(&settings().start());
    let nodes: Vec<u64> = paths.iter().map(|path| nodes(path).unwrap().stats.nodes).collect();
    assert!(nodes.iter().max().unwrap() * 10 < nodes.iter().sum(), "{nodes:?}");
}

#[test]
fn a_job_that_is_lost_with_its_result_is_missed() {
    let (folder, paths) = split_queens(8, Mode::All, 5);
    finish(folder.path());
    fs::remove_file(&paths[4]).unwrap();
    assert_eq!(state(&folder).total(), Some(&92u32.into()));
    fs::remove_file(paths[4].with_extension("result")).unwrap();
    assert_eq!((state(&folder).total(), state(&folder).pending()), (None, &paths[4..]));

    split_within(&queens(8, Mode::All), &settings().start(), 5, folder.path()).unwrap();
    assert_eq!(state(&folder).pending(), &paths[4..]);
    assert_eq!(finish(folder.path()), Some(92u32.into()));
}

#[test]
fn a_result_counts_once_and_only_for_its_own_job() {
    let (folder, paths) = split_queens(8, Mode::All, 3);
    finish(folder.path());
    let first = paths[0].with_extension("result");
    fs::copy(&first, folder.path().join("again.result")).unwrap();
    assert_eq!(state(&folder).total(), Some(&92u32.into()));
    fs::copy(&first, paths[1].with_extension("result")).unwrap();
    assert_eq!((state(&folder).total(), state(&folder).pending()), (None, &paths[1..2]));
}

#[test]
fn a_damaged_result_gives_no_total() {
    let (folder, paths) = split_queens(6, Mode::All, 2);
    finish(folder.path());
    let result = paths[1].with_extension("result");
    for bytes in damaged(&fs::read(&result).unwrap()) {
        fs::write(&result, bytes).unwrap();
        let state = state(&folder);
        assert_eq!((state.total(), state.pending(), state.faults().len()), (None, &paths[1..], 1));
    }
    assert_eq!(finish(folder.path()), Some(4u32.into()));
}

#[test]
fn a_foreign_result_gives_no_total() {
    let others = [
        (9, Mode::All, 3, "another problem"),
        (8, Mode::Distinct, 3, "counts distinct solutions"),
        (8, Mode::All, 4, "another split"),
    ];
    for (n, mode, jobs, cause) in others {
        let (folder, paths) = split_queens(8, Mode::All, 3);
        finish(folder.path());
        let (_other, strangers) = split_queens(n, mode, jobs);
        work(&strangers[0]);
        fs::copy(strangers[0].with_extension("result"), paths[0].with_extension("result")).unwrap();
        let state = state(&folder);
        assert_eq!((state.total(), state.pending()), (None, &paths[..1]));
        assert!(state.faults()[0].cause().contains(cause), "{:?}", state.faults());
        assert!(split_within(&queens(n, mode), &settings().start(), jobs, folder.path()).is_err());
    }
}

#[test]
fn a_job_split_again_counts_once_whoever_finishes_it() {
    let (folder, paths) = split_queens(9, Mode::Distinct, 3);
    let again = |path, jobs| {
        Job::read(&fs::read(path).unwrap()).unwrap().split_within(
            &settings().start(),
            jobs,
            folder.path(),
        )
    };
    let children = again(&paths[1], 4).unwrap().answer.solved().unwrap();
    let grandchildren = again(&children[0], 2).unwrap().answer.solved().unwrap();
    assert!(grandchildren[1].ends_with("2-1-2.job"));
    assert!(again(&paths[1], 5).is_err(), "the names would clash");
    let expected = [&paths[..1], &grandchildren, &children[1..], &paths[2..]].concat();
    assert_eq!(state(&folder).pending(), expected);
    assert_eq!(finish(folder.path()), Some(46u32.into()));

    work(&paths[1]);
    assert_eq!(state(&folder).total(), Some(&46u32.into()));
    fs::remove_file(children[2].with_extension("result")).unwrap();
    assert_eq!(state(&folder).total(), Some(&46u32.into()));
}

#[test]
fn a_damaged_job_is_refused() {
    let (_folder, paths) = split_queens(6, Mode::All, 2);
    assert!(damaged(&fs::read(&paths[0]).unwrap()).all(|bytes| Job::read(&bytes).is_err()));
}
