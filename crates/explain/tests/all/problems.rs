use dlx::format::read;
use dlx::{Answer, Solver, Verdict};
use polycover_check::{Cover, Subject, verify};
use rand::RngExt;

use crate::random::{problem, random};
use crate::{brute, why_not};

#[test]
fn a_set_of_options_is_valid_exactly_when_it_is_a_solution() {
    let mut solutions = 0;
    for seed in 0..200 {
        let document = read(&problem(seed, 4, 7)).unwrap();
        for options in brute::subsets(document.problem()) {
            let numbers: Vec<usize> =
                options.iter().map(|&option| document.number(option)).collect();
            let report = verify(Subject::Problem(&document), &format!("{numbers:?}")).unwrap();
            assert_eq!(report.is_valid(), brute::is_solution(document.problem(), &options));
            solutions += usize::from(report.is_valid());
        }
    }
    assert!(solutions > 100, "{solutions}");
}

#[test]
fn a_problem_gets_a_certificate_exactly_when_it_has_no_solution() {
    for seed in 0..300 {
        let document = read(&problem(seed, 6, 9)).unwrap();
        let problem = document.problem();
        let is_solvable = brute::subsets(problem).any(|set| brute::is_solution(problem, &set));
        assert_eq!(why_not(Subject::Problem(&document)).is_none(), is_solvable, "seed {seed}");
    }
}

/// Each proof is then tried on its problem with more options, whenever those give it a solution.
#[test]
fn a_true_proof_is_accepted_and_fails_once_the_problem_has_a_solution() {
    let mut tried = 0;
    for seed in 0..400 {
        let [fewer, more] = [22, 30].map(|options| read(&problem(seed, 14, options)).unwrap());
        let solver = Solver::new(fewer.problem()).threads(1);
        let Answer::Solved(Verdict::Refuted(refutation)) = solver.refute().unwrap().answer else {
            continue;
        };
        let cover = Cover::of(Subject::Problem(&fewer)).unwrap();
        let weights = solver.obstruction(None).unwrap();
        let weights = weights.map(|found| cover.certify_weights(&found.weights, found.modulus));
        let solution = solver.budget().solver(more.problem()).first().unwrap().answer.solved();
        for certificate in weights.into_iter().chain([cover.certify_refutation(&refutation)]) {
            assert_eq!(certificate.fault(Subject::Problem(&fewer)).unwrap(), None, "seed {seed}");
            if solution.as_ref().is_some_and(|found| brute::is_solution(more.problem(), found)) {
                assert!(
                    certificate.fault(Subject::Problem(&more)).unwrap().is_some(),
                    "seed {seed}"
                );
                tried += 1;
            }
        }
    }
    assert!(tried > 100, "{tried}");
}

#[test]
fn no_guess_at_a_proof_passes_for_a_problem_with_a_solution() {
    for seed in 0..200 {
        let document = read(&problem(seed, 4, 7)).unwrap();
        let (problem, subject) = (document.problem(), Subject::Problem(&document));
        if !brute::subsets(problem).any(|set| brute::is_solution(problem, &set)) {
            continue;
        }
        let (cover, random) = (Cover::of(subject).unwrap(), &mut random(!seed));
        let mut lemmas: Vec<Vec<i64>> = Vec::new();
        for _ in 0..100 {
            let weights: Vec<i64> = problem.items().map(|_| random.random_range(-2..=2)).collect();
            let modulus = Some(random.random_range(0..6)).filter(|&modulus| modulus > 1);
            assert!(cover.certify_weights(&weights, modulus).fault(subject).unwrap().is_some());

            // Lemmas that the checker lets through are kept, so that later ones can build on them.
            let length = random.random_range(1..=3);
            lemmas.push((0..length).map(|_| random.random_range(-7..=7)).collect());
            let header =
                r#""format": "polycover-certificate", "version": 1, "proof": "refutation""#;
            let report =
                verify(subject, &format!(r#"{{{header}, "lemmas": {lemmas:?}}}"#)).unwrap();
            assert!(!report.is_valid(), "seed {seed}: {lemmas:?}");
            if !report.wrong()[0].faults[0].message.contains("no contradiction") {
                lemmas.pop();
            }
        }
    }
}
