//! Several contestants, several runs each, and one row for each contestant.

use std::io;
use std::time::Duration;

use dlx::Monitor;

use crate::series::{Series, runs_differ};
use crate::{Contestant, Finding, Instance, Job, Run};

/// One contestant's result on one instance.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Row {
    /// The instance's name.
    pub problem: String,
    /// What was asked.
    pub job: Job,
    /// The contestant's name.
    pub solver: String,
    /// The run with the median wall time, where runs without an answer come last. Its fault and
    /// its peak memory are the worst of all runs.
    pub median: Run,
    /// The wall time of every run, in the order they were made.
    pub seconds: Vec<f64>,
    /// The baseline's time over this one's.
    pub speedup: Option<Speedup>,
    /// The baseline's name.
    pub baseline: String,
    /// The limit for each run.
    pub timeout: Duration,
    /// Whether it branched by a rule of the user's own, which leaves the engine's fast path.
    pub own_rule: bool,
}

/// A ratio of two times, of which one may only be known to exceed the time limit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Speedup {
    /// Both answered.
    Exactly(f64),
    /// The baseline timed out.
    MoreThan(f64),
    /// This contestant timed out.
    LessThan(f64),
}

/// Contestants and the terms on which they meet. The first contestant is the baseline.
#[derive(Clone, Debug)]
pub struct Comparison {
    contestants: Vec<Contestant>,
    baseline: usize,
    repeats: Option<usize>,
    timeout: Duration,
    seed: u64,
    monitor: Monitor,
}

impl Comparison {
    /// Three runs each, or one on each instance of a larger family, of at most ten seconds.
    pub fn new(contestants: impl IntoIterator<Item = Contestant>) -> Self {
        Self {
            contestants: contestants.into_iter().collect(),
            baseline: 0,
            repeats: None,
            timeout: Duration::from_secs(10),
            seed: 0,
            monitor: Monitor::new(),
        }
    }

    /// Compares times with the contestant of this name, or gives `None` if there is none.
    pub fn baseline(self, name: &str) -> Option<Self> {
        let baseline = self.contestants.iter().position(|other| other.to_string() == name)?;
        Some(Self { baseline, ..self })
    }

    /// Makes this many runs, at least one, each with the next seed.
    #[must_use]
    pub fn repeats(self, repeats: usize) -> Self {
        Self { repeats: Some(repeats.max(1)), ..self }
    }

    /// Stops each run after this much wall time.
    #[must_use]
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    /// The seed of the first run.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Ends the comparison with [`io::ErrorKind::Interrupted`] when `monitor` is cancelled.
    #[must_use]
    pub fn monitor(self, monitor: &Monitor) -> Self {
        Self { monitor: monitor.clone(), ..self }
    }

    /// Runs the contestants in turn, so that a slow spell of the machine falls on all of them, and
    /// checks their answers against each other.
    pub fn run(&self, instance: &Instance) -> io::Result<Vec<Row>> {
        self.run_family(std::slice::from_ref(instance))
    }

    /// As [`Self::run`] for instances of one family and job, which share their rows under the name
    /// of the first. Each run takes the next instance, and the next seed once all have had one.
    pub fn run_family(&self, instances: &[Instance]) -> io::Result<Vec<Row>> {
        let Some(first) = instances.first() else { return Ok(Vec::new()) };
        let repeats = self.repeats.unwrap_or(instances.len().max(3));
        let mut series = vec![Series::new(repeats, runs_differ(instances)); self.contestants.len()];
        for (round, instance) in instances.iter().cycle().take(repeats).enumerate() {
            let seed = self.seed.wrapping_add((round / instances.len()) as u64);
            let due = self.contestants.iter().zip(&mut series);
            for (contestant, series) in due.filter(|(_, series)| !series.is_settled()) {
                series.runs.push(contestant.run(instance, seed, self.timeout, &self.monitor)?);
                if self.monitor.is_cancelled() {
                    return Err(io::ErrorKind::Interrupted.into());
                }
            }
        }
        for (index, instance) in instances.iter().enumerate() {
            let runs = self.contestants.iter().zip(&mut series).flat_map(|(contestant, series)| {
                let runs = series.runs.iter_mut().skip(index).step_by(instances.len());
                runs.map(move |run| (contestant, run))
            });
            cross_check(instance, runs.collect());
        }

        let median = |series: &Series| series.median().expect("every contestant has run");
        let row = |(contestant, own): (&Contestant, &Series)| Row {
            problem: first.name.clone(),
            job: first.job,
            solver: contestant.to_string(),
            seconds: own.runs.iter().map(|run| run.seconds).collect(),
            median: median(own),
            speedup: speedup(&median(&series[self.baseline]), &median(own)),
            baseline: self.contestants[self.baseline].to_string(),
            timeout: self.timeout,
            own_rule: contestant.has_own_rule(),
        };
        Ok(self.contestants.iter().zip(&series).map(row).collect())
    }
}

/// An expected answer settles who is wrong, and so does a verified solution, unless another run
/// claims a cheaper one. Otherwise both sides of a disagreement are marked.
fn cross_check(instance: &Instance, mut runs: Vec<(&Contestant, &mut Run)>) {
    runs.retain(|(_, run)| run.fault.is_none());
    let claims: Vec<_> = runs.iter().map(|(who, run)| (*who, run.finding.clone())).collect();
    for (_, run) in runs {
        let stands_against = |claim: &Finding| match (claim, &run.finding) {
            (_, own) if instance.expected.as_ref() == Some(own) => true,
            (Finding::Cost(other), Finding::Cost(own)) if other < own => false,
            _ => run.verified || !claim.contradicts(&run.finding),
        };
        if let Some((who, claim)) = claims.iter().find(|(_, claim)| !stands_against(claim)) {
            run.fault = Some(format!("{who} found {claim}"));
        }
    }
}

fn speedup(baseline: &Run, run: &Run) -> Option<Speedup> {
    let [baseline, own] = [baseline, run].map(|run| run.time(|run| run.seconds));
    let ratio = baseline.over(own);
    match (ratio.least > 0.0, ratio.most.is_finite()) {
        (true, true) => Some(Speedup::Exactly(ratio.least)),
        (true, false) => Some(Speedup::MoreThan(ratio.least)),
        (false, true) => Some(Speedup::LessThan(ratio.most)),
        (false, false) => None,
    }
}
