//! Saving and resuming.

use std::fs;
use std::path::Path;
use std::time::Duration;

use dlx::{Answer, BigUint, Monitor, Settings, StopReason, Strategy};
use polycover_runs::{Checkpoint, Mode, Question};

use crate::support::{damaged, queens, settings};

fn run(path: &Path, question: &Question, settings: &Settings) -> Option<BigUint> {
    let checkpoint = Checkpoint::open(path, question).unwrap();
    checkpoint.count_within(&settings.start(), |trouble| panic!("{trouble}")).unwrap().count()
}

#[test]
fn a_count_stopped_many_times_under_changing_settings_is_exact() {
    for (mode, published) in [(Mode::All, 2680u32), (Mode::Distinct, 341)] {
        let (folder, question) = (tempfile::tempdir().unwrap(), queens(11, mode));
        let attempt = |round: usize| {
            let strategy = [Strategy::Links, Strategy::Auto, Strategy::Links][round % 3];
            let limited = settings().strategy(strategy).threads(1 + round % 4).node_limit(1500);
            Some((round, run(&folder.path().join("saved"), &question, &limited)?))
        };
        let (rounds, count) = (0..1000).find_map(attempt).unwrap();
        assert!(rounds > 2, "it was stopped only {rounds} times");
        assert_eq!(count, published.into());
    }
}

#[test]
fn a_finished_checkpoint_answers_without_searching() {
    let (folder, question) = (tempfile::tempdir().unwrap(), queens(8, Mode::Distinct));
    let path = folder.path().join("saved");
    run(&path, &question, &settings());
    let outcome = Checkpoint::open(&path, &question)
        .unwrap()
        .count_within(&settings().start(), drop)
        .unwrap();
    assert_eq!((outcome.count(), outcome.stats.nodes), (Some(12u32.into()), 0));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_timeout_and_a_cancellation_each_leave_a_checkpoint() {
    let (folder, question) = (tempfile::tempdir().unwrap(), queens(8, Mode::All));
    let (path, monitor) = (folder.path().join("saved"), Monitor::new());
    let answer = |settings: Settings| {
        let checkpoint = Checkpoint::open(&path, &question).unwrap();
        checkpoint.count_within(&settings.start(), drop).unwrap().answer
    };
    assert_eq!(answer(settings().timeout(Duration::ZERO)), Answer::Stopped(StopReason::Timeout));
    assert!(Checkpoint::open(&path, &question).unwrap().is_resumed());
    monitor.cancel();
    assert_eq!(answer(settings().monitor(&monitor)), Answer::Stopped(StopReason::Cancelled));
    assert_eq!(answer(settings()), Answer::Solved(92u32.into()));
}

#[test]
fn damaged_and_foreign_checkpoints_are_refused() {
    let (folder, question) = (tempfile::tempdir().unwrap(), queens(8, Mode::All));
    let path = folder.path().join("saved");
    run(&path, &question, &settings().strategy(Strategy::Links).node_limit(50));
    let refusal = |question| Checkpoint::open(&path, &question).unwrap_err().to_string();
    assert!(refusal(queens(9, Mode::All)).ends_with("belongs to another problem"));
    assert!(refusal(queens(8, Mode::Distinct)).ends_with("every solution, not distinct solutions"));

    let sound = fs::read_to_string(&path).unwrap();
    for bytes in damaged(sound.as_bytes()) {
        fs::write(&path, bytes).unwrap();
        assert!(Checkpoint::open(&path, &question).is_err());
    }
    fs::write(&path, sound.replacen("checkpoint 1", "checkpoint 2", 1)).unwrap();
    assert!(refusal(question).ends_with("has format 2; this release reads format 1"));
}

#[test]
fn a_count_outlasts_a_disk_that_takes_no_more() {
    let (folder, question) = (tempfile::tempdir().unwrap(), queens(8, Mode::All));
    let (disk, away) = (folder.path().join("disk"), folder.path().join("away"));
    let open = || Checkpoint::open(&disk.join("saved"), &question).unwrap();
    assert!(open().count_within(&settings().start(), drop).is_err(), "there is nowhere to save");

    fs::create_dir(&disk).unwrap();
    open().count_within(&settings().timeout(Duration::ZERO).start(), drop).unwrap();
    let (checkpoint, mut troubles) = (open(), 0);
    fs::rename(&disk, &away).unwrap();
    let outcome = checkpoint.count_within(&settings().start(), |_| troubles += 1).unwrap();
    assert_eq!((outcome.count(), troubles), (Some(92u32.into()), 1));
    assert_eq!(run(&away.join("saved"), &question, &settings()), Some(92u32.into()));
}

#[test]
fn a_checkpoint_is_known_by_its_source_when_the_problem_is_built_otherwise() {
    let folder = tempfile::tempdir().unwrap();
    let (path, stopping) = (folder.path().join("saved"), settings().node_limit(0));
    run(&path, &queens(8, Mode::All).with_source("eight"), &stopping);
    assert!(Checkpoint::open(&path, &queens(1, Mode::All).with_source("one")).is_err());
    let rebuilt = queens(1, Mode::All).with_source("eight");
    assert_eq!(run(&path, &rebuilt, &settings()), Some(92u32.into()));
}
