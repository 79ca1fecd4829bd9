use crate::methods::learn::tests::tight_problem;
use crate::testing::{is_solution, traced};
use crate::{Answer, ItemId, Method, Problem, Settings, Solver, StopReason, Strategy};
use rand::SeedableRng;
use rand::seq::{SliceRandom, index};
use rand_pcg::Pcg64Mcg;

/// Whether it finds a solution, which is checked.
fn solves(problem: &Problem, solver: Solver) -> bool {
    match solver.method(Method::Ahead).first().unwrap().answer {
        Answer::Solved(solution) => is_solution(problem, &solution).then_some(true).unwrap(),
        answer => (answer == Answer::Unsolvable).then_some(false).unwrap(),
    }
}

#[test]
fn it_agrees_with_dancing_links_on_any_threads_and_in_little_memory() {
    let mut solvable = 0;
    for seed in 0..240 {
        let problem = tight_problem(seed, 20 + seed as usize % 31);
        let solver = Solver::new(&problem).seed(seed);
        let by_links = solver.clone().strategy(Strategy::Links).first().unwrap();
        let expected = by_links.answer != Answer::Unsolvable;
        for solver in [solver.clone().threads(1 + seed as usize % 3), solver.threads(1).memory(1)] {
            assert_eq!(solves(&problem, solver), expected, "seed {seed}");
        }
        solvable += usize::from(expected);
    }
    assert!((24..216).contains(&solvable), "{solvable} of 240 are solvable");
}

/// Pigeons in holes. Trials see little here, so the search moves on many times.
fn pigeons(pigeons: usize, holes: usize) -> Problem {
    let mut builder = Problem::builder();
    let birds = Vec::from_iter((0..pigeons).map(|_| builder.primary()));
    for hole in Vec::from_iter((0..holes).map(|_| builder.secondary())) {
        birds.iter().for_each(|&bird| _ = builder.option([bird, hole]).unwrap());
    }
    builder.build()
}

#[test]
fn a_tree_that_is_put_aside_in_pieces_is_searched_once() {
    let problem = pigeons(9, 8);
    let nodes = |solver: Solver| {
        let outcome = solver.method(Method::Ahead).first().unwrap();
        assert_eq!(outcome.answer, Answer::Unsolvable);
        outcome.stats.nodes as f64
    };
    // Without memory it never moves on.
    let plain = nodes(Solver::new(&problem).threads(1).memory(1));
    for threads in [1, 3] {
        let ratio = nodes(Solver::new(&problem).threads(threads)) / plain;
        assert!(plain > 1000.0 && (0.8..1.25).contains(&ratio), "{ratio} of {plain}");
    }
}

#[test]
fn a_stack_as_deep_as_the_multiplicities_counts_against_the_memory() {
    let mut builder = Problem::builder();
    for _ in 0..500 {
        let item = builder.ranged(6..=6).unwrap();
        (0..12).for_each(|_| _ = builder.option([item]).unwrap());
    }
    let solver = Solver::new(&builder.build()).method(Method::Ahead).threads(1);
    let answer = |bytes| solver.clone().memory(bytes).first().unwrap().answer.map(drop);
    assert_eq!(answer(4 << 20), Answer::Stopped(StopReason::Memory));
    assert_eq!(answer(128 << 20), Answer::Solved(()));
}

/// A shuffled cyclic Latin square of order `n` to complete, in so many empty cells.
fn latin_holes(n: usize, holes: usize) -> Problem {
    let (mut builder, mut random) = (Problem::builder(), Pcg64Mcg::seed_from_u64(0));
    let mut shifts = Vec::from_iter(0..n);
    shifts.shuffle(&mut random);
    let mut lacking: Vec<[Option<ItemId>; 2]> = vec![[None; 2]; n * n];
    let mut cells = Vec::new();
    for (r, c) in index::sample(&mut random, n * n, holes).into_iter().map(|at| (at / n, at % n)) {
        let symbol = (shifts[r] + c) % n;
        lacking[r * n + symbol][0] = Some(builder.primary());
        lacking[c * n + symbol][1] = Some(builder.primary());
        cells.push((r, c, builder.primary()));
    }
    for (r, c, cell) in cells {
        let both = |symbol: usize| lacking[r * n + symbol][0].zip(lacking[c * n + symbol][1]);
        (0..n).filter_map(both).for_each(|(a, b)| _ = builder.option([cell, a, b]).unwrap());
    }
    builder.build()
}

#[test]
fn auto_completes_a_large_latin_square_by_it() {
    let problem = latin_holes(37, 520);
    let (outcome, trace) =
        traced(Settings::default().threads(1), |budget| budget.solver(&problem).first().unwrap());
    assert_eq!(outcome.stats.method, Some(Method::Ahead), "{trace}");
    assert!(is_solution(&problem, &outcome.answer.solved().unwrap()));
}
