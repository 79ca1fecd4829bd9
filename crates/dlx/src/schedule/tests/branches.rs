//! Each thing that the scheduler may decide.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;
use std::time::Duration;

use super::{assert_says, listed, one_thread};
use crate::methods::trie::tests::word_square;
use crate::schedule::tuning::FLOOR;
use crate::testing::{
    Shape, brute_force, dominoes, fixed, is_solution, one_sided, packing, queens, side_by_side,
    small_problem, tilings, traced,
};
use crate::{
    Answer, BigUint, Method, OptionId, Problem, SolveError, Solver, StopReason, Strategy,
    Subproblem,
};

#[test]
fn the_first_method_has_a_small_problem_to_itself() {
    let (outcome, trace) =
        traced(one_thread(), |budget| budget.solver(&queens(7)).count().unwrap());
    assert_eq!((outcome.count(), outcome.stats.method), (Some(40u32.into()), Some(Method::Bits)));
    assert!(trace.lines().skip(1).all(|line| line.contains("bits")), "{trace}");
}

#[test]
fn a_count_opens_with_a_glance_at_the_tree_and_then_an_order() {
    let (outcome, trace) =
        traced(one_thread(), |budget| budget.solver(&dominoes(10, 10)).count().unwrap());
    // OEIS A004003.
    assert_eq!(outcome.count(), Some(258_584_046_368u64.into()));
    let turns = trace.lines().filter(|line| line.contains(" gets "));
    let mut methods = Vec::from_iter(turns.filter_map(|line| line.split(' ').nth(1)));
    methods.dedup();
    assert_eq!(methods, ["bits", "memo"]);
}

#[test]
fn a_head_start_is_lost_to_a_search_that_is_nearly_done() {
    let (outcome, trace) =
        traced(one_thread(), |budget| budget.solver(&queens(9)).count().unwrap());
    assert_eq!(outcome.count(), Some(352u32.into()));
    assert!(trace.matches("bits gets").count() > 1 && !trace.contains("memo"), "{trace}");
}

#[test]
fn a_method_waits_until_the_others_have_cost_as_much_as_its_set_up() {
    let (outcome, trace) =
        traced(one_thread(), |budget| budget.solver(&queens(300)).first().unwrap());
    assert_eq!(outcome.stats.method, Some(Method::Repair));
    assert!(outcome.stats.ticks < 8 * queens(300).entry_count() as u64, "{trace}");
}

#[test]
fn no_method_gets_less_than_the_floor() {
    let settings = one_thread().node_limit(20_000_000);
    let (outcome, trace) = traced(settings, |budget| budget.solver(&queens(17)).count().unwrap());
    let mut granted = BTreeMap::<&str, f64>::new();
    for line in trace.lines().filter(|line| line.contains(" gets ")) {
        let words = Vec::from_iter(line.split([' ', ',']));
        *granted.entry(words[1]).or_default() += words[3].parse::<f64>().unwrap();
        assert!(words[7].parse::<f64>().unwrap() >= FLOOR);
    }
    assert_eq!(outcome.answer, Answer::Stopped(StopReason::NodeLimit));
    let tree = granted["bits"] + granted.get("symmetry").unwrap_or(&0.0);
    for loser in ["learn", "memo"] {
        assert!((FLOOR / 3.0..0.3).contains(&(granted[loser] / tree)), "{granted:?}");
    }
}

#[test]
fn scouts_retire_once_there_is_a_solution() {
    let (_, trace) = traced(one_thread(), |budget| budget.solver(&queens(11)).count());
    assert_says(&trace, "weights retires");
}

#[test]
fn a_method_that_cannot_go_on_drops_out_and_the_last_one_ends_the_job() {
    let problem = packing(9, 10, one_sided(5), 1);
    let settings = one_thread().memory(50_000).node_limit(200_000);
    let (outcome, trace) = traced(settings, |budget| budget.solver(&problem).usage().unwrap());
    assert_says(&trace, "learn drops out: the memory limit");
    assert!(matches!(outcome.answer, Answer::Stopped(StopReason::NodeLimit)));

    let alone = Solver::new(&queens(8)).method(Method::Weights);
    assert_eq!(alone.first().unwrap().answer, Answer::Stopped(StopReason::GaveUp));
    assert!(matches!(alone.count(), Err(SolveError::UnsupportedMethod { .. })));
}

#[test]
fn every_method_alone_does_the_jobs_that_it_claims() {
    let mut served = BTreeSet::new();
    for (seed, &method) in
        (0..300).flat_map(|seed| Method::ALL.iter().map(move |method| (seed, method)))
    {
        let problem = small_problem(seed);
        let (all, solver) = (
            brute_force(&problem),
            Solver::new(&problem).method(method).threads(1).node_limit(3000),
        );
        let mut check = |job: &'static str, answer: Option<Answer<bool>>| match answer {
            Some(Answer::Solved(is_right)) => {
                assert!(is_right, "{method} {job} {seed}");
                served.insert((method.name(), job));
            }
            Some(Answer::Unsolvable) => assert!(all.is_empty(), "{method} {job} {seed}"),
            _ => {}
        };
        let least = all.iter().map(|solution| problem.total_cost(solution)).min();
        let total = BigUint::from(all.len());
        check("first", solver.first().ok().map(|o| o.answer.map(|s| all.contains(&s))));
        check("count", solver.count().ok().map(|o| o.answer.map(|count| count == total)));
        check("best", solver.best().ok().map(|o| o.answer.map(|best| Some(best.cost) == least)));
        check("usage", solver.usage().ok().map(|o| o.answer.map(|usage| *usage.total() == total)));
    }
    assert_eq!(served.len(), 6 * 4 + 6, "{served:?}");
}

/// Queens, where most squares also use an item that one further option is sure to need.
fn queens_with_dead_options(n: usize) -> Problem {
    let mut builder = queens(n).to_builder();
    let (anchor, contested) = (builder.primary(), builder.secondary());
    for _ in 0..3 * n {
        builder.option([anchor, contested]).unwrap();
    }
    let problem = queens(n);
    for option in problem.options() {
        builder.option(problem.entries(option).iter().copied().chain([contested.into()])).unwrap();
    }
    builder.build()
}

#[test]
fn options_that_one_method_settles_leave_all() {
    let problem = queens_with_dead_options(12);
    let (outcome, trace) = traced(one_thread(), |budget| budget.solver(&problem).count().unwrap());
    assert_says(&trace, "learn has settled 144 options");
    assert_says(&trace, "bits starts again");
    // OEIS A000170, times the anchor's choices.
    assert_eq!(outcome.count(), Some((14_200u32 * 36).into()));

    let ((_, all), trace) = traced(one_thread(), |budget| listed(&budget.solver(&problem), 50_000));
    assert_says(&trace, "bits starts again");
    assert!(all.iter().all(|solution| is_solution(&problem, solution)));
    assert_eq!((all.len(), BTreeSet::from_iter(&all).len()), (50_000, 50_000));
}

#[test]
fn independent_parts_are_solved_one_by_one() {
    let board = queens(13);
    let problem = side_by_side(&[board.clone(), queens(9), board, queens(1)]);
    let total = BigUint::from(73_712u64 * 73_712 * 352);
    let (outcome, trace) = traced(one_thread(), |budget| budget.solver(&problem).count().unwrap());
    assert_says(&trace, "falls into 4 parts");
    assert_eq!(outcome.count(), Some(total.clone()));

    let (outcome, trace) = traced(one_thread(), |budget| budget.solver(&problem).usage().unwrap());
    assert_says(&trace, "falls into 4 parts");
    let usage = outcome.answer.solved().unwrap();
    assert_eq!(*usage.total(), total);
    for item in problem.items().filter(|&item| problem.multiplicity(item).is_some()) {
        assert_eq!(problem.options_with(item).iter().map(|&o| usage.of(o)).sum::<BigUint>(), total);
    }
}

#[test]
fn the_cheapest_of_independent_parts_add_up() {
    let priced = |step: usize| {
        let (board, mut builder) = (queens(11), Problem::builder());
        board.items().for_each(|item| {
            _ = if item.index() < 22 { builder.primary() } else { builder.secondary() }
        });
        for option in board.options() {
            let cost = (option.index() * option.index() * step % 97) as i64 - 40;
            builder.option_with_cost(board.entries(option).iter().copied(), cost).unwrap();
        }
        builder.build()
    };
    let parts = [3, 5, 7, 11, 13, 17].map(priced);
    let least = |part: &Problem| {
        let all = listed(&Solver::new(part).strategy(Strategy::Links), usize::MAX).1;
        all.iter().map(|solution| part.total_cost(solution)).min().unwrap()
    };
    let problem = side_by_side(&parts);
    let (outcome, trace) = traced(one_thread(), |budget| budget.solver(&problem).best().unwrap());
    assert_says(&trace, "falls into 6 parts");
    let best = outcome.answer.solved().unwrap();
    assert!(is_solution(&problem, &best.options));
    assert_eq!(best.cost, parts.iter().map(least).sum());
}

#[test]
fn what_several_methods_list_comes_once_each_before_and_after_the_tree_takes_over() {
    for threads in [1, 3] {
        let (problem, settings) = (queens(13), one_thread().threads(threads));
        let ((outcome, all), trace) =
            traced(settings, |budget| listed(&budget.solver(&problem), usize::MAX));
        assert_says(&trace, "learn drops out: the method gave up");
        assert_eq!(
            (outcome.answer, BTreeSet::from_iter(&all).len()),
            (Answer::Solved(73_712), 73_712)
        );
    }
}

#[test]
fn each_save_holds_the_whole_count_whichever_method_leads() {
    // OEIS A000170 and A004003.
    for (problem, total) in [(queens(11), 2680u64), (dominoes(10, 10), 258_584_046_368)] {
        let (solver, mut saves) = (Solver::new(&problem).threads(1), Vec::new());
        let parts = solver.split(&Subproblem::default()).unwrap();
        let keep = |partial| {
            saves.push(partial);
            Duration::ZERO
        };
        assert_eq!(
            solver.count_part_saving(parts, Duration::ZERO, keep).unwrap().count,
            total.into()
        );
        assert!(saves.iter().any(|save| save.count > BigUint::ZERO));
        for save in saves.into_iter().step_by(2) {
            assert_eq!(save.count + solver.count_part(save.remaining).unwrap().count, total.into());
        }
    }
}

#[test]
fn every_job_keeps_to_the_givens_prepared_or_not() {
    for seed in 0..1200 {
        let problem = small_problem(seed);
        let pick = |step: usize| {
            Vec::from_iter(
                problem.options().filter(|o| (o.index() * 7 + seed as usize) % 13 == step),
            )
        };
        let sub =
            Subproblem { forced: pick(seed as usize % 3), forbidden: [pick(2), pick(3)].concat() };
        let holds = |s: &Vec<OptionId>| {
            sub.forced.iter().all(|o| s.contains(o)) && !sub.forbidden.iter().any(|o| s.contains(o))
        };
        let all = Vec::from_iter(brute_force(&problem).into_iter().filter(holds));
        assert_eq!(brute_force(&problem.constrain(&sub)), all, "seed {seed}");
        let plain = Solver::new(&problem).threads(1);
        for solver in [plain.clone(), plain.prepared()].map(|solver| solver.given(sub.clone())) {
            let mut seen = listed(&solver, usize::MAX).1;
            seen.sort();
            assert_eq!(seen, all, "seed {seed}");
            assert_eq!(solver.count().unwrap().count(), Some(all.len().into()), "seed {seed}");
            assert_eq!(
                solver.count_part(vec![Subproblem::default()]).unwrap().count,
                all.len().into()
            );
            assert_eq!(
                solver.estimate().unwrap().answer.solved().unwrap().exact,
                Some(all.len().into())
            );
            let first = solver.first().unwrap().answer.solved();
            assert!(first.map_or(all.is_empty(), |first| all.contains(&first)), "seed {seed}");
            let best = solver.best().unwrap().answer.solved().map(|best| best.cost);
            assert_eq!(best, all.iter().map(|s| problem.total_cost(s)).min(), "seed {seed}");
            let is_refuted = matches!(
                solver.refute().unwrap().answer,
                Answer::Solved(crate::Verdict::Refuted(_))
            );
            assert_eq!(is_refuted, all.is_empty(), "seed {seed}");
            let draws = solver.sample(3, |s| {
                if all.iter().any(|known| known == s) {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            });
            assert_eq!(
                draws.unwrap().answer.solved(),
                (!all.is_empty()).then_some(3),
                "seed {seed}"
            );
            let usage = solver.usage().unwrap().answer.solved();
            for option in problem.options() {
                let uses = all.iter().filter(|solution| solution.contains(&option)).count();
                assert_eq!(
                    usage.as_ref().map_or(BigUint::ZERO, |usage| usage.of(option).clone()),
                    uses.into()
                );
            }
        }
    }
    let stray = Subproblem { forced: vec![OptionId::new(99)], forbidden: Vec::new() };
    assert!(matches!(
        Solver::new(&queens(4)).given(stray).first(),
        Err(SolveError::UnknownOption(_))
    ));
}

#[test]
fn a_prepared_problem_is_simplified_once_and_its_answers_have_no_history() {
    let problem = queens_with_dead_options(8);
    let ask = |solver: &Solver, option| {
        let sub = Subproblem { forced: vec![OptionId::new(option)], forbidden: Vec::new() };
        let outcome = solver.clone().given(sub).count().unwrap();
        (outcome.count(), outcome.stats.ticks)
    };
    let fresh = Solver::new(&problem).threads(1);
    let shared = fresh.clone().prepared();
    for option in 0..8 {
        let (again, alone) = (ask(&shared, option), ask(&fresh, option));
        assert_eq!(again, ask(&fresh.clone().prepared(), option));
        assert!(again.0 == alone.0 && again.1 < alone.1, "{again:?} against {alone:?}");
    }
}

#[test]
fn a_symmetry_that_does_not_pay_is_dropped_without_loss() {
    let is_bent = |shape: &Shape| shape[0].0 != shape[2].0 && shape[2].0 < 2;
    let bent = fixed(3).into_iter().filter(is_bent).collect();
    let problem = tilings((6, 12), &bent, |_, _| true, |_| 0);
    let settings = one_thread().method(Method::Symmetry);
    let (outcome, trace) = traced(settings, |budget| budget.solver(&problem).count().unwrap());
    assert_says(&trace, "symmetry has not paid");
    // OEIS A351323.
    assert_eq!(outcome.count(), Some(118_586u32.into()));
}

#[test]
fn without_room_for_any_complete_method_only_luck_can_answer() {
    let problem = queens(500);
    let solver = Solver::new(&problem).threads(1).memory(1 << 20);
    assert!(is_solution(&problem, &solver.first().unwrap().answer.solved().unwrap()));
    assert_eq!(solver.count().unwrap().answer, Answer::Stopped(StopReason::Memory));
    assert_eq!(solver.estimate().unwrap().answer, Answer::Stopped(StopReason::Memory));
}

#[test]
fn a_method_that_runs_out_of_memory_keeps_the_parts_that_it_finished() {
    let problem = dominoes(6, 8);
    let solver = Solver::new(&problem).threads(1);
    let small = Subproblem {
        forced: solver.first().unwrap().answer.solved().unwrap(),
        forbidden: Vec::new(),
    };
    let learner = solver.strategy(Strategy::Learn).memory(20_000);
    let partial = learner.count_part(vec![Subproblem::default(), small]).unwrap();
    assert_eq!(
        (partial.stopped, partial.remaining),
        (Some(StopReason::Memory), vec![Subproblem::default()])
    );
}

#[test]
fn a_challenger_stands_back_until_its_forecast_is_the_best() {
    let shares = |trace: &str| {
        let turns =
            trace.lines().filter(|line| line.contains("support gets") && line.contains("gap"));
        Vec::from_iter(
            turns.map(|line| line.split([' ', ',']).nth(7).unwrap().parse::<f64>().unwrap()),
        )
    };
    let (_, trace) = traced(one_thread(), |budget| budget.solver(&queens(15)).count().unwrap());
    let behind = shares(&trace);
    assert!(behind.last().is_some_and(|&share| share < 0.2), "{trace}");

    // An option that uses a cell without a colour keeps `trie` out.
    let square = word_square(0, (5, 26, 1000), false);
    let mut builder = square.to_builder();
    let plain = square.entries(OptionId::new(0)).iter().map(|entry| entry.item);
    builder.option(plain).unwrap();
    let problem = builder.build();
    let (outcome, trace) = traced(one_thread(), |budget| budget.solver(&problem).count().unwrap());
    let by_bits = Solver::new(&problem).strategy(Strategy::Bits).count().unwrap();
    assert_eq!((outcome.stats.method, outcome.answer), (Some(Method::Support), by_bits.answer));
    assert!(shares(&trace).contains(&1.0), "{trace}");
}
