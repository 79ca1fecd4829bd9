//! Checkpoints, jobs and results. Each input is also tried with a right checksum, which no
//! mutation would get past.

#![no_main]

use std::sync::LazyLock;

use polycover_fuzz::SUBJECTS;
use polycover_runs::{Checkpoint, Folder, Job, Question};
use sha2::{Digest, Sha256};

static QUESTION: LazyLock<Question> = LazyLock::new(|| {
    let cover = SUBJECTS[5].cover().unwrap();
    cover.question_under(&dlx::Symmetry::none(cover.problem()), None)
});

fn read(bytes: &[u8]) {
    let _ = Job::read(bytes);
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("1.result");
    std::fs::write(&path, bytes).unwrap();
    let _ = Checkpoint::open(&path, &QUESTION);
    Folder::open(folder.path()).unwrap();
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    read(bytes);
    let text = String::from_utf8_lossy(bytes);
    let lines = text.lines().map(str::trim).filter(|l| !l.is_empty() && !l.starts_with("sha256 "));
    let body: String = lines.flat_map(|line| [line, "\n"]).collect();
    let sum: String = Sha256::digest(&body).iter().map(|byte| format!("{byte:02x}")).collect();
    read(format!("{body}sha256 {sum}\n").as_bytes());
});
