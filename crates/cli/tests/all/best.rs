//! The few cheapest solutions, and what a stopped search has.

use crate::support::{Folder, polycover, polycover_with};

const PROBLEM: &str = "a b\na b |5\na |1\nb |3\nb |9\n";

#[test]
fn the_cheapest_few_come_in_order_with_their_costs_and_verify() {
    let run = polycover_with("best - --limit 9 --json", PROBLEM).exits(0);
    let costs = Vec::from_iter(run.json().iter().map(|line| line["cost"].as_i64().unwrap()));
    assert_eq!(costs, [4, 5, 10, 4]);
    let summary = run.summary();
    assert_eq!([&summary["best_cost"], &summary["bound"], &summary["solutions"]], [4, 4, 3]);
    let folder = Folder::new();
    folder.write("p.dlx", PROBLEM).write("answer.json", &run.stdout);
    folder.run("verify p.dlx answer.json").exits(0);
    polycover_with("best - --limit 2", PROBLEM).exits(0).says("cost: 4").says("cost: 5");
}

#[test]
fn a_stopped_search_names_its_best_and_its_bound_and_prints_only_when_asked() {
    let problem = polycover("generate priced 1000 queens 60").answer();
    let run =
        |more| polycover_with(&format!("best - --timeout 0.6 --json {more}"), &problem).exits(3);
    let quiet = run("").says("no solution costs less than");
    assert_eq!(quiet.json().len(), 1);
    let lines = run("--so-far").says("the cheapest found costs").json();
    let [solution, summary] = &lines[..] else { panic!("{lines:?}") };
    assert_eq!(solution["cost"], summary["best_cost"]);
    assert!(summary["bound"].as_i64() < summary["best_cost"].as_i64() && summary["cost"].is_null());
}
