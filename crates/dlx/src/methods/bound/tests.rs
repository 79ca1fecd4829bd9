use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::methods::learn::tests::tight_problem;
use crate::testing::{brute_force, dominoes, is_solution, queens, side_by_side, small_problem};
use crate::{Answer, Method, OptionId, Outcome, Problem, Solver, StopReason, Strategy};

/// The same problem with random costs, some of them negative.
fn priced(problem: &Problem, seed: u64, dearest: i64) -> Problem {
    let (mut builder, mut random) = (Problem::builder(), Pcg64Mcg::seed_from_u64(seed));
    for item in problem.items() {
        match problem.multiplicity(item) {
            Some(range) => builder.ranged(range).unwrap(),
            None => builder.secondary(),
        };
    }
    for option in problem.options() {
        let cost = random.random_range(-dearest / 8..=dearest);
        builder.option_with_cost(problem.entries(option).iter().copied(), cost).unwrap();
    }
    builder.build()
}

/// The costs that are shown, each checked against a solution of its own.
fn costs(problem: &Problem, solver: &Solver, limit: usize) -> (Outcome<u64>, Vec<i64>) {
    let (mut costs, mut seen) = (Vec::new(), Vec::<Vec<OptionId>>::new());
    let outcome = solver.cheapest(limit, |found| {
        assert!(is_solution(problem, &found.options) && !seen.contains(&found.options));
        assert_eq!(found.cost, problem.total_cost(&found.options));
        costs.push(found.cost);
        seen.push(found.options);
    });
    (outcome.unwrap(), costs)
}

/// The costs of all solutions in order, by Dancing Links.
fn listed_costs(problem: &Problem) -> Vec<i64> {
    let mut costs = Vec::new();
    let note = |solution: &[OptionId]| {
        costs.push(problem.total_cost(solution));
        std::ops::ControlFlow::Continue(())
    };
    Solver::new(problem).strategy(Strategy::Links).threads(1).each(note).unwrap();
    costs.sort_unstable();
    costs
}

#[test]
fn the_cheapest_few_are_those_of_brute_force() {
    for seed in 0..1200 {
        let (problem, limit) = (small_problem(seed), 1 + seed as usize % 5);
        let mut all = Vec::from_iter(brute_force(&problem).iter().map(|s| problem.total_cost(s)));
        all.sort_unstable();
        all.truncate(limit);
        let solver = Solver::new(&problem).threads(1);
        let others = Strategy::ALL.iter().map(|&strategy| solver.clone().strategy(strategy));
        for solver in others.chain([solver.clone().method(Method::Bound)]) {
            let (outcome, found) = costs(&problem, &solver, limit);
            assert_eq!(found, all, "seed {seed}");
            assert_eq!(
                (outcome.stats.best_cost, outcome.stats.bound),
                (all.first().copied(), all.first().copied())
            );
        }
    }
}

#[test]
fn larger_problems_agree_with_a_listing_on_one_thread_and_on_three() {
    let shapes = (0..40).map(|seed| tight_problem(seed, 30)).chain([8, 9, 10, 10].map(queens));
    for (seed, shape) in (0..).zip(shapes.chain([dominoes(6, 6)])) {
        let problem = priced(&shape, seed, [3, 100, 1 << 40][seed as usize % 3]);
        let all = listed_costs(&problem);
        for (limit, threads) in [(1, 1), (7, 3)] {
            let solver = Solver::new(&problem).method(Method::Bound).threads(threads);
            assert_eq!(
                costs(&problem, &solver, limit).1,
                all[..limit.min(all.len())],
                "seed {seed}"
            );
        }
    }
}

#[test]
fn plunges_alone_find_the_cheapest() {
    for seed in 0..60 {
        let shape = if seed < 50 { tight_problem(seed, 25) } else { queens(9) };
        let problem = priced(&shape, seed, 100);
        let all = listed_costs(&problem);
        let residual = problem.restrict(&Default::default()).unwrap();
        let (context, limit) = (crate::testing::context(1), 1 + seed as usize % 3);
        let incumbents = crate::methods::Incumbents::new(limit).into();
        let backlog = super::Backlog::new(&problem, &residual, &incumbents, &context);
        let mut first = super::Plunger::new(&backlog, &context);
        if context.finish(first.start()).unwrap().is_some() {
            let mut work = Box::pin(first.fork(0, context.clone()).run());
            while !backlog.cuts_off(backlog.floor().unwrap_or(i64::MAX)) {
                assert!(context.take_turn(100_000, work.as_mut()).is_err());
            }
        }
        let found = Vec::from_iter(incumbents.lock().unwrap().solutions.iter().map(|one| one.0));
        assert_eq!(found, all[..limit.min(all.len())], "seed {seed}");
    }
}

#[test]
fn a_stopped_search_has_the_least_cost_between_its_bound_and_its_best() {
    let parts = [1, 2, 3].map(|seed| priced(&queens(10), seed, 100));
    let least: i64 = parts.iter().map(|part| listed_costs(part)[0]).sum();
    let (problem, mut gaps) = (side_by_side(&parts), 0);
    for nodes in (0..16).map(|power| 4 << power) {
        let solver = Solver::new(&problem).threads(1).node_limit(nodes);
        let (Outcome { answer, stats }, found) = costs(&problem, &solver, 1);
        assert!(stats.bound.unwrap() <= least && stats.best_cost.is_none_or(|cost| cost >= least));
        assert_eq!(found.first().copied(), stats.best_cost);
        gaps += usize::from(answer == Answer::Stopped(StopReason::NodeLimit) && !found.is_empty());
    }
    assert!(gaps > 0, "no search was stopped with a solution in hand");
}
