//! Sudokus: set at random, made harder by hill climbing, or given.

mod grid;

use rand::RngExt;
use rand::seq::SliceRandom;

use self::grid::Grid;
use super::{GenerateError, Generated, Rng, latin};

/// Setting a 36×36 puzzle takes minutes.
pub(super) const MAX_BOX_SIDE: usize = 5;

fn full(box_side: usize, rng: &mut Rng) -> Grid {
    let empty = Grid { box_side, cells: vec![0; box_side.pow(4)] };
    let cells = std::iter::repeat_with(|| empty.survey(rng).solutions.pop()).find_map(|full| full);
    Grid { box_side, cells: cells.expect("the search repeats until it fills") }
}

/// A random grid with `percent` of its cells blanked, however many solutions that leaves.
pub(super) fn with_holes(box_side: usize, percent: usize, rng: &mut Rng) -> Generated {
    let mut puzzle = full(box_side, rng);
    latin::blank(&mut puzzle.cells, percent, rng);
    cover(&puzzle)
}

/// A puzzle with one solution. Each of `climbs` steps trades a few clues for others, and is kept
/// if the puzzle then needs more guessing.
pub(super) fn random(box_side: usize, climbs: usize, rng: &mut Rng) -> Generated {
    let mut puzzle = full(box_side, rng);
    thin(&mut puzzle, rng);
    let mut best = hardness(&puzzle, rng);
    for _ in 0..climbs {
        if let Some(other) = neighbour(&puzzle, rng) {
            let score = hardness(&other, rng);
            // The bar sinks a little with each failure, so a lucky score does not end the climb.
            best *= 0.999;
            if score > best {
                (puzzle, best) = (other, score);
            }
        }
    }
    cover(&puzzle)
}

/// A 4×4 or 9×9 puzzle written row by row, with `.` or `0` for an empty cell.
pub(super) fn given(clues: &str) -> Generated {
    let bad = |wanted| GenerateError::Argument { given: clues.into(), wanted };
    let box_side = match clues.len() {
        16 => 2,
        81 => 3,
        _ => return Err(bad("16 or 81 cells")),
    };
    let digit = |c| if c == '.' { Some(0) } else { char::to_digit(c, box_side * box_side + 1) };
    let cells: Option<Vec<u8>> = clues.chars().map(|c| digit(c).map(|d| d as u8)).collect();
    let cells = cells.ok_or(bad("the grid's digits, with `.` or `0` for an empty cell"))?;
    let puzzle = Grid { box_side: box_side as usize, cells };
    puzzle.used().ok_or(bad("no digit twice in a row, column or box"))?;
    cover(&puzzle)
}

fn hardness(puzzle: &Grid, rng: &mut Rng) -> f64 {
    (0..6).map(|_| f64::from(puzzle.survey(rng).guesses)).sum()
}

fn clues_in_random_order(puzzle: &Grid, rng: &mut Rng) -> Vec<usize> {
    let mut clues: Vec<_> = (0..puzzle.cells.len()).filter(|&i| puzzle.cells[i] > 0).collect();
    clues.shuffle(rng);
    clues
}

/// Takes away every clue that the puzzle provably does not need.
fn thin(puzzle: &mut Grid, rng: &mut Rng) {
    for cell in clues_in_random_order(puzzle, rng) {
        let digit = std::mem::take(&mut puzzle.cells[cell]);
        if !puzzle.survey(rng).proves_unique() {
            puzzle.cells[cell] = digit;
        }
    }
}

/// Drops a clue, then settles cells on which two solutions differ until one solution is left.
fn neighbour(puzzle: &Grid, rng: &mut Rng) -> Option<Grid> {
    let mut other = puzzle.clone();
    other.cells[*clues_in_random_order(puzzle, rng).first()?] = 0;
    loop {
        let survey = other.survey(rng);
        let [one, two] = &survey.solutions[..] else {
            thin(&mut other, rng);
            return survey.proves_unique().then_some(other);
        };
        let open: Vec<usize> = (0..one.len()).filter(|&cell| one[cell] != two[cell]).collect();
        let cell = open[rng.random_range(0..open.len())];
        other.cells[cell] = one[cell];
    }
}

fn cover(puzzle: &Grid) -> Generated {
    latin::completion(&puzzle.cells, puzzle.side(), |cell| puzzle.units(cell))
}
