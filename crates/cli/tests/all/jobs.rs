//! `count`, `sample`, `best`, `estimate` and `export`.

use std::collections::BTreeSet;

use serde_json::json;

use crate::support::{polycover, polycover_with};

#[test]
fn every_counting_strategy_gives_the_published_count() {
    for strategy in ["auto", "links", "bits", "memo"] {
        let command =
            format!("count --board 6x6 --pieces dominoes --count any --strategy {strategy}");
        assert_eq!(polycover(&command).answer(), "6728");
    }
}

#[test]
fn a_count_past_64_bits_is_exact_and_a_string_in_json() {
    let summary =
        polycover("count --board 14x14 --pieces dominoes --count any --json --timeout 60")
            .summary();
    assert_eq!(summary["count"], "112202208776036178000000");
    assert_eq!((&summary["status"], &summary["strategy"]), (&json!("solved"), &json!("memo")));
    assert!(summary["nodes"].is_u64() && summary["seconds"].is_f64());
}

#[test]
fn a_count_of_zero_is_an_answer() {
    assert_eq!(polycover("count --board 3x3 --pieces dominoes --count any").answer(), "0");
    let summary = polycover_with("count - --json", "a b c\na b\nb c\n").exits(0).summary();
    assert_eq!((&summary["status"], &summary["count"]), (&json!("unsolvable"), &json!("0")));
}

#[test]
fn one_file_serves_every_date_of_the_calendar() {
    assert_eq!(polycover("count examples/calendar.toml --close May,1").answer(), "57");
    assert_eq!(polycover("count examples/calendar.toml --close 1 --close may").answer(), "57");
    polycover("count examples/calendar.toml --close Mai,1").refuses("`Mai`");
}

#[test]
fn samples_repeat_with_a_seed_and_differ_without() {
    let command = "sample --board 8x8 --pieces dominoes --count any --limit 4 --json";
    let draws = |run: &crate::support::Run| run.json()[..4].to_vec();
    let first = polycover(command);
    assert_ne!(draws(&first), draws(&polycover(command)));
    let again = polycover(&format!("{command} --seed {}", first.summary()["seed"]));
    assert_eq!(draws(&first), draws(&again));
}

#[test]
fn samples_reach_every_solution() {
    let draws = polycover_with("sample - --limit 60 --seed 1", "a\na\na\na\n").answer();
    assert_eq!(BTreeSet::from_iter(draws.split("\n\n")), ["1: a", "2: a", "3: a"].into());
    polycover_with("sample -", "a b c\na b\nb c\n").exits(1).says("no solution");
}

#[test]
fn best_gives_the_cheapest_solution_and_its_cost() {
    let problem = "a b\na b |5\na |1\nb |3\n";
    assert_eq!(polycover_with("best -", problem).says("cost: 4").answer(), "2: a |1\n3: b |3");
    let run = polycover_with("best - --json", problem);
    assert_eq!(
        (&run.json()[0], &run.summary()["cost"]),
        (&json!({"options": [2, 3], "cost": 4}), &json!(4))
    );
    polycover_with("best -", "a b c\na b\nb c\n").exits(1);
}

#[test]
fn an_estimate_is_exact_when_counting_is_quick() {
    let command = "estimate --board 6x6 --pieces dominoes --count any";
    assert!(polycover(command).answer().starts_with("solutions  6728 exactly\nnodes"));
    assert_eq!(polycover(&format!("{command} --json")).summary()["estimate"], "6.7e3");
    assert_eq!(
        polycover("estimate --board 1x3 --pieces dominoes --json").exits(0).summary()["estimate"],
        "0"
    );
}

#[test]
fn a_strategy_that_cannot_do_the_job_says_so() {
    polycover_with("solve - --strategy memo", "a\na\n").refuses("`memo` cannot");
}

#[test]
fn exports_read_back_with_the_same_count() {
    for format in ["dlx", "toml"] {
        let command = format!("export --board 4x4 --pieces tetrominoes --count any --to {format}");
        assert_eq!(polycover_with("count -", polycover(&command).answer()).answer(), "117");
    }
    polycover_with("export - --to toml", "a\na\n").refuses("no puzzle file");
    polycover_with("export - --to dlx", "a\na |-1\n").refuses("negative");
}

#[test]
fn the_summary_and_the_trace_tell_what_did_the_work() {
    for job in ["solve", "solve --all", "count", "sample", "best"] {
        let command =
            format!("{job} --board 3x20 --pieces pentominoes --threads 1 --seed 1 --json");
        let (plain, traced) = (polycover(&command), polycover(&format!("{command} --trace")));
        assert!(
            traced.stderr.starts_with("trace: ") && !plain.stderr.contains("trace"),
            "{traced:?}"
        );
        let (plain, traced) = (plain.summary(), traced.summary());
        assert!(plain["method"].is_string() && plain["ticks"].as_u64() > Some(0), "{plain}");
        assert_eq!([&plain["method"], &plain["ticks"]], [&traced["method"], &traced["ticks"]]);
    }
}
