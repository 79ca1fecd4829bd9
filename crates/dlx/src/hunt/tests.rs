use std::collections::BTreeSet;

use fearless_simd::Level;
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use super::exhaust::{Exhaust, Tree};
use crate::methods::dive::Dive;
use crate::methods::dive::stock::Stock;
use crate::methods::learn::Progress;
use crate::methods::learn::tests::{satisfiable, tight_problem};
use crate::methods::repair::Repair;
use crate::testing::{brute_force, context, dominoes, is_solution, queens, small_problem};
use crate::{Answer, ItemId, OptionId, Problem, Solver, StopReason};

type Shape = Vec<(i32, i32)>;

fn normalised(mut shape: Shape) -> Shape {
    shape.sort_unstable();
    let (row, column) = shape[0];
    shape.iter().map(|&(r, c)| (r - row, c - column)).collect()
}

/// The fixed polyominoes of a size.
fn fixed(size: usize) -> BTreeSet<Shape> {
    if size == 1 {
        return [vec![(0, 0)]].into();
    }
    let mut shapes = BTreeSet::new();
    for shape in fixed(size - 1) {
        let around =
            shape.iter().flat_map(|&(r, c)| [(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)]);
        let fresh = around.filter(|cell| !shape.contains(cell));
        shapes.extend(fresh.map(|cell| normalised([&shape[..], &[cell]].concat())));
    }
    shapes
}

/// The one-sided polyominoes of a size, each as its turns.
fn one_sided(size: usize) -> BTreeSet<BTreeSet<Shape>> {
    let turn = |shape: &Shape| Some(normalised(shape.iter().map(|&(r, c)| (c, -r)).collect()));
    let turns = |shape| std::iter::successors(Some(shape), turn).take(4).collect();
    fixed(size).into_iter().map(turns).collect()
}

/// A rectangle to be covered by pieces, each used from `least` times to once.
fn packing(
    rows: i32,
    columns: i32,
    pieces: impl IntoIterator<Item = BTreeSet<Shape>>,
    least: u32,
) -> Problem {
    let mut builder = Problem::builder();
    let cells: Vec<_> = (0..rows * columns).map(|_| builder.primary()).collect();
    for piece in pieces {
        let item = builder.ranged(least..=1).unwrap();
        for (shape, at) in piece.iter().flat_map(|s| (0..rows * columns).map(move |at| (s, at))) {
            let cell = |&(r, c): &(i32, i32)| {
                let (r, c) = (r + at / columns, c + at % columns);
                (r < rows && (0..columns).contains(&c)).then(|| cells[(r * columns + c) as usize])
            };
            if let Some(covered) = shape.iter().map(cell).collect::<Option<Vec<ItemId>>>() {
                builder.option(covered.into_iter().chain([item])).unwrap();
            }
        }
    }
    builder.build()
}

fn sorted(mut options: Vec<OptionId>) -> Vec<OptionId> {
    options.sort_unstable();
    options
}

fn within(problem: &Problem, nodes: u64) -> Answer<Vec<OptionId>> {
    Solver::new(problem).threads(1).node_limit(nodes).first().unwrap().answer
}

#[test]
fn the_portfolio_agrees_with_brute_force() {
    for seed in 0..2000 {
        let problem = small_problem(seed);
        let expected = brute_force(&problem);
        let threads = if seed % 50 == 0 { 3 } else { 1 };
        for search in [super::first, super::hunt] {
            match search(&problem, &context(threads)).unwrap().solution {
                Some(solution) => assert!(expected.contains(&sorted(solution)), "seed {seed}"),
                None => assert!(expected.is_empty(), "seed {seed}"),
            }
        }
    }
}

#[test]
fn a_dive_ends_as_a_sat_solver_does_with_any_vectors() {
    let problems = (0..1500).map(small_problem).chain((0..30).map(|seed| tight_problem(seed, 25)));
    for (at, problem) in problems.enumerate() {
        let [best, plain] = [Level::new(), Level::baseline()].map(|level| {
            let mut dive = Dive::new(&problem, 0, 1 << 24, level).unwrap();
            let solved = dive.run(1 << 40) == Progress::Solved;
            (solved.then(|| sorted(dive.solution())), dive.work())
        });
        assert_eq!(best, plain, "problem {at}");
        assert!(best.0.iter().all(|solution| is_solution(&problem, solution)), "problem {at}");
        assert_eq!(best.0.is_some(), satisfiable(&problem), "problem {at}");
    }
}

#[test]
fn a_dive_with_long_options_finds_a_solution() {
    let square = |side: i32| (0..side * side).map(|at| (at / side, at % side)).collect::<Shape>();
    // Moron's rectangle, the smallest that nine different squares tile.
    let sides = [1, 4, 7, 8, 9, 10, 14, 15, 18];
    let problem = packing(32, 33, sides.map(|side| [square(side)].into()), 1);
    let mut dive = Dive::new(&problem, 0, 1 << 28, Level::new()).unwrap();
    assert_eq!(dive.run(1 << 34), Progress::Solved);
    assert!(is_solution(&problem, &sorted(dive.solution())));
}

#[test]
fn whatever_repair_finds_is_a_solution() {
    let mut solved = 0;
    for problem in (0..3000).map(small_problem) {
        let Some(mut repair) = Repair::new(&problem, 0) else { continue };
        if repair.run(10_000) == Progress::Solved {
            assert!(is_solution(&problem, &repair.solution()));
            solved += 1;
        }
    }
    assert!(solved > 300, "only {solved} were solved");
}

#[test]
fn racers_that_share_a_tree_miss_nothing() {
    let context = context(1);
    for seed in 0..40 {
        let (problem, tree) = (tight_problem(seed, 25), Tree::new());
        let mut racers = [(); 3].map(|()| Exhaust::new(&problem, &context, &tree, true));
        let solution = (0..3).cycle().find_map(|at| match racers[at].run(1) {
            Progress::Paused => None,
            Progress::Solved => Some(Some(sorted(racers[at].solution()))),
            Progress::Exhausted => Some(None),
        });
        let solution = solution.unwrap();
        assert!(solution.iter().all(|solution| is_solution(&problem, solution)), "seed {seed}");
        assert_eq!(solution.is_some(), satisfiable(&problem), "seed {seed}");
    }
}

#[test]
fn pieces_are_told_from_cells() {
    let has_kinds = |problem| Stock::new(&problem, &mut Pcg64Mcg::seed_from_u64(0)).has_kinds();
    assert!(has_kinds(packing(18, 20, one_sided(6), 1)));
    assert!(!has_kinds(dominoes(10, 10)));
    assert!(!has_kinds(queens(30)));
}

#[test]
fn the_sixty_one_sided_hexominoes_fill_a_rectangle_the_same_way_twice() {
    let problem = packing(18, 20, one_sided(6), 1);
    let solution = within(&problem, 2_000_000).solved().unwrap();
    assert!(solution.len() == 60 && is_solution(&problem, &solution));
    assert_eq!(within(&problem, 2_000_000), Answer::Solved(solution));
}

#[test]
fn many_queens_take_few_steps() {
    let problem = queens(300);
    assert!(is_solution(&problem, &within(&problem, 5000).solved().unwrap()));
}

#[test]
fn a_stock_that_cannot_add_up_is_refused_early() {
    let pieces = fixed(5).into_iter().chain([vec![(0, 0), (0, 1)]]).map(|shape| [shape].into());
    assert_eq!(within(&packing(8, 8, pieces, 0), 50_000), Answer::Unsolvable);
}

#[test]
fn a_node_limit_stops_the_portfolio() {
    let problem = packing(18, 20, one_sided(6), 1);
    assert_eq!(within(&problem, 10), Answer::Stopped(StopReason::NodeLimit));
}

#[test]
fn with_no_memory_to_spare_the_answer_still_comes() {
    let problem = packing(9, 10, one_sided(5), 1);
    let answer = Solver::new(&problem).threads(2).memory(50_000).first().unwrap().answer;
    assert!(is_solution(&problem, &answer.solved().unwrap()));
}
