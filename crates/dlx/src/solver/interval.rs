//! Figures with error bars.

use crate::BigUint;
use crate::tree::{Magnitude, Trial};

/// Fewer effective hits than this say too little about the spread for an error bar to hold.
const ENOUGH_HITS: f64 = 10.0;

/// An estimate with its 95% confidence interval.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Interval {
    /// The lower end.
    pub low: Magnitude,
    /// The estimate.
    pub value: Magnitude,
    /// The upper end.
    pub high: Magnitude,
}

/// What a count would come to, and what it would take.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The count itself, when getting it took no longer than estimating.
    pub exact: Option<BigUint>,
    /// The number of solutions.
    pub solutions: Interval,
    /// The nodes of the search.
    pub nodes: Interval,
    /// Its wall time on this machine, with the solver's threads and by the method that would count.
    pub seconds: Interval,
    /// Whether enough trials met solutions for their interval to hold. If not, the true count
    /// may lie far above it, and an estimate of 0 only says that solutions are rare.
    pub reliable: bool,
}

impl Interval {
    pub(super) fn exactly(value: Magnitude) -> Self {
        Self { low: value, value, high: value }
    }

    /// A figure that may be out by `factor` either way.
    pub(super) fn around(value: f64, factor: f64) -> Self {
        let [low, value, high] = [value / factor, value, value * factor].map(Magnitude::new);
        Self { low, value, high }
    }

    /// The mean of unbiased samples, and how many of them it effectively rests on.
    fn of(samples: impl ExactSizeIterator<Item = Magnitude> + Clone) -> (Self, f64) {
        let n = samples.len() as f64;
        let value = samples.clone().fold(Magnitude::ZERO, Magnitude::plus).times(1.0 / n);
        if value == Magnitude::ZERO {
            return (Self::exactly(value), 0.0);
        }
        let squares: f64 = samples.map(|sample| sample.over(value).powi(2)).sum();
        let error = ((squares - n).max(0.0) / (n * (n - 1.0).max(1.0))).sqrt();
        let hits = n * n / squares;
        // Student's quantile, to first order, for the samples that count. They are skewed to the
        // right, so the interval is even in the logarithm and not in the value.
        let factor = ((1.96 + 4.0 / hits) * error).exp();
        (Self { low: value.times(1.0 / factor), value, high: value.times(factor) }, hits)
    }
}

impl Estimate {
    /// Sums up at least one trial, for a search in which a tick takes so many `seconds`.
    pub(super) fn from_trials(trials: &[Trial], seconds: f64) -> Self {
        let (solutions, hits) = Interval::of(trials.iter().map(|trial| trial.solutions));
        Self {
            exact: None,
            solutions,
            nodes: Interval::of(trials.iter().map(|trial| trial.nodes)).0,
            seconds: Interval::of(trials.iter().map(|trial| trial.ticks.times(seconds))).0,
            reliable: hits >= ENOUGH_HITS,
        }
    }
}
