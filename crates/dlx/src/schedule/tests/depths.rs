//! Random problems that are large enough for the clever paths, against a plain sweep. The trace
//! shows that each path was reached.

use std::collections::BTreeSet;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::one_thread;
use crate::testing::{fixed, sweep_count, tilings, traced};
use crate::{Colour, Entry, Method, Problem, Settings, Strategy};

/// Checks the count, and gives the trace.
fn check(problem: &Problem, settings: Settings, seed: u64) -> String {
    let (outcome, trace) = traced(settings.seed(seed), |budget| budget.solver(problem).count());
    assert_eq!(outcome.unwrap().count(), Some(sweep_count(problem).into()), "seed {seed}");
    trace
}

/// Dominoes on a board that has lost a few at random, with their mirror images if `mirrored`.
fn holed(seed: u64, (rows, columns): (i32, i32), holes: usize, mirrored: bool) -> Problem {
    let mut random = Pcg64Mcg::seed_from_u64(seed);
    let mut gone = BTreeSet::new();
    for _ in 0..holes {
        let (r, c) = (2 * random.random_range(0..rows / 2), random.random_range(0..columns));
        let others = if mirrored { columns - 1 - c } else { c };
        gone.extend([(r, c), (r + 1, c), (r, others), (r + 1, others)]);
    }
    tilings((rows, columns), &fixed(2), |r, c| !gone.contains(&(r, c)), |_| 0)
}

/// A chain of items with one cover planted by chunks, and `extra` options among near neighbours.
/// Some of those also give colours.
fn chain(seed: u64, items: usize, chunk: usize, extra: usize) -> Problem {
    let mut random = Pcg64Mcg::seed_from_u64(seed);
    let mut builder = Problem::builder();
    let items = Vec::from_iter((0..items).map(|_| builder.primary()));
    let shared = builder.secondary();
    let mut options = Vec::from_iter(
        items.chunks(chunk).map(|chunk| Vec::from_iter(chunk.iter().map(|&i| Entry::from(i)))),
    );
    for _ in 0..extra {
        let near = &items[random.random_range(0..items.len() - 5)..][..6];
        let mut entries = Vec::from_iter(near.sample(&mut random, chunk).map(|&i| Entry::from(i)));
        entries.sort();
        entries.extend(
            random
                .random_bool(0.2)
                .then(|| Entry::from((shared, Colour::new(random.random_range(0..2))))),
        );
        options.push(entries);
    }
    options.sort();
    options.into_iter().for_each(|option| _ = builder.option(option).unwrap());
    builder.build()
}

/// The same options over so many `copies` of each item. One more item, with `spokes` options of its
/// own, is too crowded for a leaf to count incrementally.
fn thickened(problem: &Problem, copies: usize, spokes: usize) -> Problem {
    let mut builder = Problem::builder();
    let items = Vec::from_iter((0..problem.item_count() * copies).map(|_| builder.primary()));
    for option in problem.options() {
        let entries = problem.entries(option).iter();
        builder
            .option(
                entries.flat_map(|entry| &items[entry.item.index() * copies..][..copies]).copied(),
            )
            .unwrap();
    }
    let hub = builder.ranged(spokes.min(1) as u32..=1).unwrap();
    (0..spokes).for_each(|_| _ = builder.option([hub]).unwrap());
    builder.build()
}

#[test]
fn counts_by_a_symmetry_that_is_found_are_right() {
    let broken = (0..12).filter(|&seed| {
        let settings = one_thread().threads(1 + seed as usize % 2).method(Method::Symmetry);
        check(&holed(seed, (10, 7), 1, true), settings, seed).contains("symmetry answers")
    });
    assert!(broken.count() >= 6);
}

#[test]
fn counts_by_every_kernel_of_bits_are_right() {
    let mut traces = Vec::new();
    for seed in 0..8 {
        let small = holed(seed, (6, 7), 1, false);
        let problems = [
            holed(seed, (10, 7), 2, false),
            chain(seed, 4500, 2, 30),
            thickened(&small, 4, 0),
            thickened(&small, 12, 20),
        ];
        traces
            .extend(problems.iter().map(|p| check(p, one_thread().strategy(Strategy::Bits), seed)));
    }
    for kernel in crate::methods::bits::BITS.kernels {
        let reached = traces.iter().filter(|trace| trace.contains(&format!("the {kernel} kernel")));
        assert!(reached.count() >= 4, "the {kernel} kernel was seldom reached");
    }
}

#[test]
fn counts_by_a_sweep_that_overflows_are_right() {
    let overflowed = (0..10).filter(|&seed| {
        let settings =
            one_thread().threads(1 + seed as usize % 3).strategy(Strategy::Memo).memory(12_000);
        check(&holed(seed, (10, 10), 2, false), settings, seed).contains("memo sets states aside")
    });
    assert!(overflowed.count() >= 5);
}

#[test]
fn the_plain_sweep_agrees_with_brute_force() {
    for problem in (0..500).map(crate::testing::small_problem) {
        assert_eq!(sweep_count(&problem), crate::testing::brute_force(&problem).len() as u128);
    }
}
