//! Forced and forbidden options, and the set-up that many questions share.

use std::sync::{Arc, OnceLock};

use super::Solver;
use crate::budget::Context;
use crate::{OptionId, Residual, SolveError, StopReason, Subproblem, simplify};

/// The ticks of restricting a problem, for each entry.
const RESTRICT_TICKS: u64 = 6;

/// What simplifying leaves of the whole problem; `None` if it shows that there is no solution.
pub(super) type Prepared = Arc<OnceLock<Option<Residual>>>;

impl Solver {
    /// Asks every job only about the solutions that take the forced options of `sub` and none of
    /// its forbidden ones. Options keep their numbers, and solutions include the forced ones.
    ///
    /// ```
    /// use dlx::{Problem, Solver, Subproblem};
    ///
    /// let mut builder = Problem::builder();
    /// let [a, b] = [builder.primary(), builder.primary()];
    /// let options = [builder.option([a])?, builder.option([b])?, builder.option([a, b])?];
    /// let solver = Solver::new(&builder.build()).prepared();
    /// for option in options {
    ///     let sub = Subproblem { forced: vec![option], forbidden: vec![] };
    ///     assert_eq!(solver.clone().given(sub).count()?.count(), Some(1u32.into()));
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn given(self, sub: Subproblem) -> Self {
        Self { given: sub, ..self }
    }

    /// For many questions about one problem: it is simplified once, by the first job, and every
    /// job of this solver and its clones starts from what is left. No answer depends on which
    /// questions came before.
    #[must_use]
    pub fn prepared(self) -> Self {
        Self { prepared: Some(self.prepared.unwrap_or_default()), ..self }
    }

    pub(super) fn check_part(&self, part: &Subproblem) -> Result<(), SolveError> {
        let mut options = part.forced.iter().chain(&part.forbidden);
        let unknown = options.find(|option| option.index() >= self.problem.option_count());
        unknown.map_or(Ok(()), |&option| Err(SolveError::UnknownOption(option)))
    }

    /// What is left to search under the givens, or `None` if there plainly is no solution.
    pub(super) fn residual(&self, context: &Context) -> Result<Option<Residual>, StopReason> {
        let Some(prepared) = &self.prepared else { return self.unprepared(context) };
        if prepared.get().is_none() {
            // It is no job's own work, so that each counts the same ticks whichever comes first.
            let Some(facts) = simplify::settle(&self.problem, &context.apart()).transpose() else {
                return Ok(prepared.get_or_init(|| None).clone());
            };
            let facts = facts?;
            prepared.get_or_init(|| self.problem.restrict(&facts));
        }
        let Some(base) = prepared.get().and_then(Option::as_ref) else { return Ok(None) };
        charge(&self.given, base.problem().entry_count(), context)?;
        Ok(base.restrict(&self.given))
    }

    /// As [`residual`](Self::residual), with no reasoning beyond the givens themselves.
    pub(super) fn unprepared(&self, context: &Context) -> Result<Option<Residual>, StopReason> {
        charge(&self.given, self.problem.entry_count(), context)?;
        Ok(self.problem.restrict(&self.given))
    }
}

fn charge(given: &Subproblem, entries: usize, context: &Context) -> Result<(), StopReason> {
    context.spend(0, if given.len() > 0 { RESTRICT_TICKS * entries as u64 } else { 0 })
}

/// A solution of `residual` as one of the original problem, without copying it if it is the same.
pub(super) fn lifted<'s>(
    residual: &Residual,
    solution: &'s [OptionId],
    buffer: &'s mut Vec<OptionId>,
) -> &'s [OptionId] {
    if residual.is_whole() {
        return solution;
    }
    buffer.clear();
    buffer.extend(residual.originals_with(solution));
    buffer.sort_unstable();
    buffer
}
