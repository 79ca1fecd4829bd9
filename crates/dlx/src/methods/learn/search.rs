//! The search loop: propagate, learn, restart, simplify, cull, decide.

use super::decide::Decider;
use super::encoding::Encoding;
use super::restart::Restarts;
use crate::infer::{Cause, Literal, PERMANENT, Propagator, Refutation, Refuted};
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

/// A lesson about colours rules out many options, so it is worth several about options.
const COLOUR_WORTH: f64 = 6.0;

/// Where its lessons are never needed again, it is only a slow tree search. So its share goes with
/// the learned clauses that take part in a conflict, of which it is credited with so many
/// beforehand for so many conflicts. That changes it by at most this factor.
const USUAL_REUSE: f64 = 2.0;
const USUAL_CONFLICTS: f64 = 100.0;
const MOST_WORTH: f64 = 4.0;

/// The further odds against it where every solution must be met, since most problems have too many.
const LISTING_DOUBT: f64 = 1.0;

/// A complete search that runs in slices.
pub(super) struct Learner {
    pub(super) core: Propagator,
    pub(super) simplifier: Simplifier,
    pub(super) restarts: Restarts,
    pub(super) decider: Decider,
    /// Whether a solution must assign every option: to meet given clauses, or to be blocked.
    has_clauses: bool,
    pub(super) must_list: bool,
    is_refuted: bool,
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
            decider: Decider::new(problem),
            has_clauses: false,
            must_list: false,
            is_refuted: false,
            is_solved: false,
            has_blocked: false,
            room,
            last_settled: 0,
        }
    }

    pub(super) fn of_encoding(encoding: &Encoding, seed: u64, room: usize) -> Self {
        let mut learner = Self::new(&encoding.problem, seed, room);
        learner.has_clauses = true;
        learner.is_refuted = learner.core.require(&encoding.clauses).is_err();
        learner
    }

    /// Does without some options from now on.
    pub(super) fn spare(&mut self, options: impl Iterator<Item = u32>) {
        self.core.trail.backtrack(&self.core.matrix, 0);
        for option in options {
            self.is_refuted |= self.core.trail.holds(Literal::taken(option));
            if self.core.trail.is_open(option) {
                self.core.trail.leave(&self.core.matrix, option, Cause::Given);
            }
        }
        self.is_refuted = self.is_refuted || self.simplifier.settle(&mut self.core).is_err();
    }

    fn search(&mut self, limit: u64) -> Result<Progress, Refuted> {
        if self.is_refuted {
            return Err(Refuted);
        }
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
            } else if self.restart_is_due() {
                self.restart();
            } else if self.cull_is_due() {
                self.cull(false);
            } else if let Some(literal) =
                self.decider.choose(&mut self.core, self.has_clauses || self.must_list)
            {
                self.core.nodes += 1;
                self.core.trail.decide(&self.core.matrix, literal);
            } else {
                return Ok(Progress::Solved);
            }
        }
        Ok(Progress::Paused)
    }

    /// Rules out the solution just listed, and says whether there may be others.
    fn block(&mut self) -> bool {
        let decisions =
            self.core.trail.levels.iter().rev().map(|&start| self.core.trail.literals[start]);
        let clause: Vec<Literal> = decisions.map(|literal| !literal).collect();
        if !clause.is_empty() {
            self.core.assert_clause(&clause, PERMANENT);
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
        let dear = DEAR_CONFLICT * if self.has_clauses { COLOUR_WORTH } else { 1.0 };
        let conflicts = (self.core.conflicts + FIRST_CONFLICTS) as f64;
        let searching = (self.core.work - self.simplifier.work) as f64;
        signs.doubt = (searching / conflicts / dear).powi(3)
            + if self.must_list { LISTING_DOUBT } else { 0.0 };
        let reuse = (self.core.reuses as f64 / USUAL_REUSE + USUAL_CONFLICTS)
            / (self.core.conflicts as f64 + USUAL_CONFLICTS);
        let worth = reuse.powi(3).clamp(1.0 / MOST_WORTH, MOST_WORTH);
        signs.doubt += (1.0 / worth - 1.0).max(0.0);
        signs.promise = if self.must_list { 0.0 } else { (worth - 1.0).max(0.0) };
    }
}
