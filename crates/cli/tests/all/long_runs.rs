//! `count --checkpoint`, `split`, `work` and `merge`.

use std::time::{Duration, Instant};
use std::{fs, thread};

use crate::support::{Folder, Run, command, signal};

const SMALL: &str = "--board 4x15 --pieces pentominoes --distinct";

/// Slow enough under `links` to be stopped many times. Polyform Puzzler gives 2,339.
const SLOW: &str = "count --board 6x10 --pieces pentominoes --distinct --checkpoint saved";

fn wait_for(mut is_so: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_so() {
        assert!(start.elapsed() < Duration::from_secs(120), "it never happened");
        thread::sleep(Duration::from_millis(2));
    }
}

#[test]
fn a_count_killed_twenty_times_ends_with_the_published_figure() {
    let folder = Folder::new();
    let saved = || fs::read(folder.path().join("saved")).ok();
    let mut random = 1u64;
    for round in 0..20 {
        random = random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        let (before, threads) = (saved(), 1 + round % 3);
        let arguments = format!("{SLOW} --strategy links --threads {threads}");
        let mut child = command(folder.path(), &arguments).spawn().unwrap();
        // Every other life lasts until a save, so that there is work to lose on any machine.
        wait_for(|| round % 2 == 1 || saved() != before || child.try_wait().unwrap().is_some());
        thread::sleep(Duration::from_millis(random >> 58));
        child.kill().unwrap();
        let run = Run::wait(child);
        assert!(run.code == -1 || round > 2 && run.stdout == "2339\n", "{run:?}");
    }
    assert_eq!(folder.run(SLOW).says("resuming").answer(), "2339");
}

#[test]
fn a_terminated_count_saves_and_prints_no_figure() {
    let folder = Folder::new();
    let child =
        command(folder.path(), &format!("{SLOW} --strategy links --threads 1")).spawn().unwrap();
    wait_for(|| folder.path().join("saved").exists());
    signal(&child, "TERM");
    assert_eq!(Run::wait(child).exits(3).stdout, "");
    assert_eq!(folder.run(SLOW).answer(), "2339");
}

#[test]
fn a_checkpoint_does_not_slow_what_memo_counts() {
    let count = "count --board 12x12 --pieces dominoes --count any --checkpoint saved --timeout 60";
    assert_eq!(Folder::new().run(count).answer(), "53060477521960000"); // OEIS A004003
}

#[test]
fn a_file_that_is_not_this_count_s_checkpoint_is_never_overwritten() {
    let folder = Folder::new();
    assert_eq!(folder.run(&format!("count {SMALL} --checkpoint saved")).answer(), "368");
    let sound = folder.read("saved");
    for (contents, cause) in
        [(&*sound, "another problem"), (&sound[..200], "damaged"), ("notes", "not a")]
    {
        folder.write("saved", contents).run(SLOW).refuses(cause);
        assert_eq!(folder.read("saved"), contents);
    }
}

#[test]
fn jobs_merge_only_when_all_are_done() {
    let folder = Folder::new();
    folder.run(&format!("split {SMALL} --jobs 3 -o jobs")).exits(0);
    folder.run("work jobs/1.job").exits(0);
    folder.run("work jobs/2.job -o jobs/second.result").exits(0);
    folder.run("work jobs/3.job --timeout 0").exits(3);
    folder.run("merge jobs").refuses("jobs/3.job");

    folder.run("split jobs/3.job --jobs 2 -o jobs").exits(0);
    assert_eq!(folder.run("merge jobs --pending").answer(), "jobs/3-1.job\njobs/3-2.job");
    folder.run("work jobs/3-1.job -o jobs/3-2.job").refuses("would overwrite");
    folder.run("work jobs/3-1.job").exits(0);
    folder.write("jobs/3-2.result", folder.run("work jobs/3-2.job -o -").answer());
    assert_eq!(folder.run("merge jobs").answer(), "368");
    assert_eq!(folder.run("merge jobs --json").summary()["count"], "368");

    folder
        .write("jobs/1.result", folder.read("jobs/1.result").replace("\"sum\":\"", "\"sum\":\"1"));
    folder.run("merge jobs").says("1.result: the file is damaged").refuses("jobs/1.job");
}

#[test]
fn a_tiny_puzzle_in_many_jobs_has_no_solution_twice() {
    let folder = Folder::new();
    folder.run("split --board 2x3 --pieces L-tromino --count 2 --jobs 100 -o jobs").exits(0);
    for job in 1..=100 {
        folder.run(&format!("work jobs/{job:03}.job --threads 1")).exits(0);
    }
    assert_eq!(folder.run("merge jobs").answer(), "2");
}

/// Runs the manual's recipe as it stands, with an `sbatch` that works its array off in order.
#[cfg(unix)]
#[test]
fn the_slurm_recipe_works_exactly_the_jobs_that_are_pending() {
    use crate::support::{BINARY, root};

    let page = fs::read_to_string(root().join("docs/long-runs.md")).unwrap();
    let blocks = page.split_once("### A Slurm array").unwrap().1.split("```sh\n").skip(1);
    let blocks: Vec<&str> = blocks.map(|block| block.split_once("```").unwrap().0).collect();
    let sbatch = r#"sbatch() {
        for task in $(seq "${1#--array=1-}"); do
            SLURM_ARRAY_TASK_ID=$task SLURM_CPUS_PER_TASK=1 sh "$2" "$3"
        done
    }"#;
    let folder = Folder::new();
    folder.write("work.sh", blocks[0]).run(&format!("split {SMALL} --jobs 10 -o jobs")).exits(0);
    folder.run("split jobs/09.job --jobs 2 -o jobs").exits(0);
    let binaries = std::path::Path::new(BINARY).parent().unwrap().display();
    for _ in 0..2 {
        let script = format!("PATH='{binaries}':$PATH\n{sbatch}\n{}", blocks[1]);
        let mut shell = std::process::Command::new("sh");
        let output = shell.args(["-c", &script]).current_dir(folder.path()).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stderr), "");
        assert_eq!(folder.run("merge jobs").answer(), "368");
        assert!(!folder.path().join("jobs/09.result").exists());
    }
}
