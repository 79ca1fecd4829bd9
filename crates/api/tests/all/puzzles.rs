//! Small random puzzles with every kind of key, and the plain ways to answer them.

use std::ops::ControlFlow;

use polycover_api::spec::{Puzzle, Solution};
use polycover_api::{BigUint, Budget, Distinct, Input, Model, Strategy};
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64Mcg;

use crate::budget;

pub(crate) const DISTINCT: [Option<Distinct>; 3] =
    [None, Some(Distinct::All), Some(Distinct::Rotation)];

pub(crate) fn model(puzzle: &Puzzle) -> Model {
    Input::from(puzzle.clone()).into()
}

pub(crate) fn example(name: &str) -> Puzzle {
    let path = format!("{}/../../examples/{name}.toml", env!("CARGO_MANIFEST_DIR"));
    Puzzle::from_toml(&std::fs::read_to_string(path).unwrap()).unwrap()
}

/// The reference method, which shares nothing between questions.
pub(crate) fn links() -> Budget {
    budget().with(|settings| settings.strategy(Strategy::Links))
}

pub(crate) fn count(puzzle: &Puzzle, distinct: Option<Distinct>) -> BigUint {
    model(puzzle).count(&links(), distinct).unwrap().count().unwrap()
}

pub(crate) fn solutions(puzzle: &Puzzle, distinct: Option<Distinct>) -> Vec<Solution> {
    let mut all = Vec::new();
    let outcome = model(puzzle).each(&links(), distinct, |found| {
        all.extend(found.pieces());
        ControlFlow::Continue(())
    });
    assert_eq!(outcome.unwrap().answer.solved().unwrap_or(0), all.len() as u64);
    all
}

/// Keys for the top of a file, beside the board.
pub(crate) fn random_keys(random: &mut Pcg64Mcg) -> &'static str {
    const KEYS: &[&str] = &[
        "moves = 'rotate'",
        "moves = 'rotate'",
        "moves = 'fixed'",
        "optional = 'all'\nmax_empty = 1",
        "wrap = 'rows'",
        "wrap = 'columns'",
        "rules = ['no-crossroads']",
        "rules = ['fault-free']",
        "rules = ['touch-edge']",
        "must_not_touch = [['a', 'a']]",
        "must_touch = [['a', 'b']]",
    ];
    if random.random_bool(0.3) { "" } else { KEYS.choose(random).unwrap() }
}

/// Entries called `a`, `b` and so on. Some are mirror images or twins of others.
pub(crate) fn random_pieces(random: &mut Pcg64Mcg) -> String {
    const SHAPES: &[&str] =
        &["#", "##", "##", "###", r"##\n#.", r"###\n#..", r"#..\n###", r"###\n#..", r"##\n##"];
    let entry = |name: &str| {
        let count = ["any", "any", "0..1", "0..2", "1..", "1"].choose(random).unwrap();
        let (shape, cost) = (SHAPES.choose(random).unwrap(), random.random_range(-1..3));
        format!(
            "[[pieces]]\nname = '{name}'\nshape = \"{shape}\"\ncount = '{count}'\ncost = {cost}\n"
        )
    };
    ["a", "b", "c", "d"].map(entry).concat()
}

/// A puzzle of at most 12 cells with labels from `A` on, and three lists of cases.
pub(crate) fn random_puzzle(random: &mut Pcg64Mcg) -> Puzzle {
    let board = [
        "board = '3x4'\nlabels = '''\nABCD\nEFGH\nIJAB'''",
        "board = '3x3'\nlabels = '''\nABC\nDEF\nGHI'''",
        "board = '2x5'\nlabels = '''\nABCDE\nFGHIJ'''",
        "boards = ['2x3', '2x3']\nlabels = '''\nABC.DEF\nGHI.JKL'''",
    ];
    let (board, keys) = (board.choose(random).unwrap(), random_keys(random));
    let cases = "cases = [['A', 'C', 'E'], ['D', 'E', 'F', 'G'], ['H', 'I', 'A']]";
    let text = format!("{board}\n{cases}\n{keys}\n{}", random_pieces(random));
    let puzzle = Puzzle::from_toml(&text).unwrap_or_else(|error| panic!("{error}\n{text}"));
    let Some(some) = solutions(&puzzle, None).choose(random).cloned() else { return puzzle };
    match (random.random_range(0..6), some.pieces().choose(random)) {
        (0, Some(placed)) => puzzle.with_pinned([placed.clone()]).unwrap(),
        (1, Some(placed)) => puzzle.with_clues([(placed.cells[0], placed.piece)]).unwrap(),
        _ => puzzle,
    }
}
