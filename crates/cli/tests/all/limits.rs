//! Every search command, on a large input, under each kind of limit.
//!
//! Lateness is measured in the processor time of a command that has one thread, so a busy machine
//! cannot make a prompt stop look late.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::Duration;

use serde_json::Value;
use wait4::Wait4;

use crate::support::{BINARY, Folder, polycover, signal};

/// The processor seconds that a command may still take once it should have stopped.
const MOMENT: f64 = 1.0;

/// `large.toml` has 590,000 placements, and each phase of a search of it takes a while.
const ON_THE_PUZZLE: &[&str] = &[
    "solve large.toml",
    "solve large.toml --all --distinct",
    "count large.toml",
    "count large.toml --distinct",
    "count large.toml --checkpoint saved",
    "sample large.toml",
    "best large.toml",
    "estimate large.toml",
    "explain large.toml",
    "table large.toml --by pieces",
    "certain large.toml",
    "cards large.toml",
    "split large.toml --jobs 1000 -o parts",
];

const ON_OTHER_INPUTS: &[&str] = &[
    "count beads.toml --apart",
    "work jobs/1.job",
    "table --board 9xN --pieces pentominoes --count any --by length --to 99",
    "cube cube.in --method cover",
    "tetris tetris.in",
    "mines analyze mines.txt",
    "mines strip strips.in --method cover",
];

fn searches() -> impl Iterator<Item = &'static str> {
    ON_THE_PUZZLE.iter().chain(ON_OTHER_INPUTS).copied()
}

fn inputs() -> Folder {
    let folder = Folder::new();
    let puzzle = "board = '100x100'\n[[pieces]]\nset = 'pentominoes'\ncount = 'any'\ncost = 1\n";
    let clues = format!("{}?\n{}?\n", "??".repeat(60), "?3".repeat(60)).repeat(60);
    folder.write("large.toml", puzzle).write("cube.in", "5 1 2 3").write("mines.txt", clues);
    folder.write("beads.toml", crate::apart::beads());
    folder.write("tetris.in", "99\n###\n#..\n#..\n\n99\n..#\n..#\n###\n\n1\n##\n##\n");
    folder.write("strips.in", format!("40\n{}", format!("{}\n", "3".repeat(20_000)).repeat(40)));
    folder.run("split --board 24x24 --pieces tetrominoes --count any --jobs 1 -o jobs").exits(0);
    folder
}

/// Starts a command from a shell that has run `preamble`.
fn start(folder: &Folder, preamble: &str, arguments: &str) -> Child {
    let _ = fs::remove_file(folder.path().join("saved"));
    let _ = fs::remove_dir_all(folder.path().join("parts"));
    let file = |name| File::create(folder.path().join(name)).unwrap();
    Command::new("sh")
        .args(["-c", &format!("{preamble}\nexec \"$0\" {arguments}"), BINARY])
        .current_dir(folder.path())
        .stdin(Stdio::null())
        .stdout(file("out"))
        .stderr(file("err"))
        .spawn()
        .unwrap()
}

#[derive(Debug)]
struct Ending {
    /// `None` when a signal killed it.
    code: Option<i32>,
    busy: f64,
    summary: Value,
    stderr: String,
}

impl Ending {
    fn of(folder: &Folder, child: Child) -> Self {
        let wait4::ResUse { status, rusage } = child.wait4().unwrap();
        let last = folder.read("out").lines().last().and_then(|line| line.parse().ok());
        Self {
            code: status.code(),
            busy: (rusage.utime + rusage.stime).as_secs_f64(),
            summary: last.unwrap_or_default(),
            stderr: folder.read("err"),
        }
    }

    /// Whether it answered or else stopped in good order, with a summary and no count.
    fn is_orderly(&self) -> bool {
        match self.code {
            Some(0 | 1) => self.summary["status"] != "stopped",
            Some(3) => self.summary["status"] == "stopped" && self.summary.get("count").is_none(),
            _ => false,
        }
    }
}

/// Waits until a child has had this much of a processor, and gives what it has had unless it ended.
fn when_busy_for(child: &Child, seconds: f64) -> Option<f64> {
    loop {
        let stat = fs::read_to_string(format!("/proc/{}/stat", child.id())).unwrap();
        let fields: Vec<&str> = stat.rsplit_once(") ").unwrap().1.split(' ').collect();
        let hundredths: f64 = fields[11..=12].iter().map(|time| time.parse::<f64>().unwrap()).sum();
        match fields[0] {
            "Z" => return None,
            _ if hundredths >= 100.0 * seconds => return Some(hundredths / 100.0),
            _ => thread::sleep(Duration::from_millis(5)),
        }
    }
}

#[track_caller]
fn assert_none(faults: Vec<String>) {
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn these_tests_know_every_command_that_searches() {
    let help = polycover("--help").answer();
    let listed = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    let mut commands: BTreeSet<&str> =
        listed.map_while(|line| line.split_whitespace().next()).collect();
    commands.retain(|name| polycover(&format!("help {name}")).stdout.contains("--trace"));
    // The searches of `mines` are a level down.
    commands.insert("mines");
    // `export` has no summary. Its search is that of `solve`, and `stopping` holds it.
    commands.remove("export");
    assert_eq!(commands, searches().filter_map(|line| line.split(' ').next()).collect());
}

#[test]
fn a_timeout_stops_every_search_at_once_and_the_seconds_are_true() {
    let (folder, mut faults) = (inputs(), Vec::new());
    for (search, timeout) in searches().flat_map(|search| [(search, 0.0), (search, 1.0)]) {
        let arguments = format!("{search} --threads 1 --json --timeout {timeout}");
        let end = Ending::of(&folder, start(&folder, "", &arguments));
        let seconds = end.summary["seconds"].as_f64().unwrap_or(-1.0);
        let is_in_time = match end.code {
            Some(3) => end.stderr.contains("time limit") && seconds >= timeout,
            _ => timeout > 0.0,
        };
        let is_prompt = end.busy < timeout + MOMENT && end.busy < seconds + MOMENT / 2.0;
        if !(end.is_orderly() && is_in_time && is_prompt) {
            faults.push(format!("{arguments}: {end:?}"));
        }
    }
    assert_none(faults);
}

#[test]
fn an_interrupt_stops_every_search_at_once() {
    let (folder, mut faults) = (inputs(), Vec::new());
    for (search, after) in searches().flat_map(|search| [(search, 0.2), (search, 1.5)]) {
        let child = start(&folder, "", &format!("{search} --threads 1 --json"));
        let signalled = when_busy_for(&child, after).inspect(|_| signal(&child, "INT"));
        // The signal may itself have had to wait for a processor.
        let signalled = signalled.map(|before| when_busy_for(&child, 0.0).unwrap_or(before));
        let end = Ending::of(&folder, child);
        if !end.is_orderly() || signalled.is_some_and(|signalled| end.busy > signalled + MOMENT) {
            faults.push(format!("{search}, interrupted at {signalled:?}: {end:?}"));
        }
    }
    assert_none(faults);
}

/// Lets a command have two seconds of a processor, and gives the most memory that it held.
///
/// The figure that `wait4` gives would include this process's own, which a child starts with.
fn run_briefly(folder: &Folder, preamble: &str, arguments: &str) -> (Ending, u64) {
    let child = start(folder, preamble, arguments);
    let peak_so_far = || {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).ok()?;
        let kib = status.split_once("VmHWM:")?.1.split_whitespace().next()?;
        kib.parse::<u64>().ok().map(|kib| kib << 10)
    };
    let (mut peak, mut busy) = (0, Some(0.0));
    while let Some(seconds @ ..2.0) = busy {
        busy = when_busy_for(&child, seconds + 0.005);
        peak = peak_so_far().unwrap_or(peak);
    }
    if busy.is_some() {
        signal(&child, "INT");
    }
    (Ending::of(folder, child), peak)
}

#[test]
fn every_search_keeps_to_a_small_memory_budget() {
    const BUDGET: u64 = 16 << 20;
    let (folder, mut faults) = (inputs(), Vec::new());
    let (_, problem) = run_briefly(&folder, "", "export large.toml --to dlx > /dev/null");
    for search in searches() {
        let arguments = format!("{search} --json --threads 2 --memory {BUDGET}");
        let (end, peak) = run_briefly(&folder, "", &arguments);
        // No search can do without one working copy of the problem.
        if !end.is_orderly() || peak > 2 * problem + 2 * BUDGET {
            faults.push(format!("{search} took {peak} bytes, and the problem {problem}: {end:?}"));
        }
    }
    assert_none(faults);
}

#[test]
fn no_search_is_killed_by_a_limit_on_its_address_space() {
    const LIMIT: &str = "ulimit -v 600000";
    let (folder, mut faults) = (inputs(), Vec::new());
    for search in searches() {
        let (end, _) = run_briefly(&folder, LIMIT, &format!("{search} --json --threads 2"));
        if !end.is_orderly() {
            faults.push(format!("{search}: {end:?}"));
        }
    }
    assert_none(faults);

    // Its ten million placements alone would take more than there is.
    let too_large = "solve --board 400x400 --pieces pentominoes --count any --json";
    let end = Ending::of(&folder, start(&folder, LIMIT, too_large));
    assert!(end.is_orderly() && end.stderr.contains("memory limit"), "{end:?}");
}
