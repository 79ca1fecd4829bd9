//! What follows from taking and leaving options: propagation, conflicts, and their proof.
//!
//! Each option is a variable. Items propagate through counters, and explain themselves only when
//! a conflict is analysed, so clauses are only those that are learned or added.

mod activity;
mod analyse;
mod clauses;
mod heap;
mod matrix;
mod proof;
mod propagate;
mod trail;

use activity::Activity;
use analyse::Analysis;
use clauses::Clauses;
pub(crate) use clauses::PERMANENT;
use matrix::Matrix;
pub use proof::{Lemma, Refutation};
pub(crate) use propagate::Limit;
use trail::Trail;
pub(crate) use trail::{Cause, LEFT, Literal};

use crate::model::Lists;
use crate::{OptionId, Problem};

/// A conflict at level 0.
pub(crate) struct Refuted;

/// A partial assignment of the options, and all that its conflicts have taught.
pub(crate) struct Propagator {
    problem: Problem,
    pub(crate) matrix: Matrix,
    pub(crate) limits: Vec<Limit>,
    pub(crate) trail: Trail,
    pub(crate) clauses: Clauses,
    analysis: Analysis,
    pub(crate) activity: Activity,
    pub(crate) proof: Option<Refutation>,
    /// The ticks of assigning an option and undoing that.
    pub(crate) option_work: u64,
    pub(crate) conflicts: u64,
    /// How often a learned clause has taken part in a conflict.
    pub(crate) reuses: u64,
    /// Decisions, probes and conflicts.
    pub(crate) nodes: u64,
    /// In ticks.
    pub(crate) work: u64,
}

impl Propagator {
    /// About the bytes that it takes before it has learned anything.
    pub(crate) fn footprint(problem: &Problem) -> usize {
        12 * problem.entry_count() + 96 * problem.option_count() + 80 * problem.item_count()
    }

    pub(crate) fn new(problem: &Problem, seed: u64) -> Self {
        let (items, options) = (problem.item_count(), problem.option_count());
        let (matrix, mut trail) = (Matrix::new(problem), Trail::new(problem));
        let closed = problem.items().filter(|&item| problem.item(item).max == 0);
        for &OptionId(option) in closed.flat_map(|item| problem.options_with(item)) {
            if trail.is_open(option) {
                trail.leave(&matrix, option, Cause::Given);
            }
        }
        Self {
            problem: problem.clone(),
            matrix,
            limits: Limit::of_items(problem),
            trail,
            clauses: Clauses::new(options),
            analysis: Analysis::new(options),
            activity: Activity::new(items, options, seed),
            proof: None,
            option_work: 12 + (3.0 * problem.mean_need()) as u64,
            conflicts: 0,
            reuses: 0,
            nodes: 0,
            work: 0,
        }
    }

    /// Adds clauses to the problem, before anything is propagated. No clause may have an option twice.
    pub(crate) fn require(&mut self, clauses: &Lists<Literal>) -> Result<(), Refuted> {
        for clause in clauses.iter() {
            match *clause {
                [] => return Err(Refuted),
                [unit] if self.trail.holds(!unit) => return Err(Refuted),
                [unit] if self.trail.holds(unit) => {}
                [unit] => self.trail.assign(&self.matrix, unit, Cause::Given),
                _ => _ = self.clauses.add(clause, PERMANENT),
            }
        }
        self.clauses.seal();
        self.work += 25 * clauses.values().len() as u64;
        Ok(())
    }
}
