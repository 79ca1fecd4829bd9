//! What to tell someone whose problem has no solution.

use polycover_api::{Answer, Budget, Hint, Model, Outcome};

use crate::output;
use crate::summary::Summary;

/// The summary of a search for solutions. If there is none, the user is told, and given a hint.
pub(crate) fn summarise<T>(model: &Model, outcome: &Outcome<T>, budget: &Budget) -> Summary {
    let summary = summarise_count(model, outcome, budget);
    if summary.is_unsolvable() && model.area_fault().is_none() {
        output::remark("no solution", "the search has ruled out every possibility");
        hint(model, budget);
    }
    summary
}

/// As [`summarise`], for solutions that come apart. The user is told whether there are others.
pub(crate) fn summarise_apart<T>(model: &Model, outcome: &Outcome<T>, budget: &Budget) -> Summary {
    let summary = Summary::of(outcome, budget);
    let filling = summary.is_unsolvable().then(|| model.first(budget).ok()).flatten();
    let why = match filling.map(|filling| filling.answer) {
        Some(Answer::Solved(_)) => "the pieces fill the shape, but never so that they slide apart",
        Some(Answer::Stopped(_)) => "the pieces do not fill the shape so that they slide apart",
        _ => return summarise(model, outcome, budget),
    };
    output::remark("no solution", why);
    summary
}

/// The summary of a count, where 0 is an answer like any other unless the areas are at fault.
pub(crate) fn summarise_count<T>(model: &Model, outcome: &Outcome<T>, budget: &Budget) -> Summary {
    let summary = Summary::of(outcome, budget);
    let Some(reason) = model.area_fault().filter(|_| summary.is_unsolvable()) else {
        return summary;
    };
    output::remark("no solution", reason);
    hint(model, budget);
    summary.with("reason", reason)
}

pub(crate) fn hint(model: &Model, budget: &Budget) {
    let mirroring = |prospect| format!("mirroring is off; with moves = \"reflect\" {prospect}");
    let words = match model.hint(budget) {
        Some(Hint::CloseLabels) => {
            "the board has labelled cells; take some off with --close".to_owned()
        }
        Some(Hint::MirroringSolves) => mirroring("there is a solution"),
        Some(Hint::MirroringMayHelp) => mirroring("there may be a solution"),
        _ => return,
    };
    output::remark("hint", words);
}
