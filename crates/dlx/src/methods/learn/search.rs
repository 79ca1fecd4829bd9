//! The search loop: propagate, learn, restart, simplify, cull, decide.

use super::restart::Restarts;
use crate::infer::{Literal, OPEN, PERMANENT, Propagator, Refutation, Refuted};
use crate::simplify::Simplifier;
use crate::{OptionId, Problem};

/// How a slice of work ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Progress {
    Paused,
    Solved,
    /// There is no solution, or none that was not blocked.
    Exhausted,
}

/// A complete search that runs in slices.
pub(crate) struct Learner {
    pub(crate) core: Propagator,
    pub(crate) simplifier: Simplifier,
    pub(super) restarts: Restarts,
    /// The items that level 0 may not have satisfied. None before `cursor` needs anything now.
    pub(super) unmet: Vec<u32>,
    pub(super) cursor: usize,
    /// Whether a solution must assign every option, so that it can be blocked.
    pub(super) listing: bool,
}

impl Learner {
    pub(crate) fn new(problem: &Problem, seed: u64) -> Self {
        Self {
            core: Propagator::new(problem, seed),
            simplifier: Simplifier::new(problem),
            restarts: Restarts::new(),
            unmet: (0..problem.item_count() as u32).collect(),
            cursor: 0,
            listing: false,
        }
    }

    /// Searches for about `work` more units. After `Exhausted` it must not be called again.
    pub(crate) fn run(&mut self, work: u64) -> Progress {
        self.search(self.core.work + work).unwrap_or_else(|Refuted| {
            self.core.log(&[]);
            Progress::Exhausted
        })
    }

    fn search(&mut self, limit: u64) -> Result<Progress, Refuted> {
        while self.core.work < limit {
            self.core.work += 20;
            if self.core.trail.level() == 0 {
                self.simplifier.settle(&mut self.core)?;
                if self.simplifier.step(&mut self.core)? {
                    continue;
                }
            }
            if let Err(conflict) = self.core.propagate() {
                self.core.learn_from(conflict);
                self.cursor = 0;
            } else if self.restart_is_due() {
                self.restart();
            } else if self.cull_is_due() {
                self.cull();
            } else if let Some(literal) = self.choose().or_else(|| self.leave_one()) {
                self.core.nodes += 1;
                self.core.trail.decide(&self.core.matrix, literal);
            } else {
                return Ok(Progress::Solved);
            }
        }
        Ok(Progress::Paused)
    }

    /// When listing, the decision to do without an option that nothing needs.
    fn leave_one(&self) -> Option<Literal> {
        let undecided =
            self.listing && self.core.trail.literals.len() < self.core.trail.state.len();
        let open = undecided.then(|| self.core.trail.state.iter().position(|&state| state == OPEN));
        open.flatten().map(|option| Literal::left(option as u32))
    }

    /// The sorted solution, after `Solved`.
    pub(crate) fn solution(&self) -> Vec<OptionId> {
        let mut options: Vec<_> =
            self.core.trail.taken.iter().map(|&option| OptionId(option)).collect();
        options.sort_unstable();
        options
    }

    /// Rules out the solution just listed, and says whether there may be others.
    pub(super) fn block(&mut self) -> bool {
        let decisions =
            self.core.trail.levels.iter().rev().map(|&start| self.core.trail.literals[start]);
        let clause: Vec<Literal> = decisions.map(|literal| !literal).collect();
        if !clause.is_empty() {
            self.core.assert_clause(&clause, PERMANENT);
            self.cursor = 0;
        }
        !clause.is_empty()
    }

    /// The bytes that grow as the search goes on.
    pub(crate) fn learned_bytes(&self) -> usize {
        self.core.clauses.bytes() + self.core.proof.as_ref().map_or(0, Refutation::bytes)
    }
}
