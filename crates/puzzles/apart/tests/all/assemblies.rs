//! All the assemblies of a puzzle, against the engine's list and the naive search.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use dlx::{OptionId, Settings, Solver, Strategy, Subproblem};
use polycover_apart::{Assemblies, Levels, keeps_groups};
use polycover_polyform::{Distinct, Reduction};
use polycover_spec::{Board, Cell, Grid, Piece, Puzzle, Shape, Stock};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::groups::grouped;
use crate::naive;
use crate::random::{assembly, replays};

/// A block to fill from a few scattered shapes, in any of the ways that a stock can be counted.
fn pool(grid: Grid, seed: u64) -> Puzzle {
    let mut random = Pcg64Mcg::seed_from_u64(seed);
    let (whole, _) = assembly(grid, seed);
    let mut pieces = whole.pieces().to_vec();
    let filled: usize = pieces.iter().map(Piece::area).sum();
    let spare = (whole.board().cells().len() - filled) as u64;
    let cell = Piece::new("", Shape::new(grid, [Cell::default()]).unwrap());
    let (mut board, mut cap) = (whole.board().clone(), None);
    match random.random_range(0..4) {
        0 => pieces.push(cell.with_stock(Stock::range(0, Some(1)).unwrap())),
        1 => {
            pieces.iter_mut().for_each(|piece| {
                *piece = piece.clone().with_stock(Stock::range(0, Some(2)).unwrap())
            });
            cap = Some(spare);
        }
        2 => {
            let inner =
                board.cells().iter().copied().filter(|cell| cell.layer != 1 || cell.row != 1);
            board = Board::new(grid, board.cells().to_vec()).unwrap().with_optional(inner).unwrap();
        }
        _ => {}
    }
    let puzzle = Puzzle::new(board, pieces).unwrap();
    cap.into_iter().fold(puzzle, Puzzle::with_max_empty)
}

/// Compares every way of asking with the naive search. It gives how many assemblies there are and
/// how many come apart, unless there are too many to try.
fn compare(puzzle: &Puzzle, given: &Subproblem) -> Option<(usize, u64)> {
    let reduction = Reduction::new(puzzle).unwrap();
    let symmetry = reduction.symmetry(Distinct::All).ok()?;
    assert!(keeps_groups(&reduction, &symmetry));
    let solver = Solver::new(reduction.problem()).threads(1).given(given.clone());
    let (mut all, mut classes) = (Vec::new(), Vec::new());
    let note = |list: &mut Vec<Vec<OptionId>>, options: &[OptionId]| {
        list.push(options.to_vec());
        if list.len() < 1000 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let listed = solver.clone().node_limit(20_000).each(|options| note(&mut all, options)).unwrap();
    listed.answer.solved().filter(|&count| count < 1000)?;
    solver.each_distinct(&symmetry, |options| note(&mut classes, options)).unwrap();
    let level = |options: &Vec<OptionId>| {
        let solution = reduction.solution(options);
        let (first, stuck) = naive::take_apart(puzzle.grid(), &solution);
        let has_group =
            |&at: &usize| !puzzle.pieces()[solution.pieces()[at].piece].groups().is_empty();
        Some((options.clone(), first.filter(|_| stuck.iter().flatten().all(has_group))?))
    };
    let apart: BTreeSet<_> = all.iter().filter_map(level).collect();
    for (is_distinct, asked) in [(false, &all), (true, &classes)] {
        let mut expected = Levels::default();
        apart
            .iter()
            .filter(|(own, _)| asked.contains(own))
            .for_each(|&(_, level)| expected.add(level, 1));
        let assemblies =
            Assemblies { reduction: &reduction, given, symmetry: &symmetry, is_distinct };
        for (strategy, threads) in [(Strategy::Auto, 1), (Strategy::Auto, 3), (Strategy::Bits, 2)] {
            let budget = Settings::default().strategy(strategy).threads(threads).start();
            let (levels, highest) =
                assemblies.levels(&budget).unwrap().answer.solved().unwrap_or_default();
            assert_eq!(levels, expected, "{}", puzzle.to_toml());
            assert!(levels.highest().is_none_or(|level| apart.contains(&(highest, level))));
        }
        let mut shown = BTreeSet::new();
        let visit = |options: Vec<OptionId>, plan: polycover_spec::Plan| {
            assert!(replays(puzzle, &reduction.solution(&options), &plan));
            assert!(shown.insert((options, plan.first_level())));
            ControlFlow::Continue(())
        };
        assemblies.each(&Settings::default().threads(2).start(), visit).unwrap();
        assert!(shown.is_subset(&apart) && shown.len() as u64 == expected.count());
    }
    Some((all.len(), apart.len() as u64))
}

#[test]
fn every_way_of_searching_finds_what_the_naive_search_does() {
    let (mut puzzles, mut mixed) = (0, 0);
    // Cages, the odd seeds, are what mixes both kinds of assembly.
    for seed in (0..70).filter(|seed| seed % 2 == 1 || *seed < 16) {
        let mut puzzle = pool(if seed % 3 == 0 { Grid::Prism } else { Grid::Cube }, seed);
        if seed % 7 < 2 && puzzle.max_empty().is_none() {
            puzzle = grouped(&puzzle, |piece| Vec::from_iter((piece < 3).then_some((1, None))));
        }
        let forbidden = Vec::from_iter((seed % 5 == 0).then(|| OptionId::new(0)));
        if let Some((all, apart)) = compare(&puzzle, &Subproblem { forced: Vec::new(), forbidden })
        {
            (puzzles, mixed) = (puzzles + 1, mixed + usize::from((1..all as u64).contains(&apart)));
        }
    }
    assert!(puzzles >= 10 && mixed >= 5, "{puzzles} puzzles, {mixed} with both kinds of assembly");
}

#[test]
fn threads_that_share_a_long_search_lose_and_repeat_nothing() {
    // Straight bars always come apart at once, so the count is the engine's.
    let text = "board = '2x3x3'\noptional = [[0, 0, 0], [1, 2, 2], [0, 1, 1], [1, 1, 1]]\n\
                [[pieces]]\nshape = '1x1x2'\ncount = 'any'\n[[pieces]]\nshape = '1x1x1'\ncount = '1..3'";
    let reduction = Reduction::new(&Puzzle::from_toml(text).unwrap()).unwrap();
    let count = Solver::new(reduction.problem()).count().unwrap().count().unwrap();
    let (given, symmetry) = (&Subproblem::default(), &reduction.symmetry_for_counting());
    let assemblies = Assemblies { reduction: &reduction, given, symmetry, is_distinct: false };
    let (levels, _) = assemblies
        .levels(&Settings::default().threads(4).start())
        .unwrap()
        .answer
        .solved()
        .unwrap();
    assert_eq!((levels.count().into(), levels.highest()), (count, Some(1)));
}
