//! Problems with published counts, and ways to harm a file.

use std::fs;
use std::path::Path;

use dlx::{BigUint, OptionId, Problem, Settings, Symmetry};
use polycover_runs::{Folder, Job, Mode, Question, store};

/// The n-queens problem under the symmetries of the chessboard.
pub(crate) fn queens(n: usize, mode: Mode) -> Question {
    let mut builder = Problem::builder();
    let lines: Vec<_> = (0..2 * n).map(|_| builder.primary()).collect();
    let diagonals: Vec<_> = (0..4 * n).map(|_| builder.secondary()).collect();
    let squares = || (0..n * n).map(|at| (at / n, at % n));
    for (r, c) in squares() {
        let across = [diagonals[r + c], diagonals[3 * n + r - c]];
        builder.option([lines[r], lines[n + c]].into_iter().chain(across)).unwrap();
    }
    let problem = builder.build();
    let turn = squares().map(|(r, c)| OptionId::new(c * n + n - 1 - r)).collect();
    let mirror = squares().map(|(r, c)| OptionId::new(c * n + r)).collect();
    let maps = if mode == Mode::Rotation { vec![turn] } else { vec![turn, mirror] };
    Question::new(&problem, &Symmetry::new(&problem, &maps).unwrap(), mode)
}

pub(crate) fn settings() -> Settings {
    Settings::default().threads(1)
}

/// Works a job, and puts its result beside it.
pub(crate) fn work(path: &Path) {
    let outcome =
        Job::read(&fs::read(path).unwrap()).unwrap().work_within(&settings().start()).unwrap();
    store(&path.with_extension("result"), &outcome.answer.solved().unwrap()).unwrap();
}

/// Works whatever is pending, and merges.
pub(crate) fn finish(folder: &Path) -> Option<BigUint> {
    Folder::open(folder).unwrap().pending().iter().for_each(|job| work(job));
    Folder::open(folder).unwrap().total().cloned()
}

/// Copies of a file that are cut short, or have one bit changed.
pub(crate) fn damaged(sound: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    let places = || (0..sound.len() - 1).step_by(sound.len() / 150 + 1);
    let flipped = places().map(|at| {
        let mut bytes = sound.to_vec();
        bytes[at] ^= 0x10;
        bytes
    });
    places().map(|at| sound[..at].to_vec()).chain(flipped)
}
