//! The verdict on a file of answers, as data, text and JSON.

use std::fmt::Write;
use std::ops::RangeInclusive;

use polycover_spec::{Board, Cell, Error, Grid};
use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use crate::fault::{counted, some_of};
use crate::{Fault, Subject};

/// The verdict on a text of answers, or on a certificate.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    checked: usize,
    pub(crate) plans: usize,
    is_certificate: bool,
    wrong: Vec<Wrong>,
    /// The least and the most that an answer costs, until one has no known cost.
    costs: Option<(i64, i64)>,
}

/// An answer that is not right.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Wrong {
    /// Which answer it is, from 1.
    pub number: usize,
    /// The line where it starts, from 1.
    pub line: usize,
    /// All that is wrong with it, by kind.
    pub faults: Vec<Fault>,
}

impl Report {
    pub(crate) fn of_certificate(fault: Option<Fault>) -> Self {
        let mut report = Self { is_certificate: true, ..Self::default() };
        report.add(1, fault.into_iter().collect(), None);
        report
    }

    pub(crate) fn add(&mut self, line: usize, mut faults: Vec<Fault>, cost: Option<i64>) {
        let earlier = if self.checked == 0 { cost.zip(cost) } else { self.costs };
        self.costs = earlier.zip(cost).map(|((low, high), cost)| (low.min(cost), high.max(cost)));
        self.checked += 1;
        if !faults.is_empty() {
            faults.sort_by_key(|fault| fault.kind);
            self.wrong.push(Wrong { number: self.checked, line, faults });
        }
    }

    pub(crate) fn unless_empty(self) -> Result<Self, Error> {
        if self.checked == 0 { Err(Error::new("there is no answer to check")) } else { Ok(self) }
    }

    /// From the cost of the cheapest answer to that of the dearest, when all are right and the
    /// problem has costs. `None` also when an answer does not say which of two like pieces it uses,
    /// and they differ in cost.
    pub fn costs(&self) -> Option<RangeInclusive<i64>> {
        self.costs.filter(|_| self.is_valid()).map(|(low, high)| low..=high)
    }

    /// Whether every answer is right, or the certificate holds.
    pub fn is_valid(&self) -> bool {
        self.wrong.is_empty()
    }

    /// Whether the text was a certificate, so that "valid" means that there is no solution.
    pub fn is_certificate(&self) -> bool {
        self.is_certificate
    }

    /// How many answers were checked.
    pub fn checked(&self) -> usize {
        self.checked
    }

    /// How many of them came with a plan for taking them apart.
    pub fn plans(&self) -> usize {
        self.plans
    }

    /// The answers that are not right, in order.
    pub fn wrong(&self) -> &[Wrong] {
        &self.wrong
    }

    /// `valid`, or each fault on a line and then all of them marked on the board.
    pub fn to_text(&self, subject: Subject<'_>) -> String {
        if self.is_valid() {
            return "valid\n".to_owned();
        }
        let mut out = String::new();
        for Wrong { number, line, faults } in &self.wrong {
            if self.checked > 1 {
                let _ = write!(out, "answer {number} (line {line}) is ");
            }
            let _ = writeln!(out, "invalid: {}", counted(faults.len() as u64, "fault", "faults"));
            for Fault { kind, message, cells } in faults {
                let (name, mark) = kind.spelling();
                let _ = if cells.is_empty() {
                    writeln!(out, "{name}: {message}")
                } else {
                    let cells = some_of(cells.iter().map(|&cell| grid(subject).show(cell)));
                    writeln!(out, "{name} ({mark}): {message}: {cells}")
                };
            }
            if let Subject::Puzzle(puzzle) = subject
                && faults.iter().any(|fault| !fault.cells.is_empty())
            {
                let _ = write!(out, "\n{}", marked(puzzle.board(), faults));
            }
            if self.checked > 1 {
                out.push('\n');
            }
        }
        if self.checked > 1 {
            let _ = writeln!(out, "invalid: {} of {} answers", self.wrong.len(), self.checked);
        }
        out
    }

    /// An object for each wrong answer, and then a summary.
    pub fn to_json(&self, subject: Subject<'_>) -> Vec<Value> {
        let wrong = self.wrong.iter().map(|Wrong { number, line, faults }| {
            let faults: Vec<_> = faults.iter().map(|fault| fault.to_json(grid(subject))).collect();
            json!({"answer": number, "line": line, "faults": faults})
        });
        let mut summary = json!({
            "status": if self.is_valid() { "valid" } else { "invalid" },
            "valid": self.is_valid(),
            "certificate": self.is_certificate,
            "checked": self.checked,
            "wrong": self.wrong.len(),
        });
        if self.plans > 0 {
            summary["plans"] = self.plans.into();
        }
        match self.costs().map(RangeInclusive::into_inner) {
            Some((low, high)) if low == high => summary["cost"] = low.into(),
            Some((low, high)) => summary["cost_range"] = json!([low, high]),
            None => {}
        }
        wrong.chain([summary]).collect()
    }
}

/// The faults of a problem have no cells, so any grid will do for it.
fn grid(subject: Subject<'_>) -> Grid {
    match subject {
        Subject::Puzzle(puzzle) => puzzle.grid(),
        Subject::Problem(_) => Grid::Square,
    }
}

/// The board, with the mark of its first fault on each cell that has one.
fn marked(board: &Board, faults: &[Fault]) -> String {
    let mut marks: FxHashMap<Cell, char> = FxHashMap::default();
    for fault in faults.iter().rev() {
        marks.extend(fault.cells.iter().map(|&cell| (cell, fault.kind.spelling().1)));
    }
    board.lay_out(|cell| match (marks.get(&cell), board.index(cell)) {
        (Some(&mark), _) => mark,
        (None, Some(_)) => '#',
        (None, None) => '.',
    })
}
