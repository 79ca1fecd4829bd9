//! The questions about solutions.

use std::ops::ControlFlow;

use dlx::{BigUint, Budget, Estimate, OptionId, Outcome, Usage};
use polycover_input::Distinct;

use crate::{Error, Found, Model};

impl Model {
    /// Finds one solution.
    pub fn first(&self, budget: &Budget) -> Result<Outcome<Found<'_>>, Error> {
        self.search(budget, |cover, solver| {
            let Outcome { answer, stats, .. } = solver.first()?;
            Ok(Outcome::new(answer.map(|options| Found::new(cover, options)), stats))
        })
    }

    /// Finds a cheapest solution.
    pub fn best(&self, budget: &Budget) -> Result<Outcome<Found<'_>>, Error> {
        self.search(budget, |cover, solver| {
            let Outcome { answer, stats, .. } = solver.best()?;
            Ok(Outcome::new(answer.map(|cheapest| Found::new(cover, cheapest.options)), stats))
        })
    }

    /// Shows `visit` the `limit` cheapest solutions in order of cost, or when it is stopped the
    /// cheapest that it has met. The answer is their number.
    pub fn cheapest<'a>(
        &'a self,
        budget: &Budget,
        limit: usize,
        mut visit: impl FnMut(Found<'a>),
    ) -> Result<Outcome<u64>, Error> {
        self.search(budget, |cover, solver| {
            Ok(solver.cheapest(limit, |cheapest| visit(Found::new(cover, cheapest.options)))?)
        })
    }

    /// Shows `visit` every solution, or with `distinct` one of each class, until it breaks. The
    /// answer is the number that it saw. The order repeats only on one thread.
    pub fn each(
        &self,
        budget: &Budget,
        distinct: Option<Distinct>,
        mut visit: impl FnMut(Found<'_>) -> ControlFlow<()>,
    ) -> Result<Outcome<u64>, Error> {
        self.search(budget, |cover, solver| {
            let visit = |options: &[OptionId]| visit(Found::new(cover, options));
            Ok(match distinct {
                None => solver.each(visit)?,
                Some(distinct) => solver.each_distinct(self.symmetry(budget, distinct)?, visit)?,
            })
        })
    }

    /// Counts the solutions that [`each`](Self::each) shows.
    pub fn count(
        &self,
        budget: &Budget,
        distinct: Option<Distinct>,
    ) -> Result<Outcome<BigUint>, Error> {
        self.search(budget, |cover, solver| {
            Ok(match (distinct, cover.reduction()) {
                (Some(distinct), _) => solver.count_distinct(self.symmetry(budget, distinct)?)?,
                (None, Some(_)) => {
                    solver.count_using(|| self.symmetry_for_counting(budget).ok()?)?
                }
                (None, None) => solver.count()?,
            })
        })
    }

    /// Shows `visit` up to `draws` solutions, drawn uniformly and independently by the budget's seed.
    pub fn sample(
        &self,
        budget: &Budget,
        draws: u64,
        mut visit: impl FnMut(Found<'_>) -> ControlFlow<()>,
    ) -> Result<Outcome<u64>, Error> {
        self.search(budget, |cover, solver| {
            Ok(solver.sample(draws, |options| visit(Found::new(cover, options)))?)
        })
    }

    /// Counts the solutions, and those that use each option of the [`cover`](Self::cover).
    pub fn usage(&self, budget: &Budget) -> Result<Outcome<Usage>, Error> {
        self.search(budget, |_, solver| Ok(solver.usage()?))
    }

    /// Forecasts a count. The answer is `Unsolvable` only for an [`area_fault`](Self::area_fault);
    /// any other count of 0 shows in [`Estimate::exact`].
    pub fn estimate(&self, budget: &Budget) -> Result<Outcome<Estimate>, Error> {
        self.search(budget, |_, solver| Ok(solver.estimate()?))
    }
}
