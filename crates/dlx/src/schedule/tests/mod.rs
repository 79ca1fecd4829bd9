//! The scheduler, seen through its trace.

mod branches;
mod depths;
mod repeats;
mod shares;
mod stalls;

use std::ops::ControlFlow;

use crate::{OptionId, Outcome, Settings, Solver};

fn one_thread() -> Settings {
    Settings::default().threads(1)
}

/// Up to `limit` solutions, in the order in which they came.
fn listed(solver: &Solver, limit: usize) -> (Outcome<u64>, Vec<Vec<OptionId>>) {
    let mut all = Vec::new();
    let outcome = solver.each(|solution| {
        all.push(solution.to_vec());
        if all.len() == limit { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    (outcome.unwrap(), all)
}

#[track_caller]
fn assert_says(trace: &str, words: &str) {
    let decisions = Vec::from_iter(trace.lines().filter(|line| !line.contains(" gets ")));
    assert!(trace.contains(words), "no {words:?} in:\n{}", decisions.join("\n"));
}
