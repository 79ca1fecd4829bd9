//! Published numbers of solutions. Where a source counts up to symmetry and no solution is its own
//! image, its figure is multiplied by the number of symmetries.

use dlx::{Answer, Solver};
use polycover_polyform::Reduction;
use polycover_spec::BurrTools;

use crate::support::{count, example, short, toml};

#[test]
fn pentominoes_give_the_counts_of_polyform_puzzler() {
    assert_eq!(count(&short("3x20", "pentominoes", "1")), 2 * 4);
    assert_eq!(count(&example("scott")), 65 * 8);
}

#[test]
fn soma_has_240_solutions_in_48_positions() {
    assert_eq!(count(&example("soma")), 240 * 48);
}

#[test]
fn tetracubes_fill_two_layers_in_1390_ways_up_to_rotation() {
    assert_eq!(count(&short("2x4x4", "tetracubes", "1")), 1390 * 8);
}

#[test]
fn hexiamonds_give_the_counts_of_polyform_puzzler() {
    assert_eq!(count(&example("hexiamonds")), 156 * 4);
    assert_eq!(count(&short("4x9", "hexiamonds", "1")), 74 * 2);
    assert_eq!(count(&short("3x12", "hexiamonds", "1")), 0);
}

#[test]
fn tetrahexes_fill_a_parallelogram_but_no_triangle() {
    assert_eq!(count(&example("tetrahexes")), 9 * 2);
    let rows: Vec<String> = (0..7).map(|row| " ".repeat(row) + &"# ".repeat(7 - row)).collect();
    assert_eq!(count(&short(&rows.join("/"), "tetrahexes", "1")), 0);
}

#[test]
fn unlimited_stock_follows_the_oeis() {
    let series = |pieces: &str, boards: &[&str]| -> Vec<u64> {
        boards.iter().map(|board| count(&short(board, pieces, "any"))).collect()
    };
    assert_eq!(series("dominoes", &["2x2", "4x4", "6x6"]), [2, 36, 6728]); // A004003
    assert_eq!(series("trominoes", &["4x3", "4x6", "4x9"]), [23, 939, 41813]); // A233339
    assert_eq!(series("trominoes", &["5x3", "5x6"]), [62, 8342]); // A233340
    assert_eq!(series("tetrominoes", &["4x1", "4x4", "4x7"]), [1, 117, 9157]); // A174248
    assert_eq!(series("L-tetromino", &["4x2", "4x6", "4x12"]), [2, 42, 3432]); // A084480
    assert_eq!(series("fixed-tetrominoes", &["4x4"]), [117]);
    assert_eq!(series("one-sided-tetrominoes", &["4x4"]), [117]);
}

#[test]
fn one_file_serves_every_date_of_the_calendar() {
    let calendar = example("calendar");
    assert_eq!(count(&calendar.clone().close(["May", "1"]).unwrap()), 57);
    for month in "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(' ') {
        for day in 1..=31 {
            let date = calendar.clone().close([month, &day.to_string()]).unwrap();
            let reduction = Reduction::new(&date).unwrap();
            let outcome = Solver::new(reduction.problem()).threads(1).first().unwrap();
            assert!(matches!(outcome.answer, Answer::Solved(_)), "{month} {day}");
        }
    }
}

#[test]
fn the_examples_without_a_quick_count_have_a_solution() {
    for name in ["bedlam", "tetris-cube", "kanoodle", "chequered", "paving", "half-solved"] {
        let reduction = Reduction::new(&example(name)).unwrap();
        let outcome = Solver::new(reduction.problem()).threads(1).first().unwrap();
        assert!(matches!(outcome.answer, Answer::Solved(_)), "{name}");
    }
}

fn burrtools(shapes: &[&str], problem: &str) -> u64 {
    let voxel = |marks: &&str| {
        let length = marks.matches(['#', '+', '_']).count();
        format!(r#"<voxel x="{length}" y="1" z="1" type="0">{marks}</voxel>"#)
    };
    let shapes: String = shapes.iter().map(voxel).collect();
    let text = format!(
        r#"<puzzle version="2"><shapes>{shapes}</shapes>
        <problems><problem {problem}<result id="0"/></problem></problems></puzzle>"#
    );
    let puzzle = BurrTools::read(text.as_bytes()).unwrap().puzzle(1).unwrap();
    assert_eq!(toml(&puzzle.to_toml()), puzzle);
    count(&puzzle)
}

#[test]
fn burrtools_colours_tell_orientations_apart() {
    let problem = r#"><shapes><shape id="1"/><shape id="2"/></shapes>"#;
    assert_eq!(burrtools(&["###", "##", "#"], problem), 2);
    assert_eq!(burrtools(&["###", "#1#", "#"], problem), 4);
}

#[test]
fn burrtools_pairs_count_from_zero_and_equal_colours_need_one() {
    let problem =
        |pair: &str| format!(r#"><shapes><shape id="1"/></shapes><bitmap>{pair}</bitmap>"#);
    assert_eq!(burrtools(&["#2", "#1"], &problem(r#"<pair piece="0" result="1"/>"#)), 1);
    assert_eq!(burrtools(&["#2", "#1"], &problem(r#"<pair piece="1" result="0"/>"#)), 0);
    assert_eq!(burrtools(&["#1", "#1"], &problem("")), 0);
}

#[test]
fn burrtools_caps_holes_only_beside_a_range() {
    let capped = |cap: u32, stock: &str| {
        let problem = format!(r#"maxHoles="{cap}"><shapes><shape id="1" {stock}/></shapes>"#);
        burrtools(&["#++++", "#"], &problem)
    };
    assert_eq!([0, 1, 2, 3].map(|cap| capped(cap, r#"min="0" max="5""#)), [1, 5, 11, 15]);
    assert_eq!(capped(0, r#"count="2""#), 4);
}
