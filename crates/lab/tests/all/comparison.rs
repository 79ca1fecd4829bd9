use std::io::ErrorKind;
use std::time::Duration;

use dlx::{Method, Monitor, Strategy};
use polycover_lab::{Comparison, Contestant, Finding, Instance, Job, RULES, Speedup, generate};

use crate::instance;

fn links() -> Contestant {
    Contestant::engine(Strategy::Links)
}

#[test]
fn rules_change_the_tree_and_never_the_answer() {
    let field = RULES.iter().map(|rule| links().named_rule(rule).unwrap());
    let rows = Comparison::new(field).run(&instance("langford 8", Job::List)).unwrap();
    for row in &rows {
        assert_eq!((row.median.finding.to_string(), &row.median.fault), ("300".into(), &None));
        assert_eq!(row.seconds.len(), 3);
    }
    assert_eq!([&rows[0].solver, &rows[1].solver], ["links/first", "links/fewest"]);
    assert!(rows[0].median.nodes > rows[1].median.nodes);
    assert!(links().named_rule("best").is_none());
}

#[test]
fn the_median_and_the_speedup_come_from_the_runs() {
    let comparison = Comparison::new([links(), links().threads(2)]).baseline("links@2").unwrap();
    let rows = comparison.repeats(5).run(&instance("queens 7", Job::Count)).unwrap();
    let mut seconds = rows[0].seconds.clone();
    seconds.sort_by(f64::total_cmp);
    assert_eq!(rows[0].median.seconds, seconds[2]);
    assert_eq!(rows[0].speedup, Some(Speedup::Exactly(rows[1].median.seconds / seconds[2])));
    assert_eq!(rows[1].speedup, Some(Speedup::Exactly(1.0)));
}

#[test]
fn a_count_that_times_out_is_a_row_and_is_not_repeated() {
    let comparison = Comparison::new([links()]).timeout(Duration::from_millis(20));
    let row = &comparison.run(&instance("queens 40", Job::Count)).unwrap()[0];
    assert_eq!((&row.median.finding, &row.median.fault), (&Finding::Stopped, &None));
    assert_eq!((row.seconds.len(), row.speedup), (1, None));
}

#[test]
fn a_first_solution_gets_more_seeds_until_its_median_is_a_timeout() {
    let comparison = Comparison::new([links()]).timeout(Duration::from_millis(10)).repeats(5);
    let row = &comparison.run(&instance("transversals 40", Job::First)).unwrap()[0];
    assert_eq!((&row.median.finding, row.seconds.len()), (&Finding::Stopped, 3));
}

#[test]
fn first_solutions_are_verified() {
    let rows = Comparison::new([links()]).run(&instance("edge-matching 3x3 3", Job::First));
    let run = &rows.unwrap()[0].median;
    assert_eq!((&run.finding, run.verified), (&Finding::Solution, true));
}

#[test]
fn an_unexpected_answer_is_a_fault_under_any_job() {
    for (job, expected, fault) in [
        (Job::Count, Finding::Count(3u32.into()), Some("expected 3")),
        (Job::Count, Finding::Solution, None),
        (Job::First, Finding::Count(2u32.into()), None),
        (Job::First, Finding::NoSolution, Some("expected no solution")),
    ] {
        let rows = Comparison::new([links()]).run(&instance("queens 4", job).expecting(expected));
        assert_eq!(rows.unwrap()[0].median.fault.as_deref(), fault);
    }
}

#[test]
fn a_cancelled_comparison_gives_no_rows() {
    let monitor = Monitor::new();
    monitor.cancel();
    let rows = Comparison::new([links()]).monitor(&monitor).run(&instance("queens 40", Job::Count));
    assert_eq!(rows.unwrap_err().kind(), ErrorKind::Interrupted);
}

#[test]
fn a_family_shares_a_row_and_each_instance_keeps_its_own_answer() {
    let family = |counts: [u32; 4]| {
        let member = |(n, count): (u32, u32)| {
            let problem = generate(&format!("queens {n}"), 0).unwrap();
            Instance::new("queens", problem, Job::Count).expecting(Finding::Count(count.into()))
        };
        let instances: Vec<Instance> = (4..).zip(counts).map(member).collect();
        Comparison::new([links(), links().threads(2)]).run_family(&instances).unwrap()
    };
    let rows = family([2, 10, 4, 40]);
    assert_eq!((rows.len(), rows[0].seconds.len(), &rows[0].median.fault), (2, 4, &None));
    assert_eq!(family([2, 10, 4, 41])[0].median.fault.as_deref(), Some("expected 41"));
}

#[test]
fn a_method_runs_alone_under_its_name() {
    let rows =
        Comparison::new([Contestant::method(Method::Memo)]).run(&instance("aztec 3", Job::Count));
    let row = &rows.unwrap()[0];
    assert_eq!((row.solver.as_str(), row.median.finding.to_string()), ("memo", "64".into()));
}
