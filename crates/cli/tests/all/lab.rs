//! `bench` and `generate`.

use std::process::Stdio;

use crate::support::{Folder, Run, command, polycover, polycover_with, signal};

fn with_queens() -> Folder {
    let folder = Folder::new();
    folder.run("generate queens 6 -o q.dlx").answer();
    folder
}

#[test]
fn generated_problems_read_back_with_their_counts() {
    for (recipe, count) in [("queens 8 --shuffle --seed 3", "92"), ("tetrominoes-4x5", "0")] {
        let file = polycover(&format!("generate {recipe}")).answer();
        assert_eq!(polycover_with("count -", file).answer(), count);
    }
    polycover("generate queens eight").refuses("a whole number");
    polycover("generate kings 8").refuses("choose from queens");
}

#[test]
fn every_combination_of_settings_is_a_row() {
    let flags = "--strategies links,bits --rules default,first --threads 1,2 --repeats 1 --json";
    let lines = with_queens().run(&format!("bench q.dlx {flags}")).exits(0).json();
    let (summary, rows) = lines.split_last().unwrap();
    assert_eq!((&summary["status"], rows.len()), (&"solved".into(), 8));
    assert_eq!(rows[3]["solver"], "links/first@2");
    for row in rows {
        assert_eq!(row["count"], "4");
        assert!(row["nodes"].as_u64() > Some(4) && row["speedup"].is_f64(), "{row}");
        assert!(row["peak_bytes"].is_u64() || !cfg!(target_os = "linux"));
    }
}

#[test]
fn a_workers_first_solution_is_verified() {
    let run = polycover("bench --board 3x4 --pieces dominoes --count any --job first --json");
    assert_eq!(run.exits(0).json()[0]["verified"], true);
}

#[test]
fn a_timeout_is_a_row() {
    let table =
        polycover("bench --suite dominoes-12x12 --strategies links --timeout 0.05").answer();
    assert!(table.ends_with("timed out"), "{table}");
}

#[test]
fn polycover_itself_joins_as_an_outside_solver() {
    let solver =
        format!("--solver 'other={} count {{file}} --json'", env!("CARGO_BIN_EXE_polycover"));
    let csv = with_queens().run(&format!("bench q.dlx {solver} --baseline other --csv")).answer();
    assert!(csv.contains("\nq.dlx,count,other,solved,4,"), "{csv}");
}

#[test]
fn a_disagreement_fails_the_run_and_shows_in_every_report() {
    let folder = with_queens();
    let run = folder.run("bench q.dlx --solver 'liar=echo 5' -o r.html -o r.csv -o r.jsonl");
    run.exits(1).says("wrong or disputed");
    for report in ["r.html", "r.csv", "r.jsonl"] {
        assert!(folder.read(report).contains("liar found 5"), "{report}");
    }
}

#[test]
fn an_interrupt_keeps_the_finished_rows() {
    let folder = with_queens();
    let arguments = "bench q.dlx --suite dominoes-12x12 --strategies links --timeout 600 -o r.csv";
    let mut child = command(folder.path(), arguments).stdout(Stdio::piped()).spawn().unwrap();
    std::io::Read::read_exact(child.stdout.as_mut().unwrap(), &mut [0]).unwrap();
    signal(&child, "INT");
    Run::wait(child).exits(3);
    assert_eq!(folder.read("r.csv").lines().count(), 2);
}

#[test]
fn mistakes_are_refused() {
    let folder = with_queens();
    for (arguments, cause) in [
        ("", "--suite"),
        ("q.dlx missing.dlx", "missing.dlx"),
        ("--suite queens", "--list"),
        ("q.dlx --baseline dlx1", "links, bits, auto"),
        ("q.dlx --solver ./dlx1", "a name and a command"),
        ("q.dlx --solver x=./absent", "cannot start"),
        ("q.dlx --solver bits=true", "two solvers"),
        ("q.dlx -o report.pdf", ".html"),
        ("q.dlx -o nowhere/report.csv", "folder"),
        ("q.dlx --methods guess", "repair"),
        ("q.dlx --answers q.dlx", "q.dlx:1: the columns must include `file`"),
    ] {
        folder.run(&format!("bench {arguments}")).refuses(cause);
    }
}

#[test]
fn the_table_is_followed_by_its_terms() {
    let run = with_queens().run("bench q.dlx --strategies links --job first --timeout 30");
    run.exits(0).says("Winner: links. Baseline: links. Job: first. Timeout: 30 s.");
}

#[test]
fn a_report_never_replaces_the_input() {
    let folder = Folder::new();
    folder.write("f.csv", "1,0\n0,1\n").run("bench f.csv -o f.csv").refuses("this is the input");
    assert_eq!(folder.read("f.csv"), "1,0\n0,1\n");
}

#[test]
fn cheapest_solutions_are_checked_and_methods_run_beside_strategies() {
    let folder = Folder::new();
    folder.write("p.dlx", "a b\na |4\nb |2\na b |7\n");
    let lines = folder
        .run("bench p.dlx --job best --strategies auto --methods bound --json")
        .exits(0)
        .json();
    for (row, solver) in lines.iter().zip(["auto", "bound"]) {
        assert_eq!((&row["solver"], &row["cost"]), (&solver.into(), &6.into()));
        assert!(row["verified"] == true && row["ticks"].is_u64(), "{row}");
    }
}

#[test]
fn a_folder_of_knuths_files_is_held_to_its_table() {
    let folder = Folder::new();
    std::fs::create_dir_all(folder.path().join("set/mcc")).unwrap();
    folder.write("set/a.dlx", "a\na\na\n").write("set/notes.txt", "not a problem");
    folder
        .write("set/mcc/b.dlx-sharp", "#a 2|b\n#a b\nb\nb\n")
        .write("set/mcc/c.dlx-nonsharp", "#a b\n#a b\n");
    let table = |count: &str| {
        format!(
            "file\tsolutions\tby\na.dlx\t2\t\nmcc/b.dlx-sharp\t{count}\t\nmcc/c.dlx-nonsharp\t\t\n"
        )
    };
    let bench = |count| {
        folder
            .write("set/results.tsv", table(count))
            .run("bench set --strategies links --repeats 1 --json")
    };
    let counts: Vec<_> =
        bench("2").exits(0).json().iter().map(|row| row["count"].clone()).collect();
    assert_eq!(counts[..3], ["2", "2", "1"]);
    assert_eq!(bench("3").exits(1).json()[1]["fault"], "expected 3");
    bench("two").refuses("results.tsv:3: \"two\" is no count");
    std::fs::create_dir(folder.path().join("empty")).unwrap();
    folder.run("bench empty").refuses("no .dlx file");
}
