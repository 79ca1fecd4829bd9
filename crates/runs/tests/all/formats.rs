//! Files written in format 1, which every release must go on reading. Never rewrite the samples.

use std::fs;
use std::path::{Path, PathBuf};

use polycover_runs::{Checkpoint, Folder, Job, Mode};

use crate::support::{finish, queens, settings};

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples/format-1").join(name)
}

#[test]
fn an_old_checkpoint_resumes() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("saved");
    fs::copy(sample("queens.checkpoint"), &path).unwrap();
    let checkpoint = Checkpoint::open(&path, &queens(7, Mode::Distinct)).unwrap();
    assert_eq!(
        checkpoint.count_within(&settings().start(), drop).unwrap().count(),
        Some(6u32.into())
    );
}

#[test]
fn old_jobs_and_results_merge_with_new_results() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["1.result", "2-1.job", "2-2.job"] {
        fs::copy(sample(name), folder.path().join(name)).unwrap();
    }
    assert!(Folder::open(folder.path()).unwrap().is_for(&queens(7, Mode::Distinct)));
    assert_eq!(finish(folder.path()), Some(6u32.into()));
}

#[test]
fn a_file_that_went_through_windows_reads_the_same() {
    let text = fs::read_to_string(sample("2-1.job")).unwrap();
    let windows = format!("\u{feff}{}", text.trim_end().replace('\n', " \r\n"));
    let wide: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [windows.as_bytes(), &wide] {
        assert!(Job::is_job(bytes));
        assert_eq!(format!("{:?}", Job::read(bytes)), format!("{:?}", Job::read(text.as_bytes())));
    }
}
