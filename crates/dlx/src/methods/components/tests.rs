use num_bigint::BigUint;
use rand::seq::index;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::layout::Layout;
use crate::testing::{brute_force, context, dominoes, random_problem, small_problem, traced};
use crate::{Colour, Entry, Method, Problem, Settings, Solver, Strategy};

fn count(solver: Solver) -> BigUint {
    solver.method(Method::Components).threads(1).count().unwrap().count().unwrap()
}

#[test]
fn counts_as_brute_force_does() {
    for seed in 0..3000 {
        let problem = small_problem(seed);
        assert_eq!(count(Solver::new(&problem)), brute_force(&problem).len().into(), "seed {seed}");
    }
}

#[test]
fn counts_sparse_problems_as_a_sweep_does() {
    let mut solvable = 0;
    for seed in 0..300 {
        let problem = random_problem(seed, 12, 4 + seed as usize % 12, 36, 2);
        let swept =
            Solver::new(&problem).strategy(Strategy::Memo).threads(1).count().unwrap().count();
        assert_eq!(Some(count(Solver::new(&problem))), swept, "seed {seed}");
        solvable += usize::from(swept > Some(100u8.into()));
    }
    assert!(solvable > 50, "only {solvable} have many solutions");
}

/// Items with four options, each of which colours two of a few variables.
fn tangle(seed: u64) -> Problem {
    let (mut builder, mut random) = (Problem::builder(), Pcg64Mcg::seed_from_u64(seed));
    let variables = [(); 12].map(|()| builder.secondary());
    for _ in 0..10 {
        let table = builder.primary();
        for _ in 0..4 {
            let named = index::sample(&mut random, variables.len(), 2).into_iter().map(|at| {
                let colour = random.random_bool(0.97).then(|| random.random_range(0..2));
                Entry { item: variables[at], colour: colour.map(Colour::new) }
            });
            builder.option(named.chain([table.into()])).unwrap();
        }
    }
    builder.build()
}

#[test]
fn counts_a_tangle_of_colours_as_dancing_links_does() {
    let mut solvable = 0;
    for seed in 0..200 {
        let (problem, context) = (tangle(seed), context(1));
        let layout = context.finish(Layout::new(&problem, &context)).unwrap();
        let listed = Solver::new(&problem).strategy(Strategy::Links).count().unwrap().count();
        assert_eq!(Some(count(Solver::new(&problem))), listed, "seed {seed}");
        solvable += usize::from(layout.is_tangled && listed > Some(10u8.into()));
    }
    assert!(solvable > 100, "only {solvable} are tangled and have many solutions");
}

#[test]
fn a_cache_that_keeps_being_emptied_only_costs_time() {
    assert_eq!(count(Solver::new(&dominoes(8, 8)).memory(60_000)), 12_988_816u32.into());
}

/// The matchings of a random tree.
#[test]
fn a_large_tree_is_counted_as_its_recurrence_says() {
    let (mut builder, mut random) = (Problem::builder(), Pcg64Mcg::seed_from_u64(1));
    let size = 3000;
    let vertices = Vec::from_iter((0..size).map(|_| builder.ranged(0..=1).unwrap()));
    // For each vertex, the matchings of its subtree, and those that leave it free.
    let mut ways = vec![(BigUint::from(1u8), BigUint::from(1u8)); size];
    for child in (1..size).rev() {
        let parent = random.random_range(0..child);
        builder.option([vertices[parent], vertices[child]]).unwrap();
        let ((all, free), (own_all, own_free)) = (&ways[parent], &ways[child]);
        ways[parent] = (all * own_all + free * own_free, free * own_all);
    }
    let problem = builder.build();
    assert_eq!(count(Solver::new(&problem)), ways[0].0);
    let (outcome, _) =
        traced(Settings::default().threads(1), |budget| budget.solver(&problem).count());
    assert_eq!(outcome.unwrap().count().as_ref(), Some(&ways[0].0));
}
