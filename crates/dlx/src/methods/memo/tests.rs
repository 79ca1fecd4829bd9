//! Counts against brute force, the tree search and published figures.

use num_bigint::BigUint;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;

use super::Counter;
use crate::budget::Context;
use crate::testing::{self, brute_force, context, dominoes, queens, random_problem, small_problem};
use crate::{Entry, ItemId, Problem, ProblemBuilder, Solver, StopReason, Strategy};

fn limited(threads: usize, memory: usize) -> Context {
    let mut context = context(threads);
    context.memory_limit = Some(memory);
    context
}

fn try_count(problem: &Problem, context: &Context) -> Result<BigUint, StopReason> {
    context.finish(async { Counter::new(problem, context).await?.count(0, context).await })
}

fn counter(problem: &Problem, context: &Context) -> Counter {
    context.finish(Counter::new(problem, context)).unwrap()
}

fn count(problem: &Problem, context: &Context) -> BigUint {
    try_count(problem, context).unwrap()
}

/// The count of a problem, and the states that it took.
fn measure(problem: &Problem) -> (String, u64) {
    let context = context(1);
    (count(problem, &context).to_string(), context.nodes())
}

fn copy_item(problem: &Problem, item: ItemId, builder: &mut ProblemBuilder) -> ItemId {
    match problem.multiplicity(item) {
        Some(range) => builder.ranged(range).unwrap(),
        None => builder.secondary(),
    }
}

/// The same problem with items, options and entries in a random order.
fn shuffled(problem: &Problem, seed: u64) -> Problem {
    let mut random = Pcg64Mcg::seed_from_u64(seed);
    let (mut items, mut options) =
        (Vec::from_iter(problem.items()), Vec::from_iter(problem.options()));
    items.shuffle(&mut random);
    options.shuffle(&mut random);
    let (mut builder, mut new) = (Problem::builder(), items.clone());
    for item in items {
        new[item.index()] = copy_item(problem, item, &mut builder);
    }
    for option in options {
        let entries =
            problem.entries(option).iter().map(|e| Entry { item: new[e.item.index()], ..*e });
        builder.option(entries).unwrap();
    }
    builder.build()
}

/// The tilings of a rectangle by polyominoes of `size` cells, in any number.
fn polyominoes(size: usize, rows: i32, columns: i32) -> Problem {
    let mut shapes = vec![vec![(0, 0)]];
    for _ in 1..size {
        let grow = |shape: &Vec<(i32, i32)>| {
            let around =
                shape.iter().flat_map(|&(r, c)| [(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)]);
            let grown = around.filter(|cell| !shape.contains(cell)).map(|cell| {
                let mut cells = [&shape[..], &[cell]].concat();
                cells.sort_unstable();
                Vec::from_iter(cells.iter().map(|&(r, c)| (r - cells[0].0, c - cells[0].1)))
            });
            Vec::from_iter(grown)
        };
        shapes = shapes.iter().flat_map(grow).collect();
        shapes.sort();
        shapes.dedup();
    }
    let mut builder = Problem::builder();
    let cells = Vec::from_iter((0..rows * columns).map(|_| builder.primary()));
    for (at, shape) in
        (0..rows * columns).flat_map(|at| shapes.iter().map(move |shape| (at, shape)))
    {
        let cell = |&(r, c): &(i32, i32)| {
            let (r, c) = (r + at / columns, c + at % columns);
            (r < rows && (0..columns).contains(&c)).then(|| cells[(r * columns + c) as usize])
        };
        if let Some(covered) = shape.iter().map(cell).collect::<Option<Vec<_>>>() {
            builder.option(covered).unwrap();
        }
    }
    builder.build()
}

#[test]
fn counts_match_brute_force_with_any_memory() {
    for seed in 0..4000 {
        let problem = small_problem(seed);
        let expected = BigUint::from(brute_force(&problem).len());
        for memory in [0, 1000, 1 << 20] {
            assert_eq!(
                count(&problem, &limited(1, memory)),
                expected,
                "seed {seed}, memory {memory}"
            );
        }
    }
}

#[test]
fn counts_match_the_tree_search_on_larger_problems() {
    let mut compared = 0;
    for seed in 0..300 {
        let size = seed as usize;
        let problem = random_problem(seed, 8 + size % 13, size % 9, 30 + size % 50, 4);
        let links = Solver::new(&problem).strategy(Strategy::Links).threads(1).node_limit(30_000);
        let Some(expected) = links.count().unwrap().count() else {
            continue;
        };
        compared += usize::from(expected > 10u8.into());
        for (threads, memory) in [(1, 1 << 30), (3, 1 << 30), (2, 100_000)] {
            assert_eq!(count(&problem, &limited(threads, memory)), expected, "seed {seed}");
        }
    }
    assert!(compared > 50, "only {compared} problems had many solutions");
}

#[test]
fn copies_of_items_widen_the_keys_and_change_no_count() {
    let small = (0..400).map(small_problem);
    let medium = (0..40).map(|seed| random_problem(seed, 12, 5, 40, 4));
    let mut widths = [0; 4];
    for (index, problem) in small.chain(medium).chain([polyominoes(4, 4, 6)]).enumerate() {
        let mut wide = Problem::builder();
        let copies = |item| {
            Vec::from_iter((0..5 + index % 30).map(|_| copy_item(&problem, item, &mut wide)))
        };
        let copies = Vec::from_iter(problem.items().map(copies));
        for option in problem.options() {
            let each = |e: &Entry| {
                let colour = e.colour;
                copies[e.item.index()].iter().map(move |&item| Entry { item, colour })
            };
            wide.option(problem.entries(option).iter().flat_map(each)).unwrap();
        }
        let context = context(2);
        let mut counter = counter(&wide.build(), &context);
        let expected = count(&problem, &context);
        assert_eq!(
            context.finish(counter.count(0, &context)).unwrap(),
            expected,
            "problem {index}"
        );
        if let Ok(marginals) = context.finish(counter.marginals(&context)) {
            assert_eq!(*marginals.total(), expected, "problem {index}");
            counter.parts.iter().flatten().for_each(|p| widths[p.plan().words.min(3)] += 1);
        }
    }
    assert!(widths[2] > 10 && widths[3] > 10, "{widths:?}");
}

#[test]
fn published_counts_come_out_tidy_and_shuffled() {
    // OEIS A004003, A174248, A233340 and A000170.
    let cases = [
        (dominoes(12, 12), "53060477521960000"),
        (dominoes(14, 14), "112202208776036178000000"),
        (polyominoes(4, 4, 25), "4093525019450760"),
        (polyominoes(3, 5, 12), "198253934"),
        (queens(9), "352"),
    ];
    for (problem, expected) in cases {
        let (tidy, tidy_states) = measure(&problem);
        assert_eq!(tidy, expected);
        for seed in 0..3 {
            let (count, states) = measure(&shuffled(&problem, seed));
            assert_eq!(count, expected);
            // A sweep of a millisecond is not worth the forecasts of other orders.
            let most = 3 * tidy_states + 30_000;
            assert!(states <= most, "{expected}: {states} states against {tidy_states}");
        }
    }
}

#[test]
fn a_diamond_is_swept_from_one_of_its_sides() {
    // The Aztec diamond of order n has 2^(n(n+1)/2) tilings. Row by row this one takes 43 million states.
    let is_inside = |row: i32, column: i32| (2 * row - 25).abs() + (2 * column - 25).abs() <= 26;
    let diamond = testing::tilings((26, 26), &testing::fixed(2), is_inside, |_| 0);
    for problem in [shuffled(&diamond, 0), shuffled(&diamond, 1), diamond] {
        let (count, states) = measure(&problem);
        assert_eq!(count, (1u128 << 91).to_string());
        assert!(states < 1_000_000, "{states} states");
    }
}

#[test]
fn counts_of_many_limbs_follow_the_fibonacci_numbers() {
    let (mut before, mut expected) = (BigUint::from(1u8), BigUint::from(1u8));
    for _ in 1..3000 {
        (before, expected) = (expected.clone(), before + expected);
    }
    assert_eq!(count(&dominoes(2, 3000), &context(1)), expected);
}

#[test]
fn threads_short_memory_and_portable_code_change_nothing() {
    let problem = dominoes(14, 14);
    let mut portable = context(1);
    portable.level = fearless_simd::Level::baseline();
    for context in [context(4), portable] {
        assert_eq!(count(&problem, &context).to_string(), "112202208776036178000000");
    }
    let roomy = measure(&dominoes(10, 10)).1;
    for threads in [1, 3] {
        let context = limited(threads, 24_000);
        assert_eq!(count(&dominoes(10, 10), &context).to_string(), "258584046368");
        assert!(context.nodes() > roomy, "the table did not overflow");
    }
}

#[test]
fn each_added_column_costs_the_same_number_of_states() {
    let states = [30, 40, 50].map(|columns| measure(&polyominoes(4, 4, columns)).1);
    let (first, second) = (states[1] - states[0], states[2] - states[1]);
    assert!(first.abs_diff(second) <= first / 20, "{states:?}");
}

#[test]
fn independent_parts_multiply_even_without_memory() {
    let (mut builder, board) = (Problem::builder(), dominoes(4, 4));
    for _ in 0..50 {
        let cells = Vec::from_iter(board.items().map(|_| builder.primary()));
        for option in board.options() {
            builder.option(board.entries(option).iter().map(|e| cells[e.item.index()])).unwrap();
        }
    }
    let problem = shuffled(&builder.build(), 1);
    assert_eq!(count(&problem, &limited(1, 0)), BigUint::from(36u8).pow(50));
}

#[test]
fn the_forecast_tells_narrow_from_hopeless() {
    let work = |problem: &Problem| counter(problem, &context(1)).work();
    assert!(work(&shuffled(&dominoes(8, 100), 0)) < 1e6);
    assert!(work(&dominoes(60, 60)) > 1e13);
    assert!(work(&queens(60)) > 1e13);
}

#[test]
fn the_arms_of_a_cross_are_not_all_open_at_once() {
    let board = dominoes(40, 40);
    let in_arm = |line: usize| (16..24).contains(&line);
    let inside = |item: ItemId| in_arm(item.index() / 40) || in_arm(item.index() % 40);
    let mut builder = Problem::builder();
    let cells = Vec::from_iter(board.items().map(|item| inside(item).then(|| builder.primary())));
    for option in board.options() {
        let covered = board.entries(option).iter().map(|entry| cells[entry.item.index()]);
        if let Some(covered) = covered.collect::<Option<Vec<_>>>() {
            builder.option(covered).unwrap();
        }
    }
    // An arm has 70 states, so three at once would take some 10^8 in all.
    let problem = shuffled(&builder.build(), 0);
    assert!(counter(&problem, &context(1)).work() < 2e7);
}

#[test]
fn a_node_limit_stops_the_sweep() {
    let context = context(2).child(Some(50_000), None);
    assert_eq!(try_count(&dominoes(40, 40), &context), Err(StopReason::NodeLimit));
    assert!(context.nodes() < 200_000);
}
