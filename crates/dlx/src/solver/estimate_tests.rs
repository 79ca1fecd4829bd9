use super::estimate::trials;
use crate::methods::bits::BITS;
use crate::methods::links::LINKS;
use crate::testing::{self, brute_force, dominoes, queens, small_problem};
use crate::tree::Sampler;
use crate::{BigUint, Problem, Solver, Strategy};
use crate::{Estimate, Magnitude};

fn sampled(problem: &Problem, strategy: Strategy, seed: u64, count: usize) -> Estimate {
    let context = testing::context(1).child(Some(4_000_000), None);
    let tree = if strategy == Strategy::Links { LINKS } else { BITS };
    let sampler = Sampler::new((tree.space)(problem, &context), seed);
    Estimate::from_trials(&trials(sampler, &context, |kept| kept >= count), 1.0)
}

#[test]
fn error_bars_hold_the_published_count_about_as_often_as_they_claim() {
    let cases = [(queens(10), 724.0), (dominoes(8, 8), 12_988_816.0)];
    for (problem, truth) in cases {
        let estimates: Vec<_> =
            (0..200).map(|seed| sampled(&problem, Strategy::Links, seed, 48)).collect();
        let holds =
            |e: &&Estimate| (e.solutions.low.to_f64()..e.solutions.high.to_f64()).contains(&truth);
        let held = estimates.iter().filter(holds).count();
        assert!((178..=199).contains(&held), "{held} of 200 intervals held {truth}");
        assert!(estimates.iter().filter(|estimate| estimate.reliable).count() > 180);
    }
}

#[test]
fn trials_are_unbiased_on_the_whole_model() {
    for seed in 0..300 {
        let problem = small_problem(seed);
        let truth = brute_force(&problem).len() as f64;
        for strategy in [Strategy::Links, Strategy::Bits] {
            let value = sampled(&problem, strategy, seed, 120).solutions.value.to_f64();
            assert!((value - truth).abs() <= 0.25 * truth, "seed {seed}: {value} for {truth}");
        }
    }
}

#[test]
fn a_sample_without_solutions_is_not_reliable() {
    let estimate = sampled(&dominoes(9, 9), Strategy::Links, 0, 50);
    assert_eq!((estimate.solutions.value.to_f64(), estimate.reliable), (0.0, false));
}

#[test]
fn a_quick_count_is_exact_and_a_long_one_is_sampled() {
    let quick = Solver::new(&queens(8)).estimate().unwrap().answer.solved().unwrap();
    assert_eq!(
        (quick.exact, quick.solutions.value.to_string()),
        (Some(92u32.into()), "9.2e1".into())
    );

    // OEIS A000170 gives 39,029,188,884 for 20 queens.
    let solver = Solver::new(&queens(20)).strategy(Strategy::Bits).threads(1).node_limit(8_000_000);
    let long = solver.estimate().unwrap().answer.solved().unwrap();
    assert_eq!(long.exact, None);
    assert!((2e10..8e10).contains(&long.solutions.value.to_f64()), "{long:?}");
}

#[test]
fn magnitudes_print_at_any_size() {
    let printed = [0.0, 9356.0, 9999.0, 0.0123].map(|value| Magnitude::new(value).to_string());
    assert_eq!(printed, ["0", "9.4e3", "1.0e4", "1.2e-2"]);
    let huge = Magnitude::of_count(&(BigUint::from(10u8).pow(1000) * 25u8));
    assert_eq!(format!("{huge:.2}"), "2.50e1001");
}
