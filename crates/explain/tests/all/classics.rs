//! Puzzles that are well known to have no solution.

use std::fmt::Write;
use std::time::Duration;

use dlx::{Answer, Settings, Solver, StopReason};
use polycover_check::Subject;
use polycover_explain::{Finding, Reason, explain_within};
use polycover_polyform::Reduction;
use polycover_spec::{Cell, Puzzle, Shorthand};

use crate::why_not;

fn puzzle(board: &str, pieces: &str, count: &str) -> Puzzle {
    let mut short = Shorthand::new(board, pieces);
    short.count = Some(count.parse().unwrap());
    short.puzzle().unwrap()
}

/// A square with its first cell gone, and its last too if `both`.
fn clipped(side: usize, both: bool) -> String {
    let mut rows = vec!["#".repeat(side); side];
    rows[0].replace_range(..1, ".");
    rows[side - 1].replace_range(side - 1.., if both { "." } else { "#" });
    rows.join("/")
}

fn colourable() -> Vec<Puzzle> {
    let bricks = "board = '6x6x6'\n[[pieces]]\nshape = '1x2x4'\ncount = 'any'";
    vec![
        puzzle(&clipped(8, true), "dominoes", "any"),
        puzzle(&clipped(40, true), "dominoes", "any"),
        puzzle(&clipped(8, false), "I-tromino", "any"),
        puzzle("4x5", "tetrominoes", "1"),
        puzzle("6x10", "tetrominoes", "3"),
        puzzle("10x10", "I-tetromino", "any"),
        puzzle("10x10", "T-tetromino", "any"),
        puzzle("10x10", "L-tetromino", "any"),
        puzzle("10x10", "L-tetromino", "25"),
        puzzle("14x15", "hexominoes", "1"),
        Puzzle::from_toml(bricks).unwrap(),
    ]
}

#[test]
fn the_classic_colourings_are_found_with_two_weights() {
    for puzzle in colourable() {
        let why = why_not(Subject::Puzzle(&puzzle)).unwrap();
        let mut weights: Vec<i64> = why.cells().iter().map(|&(_, weight)| weight).collect();
        weights.sort_unstable();
        weights.dedup();
        assert_eq!((why.reason(), weights.len()), (Reason::Colouring, 2), "{why}");
    }
}

#[test]
fn a_count_gives_up_on_them_without_a_long_search() {
    for puzzle in colourable() {
        let reduction = Reduction::new(&puzzle).unwrap();
        let solver = Solver::new(reduction.problem()).threads(1).node_limit(3_000_000);
        assert_eq!(solver.count().unwrap().answer, Answer::Unsolvable);
    }
}

#[test]
fn langford_pairs_of_order_29_fall_to_parity() {
    let mut text: String = (1..=29).map(|digit| format!("d{digit} ")).collect();
    (0..58).for_each(|slot| write!(text, "s{slot} ").unwrap());
    for (digit, slot) in (1..=29).flat_map(|digit| (0..57 - digit).map(move |slot| (digit, slot))) {
        write!(text, "\nd{digit} s{slot} s{}", slot + digit + 1).unwrap();
    }
    let why = why_not(Subject::Problem(&dlx::format::read(&text).unwrap())).unwrap();
    assert_eq!(why.modulus(), Some(2));
}

#[test]
fn y_pentominoes_fill_no_small_rectangle() {
    let reason = |board| {
        why_not(Subject::Puzzle(&puzzle(board, "Y-pentomino", "any"))).map(|why| why.reason())
    };
    assert_eq!(reason("5x5"), Some(Reason::Colouring));
    assert_eq!(reason("5x15"), Some(Reason::Search));
    assert_eq!(reason("5x10"), None);
}

#[test]
fn the_plainest_reason_comes_first() {
    let why =
        |board, pieces, count| why_not(Subject::Puzzle(&puzzle(board, pieces, count))).unwrap();
    assert_eq!(why("3x3", "dominoes", "any").reason(), Reason::Area);
    assert_eq!(why("2x30", "pentominoes", "1").summary(), "piece F fits nowhere on the board");
    let stranded = why("###.#", "dominoes", "any");
    assert_eq!(stranded.cells(), [(Cell::flat(0, 4), 1)]);
    assert_eq!(stranded.to_string(), "no solution: no piece can cover [0, 4]\n\n###.X\n");
}

#[test]
fn a_range_or_an_optional_cell_is_told_as_an_inequality() {
    let puzzle = puzzle("?#?#/#?#?/?#?#/#?#?", "dominoes", "0..7");
    let why = why_not(Subject::Puzzle(&puzzle)).unwrap();
    let expected = [
        "Wherever a piece lies, its cells add up to 1.",
        "So all the pieces add up to at most 7.",
        "But the board adds up to 8.",
    ];
    assert_eq!(why.steps()[1..], expected);
}

#[test]
fn running_out_of_time_is_not_a_reason() {
    let puzzle = puzzle("5x15", "Y-pentomino", "any");
    let budget = Settings::default().timeout(Duration::ZERO).start();
    let finding = explain_within(Subject::Puzzle(&puzzle), None, &budget);
    assert!(matches!(finding, Ok((Finding::Stopped(StopReason::Timeout), _))));
}
