use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::testing::{is_solution, traced};
use crate::{Answer, Colour, Entry, Method, Problem, Settings, Solver, Strategy};

/// Random words across and down a square. With `is_rough`, some leave a letter out, no word may be
/// used twice, and from one to three of the words must be marked ones.
pub(crate) fn word_square(
    seed: u64,
    (side, letters, words): (usize, u32, usize),
    is_rough: bool,
) -> Problem {
    let (mut builder, mut random) = (Problem::builder(), Pcg64Mcg::seed_from_u64(seed));
    let lines = Vec::from_iter((0..2 * side).map(|_| builder.primary()));
    let cells = Vec::from_iter((0..side * side).map(|_| builder.secondary()));
    let marked = is_rough.then(|| builder.ranged(1..=3).unwrap());
    for _ in 0..words {
        let mut letter =
            || (!is_rough || random.random_bool(0.9)).then(|| random.random_range(0..letters));
        let word = Vec::from_iter((0..side).map(|_| letter()));
        let extras =
            [is_rough.then(|| builder.secondary()), marked.filter(|_| random.random_bool(0.3))];
        for (line, &item) in lines.iter().enumerate() {
            let cell =
                |at| cells[if line < side { line * side + at } else { at * side + line - side }];
            let entry = |at: usize| {
                word[at].map(|c| Entry { item: cell(at), colour: Some(Colour::new(c)) })
            };
            let plain = [item].into_iter().chain(extras.into_iter().flatten()).map(Entry::from);
            builder.option(plain.chain((0..side).filter_map(entry))).unwrap();
        }
    }
    builder.build()
}

#[test]
fn word_squares_are_counted_and_solved_as_by_dancing_links() {
    let mut solvable = 0;
    for seed in 0..200 {
        let problem =
            word_square(seed, (3, 3 + seed as u32 % 4, 10 + seed as usize % 9), seed % 3 > 0);
        let solver = Solver::new(&problem).threads(1);
        let expected = solver.clone().strategy(Strategy::Links).count().unwrap().answer;
        let solver = solver.method(Method::Trie);
        assert_eq!(solver.count().unwrap().answer, expected, "seed {seed}");
        match solver.first().unwrap().answer {
            Answer::Solved(solution) => assert!(is_solution(&problem, &solution), "seed {seed}"),
            answer => assert_eq!((answer, &expected), (Answer::Unsolvable, &Answer::Unsolvable)),
        }
        solvable += usize::from(expected != Answer::Unsolvable);
    }
    assert!((40..190).contains(&solvable), "{solvable} of 200 are solvable");
}

#[test]
fn auto_spells_a_large_square_letter_by_letter() {
    let problem = word_square(0, (4, 16, 500), false);
    let (outcome, _) =
        traced(Settings::default().threads(1), |budget| budget.solver(&problem).count());
    let (outcome, by_bits) =
        (outcome.unwrap(), Solver::new(&problem).strategy(Strategy::Bits).count());
    assert_eq!(
        (outcome.stats.method, outcome.answer),
        (Some(Method::Trie), by_bits.unwrap().answer)
    );
}
