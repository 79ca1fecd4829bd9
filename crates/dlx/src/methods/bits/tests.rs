use std::sync::Arc;

use fearless_simd::Level;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::Bits;
use super::sliced::Window;
use crate::budget::Context;
use crate::methods::links::LINKS;
use crate::rules::{BranchRule, FirstItem, Random, Weighted};
use crate::testing::{self, brute_force, is_solution, random_problem, small_problem};
use crate::tree::{Found, Goal, Walk, Walker};
use crate::{Colour, Entry, OptionId, Problem};

/// The portable kernels, and every vector level that this machine has.
pub(super) fn contexts() -> Vec<Context> {
    let mut levels = vec![Level::baseline(), Level::new()];
    #[cfg(target_arch = "x86_64")]
    levels.extend(Level::new().as_avx2().map(Level::Avx2));
    let at = |level| {
        let mut context = testing::context(1);
        context.level = level;
        context
    };
    levels.into_iter().map(at).collect()
}

/// The count and the sorted solutions, or `None` past `limit` nodes.
pub(super) fn exhaust(
    walk: &mut dyn Walk,
    goal: Goal,
    limit: u64,
) -> Option<(u64, Vec<Vec<OptionId>>)> {
    let (mut found, mut solutions, mut count, mut nodes) = (Found::new(goal), Vec::new(), 0, 0);
    loop {
        let finished = walk.run(1000, u64::MAX, &mut found);
        solutions.extend(found.listed.iter().map(<[OptionId]>::to_vec));
        (count, nodes) = (count + found.solutions, nodes + found.nodes);
        found.clear();
        if nodes > limit {
            return None;
        } else if finished || goal == Goal::First && count > 0 {
            solutions.iter_mut().for_each(|solution| solution.sort());
            solutions.sort();
            return Some((count, solutions));
        }
    }
}

/// Checks every goal with the borders between the tiers moved to where `seed` puts them.
fn check(problem: &Problem, context: &Context, seed: u64, expected: &[Vec<OptionId>]) {
    let options = problem.option_count();
    let run = |goal| {
        let handover = [options, options, options / 2, options / 5][seed as usize % 4];
        let mut context = context.clone();
        let rules: [Arc<dyn BranchRule>; 3] =
            [Arc::new(FirstItem), Arc::new(Weighted), Arc::new(Random)];
        // Without a care for few branches, a tree is only small if the problem is.
        let is_ruled = seed / 3 % 11 < 3 && (options <= 45 || seed / 3 % 11 == 1);
        context.rule = is_ruled.then(|| rules[seed as usize / 3 % 11].clone());
        let mut bits = Bits::with_handover(problem, &context, handover);
        bits.dense.leaf.ceiling = [512, 512, options / 3, 0, 512][seed as usize % 5];
        bits.dense.sliced.window = Window::open([0, options][seed as usize / 7 % 2], 1 << 20);
        bits.dense.leaf.budget = [1 << 17, 1 << 17, 6][seed as usize % 3];
        exhaust(&mut Walker::new(bits), goal, u64::MAX).unwrap()
    };
    assert_eq!(run(Goal::List).1, expected, "seed {seed}");
    assert_eq!(run(Goal::Count).0, expected.len() as u64, "seed {seed}");
    let (_, first) = run(Goal::First);
    assert_eq!(first.is_empty(), expected.is_empty(), "seed {seed}");
    assert!(first.iter().all(|solution| is_solution(problem, solution)), "seed {seed}");
}

#[test]
fn every_tier_and_instruction_set_agrees_with_brute_force() {
    let contexts = contexts();
    for seed in 0..3000 {
        let problem = small_problem(seed);
        let expected = brute_force(&problem);
        contexts.iter().for_each(|context| check(&problem, context, seed, &expected));
    }
}

/// Long options keep the tree small even with thousands of them, and single items fill the gaps.
fn planted(seed: u64) -> Problem {
    let items = [12, 20, 40, 70, 150][seed as usize % 5];
    let options = [60, 200, 500, 1500][(seed / 5) as usize % 4];
    let problem = random_problem(seed, items, items / 3, options, items);
    let mut builder = problem.to_builder();
    for item in problem.items().filter(|&item| problem.multiplicity(item).is_some()) {
        for _ in 0..problem.item(item).min {
            builder.option([item]).unwrap();
        }
    }
    builder.build()
}

#[test]
fn problems_of_many_words_agree_with_links() {
    let (contexts, mut solvable) = (contexts(), 0);
    for seed in 0..400 {
        let problem =
            if seed % 2 == 0 { planted(seed) } else { random_problem(seed, 10, 5, 45, 5) };
        let mut links = (LINKS.walk)(&problem, &contexts[0]);
        if let Some((count, expected)) = exhaust(&mut *links, Goal::List, 15_000) {
            solvable += usize::from(count > 0);
            check(&problem, &contexts[(seed / 7) as usize % contexts.len()], seed / 2, &expected);
        }
    }
    assert!(solvable > 100, "only {solvable} problems were compared");
}

#[test]
fn leaves_of_many_demands_and_short_options_agree_with_links() {
    let (contexts, mut solvable) = (contexts(), 0);
    for seed in 0..150 {
        // One cover by pairs and triples is planted among a few options that may make others.
        let mut random = Pcg64Mcg::seed_from_u64(seed);
        let mut builder = Problem::builder();
        let items: Vec<_> =
            (0..[140, 300, 510][seed as usize % 3]).map(|_| builder.primary()).collect();
        let shared = [(); 12].map(|()| builder.secondary());
        for cells in items.chunks(2 + seed as usize % 2) {
            builder.option(cells.iter().copied()).unwrap();
        }
        for _ in 0..items.len().min(200) {
            let near = &items[random.random_range(0..items.len() - 5)..][..6];
            let length = random.random_range(1..=3);
            let mut entries: Vec<Entry> =
                near.sample(&mut random, length).map(|&i| i.into()).collect();
            let colour = random.random_bool(0.7).then(|| Colour::new(random.random_range(0..3)));
            entries.push(Entry {
                item: shared[random.random_range(0..1 + seed as usize % 12)],
                colour,
            });
            builder.option(entries).unwrap();
        }
        let problem = builder.build();
        let mut links = (LINKS.walk)(&problem, &contexts[0]);
        if let Some((count, expected)) = exhaust(&mut *links, Goal::List, 30_000) {
            solvable += usize::from(count > 1);
            check(&problem, &contexts[seed as usize / 3 % contexts.len()], 20 * seed, &expected);
        }
    }
    assert!(solvable > 40, "only {solvable} problems were compared");
}

#[test]
fn leaves_with_flags_in_a_second_vector_agree_with_links() {
    let (contexts, mut solvable) = (contexts(), 0);
    for seed in 0..90 {
        // Items that are always covered together make many demands and leave the tree small.
        let core = random_problem(seed, 7, 3, 30, 4);
        let mut builder = core.to_builder();
        let extra: Vec<_> =
            (0..[250, 400, 490][seed as usize % 3]).map(|_| builder.primary()).collect();
        let (head, tail) = extra.split_at(extra.len() - 9);
        for shift in 0..[3, 130, 260][seed as usize / 3 % 3] {
            builder.option(head.iter().chain(&tail[..shift % 9]).copied()).unwrap();
        }
        for start in 1..3 {
            builder.option(tail[start..].iter().copied()).unwrap();
        }
        let problem = builder.build();
        let mut links = (LINKS.walk)(&problem, &contexts[0]);
        if let Some((count, expected)) = exhaust(&mut *links, Goal::List, 1_500) {
            solvable += usize::from(count > 0);
            check(&problem, &contexts[seed as usize % contexts.len()], 60 * seed, &expected);
        }
    }
    assert!(solvable > 15, "only {solvable} problems were compared");
}
