//! How many solutions each option is in.

use num_bigint::BigUint;

use crate::{OptionId, Residual};

/// The number of solutions, and of those that use each option.
#[derive(Clone, Debug)]
pub struct Usage {
    total: BigUint,
    /// Options that are interchangeable share a number. The first is zero.
    numbers: Vec<BigUint>,
    places: Vec<u32>,
}

impl Usage {
    /// The number of solutions.
    pub fn total(&self) -> &BigUint {
        &self.total
    }

    /// The number of solutions that use `option`. Panics if the problem has no such option.
    pub fn of(&self, option: OptionId) -> &BigUint {
        &self.numbers[self.places[option.index()] as usize]
    }

    /// For a problem with so many options, of which none is used yet.
    pub(crate) fn new(total: BigUint, options: usize) -> Self {
        Self { total, numbers: vec![BigUint::ZERO], places: vec![0; options] }
    }

    /// Records that each of `options` is in `number` solutions.
    pub(crate) fn set(&mut self, options: &[OptionId], number: BigUint) {
        options.iter().for_each(|option| self.places[option.index()] = self.numbers.len() as u32);
        self.numbers.push(number);
    }

    /// Records the usage of a residual problem that is independent of all else.
    pub(crate) fn include(&mut self, residual: &Residual, part: &Self) {
        let (others, first) = (&self.total / &part.total, self.numbers.len() as u32);
        self.numbers.extend(part.numbers.iter().map(|number| number * &others));
        for (option, place) in residual.problem().options().zip(&part.places) {
            self.places[residual.original(option).index()] = first + place;
        }
        self.set(residual.forced(), self.total.clone());
    }

    /// From the usage of a residual problem to that of the original, which has so many options.
    pub(crate) fn lifted(&self, residual: &Residual, options: usize) -> Self {
        let mut whole = Self::new(self.total.clone(), options);
        whole.include(residual, self);
        whole
    }
}
