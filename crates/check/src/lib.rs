//! Checks answers, and certificates that there is none. This crate never searches and shares no
//! placement code with the solvers: it takes a puzzle from `polycover-spec` or a problem from the
//! engine's model, and works out turns and placements for itself.
//!
//! ```
//! use polycover_check::{FaultKind, Subject, verify};
//! use polycover_spec::Puzzle;
//!
//! let puzzle = Puzzle::from_toml("board = '2x3'\n[[pieces]]\nset = 'dominoes'\ncount = 3")?;
//! assert!(verify(Subject::Puzzle(&puzzle), "aab\nccb\n")?.is_valid());
//!
//! let report = verify(Subject::Puzzle(&puzzle), "aab\n..b\n")?;
//! let kinds: Vec<_> = report.wrong()[0].faults.iter().map(|fault| fault.kind).collect();
//! assert_eq!(kinds, [FaultKind::Gap, FaultKind::TooFew]);
//! # Ok::<(), polycover_spec::Error>(())
//! ```

mod fault;
mod geometry;
mod options;
mod plan;
mod proof;
mod read;
mod report;
mod tiling;
mod turns;

pub use fault::{Fault, FaultKind};
pub use proof::{Certificate, Cover, Meaning};
pub use report::{Report, Wrong};

use dlx::format::Document;
use dlx::{OptionId, Subproblem};
use polycover_spec::{Error, Puzzle, Solution};

use read::Entry;
use tiling::{Claim, Judge};

/// What an answer is an answer to.
#[derive(Clone, Copy, Debug)]
pub enum Subject<'a> {
    /// A packing puzzle.
    Puzzle(&'a Puzzle),
    /// An exact-cover problem, with the names and numbers of its file.
    Problem(&'a Document),
}

/// Checks every answer in a text, or a certificate. An error means that the text could not be
/// read, not that the answer is wrong.
pub fn verify(subject: Subject<'_>, text: &str) -> Result<Report, Error> {
    let puzzle = match subject {
        Subject::Puzzle(puzzle) => puzzle,
        Subject::Problem(document) => return verify_given(document, &Subproblem::default(), text),
    };
    let text = read::unfenced(text);
    if let Some(certificate) = Certificate::recognise(text)? {
        return Ok(Report::of_certificate(certificate.fault(subject)?));
    }
    let (mut report, mut judge) = (Report::default(), Judge::new(puzzle));
    read::tilings(puzzle, text, |Entry { line, answer }, plan| {
        report.plans += usize::from(plan.is_some());
        let verdict = match plan {
            Some(plan) => judge.assess_plan(answer, &plan),
            None => judge.assess(answer),
        };
        let (faults, cost) = verdict.map_err(|error| error.on_line(line))?;
        report.add(line, faults, cost);
        Ok(())
    })?;
    report.unless_empty()
}

/// As [`verify`], for the solutions of a problem that take and leave the options in `given`.
/// A certificate is checked against [`Document::constrain`].
pub fn verify_given(document: &Document, given: &Subproblem, text: &str) -> Result<Report, Error> {
    let text = read::unfenced(text);
    if let Some(certificate) = Certificate::recognise(text)? {
        let fault = certificate.fault(Subject::Problem(&document.constrain(given)))?;
        return Ok(Report::of_certificate(fault));
    }
    let (mut report, problem) = (Report::default(), document.problem());
    let is_priced = problem.options().any(|option| problem.cost(option) != 0);
    read::choices(document, text, |Entry { line, mut answer }| {
        answer.faults.extend(options::faults(document, &answer.numbers));
        answer.faults.extend(options::given_faults(document, given, &answer.numbers));
        let cost = is_priced.then(|| options::cost(document, &answer.numbers)).flatten();
        report.add(line, answer.faults, cost);
    })?;
    report.unless_empty()
}

/// As [`verify`], but the text may also be a SAT solver's model of the puzzle as it was exported.
///
/// `decode` is called for each model. It gets the true variables as options, helper variables and
/// all, and tells which pieces they place.
pub fn verify_with_models(
    puzzle: &Puzzle,
    text: &str,
    mut decode: impl FnMut(&[OptionId]) -> Result<Solution, Error>,
) -> Result<Report, Error> {
    let as_tiling = || verify(Subject::Puzzle(puzzle), text);
    let Some(models) = read::models(read::unfenced(text)).transpose() else { return as_tiling() };
    // Labels can spell anything, even `SAT`.
    let size = puzzle.board().size();
    if text.lines().filter(|line| !line.trim().is_empty()).count()
        == (size.layer * size.row) as usize
        && let Some(report) = as_tiling().ok().filter(Report::is_valid)
    {
        return Ok(report);
    }
    let mut report = Report::default();
    for Entry { line, answer } in models? {
        let options: Vec<OptionId> = answer.into_iter().map(|v| OptionId::new(v - 1)).collect();
        let (faults, cost) = assess(puzzle, &decode(&options)?);
        report.add(line, faults, cost);
    }
    Ok(report)
}

/// Everything that keeps these pieces from being a solution.
///
/// # Panics
///
/// If a piece's number is not one of the puzzle's.
pub fn faults(puzzle: &Puzzle, solution: &Solution) -> Vec<Fault> {
    assess(puzzle, solution).0
}

fn assess(puzzle: &Puzzle, solution: &Solution) -> (Vec<Fault>, Option<i64>) {
    let claims = solution.pieces().iter().map(|placed| Claim {
        label: puzzle.pieces()[placed.piece].name().into(),
        piece: Some(placed.piece),
        cells: placed.cells.clone(),
        colours: placed.colours.clone(),
    });
    Judge::new(puzzle)
        .assess_pieces(&claims.collect::<Vec<_>>())
        .expect("each piece names its entry")
}
