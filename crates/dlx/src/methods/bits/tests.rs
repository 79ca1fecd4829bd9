use std::sync::Arc;

use fearless_simd::Level;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::dense::Dense;
use super::sliced::Window;
use super::support::Support;
use super::{BITS, Bits, MOST_WORDS, SUPPORT};
use crate::budget::Context;
use crate::methods::links::LINKS;
use crate::rules::{BranchRule, FirstItem, Random, Weighted};
use crate::testing::{self, brute_force, is_solution, random_problem, small_problem};
use crate::tree::{Found, Goal, Tree, Walk, Walker};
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
    let run = |goal, is_supported: bool| {
        let handover = [options, options, options / 2, options / 5][seed as usize % 4];
        let mut context = context.clone();
        let rules: [Arc<dyn BranchRule>; 3] =
            [Arc::new(FirstItem), Arc::new(Weighted), Arc::new(Random)];
        // Without a care for few branches, a tree is only small if the problem is.
        let is_ruled = seed / 3 % 11 < 3 && (options <= 45 || seed / 3 % 11 == 1);
        context.rule = is_ruled.then(|| rules[seed as usize / 3 % 11].clone());
        // With room for no words, a row of clashes is forgotten as soon as another is made.
        let support =
            is_supported.then(|| Support::new(problem, [MOST_WORDS, 0][seed as usize / 13 % 2]));
        let dense = Dense::new(problem, &context, MOST_WORDS, support);
        let mut bits = Bits::with_handover(problem, &context, dense, handover);
        bits.dense.leaf.ceiling = [512, 512, options / 3, 0, 512][seed as usize % 5];
        bits.dense.sliced.window = Window::open([0, options][seed as usize / 7 % 2], 1 << 20);
        bits.dense.leaf.budget = [1 << 17, 1 << 17, 6][seed as usize % 3];
        exhaust(&mut Walker::new(bits), goal, u64::MAX).unwrap()
    };
    for is_supported in [false, true] {
        let case = format!("seed {seed}, support {is_supported}");
        assert_eq!(run(Goal::List, is_supported).1, expected, "{case}");
        assert_eq!(run(Goal::Count, is_supported).0, expected.len() as u64, "{case}");
        let (_, first) = run(Goal::First, is_supported);
        assert_eq!(first.is_empty(), expected.is_empty(), "{case}");
        assert!(first.iter().all(|solution| is_solution(problem, solution)), "{case}");
    }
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
fn subtrees_whose_flags_overflow_a_leaf_agree_with_links() {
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

/// Free choices of two, and then a ring of items of three options. Each option colours the links to
/// both neighbours and leads to the next colour, but the last item's lead nowhere.
fn ring_behind_choices(choices: usize, closes: bool) -> Problem {
    let mut builder = Problem::builder();
    for _ in 0..choices {
        let item = builder.primary();
        (0..2).for_each(|_| _ = builder.option([item]).unwrap());
    }
    let links = [(); 6].map(|()| builder.secondary());
    for at in 0..6 {
        let item = builder.primary();
        for colour in 0..3 {
            let next = if at < 5 || closes { (colour + 1) % 3 } else { colour + 3 };
            let entry =
                |link: usize, c| Entry { item: links[link % 6], colour: Some(Colour::new(c)) };
            builder.option([item.into(), entry(at, colour), entry(at + 1, next)]).unwrap();
        }
    }
    builder.build()
}

#[test]
fn support_sees_a_dead_end_that_the_fewest_options_put_off() {
    let context = testing::context(1);
    let count = |tree: Tree, problem: &Problem, nodes| {
        exhaust(&mut *(tree.walk)(problem, &context), Goal::Count, nodes).map(|found| found.0)
    };
    let open = ring_behind_choices(40, false);
    assert_eq!((count(BITS, &open, 100_000), count(SUPPORT, &open, 1)), (None, Some(0)));
    assert_eq!(count(SUPPORT, &ring_behind_choices(10, true), u64::MAX), Some(3 << 10));
}

#[test]
fn support_learns_which_items_fail() {
    // Five pigeons in four holes: every option has support, and the free choices look tighter.
    let mut builder = ring_behind_choices(30, true).to_builder();
    let holes = [(); 4].map(|()| builder.secondary());
    for _ in 0..5 {
        let pigeon = builder.primary();
        holes.iter().for_each(|&hole| _ = builder.option([pigeon, hole]).unwrap());
    }
    let (problem, context) = (builder.build(), testing::context(1));
    let count = |tree: Tree| exhaust(&mut *(tree.walk)(&problem, &context), Goal::Count, 2_000_000);
    assert_eq!((count(BITS), count(SUPPORT)), (None, Some((0, Vec::new()))));
}
