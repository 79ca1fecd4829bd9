//! A part with the choice of its sequence, made by forecasts that cost a fraction of the work.

use super::forecast::Forecast;
use super::order::{self, Candidate};
use super::part::Part;
use super::plan::Plan;
use super::sweep::Sweep;
use crate::budget::Context;
use crate::{Histogram, StopReason};

/// No refinement brings an order of this modelled width within reach, unless nearly all paths die.
const HOPELESS_BITS: f32 = 150.0;

/// The states of a beam: the fewest that say anything, enough for a forecast, and the most.
const THIN: usize = 8;
const USUAL: usize = 32;
const WIDE: usize = 1024;

/// The ticks of compiling a plan, for each entry.
const PLAN_TICKS: u64 = 15;

/// The ticks of a move between states in a count.
const MOVE_TICKS: f64 = 32.0;

/// Forecasting other orders may take this share of the sweep.
const CHALLENGE_SHARE: f64 = 0.25;

/// From this share of a sweep on, its own pace is the forecast.
const TELLING_SHARE: f64 = 0.1;

pub(super) struct Planned {
    pub(super) part: Part,
    /// The best first. A hopeless part has none until it is settled.
    candidates: Vec<Candidate>,
    /// Those of the best candidate.
    plan: Option<Plan>,
    forecast: Option<Forecast>,
    /// The width of the beams of `forecast`, and the ticks that it took.
    width: usize,
    forecast_ticks: f64,
}

impl Planned {
    pub(super) async fn new(part: Part, context: &Context) -> Result<Self, StopReason> {
        let candidates = order::candidates(&part, HOPELESS_BITS, context).await?;
        let mut planned =
            Self { part, candidates, plan: None, forecast: None, width: 0, forecast_ticks: 0.0 };
        if planned.affordable_width() >= THIN {
            let usual = (64 * USUAL / planned.candidates[0].widths.len()).clamp(USUAL, 4 * USUAL);
            planned.forecast_again(planned.affordable_width().min(usual), context).await?;
        }
        Ok(planned)
    }

    /// The forecast number of moves.
    pub(super) fn work(&self) -> f64 {
        match (&self.forecast, self.candidates.first()) {
            (Some(forecast), _) => forecast.states,
            (None, Some(best)) => f64::from(best.bits).exp2() / 3.0,
            (None, None) => f64::INFINITY,
        }
    }

    /// The forecast ticks of a count.
    pub(super) fn ticks(&self) -> f64 {
        (MOVE_TICKS * self.work() * self.move_cost()).min(1e99)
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

    async fn compile(&mut self, context: &Context) -> Result<(), StopReason> {
        if self.plan.is_none() {
            self.plan = Some(self.plan_for(&self.candidates[0], context).await?);
        }
        Ok(())
    }

    async fn plan_for(&self, candidate: &Candidate, context: &Context) -> Result<Plan, StopReason> {
        context.pay(PLAN_TICKS * self.part.entry_count() as u64).await?;
        Ok(Plan::new(&self.part, &candidate.sequence))
    }

    async fn forecast_again(&mut self, width: usize, context: &Context) -> Result<(), StopReason> {
        self.compile(context).await?;
        let moves = self.plan().moves.iter().map(<[_]>::len).max().unwrap_or(1);
        let width = width.min(context.memory() / 256 / self.plan().words / moves).max(THIN);
        let before = context.ticks();
        let forecast = Forecast::new(&self.part, self.plan(), width, context).await?;
        self.forecast_ticks = (context.ticks() - before) as f64;
        (self.forecast, self.width) = (Some(forecast), width);
        Ok(())
    }

    /// Lets the other candidates challenge the best, if the work is worth it.
    pub(super) async fn settle(&mut self, context: &Context) -> Result<(), StopReason> {
        if self.candidates.is_empty() {
            self.candidates = order::candidates(&self.part, f32::INFINITY, context).await?;
        }
        if self.width > 0 && self.candidates.len() > 1 && self.affordable_width() >= THIN / 2 {
            // The meetings flatter a poor order most, so the effort leans towards the bound.
            let doubt =
                self.forecast.as_ref().map_or(1.0, |f| (f.bound / f.states).clamp(1.0, 4.0).sqrt());
            let width = ((self.affordable_width() as f64 * doubt) as usize / 8).min(WIDE);
            if width >= 2 * self.width {
                self.forecast_again(width, context).await?;
            }
            let bar = order::contender_bits(self.candidates[0].bits);
            self.candidates.retain(|candidate| candidate.bits <= bar);
            for (tried, rival) in self.candidates.split_off(1).into_iter().enumerate() {
                if (tried + 1) as f64 * self.forecast_ticks > CHALLENGE_SHARE * self.ticks() * doubt
                {
                    break;
                }
                let plan = self.plan_for(&rival, context).await?;
                let forecast = Forecast::new(&self.part, &plan, self.width, context).await?;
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
        self.compile(context).await
    }

    /// The plan of a settled part.
    pub(super) fn plan(&self) -> &Plan {
        self.plan.as_ref().expect("the part is settled")
    }

    /// Counts the solutions of a settled part by its sums. The work after that is forecast to take
    /// `later` ticks.
    pub(super) async fn count(
        &self,
        later: f64,
        context: &Context,
    ) -> Result<Histogram, StopReason> {
        let forecast = self.forecast.as_ref().filter(|forecast| forecast.bound.is_finite());
        let (mut sweep, ticks) = (Sweep::new(&self.part, self.plan(), context), self.ticks());
        let (start, mut reported, mut done) = (context.ticks(), 0, 0.0);
        context.expect(ticks + later);
        while let Some(step) = sweep.next_step() {
            if let Some(forecast) = forecast.filter(|_| step > reported && !sweep.is_crowded()) {
                done += forecast.profile[reported..step].iter().sum::<f64>() / forecast.states;
                reported = step;
                let spent = (context.ticks() - start + 1) as f64;
                let by_pace = spent / done.max(1e-99);
                let whole = ticks * (by_pace / ticks).powf((done / TELLING_SHARE).sqrt().min(1.0));
                context.expect(whole * (1.0 - done).max(0.0) + later);
            }
            sweep.advance().await?;
        }
        Ok(sweep.finish())
    }
}
