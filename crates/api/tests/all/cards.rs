//! Cards against a list of all solutions.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use polycover_api::spec::{Placed, Puzzle, Shorthand, Solution};
use polycover_api::{Budget, Card, Clues, Error, MAX_CARDS, booklet};
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use crate::budget;
use crate::puzzles::{count, example, model, random_puzzle, solutions};

fn cards(puzzle: &Puzzle, clues: Clues, limit: usize, budget: &Budget) -> Result<Vec<Card>, Error> {
    let mut cards = Vec::new();
    let outcome = model(puzzle).cards(budget, clues, limit, |card| {
        cards.push(card);
        ControlFlow::Continue(())
    })?;
    assert_eq!(outcome.answer.solved().unwrap_or(0), cards.len() as u64);
    Ok(cards)
}

/// All that could be shown of a solution.
fn facts(solution: &Solution, kind: Clues) -> BTreeSet<Placed> {
    let cells = |placed: &Placed| {
        Vec::from_iter(placed.cells.iter().map(|&c| Placed::new(placed.piece, [c])))
    };
    match kind {
        Clues::Pieces => solution.pieces().iter().cloned().collect(),
        _ => solution.pieces().iter().flat_map(cells).collect(),
    }
}

#[test]
fn each_card_has_one_solution_and_the_fewest_clues_that_single_it_out() {
    let mut checked = 0;
    for seed in 0..30 {
        let puzzle = random_puzzle(&mut Pcg64Mcg::seed_from_u64(seed));
        let kind = [Clues::Pieces, Clues::Cells][seed as usize % 2];
        let all = Vec::from_iter(solutions(&puzzle, None).iter().map(|one| facts(one, kind)));
        let leaves = |clues: &[&Placed]| {
            all.iter().filter(|one| clues.iter().all(|c| one.contains(c))).count()
        };
        let made = cards(&puzzle, kind, 3, &budget().with(|settings| settings.seed(seed)));
        let made = made.unwrap_or_else(|error| {
            assert!(error.to_string().contains("single out"), "{error}");
            Vec::new()
        });
        let is_singled_out = |one: &BTreeSet<Placed>| leaves(&Vec::from_iter(one)) == 1;
        assert!(!made.is_empty() || all.len() > 100 || !all.iter().any(is_singled_out), "{seed}");
        assert_eq!(BTreeSet::from_iter(made.iter().map(Card::answer)).len(), made.len());
        for card in made {
            assert_eq!(solutions(card.puzzle(), None), [card.answer().clone()], "{seed}");
            assert_eq!(leaves(&Vec::from_iter(card.clues())), 1);
            let shown = Vec::from_iter(facts(card.answer(), kind));
            let smaller = (0..1u32 << shown.len())
                .filter(|set| set.count_ones() as usize + 1 == card.clues().len());
            for set in smaller {
                let clues = shown.iter().enumerate().filter(|(at, _)| set >> at & 1 == 1);
                assert!(leaves(&Vec::from_iter(clues.map(|(_, clue)| clue))) > 1, "{seed}");
            }
            assert!(card.is_fewest());
            checked += 1;
        }
    }
    assert!(checked > 30, "{checked}");
}

#[test]
fn cards_follow_the_seed_on_any_threads_and_make_a_booklet() {
    let puzzle = example("calendar").close(["Jan", "25"]).unwrap().with_title("<b>&").unwrap();
    let made = |seed, threads| {
        cards(&puzzle, Clues::Pieces, 4, &budget().with(|all| all.seed(seed).threads(threads)))
            .unwrap()
    };
    let puzzles = |cards: &[Card]| Vec::from_iter(cards.iter().map(|card| card.puzzle().clone()));
    let cards = made(1, 1);
    assert_eq!(puzzles(&made(1, 3)), puzzles(&cards));
    assert_ne!(puzzles(&made(2, 1)), puzzles(&cards));
    for card in &cards {
        assert_eq!(count(card.puzzle(), None), 1u8.into());
        // Each piece that is left takes a try at the least.
        assert!(card.tries() >= 8 - card.clues().len() as u64);
        assert_eq!(card.grade() as usize, card.tries().to_string().len());
    }
    let booklet = booklet(&puzzle, &cards).unwrap();
    let (html, pdf) = (booklet.html(), booklet.pdf());
    let (front, back) = html.split_once(">Answers<").unwrap();
    assert_eq!((front.matches("· grade").count(), back.matches("· grade").count()), (4, 0));
    assert!(html.contains("&lt;b&gt;&amp;") && !html.contains("<b>"));
    // Each entry of the index of a PDF file gives the offset of its object.
    let index = pdf.windows(6).position(|bytes| bytes == b"\nxref\n").unwrap() + 1;
    let lines = Vec::from_iter(str::from_utf8(&pdf[index..]).unwrap().lines());
    for (number, line) in (1..=6).zip(&lines[3..]) {
        assert!(
            pdf[line[..10].parse().unwrap()..].starts_with(format!("{number} 0 obj").as_bytes())
        );
    }
    assert_eq!(lines[lines.len() - 2], index.to_string());
}

#[test]
fn a_puzzle_has_no_more_cards_than_classes_of_solutions() {
    let puzzle = Shorthand::new("3x5", "pentominoes:FPU").puzzle().unwrap();
    let classes = solutions(&puzzle, Some(polycover_api::Distinct::All)).len();
    assert!(classes > 0);
    assert_eq!(cards(&puzzle, Clues::Pieces, 50, &budget()).unwrap().len(), classes);
    let refusal = cards(&puzzle, Clues::Pieces, MAX_CARDS + 1, &budget()).unwrap_err();
    assert!(refusal.to_string().contains("too many cards"));
}
