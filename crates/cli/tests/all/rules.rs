//! Every job on a board that wraps, lies in trays or has rules.

use crate::support::{Folder, polycover};

/// A ring of six and a ring of four, in which a domino must touch a dot and dots stay apart.
/// The small ring takes a dot and a tromino, in 4 ways. The large one takes two dots and two
/// dominoes in 3 ways, two trominoes in 3, and one of each in 12.
const RINGS: &str = r#"
boards = ["1x6", "1x4"]
wrap = "columns"
must_touch = [["D", "o"]]
must_not_touch = [["o", "o"]]
pieces = [
    { name = "o", shape = "1x1", count = "any", cost = 1 },
    { name = "D", shape = "1x2", count = "any", cost = 1 },
    { name = "T", shape = "1x3", count = "any", cost = 1 },
]
"#;

#[test]
fn the_flags_give_the_published_figures() {
    let dominoes = |flags| polycover(&format!("count {flags} --pieces dominoes --count any"));
    assert_eq!(dominoes("--board 8x8 --wrap both").answer(), "311853312");
    assert_eq!(dominoes("--board 8x8 --rule fault-free").answer(), "25506");
    assert_eq!(polycover("count --board 5x5,5x7 --pieces pentominoes --distinct").answer(), "1");
    dominoes("--board 2x2x2 --rule no-crossroads").refuses("`no-crossroads`");
    polycover("count examples/soma.toml --wrap both").refuses("--wrap");
}

#[test]
fn every_job_keeps_to_the_rules() {
    let folder = Folder::new();
    folder.write("rings.toml", RINGS);
    for strategy in ["auto", "links", "bits", "memo"] {
        assert_eq!(folder.run(&format!("count rings.toml --strategy {strategy}")).answer(), "72");
    }
    assert_eq!(folder.run("count rings.toml --distinct").answer(), "3");
    assert_eq!(folder.run("best rings.toml --json").exits(0).summary()["cost"], 4);
    assert!(folder.run("estimate rings.toml").answer().contains("72"));
    for job in
        ["solve --all", "solve --all --json", "solve --strategy learn", "sample --limit 9", "best"]
    {
        folder.write("answer", folder.run(&format!("{job} rings.toml")).answer());
        assert_eq!(folder.run("verify rings.toml answer").answer(), "valid", "{job}");
    }
    for format in ["dlx", "toml"] {
        folder.run(&format!("export rings.toml --to {format} -o again.{format}")).exits(0);
        assert_eq!(folder.run(&format!("count again.{format}")).answer(), "72");
    }
}

#[test]
fn a_distinct_count_on_a_torus_is_saved_and_split() {
    let (folder, torus) =
        (Folder::new(), "--board 6x6 --wrap both --pieces dominoes --count any --distinct");
    let listed = folder.run(&format!("solve {torus} --all --json")).exits(0).summary();
    let listed = listed["count"].as_str().unwrap();
    assert_eq!(folder.run(&format!("count {torus} --checkpoint saved")).answer(), listed);
    folder
        .run(&format!("count {} --checkpoint saved", torus.replace("both", "rows")))
        .refuses("another problem");
    folder.run(&format!("split {torus} --jobs 2 -o jobs")).exits(0);
    for job in folder.run("merge jobs --pending").answer().lines() {
        folder.run(&format!("work {job}")).exits(0);
    }
    assert_eq!(folder.run("merge jobs").answer(), listed);
}

#[test]
fn a_certificate_for_a_rule_fails_without_the_rule() {
    let (folder, bare) = (Folder::new(), "--board 6x6 --pieces dominoes --count any");
    let why = folder.run(&format!("explain {bare} --rule fault-free -o why.json")).answer();
    assert!(why.contains("keeps to the rules"), "{why}");
    assert_eq!(folder.run(&format!("verify {bare} --rule fault-free why.json")).answer(), "valid");
    folder.run(&format!("verify {bare} why.json")).exits(1);
}

#[test]
fn large_rules_and_groups_are_built_within_a_timeout() {
    let folder = Folder::new();
    let top = "wrap = 'both'\nrules = ['no-crossroads', 'fault-free']\nmust_touch = [['F', 'L']]";
    folder.write(
        "large.toml",
        format!("board = '30x30'\n{top}\n[[pieces]]\nset = 'pentominoes'\ncount = 'any'"),
    );
    folder.run("count large.toml --distinct --timeout 0.1 --threads 1").exits(3).says("time limit");
}
