//! Times and ratios that may be known only between bounds. Nothing is extrapolated.

/// The interval in which a time or a ratio is known to lie.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bounds {
    pub(crate) least: f64,
    pub(crate) most: f64,
}

impl Bounds {
    pub(crate) const UNKNOWN: Self = Self::more_than(0.0);
    /// The time of a solver that would not give the right answer however long it ran.
    pub(crate) const NEVER: Self = Self::exactly(f64::INFINITY);

    pub(crate) const fn exactly(value: f64) -> Self {
        Self { least: value, most: value }
    }

    pub(crate) const fn more_than(least: f64) -> Self {
        Self { least, most: f64::INFINITY }
    }

    pub(crate) fn exact(self) -> Option<f64> {
        (self.least == self.most && self != Self::NEVER).then_some(self.least)
    }

    pub(crate) fn over(self, other: Self) -> Self {
        if [self, other].contains(&Self::NEVER) {
            return Self::UNKNOWN;
        }
        Self { least: self.least / other.most, most: self.most / other.least }
    }

    /// As [`Self::over`] with `grace` taken off this time, which never brings a ratio below 1.
    pub(crate) fn over_with_grace(self, other: Self, grace: f64) -> Self {
        let [least, most] = [self.least, self.most].map(|time| (time - grace).max(0.0));
        let (eased, floor) = (Self { least, most }.over(other), self.over(other).capped(1.0));
        Self { least: eased.least.max(floor.least), most: eased.most.max(floor.most) }
    }

    pub(crate) fn capped(self, cap: f64) -> Self {
        Self::lowest(&[self, Self::exactly(cap)])
    }

    /// Applies a statistic that never falls when one of its values rises.
    fn statistic(values: &[Self], of: impl Fn(Vec<f64>) -> f64) -> Self {
        let least = of(values.iter().map(|value| value.least).collect());
        Self { least, most: of(values.iter().map(|value| value.most).collect()) }
    }

    /// Of an even number this is the greater of the middle two. `values` is not empty.
    pub(crate) fn median(values: &[Self]) -> Self {
        Self::statistic(values, |mut values| {
            values.sort_by(f64::total_cmp);
            values[values.len() / 2]
        })
    }

    pub(crate) fn lowest(values: &[Self]) -> Self {
        Self::statistic(values, |values| values.into_iter().fold(f64::INFINITY, f64::min))
    }

    pub(crate) fn highest(values: &[Self]) -> Self {
        Self::statistic(values, |values| values.into_iter().fold(0.0, f64::max))
    }

    /// `values` is not empty.
    pub(crate) fn geometric_mean(values: &[Self]) -> Self {
        Self::statistic(values, |values| {
            (values.iter().map(|value| value.ln()).sum::<f64>() / values.len() as f64).exp()
        })
    }

    pub(crate) fn spelled(self, spell: impl Fn(f64) -> String) -> String {
        match (self.least > 0.0, self.most.is_finite()) {
            _ if self == Self::NEVER => "-".into(),
            _ if self.least == self.most => spell(self.least),
            (true, true) => format!("{} to {}", spell(self.least), spell(self.most)),
            (true, false) => format!(">{}", spell(self.least)),
            (false, true) => format!("<{}", spell(self.most)),
            (false, false) => "-".into(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spelled(bounds: Bounds) -> String {
        bounds.spelled(|value| format!("{value:.1}"))
    }

    #[test]
    fn a_run_that_was_cut_off_bounds_a_ratio_and_its_mean_on_one_side() {
        let (cut, one) = (Bounds::more_than(8.0), Bounds::exactly(1.0));
        assert_eq!(spelled(Bounds::geometric_mean(&[cut.over(one), Bounds::exactly(2.0)])), ">4.0");
        assert_eq!(spelled(Bounds::exactly(4.0).over(cut)), "<0.5");
        assert_eq!([cut.over(cut), Bounds::NEVER.over(one)], [Bounds::UNKNOWN; 2]);
    }

    #[test]
    fn the_median_is_exact_once_the_other_runs_are_known_to_be_slower() {
        let [one, two, three] = [1.0, 2.0, 3.0].map(Bounds::exactly);
        let (slow, unknown) = (Bounds::more_than(3.5), Bounds::UNKNOWN);
        assert_eq!(Bounds::median(&[slow, one, three, slow, two]), three);
        assert_eq!(Bounds::median(&[slow, slow, slow, unknown, unknown]), slow);
        assert_eq!(spelled(Bounds::median(&[one, two, three, unknown, slow])), "2.0 to 3.0");
    }

    #[test]
    fn grace_forgives_a_loss_but_makes_no_win() {
        let ratio = |ours: f64| Bounds::exactly(ours).over_with_grace(Bounds::exactly(4.0), 20.0);
        assert_eq!([2.0, 10.0, 24.0, 32.0].map(ratio), [0.5, 1.0, 1.0, 3.0].map(Bounds::exactly));
    }
}
