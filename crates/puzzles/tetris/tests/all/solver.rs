use std::time::Duration;

use dlx::{Answer, Settings, StopReason};
use polycover_tetris::{Board, Piece, Stock, StrictBoard, TetrisError, solve_within};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::oracle::{Shape, anchored, coverable, file, fixed_polyominoes};

/// Solves on a strict board. A cover must pass the judge, and a failure leave the board empty.
#[track_caller]
fn cover(text: &str) -> Option<Vec<Piece>> {
    let stock = Stock::read(text).unwrap();
    let mut board = StrictBoard::new(&stock);
    let budget = Settings::default().threads(1).timeout(Duration::from_secs(60)).start();
    if solve_within(&mut board, &budget).unwrap().answer == Answer::Unsolvable {
        assert_eq!(board.pieces(), []);
        return None;
    }
    assert_eq!(stock.judge(&board.to_string()), [""; 0], "{text}");
    Some(board.pieces().to_vec())
}

fn one_of_each(size: usize) -> String {
    file(&fixed_polyominoes(size).into_iter().map(|shape| (1, shape)).collect::<Vec<_>>())
}

/// The parts of a random partition of the board, one of them perhaps altered.
fn cut_board(random: &mut Pcg64) -> Vec<(u32, Shape)> {
    let mut cell = || (random.random_range(0..8), random.random_range(0..8));
    let centres: Vec<(i32, i32)> = (0..12).map(|_| cell()).collect();
    let mut parts = vec![Shape::new(); centres.len()];
    for (row, column) in (0..64).map(|at| (at / 8, at % 8)) {
        let distance =
            |&part: &usize| (centres[part].0 - row).abs() + (centres[part].1 - column).abs();
        parts[(0..centres.len()).min_by_key(distance).unwrap()].insert((row, column));
    }
    parts.retain(|part| !part.is_empty());
    if random.random_bool(0.6) {
        parts[0] = parts[0].iter().map(|&(row, column)| (column, row)).collect();
    }
    parts.into_iter().map(|part| (1, anchored(part))).collect()
}

/// A few small shapes, some of them scattered, with about enough area between them.
fn small_shapes(random: &mut Pcg64, polyominoes: &[Vec<Shape>]) -> Vec<(u32, Shape)> {
    let kinds = random.random_range(2..=7);
    let entry = |_| {
        let mut shape = polyominoes.choose(random).unwrap().choose(random).unwrap().clone();
        if random.random_bool(0.1) {
            shape = anchored(shape.into_iter().chain([(2, random.random_range(-2..=2))]));
        }
        (random.random_range(1..=2 + 160 / kinds / shape.len()) as u32, shape)
    };
    (0..kinds).map(entry).collect()
}

#[test]
fn random_stocks_agree_with_an_independent_search() {
    let mut random = Pcg64::seed_from_u64(1);
    let polyominoes: Vec<_> = (1..=6).map(fixed_polyominoes).collect();
    let (mut solved, mut failed_with_enough_area) = (0, 0);
    for round in 0..600 {
        let stock = if round % 3 == 0 {
            cut_board(&mut random)
        } else {
            small_shapes(&mut random, &polyominoes)
        };
        let (text, expected) = (file(&stock), coverable(&stock));
        assert_eq!(cover(&text).is_some(), expected, "{text}");
        let area: usize = stock.iter().map(|(copies, shape)| *copies as usize * shape.len()).sum();
        solved += usize::from(expected);
        failed_with_enough_area += usize::from(!expected && area >= 64);
    }
    assert!(solved > 100 && failed_with_enough_area > 100, "{solved}, {failed_with_enough_area}");
}

#[test]
fn a_large_stock_whose_areas_never_add_up_needs_no_search() {
    assert_eq!(fixed_polyominoes(5).len(), 63);
    let stock = Stock::read(&(one_of_each(5) + "\n1\n##\n")).unwrap();
    let outcome =
        solve_within(&mut StrictBoard::new(&stock), &Settings::default().start()).unwrap();
    assert_eq!((outcome.answer, outcome.stats.nodes), (Answer::Unsolvable, 0));
}

#[test]
fn a_large_stock_that_adds_up_in_few_ways_is_solved() {
    for extra in ["2\n##", "1\n##\n##", "1\n#\n\n1\n##\n\n1\n###", "1\n###\n###\n###\n\n1\n#######"]
    {
        assert!(cover(&format!("{}\n{extra}", one_of_each(5))).is_some(), "{extra}");
    }
}

#[test]
fn a_large_stock_that_needs_a_piece_with_a_hole_fails() {
    assert_eq!(cover(&(one_of_each(5) + "\n1\n####\n#.#.\n###.\n")), None);
}

#[test]
fn a_top_row_need_not_start_at_the_left_edge() {
    assert_eq!(cover("8\n..#\n###\n\n8\n###\n#..\n").unwrap().len(), 16);
}

#[test]
fn shapes_that_fit_nowhere_are_left_alone() {
    let pieces = cover("5\n#########\n\n1\n#.......#\n\n8\n########\n").unwrap();
    assert!(pieces.iter().all(|piece| piece.shape == 3));
    assert_eq!(cover("9\n#########\n"), None);
}

#[test]
fn one_piece_may_fill_the_board() {
    assert_eq!(cover(&format!("1\n{}", "########\n".repeat(8))).unwrap().len(), 1);
}

#[test]
fn two_numbers_with_one_shape_pool_their_stock() {
    let pieces = cover("9\n##\n##\n\n7\n.##\n.##\n").unwrap();
    assert_eq!(pieces.iter().filter(|piece| piece.shape == 2).count(), 7);
    assert_eq!(cover("9\n##\n##\n\n6\n##\n##\n"), None);
}

#[test]
fn a_vast_stock_costs_nothing() {
    assert_eq!(cover("1000000000\n#\n\n99999999999999999999999\n#\n").unwrap().len(), 64);
}

#[test]
fn a_stopped_search_leaves_the_board_empty() {
    let stock = Stock::read(&(one_of_each(5) + "\n2\n##\n")).unwrap();
    let mut board = StrictBoard::new(&stock);
    let outcome =
        solve_within(&mut board, &Settings::default().timeout(Duration::ZERO).start()).unwrap();
    assert_eq!((outcome.answer, board.pieces()), (Answer::Stopped(StopReason::Timeout), &[][..]));
}

#[test]
fn a_board_in_use_is_refused() {
    let stock = Stock::read("64\n#").unwrap();
    let mut board = StrictBoard::new(&stock);
    board.place(1, 3, 3, true).unwrap();
    assert_eq!(
        solve_within(&mut board, &Settings::default().start()).unwrap_err(),
        TetrisError::NotEmpty
    );
}
