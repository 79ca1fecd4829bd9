//! `usage`, `best` and `sample` against brute force and closed forms.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use num_bigint::BigUint;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::testing::{brute_force, dominoes, is_solution, queens, random_problem, small_problem};
use crate::{Answer, ItemId, OptionId, Problem, Solver, StopReason, Strategy};

/// A solver for each way of doing the jobs.
fn solvers(problem: &Problem) -> [Solver; 5] {
    let solver = || Solver::new(problem).threads(1);
    let memo = || solver().strategy(Strategy::Memo);
    [solver(), memo(), memo().memory(0), memo().memory(3000), solver().strategy(Strategy::Links)]
}

/// Up to 12 options, many of them alike, under a total that nearly all of them count towards.
fn tallied_problem(seed: u64) -> Problem {
    let mut random = Pcg64Mcg::seed_from_u64(seed);
    let mut builder = Problem::builder();
    let mut ranged = |most: u32| {
        let min = random.random_range(0..=most);
        builder.ranged(min..=min + [0, 0, 1, 3, 99][random.random_range(0..5)]).unwrap()
    };
    let (total, clues) = (ranged(6), [1, 1, 2, 2].map(ranged));
    for _ in 0..random.random_range(6..=12) {
        let first = random.random_range(0..6).min(4);
        let mut items = clues[first..(first + random.random_range(1..=2)).min(4)].to_vec();
        items.extend((items.is_empty() || random.random_bool(0.9)).then_some(total));
        builder.option_with_cost(items, random.random_range(-5..=5)).unwrap();
    }
    builder.build()
}

fn small_problems(count: u64) -> impl Iterator<Item = (u64, Problem)> {
    (0..count).flat_map(|seed| [(seed, small_problem(seed)), (seed, tallied_problem(seed))])
}

fn draws(solver: &Solver, count: u64) -> Vec<Vec<OptionId>> {
    let mut all = Vec::new();
    let outcome = solver.sample(count, |solution| {
        all.push(solution.to_vec());
        ControlFlow::Continue(())
    });
    assert_eq!(outcome.unwrap().answer.solved().unwrap_or(0), all.len() as u64);
    all
}

#[test]
fn usage_matches_brute_force() {
    for (seed, problem) in small_problems(1500) {
        let all = brute_force(&problem);
        for solver in solvers(&problem) {
            let usage = solver.usage().unwrap().answer.solved();
            assert_eq!(usage.is_none(), all.is_empty(), "seed {seed}");
            let Some(usage) = usage else { continue };
            assert_eq!(*usage.total(), all.len().into(), "seed {seed}");
            for option in problem.options() {
                let expected = all.iter().filter(|solution| solution.contains(&option)).count();
                assert_eq!(*usage.of(option), expected.into(), "seed {seed}");
            }
        }
    }
}

#[test]
fn usage_under_a_total_matches_the_tree_search_on_larger_problems() {
    let mut compared = 0;
    for seed in 0..120 {
        // Clues on a ring of cells, some of which no clue sees.
        let mut random = Pcg64Mcg::seed_from_u64(seed);
        let mines = [(); 36].map(|()| random.random_bool(0.2));
        let mut builder = Problem::builder();
        let all = mines.iter().filter(|&&mine| mine).count() as u32;
        let mut rows = vec![vec![builder.ranged(all..=all + seed as u32 % 2).unwrap()]; 36];
        for _ in 0..12 {
            let first = random.random_range(0..36);
            let seen = [0, 1, 2, 6, 7].map(|step| (first + step) % 36);
            let near = seen.iter().filter(|&&cell| mines[cell]).count() as u32;
            let clue = builder.ranged(near..=near).unwrap();
            seen.iter().for_each(|&cell| rows[cell].push(clue));
        }
        rows.into_iter().for_each(|row| _ = builder.option(row).unwrap());
        let problem = builder.build();
        let usage = |strategy| {
            Solver::new(&problem).threads(1).strategy(strategy).node_limit(30_000).usage()
        };
        let Some(listed) = usage(Strategy::Links).unwrap().answer.solved() else { continue };
        let counted = usage(Strategy::Memo).unwrap().answer.solved().unwrap();
        assert_eq!(counted.total(), listed.total(), "seed {seed}");
        assert!(problem.options().all(|o| counted.of(o) == listed.of(o)), "seed {seed}");
        compared += 1;
    }
    assert!(compared > 60, "only {compared} were small enough to list");
}

#[test]
fn best_matches_brute_force() {
    for (seed, problem) in small_problems(1500) {
        let cost =
            |solution: &Vec<OptionId>| solution.iter().map(|&o| problem.cost(o)).sum::<i64>();
        let least = brute_force(&problem).iter().map(cost).min();
        for solver in solvers(&problem) {
            let best = solver.best().unwrap().answer.solved();
            assert_eq!(best.as_ref().map(|best| best.cost), least, "seed {seed}");
            assert!(best.is_none_or(|b| is_solution(&problem, &b.options) && cost(&b.options) == b.cost));
        }
    }
}

#[test]
fn table_and_branch_and_bound_agree_on_larger_problems() {
    for seed in 0..150 {
        let problem = random_problem(seed, 8 + seed as usize % 7, seed as usize % 6, 45, 3);
        let cost = |strategy| {
            Solver::new(&problem).strategy(strategy).best().unwrap().answer.map(|b| b.cost)
        };
        assert_eq!(cost(Strategy::Memo), cost(Strategy::Links), "seed {seed}");
    }
}

#[test]
fn best_tells_apart_costs_that_a_float_cannot() {
    let mut builder = Problem::builder();
    let items = [builder.primary(), builder.primary()];
    for (item, extra) in items.into_iter().flat_map(|item| [2, 0, 1].map(|extra| (item, extra))) {
        builder.option_with_cost([item], (1 << 60) + extra).unwrap();
    }
    for solver in solvers(&builder.build()) {
        assert_eq!(solver.best().unwrap().answer.solved().unwrap().cost, 1 << 61);
    }
}

#[test]
fn a_total_over_interchangeable_options_goes_by_binomials() {
    let choose =
        |n: u32, k: u32| (0..k).fold(BigUint::from(1u8), |ways, i| ways * (n - i) / (i + 1));
    let mut builder = Problem::builder();
    let (total, clue) = (builder.ranged(99..=99).unwrap(), builder.ranged(70..=70).unwrap());
    let far = (0..480).map(|_| builder.option([total]).unwrap()).last().unwrap();
    let near = (0..150).map(|_| builder.option([total, clue]).unwrap()).last().unwrap();
    let outcome = Solver::new(&builder.build()).usage().unwrap();
    assert_eq!(outcome.stats.method, Some(crate::Method::Memo));
    assert!(outcome.stats.ticks < 10_000_000);
    let usage = outcome.answer.solved().unwrap();
    assert_eq!(*usage.total(), choose(480, 29) * choose(150, 70));
    assert_eq!(*usage.of(far), choose(479, 28) * choose(150, 70));
    assert_eq!(*usage.of(near), choose(480, 29) * choose(149, 69));
}

#[test]
fn usage_of_an_item_adds_up_to_a_total_of_many_limbs() {
    let problem = dominoes(6, 80);
    let usage = Solver::new(&problem).usage().unwrap().answer.solved().unwrap();
    assert!(usage.total().bits() > 128);
    for item in problem.items() {
        let sum: BigUint = problem.options_with(item).iter().map(|&option| usage.of(option)).sum();
        assert_eq!(sum, *usage.total());
    }
}

#[test]
fn samples_pass_a_chi_square_test() {
    let (mut statistics, mut freedom) = ([0.0; 5], 0.0f64);
    for (seed, problem) in small_problems(120) {
        let all = brute_force(&problem);
        for (solver, statistic) in solvers(&problem).into_iter().zip(&mut statistics) {
            let mut tally: BTreeMap<_, _> = all.iter().take(40).map(|s| (s.clone(), 0.0)).collect();
            let wanted = if all.len() <= 40 { 12 * all.len() } else { 0 };
            for solution in draws(&solver.seed(seed), wanted as u64) {
                *tally.get_mut(&solution).expect("a solution") += 1.0;
            }
            let deviations = tally.values().map(|seen: &f64| (seen - 12.0).powi(2) / 12.0);
            *statistic += if wanted > 0 { deviations.sum() } else { 0.0 };
        }
        freedom += if all.len() <= 40 { all.len().saturating_sub(1) as f64 } else { 0.0 };
    }
    assert!(freedom > 500.0);
    for statistic in statistics {
        assert!(
            (statistic - freedom).abs() < 4.0 * (2.0 * freedom).sqrt(),
            "{statistic} for {freedom}"
        );
    }
}

#[test]
fn successive_samples_are_independent() {
    // The 5 tilings of 2×4 make 25 pairs; 60 is beyond the 0.0001 quantile for 24 degrees of
    // freedom.
    for solver in solvers(&dominoes(2, 4)) {
        let mut pairs = BTreeMap::new();
        draws(&solver, 5000)
            .chunks(2)
            .for_each(|pair| *pairs.entry(pair.to_vec()).or_insert(0.0) += 1.0);
        assert_eq!(pairs.len(), 25);
        assert!(
            pairs.values().map(|seen: &f64| (seen - 100.0).powi(2) / 100.0).sum::<f64>() < 60.0
        );
    }
}

#[test]
fn samples_among_very_many_follow_the_usage() {
    let problem = dominoes(6, 60);
    let solver = Solver::new(&problem);
    let (usage, all) = (solver.usage().unwrap().answer.solved().unwrap(), draws(&solver, 2000));
    assert!(all[..20].iter().all(|solution| is_solution(&problem, solution)));
    for &option in [0, 175, 359].iter().flat_map(|&cell| problem.options_with(ItemId::new(cell))) {
        let expected = u32::try_from(usage.of(option) * 2000u32 / usage.total()).unwrap();
        let seen = all.iter().filter(|solution| solution.binary_search(&option).is_ok()).count();
        assert!(expected.abs_diff(seen as u32) < 100, "{seen} against {expected}");
    }
}

#[test]
fn samples_depend_on_the_seed_but_not_on_the_threads() {
    for solver in solvers(&queens(8)).into_iter().chain(solvers(&dominoes(4, 6))) {
        let first = draws(&solver, 20);
        assert_eq!(draws(&solver.clone().threads(3), 20), first);
        assert_ne!(draws(&solver.seed(1), 20), first);
    }
}

#[test]
fn endless_sampling_ends_with_the_visitor_or_the_clock() {
    for solver in solvers(&dominoes(4, 4)) {
        assert_eq!(
            solver.sample(u64::MAX, |_| ControlFlow::Break(())).unwrap().answer,
            Answer::Solved(1)
        );
        let solver = solver.timeout(std::time::Duration::from_millis(5));
        let outcome = solver.sample(u64::MAX, |_| ControlFlow::Continue(())).unwrap();
        assert_eq!(outcome.answer, Answer::Stopped(StopReason::Timeout));
    }
}
