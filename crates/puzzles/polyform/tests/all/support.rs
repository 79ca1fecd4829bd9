//! Puzzles and their counts in a line.

use dlx::Solver;
use polycover_polyform::{Distinct, Reduction};
use polycover_spec::{Puzzle, Shorthand};

pub(crate) fn short(board: &str, pieces: &str, count: &str) -> Puzzle {
    let mut short = Shorthand::new(board, pieces);
    short.count = Some(count.parse().unwrap());
    short.puzzle().unwrap()
}

pub(crate) fn toml(text: &str) -> Puzzle {
    Puzzle::from_toml(text).unwrap()
}

pub(crate) fn example(name: &str) -> Puzzle {
    let path = format!("{}/../../../examples/{name}.toml", env!("CARGO_MANIFEST_DIR"));
    toml(&std::fs::read_to_string(path).unwrap())
}

pub(crate) fn count(puzzle: &Puzzle) -> u64 {
    let reduction = Reduction::new(puzzle).unwrap();
    let outcome = Solver::new(reduction.problem()).threads(1).count().unwrap();
    outcome.count().unwrap().try_into().unwrap()
}

pub(crate) fn distinct(puzzle: &Puzzle, under: Distinct) -> u64 {
    let reduction = Reduction::new(puzzle).unwrap();
    let solver = Solver::new(reduction.problem()).threads(1);
    let outcome = solver.count_distinct(&reduction.symmetry(under).unwrap()).unwrap();
    outcome.count().unwrap().try_into().unwrap()
}
