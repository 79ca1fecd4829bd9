//! Many searches, each with a limit on its work, that add up to one question.

use dlx::{Answer, Budget, Outcome, SolveError, Solver, Stats, StopReason};

use crate::Error;

/// How a search with a limit ended.
pub(crate) enum Reply<T> {
    Solved(T),
    Unsolvable,
    /// It needs more work than it was allowed.
    TooHard,
}

/// A budget, and what has been spent from it.
pub(crate) struct Asker {
    pub(crate) budget: Budget,
    pub(crate) stats: Stats,
}

impl Asker {
    pub(crate) fn new(budget: &Budget) -> Self {
        Self { budget: budget.clone(), stats: Stats::default() }
    }

    /// Runs a job for at most `ticks`. Any other stop is the whole question's.
    pub(crate) fn ask<T>(
        &mut self,
        solver: Solver,
        ticks: u64,
        job: impl FnOnce(Solver) -> Result<Outcome<T>, SolveError>,
    ) -> Result<Reply<T>, Error> {
        self.budget.check()?;
        let outcome = job(solver.within(&self.budget.with(|settings| settings.tick_limit(ticks))))?;
        self.stats.include(&outcome.stats);
        match outcome.answer {
            Answer::Solved(value) => Ok(Reply::Solved(value)),
            Answer::Unsolvable => Ok(Reply::Unsolvable),
            Answer::Stopped(StopReason::NodeLimit) if outcome.stats.ticks >= ticks => {
                Ok(Reply::TooHard)
            }
            Answer::Stopped(reason) => Err(reason.into()),
        }
    }

    /// Runs a job that the question can do without, so that want of memory stops nothing else.
    pub(crate) fn attempt<T>(
        &mut self,
        solver: Solver,
        ticks: u64,
        job: impl FnOnce(Solver) -> Result<Outcome<T>, SolveError>,
    ) -> Result<Reply<T>, Error> {
        match self.ask(solver, ticks, job) {
            Err(error) if error.stop() == Some(StopReason::Memory) => Ok(Reply::TooHard),
            reply => reply,
        }
    }

    /// Runs a job to its end.
    pub(crate) fn finish<T>(
        &mut self,
        solver: Solver,
        job: impl FnOnce(Solver) -> Result<Outcome<T>, SolveError>,
    ) -> Result<Option<T>, Error> {
        Ok(match self.ask(solver, u64::MAX, job)? {
            Reply::Solved(value) => Some(value),
            Reply::Unsolvable | Reply::TooHard => None,
        })
    }

    /// The outcome of the whole question, in which a stop is an answer.
    pub(crate) fn outcome<T>(self, result: Result<Option<T>, Error>) -> Result<Outcome<T>, Error> {
        let answer = match result {
            Ok(value) => value.map_or(Answer::Unsolvable, Answer::Solved),
            Err(error) => Answer::Stopped(error.stop().ok_or(error)?),
        };
        Ok(Outcome::new(answer, self.stats))
    }
}
