//! `--apart`, boxes, plans in `verify`, and BurrTools files with solutions.

use serde_json::json;

use crate::support::{Folder, polycover, polycover_with};

/// A cube in a closed shell.
const LOCKED: &str = "board = '3x3x3'
[[pieces]]
shape = '''###\n###\n###\n\n###\n#.#\n###\n\n###\n###\n###'''
[[pieces]]
shape = '1x1x1'";

/// A cube under a lid, two steps from the hole.
const TUBE: &str = "board = '#??'
grid = 'cube'
box.top = '##.'
[[pieces]]
name = 'A'
shape = '1x1x1'";

/// One assembly with more states than any search could visit: beads in a closed tube.
pub(crate) fn beads() -> String {
    let board = "#".repeat(20) + &"?".repeat(60);
    format!("board = '{board}'\ngrid = 'cube'\nbox = {{}}\n[[pieces]]\nshape = '#'\ncount = 20")
}

#[test]
fn the_note_on_a_unique_solid_names_the_flag_that_knows_better() {
    let unique = polycover_with("solve - --limit 2 --distinct", LOCKED).exits(0);
    unique.says("unique; this is about filling the shape").says("--apart");
    polycover_with("solve - --apart", LOCKED).exits(1).says("fill the shape, but never so that");
    let count = polycover_with("count - --apart --json", LOCKED).exits(0).summary();
    assert_eq!((&count["count"], &count["levels"]), (&json!("0"), &json!({})));
}

#[test]
fn a_solution_has_its_level_and_plan_and_the_summary_has_levels() {
    let lines = polycover_with("solve - --apart --all --json", TUBE).exits(0).json();
    let plan = json!([
        {"pieces": [1], "step": [0, 0, 2]},
        {"pieces": [1], "step": [1, 0, 0], "removes": true},
    ]);
    assert_eq!((&lines[0]["level"], &lines[0]["plan"]), (&json!([2]), &plan));
    assert_eq!((&lines[1]["levels"], &lines[1]["count"]), (&json!({"2": "1"}), &json!("1")));
    let text = polycover_with("solve - --apart", TUBE).answer();
    assert!(text.ends_with("\n\nlevel 2\n1. move A right 2\n2. remove A up"), "{text}");
}

#[test]
fn the_highest_level_comes_with_the_levels_of_all() {
    let anywhere = TUBE.replace("#??", "???");
    let lines = polycover_with("solve - --apart --highest --json", anywhere).exits(0).json();
    assert_eq!(
        (&lines[0]["level"], &lines[1]["levels"]),
        (&json!([2]), &json!({"1": "1", "2": "2"}))
    );
}

#[test]
fn each_side_of_a_box_opens_where_it_is_drawn() {
    // The cube is in the first layer, row and column of a block of 2x3x4.
    let level = |side: &str| {
        let board = "#???\n????\n????\n\n????\n????\n????";
        let puzzle = format!("board = '''{board}'''\nbox.{side}\n[[pieces]]\nshape = '#'");
        polycover_with("solve - --apart", puzzle)
            .answer()
            .split("level ")
            .nth(1)
            .unwrap()
            .to_owned()
    };
    for (side, last) in [
        ("bottom = '.###/####/####'", "down"),
        ("top = '.###/####/####'", "up"),
        ("back = '####/.###'", "back"),
        ("front = '####/.###'", "front"),
        ("left = '###/.##'", "left"),
        ("right = '###/.##'", "right"),
        ("top = 'open'", "up"),
    ] {
        assert_eq!(level(side), format!("1\n1. remove A {last}"), "{side}");
    }
    assert!(level("right = '##./###'").starts_with("3\n"));
}

#[test]
fn a_bad_box_is_refused_on_its_line() {
    for (side, cause) in [
        ("top = '##'", ":3:11: `top` needs a drawing of 1x3"),
        ("top = '#x#'", ":3:13: a side is"),
        ("lid = 'open'", "unknown key `lid`"),
    ] {
        polycover_with("count -", TUBE.replace("top = '##.'", side)).refuses(cause);
    }
}

#[test]
fn what_cannot_be_taken_apart_is_refused_by_name() {
    for (input, cause) in [
        ("examples/pentominoes.toml", "--apart: pieces on the square grid simply lift out"),
        ("examples/kanoodle-pyramid.toml", "not pieces on the sphere grid"),
        ("--board 5x5x6 --pieces dominoes --count any", "could have 75 pieces, and at most 64"),
        ("--board 2x2x4 --pieces dominoes --count any --wrap columns", "a board that wraps"),
    ] {
        polycover(&format!("count {input} --apart")).refuses(cause);
    }
    polycover_with("solve - --apart", "a\na\n").refuses("no pieces to slide");
}

#[test]
fn verify_replays_a_plan_and_names_the_first_move_that_collides() {
    let folder = Folder::new();
    let grid = folder.write("tube.toml", TUBE).run("solve tube.toml").answer();
    let verify =
        |plan: &str| folder.write("plan", format!("{grid}\n{plan}\n")).run("verify tube.toml plan");
    verify("Move A right\n\n- move b left 1\n3) REMOVE A up.")
        .exits(0)
        .says("the plan takes it apart");
    for (plan, fault) in [
        (
            "move A right 1\nmove A right 2\nmove A up 9",
            "move 2 collides: going right, `A` runs into `b` at step 2",
        ),
        ("remove A up", "move 1 collides: going up"),
        ("move A right 2", "the plan removes nothing"),
        (
            "move A right 2\nremove A up\nmove A b up",
            "move 3 takes `b` with `A`, which have parted",
        ),
    ] {
        let run = verify(plan).exits(1);
        assert!(run.stdout.contains(fault), "{run:?}");
    }
    verify("move A north 2").refuses("plan:12: `north` is no direction");
    verify("move Q right 2").refuses("no piece has the label `Q`");
    verify("1. mvoe A right 2").refuses("a move is written as");
}

#[test]
fn the_examples_have_the_figures_of_burrtools_and_keep_them_when_exported() {
    let folder = Folder::new();
    let boxed = json!({"1": "4", "5": "1"});
    for (name, assemblies, apart, levels) in
        [("burr", "8", 1, json!({"5": "1"})), ("boxed", "72", 5, boxed)]
    {
        let export =
            format!("export examples/{name}.toml --to xmpuzzle --solutions 9 --distinct --apart");
        let file = polycover(&export).answer();
        assert_eq!(file.matches("<separation>").count(), apart);
        folder.write("a.xmpuzzle", file);
        assert_eq!(folder.run("count a.xmpuzzle --distinct").answer(), assemblies);
        let summary = folder.run("count a.xmpuzzle --distinct --apart --json").summary();
        assert_eq!(summary["levels"], levels);

        let plans = polycover(&format!("solve examples/{name}.toml --apart --all")).answer();
        polycover_with(&format!("verify examples/{name}.toml -"), plans).exits(0).says("plan");
    }
}

#[test]
fn a_picture_has_a_panel_for_each_move() {
    let folder = Folder::new();
    folder.write("tube.toml", TUBE).run("solve tube.toml --apart -o plan.svg").exits(0);
    let svg = folder.read("plan.svg");
    assert!(
        [">level 2<", ">1. move A right 2<", ">2. remove A up<"]
            .iter()
            .all(|words| svg.contains(words))
    );
}
