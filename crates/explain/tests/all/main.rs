//! Solvers, checker and explainer against each other and against brute force.

mod brute;
mod classics;
mod problems;
mod puzzles;
mod random;
mod rules;
mod surface;

use dlx::Settings;
use polycover_check::{Subject, verify};
use polycover_explain::{Explanation, Finding, explain_within};

/// Why there is no solution, once the written certificate has been accepted; or `None`.
fn why_not(subject: Subject<'_>) -> Option<Box<Explanation>> {
    match explain_within(subject, None, &Settings::default().threads(1).start()).unwrap().0 {
        Finding::Impossible(explanation) => {
            let report = verify(subject, &explanation.certificate().to_string()).unwrap();
            assert!(report.is_valid() && report.is_certificate(), "{report:?}");
            Some(explanation)
        }
        Finding::Stopped(reason) => panic!("{reason}"),
        Finding::Pieces(_) | Finding::Options(_) => None,
    }
}
