use std::time::{Duration, Instant};

use dlx::{Monitor, Strategy};
use polycover_lab::{Command, Comparison, Contestant, Finding, Instance, Job, Run, Speedup};

use crate::instance;

fn script(text: &str) -> Contestant {
    Contestant::outside("script", Command::new(["sh", "-c", text]))
}

fn attempt(text: &str, job: Job) -> Run {
    let problem = dlx::format::read("a b | x\na x:R |4\nb x:R\nb x:G\na b\n").unwrap();
    let instance = Instance::new("small", problem.problem().clone(), job);
    script(text).run(&instance, 7, Duration::from_secs(60), &Monitor::new()).unwrap()
}

fn counted(count: u32) -> Finding {
    Finding::Count(count.into())
}

#[test]
fn counts_are_read_in_three_forms() {
    assert_eq!(attempt("echo working; printf '2\\r\\n\\n'", Job::Count).finding, counted(2));

    let knuth = attempt("echo 'Altogether 2 solutions, 9 mems, 5 nodes.' >&2; exit 9", Job::Count);
    assert_eq!((knuth.finding, knuth.nodes), (counted(2), Some(5)));

    let json = attempt(r#"echo '{"status":"solved","count":"2","seconds":0.25}'"#, Job::Count);
    assert_eq!((json.finding, json.seconds), (counted(2), 0.25));
    assert_eq!(attempt(r#"echo '{"status":"unsolvable"}'"#, Job::Count).finding, counted(0));
}

#[test]
fn the_problem_comes_on_standard_input_and_as_a_file_without_its_costs() {
    let check = "cmp - {file} && ! grep '|4' {file} && test {job}{seed} = count7 && echo 2";
    assert_eq!(attempt(check, Job::Count).finding, counted(2));
}

#[test]
fn a_solver_that_crashes_has_failed_whatever_it_printed_last() {
    let run = attempt("echo 2; echo out of memory >&2; exit 1", Job::Count);
    assert_eq!((run.finding, run.fault), (Finding::Failed("out of memory".into()), None));
}

#[test]
fn a_missing_program_is_an_error_that_names_it() {
    let missing = Command::new(["./no-such-solver"]).run(Duration::MAX, &Monitor::new());
    assert!(missing.unwrap_err().to_string().contains("no-such-solver"));
}

#[test]
fn shown_solutions_are_checked() {
    let numbers = |options: &str| {
        let summary = r#"echo '{"status":"solved"}'"#;
        attempt(&format!(r#"echo '{{"options":{options}}}'; {summary}"#), Job::First)
    };
    assert!(numbers("[1,2]").verified);
    for wrong in ["[1,3]", "[1]", "[4,4]", "[0]", "[9]", "[]"] {
        assert!(numbers(wrong).fault.is_some(), "{wrong}");
    }
    let listed = |option: &str| {
        attempt(&format!("printf '1:\\n {option} (1 of 2)\\nAltogether 1 solution\\n'"), Job::First)
    };
    assert!(listed("2 1").verified);
    assert!(attempt("printf '1:\\n 2 1\\nAltogether 1 solution\\n'", Job::First).verified);
    assert!(listed("1 9").fault.is_some());

    let unshown = attempt("echo 1", Job::First);
    assert_eq!((unshown.finding, unshown.verified), (Finding::Solution, false));
}

#[test]
fn a_disagreement_marks_both_sides_unless_the_answer_is_known() {
    let comparison = Comparison::new([Contestant::engine(Strategy::Links), script("echo 91")]);
    let faults = |instance: Instance| -> Vec<Option<String>> {
        comparison.run(&instance).unwrap().into_iter().map(|row| row.median.fault).collect()
    };
    let queens = || instance("queens 8", Job::Count);
    assert_eq!(faults(queens()), [Some("script found 91".into()), Some("links found 92".into())]);
    assert_eq!(faults(queens().expecting(counted(92))), [None, Some("expected 92".into())]);
}

#[test]
fn a_solver_that_disagrees_with_itself_is_caught() {
    let rows = Comparison::new([script("echo {seed}")]).run(&instance("queens 4", Job::Count));
    assert!(rows.unwrap()[0].median.fault.is_some());
}

#[test]
fn a_slow_solver_is_killed_with_its_children_and_gives_a_bound() {
    let folder = tempfile::tempdir().unwrap();
    let late = folder.path().join("late");
    let slow = script(&format!("(sleep 2.5; touch '{}') & yes", late.display()));
    let comparison = Comparison::new([slow, Contestant::engine(Strategy::Links)]);
    let (comparison, start) = (comparison.timeout(Duration::from_millis(300)), Instant::now());
    let rows = comparison.run(&instance("queens 4", Job::Count)).unwrap();
    assert_eq!(rows[0].median.finding, Finding::Stopped);
    assert!(matches!(rows[1].speedup, Some(Speedup::MoreThan(_))));
    std::thread::sleep(Duration::from_secs(3).saturating_sub(start.elapsed()));
    assert!(!late.exists());
}

#[test]
fn reading_is_left_out_of_the_time() {
    let run = attempt("sleep 0.3; echo '(4 options successfully read)' >&2; echo 2", Job::Count);
    assert_eq!(run.finding, counted(2));
    assert!(run.reading_seconds >= 0.3);
}

#[test]
fn a_count_may_stand_between_any_words() {
    let command = Command::new(["printf", "12 pieces\\n34 assemblies found\\nbye\\n"]);
    let run = command.count_between("", " assemblies").run(Duration::MAX, &Monitor::new());
    assert_eq!(run.unwrap().finding, counted(34));
}

fn priced() -> Instance {
    let document = dlx::format::read("a b\na |4\nb |2\na b |7\n").unwrap();
    Instance::new("priced", document.problem().clone(), Job::Best)
}

fn claiming(options: &str, cost: i64) -> Contestant {
    script(&format!(
        r#"echo '{{"options":{options}}}'; echo '{{"status":"solved","cost":{cost}}}'"#
    ))
}

#[test]
fn a_cost_must_be_that_of_the_solution_shown() {
    let run = |who: Contestant| who.run(&priced(), 0, Duration::MAX, &Monitor::new()).unwrap();
    assert!(run(claiming("[1,2]", 6)).verified);
    assert_eq!(run(claiming("[3]", 6)).fault.unwrap(), "its solution is wrong: it costs 7");
    assert_eq!(run(script("echo 6")).finding, Finding::Failed("it gave no cost".into()));
    let dlx5 =
        "grep -q '|4' && echo 'Altogether 2 solutions, 3 nodes.\nThe optimum cost is $6' >&2";
    assert_eq!(run(script(dlx5)).finding, Finding::Cost(6));
}

#[test]
fn of_two_verified_solutions_the_dearer_is_the_fault() {
    let field = [Contestant::engine(Strategy::Auto), claiming("[3]", 7)];
    let rows = Comparison::new(field).run(&priced()).unwrap();
    assert_eq!((&rows[0].median.finding, &rows[0].median.fault), (&Finding::Cost(6), &None));
    assert_eq!(rows[1].median.fault.as_deref(), Some("auto found cost 6"));
}

#[test]
fn ticks_and_the_method_come_from_the_summary() {
    let summary = r#"{"status":"solved","count":"2","ticks":500,"method":"m","cpu_seconds":1e-6}"#;
    let run = attempt(&format!("echo '{summary}'"), Job::Count);
    assert_eq!((run.nanoseconds_per_tick(), run.method.as_deref()), (Some(2.0), Some("m")));
}
