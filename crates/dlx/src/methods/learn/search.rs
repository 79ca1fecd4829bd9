//! The search loop: propagate, learn, restart, simplify, cull, decide.

use super::restart::Restarts;
use crate::infer::{Literal, OPEN, PERMANENT, Propagator, Refutation, Refuted};
use crate::methods::racers::{Progress, Racer};
use crate::methods::run::Signs;
use crate::simplify::Simplifier;
use crate::{OptionId, Problem};

/// Each option that is settled for good is worth this many ticks of work.
const BOUNTY: u64 = 15_000;

/// Learning takes thousands of conflicts, so its odds are even when each costs this many ticks.
/// It is credited with some beforehand, since the first descent is the dearest.
const DEAR_CONFLICT: f64 = 32_000.0;
const FIRST_CONFLICTS: u64 = 24;

/// A complete search that runs in slices.
pub(super) struct Learner {
    pub(super) core: Propagator,
    pub(super) simplifier: Simplifier,
    pub(super) restarts: Restarts,
    /// The items that level 0 may not have satisfied. None before `cursor` needs anything now.
    pub(super) unmet: Vec<u32>,
    pub(super) cursor: usize,
    /// Whether a solution must assign every option, so that it can be blocked.
    pub(super) listing: bool,
    /// Whether the trail is a solution, and whether an earlier one is ruled out. From then on
    /// level 0 holds only for the solutions that are still to come.
    is_solved: bool,
    pub(super) has_blocked: bool,
    /// The bytes that it may learn.
    room: usize,
    /// The work when an option was last settled.
    last_settled: u64,
}

impl Learner {
    pub(super) fn new(problem: &Problem, seed: u64, room: usize) -> Self {
        Self {
            core: Propagator::new(problem, seed),
            simplifier: Simplifier::new(problem),
            restarts: Restarts::new(),
            unmet: (0..problem.item_count() as u32).collect(),
            cursor: 0,
            listing: false,
            is_solved: false,
            has_blocked: false,
            room,
            last_settled: 0,
        }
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
    fn leave_one(&mut self) -> Option<Literal> {
        let undecided =
            self.listing && self.core.trail.literals.len() < self.core.trail.state.len();
        let open = undecided.then(|| self.core.trail.state.iter().position(|&state| state == OPEN));
        let option = open.flatten()?;
        self.core.work += option as u64 / 2;
        Some(Literal::left(option as u32))
    }

    /// Rules out the solution just listed, and says whether there may be others.
    fn block(&mut self) -> bool {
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
    pub(super) fn learned_bytes(&self) -> usize {
        self.core.clauses.bytes() + self.core.proof.as_ref().map_or(0, Refutation::bytes)
    }
}

impl Racer for Learner {
    const SET_UP: u64 = 10;

    fn footprint(problem: &Problem) -> usize {
        Propagator::footprint(problem)
    }

    fn run(&mut self, ticks: u64) -> Progress {
        if std::mem::take(&mut self.is_solved) {
            self.has_blocked = true;
            self.core.work += 200 + 10 * self.core.trail.taken.len() as u64;
            if !self.block() {
                return Progress::Exhausted;
            }
        }
        if !self.fit_in(self.room) {
            return Progress::OutOfMemory;
        }
        let settled = self.simplifier.settled;
        let progress = self.search(self.core.work + ticks).unwrap_or_else(|Refuted| {
            self.core.log(&[]);
            Progress::Exhausted
        });
        if self.simplifier.settled > settled {
            self.last_settled = self.core.work;
        }
        self.is_solved = progress == Progress::Solved;
        progress
    }

    fn spent(&self) -> (u64, u64) {
        (self.core.nodes, self.core.work)
    }

    fn solution(&self) -> Vec<OptionId> {
        self.core.trail.taken.iter().map(|&option| OptionId(option)).collect()
    }

    fn report(&self, signs: &mut Signs) {
        let paid_for = (BOUNTY * self.simplifier.settled as u64).min(2 * self.last_settled);
        signs.is_surging = !self.has_blocked && self.core.work < paid_for;
        let conflicts = (self.core.conflicts + FIRST_CONFLICTS) as f64;
        signs.doubt = (self.core.work as f64 / conflicts / DEAR_CONFLICT).powi(3);
    }
}
