//! `bench --race`. The peers are scripts that state their own times, so no test depends on a clock.

use std::os::unix::fs::PermissionsExt;

use crate::support::{Folder, Run, polycover};

const POLYCOVER: &str = env!("CARGO_BIN_EXE_polycover");

/// A race on two rows, among peers that give the count and the time that they are told to.
fn race(table: &str, flags: &str) -> Run {
    let folder = Folder::new();
    let summary = r#"{\"status\":\"$1\",\"count\":\"$2\",\"seconds\":$3,\"cpu_seconds\":$3}"#;
    folder.write("say", format!("#!/bin/sh\necho \"{summary}\"\n"));
    std::fs::set_permissions(folder.path().join("say"), PermissionsExt::from_mode(0o755)).unwrap();
    let file = r#"
        solver.steady = { program = "say", args = ["solved", "{count}", "2"] }
        solver.uneven = { program = "say", args = ["solved", "{count}", "{time}"] }
        solver.seeded = { program = "say", args = ["solved", "{count}", "1{seed}"] }
        solver.stuck = { program = "say", args = ["stopped", "0", "6"] }
        solver.liar = { program = "say", args = ["solved", "5", "1"] }
        solver.narrow = { program = "say", args = ["solved", "5", "1"], takes = ["colours"] }
        solver.away = { program = "away" }
        row = [
            { group = "g", name = "four", recipe = "queens 4", answer = "2", fill = { count = "2", time = "1" } },
            { group = "g", name = "six", recipe = "queens 6", answer = "4", fill = { count = "4", time = "16" } },
        ]
        [[table]]
        name = "t"
        rows = ["g"]
    "#;
    folder.write("r.toml", format!("{file}{table}"));
    folder.run(&format!("bench --race r.toml --peers . {flags}"))
}

#[track_caller]
fn assert_lines(text: &str, lines: &[&str]) {
    for line in lines {
        assert!(text.lines().any(|own| own == *line), "no {line:?} in:\n{text}");
    }
}

#[test]
fn ratios_get_their_mean_and_worst_row_with_and_without_grace() {
    let table = r#"columns = [{ name = "uneven" }, { name = "steady" }]
        ratios = [{ of = "uneven", over = "steady", grace = true, lower_is_better = true }]"#;
    let expected = [
        "| four | 1.00 s | 2.00 s | 0.500× | 0.500× |",
        "| six | 16.0 s | 2.00 s | 8.00× | 2.00× |",
        "| uneven / steady | g, 2 of 2 | 2.00× | 8.00× (six) |",
        "| uneven / steady, 12.0 s of grace | g, 2 of 2 | 1.00× | 2.00× (six) |",
    ];
    assert_lines(&race(table, "--grace 12000").answer(), &expected);
    assert!(!race(table, "--only si").answer().contains("four"));
    assert!(!race(table, "--skip six").answer().contains("six"));
}

#[test]
fn the_fastest_peer_that_is_there_and_able_counts() {
    let table = r#"columns = [
        { name = "peer", solvers = ["away", "narrow", "stuck", "uneven", "steady"] },
        { name = "stuck" },
        { name = "uneven" },
        { name = "either", best_of = ["stuck", "uneven"] },
    ]
    ratios = [{ of = "stuck", over = "peer" }]"#;
    let expected = [
        "| four | 1.00 s (uneven) | >6.00 s | 1.00 s | 1.00 s (uneven) | >6.00× |",
        "| six | 2.00 s (steady) | >6.00 s | 16.0 s | 6.00 s to 16.0 s (uneven) | >3.00× |",
        "| stuck / peer | g, 2 of 2 | >4.24× | >3.00× (six) |",
        "- away is absent",
    ];
    assert_lines(&race(table, "").answer(), &expected);
}

#[test]
fn a_count_takes_its_best_run_unless_the_median_over_seeds_is_asked_for() {
    let columns = r#"columns = [{ name = "seeded", show = ["slowest"] }]"#;
    let median = format!("median = true\n{columns}");
    assert_lines(&race(columns, "").answer(), &["| four | 10.0 s, slowest 10.0 s |"]);
    assert_lines(&race(&median, "").answer(), &["| four | 12.0 s, slowest 14.0 s |"]);
    assert_lines(&race(&median, "--repeats 3").answer(), &["| four | 11.0 s, slowest 12.0 s |"]);
}

#[test]
fn a_wrong_answer_fails_the_race_even_when_another_peer_is_right() {
    let table = r#"columns = [{ name = "peer", solvers = ["liar", "steady"] }]"#;
    race(table, "").exits(1).says("wrong answers: 2");
}

#[test]
fn with_fresh_seeds_the_first_answer_to_each_instance_is_expected_of_the_rest() {
    let table = |peer| {
        format!(
            "seeds = [7, 8, 9]\nruns = 3\ncolumns = [{{ name = \"auto\" }}, {{ name = \"{peer}\" }}]"
        )
    };
    assert!(race(&table("steady"), "").answer().contains("| six | "));
    race(&table("liar"), "").exits(1).says("wrong answers: 6");
}

#[test]
fn mistakes_in_a_race_are_refused() {
    let auto = r#"columns = [{ name = "auto" }]"#;
    for (table, flags, cause) in [
        ("colums = []", "", "r.toml: line 16: unknown field `colums`"),
        ("timeout = -1\ncolumns = []", "", "r.toml: line 16"),
        (
            r#"columns = [{ name = "dlx9" }]"#,
            "",
            r#"table "t": there is no solver or strategy "dlx9""#,
        ),
        (r#"columns = [{ name = "a", best_of = ["a"] }]"#, "", "no earlier column"),
        (r#"columns = [{ name = "auto" }, { name = "auto" }]"#, "", "two columns"),
        ("columns = []\nratios = [{ of = \"a\", over = \"b\" }]", "", "no column \"a\""),
        (r#"columns = [{ name = "auto", other_build = true }]"#, "", "--other"),
        (auto, "--tables u", "choose from t"),
        (auto, "--only five", "no row"),
        (auto, "--json", "cannot be used with"),
    ] {
        race(table, flags).refuses(cause);
    }
}

#[test]
fn the_races_in_the_repository_run() {
    let run = |file: &str, flags: &str| {
        polycover(&format!(
            "bench --race benches/races/{file}.toml --repeats 1 --timeout 60 {flags}"
        ))
        .answer()
    };
    let auto = run("auto", "--only tetrominoes-4x5");
    assert!(auto.contains("| links | bits | memo |") && !auto.contains("| symmetry |"), "{auto}");
    assert!(auto.contains("| auto / best | none, 1 of 1 |"), "{auto}");

    let builds =
        run("builds", &format!("--other {POLYCOVER} --only distinct-pentominoes-6x10,assignment"));
    for group in ["distinct", "wide-best"] {
        assert!(builds.contains(&format!("| this / other | {group}, 1 of 1 |")), "{builds}");
    }
    assert!(run("peers", "--tables none --only tetrominoes-4x5").contains("| tetrominoes-4x5 | "));
}

#[test]
fn the_race_of_taking_apart_reads_the_solutions_of_burrtools() {
    let folder = Folder::new();
    folder.write("burrTxt", "#!/bin/sh\necho '7 assemblies and 2 solutions found'\n");
    let program = folder.path().join("burrTxt");
    std::fs::set_permissions(program, PermissionsExt::from_mode(0o755)).unwrap();
    folder
        .run("export --board 2x2x2 --pieces dominoes --count 4 --to xmpuzzle -o a.xmpuzzle")
        .exits(0);
    let race = crate::support::root().join("benches/races/apart.toml");
    let table = folder.run(&format!("bench --race '{}' --peers . --burrtools .", race.display()));
    assert!(table.answer().contains("| BurrTools / polycover | burrtools, 1 of 1 |"));
}
