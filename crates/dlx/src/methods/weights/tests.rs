use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::eliminate::{Scope, kernel};
use super::system::System;
use super::work::Work;
use crate::testing::{brute_force, context, dominoes, queens, small_problem};
use crate::{Answer, ItemId, Method, Monitor, Problem, Solver, StopReason};

const CHEAP: u64 = 400;
const THOROUGH: u64 = 1 << 30;

/// Whether the method refutes a problem within so many ticks for each entry.
fn falls(problem: &Problem, ticks: u64) -> bool {
    let outcome = Solver::new(problem).method(Method::Weights).first().unwrap();
    outcome.answer == Answer::Unsolvable
        && outcome.stats.ticks <= 200_000 + ticks * problem.entry_count() as u64
}

/// Any number of bars on a square whose cells, in a shuffled order, `range` describes.
fn bars(side: usize, length: usize, range: impl Fn(usize, usize) -> [u32; 2]) -> Problem {
    let mut order: Vec<usize> = (0..side * side).collect();
    order.shuffle(&mut Pcg64Mcg::seed_from_u64(1));
    let mut builder = Problem::builder();
    let mut cells = vec![None; side * side];
    for at in order {
        let [min, max] = range(at / side, at % side);
        cells[at] = (max > 0).then(|| builder.ranged(min..=max).unwrap());
    }
    for (line, start) in (0..side).flat_map(|line| (0..=side - length).map(move |s| (line, s))) {
        for (across, along) in [(side, 1), (1, side)] {
            let bar = (start..start + length).map(|at| cells[line * across + at * along]);
            if let Some(bar) = bar.collect::<Option<Vec<_>>>() {
                builder.option(bar).unwrap();
            }
        }
    }
    builder.build()
}

fn langford(n: usize) -> Problem {
    let mut builder = Problem::builder();
    let items: Vec<ItemId> = (0..3 * n).map(|_| builder.primary()).collect();
    for digit in 1..=n {
        for at in 0..2 * n - digit - 1 {
            builder.option([items[digit - 1], items[n + at], items[n + at + digit + 1]]).unwrap();
        }
    }
    builder.build()
}

#[test]
fn no_solvable_problem_is_called_hopeless_and_most_others_are() {
    let (mut unsolvable, mut caught) = (0, 0);
    for seed in 0..1500 {
        let problem = small_problem(seed);
        let solvable = !brute_force(&problem).is_empty();
        let solver = Solver::new(&problem);
        let classes: Vec<u32> = problem.items().map(|item| item.index() as u32 % 3).collect();
        let found = solver.obstruction(None).unwrap().is_some();
        let tied = solver.obstruction(Some(&classes)).unwrap().is_some();
        assert!(!(solvable && (found || tied || falls(&problem, CHEAP))), "seed {seed}");
        unsolvable += usize::from(!solvable);
        caught += usize::from(found);
    }
    assert!(unsolvable > 300 && 10 * caught > 9 * unsolvable, "{caught} of {unsolvable}");
}

#[test]
fn elimination_spans_every_weighting_that_brute_force_finds() {
    for seed in 0..200 {
        let mut random = Pcg64Mcg::seed_from_u64(seed);
        let modulus = [4, 6, 8, 9, 12][random.random_range(0..5)];
        let mut builder = Problem::builder();
        let items: Vec<ItemId> = (0..18).map(|_| builder.primary()).collect();
        for _ in 0..random.random_range(1..4) {
            let chosen = items.iter().filter(|item| item.index() == 0 || random.random_bool(0.5));
            builder.option(chosen.copied()).unwrap();
        }
        let classes: Vec<u32> = (0..18).map(|item| item % 3).collect();
        let context = context(1);
        let system = System::new(&builder.build(), Some(&classes), &context).unwrap().unwrap();
        let generators = context.finish(kernel(
            &system,
            Scope::All,
            modulus,
            &mut Work::new(&context, u64::MAX),
        ));
        let mut spanned = std::collections::BTreeSet::from([[0; 3]]);
        for generator in generators.ok().unwrap() {
            for mut weights in spanned.clone() {
                for _ in 0..modulus {
                    for &(variable, weight) in &generator {
                        weights[variable as usize] =
                            (weights[variable as usize] + weight) % modulus;
                    }
                    spanned.insert(weights);
                }
            }
        }
        let all = (0..modulus.pow(3)).map(|n| [2, 1, 0].map(|i| n / modulus.pow(i) % modulus));
        let expected = all.filter(|weights| {
            let weigh = |&(variable, times): &(u32, u32)| weights[variable as usize] * times;
            system.rows().all(|row| row.iter().map(weigh).sum::<u32>() % modulus == 0)
        });
        assert!(expected.eq(spanned), "seed {seed}");
    }
}

#[test]
fn a_mutilated_board_gets_the_chessboard_colouring() {
    let problem = bars(40, 2, |r, c| [u32::from(r != c || r % 39 != 0); 2]);
    assert!(falls(&problem, CHEAP));
    let found = Solver::new(&problem).obstruction(None).unwrap().unwrap();
    assert_eq!(found.modulus, None);
    assert!(found.weights.iter().all(|weight| weight.abs() == 1));
}

#[test]
fn langford_pairs_fall_exactly_when_n_is_one_or_two_modulo_four() {
    for n in 3..=30 {
        assert_eq!(falls(&langford(n), CHEAP), matches!(n % 4, 1 | 2), "n = {n}");
    }
}

#[test]
fn an_optional_cell_calls_for_an_inequality() {
    // Two corners of one colour are gone, and more cells of that colour may stay empty.
    let problem = bars(16, 2, |r, c| match (r, c) {
        (0, 0) | (15, 15) => [0, 0],
        _ if r == c => [0, 1],
        _ => [1, 1],
    });
    assert!(falls(&problem, THOROUGH));
    let found = Solver::new(&problem).obstruction(None).unwrap().unwrap();
    assert_eq!(found.modulus, None);
    assert!(found.weights.iter().all(|weight| weight.abs() <= 1));
}

#[test]
fn a_stock_whose_areas_cannot_add_up_falls_at_once() {
    // 64 is no multiple of 5, nor 2 more than one.
    let mut builder = Problem::builder();
    let cells: Vec<ItemId> = (0..64).map(|_| builder.primary()).collect();
    let mut random = Pcg64Mcg::seed_from_u64(2);
    for size in std::iter::repeat_n(5, 63).chain([2]) {
        let piece = builder.ranged(0..=1).unwrap();
        for _ in 0..30 {
            let mut cells = cells.clone();
            cells.shuffle(&mut random);
            builder.option(cells[..size].iter().copied().chain([piece])).unwrap();
        }
    }
    assert!(falls(&builder.build(), THOROUGH));
}

#[test]
fn solvable_problems_stand() {
    for problem in [queens(12), dominoes(20, 21), bars(12, 4, |_, _| [1, 1])] {
        assert!(!falls(&problem, THOROUGH));
    }
}

#[test]
fn a_cancelled_job_stops() {
    let monitor = Monitor::new();
    monitor.cancel();
    let solver = Solver::new(&dominoes(9, 9)).monitor(&monitor);
    assert_eq!(solver.obstruction(None), Err(StopReason::Cancelled));
}
