//! Seams, trays, clues and rules, and the cells that are named when they are broken.

use polycover_check::FaultKind::{
    Clue, FaultFree, MustNotTouch, MustTouch, NoCrossroads, Shape, TouchEdge,
};
use polycover_check::{Certificate, Subject};
use polycover_spec::{Board, Grid, Puzzle, Rule};

use crate::{DOMINOES, faults, kinds, puzzle, report};

const DOTS: &str = "name = 'o'; shape = '#'; count = 'any'";

#[test]
fn a_piece_may_cross_a_seam_but_not_the_gap_between_trays() {
    assert_eq!(kinds(&puzzle("board = '1x4'; wrap = 'columns'", &[DOMINOES]), "abba"), []);
    assert_eq!(kinds(&puzzle("board = '1x4'; wrap = 'rows'", &[DOMINOES]), "abba"), [Shape, Shape]);
    let tongs = ["shape = '#.#'"];
    assert_eq!(kinds(&puzzle("board = '#.#'", &tongs), "a.a"), []);
    let answer = r#"{"pieces": [{"name": "A", "cells": [[0, 0], [0, 2]]}]}"#;
    let report = report(&puzzle("boards = ['#', '#']", &tongs), answer);
    assert_eq!(report.wrong()[0].faults[0].message, "`A` lies in more than one tray");
}

#[test]
fn a_crossroads_names_its_four_cells() {
    let puzzle = puzzle("board = '2x4'; rules = ['no-crossroads']", &[DOMINOES]);
    assert_eq!(kinds(&puzzle, "abbc/addc"), []);
    assert_eq!(
        faults(&puzzle, "aabb/ccdd"),
        [(NoCrossroads, vec![[0, 1], [0, 2], [1, 1], [1, 2]])]
    );
}

#[test]
fn a_fault_line_names_the_cells_on_both_sides() {
    let flat = puzzle("board = '2x3'; rules = ['fault-free']", &[DOMINOES]);
    assert_eq!(faults(&flat, "abb/acc"), [(FaultFree, vec![[0, 0], [0, 1], [1, 0], [1, 1]])]);
    let ring = puzzle("board = '1x3'; wrap = 'columns'; rules = ['fault-free']", &[DOMINOES, DOTS]);
    let lines = [vec![[0, 1], [0, 2]], vec![[0, 0], [0, 2]]];
    assert_eq!(faults(&ring, "aab"), lines.map(|cells| (FaultFree, cells)));
}

#[test]
fn an_inner_piece_is_named_and_a_hole_is_an_edge() {
    let full = puzzle("board = '3x3'; rules = ['touch-edge']", &[DOMINOES, DOTS]);
    assert_eq!(faults(&full, "aab/ceb/cdd"), [(TouchEdge, vec![[1, 1]])]);
    let holed = puzzle("board = '####/##.#/####'; rules = ['touch-edge']", &[DOMINOES, DOTS]);
    assert_eq!(kinds(&holed, "aabb/ce.f/cddf"), []);
}

#[test]
fn pieces_that_must_or_must_not_touch_are_named() {
    let top = "board = '1x5'; must_touch = [['o', 'D']]; must_not_touch = [['D', 'D']]";
    let puzzle = puzzle(top, &[DOMINOES, DOTS]);
    assert_eq!(kinds(&puzzle, "aabcc"), []);
    assert_eq!(faults(&puzzle, "abccd"), [(MustTouch, vec![[0, 0]])]);
    assert_eq!(faults(&puzzle, "aabbc"), [(MustNotTouch, vec![[0, 1], [0, 2]])]);
}

#[test]
fn a_broken_clue_names_its_cell() {
    let puzzle = puzzle("board = '##?'; clues = '..o'", &[DOMINOES, DOTS]);
    assert_eq!(kinds(&puzzle, "aab"), []);
    for answer in ["abb", "aa."] {
        assert_eq!(faults(&puzzle, answer), [(Clue, vec![[0, 2]])]);
    }
}

#[test]
fn labels_are_right_if_any_choice_among_like_pieces_is() {
    let entries = [DOTS, "name = 'x'; shape = '#'; count = 'any'"];
    let apart = "must_not_touch = [['o', 'o'], ['x', 'x']]; wrap = 'columns'";
    assert_eq!(kinds(&puzzle(&format!("board = '1x4'; {apart}"), &entries), "abcd"), []);
    assert!(
        kinds(&puzzle(&format!("board = '1x3'; {apart}"), &entries), "abc").contains(&MustNotTouch)
    );
    // Only as one piece in two parts do the ends meet the clue.
    let tongs =
        puzzle("board = '1x3'; clues = 'T..'", &[DOTS, "name = 'T'; shape = '#.#'; count = 'any'"]);
    assert_eq!(kinds(&tongs, "aba"), []);
}

#[test]
fn every_rule_is_judged_on_every_grid_that_it_suits() {
    for &grid in Grid::ALL {
        for &rule in Rule::ALL.iter().filter(|rule| rule.suits(grid)) {
            let board = Board::parse(grid, "2x2").unwrap();
            let board = board.clone().with_optional(board.cells().to_vec()).unwrap();
            let bare = Puzzle::new(board, []).unwrap().with_rules([rule]).unwrap();
            let found = polycover_check::faults(&bare, &Default::default());
            assert_eq!(found.is_empty(), rule != Rule::FaultFree, "{rule} on {grid}");
        }
    }
}

#[test]
fn an_empty_refutation_holds_only_if_a_rule_plainly_cannot_be_met() {
    let proof = r#"{"format": "polycover-certificate", "version": 1, "proof": "refutation"}"#;
    let holds = |piece| {
        report(&puzzle("board = '1x2'; rules = ['fault-free']", &[piece]), proof).is_valid()
    };
    assert_eq!((holds(DOTS), holds(DOMINOES)), (true, false));
}

#[test]
fn a_clue_on_an_optional_cell_counts_in_the_area() {
    let holds = |top| {
        let puzzle = puzzle(top, &["name = 'D'; shape = '##'"]);
        Certificate::area().fault(Subject::Puzzle(&puzzle)).unwrap().is_none()
    };
    assert_eq!((holds("board = '##?'"), holds("board = '##?'; clues = '..D'")), (false, true));
}
