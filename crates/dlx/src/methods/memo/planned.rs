//! A part with the choice of its sequence, made by forecasts that cost a fraction of the work.

use num_bigint::BigUint;

use super::forecast::Forecast;
use super::order::{self, Candidate};
use super::part::Part;
use super::plan::Plan;
use super::sweep::Sweep;
use crate::StopReason;
use crate::budget::Context;

/// No refinement brings an order of this modelled width within reach, unless nearly all paths die.
const HOPELESS_BITS: f32 = 150.0;

/// The states of a beam: the fewest that say anything, enough for a forecast, and the most.
const THIN: usize = 8;
const USUAL: usize = 64;
const WIDE: usize = 1024;

pub(super) struct Planned {
    pub(super) part: Part,
    /// The best first. A hopeless part has none until it is settled.
    candidates: Vec<Candidate>,
    /// Those of the best candidate.
    plan: Option<Plan>,
    forecast: Option<Forecast>,
    /// The width of the beams of `forecast`.
    width: usize,
}

impl Planned {
    pub(super) fn new(part: Part, context: &Context) -> Result<Self, StopReason> {
        let candidates = order::candidates(&part, HOPELESS_BITS, context)?;
        let mut planned = Self { part, candidates, plan: None, forecast: None, width: 0 };
        if planned.affordable_width() >= THIN {
            let usual = (64 * USUAL / planned.candidates[0].widths.len()).clamp(USUAL, WIDE / 4);
            planned.forecast_again(planned.affordable_width().min(usual), context)?;
        }
        Ok(planned)
    }

    /// The forecast number of moves.
    pub(super) fn work(&self) -> f64 {
        match (&self.forecast, self.candidates.first()) {
            (Some(forecast), _) => forecast.bound * forecast.discount,
            (None, Some(best)) => f64::from(best.bits).exp2() / 2.0,
            (None, None) => f64::INFINITY,
        }
    }

    /// What a move costs, where 1 is a part with few groups to a step.
    pub(super) fn move_cost(&self) -> f64 {
        let steps = self.candidates.first().map_or(usize::MAX, |best| best.widths.len());
        1.0 + self.part.groups.len() as f64 / steps as f64 / 32.0
    }

    /// The beam whose forecast takes a small share of the time of the sweep.
    fn affordable_width(&self) -> usize {
        let setup = 8.0 * self.part.entry_count() as f64;
        let width = |best: &Candidate| (self.work() - setup) / best.widths.len() as f64 / 128.0;
        self.candidates.first().map_or(0.0, width) as usize
    }

    fn compile(&mut self) {
        self.plan.get_or_insert_with(|| Plan::new(&self.part, &self.candidates[0].sequence));
    }

    fn forecast_again(&mut self, width: usize, context: &Context) -> Result<(), StopReason> {
        self.compile();
        let moves = self.plan().moves.iter().map(<[_]>::len).max().unwrap_or(1);
        let width = width.min(context.memory() / 256 / self.plan().words / moves).max(THIN);
        let forecast = Forecast::new(&self.part, self.plan(), width, context)?;
        (self.forecast, self.width) = (Some(forecast), width);
        Ok(())
    }

    /// Lets the other candidates challenge the best, if the work is worth it.
    pub(super) fn settle(&mut self, context: &Context) -> Result<(), StopReason> {
        if self.candidates.is_empty() {
            self.candidates = order::candidates(&self.part, f32::INFINITY, context)?;
        }
        if self.width > 0 && self.candidates.len() > 1 && self.affordable_width() >= THIN / 2 {
            let width = (self.affordable_width() / 16).min(WIDE);
            if width > 2 * self.width {
                self.forecast_again(width, context)?;
            }
            let bar = order::contender_bits(self.candidates[0].bits);
            self.candidates.retain(|candidate| candidate.bits <= bar);
            for rival in self.candidates.split_off(1) {
                let plan = Plan::new(&self.part, &rival.sequence);
                let forecast = Forecast::new(&self.part, &plan, self.width, context)?;
                // Forecasts are noisy, so the model keeps a vote.
                let handicap = f64::from((rival.bits - self.candidates[0].bits) / 4.0).exp2();
                if self.forecast.as_ref().is_some_and(|best| forecast.bound * handicap < best.bound)
                {
                    (self.candidates[0], self.plan, self.forecast) =
                        (rival, Some(plan), Some(forecast));
                }
            }
        }
        self.candidates.truncate(1);
        self.compile();
        Ok(())
    }

    /// The plan of a settled part.
    pub(super) fn plan(&self) -> &Plan {
        self.plan.as_ref().expect("the part is settled")
    }

    /// Counts the part's solutions, reporting progress as `share` of the context's work.
    pub(super) fn count(&mut self, share: f64, context: &Context) -> Result<BigUint, StopReason> {
        self.settle(context)?;
        let forecast = self.forecast.as_ref().filter(|forecast| forecast.bound.is_finite());
        let mut sweep = Sweep::new(&self.part, self.plan(), context);
        let mut reported = 0;
        while let Some(step) = sweep.next_step() {
            if let Some(forecast) = forecast.filter(|_| step > reported && !sweep.is_crowded()) {
                let passed: f64 = forecast.profile[reported..step].iter().sum();
                context.progress(0, share * passed / forecast.bound);
                reported = step;
            }
            sweep.advance()?;
        }
        Ok(sweep.finish())
    }
}
