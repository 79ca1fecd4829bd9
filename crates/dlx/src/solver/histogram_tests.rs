//! `histogram` and `count_cases` against brute force and closed forms.

use std::collections::{BTreeMap, BTreeSet};

use num_bigint::BigUint;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::testing::{brute_force, dominoes, side_by_side, small_problem};
use crate::{
    Answer, Histogram, Measure, OptionId, Outcome, Problem, Settings, SolveError, Solver,
    StopReason, Strategy, Subproblem, Symmetry, SymmetryError,
};

type Bars = BTreeMap<Vec<u64>, BigUint>;

fn bars(outcome: Result<Outcome<Histogram>, SolveError>) -> Bars {
    let answer = outcome.unwrap().answer;
    assert!(!matches!(answer, Answer::Stopped(_)));
    let histogram = answer.solved().unwrap_or_default();
    histogram.iter().map(|(sums, count)| (sums.to_vec(), count.clone())).collect()
}

fn by_hand<'a>(
    solutions: impl IntoIterator<Item = &'a Vec<OptionId>>,
    addends: &[(usize, u64)],
) -> Bars {
    let sums = addends.iter().filter(|addend| addend.1 != 0).map(|addend| addend.0 + 1).max();
    let mut bars = Bars::new();
    for solution in solutions {
        let mut sums = vec![0u64; sums.unwrap_or(1)];
        for (sum, amount) in solution.iter().map(|option| addends[option.index()]) {
            if amount != 0 {
                sums[sum] = sums[sum].wrapping_add(amount);
            }
        }
        *bars.entry(sums).or_default() += 1u8;
    }
    bars
}

#[test]
fn a_histogram_is_that_of_brute_force() {
    for seed in 0..400 {
        let (problem, mut random) = (small_problem(seed), Pcg64Mcg::seed_from_u64(seed));
        let sums = random.random_range(1..=3);
        let mut addend = |_| (random.random_range(0..sums), random.random_range(-1..3i64) as u64);
        let addends = Vec::from_iter(problem.options().map(&mut addend));
        let (measure, solutions) = (Measure::new(addends.clone()), brute_force(&problem));
        let solver = || Solver::new(&problem).threads(1);
        let memo = || solver().strategy(Strategy::Memo);
        for solver in [solver(), memo(), memo().memory(0), solver().strategy(Strategy::Links)] {
            assert_eq!(bars(solver.histogram(&measure)), by_hand(&solutions, &addends), "{seed}");
        }
        let Some(option) = problem.options().next() else { continue };
        let given = memo().given(Subproblem { forced: vec![option], forbidden: Vec::new() });
        let with_it = solutions.iter().filter(|solution| solution.contains(&option));
        assert_eq!(bars(given.histogram(&measure)), by_hand(with_it, &addends), "{seed}");
    }
}

/// A ring of cells, with an option for each run of one, two or three, and a turn and a flip.
fn ring(cells: usize) -> (Problem, [Vec<OptionId>; 2]) {
    let mut builder = Problem::builder();
    let items = Vec::from_iter((0..cells).map(|_| builder.primary()));
    let runs = || (1..=3).flat_map(|length| (0..cells).map(move |start| (length, start)));
    for (length, start) in runs() {
        builder.option((start..start + length).map(|cell| items[cell % cells])).unwrap();
    }
    let run = |length: usize, start: usize| OptionId::new((length - 1) * cells + start % cells);
    let turn = runs().map(|(length, start)| run(length, start + 1)).collect();
    let flip = runs().map(|(length, start)| run(length, 2 * cells - start - length)).collect();
    (builder.build(), [turn, flip])
}

#[test]
fn classes_are_counted_by_sums_that_the_maps_keep() {
    let (problem, maps) = ring(6);
    let symmetry = Symmetry::new(&problem, &maps).unwrap();
    let addends = Vec::from_iter((0..18).map(|option| [(0, 1), (1, 5), (0, 100)][option / 6]));
    let (measure, solutions) = (Measure::new(addends.clone()), brute_force(&problem));
    let least_image = |solution: &Vec<OptionId>| {
        let image = |map: &[OptionId]| BTreeSet::from_iter(solution.iter().map(|o| map[o.index()]));
        Vec::from_iter(symmetry.maps().map(image).min().unwrap())
    };
    let classes = BTreeSet::from_iter(solutions.iter().map(least_image));
    for strategy in [Strategy::Auto, Strategy::Memo, Strategy::Bits] {
        let solver = Solver::new(&problem).threads(1).strategy(strategy);
        let all = bars(solver.histogram_symmetric(&measure, &symmetry));
        assert_eq!(all, by_hand(&solutions, &addends));
        let distinct = bars(solver.histogram_distinct(&measure, &symmetry));
        assert_eq!(distinct, by_hand(&classes, &addends));
    }
    let lopsided = Solver::new(&problem).histogram_distinct(&Measure::new([(0, 1)]), &symmetry);
    assert_eq!(lopsided.unwrap_err(), SymmetryError::ChangesMeasure.into());
}

#[test]
fn a_sweep_carries_sums_past_any_listing() {
    // A ring of n cells has n/k × C(k, n − k) ways to be k runs of one or two cells.
    let (problem, _) = ring(120);
    let triples = (240..360).map(OptionId::new).collect();
    let solver = Solver::new(&problem).given(Subproblem { forced: vec![], forbidden: triples });
    let ways = |k: u64| (0..120 - k).fold(BigUint::from(120u8), |n, i| n * (k - i) / (i + 1)) / k;
    let expected = Bars::from_iter((60..=120).map(|runs| (vec![runs], ways(runs))));
    assert_eq!(bars(solver.histogram(&Measure::new([(0, 1); 360]))), expected);
}

fn random_cases(switches: &[OptionId], count: usize, random: &mut Pcg64Mcg) -> Vec<Vec<OptionId>> {
    let case = |_| switches.iter().copied().filter(|_| random.random_bool(0.3)).collect();
    (0..count).map(case).collect()
}

fn given(case: &[OptionId], cases: &[Vec<OptionId>]) -> Subproblem {
    let others = cases.iter().flatten().copied().filter(|option| !case.contains(option));
    Subproblem { forced: case.to_vec(), forbidden: others.collect() }
}

#[test]
fn each_case_has_the_count_of_brute_force() {
    for seed in 0..600 {
        let (problem, mut random) = (small_problem(seed), Pcg64Mcg::seed_from_u64(seed));
        let switches = problem.options().sample(&mut random, 5);
        let (cases, solutions) = (random_cases(&switches, 12, &mut random), brute_force(&problem));
        let count = |case: &Vec<OptionId>| {
            let Subproblem { forced, forbidden } = given(case, &cases);
            let suits = |solution: &&Vec<OptionId>| {
                forced.iter().all(|option| solution.contains(option))
                    && !forbidden.iter().any(|option| solution.contains(option))
            };
            BigUint::from(solutions.iter().filter(suits).count())
        };
        let counts = Solver::new(&problem).count_cases(&cases).unwrap().answer.solved();
        let counts = counts.unwrap_or(vec![BigUint::ZERO; cases.len()]);
        assert_eq!(counts, Vec::from_iter(cases.iter().map(count)), "{seed}");
    }
}

#[test]
fn cases_have_long_counts_in_several_parts_on_any_threads() {
    let problem = side_by_side(&[dominoes(4, 60), dominoes(6, 6)]);
    let mut random = Pcg64Mcg::seed_from_u64(1);
    let cases = random_cases(&problem.options().sample(&mut random, 14), 40, &mut random);
    let alone = |case: &Vec<OptionId>| {
        Solver::new(&problem)
            .threads(1)
            .given(given(case, &cases))
            .count()
            .unwrap()
            .count()
            .unwrap()
    };
    let expected = Vec::from_iter(cases.iter().map(alone));
    assert!(expected.iter().any(|count| count.bits() > 64));
    for threads in [1, 3] {
        let outcome = Solver::new(&problem).threads(threads).count_cases(&cases).unwrap();
        assert_eq!(outcome.answer, Answer::Solved(expected.clone()));
    }
}

#[test]
fn cases_are_exact_as_their_counts_pass_32_and_64_bits() {
    // A strip of 2 by n has Fibonacci's number of tilings, and either domino in its corner leaves
    // a shorter strip.
    let fibonacci = |n| (0..n).fold((1u128, 1), |(a, b), _| (b, a + b)).0;
    for length in (40..=100).step_by(3) {
        let problem = dominoes(2, length);
        let corner = problem.options_with(problem.items().next().unwrap());
        let cases = Vec::from_iter(corner.iter().map(|&option| vec![option]));
        let mut counts =
            Solver::new(&problem).count_cases(&cases).unwrap().answer.solved().unwrap();
        counts.sort();
        assert_eq!(counts, [length - 2, length - 1].map(|n| BigUint::from(fibonacci(n))));
    }
}

#[test]
fn cases_give_way_when_the_diagram_is_too_dear() {
    let (problem, cases) = (dominoes(18, 18), [vec![OptionId::new(0)]]);
    let answer =
        |settings: Settings| settings.start().solver(&problem).count_cases(&cases).unwrap().answer;
    let brief = answer(Settings::default().tick_limit(50_000_000));
    assert!(matches!(brief, Answer::Stopped(StopReason::GaveUp | StopReason::NodeLimit)));
    assert_eq!(answer(Settings::default().memory(1 << 20)), Answer::Stopped(StopReason::Memory));
}
