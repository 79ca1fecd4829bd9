//! Solutions counted by what their options add up to.

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use crate::budget::Context;
use crate::{OptionId, Residual, StopReason, Symmetry};

/// What a bar takes besides its sums.
const BAR_BYTES: usize = 128;

/// Some sums, and for each option the one that it adds to and how much. Sums wrap round at 2^64, so
/// an amount may stand for a negative one, or for a step in one of several fields of bits.
#[derive(Clone, Debug)]
pub struct Measure {
    sums: usize,
    addends: Vec<Addend>,
}

/// The number of a sum, and an amount.
pub(crate) type Addend = (usize, u64);

impl Measure {
    /// No sums at all, which makes a histogram a count.
    pub(crate) const NONE: Self = Self { sums: 0, addends: Vec::new() };

    /// Takes the number of a sum and an amount for each option in order. Later options add nothing.
    pub fn new(addends: impl IntoIterator<Item = (usize, u64)>) -> Self {
        let plain = |(sum, amount): Addend| if amount == 0 { (0, 0) } else { (sum, amount) };
        let addends = Vec::from_iter(addends.into_iter().map(plain));
        Self { sums: addends.iter().map(|&(sum, _)| sum + 1).max().unwrap_or(1), addends }
    }

    /// Whether every map of `symmetry` takes each option to one that adds the same, or to none.
    pub fn is_kept_by(&self, symmetry: &Symmetry) -> bool {
        let keeps = |map: &[OptionId]| {
            let mut pairs = map.iter().enumerate().filter(|(_, to)| to.index() < map.len());
            pairs.all(|(from, &to)| self.of(OptionId::new(from)) == self.of(to))
        };
        symmetry.maps().all(keeps)
    }

    pub(crate) fn sums(&self) -> usize {
        self.sums
    }

    pub(crate) fn of(&self, option: OptionId) -> Addend {
        self.addends.get(option.index()).copied().unwrap_or_default()
    }

    /// The same sums for another problem.
    pub(crate) fn with(&self, addends: impl Iterator<Item = Addend>) -> Self {
        Self { sums: self.sums, addends: addends.collect() }
    }

    /// The same sums for the options that are left.
    pub(crate) fn on(&self, residual: &Residual) -> Self {
        self.with(residual.problem().options().map(|option| self.of(residual.original(option))))
    }

    /// Makes `sums` what `options` add up to.
    pub(crate) fn add_up(&self, options: &[OptionId], sums: &mut Vec<u64>) {
        sums.clear();
        sums.resize(self.sums, 0);
        for (sum, amount) in options.iter().map(|&option| self.of(option)) {
            sums[sum] = sums[sum].wrapping_add(amount);
        }
    }
}

/// For each value that the sums of a [`Measure`] take in some solution, the number of solutions.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Histogram(FxHashMap<Box<[u64]>, BigUint>);

impl Histogram {
    /// The sums and their numbers of solutions, in no order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&[u64], &BigUint)> {
        self.0.iter().map(|(sums, count)| (&**sums, count))
    }

    /// That of a problem whose only solution is `options`.
    pub(crate) fn of(measure: &Measure, options: &[OptionId]) -> Self {
        let mut sums = Vec::new();
        measure.add_up(options, &mut sums);
        Self([(sums.into(), 1u8.into())].into_iter().collect())
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn total(&self) -> BigUint {
        self.0.values().sum()
    }

    /// Adds so many solutions, which must be at least one, if there is room.
    pub(crate) fn add(
        &mut self,
        sums: &[u64],
        count: &BigUint,
        context: &Context,
    ) -> Result<(), StopReason> {
        match self.0.get_mut(sums) {
            Some(known) => *known += count,
            None => {
                let bytes = self.0.len() * (BAR_BYTES + size_of_val(sums));
                context.with_all_memory().require(2 * bytes)?;
                self.0.insert(sums.into(), count.clone());
            }
        }
        Ok(())
    }

    pub(crate) fn scale(&mut self, factor: &BigUint) {
        self.0.values_mut().for_each(|count| *count *= factor);
    }

    /// That of two independent problems together.
    pub(crate) fn times(&self, other: &Self, context: &Context) -> Result<Self, StopReason> {
        let (mut product, mut sums) = (Self::default(), Vec::new());
        let pairs = self.iter().flat_map(|own| other.iter().map(move |other| (own, other)));
        for (number, ((a, few), (b, many))) in pairs.enumerate() {
            if number % 1024 == 1023 {
                context.spend(0, 100 * 1024)?;
            }
            sums.clear();
            sums.extend(a.iter().zip(b).map(|(a, b)| a.wrapping_add(*b)));
            product.add(&sums, &(few * many), context)?;
        }
        Ok(product)
    }
}
