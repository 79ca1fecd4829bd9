//! One solver's runs on one row: when to stop making them, and what they add up to.

use crate::bounds::Bounds;
use crate::{Finding, Instance, Job, Run};

/// Whether runs differ by more than noise: in their instance, or in the luck of a seed.
pub(crate) fn runs_differ(instances: &[Instance]) -> bool {
    instances.len() > 1 || instances.iter().any(|instance| instance.job == Job::First)
}

#[derive(Clone, Debug)]
pub(crate) struct Series {
    pub(crate) runs: Vec<Run>,
    planned: usize,
    differ: bool,
}

impl Series {
    pub(crate) fn new(planned: usize, differ: bool) -> Self {
        Self { runs: Vec::new(), planned, differ }
    }

    /// Whether more runs would only cost time. Where runs differ the next may be luckier, so they
    /// go on until the median is certain to have no answer.
    pub(crate) fn is_settled(&self) -> bool {
        let missed = self.runs.iter().filter(|run| !run.finding.is_answer()).count();
        let is_hopeless = match self.differ {
            true => missed >= self.planned.div_ceil(2),
            false => missed > 0 && missed == self.runs.len(),
        };
        is_hopeless || self.is_unable() || self.runs.len() >= self.planned
    }

    fn is_unable(&self) -> bool {
        self.runs.iter().any(|run| run.finding == Finding::Unsupported)
    }

    /// The time of every planned run by `clock`, those that were not made included.
    pub(crate) fn times(&self, clock: fn(&Run) -> f64) -> Vec<Bounds> {
        let mut times: Vec<Bounds> = self.runs.iter().map(|run| run.time(clock)).collect();
        if self.differ && !self.is_unable() {
            times.resize(self.planned, Bounds::UNKNOWN);
        }
        times
    }

    /// The median of runs that differ. Of runs that do not it is the least, since noise only adds.
    pub(crate) fn time(&self, clock: fn(&Run) -> f64) -> Bounds {
        let times = self.times(clock);
        if self.differ && !times.is_empty() {
            return Bounds::median(&times);
        }
        let least = Bounds::lowest(&times);
        if least.most.is_finite() { Bounds::exactly(least.most) } else { least }
    }

    /// The run with the median wall time, where runs without an answer come last. Of an even
    /// number it is the slower of the middle two. Its fault and memory are the worst of all runs.
    pub(crate) fn median(&self) -> Option<Run> {
        let mut runs: Vec<&Run> = self.runs.iter().collect();
        runs.sort_by(|one, two| {
            let answered = two.finding.is_answer().cmp(&one.finding.is_answer());
            answered.then(one.seconds.total_cmp(&two.seconds))
        });
        let peak_bytes = runs.iter().filter_map(|run| run.peak_bytes).max();
        let middle = Run { peak_bytes, ..(*runs.get(runs.len() / 2)?).clone() };
        Some(match runs.into_iter().find(|run| run.fault.is_some()).cloned() {
            Some(Run { finding, fault, .. }) => Run { finding, fault, verified: false, ..middle },
            None => middle,
        })
    }
}
