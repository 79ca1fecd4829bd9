//! Under a limit on its mappings, a search takes a slower way rather than die.
#![cfg(target_os = "linux")]

use std::process::{Child, Command, Stdio};

use crate::support::{BINARY, Run};

fn start(limit: &str, arguments: &str) -> Child {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("ulimit {limit} && exec \"$0\" {arguments}"), BINARY]);
    shell.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

#[test]
fn tables_that_would_outgrow_the_limit_stay_within_it() {
    let count = "count --board 16x16 --pieces tetrominoes --count any --strategy memo --timeout 5";
    let runs = [start("-v 250000", count), start("-d 60000", &format!("{count} --memory 8G"))];
    for run in runs {
        Run::wait(run).exits(3).says("time limit");
    }
}

#[test]
fn threads_that_would_not_fit_are_not_started() {
    let count = "count --board 3x20 --pieces pentominoes --strategy links --threads 500";
    assert_eq!(Run::wait(start("-v 250000", count)).answer(), "8");
}
