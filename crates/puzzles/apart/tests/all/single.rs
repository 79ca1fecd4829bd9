//! One assembly at a time.

use dlx::{Answer, Settings, StopReason};
use polycover_apart::plan;
use polycover_spec::{Board, Cell, Grid, Move, Piece, Placed, Plan, Puzzle, Shape, Solution};

use crate::naive;
use crate::random::{assembly, replays};

pub(crate) fn planned(puzzle: &Puzzle, solution: &Solution) -> Option<Plan> {
    match plan(puzzle, solution, &Settings::default().start()).unwrap().answer {
        Answer::Stopped(reason) => panic!("{reason}"),
        answer => answer.solved(),
    }
}

/// The puzzle of some pieces on cubes, with no other cell.
pub(crate) fn built(pieces: Vec<Vec<Cell>>) -> (Puzzle, Solution) {
    let shapes =
        pieces.iter().map(|cells| Piece::new("", Shape::new(Grid::Cube, cells.clone()).unwrap()));
    let puzzle = Puzzle::new(Board::new(Grid::Cube, pieces.concat()).unwrap(), shapes).unwrap();
    (
        puzzle,
        Solution::new(pieces.into_iter().enumerate().map(|(at, cells)| Placed::new(at, cells))),
    )
}

/// The walls of a closed tube round row 1 of layer 1, less `opening`.
pub(crate) fn tube(length: i32, opening: &[Cell]) -> Vec<Cell> {
    let block = (0..9 * length).map(|n| Cell::new(n / length / 3, n / length % 3, n % length));
    let is_bore =
        |cell: &Cell| (cell.layer, cell.row) == (1, 1) && (1..length - 1).contains(&cell.column);
    block.filter(|cell| !is_bore(cell) && !opening.contains(cell)).collect()
}

#[test]
fn verdicts_and_levels_are_those_of_a_naive_search() {
    for grid in [Grid::Cube, Grid::Prism] {
        // Locked from the start, locked later, level 1, and higher.
        let mut kinds = [0; 4];
        for seed in 0..400 {
            let (puzzle, solution) = assembly(grid, seed);
            let ((first, stuck), plan) =
                (naive::take_apart(grid, &solution), planned(&puzzle, &solution));
            let level = first.filter(|_| stuck.is_empty());
            assert_eq!(plan.as_ref().map(Plan::first_level), level, "{grid} {seed}");
            assert!(plan.is_none_or(|plan| replays(&puzzle, &solution, &plan)), "{grid} {seed}");
            kinds[level.map_or(first.is_some().into(), |level| level.min(2) as usize + 1)] += 1;
        }
        assert!(kinds.iter().all(|&seen| seen >= 5), "{grid}: {kinds:?}");
    }
}

#[test]
fn no_plan_survives_losing_a_move() {
    let mut tried = 0;
    for (grid, seed) in (0..400).flat_map(|seed| [(Grid::Cube, seed), (Grid::Prism, seed)]) {
        let (puzzle, solution) = assembly(grid, seed);
        let Some(plan) = planned(&puzzle, &solution) else { continue };
        // The first split takes the fewest moves, and each removal is needed.
        for lost in (0..plan.first_level() as usize - 1).chain([plan.moves().len() - 1]) {
            let mut moves = plan.moves().to_vec();
            moves.remove(lost);
            assert!(!replays(&puzzle, &solution, &Plan::new(moves)), "{grid} {seed}");
            tried += 1;
        }
    }
    assert!(tried > 100);
}

#[test]
fn a_slide_of_any_length_is_one_move() {
    let (cell, hole) = (Cell::new(1, 1, 1), Cell::new(2, 1, 150));
    let (puzzle, solution) = built(vec![tube(200, &[hole]), vec![cell]]);
    let moves =
        [Move::new([1], Cell::new(0, 0, 149), false), Move::new([1], Cell::new(1, 0, 0), true)];
    assert_eq!(planned(&puzzle, &solution), Some(Plan::new(moves)));
    let (puzzle, solution) = built(vec![tube(200, &[]), vec![cell]]);
    assert_eq!(planned(&puzzle, &solution), None);
}

#[test]
fn a_search_that_is_too_large_is_stopped_and_never_locked() {
    let beads = (1..=12).map(|column| vec![Cell::new(1, 1, column)]);
    let (puzzle, solution) = built([tube(60, &[])].into_iter().chain(beads).collect());
    let answer = |settings: Settings| plan(&puzzle, &solution, &settings.start()).unwrap().answer;
    assert_eq!(answer(Settings::default().memory(1 << 20)), Answer::Stopped(StopReason::Memory));
    assert_eq!(
        answer(Settings::default().node_limit(1000)),
        Answer::Stopped(StopReason::NodeLimit)
    );
}

#[test]
fn a_level_leaves_out_parts_that_fall_apart() {
    let (on, off) = (
        |piece| Move::new([piece], Cell::new(0, 0, 1), false),
        |pieces: &[usize]| Move::new(pieces.to_vec(), Cell::new(0, 0, 1), true),
    );
    let level = |moves: &[Move]| Plan::new(moves.to_vec()).level();
    assert_eq!(level(&[on(0), off(&[0]), off(&[1]), off(&[2])]), [2]);
    assert_eq!(level(&[on(0), off(&[0]), off(&[1]), on(2), on(3), off(&[2])]), [2, 1, 3]);
    // The part that stays comes first, whichever was taken apart first.
    assert_eq!(level(&[off(&[0, 1]), on(0), off(&[0]), on(2), on(3), off(&[2])]), [1, 3, 2]);
}
