//! `verify` and `explain`.

use crate::support::{Folder, polycover, polycover_with};

const TETROMINOES: &str = "--board 4x5 --pieces tetrominoes";

#[test]
fn what_solve_prints_is_valid_for_every_kind_of_example() {
    for name in ["soma", "hexiamonds", "tetrahexes", "chequered", "half-solved", "paving"] {
        for form in ["", "--json"] {
            let answers =
                polycover(&format!("solve examples/{name}.toml --limit 3 {form}")).answer();
            let verdict = polycover_with(&format!("verify examples/{name}.toml -"), answers);
            assert_eq!(verdict.answer(), "valid", "{name}");
        }
    }
}

#[test]
fn flags_may_stand_between_the_file_and_the_answer() {
    let answer = polycover("solve examples/calendar.toml --close May,1").answer();
    let verdict = polycover_with("verify examples/calendar.toml --close May,1 -", answer);
    assert_eq!(verdict.answer(), "valid");
    polycover("verify --board 1x2 --pieces dominoes").refuses("ANSWER");
    polycover("verify examples/soma.toml - --board 1x2 --pieces dominoes").refuses("--board");
}

#[test]
fn a_wrong_answer_exits_1_and_an_unreadable_one_2() {
    let verify = "verify --board 1x4 --pieces dominoes --count 2 -";
    assert!(polycover_with(verify, "aab.").exits(1).stdout.ends_with("\n##SG\n"));
    let summary = polycover_with(&format!("{verify} --json"), "aab.").exits(1).summary();
    assert_eq!(summary["status"], "invalid");
    polycover_with(verify, "").refuses("standard input: there is no answer");
    polycover_with(verify, b"aa\n\xff").refuses("standard input:2:");
    polycover("verify examples/soma.toml").refuses("ANSWER");
    polycover("verify - -").refuses("only one");
}

#[test]
fn an_answer_saved_on_windows_reads_like_a_clean_one() {
    let text = "\u{feff}ab \r\nab\r\n\r\n";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &utf16] {
        let verdict = polycover_with("verify --board 2x2 --pieces dominoes --count 2 -", bytes);
        assert_eq!(verdict.answer(), "valid");
    }
}

#[test]
fn a_model_of_an_exported_puzzle_is_read_back() {
    // A 2x2 board has four dominoes, and two of the sixteen sets of them are tilings.
    let is_tiling = |bits: &u32| {
        let literals = (0..4).map(|n| if bits >> n & 1 == 1 { n + 1 } else { -n - 1 });
        let model = format!("SAT\n{:?}\n", literals.collect::<Vec<i32>>());
        polycover_with("verify --board 2x2 --pieces dominoes --count any -", model).code == 0
    };
    let cnf = polycover("export --board 2x2 --pieces dominoes --count any --to cnf").answer();
    let satisfies = |bits: &u32| {
        let holds =
            |literal: i32| literal != 0 && (bits >> (literal.abs() - 1) & 1 == 1) == (literal > 0);
        cnf.lines().skip(2).all(|clause| clause.split(' ').any(|word| holds(word.parse().unwrap())))
    };
    let tilings: Vec<u32> = (0..16).filter(is_tiling).collect();
    assert_eq!((tilings.len(), tilings), (2, (0..16).filter(satisfies).collect()));
}

#[test]
fn a_certificate_is_valid_only_unchanged_and_for_a_hopeless_puzzle() {
    let folder = Folder::new();
    assert!(folder.run(&format!("explain {TETROMINOES} -o why")).answer().contains("modulo 2"));
    assert_eq!(folder.run(&format!("verify {TETROMINOES} why")).answer(), "valid");
    folder.run(&format!("verify {TETROMINOES} --count any why")).exits(1);
    folder.write("changed", folder.read("why").replace("[0,0]", "[0,1]"));
    folder.run(&format!("verify {TETROMINOES} changed")).exits(1);
    assert_eq!(polycover(&format!("explain {TETROMINOES} -o -")).stdout, folder.read("why"));
}

#[test]
fn explain_shows_a_solution_with_exit_1_and_writes_no_certificate() {
    let folder = Folder::new();
    let run = folder.run(&format!("explain {TETROMINOES} --count any -o why")).exits(1);
    assert!(!folder.path().join("why").exists());
    assert_eq!(
        polycover_with(&format!("verify {TETROMINOES} --count any -"), run.stdout).answer(),
        "valid"
    );
    assert_eq!(polycover_with("explain -", "a b\na\na b\n").exits(1).stdout, "2: a b\n");
}

#[test]
fn explain_gives_its_colouring_as_data() {
    let summary = polycover("explain examples/mutilated-chessboard.toml --json").exits(0).summary();
    assert_eq!(summary["status"], "unsolvable");
    let cells = summary["explanation"]["cells"].as_array().unwrap();
    let total: i64 = cells.iter().map(|cell| cell["weight"].as_i64().unwrap()).sum();
    assert_eq!((cells.len(), total.abs()), (62, 2));
}

#[test]
fn explain_that_is_stopped_claims_nothing() {
    let run = polycover("explain --board 5x15 --pieces Y-pentomino --count any --timeout 0");
    assert_eq!(run.exits(3).stdout, "");
}

#[test]
fn a_result_never_replaces_the_puzzle_it_came_from() {
    let (folder, puzzle) = (Folder::new(), "board = \"3x3\"\n[[pieces]]\nset = \"dominoes\"\n");
    folder.write("mine.toml", puzzle);
    for command in ["explain", "export --to dlx"] {
        folder.run(&format!("{command} mine.toml -o ./mine.toml")).refuses("this is the input");
        assert_eq!(folder.read("mine.toml"), puzzle);
    }
}

#[test]
fn a_right_answer_to_a_priced_problem_has_its_cost() {
    let folder = Folder::new();
    folder.write("p.dlx", "a b\na b |5\na |1\nb |3\n").write("free.dlx", "a b\na b\na\nb\n");
    folder.write("one", "2 3").write("both", "[2, 3]\n[1]\n").write("wrong", "1 2");
    assert_eq!(folder.run("verify p.dlx one").says("cost: 4\n").answer(), "valid");
    assert_eq!(folder.run("verify p.dlx one --json").summary()["cost"], 4);
    folder.run("verify p.dlx both").says("cost: 4 to 5\n");
    assert_eq!(
        folder.run("verify p.dlx both --json").summary()["cost_range"],
        serde_json::json!([4, 5])
    );
    assert_eq!(folder.run("verify p.dlx wrong").exits(1).stderr, "");
    assert_eq!(folder.run("verify free.dlx one").exits(0).stderr, "");
}

#[test]
fn a_tiling_has_a_cost_when_it_says_which_pieces_it_uses() {
    let folder = Folder::new();
    let entry = |name, shape, count, cost| {
        format!(
            "[[pieces]]\nname = '{name}'\nshape = '{shape}'\ncount = '{count}'\ncost = {cost}\n"
        )
    };
    let cost = |count, second_shape, answer: &str| {
        let stock = entry("p", "##", count, 10) + &entry("q", second_shape, count, 7);
        folder.write("p.toml", format!("board = '1x4'\n{stock}")).write("answer", answer);
        folder.run("verify p.toml answer --json").exits(0).summary()["cost"].as_i64()
    };
    assert_eq!(cost("any", "#", "aabc"), Some(24));
    assert_eq!(cost("1..1", "##", "aabb"), Some(17));
    assert_eq!(cost("any", "##", "aabb"), None);
    let named = r#"{"pieces": [{"name": "q", "cells": [[0, 0], [0, 1]]}, {"name": "q", "cells": [[0, 2], [0, 3]]}]}"#;
    assert_eq!(cost("any", "##", named), Some(14));
}
