use fearless_simd::Level;
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use super::Dive;
use super::stock::Stock;
use crate::OptionId;
use crate::methods::learn::tests::{satisfiable, tight_problem};
use crate::methods::racers::{Progress, Racer};
use crate::testing::{Shape, dominoes, is_solution, one_sided, packing, queens, small_problem};

fn sorted(mut options: Vec<OptionId>) -> Vec<OptionId> {
    options.sort_unstable();
    options
}

#[test]
fn a_dive_ends_as_a_sat_solver_does_with_any_vectors() {
    let problems = (0..1500).map(small_problem).chain((0..30).map(|seed| tight_problem(seed, 25)));
    for (at, problem) in problems.enumerate() {
        let [best, plain] = [Level::new(), Level::baseline()].map(|level| {
            let mut dive = Dive::new(&problem, 0, 1 << 24, level).unwrap();
            let solved = dive.run(1 << 40) == Progress::Solved;
            (solved.then(|| sorted(dive.solution())), dive.work())
        });
        assert_eq!(best, plain, "problem {at}");
        assert!(best.0.iter().all(|solution| is_solution(&problem, solution)), "problem {at}");
        assert_eq!(best.0.is_some(), satisfiable(&problem), "problem {at}");
    }
}

#[test]
fn a_dive_with_long_options_finds_a_solution() {
    let square = |side: i32| (0..side * side).map(|at| (at / side, at % side)).collect::<Shape>();
    // Moron's rectangle, the smallest that nine different squares tile.
    let sides = [1, 4, 7, 8, 9, 10, 14, 15, 18];
    let problem = packing(32, 33, sides.map(|side| [square(side)].into()), 1);
    let mut dive = Dive::new(&problem, 0, 1 << 28, Level::new()).unwrap();
    assert_eq!(dive.run(1 << 34), Progress::Solved);
    assert!(is_solution(&problem, &sorted(dive.solution())));
}

#[test]
fn pieces_are_told_from_cells() {
    let has_kinds = |problem| Stock::new(&problem, &mut Pcg64Mcg::seed_from_u64(0)).has_kinds();
    assert!(has_kinds(packing(18, 20, one_sided(6), 1)));
    assert!(!has_kinds(dominoes(10, 10)));
    assert!(!has_kinds(queens(30)));
}
