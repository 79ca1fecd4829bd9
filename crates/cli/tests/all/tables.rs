//! `table`, `certain` and `cards`: their forms of output, their files and their refusals.

use serde_json::json;

use crate::support::{Folder, polycover, polycover_with};

const DOMINOES: &str = "--pieces dominoes --count any";

/// Dominoes on a row of five cells, less the one that a case closes.
const ROW: &str = "board = '1x5'\nlabels = '=a b,c <d> e f'\ncases = [['=a', 'b,c', '<d>']]\n\
                   [[pieces]]\nset = 'dominoes'\ncount = 2\n";

#[test]
fn rows_are_csv_or_json_and_labels_stay_text() {
    let folder = Folder::new();
    let csv = folder.write("row.toml", ROW).run("table row.toml --by cases -o map.svg").answer();
    assert_eq!(csv, "case,count\n'=a,1\n\"b,c\",0\n<d>,1");
    assert!(folder.read("map.svg").contains(">&lt;d&gt;</text>"));
    let lines = folder.run("table row.toml --by cases --json").exits(0).json();
    assert_eq!(
        lines[..2],
        [json!({"case": "=a", "count": "1"}), json!({"case": "b,c", "count": "0"})]
    );
    assert_eq!((&lines[3]["status"], &lines[3]["rows"]), (&json!("solved"), &json!(3)));
    assert_eq!(polycover_with("table - --by cost", "a\na |-2\n").answer(), "case,count\n-2,1");
    let none = polycover(&format!("table --board 1x3 {DOMINOES} --by pieces")).says("no solution");
    assert_eq!(none.answer(), "case,count");
}

#[test]
fn rows_that_come_apart_have_their_level() {
    let table = "table --board 2x2x2 --pieces dicubes --count any --by pieces --apart";
    assert!(polycover(table).answer().ends_with("*4,9,1"));
    assert_eq!(polycover(&format!("{table} --json")).json()[0]["level"], 1);
    polycover(&format!("table --board 2x2 {DOMINOES} --by pieces --apart")).refuses("--apart");
}

#[test]
fn a_strip_in_a_file_gives_a_b_file_and_a_recurrence() {
    let folder = Folder::new();
    folder.write("strip.toml", "board = '2xN' # N\n[[pieces]]\nset = 'dominoes'\ncount = 'any'\n");
    let table = "table strip.toml --by length --to";
    let summary = folder.run(&format!("{table} 4 --recurrence --json -o b.txt")).exits(0).summary();
    assert_eq!(folder.read("b.txt"), "1 1\n2 2\n3 3\n4 5\n");
    assert_eq!((&summary["coefficients"], &summary["proved"]), (&json!(["1", "1"]), &json!(true)));
    assert_eq!(folder.run(&format!("{table} 2 -o -")).answer(), "1 1\n2 2");
    folder.run(&format!("{table} 30 --recurrence --distinct")).exits(0).says("is a guess");
    folder.run(&format!("{table} 5 --recurrence --distinct")).exits(0).says("no linear recurrence");
}

#[test]
fn what_makes_no_table_is_refused_before_any_row() {
    let folder = Folder::new();
    folder.write("row.toml", ROW).write("a.dlx", "a\na\n");
    for (arguments, cause) in [
        ("table row.toml --by date", "give cases, pieces"),
        ("table row.toml --by piece:Q", "unknown piece `Q`"),
        ("table row.toml --by length", "--to"),
        ("table row.toml --by length --to 3", "one side N"),
        ("table row.toml --by cases --to 3", "go with --by length"),
        ("table row.toml --by cost -o map.svg", "heat map"),
        ("table row.toml --by cases -o map.txt", ".svg or .png"),
        ("table row.toml --by cases -o row.toml", "this is the input"),
        ("table --board 2x2 --pieces dominoes --by cases", "no `cases`"),
        ("table --board 2xN --pieces dominoes --by length --to 3 -o b.png", "b-file"),
        ("table a.dlx --by pieces", "only a puzzle"),
        ("table a.dlx --by option --distinct", "--distinct"),
        ("certain a.dlx -o a.svg", "no board"),
        ("cards a.dlx", "only a puzzle"),
        ("cards row.toml -o cards.doc", ".pdf"),
        ("cards row.toml --close e --limit 10001", "limit is 10000"),
        ("cards --board 2x2 --pieces dominoes --count 2 --clues cells", "copies of a piece"),
    ] {
        folder.run(arguments).refuses(cause);
    }
}

#[test]
fn certain_lists_both_kinds_or_says_that_there_is_no_solution() {
    let lines = polycover_with("certain - --json", "a b c\na\nb\nb\na b\nb c\nc\na c b\n").json();
    assert_eq!((lines.len(), &lines[0]["sometimes"]), (1, &json!(7)));
    let lines = polycover_with("certain - --json --forbid 3", "a b\na\nb\na b\n").json();
    assert_eq!(
        lines[1..3],
        [json!({"case": "2", "used": "always"}), json!({"case": "3", "used": "never"})]
    );
    polycover("certain examples/mutilated-chessboard.toml").exits(1).says("no solution");
}

#[test]
fn each_card_is_a_puzzle_file_with_its_answer_alone() {
    let folder = Folder::new();
    folder
        .write("p.toml", "board = '4x5'\n[[pieces]]\nset = 'pentominoes:LPUYVT'\ncount = '0..1'\n");
    for (clues, booklet, start) in [("pieces", "b.html", "<!DOCTYPE"), ("cells", "b.svg", "<svg")] {
        let arguments = format!("cards p.toml --limit 3 --clues {clues} --json -o {booklet}");
        let mut cards = folder.run(&arguments).exits(0).json();
        assert_eq!(cards.pop().unwrap()["cards"], 3);
        assert!(cards.is_sorted_by_key(|card| card["tries"].as_u64()));
        assert!(folder.read(booklet).starts_with(start));
        for card in cards {
            let all =
                polycover_with("solve - --all --json", card["puzzle"].as_str().unwrap()).json();
            assert_eq!((all.len(), &all[0]), (2, &card["answer"]));
        }
    }
}
