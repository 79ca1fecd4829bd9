//! What share of the time each method deserves, by the evidence of this run.
//!
//! The evidence gives each method a *hope* from 0 to 1, which is its share for as long as it is
//! the leader, or has cost little beside what the leader has left. After that it keeps the floor.

use super::tuning::*;
use crate::methods::{Job, Signs};

/// What is known of one method.
#[derive(Clone, Copy, Default)]
pub(super) struct Evidence {
    /// The ticks that it has taken on the clock since it last started, and its own forecast of those to come.
    pub(super) spent: f64,
    pub(super) left: Option<f64>,
    pub(super) signs: Signs,
}

impl Evidence {
    /// Whether a head start has done what it was for. A method that needs patience has it only to
    /// come to a forecast, and one that hides its forecast to be lucky.
    pub(super) fn has_opened(&self, job: Job) -> bool {
        let Signs { patience, promise, doubt, .. } = self.signs;
        (patience.is_some() || promise > 0.0) && self.left.is_some()
            || job == Job::First && doubt >= 1.0
    }

    /// Solutions a tick, counting the next as nearly found.
    fn rate(&self) -> f64 {
        (self.signs.solutions + 1) as f64 / (self.spent + FIRST_TURN)
    }
}

/// The best that any method has shown.
pub(super) struct Best {
    /// The method with the best forecast, or else the first.
    pub(super) leader: usize,
    pub(super) left: f64,
    leader_spent: f64,
    gap: f64,
    rate: f64,
    /// Met, or estimated from some that were.
    solutions: f64,
    /// The ticks of all methods together.
    spent: f64,
}

impl Best {
    pub(super) fn of(field: impl Iterator<Item = Evidence>) -> Self {
        let (left, gap) = (f64::INFINITY, f64::INFINITY);
        let mut best =
            Self { leader: 0, left, leader_spent: 0.0, gap, rate: 0.0, solutions: 0.0, spent: 0.0 };
        for (at, one) in field.enumerate() {
            if let Some(left) = one.left.filter(|&left| left < best.left) {
                (best.leader, best.left, best.leader_spent) = (at, left, one.spent);
            }
            best.gap = best.gap.min(one.signs.gap.unwrap_or(gap));
            best.rate = best.rate.max(if one.signs.solutions > 0 { one.rate() } else { 0.0 });
            best.solutions = best.solutions.max(one.signs.solutions as f64).max(one.signs.estimate);
            best.spent += one.spent;
        }
        best
    }

    /// Whether no stroke of luck can end the job.
    fn is_long_haul(&self, job: Job) -> bool {
        !matches!(job, Job::First | Job::Best) && self.solutions > 0.0
    }

    fn hope(&self, one: &Evidence, job: Job) -> f64 {
        let Signs { gap, doubt, patience, lists, .. } = one.signs;
        // A forecast counts for less the further it lies beyond the best, and beyond the work so
        // far.
        let reach = (REACH * self.spent).max(if self.is_long_haul(job) { FEASIBLE } else { 0.0 });
        let by_forecast =
            one.left.map(|left| (self.left / left).sqrt() * (reach / self.left).min(1.0));
        // Where a first solution is worth having, coming near one is a hope besides any forecast.
        let seeks = job == Job::First || self.rate == 0.0 && matches!(job, Job::List | Job::Best);
        let by_gap = gap.filter(|_| seeks).map(|gap| {
            (NEAR / gap).min(1.0).powi(2) * ((self.gap + GAP_SLACK) / (gap + GAP_SLACK)).powi(2)
        });
        let mut hope = [by_forecast, by_gap].into_iter().flatten().reduce(f64::max).unwrap_or(1.0);
        if lists && one.left.is_none() && self.solutions > 0.0 {
            hope *= (one.rate() / self.rate).min(1.0);
            hope /= if job == Job::List { 1.0 } else { 1.0 + self.solutions / PLENTY };
        }
        // Beside a long search, finding out whether a method would do better costs little.
        let grace = if !matches!(job, Job::First | Job::Best) && self.left.is_finite() {
            GRACE * self.left.min(LONG_RUN)
        } else {
            0.0
        };
        let is_graced = one.signs.hides_forecast && one.spent.max(LEAST_STAKE) < grace / 2.0;
        let doubt = if is_graced { 0.0 } else { doubt };
        let weariness = patience
            .filter(|_| one.left.is_none())
            .map_or(0.0, |ticks| (one.spent / ticks.max(grace)).powi(2));
        hope * (1.0 + one.signs.promise) / (1.0 + doubt + weariness)
    }

    pub(super) fn share(&self, at: usize, one: &Evidence, job: Job) -> f64 {
        let hope = match job {
            _ if !one.signs.is_surging => self.hope(one, job),
            Job::First | Job::List | Job::Refute => return SURGE,
            _ => COUNT_SURGE,
        };
        // Without luck, one that forecasts itself slower can win only if a forecast is wrong.
        let odds = if one.left.is_some() && self.is_long_haul(job) { hope * hope } else { hope };
        // The leader's past counts too, or a forecast that is always too low would starve the rest.
        let whole = self.left + self.leader_spent;
        let stake = odds * PATIENCE * whole.min((whole * LONG_RUN).sqrt());
        let is_in_time = at == self.leader
            || self.left > REACH * REACH * self.spent
            || one.spent.max(LEAST_STAKE) < stake;
        if is_in_time { hope } else { 0.0 }
    }
}

impl std::fmt::Display for Evidence {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Signs { solutions, gap, doubt, promise, is_surging, .. } = self.signs;
        self.left.map(|left| write!(f, ", {left:.1e} left")).transpose()?;
        gap.map(|gap| write!(f, ", gap {gap:.1}")).transpose()?;
        (doubt > 0.0).then(|| write!(f, ", doubt {doubt:.1}")).transpose()?;
        (promise > 0.0).then(|| write!(f, ", promise {promise:.1}")).transpose()?;
        (solutions > 0).then(|| write!(f, ", {solutions} solutions")).transpose()?;
        f.write_str(if is_surging { ", surging" } else { "" })
    }
}
