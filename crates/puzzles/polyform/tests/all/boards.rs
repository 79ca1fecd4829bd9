//! Tori, trays and rules against published figures.

use dlx::{Solver, Strategy};
use polycover_polyform::{Distinct, Reduction};
use polycover_spec::Puzzle;

use crate::support::{count, distinct, toml};

fn pentominoes(top: &str) -> Puzzle {
    toml(&format!("{top}\n[[pieces]]\nset = 'pentominoes'"))
}

fn dominoes(top: &str) -> Puzzle {
    toml(&format!("{top}\n[[pieces]]\nset = 'dominoes'\ncount = 'any'"))
}

fn by_memo(puzzle: &Puzzle) -> u64 {
    let reduction = Reduction::new(puzzle).unwrap();
    let solver = Solver::new(reduction.problem()).threads(1).strategy(Strategy::Memo);
    solver.count().unwrap().count().unwrap().try_into().unwrap()
}

#[test]
fn dominoes_on_a_torus_give_oeis_a335586() {
    for (side, published) in [(4, 272), (6, 90_176), (8, 311_853_312)] {
        assert_eq!(
            by_memo(&dominoes(&format!("board = '{side}x{side}'\nwrap = 'both'"))),
            published
        );
    }
}

#[test]
fn fault_free_dominoes_give_oeis_a124997() {
    for (side, published) in [(6, 0), (8, 25_506), (10, 1_759_280_998)] {
        let puzzle = dominoes(&format!("board = '{side}x{side}'\nrules = ['fault-free']"));
        assert_eq!(by_memo(&puzzle), published);
    }
}

#[test]
fn pentominoes_with_no_crossroads() {
    let puzzle = |board| pentominoes(&format!("board = '{board}'\nrules = ['no-crossroads']"));
    let figures = ["6x10", "5x12", "4x15"].map(|board| distinct(&puzzle(board), Distinct::All));
    assert_eq!(figures, [563, 325, 238]);
    assert_eq!(count(&puzzle("6x10")), 2252);
}

#[test]
fn pentominoes_that_all_touch_the_edge() {
    let puzzle = pentominoes("board = '6x10'\nrules = ['touch-edge']");
    assert_eq!((distinct(&puzzle, Distinct::All), count(&puzzle)), (2, 8));
}

#[test]
fn pentominoes_in_two_trays() {
    for trays in ["'5x3', '5x9'", "'5x5', '5x7'"] {
        assert_eq!(distinct(&pentominoes(&format!("boards = [{trays}]")), Distinct::All), 1);
    }
    // No tiling by different pieces is symmetric, so each class has all 4 * 4 * 2 images.
    let equal = pentominoes("boards = ['5x6', '6x5']");
    assert_eq!((count(&equal), distinct(&equal, Distinct::All)), (64, 2));
}

#[test]
fn two_pentominoes_either_touch_or_do_not() {
    let counts = ["must_touch", "must_not_touch"].map(|key| {
        distinct(&pentominoes(&format!("board = '4x15'\n{key} = [['F', 'L']]")), Distinct::All)
    });
    assert!(counts[0].min(counts[1]) > 0);
    assert_eq!(counts[0] + counts[1], 368);
}

#[test]
fn the_same_cells_are_one_placement_whichever_way_round() {
    assert_eq!(count(&dominoes("board = '1x2'\nwrap = 'columns'")), 1);
    assert_eq!(count(&toml("board = '1x4'\nwrap = 'columns'\n[[pieces]]\nshape = '1x4'")), 1);
    assert_eq!(count(&toml("board = '2x2'\nwrap = 'both'\n[[pieces]]\nshape = '1x4'")), 0);
}

#[test]
fn too_many_symmetries_are_refused_but_do_not_stop_a_plain_count() {
    let puzzle = dominoes("boards = ['2x2', '2x2', '2x2', '2x2', '2x2']");
    let reduction = Reduction::new(&puzzle).unwrap();
    assert!(reduction.symmetry(Distinct::All).unwrap_err().cause().contains("too many symmetries"));
    let outcome =
        Solver::new(reduction.problem()).count_symmetric(&reduction.symmetry_for_counting());
    assert_eq!(outcome.unwrap().count(), Some(32u32.into()));
}
