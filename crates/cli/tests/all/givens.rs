//! `--force` and `--forbid`.

use serde_json::json;

use crate::support::{Folder, polycover};

/// Option 1 has no primary item. The solutions are 2 3 4, 2 6, 4 5 and 7, at costs 3, 2, 6 and 9.
const PROBLEM: &str = "a b c | x\nx\na |1\nb |1\nc |1\na b |5\nb c |1\na b c |9\n";

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("p.dlx", PROBLEM);
    folder
}

#[test]
fn every_search_takes_them_by_the_file_s_numbers() {
    let folder = folder();
    for (givens, count) in
        [("", "4"), ("--force 2", "2"), ("--forbid 1,2", "2"), ("--force 2,5", "0")]
    {
        assert_eq!(folder.run(&format!("count p.dlx {givens}")).answer(), count);
        let exported = folder.run(&format!("export p.dlx --to dlx {givens}")).answer();
        assert_eq!(folder.write("q.dlx", exported).run("count q.dlx").answer(), count);
    }
    for (command, code) in
        [("solve", 0), ("solve --all", 0), ("sample", 0), ("best", 0), ("explain", 1)]
    {
        let run = folder.run(&format!("{command} p.dlx --force 4 --forbid 3")).exits(code);
        assert_eq!(run.stdout, "4: c |1\n5: a b |5\n", "{command}");
    }
    assert_eq!(folder.run("best p.dlx --forbid 6 --json").summary()["cost"], 3);
    assert_eq!(folder.run("estimate p.dlx --forbid 7 --json").summary()["count"], "3");
}

#[test]
fn a_number_that_names_no_usable_option_is_refused() {
    let folder = folder();
    folder
        .run("solve p.dlx --force 0")
        .refuses("--force: there is no option 0; they run from 1 to 7");
    folder.run("solve p.dlx --forbid 8").refuses("--forbid: there is no option 8");
    folder.run("solve p.dlx --force 1").refuses("option 1 has no primary item");
    polycover("count examples/soma.toml --force 1").refuses("pin its pieces");
}

#[test]
fn stored_counts_belong_to_their_givens() {
    let folder = folder();
    assert_eq!(folder.run("count p.dlx --force 2 --checkpoint saved").answer(), "2");
    for other in ["", "--forbid 2", "--force 4"] {
        folder.run(&format!("count p.dlx {other} --checkpoint saved")).refuses("another problem");
    }
    folder.run("count p.dlx --force 2,2 --checkpoint saved").exits(0).says("resuming");

    folder.run("split p.dlx --forbid 7 --jobs 2 -o jobs").exits(0);
    folder.run("split p.dlx --jobs 2 -o jobs").refuses("another split");
    folder.run("split jobs/1.job --force 2 --jobs 2 -o jobs").refuses("already says");
    folder.run("work jobs/1.job").exits(0);
    folder.run("work jobs/2.job").exits(0);
    assert_eq!(folder.run("merge jobs").answer(), "3");
}

#[test]
fn a_certificate_holds_only_under_its_givens() {
    let folder = folder();
    folder.run("explain p.dlx --force 3 --forbid 4 -o why.json").exits(0);
    folder.run("verify p.dlx why.json --force 3 --forbid 4").exits(0).says("under these");
    for fewer in ["", "--force 3", "--forbid 4", "--force 4 --forbid 3"] {
        folder.run(&format!("verify p.dlx why.json {fewer}")).exits(1);
    }
}

#[test]
fn verify_holds_an_answer_to_them() {
    let folder = folder();
    folder.write("answer", "2: a |1\n6: b c |1\n");
    folder.run("verify p.dlx answer --force 6 --forbid 7").exits(0);
    let run = folder.run("verify p.dlx answer --force 7 --forbid 6 --json").exits(1);
    let fault = |message| json!({"kind": "option", "message": message, "cells": []});
    let expected =
        [fault("option 7 is forced, but not taken"), fault("option 6 is forbidden, but taken")];
    assert_eq!(run.json()[0]["faults"], json!(expected));
}
