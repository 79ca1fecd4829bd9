//! How long a tree search has to go, from the share that it has done and from a sample.

use crate::StopReason;
use crate::methods::run::Run;
use crate::methods::task::Job;
use crate::symmetry::LIKELY_GAIN;
use crate::tree::{Sampler, Tree};

/// The sample may take this many ticks, and besides one for every so many of the search's.
const FIRST_SAMPLE: u64 = 400_000;
const SAMPLE_THRIFT: u64 = 32;
/// Its share alone says next to nothing at first, so a first trial may run on for this long.
const FIRST_TRIAL: f64 = 2e6;
/// A first trial may be far out, so a sample also takes this share of the time that it forecasts,
/// up to a limit, unless that time is hopeless.
const SAMPLE_SHARE: f64 = 0.002;
const LONGEST_SAMPLE: f64 = 1e8;
const HOPELESS: f64 = 1e15;
/// More trials than this tell little more.
const ENOUGH_TRIALS: f64 = 32.0;

/// Once a search has taken this share of the time that its pace forecasts, it is the better guide.
const TELLING_SHARE: f64 = 0.05;

/// A sample that met no solution missed the deep branches, and may be too low by this factor
/// over the square of its trials.
const DOUBT: f64 = 1000.0;

/// Without a sample, a search is trusted to last this many times as long as it has.
const TRUST: f64 = 16.0;

/// A search that forecasts so many times what it has spent can only be lucky, and luck mostly comes
/// within these ticks.
const OUT_OF_SIGHT: f64 = 64.0;
const PATIENCE: f64 = 6e6;
const MOST_WEARINESS: f64 = 3.0;

/// Solutions come in clumps, so a search is taken to be about to meet this many more.
const CLUMP: f64 = 64.0;

pub(super) struct Forecaster<'a, 'v> {
    run: &'a Run<'v>,
    tree: Tree,
    sampler: Option<Sampler>,
    /// Whether a sample would serve any purpose.
    wants_sample: bool,
    /// The ticks that sampling took, the trials, and the sum of their forecasts.
    sampling: u64,
    trials: f64,
    sum: f64,
    met_solutions: bool,
    /// The run's ticks when the search began.
    start: u64,
    /// The search's ticks and its share at two earlier times, each half as late again as the last.
    marks: [(f64, f64); 2],
}

impl<'a, 'v> Forecaster<'a, 'v> {
    pub(super) fn new(run: &'a Run<'v>, tree: Tree) -> Self {
        let task = &run.task;
        let has_choice = run.has_rivals || task.symmetry.borrow().is_some();
        let wants_sample = has_choice && !matches!(task.job, Job::First) && task.parts.len() == 1;
        let (sampling, trials, sum, start, marks) = Default::default();
        Self {
            run,
            tree,
            sampler: None,
            wants_sample,
            sampling,
            trials,
            sum,
            met_solutions: false,
            start,
            marks,
        }
    }

    /// Forgets all for a search that is forecast to take `ticks`.
    pub(super) fn restart(&mut self, ticks: f64) {
        (self.sampler, self.wants_sample, self.sampling) = (None, false, 0);
        (self.trials, self.sum, self.met_solutions) = (1.0, ticks, true);
        (self.start, self.marks) = (self.run.context.ticks(), Default::default());
        self.run.context.expect(ticks);
    }

    /// The ticks that the search itself has taken.
    pub(super) fn spent(&self) -> f64 {
        (self.run.context.ticks() - self.start - self.sampling) as f64
    }

    /// The ticks of the whole search by the sample alone, if there is one.
    fn sampled(&self) -> Option<f64> {
        (self.trials > 0.0).then(|| self.sum / self.trials)
    }

    /// The ticks that the search can be trusted to take. Its share alone may be far too gloomy.
    pub(super) fn trusted(&self) -> f64 {
        self.sampled().map_or(TRUST * self.spent(), |ticks| ticks.max(self.spent()))
    }

    /// The odds against a first solution, which rise while no end is in sight.
    pub(super) fn weariness(&self) -> f64 {
        let is_stuck = self.run.context.expected_left() > Some(OUT_OF_SIGHT * self.spent());
        if is_stuck { (self.spent() / PATIENCE).min(MOST_WEARINESS) } else { 0.0 }
    }

    /// Tells the context and the caller how many ticks are left, now that a share is `done` and has
    /// accounted for so many `solutions`.
    pub(super) async fn update(&mut self, done: f64, solutions: f64) -> Result<f64, StopReason> {
        let context = &self.run.context;
        let spent = self.spent();
        if spent > 1.5 * self.marks[1].0 {
            self.marks = [self.marks[1], (spent, done)];
        }
        // By the pace of late, since a search that is stuck may have had a quick start.
        let (then, before) = self.marks[0];
        let by_share = (spent - then) * (1.0 - done).max(0.0) / (done - before).max(1e-99);
        let is_telling = spent >= TELLING_SHARE * (spent + by_share);
        if self.wants_sample && !is_telling {
            if self.sampling == 0 {
                context.afford(FIRST_SAMPLE).await?;
            }
            self.sample(FIRST_SAMPLE + spent as u64 / SAMPLE_THRIFT).await?;
            while self.sampler.is_some() && self.is_worth_refining() {
                context.pause().await?;
                self.sample(self.sampling + FIRST_SAMPLE).await?;
            }
        }
        let doubt = (DOUBT / self.trials.powi(2)).max(1.0);
        // A search that has overrun its sample is taken to be a third of the way.
        let by_sample = self.sampled().map(|sampled| match self.met_solutions {
            true => (sampled - spent).max(by_share.min(2.0 * spent)),
            false => {
                (by_share / 8.0).clamp(sampled, doubt * sampled).max(by_share.min(4.0 * spent))
            }
        });
        let left = match by_sample {
            Some(ticks) if !is_telling => ticks,
            Some(ticks) if self.met_solutions => ticks.min(by_share),
            _ => by_share,
        };
        // It has still to meet those that another search has.
        let most = self.run.task.most_met.get().max(solutions);
        self.run.task.most_met.set(most);
        let left = left.max(spent * (most - solutions) / (solutions + CLUMP));
        context.expect(left);
        Ok(left)
    }

    /// Whether the sample has cost little beside the search that it forecasts.
    fn is_worth_refining(&self) -> bool {
        let rival = self.run.rival();
        let at_stake = |ticks: f64| rival.map_or(ticks, |best| ticks.min(LIKELY_GAIN * best.left));
        let worth = match self.sampled() {
            Some(HOPELESS..) => 0.0,
            Some(ticks) => (at_stake(ticks) * SAMPLE_SHARE).min(LONGEST_SAMPLE),
            None => FIRST_TRIAL,
        };
        (self.sampling as f64) < worth
    }

    /// Samples until that has taken `ticks` in all.
    async fn sample(&mut self, ticks: u64) -> Result<(), StopReason> {
        let (run, context) = (self.run, &self.run.context);
        let (before, problem) = (context.ticks(), &run.task.problem);
        if self.sampler.is_none() {
            // It is a second copy of the search's tables.
            if context.require(Tree::bytes(problem)).is_err() || ticks < Tree::set_up(problem) {
                return Ok(());
            }
            let Some(residual) = run.residual().await? else { return Ok(()) };
            context.charge(0, Tree::set_up(residual.problem()));
            let space = (self.tree.space)(residual.problem(), context);
            self.sampler = Some(Sampler::new(space, context.seed));
        }
        let own = context.child(None, Some(ticks.saturating_sub(self.sampling)));
        while self.trials < ENOUGH_TRIALS
            && let Some(Ok(trial)) = self.sampler.as_mut().map(|sampler| sampler.trial(&own))
        {
            self.sum += trial.ticks.to_f64().min(1e99);
            self.trials += 1.0;
            self.met_solutions |= trial.solutions.to_f64() > 0.0;
            let estimate = &mut run.signs.borrow_mut().estimate;
            *estimate += (trial.solutions.to_f64().min(1e99) - *estimate) / self.trials;
        }
        if self.trials >= ENOUGH_TRIALS {
            (self.sampler, self.wants_sample) = (None, false);
        }
        // Where a solution must be shown, a sample that only counted one does not do.
        if self.met_solutions && !matches!(run.task.job, Job::List | Job::Best) {
            run.task.is_solvable.set(true);
        }
        self.sampling += context.ticks() - before;
        Ok(())
    }
}
