//! Each kind of evidence moves the shares the way that it should.

use crate::methods::{Job, Signs};
use crate::schedule::shares::{Best, Evidence};

fn shares<const N: usize>(job: Job, field: [Evidence; N]) -> [f64; N] {
    let best = Best::of(field.into_iter());
    std::array::from_fn(|at| best.share(at, &field[at], job))
}

fn forecast(spent: f64, left: f64) -> Evidence {
    Evidence { spent, left: Some(left), ..Evidence::default() }
}

fn showing(spent: f64, signs: Signs) -> Evidence {
    Evidence { spent, left: None, signs }
}

#[test]
fn a_better_forecast_gets_more_and_a_remote_one_little() {
    let [near, far, remote] =
        shares(Job::Count, [forecast(1e6, 1e7), forecast(1e5, 4e7), forecast(0.0, 1e15)]);
    assert!(near == 1.0 && far == 0.5 && remote < 1e-3, "{near} {far} {remote}");
}

#[test]
fn a_method_without_a_forecast_has_its_share_only_until_it_has_cost_enough() {
    let beside_the_leader =
        |spent| shares(Job::Count, [forecast(1e8, 1e8), showing(spent, Signs::default())]);
    assert_eq!((beside_the_leader(1e7), beside_the_leader(9e7)), ([1.0, 1.0], [1.0, 0.0]));
}

#[test]
fn coming_near_a_solution_counts_only_where_one_is_sought() {
    let within = |gap| Evidence {
        left: Some(1e20),
        ..showing(1e6, Signs { gap: Some(gap), ..Signs::default() })
    };
    let [near, further, far] = shares(Job::First, [within(1.0), within(4.0), within(100.0)]);
    assert!(near == 1.0 && (0.05..0.5).contains(&further) && far < 1e-3, "{further} {far}");
    assert!(shares(Job::Count, [within(1.0), within(4.0)]).iter().all(|&share| share < 1e-3));
}

#[test]
fn a_lister_loses_to_a_quicker_one_and_to_plenty() {
    let lister = |solutions| showing(1e8, Signs { lists: true, solutions, ..Signs::default() });
    let [quick, slow] = shares(Job::List, [lister(9_999), lister(99)]);
    assert!(quick == 1.0 && (slow - 0.01).abs() < 1e-9);
    assert!(shares(Job::Best, [lister(9_999)])[0] < 0.02);
}

#[test]
fn a_surge_outweighs_all_and_doubt_divides() {
    let field = [
        Signs { is_surging: true, ..Signs::default() },
        Signs::default(),
        Signs { doubt: 3.0, ..Signs::default() },
    ];
    let [surging, plain, doubtful] = shares(Job::First, field.map(|signs| showing(1e6, signs)));
    assert!(surging > 4.0 * plain && plain == 4.0 * doubtful);
}
