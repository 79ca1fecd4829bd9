//! The checker on answers and certificates that were written by hand.

mod certificates;
mod forms;
mod options;
mod rules;
mod tilings;

use polycover_check::{FaultKind, Report, Subject, verify};
use polycover_spec::{Cell, Puzzle};

/// A puzzle from the top of its file and its entries, with `;` for line breaks and `/` between the
/// rows of a drawing.
fn puzzle(top: &str, entries: &[&str]) -> Puzzle {
    let entries: String = entries.iter().map(|entry| format!(";[[pieces]];{entry}")).collect();
    let text = format!("{top}{entries}").replace(';', "\n").replace('/', "\\n").replace('\'', "\"");
    Puzzle::from_toml(&text).unwrap()
}

fn report(puzzle: &Puzzle, answer: &str) -> Report {
    verify(Subject::Puzzle(puzzle), &answer.replace('/', "\n")).unwrap()
}

/// The kind and cells of each fault of the first wrong answer.
fn faults(puzzle: &Puzzle, answer: &str) -> Vec<(FaultKind, Vec<[i32; 2]>)> {
    let report = report(puzzle, answer);
    let faults = report.wrong().iter().take(1).flat_map(|wrong| &wrong.faults);
    let pair = |cell: &Cell| [cell.row, cell.column];
    faults.map(|fault| (fault.kind, fault.cells.iter().map(pair).collect())).collect()
}

fn kinds(puzzle: &Puzzle, answer: &str) -> Vec<FaultKind> {
    faults(puzzle, answer).into_iter().map(|(kind, _)| kind).collect()
}

const DOMINOES: &str = "name = 'D'; shape = '##'; count = 'any'";
