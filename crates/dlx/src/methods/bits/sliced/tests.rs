use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::Window;
use crate::budget::Context;
use crate::methods::bits::Bits;
use crate::methods::bits::tests::{contexts, exhaust};
use crate::methods::links::LINKS;
use crate::testing::{brute_force, dominoes, queens};
use crate::tree::{Found, Goal, Node, Space, Walker};
use crate::{Colour, Entry, OptionId, Problem};

/// Every option covers some cells. By the seed it may also have colours and draw on stocks.
fn with_cells(seed: u64, cells: usize, options: usize) -> Problem {
    let mut random = Pcg64Mcg::seed_from_u64(seed);
    let mut builder = Problem::builder();
    let cells: Vec<_> = (0..cells).map(|_| builder.primary()).collect();
    let shared: Vec<_> = (0..[0, 3, 9][seed as usize % 3]).map(|_| builder.secondary()).collect();
    let stock = |_| {
        let min = random.random_range(0..=3);
        builder.ranged(min..=min.max(1) + [0, 1, 2, 6, 9][random.random_range(0..5)]).unwrap()
    };
    let stocks: Vec<_> = (0..seed / 3 % 4).map(stock).collect();
    let longest = [2, 2, 3, 11][seed as usize / 12 % 4];
    for _ in 0..options {
        let length = random.random_range(1..=longest);
        let mut entries: Vec<Entry> =
            cells.sample(&mut random, length).map(|&i| i.into()).collect();
        entries.extend(stocks.iter().filter(|_| random.random_bool(0.5)).map(|&i| Entry::from(i)));
        let count = random.random_range(0..=2);
        for &item in Vec::from_iter(shared.sample(&mut random, count)) {
            let colour = Colour::new(random.random_range(0..3));
            entries.push(Entry { item, colour: random.random_bool(0.8).then_some(colour) });
        }
        builder.option(entries).unwrap();
    }
    builder.build()
}

/// `bits` without leaves, slicing what has at most `options` and takes at most twice `spent`.
fn slicing(problem: &Problem, context: &Context, options: usize, spent: u64) -> Bits {
    let mut bits = Bits::new(problem, context);
    bits.dense.leaf.ceiling = 0;
    bits.dense.sliced.window = Window::open(options, spent);
    bits
}

/// Checks slicing at the root, lower down, and with too small a budget.
/// Returns the nodes of the root's slice.
fn check(problem: &Problem, context: &Context, expected: &[Vec<OptionId>], seed: u64) -> u64 {
    let all = problem.option_count();
    for (options, spent) in [(all, 1 << 20), (all * 2 / 3, 1 << 20), (all, seed % 200)] {
        let run = |goal| {
            let mut walk = Walker::new(slicing(problem, context, options, spent));
            exhaust(&mut walk, goal, u64::MAX).unwrap()
        };
        assert_eq!(run(Goal::List).1, expected, "seed {seed}");
        assert_eq!(run(Goal::Count).0, expected.len() as u64, "seed {seed}");
    }
    let mut found = Found::new(Goal::Count);
    let node = slicing(problem, context, all, 1 << 20).expand(&[], &mut Vec::new(), &mut found);
    assert_eq!(found.depths.iter().sum::<u64>(), found.nodes);
    if node == Node::Closed { found.nodes } else { 0 }
}

#[test]
fn slices_agree_with_brute_force() {
    let (contexts, mut sliced) = (contexts(), 0);
    for seed in 0..1500 {
        let problem = with_cells(seed, 3 + seed as usize % 4, 13);
        let expected = brute_force(&problem);
        let context = &contexts[seed as usize / 5 % contexts.len()];
        sliced += u32::from(check(&problem, context, &expected, seed) > 0 && !expected.is_empty());
    }
    assert!(sliced > 300, "only {sliced} solvable problems were sliced");
}

#[test]
fn slices_that_overflow_the_batch_agree_with_links() {
    let (contexts, mut large) = (contexts(), 0);
    for seed in 0..240 {
        let problem = with_cells(seed, 9 + seed as usize % 5, 40 + seed as usize % 7 * 8);
        let mut links = (LINKS.walk)(&problem, &contexts[0]);
        if let Some((count, expected)) = exhaust(&mut *links, Goal::List, 25_000) {
            let context = &contexts[seed as usize / 5 % contexts.len()];
            large += u32::from(check(&problem, context, &expected, seed) > 1_500 && count > 0);
        }
    }
    assert!(large > 25, "only {large} large problems were sliced");
}

#[test]
fn stocks_of_more_than_seven_are_counted_to_the_last_copy() {
    // Each of 14 cells takes one of two options, and the first kind has a stock.
    for (min, max) in [(0, 8), (1, 9), (0, 13), (1, 7)] {
        let mut builder = Problem::builder();
        let stock = builder.ranged(min..=max).unwrap();
        for _ in 0..14 {
            let cell = builder.primary();
            builder.option([cell, stock]).unwrap();
            builder.option([cell]).unwrap();
        }
        let subsets = (0u32..1 << 14).filter(|set| (min..=max).contains(&set.count_ones())).count();
        let mut found = Found::new(Goal::Count);
        let mut bits = slicing(&builder.build(), &contexts()[1], 28, 1 << 20);
        assert_eq!(bits.expand(&[], &mut Vec::new(), &mut found), Node::Closed);
        assert_eq!(found.solutions, subsets as u64);
    }
}

#[test]
fn a_walk_learns_to_slice_and_gives_the_published_counts() {
    // OEIS A000170 and A099390.
    for (problem, expected) in [(queens(13), 73_712), (dominoes(7, 8), 1_292_697)] {
        for context in contexts() {
            let mut walk = Walker::new(Bits::new(&problem, &context));
            assert_eq!(exhaust(&mut walk, Goal::Count, u64::MAX).unwrap().0, expected);
            let window = walk.into_space().dense.sliced.window;
            assert!((0..problem.option_count()).any(|options| window.admits(options)));
        }
    }
}
