use crate::testing::{brute_force, dominoes, queens, small_problem};
use crate::{BigUint, Problem, Solver, Strategy, Subproblem};

#[test]
fn every_strategy_counts_whole_problems_and_parts_as_brute_force_does() {
    for seed in 0..600 {
        let problem = small_problem(seed);
        let expected = BigUint::from(brute_force(&problem).len());
        for &strategy in Strategy::ALL {
            let solver = Solver::new(&problem).strategy(strategy).threads(1 + seed as usize % 2);
            assert_eq!(
                solver.count().unwrap().count(),
                Some(expected.clone()),
                "{seed} {strategy}"
            );
            let parts = solver.split(&Subproblem::default()).unwrap();
            assert_eq!(solver.count_part(parts).unwrap().count, expected, "{seed} {strategy}");
        }
    }
}

#[test]
fn auto_counts_what_no_search_could_list() {
    // OEIS A004003.
    let expected = BigUint::from(53_060_477_521_960_000u64);
    let solver = Solver::new(&dominoes(12, 12)).threads(1);
    let outcome = solver.count().unwrap();
    assert_eq!((outcome.count(), outcome.stats.strategy), (Some(expected.clone()), Strategy::Memo));
    let parts = solver.split(&Subproblem::default()).unwrap();
    assert_eq!(solver.count_part(parts).unwrap().count, expected);
}

#[test]
fn auto_loses_nothing_when_stopped_in_any_turn() {
    for limit in [3_000, 20_000, 90_000, 250_000] {
        let solver = Solver::new(&queens(12)).threads(1);
        let first =
            solver.clone().node_limit(limit).count_part(vec![Subproblem::default()]).unwrap();
        assert_eq!(
            first.count + solver.count_part(first.remaining).unwrap().count,
            14_200u32.into()
        );
    }
}

#[test]
fn auto_sees_at_once_that_a_hopeless_problem_has_no_solution() {
    // An odd number of items cannot be covered in pairs, and the pairs leave no narrow order.
    let mut builder = Problem::builder();
    let items: Vec<_> = (0..61).map(|_| builder.primary()).collect();
    for (i, &a) in items.iter().enumerate() {
        items[..i].iter().for_each(|&b| _ = builder.option([a, b]).unwrap());
    }
    let outcome = Solver::new(&builder.build()).threads(1).node_limit(50_000_000).count().unwrap();
    assert_eq!(outcome.count(), Some(BigUint::ZERO));
}

#[test]
fn auto_counts_a_symmetric_problem_and_is_stopped_without_a_count() {
    // OEIS A000170.
    for threads in [1, 2] {
        let solver = Solver::new(&queens(14)).threads(threads);
        assert_eq!(solver.count().unwrap().count(), Some(365_596u32.into()));
        assert_eq!(solver.node_limit(200_000).count().unwrap().count(), None);
    }
}
