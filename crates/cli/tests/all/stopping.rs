//! Limits, interrupts and closed pipes.

use std::io::{BufRead, BufReader};
use std::process::Child;

use crate::support::{Run, command, polycover, root};

/// Far too many solutions to visit.
const ENDLESS: &str = "--board 20x20 --pieces dominoes --count any --strategy links --threads 1";

/// An endless listing that has printed its first line.
fn listing() -> Child {
    let mut child = command(&root(), &format!("solve {ENDLESS} --all --json")).spawn().unwrap();
    let mut stdout = BufReader::new(child.stdout.as_mut().unwrap());
    assert!(stdout.read_line(&mut String::new()).unwrap() > 0);
    child
}

#[test]
fn a_timeout_prints_no_count() {
    let run = polycover(&format!("count {ENDLESS} --timeout 0.05")).exits(3).says("time limit");
    assert_eq!(run.stdout, "");
    let summary = polycover(&format!("count {ENDLESS} --timeout 0.05 --json")).exits(3).summary();
    assert_eq!((summary["status"].as_str(), summary.get("count")), (Some("stopped"), None));
}

#[test]
fn taking_apart_is_stopped_and_never_said_to_fail() {
    let folder = crate::support::Folder::new();
    folder.write("beads.toml", crate::apart::beads());
    for search in ["count", "solve", "solve --highest", "export --to xmpuzzle --solutions 1"] {
        let run = folder.run(&format!("{search} beads.toml --apart --timeout 0.05"));
        assert!(!run.exits(3).says("time limit").stderr.contains("no solution"));
    }
    let run = folder.run("count beads.toml --apart --memory 1M --json").exits(3).says("memory");
    assert_eq!((run.summary().get("count"), run.summary().get("levels")), (None, None));
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let mut child = listing();
    drop(child.stdout.take());
    assert_eq!(Run::wait(child).exits(0).stderr, "");
}

#[cfg(unix)]
#[test]
fn an_interrupt_is_a_stop_and_still_gives_the_summary() {
    for name in ["INT", "TERM"] {
        let child = listing();
        crate::support::signal(&child, name);
        let run = Run::wait(child).exits(3).says("interrupted");
        let last = run.stdout.lines().last().unwrap();
        assert!(last.starts_with(r#"{"status": "stopped""#) && !last.contains("count"), "{last}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    for arguments in
        ["count --board 2x2 --pieces dominoes --count 2", "--help", "solve -h", "--version"]
    {
        let full = std::fs::File::options().write(true).open("/dev/full").unwrap();
        let child = command(&root(), arguments).stdout(full).spawn().unwrap();
        Run::wait(child).refuses("standard output");
    }
}

#[cfg(unix)]
#[test]
fn one_thread_keeps_to_one_core() {
    // `times` prints the shell's own user and system time, and then its children's.
    let script = format!(
        "'{}' solve --board 7x107 --pieces heptominoes --count 0..1 --threads 1 --timeout 0.5 \
         >/dev/null 2>&1; times",
        crate::support::BINARY
    );
    let start = std::time::Instant::now();
    let output = std::process::Command::new("sh").args(["-c", &script]).output().unwrap();
    let elapsed = start.elapsed().as_secs_f64();
    let seconds =
        |time: &str| time.trim_end_matches('s').split_once('m').unwrap().1.replace(',', ".");
    let times = String::from_utf8(output.stdout).unwrap();
    let busy: f64 =
        times.split_whitespace().skip(2).map(|t| seconds(t).parse::<f64>().unwrap()).sum();
    assert!(busy > 0.0 && busy < elapsed * 1.1 + 0.05, "{busy} s of CPU in {elapsed} s");
}
