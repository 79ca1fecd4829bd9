use std::ops::ControlFlow;
use std::time::Duration;

use super::{Found, Goal};
use crate::methods::bits::BITS;
use crate::methods::links::LINKS;
use crate::testing::{self, brute_force, dominoes, queens, random_problem, small_problem};
use crate::{
    Answer, BigUint, Monitor, OptionId, Problem, Solver, StopReason, Strategy, Subproblem, rules,
};

const TREES: [Strategy; 2] = [Strategy::Links, Strategy::Bits];

/// A built-in rule as a user would write it, which keeps `bits` out of its vector code.
struct Own<R>(R);

impl<R: rules::BranchRule> rules::BranchRule for Own<R> {
    fn score(&self, candidate: &rules::Candidate) -> f64 {
        self.0.score(candidate)
    }
}

fn all(solver: &Solver) -> Vec<Vec<OptionId>> {
    let mut solutions = Vec::new();
    let outcome = solver.each(|solution| {
        solutions.push(solution.to_vec());
        ControlFlow::Continue(())
    });
    assert_eq!(outcome.unwrap().answer.solved().unwrap_or(0), solutions.len() as u64);
    solutions.sort();
    solutions
}

fn count(solver: &Solver) -> BigUint {
    solver.count().unwrap().count().unwrap()
}

#[test]
fn every_tree_strategy_and_rule_agrees_with_brute_force() {
    let mut solvable = 0;
    for seed in 0..3000 {
        let problem = small_problem(seed);
        let expected = brute_force(&problem);
        solvable += usize::from(!expected.is_empty());
        for strategy in [Strategy::Links, Strategy::Bits, Strategy::Auto] {
            let plain = Solver::new(&problem).strategy(strategy).threads(1 + seed as usize % 3);
            let ruled = match seed % 4 {
                0 => plain.clone().rule(rules::FirstItem),
                1 => plain.clone().rule(rules::FewestOptions),
                2 => plain.clone().rule(rules::Weighted),
                _ => plain.clone().rule(rules::Random).seed(seed),
            };
            for solver in [plain, ruled] {
                assert_eq!(all(&solver), expected, "seed {seed}, {strategy}");
                assert_eq!(count(&solver), expected.len().into(), "seed {seed}, {strategy}");
                match solver.first().unwrap().answer {
                    Answer::Solved(solution) => assert!(expected.contains(&solution)),
                    other => assert!(other == Answer::Unsolvable && expected.is_empty()),
                }
            }
        }
    }
    assert!(solvable > 1000, "only {solvable} of the problems had solutions");
}

/// Small problems end before threads start, so this gives work away at every node instead.
#[test]
fn donated_parts_and_the_rest_hold_every_other_solution_once() {
    let context = testing::context(1);
    for (seed, strategy) in (0..1500).flat_map(|seed| TREES.map(|strategy| (seed, strategy))) {
        let problem = small_problem(seed);
        let mut ruled = context.clone();
        ruled.rule = (seed % 2 == 0).then(|| std::sync::Arc::new(Own(rules::FirstItem)) as _);
        let (mut solutions, mut parts) = (Vec::new(), Vec::new());
        let mut walk =
            (if strategy == Strategy::Bits { BITS } else { LINKS }.walk)(&problem, &ruled);
        let mut found = Found::new(Goal::List);
        while !walk.run(found.nodes + 1, u64::MAX, &mut found) {
            if found.nodes > seed % 9 {
                parts.extend(walk.rest().0);
                break;
            } else if found.nodes % 2 == seed % 2 {
                parts.extend(walk.donate().map(|(part, _)| part));
            }
        }
        solutions.extend(found.listed.iter().map(<[OptionId]>::to_vec));
        for residual in parts.iter().filter_map(|part| problem.restrict(part)) {
            solutions.extend(brute_force(residual.problem()).iter().map(|s| residual.lift(s)));
        }
        solutions.iter_mut().for_each(|solution| solution.sort());
        solutions.sort();
        assert_eq!(solutions, brute_force(&problem), "seed {seed}, {strategy}");
    }
}

#[test]
fn a_split_partitions_the_solutions() {
    for seed in 0..1000 {
        let problem = small_problem(seed);
        let solver = Solver::new(&problem).threads(1);
        let mut parts = vec![Subproblem::default()];
        for _ in 0..3 {
            parts = parts.iter().flat_map(|part| solver.split(part).unwrap()).collect();
        }
        let partial = solver.count_part(parts).unwrap();
        assert_eq!(partial.count, brute_force(&problem).len().into(), "seed {seed}");
    }
}

#[test]
fn threads_never_change_the_solutions() {
    for seed in 0..40 {
        let problem = random_problem(seed, 9, 4, 40, 3);
        let reference = Solver::new(&problem).strategy(Strategy::Links).threads(1);
        if reference.clone().node_limit(40_000).count().unwrap().count().is_none() {
            continue;
        }
        let expected = all(&reference);
        for (strategy, threads) in TREES.into_iter().zip([3, 7]) {
            let solver = Solver::new(&problem).strategy(strategy).threads(threads);
            assert_eq!(all(&solver), expected, "seed {seed}, {strategy}");
        }
    }
    for (strategy, threads) in TREES.into_iter().flat_map(|s| [1, 2, 16].map(|t| (s, t))) {
        let solver = Solver::new(&queens(11)).strategy(strategy).threads(threads);
        assert_eq!(count(&solver), 2680u32.into());
        let mut solutions = all(&solver);
        solutions.dedup();
        assert_eq!(solutions.len(), 2680);
    }
}

#[test]
fn a_count_stopped_again_and_again_loses_nothing() {
    for (strategy, threads) in TREES.into_iter().flat_map(|s| [1, 4].map(|t| (s, t))) {
        let solver =
            Solver::new(&queens(12)).strategy(strategy).threads(threads).node_limit(20_000);
        let (mut total, mut parts, mut stops) = (BigUint::ZERO, vec![Subproblem::default()], 0);
        while !parts.is_empty() {
            let partial = solver.count_part(parts).unwrap();
            assert_eq!(partial.stopped.is_some(), !partial.remaining.is_empty());
            (total, parts, stops) = (total + partial.count, partial.remaining, stops + 1);
        }
        assert_eq!(total, 14_200u32.into());
        assert!(stops > 1);
    }
}

#[test]
fn a_limit_is_stopped_and_never_unsolvable() {
    let cancelled = Monitor::new();
    cancelled.cancel();
    for (strategy, threads) in TREES.into_iter().zip([1, 3]) {
        let solver = Solver::new(&dominoes(19, 19)).strategy(strategy).threads(threads);
        for (solver, reason) in [
            (solver.clone().timeout(Duration::from_millis(20)), StopReason::Timeout),
            (solver.clone().node_limit(1000), StopReason::NodeLimit),
            (solver.clone().monitor(&cancelled), StopReason::Cancelled),
        ] {
            assert_eq!(solver.count().unwrap().answer, Answer::Stopped(reason));
            assert_eq!(solver.first().unwrap().answer, Answer::Stopped(reason));
            let listed = solver.each(|_| ControlFlow::Continue(())).unwrap();
            assert_eq!(listed.answer, Answer::Stopped(reason));
        }
    }
}

#[test]
fn a_count_is_the_same_after_a_search_that_ended_early() {
    let solver = Solver::new(&queens(10)).threads(2);
    let mut left = 500;
    let early = solver.each(|_| {
        left -= 1;
        if left == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    assert_eq!(early.unwrap().answer, Answer::Solved(500));
    assert_eq!([count(&solver), count(&solver)], [724u32.into(), 724u32.into()]);
}

#[test]
fn no_items_have_one_solution_and_no_options_have_none() {
    let mut builder = Problem::builder();
    let empty = builder.clone().build();
    builder.primary();
    assert_eq!(builder.option([] as [crate::ItemId; 0]), Err(crate::BuildError::NoPrimaryItem));
    let bare = builder.build();
    for &strategy in &[Strategy::Auto, Strategy::Links, Strategy::Bits] {
        assert_eq!(all(&Solver::new(&empty).strategy(strategy)), [[]]);
        assert_eq!(count(&Solver::new(&empty).strategy(strategy)), 1u32.into());
        assert_eq!(count(&Solver::new(&bare).strategy(strategy)), BigUint::ZERO);
    }
}

#[test]
fn depth_is_not_limited_by_the_call_stack() {
    for strategy in TREES {
        let solver = Solver::new(&dominoes(1, 200_000)).strategy(strategy).threads(2);
        assert_eq!(all(&solver).iter().map(Vec::len).collect::<Vec<_>>(), [100_000]);
    }
}

#[test]
fn a_stop_deep_in_the_tree_keeps_one_part_and_counts_nothing_twice() {
    let solver = Solver::new(&dominoes(2, 8000)).strategy(Strategy::Links).threads(1);
    let partial = solver.node_limit(20_000).count_part(vec![Subproblem::default()]).unwrap();
    assert_eq!((partial.count, partial.remaining), (BigUint::ZERO, vec![Subproblem::default()]));
}

/// One item that must be covered `need` times, and `options` options that cover it.
fn choosing(need: u32, options: usize) -> Problem {
    let mut builder = Problem::builder();
    let item = builder.ranged(need..=need).unwrap();
    (0..options).for_each(|_| _ = builder.option([item]).unwrap());
    builder.build()
}

#[test]
fn an_item_with_very_many_branches_is_taken_in_batches() {
    for strategy in TREES {
        let solver = |problem| Solver::new(&problem).strategy(strategy).threads(1);
        assert_eq!(count(&solver(choosing(2, 700))), (700u32 * 699 / 2).into());
        let solution = solver(choosing(20_000, 60_000)).first().unwrap().answer.solved();
        assert_eq!(solution.unwrap().len(), 20_000);
    }
    let solver = Solver::new(&choosing(1, 1000)).threads(1);
    let parts = solver.split(&Subproblem::default()).unwrap();
    assert!(parts.len() < 300);
    assert_eq!(solver.count_part(parts).unwrap().count, 1000u32.into());
}

#[test]
fn built_in_rules_run_in_the_leaf_kernel_and_mean_the_same_there() {
    fn compare(
        rule: impl rules::BranchRule + Copy + 'static,
        problem: &Problem,
        count: u32,
        slack: f64,
    ) {
        let nodes = |settings: crate::Settings, has_leaves| {
            let settings = settings.strategy(Strategy::Bits).threads(1);
            let (outcome, trace) =
                testing::traced(settings, |budget| budget.solver(problem).count().unwrap());
            assert_eq!(
                (outcome.count(), trace.contains("leaf kernel")),
                (Some(count.into()), has_leaves)
            );
            outcome.stats.nodes as f64
        };
        let ratio = nodes(crate::Settings::default().rule(rule), true)
            / nodes(crate::Settings::default().rule(Own(rule)), false);
        assert!((1.0 / slack..slack).contains(&ratio), "{ratio}");
    }
    // OEIS A000170.
    let problem = queens(11);
    compare(rules::FirstItem, &problem, 2680, 1.2);
    compare(rules::FewestOptions, &problem, 2680, 1.2);
    compare(rules::Weighted, &problem, 2680, 1.3);
    compare(rules::Random, &problem, 2680, 1.3);
}
