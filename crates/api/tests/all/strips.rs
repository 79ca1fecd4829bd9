//! Tables by length against a count of each length, and published sequences.

use std::ops::ControlFlow;

use polycover_api::spec::Puzzle;
use polycover_api::{BigInt, BigUint, Counting, Distinct, Outcome, Sequence, Strip};
use polycover_tables::Transfer;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64Mcg;

use crate::budget;
use crate::puzzles::{DISTINCT, model, random_keys, random_pieces};

fn strip(text: &str) -> Strip {
    let (size, example) = Strip::example_file(text).unwrap();
    Strip::new(&Puzzle::from_toml(&example).unwrap(), &size).unwrap()
}

fn any(size: &str, set: &str) -> String {
    format!("board = '{size}'\n[[pieces]]\nset = '{set}'\ncount = 'any'")
}

fn table(text: &str, to: u64, distinct: Option<Distinct>) -> (Vec<BigUint>, Outcome<Sequence>) {
    let mut counts = Vec::new();
    let outcome = strip(text).table(&budget(), to, Counting::default().distinct(distinct), |row| {
        counts.push(row.count);
        assert_eq!(row.case, counts.len().to_string());
        ControlFlow::Continue(())
    });
    (counts, outcome.unwrap())
}

fn alone(text: &str, length: u64, distinct: Option<Distinct>) -> Option<BigUint> {
    let puzzle = Puzzle::from_toml(&text.replacen('N', &length.to_string(), 1)).unwrap();
    model(&puzzle).count(&budget(), distinct).ok()?.count()
}

/// Checks the transfer by itself too, since a short table may never come to use it. Says if there
/// is one.
fn check(text: &str, to: u64, distinct: Option<Distinct>) -> bool {
    let expected =
        |distinct| (1..=to).map(|n| alone(text, n, distinct)).collect::<Option<Vec<_>>>();
    if let Some(expected) = expected(distinct) {
        assert_eq!(table(text, to, distinct).0, expected, "{distinct:?}\n{text}");
    }
    let strip = strip(text);
    let Some(mut transfer) = Transfer::new(|n| strip.puzzle(n), &budget()).unwrap() else {
        return false;
    };
    let mut in_instalments = |length| loop {
        if let Some(count) = transfer.count(length, transfer.ticks() + 5_000, &budget()).unwrap() {
            break count;
        }
    };
    assert_eq!(Some(Vec::from_iter((1..=to).map(&mut in_instalments))), expected(None), "{text}");
    true
}

#[test]
fn each_length_has_the_count_of_its_own_puzzle() {
    let mut transfers = 0;
    for seed in 0..70 {
        let random = &mut Pcg64Mcg::seed_from_u64(seed);
        let size = ["2xN", "3xN", "Nx3", "Nx2", "1xN"].choose(random).unwrap();
        let text = format!("board = '{size}'\n{}\n{}", random_keys(random), random_pieces(random));
        transfers += u32::from(check(&text, 5, DISTINCT[seed as usize % 3]));
    }
    assert!(transfers > 25, "{transfers}");
}

#[test]
fn strips_of_other_grids_and_long_pieces_have_transfers_too() {
    for (size, set, to) in [
        ("2x2xN", "tricubes", 6),
        ("Nx2x2", "dicubes", 5),
        ("2xNx3", "dicubes", 4),
        ("3xN", "trihexes", 6),
        ("Nx3", "dihexes", 6),
        ("2xN", "triamonds", 6),
        ("Nx2", "tetriamonds", 6),
    ] {
        assert!(check(&any(size, set), to, None), "{size} {set}");
    }
    assert!(check("board = '10xN'\n[[pieces]]\nshape = '2x8'\ncount = 'any'", 17, None));
    let coloured = "board = '2xN'\n[[pieces]]\nshape = '##'\ncolours = 'ab'\ncount = 'any'";
    assert!(check(coloured, 5, None));
}

#[test]
fn published_sequences_come_out() {
    // OEIS A174248, A233339 and A084480.
    let tetrominoes = table(&any("4xN", "tetrominoes"), 25, None).0;
    let start = [1u32, 4, 23, 117, 454, 2003, 9157, 40899, 179399, 796558];
    assert_eq!(tetrominoes[..10], start.map(BigUint::from));
    assert_eq!(tetrominoes[24], 4_093_525_019_450_760u64.into());
    assert_eq!(table(&any("4xN", "trominoes"), 18, None).0[17], 3_924_499_731u64.into());
    assert_eq!(table(&any("4xN", "L-tetromino"), 12, None).0[11], 3432u32.into());
}

#[test]
fn a_recurrence_is_proved_by_a_transfer_and_is_a_guess_without_one() {
    let found = |text: &str, to, distinct| {
        table(text, to, distinct).1.answer.solved().unwrap().recurrence(&budget()).unwrap()
    };
    // Knuth and others, Concrete Mathematics, section 7.1.
    let three = found(&any("3xN", "dominoes"), 2, None).unwrap();
    assert_eq!(three.generating_function(), "(1 - x^2)/(1 - 4*x^2 + x^4)");
    assert!(three.is_proved());

    // Half of Fibonacci's numbers and of those for the tilings that are their own mirror images.
    let dominoes = any("2xN", "dominoes");
    assert_eq!(found(&dominoes, 12, Some(Distinct::All)), None);
    let guess = found(&dominoes, 30, Some(Distinct::All)).unwrap();
    assert_eq!(guess.coefficients(), [1, 2, -1, 0, -1, -1].map(BigInt::from));
    assert!(!guess.is_proved() && guess.spare() >= 6);

    // The first 40 lengths are those of unlimited dominoes, and no later one has a solution.
    let limited = found(&dominoes.replace("any", "0..40"), 20, None).unwrap();
    assert_eq!((limited.to_string(), limited.is_proved()), ("a(n) = 0 for n >= 41".into(), true));
}

/// OEIS A174249.
#[test]
#[ignore = "takes several seconds without optimisation"]
fn pentominoes_on_five_rows_have_a_recurrence_of_order_324_and_cost_less_than_the_last_count() {
    let text = any("5xN", "pentominoes");
    let (counts, outcome) = table(&text, 1000, None);
    let last = model(&strip(&text).puzzle(1000).unwrap()).count(&budget(), None).unwrap();
    assert_eq!(counts[999], last.count().unwrap());
    assert!(outcome.stats.ticks < 3 * last.stats.ticks);
    let recurrence = outcome.answer.solved().unwrap().recurrence(&budget()).unwrap().unwrap();
    assert_eq!((recurrence.order(), recurrence.is_proved()), (324, true));
}

#[test]
fn a_size_needs_one_n_and_a_board_that_can_grow() {
    for size in ["5x6", "NxN", "N", "5xn", "#N#", "5xN+1"] {
        assert!(Strip::example(size).unwrap_err().to_string().contains("one side N"), "{size}");
    }
    let labelled =
        Puzzle::from_toml(&format!("labels = 'ab'\n{}", any("1x2", "dominoes"))).unwrap();
    assert!(Strip::new(&labelled, "1xN").unwrap_err().to_string().contains("no labels"));
}
