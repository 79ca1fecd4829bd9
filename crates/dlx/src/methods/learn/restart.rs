//! When to go back to level 0, and when to forget clauses.

use super::search::Learner;
use crate::methods::luby::Luby;

/// The conflicts in the shortest run between restarts.
const UNIT: u64 = 100;
/// The clauses learned before the first cull, and how many more before each later one.
const FIRST_CULL: usize = 1000;
const CULL_GROWTH: usize = 20;

pub(super) struct Restarts {
    luby: Luby,
    /// The conflicts at which the next restart is due, and the work at the last one.
    next_restart: u64,
    last_work: u64,
    /// The clauses at which the next cull is due.
    next_cull: usize,
    culls: usize,
}

impl Restarts {
    pub(super) fn new() -> Self {
        Self { luby: Luby::new(), next_restart: 0, last_work: 0, next_cull: FIRST_CULL, culls: 0 }
    }
}

impl Learner {
    pub(super) fn restart_is_due(&self) -> bool {
        self.core.conflicts >= self.restarts.next_restart
    }

    /// Goes back to level 0, and grants simplifying a tenth of the work since the last time.
    pub(super) fn restart(&mut self) {
        self.core.trail.backtrack(&self.core.matrix, 0);
        self.decider.restart(&mut self.core);
        self.simplifier.credit += (self.core.work - self.restarts.last_work) as i64 / 10;
        self.restarts.last_work = self.core.work;
        self.restarts.next_restart = self.core.conflicts + UNIT * self.restarts.luby.advance();
    }

    pub(super) fn cull_is_due(&self) -> bool {
        self.core.clauses.count >= self.restarts.next_cull
    }

    pub(super) fn cull(&mut self, is_crowded: bool) {
        self.core.work += self.core.clauses.bytes() as u64;
        self.core.clauses.cull(&mut self.core.trail, is_crowded);
        self.restarts.culls += 1;
        self.restarts.next_cull =
            self.core.clauses.count + FIRST_CULL + CULL_GROWTH * self.restarts.culls;
    }

    /// Culls until what was learned fits in `bytes`, and says whether it does.
    pub(crate) fn fit_in(&mut self, bytes: usize) -> bool {
        // Places in the arena are 32-bit numbers.
        let bytes = bytes.min(u32::MAX as usize);
        while self.learned_bytes() > bytes {
            let before = self.core.clauses.count;
            self.cull(true);
            if self.core.clauses.count == before {
                return false;
            }
        }
        true
    }
}
