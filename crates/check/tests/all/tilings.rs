use polycover_check::FaultKind::*;
use polycover_check::{Cover, Subject};
use polycover_spec::{Board, Cell, Grid, Moves, Piece, PieceSet, Placed, Puzzle, Solution};

use crate::{DOMINOES, faults, kinds, puzzle, report};

#[test]
fn gaps_overlaps_and_cells_off_the_board_come_with_their_cells() {
    let puzzle = puzzle("board = '2x3'", &[DOMINOES]);
    let answer = r#"{"pieces": [{"name": "D", "cells": [[0, 0], [0, 1]]},
        {"name": "D", "cells": [[1, 1], [0, 1]]}, {"name": "D", "cells": [[1, 2], [1, 3]]}]}"#;
    let expected = [(Gap, vec![[0, 2], [1, 0]]), (Overlap, vec![[0, 1]]), (OffBoard, vec![[1, 3]])];
    assert_eq!(faults(&puzzle, answer), expected);
    let text = report(&puzzle, answer).to_text(Subject::Puzzle(&puzzle));
    assert!(text.ends_with("\n#OG\nG##\n"), "{text}");
}

#[test]
fn a_label_in_a_hole_or_past_the_edge_is_off_the_board() {
    let puzzle = puzzle("board = '##./###/#..'", &[DOMINOES]);
    assert_eq!(kinds(&puzzle, "aa./bcc/b.."), []);
    assert_eq!(faults(&puzzle, "aad/bcd/bc."), [(OffBoard, vec![[0, 2], [2, 1]])]);
    assert_eq!(faults(&puzzle, "aa./bcc/b../dd."), [(OffBoard, vec![[3, 0], [3, 1]])]);
}

#[test]
fn touching_copies_with_one_label_are_a_wrong_shape() {
    let puzzle = puzzle("board = '1x6'", &[DOMINOES]);
    assert_eq!(kinds(&puzzle, "aabbaa"), []);
    assert_eq!(faults(&puzzle, "aaaabb"), [(Shape, vec![[0, 0], [0, 1], [0, 2], [0, 3]])]);
}

#[test]
fn a_forbidden_turn_is_told_from_a_forbidden_mirror_image() {
    let l = |moves| {
        puzzle(&format!("board = '???/???/???'; moves = '{moves}'"), &["shape = '#./#./##'"])
    };
    let (same, turned, mirrored) = ("a../a../aa.", "aaa/a../...", ".a./.a./aa.");
    assert_eq!(
        [same, turned, mirrored].map(|a| kinds(&l("fixed"), a)),
        [&[][..], &[Turn], &[Mirror]]
    );
    assert_eq!([same, turned, mirrored].map(|a| kinds(&l("rotate"), a)), [&[][..], &[], &[Mirror]]);
    assert_eq!(kinds(&l("reflect"), mirrored), []);
}

#[test]
fn stock_is_counted_at_both_ends() {
    let puzzle = puzzle("board = '????????'", &["shape = '##'; count = '2..3'"]);
    assert_eq!(kinds(&puzzle, "aa......"), [TooFew]);
    assert_eq!(kinds(&puzzle, "aa.bb000"), []);
    assert_eq!(faults(&puzzle, "aabbccdd"), [(TooMany, (0..8).map(|c| [0, c]).collect())]);
}

#[test]
fn entries_that_share_a_shape_take_any_assignment_within_the_stock() {
    // Only the first entry can stand upright, so it must not be spent on the flat domino.
    let puzzle = puzzle("board = '???/???'", &["shape = '##'", "shape = '##'; moves = 'fixed'"]);
    assert_eq!(kinds(&puzzle, "aab/..b"), []);
    assert_eq!(kinds(&puzzle, "baa/b.."), []);
    assert_eq!(kinds(&puzzle, "a.b/a.b"), [TooMany, TooFew]);
}

#[test]
fn a_label_in_several_parts_is_read_whichever_way_fits_the_stock() {
    let entries = |split, single| {
        let split = format!("shape = '#.#'; count = {split}");
        puzzle("board = '#.#.#.#.#.#'", &[&split, &format!("shape = '#'; count = {single}")])
    };
    for (split, single) in [(3, 0), (2, 2), (1, 4), (0, 6)] {
        assert_eq!(kinds(&entries(split, single), "a.a.b.b.c.c"), [], "{split} and {single}");
    }
    assert_ne!(kinds(&entries(3, 0), "a.a.a.a.c.c"), []);
}

#[test]
fn colours_pins_and_the_cap_on_empty_cells_are_enforced() {
    let coloured =
        puzzle("board = '1x4'; colours = 'bwbb'", &["shape = '##'; colours = 'wb'; count = 2"]);
    assert_eq!(faults(&coloured, "aabb"), [(Colour, vec![[0, 2], [0, 3]])]);
    let pinned = puzzle("board = '??/??'; pinned = 'DD/..'", &[DOMINOES]);
    assert_eq!(kinds(&pinned, "xx/.."), []);
    assert_eq!(faults(&pinned, "xy/xy"), [(Pin, vec![[0, 0], [0, 1]])]);
    let capped = puzzle("board = '?????'; max_empty = 1", &[DOMINOES]);
    assert_eq!(kinds(&capped, "aa.bb"), []);
    assert_eq!(faults(&capped, "aa..."), [(Gap, vec![[0, 2], [0, 3], [0, 4]])]);
}

#[test]
fn names_bind_in_json_only_when_all_are_the_puzzles() {
    let puzzle =
        puzzle("board = '1x3'", &["name = 'one'; shape = '#'", "name = 'two'; shape = '##'"]);
    let answer = |a, b| {
        format!(
            r#"{{"pieces": [{{"name": "{a}", "cells": [[0, 0]]}}, {{"name": "{b}", "cells": [[0, 1], [0, 2]]}}]}}"#
        )
    };
    assert_eq!(kinds(&puzzle, &answer("one", "two")), []);
    assert_eq!(kinds(&puzzle, &answer("x", "y")), []);
    assert_eq!(kinds(&puzzle, &answer("two", "one")), [Shape, Shape]);
}

/// Five cells in a winding line.
fn walk(grid: Grid, seed: usize) -> polycover_spec::Shape {
    let mut cells = vec![grid.homes().last().unwrap()];
    for step in 0..4 {
        let onward: Vec<Cell> =
            grid.neighbours(cells[step]).filter(|c| !cells.contains(c)).collect();
        cells.push(onward[(seed * (step + 2) + step * step) % onward.len()]);
    }
    polycover_spec::Shape::new(grid, cells).unwrap()
}

#[test]
fn its_own_turns_agree_with_the_solvers_on_every_grid() {
    let sets = ["pentominoes", "pentacubes", "pentahexes", "hexiamonds"];
    let sets = sets.map(|name| PieceSet::named(name).unwrap());
    for &grid in Grid::ALL {
        let cells = (0..1000).map(|n| Cell::new(n / 100, n / 10 % 10, n % 10));
        let cells: Vec<Cell> = cells.filter(|&cell| grid.is_cell(cell)).collect();
        let board = Board::new(grid, cells.clone()).unwrap().with_optional(cells).unwrap();
        let members = sets.iter().filter_map(|set| set.on(grid, None).ok());
        let members = members.flat_map(|set| set.take(12)).map(|piece| piece.shape().clone());
        for shape in members.chain((0..6).map(|seed| walk(grid, seed))) {
            for moves in [Moves::Fixed, Moves::Rotate, Moves::Reflect] {
                let piece = Piece::new("p", shape.clone()).with_moves(moves);
                let puzzle = Puzzle::new(board.clone(), [piece]).unwrap();
                for way in shape.orientations(Moves::Reflect) {
                    let answer = Solution::new([Placed::new(0, way.cells().iter().copied())]);
                    let is_allowed = shape.orientations(moves).contains(&way);
                    assert_eq!(polycover_check::faults(&puzzle, &answer).is_empty(), is_allowed);
                }
            }
        }
    }
}

#[test]
fn it_finds_the_published_number_of_pentomino_placements() {
    // Knuth's "Dancing links" gives 1,568 for the chessboard without its centre.
    let board = "########/########/########/###..###/###..###/########/########/########";
    let puzzle = puzzle(&format!("board = '{board}'"), &["set = 'pentominoes'"]);
    assert_eq!(Cover::of(Subject::Puzzle(&puzzle)).unwrap().problem().option_count(), 1568);
}

#[test]
fn a_million_cells_are_checked_without_listing_placements() {
    // The placements of these pieces would be far past the limit.
    let puzzle = puzzle("board = '1000x1000'", &[DOMINOES, "set = 'heptominoes'; count = '0..1'"]);
    let rows = ["aabb".repeat(250), "ccdd".repeat(250)];
    let mut answer: String = (0..1000).map(|row| rows[row % 2].clone() + "\n").collect();
    answer.replace_range(1001..1002, ".");
    assert_eq!(faults(&puzzle, &answer), [(Gap, vec![[1, 0]]), (Shape, vec![[1, 1]])]);
}
