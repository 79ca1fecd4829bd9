//! Pieces that may stay together.

use polycover_spec::{Cell, Grid, Puzzle, Solution};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::naive;
use crate::random::{assembly, replays};
use crate::single::{built, planned, tube};

pub(crate) fn grouped(
    puzzle: &Puzzle,
    groups: impl FnMut(usize) -> Vec<(u32, Option<u64>)>,
) -> Puzzle {
    let pieces = puzzle.pieces().iter().cloned().zip((0..).map(groups));
    Puzzle::new(puzzle.board().clone(), pieces.map(|(piece, groups)| piece.with_groups(groups)))
        .unwrap()
}

#[test]
fn each_part_that_sticks_needs_a_group_that_all_its_pieces_have() {
    let (mut random, mut saved) = (Pcg64Mcg::seed_from_u64(1), 0);
    for seed in 0..300 {
        let (plain, solution) = assembly(Grid::Cube, seed);
        let sets: Vec<u32> =
            plain.pieces().iter().map(|_| [0, 1, 1, 1, 2, 3][random.random_range(0..6)]).collect();
        let puzzle = grouped(&plain, |piece| {
            (1..=2).filter(|group| sets[piece] & group != 0).map(|group| (group, None)).collect()
        });
        let (first, stuck) = naive::take_apart(Grid::Cube, &solution);
        let shared = |part: &Vec<usize>| {
            part.iter().fold(3, |all, &at| all & sets[solution.pieces()[at].piece])
        };
        let level = first.filter(|_| stuck.iter().all(|part| shared(part) != 0));
        let plan = planned(&puzzle, &solution);
        assert_eq!(plan.as_ref().map(|plan| plan.first_level()), level, "{seed}");
        if let Some(plan) = plan.filter(|_| !stuck.is_empty()) {
            assert!(
                replays(&puzzle, &solution, &plan) && !replays(&plain, &solution, &plan),
                "{seed}"
            );
            saved += 1;
        }
    }
    assert!(saved >= 5, "{saved}");
}

#[test]
fn parts_share_the_room_in_a_group() {
    // Two rattles side by side, of two copies of a shell and two of a bead.
    let beside = |cells: &[Cell]| cells.iter().map(|&cell| cell + Cell::new(0, 3, 0)).collect();
    let (shell, bead) = (tube(3, &[]), vec![Cell::new(1, 1, 1)]);
    let (four, mut solution) =
        built(vec![shell.clone(), bead.clone(), beside(&shell), beside(&bead)]);
    solution = Solution::new(solution.pieces().iter().cloned().map(|mut placed| {
        placed.piece %= 2;
        placed
    }));
    let pairs =
        four.pieces()[..2].iter().map(|piece| piece.clone().with_stock("2".parse().unwrap()));
    let pairs = Puzzle::new(four.board().clone(), pairs).unwrap();
    let with = |groups: &[(u32, Option<u64>)]| grouped(&pairs, |_| groups.to_vec());
    let (one, two) = (with(&[(1, Some(1))]), with(&[(1, Some(1)), (2, Some(1))]));
    assert_eq!(planned(&one, &solution), None);
    let plan = planned(&two, &solution).unwrap();
    assert!(replays(&two, &solution, &plan) && !replays(&one, &solution, &plan));
    assert_eq!(planned(&with(&[(1, Some(2))]), &solution), Some(plan));
}
