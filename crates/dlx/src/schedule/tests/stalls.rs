//! No job stalls where another answers at once. A node limit stands in for "at once".

use std::ops::ControlFlow;

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::listed;
use crate::testing::{fixed, is_solution, side_by_side, tilings, turned};
use crate::{Answer, ItemId, Method, Problem, Solver, Strategy};

const AT_ONCE: u64 = 500_000_000;

fn solver(problem: &Problem) -> Solver {
    Solver::new(problem).threads(1).node_limit(100_000_000)
}

#[test]
fn two_solutions_and_the_cheapest_come_soon_after_one() {
    let y = turned(&[(0, 0), (0, 1), (0, 2), (0, 3), (1, 1)]);
    let problem = tilings((20, 20), &y, |_, _| true, |_| 1);
    let (outcome, two) = listed(&solver(&problem), 2);
    assert!(two[0] != two[1] && two.iter().all(|solution| is_solution(&problem, solution)));
    let best = solver(&problem).best().unwrap();
    assert!(outcome.stats.ticks.max(best.stats.ticks) < AT_ONCE, "{outcome:?} {best:?}");
    assert_eq!(best.answer.solved().unwrap().cost, 400 / 5);
}

/// Each of `guests` needs one of `rooms`, or with none of those another guest to pair with.
fn crowd(guests: usize, rooms: usize) -> Problem {
    let mut builder = Problem::builder();
    let guests = Vec::from_iter((0..guests).map(|_| builder.primary()));
    let rooms = Vec::from_iter((0..rooms).map(|_| builder.secondary()));
    for (at, &guest) in guests.iter().enumerate() {
        let others = if rooms.is_empty() { &guests[..at] } else { &rooms };
        others.iter().for_each(|&other| _ = builder.option_with_cost([guest, other], 1).unwrap());
    }
    builder.build()
}

#[test]
fn every_job_sees_that_there_is_no_solution() {
    // Bars of four need a side that four divides. Behind 50 free choices lies an odd set to pair.
    let bars = tilings((22, 22), &turned(&[(0, 0), (0, 1), (0, 2), (0, 3)]), |_, _| true, |_| 1);
    let late = side_by_side(&[vec![crowd(1, 2); 50], vec![crowd(7, 0)]].concat());
    for problem in [bars, late, crowd(31, 30)] {
        let solver = solver(&problem);
        let forget = |answer: Answer<()>, stats: crate::Stats| (answer, stats.ticks < AT_ONCE / 10);
        macro_rules! ask {
            ($outcome:expr) => {{
                let outcome = $outcome.unwrap();
                assert_eq!(
                    forget(outcome.answer.map(drop), outcome.stats),
                    (Answer::Unsolvable, true)
                );
            }};
        }
        ask!(solver.first());
        ask!(solver.each(|_| ControlFlow::Continue(())));
        ask!(solver.count());
        ask!(solver.best());
        ask!(solver.usage());
        ask!(solver.sample(1, |_| ControlFlow::Continue(())));
    }
}

#[test]
fn a_count_is_not_far_behind_learning() {
    // Wide and rich in partial tilings. Three items in its middle can only be covered along with
    // one spare item, two at most. They have so many options that a tree search turns to them last.
    let mut builder = tilings((24, 24), &fixed(3), |_, _| true, |_| 0).to_builder();
    let odd = [(); 3].map(|()| builder.primary());
    let spare = builder.ranged(0..=1).unwrap();
    for (pair, cell) in (0..3).flat_map(|pair| (200..240).map(move |cell| (pair, cell))) {
        builder.option([odd[pair], odd[(pair + 1) % 3], spare, ItemId::new(cell)]).unwrap();
        builder.option([odd[pair], spare, ItemId::new(cell)]).unwrap();
    }
    let problem = builder.build();
    let alone = solver(&problem).strategy(Strategy::Learn).count().unwrap();
    let shared = solver(&problem).count().unwrap();
    assert_eq!((shared.answer, alone.answer), (Answer::Unsolvable, Answer::Unsolvable));
    assert!(shared.stats.ticks < 4 * alone.stats.ticks + 20_000_000, "{:?}", shared.stats);
    let tree = solver(&problem).strategy(Strategy::Bits).node_limit(200_000).count().unwrap();
    assert_eq!(tree.count(), None);
}

#[test]
fn the_cheapest_of_a_few_solutions_costs_about_as_much_as_listing_them() {
    // Three covers are planted among long options that fit together no other way.
    let mut random = Pcg64Mcg::seed_from_u64(1);
    let mut builder = Problem::builder();
    let mut items = Vec::from_iter((0..240).map(|_| builder.primary()));
    let mut costs = Vec::new();
    for round in 0..40 {
        items.shuffle(&mut random);
        let mut add = |chunk: &[_]| {
            let cost = random.random_range(-9..=9);
            builder.option_with_cost(chunk.iter().copied(), cost).map(|_| cost).unwrap()
        };
        costs.push(items.chunks(10).skip(if round < 3 { 0 } else { 2 }).map(&mut add).sum::<i64>());
    }
    let problem = builder.build();
    let (listing, all) = listed(&solver(&problem), usize::MAX);
    let best = solver(&problem).best().unwrap();
    assert!(all.len() == 3 && best.stats.ticks < 3 * listing.stats.ticks, "{listing:?} {best:?}");
    assert_eq!(Some(best.answer.solved().unwrap().cost), costs[..3].iter().copied().min());
}

#[test]
fn an_estimate_gives_the_work_of_the_method_that_will_count() {
    let problem = tilings((5, 40), &fixed(5), |_, _| true, |_| 0);
    let count = solver(&problem).count().unwrap().stats;
    let outcome = solver(&problem).node_limit(2 * count.nodes).estimate().unwrap();
    let estimate = outcome.answer.solved().unwrap();
    assert_eq!(
        (count.method, outcome.stats.method, estimate.exact),
        (Some(Method::Memo), Some(Method::Memo), None)
    );
    let nodes = estimate.nodes.low.to_f64()..estimate.nodes.high.to_f64();
    assert!(nodes.contains(&(count.nodes as f64)), "{nodes:?} against {}", count.nodes);
}
