use std::collections::HashSet;
use std::time::Duration;

use dlx::{Monitor, Strategy};
use polycover_lab::{Case, Contestant};

#[test]
fn every_case_builds_under_a_name_of_its_own() {
    let mut names = HashSet::new();
    for case in Case::all() {
        assert!(names.insert(case.name()), "{}", case.name());
        assert!(case.instance().problem().option_count() > 0, "{}", case.name());
    }
}

#[test]
fn the_quick_cases_get_their_expected_answers() {
    let quick = ["pentominoes-8x8-hole", "langford-12", "tetrominoes-4x5", "n-pentacubes-5x5x5"];
    let cases: Vec<Case> = Case::all().filter(|case| quick.contains(&case.name())).collect();
    assert_eq!(cases.len(), quick.len());
    for case in cases {
        let auto = Contestant::engine(Strategy::Auto);
        let run = auto.run(&case.instance(), 0, Duration::MAX, &Monitor::new()).unwrap();
        assert_eq!((run.finding, run.fault), (case.answer(), None), "{}", case.name());
    }
}

#[test]
fn a_familys_instances_are_its_seeds_from_one_with_their_own_answers() {
    for name in ["sat-40", "assignment-20"] {
        let case = Case::all().find(|case| case.name() == name).unwrap();
        assert_eq!(case.instances().count(), 5);
        let second = case.instances().nth(1).unwrap();
        let first_option = |problem: &dlx::Problem| {
            let option = problem.options().next().unwrap();
            (problem.entries(option).to_vec(), problem.cost(option))
        };
        assert_eq!(first_option(second.problem()), first_option(&case.problem(2)));
        let auto = Contestant::engine(Strategy::Auto);
        let run = auto.run(&second, 0, Duration::MAX, &Monitor::new()).unwrap();
        assert!(run.finding.is_answer() && run.finding != case.answer(), "{name}");
        assert_eq!(run.fault, None, "{name}");
    }
}
