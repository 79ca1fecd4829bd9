//! The order in which reasons are tried.

use dlx::{
    Answer, Budget, OptionId, Outcome, SolveError, Solver, Stats, StopReason, Strategy, Verdict,
};
use polycover_check::{Certificate, Cover, Subject};
use polycover_polyform::{Halt, Placements, Reduction, area_fault};
use polycover_spec::{Error, Puzzle, Solution};

use crate::words::counted;
use crate::{Explanation, Reason, colouring, patterns, uncovered};

/// The nodes spent looking for a solution before any colouring is.
const GLANCE: u64 = 20_000;

/// The placements copied between two looks at the budget.
const PLACEMENTS_PER_LOOK: usize = 1 << 12;

/// A plain cover of up to this many bytes is not counted against the budget.
const SMALL_BYTES: usize = 1 << 20;

/// What came of asking why there is no solution.
#[derive(Clone, Debug)]
pub enum Finding {
    /// There is none, for this reason.
    Impossible(Box<Explanation>),
    /// The puzzle has this solution.
    Pieces(Solution),
    /// The problem has this solution.
    Options(Vec<OptionId>),
    /// A limit or a cancellation came first.
    Stopped(StopReason),
}

/// Finds why there is no solution, or a solution, and says what the searches took. `reduction` is
/// the puzzle's own, if it has been built already.
pub fn explain_within(
    subject: Subject<'_>,
    reduction: Option<&Reduction>,
    budget: &Budget,
) -> Result<(Finding, Stats), Error> {
    let mut inquiry = Inquiry { subject, budget, stats: Stats::default() };
    let finding = match inquiry.run(reduction) {
        Ok(explanation) => Finding::Impossible(Box::new(explanation)),
        Err(End::Found(finding)) => finding,
        Err(End::Failed(error)) => return Err(error),
    };
    inquiry.stats.elapsed = budget.elapsed();
    Ok((finding, inquiry.stats))
}

/// Every way that an inquiry ends without an explanation.
enum End {
    Found(Finding),
    Failed(Error),
}

impl From<Error> for End {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

impl From<SolveError> for End {
    fn from(error: SolveError) -> Self {
        Self::Failed(Error::new(error.to_string()))
    }
}

impl From<StopReason> for End {
    fn from(reason: StopReason) -> Self {
        Self::Found(Finding::Stopped(reason))
    }
}

impl From<Halt> for End {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::Stopped(reason) => reason.into(),
            refusal => Self::Failed(Error::new(refusal.to_string())),
        }
    }
}

struct Inquiry<'a> {
    subject: Subject<'a>,
    budget: &'a Budget,
    stats: Stats,
}

impl Inquiry<'_> {
    fn run(&mut self, reduction: Option<&Reduction>) -> Result<Explanation, End> {
        let built;
        let (reduction, tight) = match (self.subject, reduction) {
            (Subject::Problem(document), _) => (None, document.problem()),
            (Subject::Puzzle(puzzle), _) if let Some(fault) = area_fault(puzzle) => {
                let summary = fault.to_string();
                return self.checked(Explanation::new(Reason::Area, summary, Certificate::area()));
            }
            (Subject::Puzzle(_), Some(reduction)) => (Some(reduction), reduction.problem()),
            (Subject::Puzzle(puzzle), None) => {
                built = Reduction::within(puzzle, self.budget)?;
                (Some(&built), built.problem())
            }
        };
        let solved = |options: Vec<OptionId>| match reduction {
            Some(reduction) => End::Found(Finding::Pieces(reduction.solution(&options))),
            None => End::Found(Finding::Options(options)),
        };
        // Whether the search has shown that there is no solution. Finding one ends the inquiry.
        let search = |inquiry: &mut Self, solver: Solver| match inquiry.note(solver.first()?) {
            Answer::Solved(options) => Err(solved(options)),
            Answer::Stopped(reason) => Ok(Err(reason)),
            Answer::Unsolvable => Ok(Ok(())),
        };
        let solver = self.budget.solver(tight);

        // A proof speaks of the puzzle's plain cover, which is about as large as the problem.
        let bytes = reduction.map(Reduction::bytes).filter(|&bytes| bytes > SMALL_BYTES);
        let Some(memory) = self.budget.memory().checked_sub(bytes.unwrap_or(0)) else {
            search(self, solver)??;
            return Err(StopReason::Memory.into());
        };
        let cover = match self.subject {
            Subject::Puzzle(puzzle) => plain_cover(puzzle, self.budget)?,
            Subject::Problem(_) => Cover::of(self.subject)?,
        };
        if let Some(explanation) = uncovered::explain(self.subject, &cover) {
            drop(cover);
            return self.checked(explanation);
        }
        let solver = solver.memory(memory);
        let glance = search(self, solver.clone().node_limit(GLANCE))?;
        let on_cover = self.budget.solver(cover.problem()).memory(memory);
        if let Some(found) = patterns::plainest(self.subject, &cover, &on_cover)? {
            let explanation = colouring::explain(self.subject, &cover, &found);
            drop((cover, on_cover));
            return self.checked(explanation);
        }
        // Recording a proof is slower than the best way to find a solution, so that goes first.
        if glance.is_err() {
            search(self, solver)??;
        }
        drop(on_cover);
        let cover = self.in_time(cover.with_rules(self.budget))?;
        self.refute(&cover, self.budget.solver(cover.problem()).memory(memory))
    }

    fn note<T>(&mut self, outcome: Outcome<T>) -> Answer<T> {
        self.stats.include(&outcome.stats);
        outcome.answer
    }

    fn refute(&mut self, cover: &Cover<'_>, solver: Solver) -> Result<Explanation, End> {
        match self.note(solver.strategy(Strategy::Auto).refute()?) {
            Answer::Solved(Verdict::Refuted(refutation)) => {
                let steps = counted(refutation.lemmas().len() as i128, "step");
                let is_ruled =
                    matches!(self.subject, Subject::Puzzle(puzzle) if puzzle.has_rules());
                let which = if is_ruled { " that keeps to the rules" } else { "" };
                let summary = format!("a search rules out every possibility{which}, in {steps}");
                Ok(Explanation::new(Reason::Search, summary, cover.certify_refutation(&refutation)))
            }
            Answer::Stopped(reason) => Err(reason.into()),
            _ => Err(disagreement("one search found a solution and another found none")),
        }
    }

    /// The checker reports the end of the budget as an error, which here is a stop.
    fn in_time<T>(&self, result: Result<T, Error>) -> Result<T, End> {
        if result.is_err() {
            self.budget.check()?;
        }
        Ok(result?)
    }

    /// A short proof is never shown before the checker has accepted it. The checker builds a cover
    /// of its own, so the caller should have let go of any other.
    fn checked(&self, explanation: Explanation) -> Result<Explanation, End> {
        let verdict = explanation.certificate().fault_within(self.subject, self.budget);
        match self.in_time(verdict)? {
            None => Ok(explanation),
            Some(fault) => Err(disagreement(&fault.message)),
        }
    }
}

fn plain_cover<'a>(puzzle: &'a Puzzle, budget: &Budget) -> Result<Cover<'a>, End> {
    let (placements, mut going) = (Placements::within(puzzle, budget)?, Ok(()));
    let in_time = (1..).zip(placements.iter()).map_while(|(count, placed)| {
        if count % PLACEMENTS_PER_LOOK == 0 {
            going = budget.check();
        }
        going.ok().map(|()| placed)
    });
    let cover = Cover::with_placements(puzzle, in_time)?;
    Ok(going.map(|()| cover)?)
}

fn disagreement(detail: &str) -> End {
    Error::new(format!("a bug in Polycover: its solver and its checker disagree ({detail})")).into()
}
