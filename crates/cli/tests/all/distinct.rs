//! `--distinct` on `count` and `solve`.

use crate::support::{polycover, polycover_with};

#[test]
fn soma_counts_under_each_kind_of_symmetry() {
    for (flag, count) in [("", "11520"), ("--distinct", "240"), ("--distinct=rotation", "480")] {
        assert_eq!(polycover(&format!("count {flag} examples/soma.toml")).answer(), count);
        let listed = polycover(&format!("solve {flag} examples/soma.toml --all --json")).exits(0);
        assert_eq!(listed.summary()["count"], count);
    }
}

#[test]
fn a_limit_of_two_tells_whether_a_solution_is_unique() {
    let unique =
        |puzzle| polycover(&format!("solve {puzzle} --distinct --limit 2 --json")).summary();
    assert_eq!(unique("--board 2x3 --pieces L-tromino --count 2")["unique"], true);
    assert_eq!(unique("--board 3x20 --pieces pentominoes")["unique"], false);
    assert_eq!(unique("--board 30x30 --pieces dominoes --count any")["unique"], false);
}

#[test]
fn a_problem_without_a_board_has_no_distinct_count() {
    polycover_with("count - --distinct", "a b\na b\n").refuses("no board");
    polycover("count examples/soma.toml --distinct=mirror").refuses("rotation");
}

#[test]
fn uniqueness_in_a_solid_is_only_about_filling_it() {
    let shell = r####"shape = "###\n###\n###\n\n###\n#.#\n###\n\n###\n###\n###""####;
    let sealed = format!("board = '3x3x3'\n[[pieces]]\n{shell}\n[[pieces]]\nshape = '1x1x1'\n");
    polycover_with("solve - --limit 2 --distinct", sealed)
        .says("unique; this is about filling the shape");
    let flat = polycover("solve --board 1x2 --pieces dominoes --limit 2");
    assert_eq!(flat.stderr, "note: the solution is unique\n");
}

#[test]
fn a_refusal_names_the_flag_that_it_is_about() {
    polycover_with("solve - --all --distinct", "a b\na b\n").refuses("--distinct: ");
    let entry = |shape, count| format!("[[pieces]]\nshape = \"{shape}\"\ncount = {count}\n");
    let stock = [entry(r"###\n#..", 2), entry(r"###\n..#", 1), entry(r"###\n..#", 1)].concat();
    let puzzle = format!("board = '4x4'\nmoves = 'rotate'\n{stock}");
    polycover_with("count - --distinct", puzzle).refuses("--distinct=rotation");
}
