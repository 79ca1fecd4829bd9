//! The one door to every method. Each public job has a file here.

mod best;
mod cases;
mod count;
#[cfg(test)]
mod count_tests;
mod estimate;
#[cfg(test)]
mod estimate_tests;
mod first;
#[cfg(test)]
mod first_tests;
mod given;
mod histogram;
#[cfg(test)]
mod histogram_tests;
mod interval;
mod list;
mod outcome;
mod part;
mod refute;
mod sample;
mod symmetric;
#[cfg(test)]
mod table_tests;
mod usage;

use std::fmt;
use std::time::{Duration, Instant};

pub use self::best::Cheapest;
use self::given::Prepared;
pub use self::interval::{Estimate, Interval};
pub use self::outcome::{Answer, Outcome, SolveError, Stats};
pub use self::part::Partial;
pub use self::refute::Verdict;
pub use self::symmetric::{Plan, Term};
use crate::budget::Context;
use crate::methods::Job;
use crate::rules::BranchRule;
use crate::schedule::{Choice, Scheduler, can_do};
use crate::{
    Budget, Method, Monitor, Problem, Residual, Settings, StopReason, Strategy, Subproblem,
};

/// A problem and the settings for searching it. Each job starts afresh, so a solver can be reused.
#[derive(Clone)]
pub struct Solver {
    problem: Problem,
    pub(crate) settings: Settings,
    /// That of a budget, which no timeout can put off.
    pub(crate) deadline: Option<Instant>,
    given: Subproblem,
    prepared: Option<Prepared>,
}

impl Budget {
    /// A solver whose jobs all spend from this budget.
    pub fn solver(&self, problem: &Problem) -> Solver {
        Solver::new(problem).within(self)
    }
}

impl Solver {
    /// A solver that uses `auto` on every core, without limits.
    pub fn new(problem: &Problem) -> Self {
        let (settings, deadline, given, prepared) = Default::default();
        Self { problem: problem.clone(), settings, deadline, given, prepared }
    }

    /// Takes the settings of `budget`, and its deadline for all jobs together.
    #[must_use]
    pub fn within(self, budget: &Budget) -> Self {
        Self { settings: budget.settings.clone(), deadline: budget.deadline, ..self }
    }

    /// Starts the clock on this solver's settings.
    pub fn budget(&self) -> Budget {
        let mut budget = self.settings.start();
        budget.deadline = [budget.deadline, self.deadline].into_iter().flatten().min();
        budget
    }

    fn set(self, change: impl FnOnce(Settings) -> Settings) -> Self {
        Self { settings: change(self.settings), ..self }
    }

    /// As [`Settings::strategy`].
    #[must_use]
    pub fn strategy(self, strategy: Strategy) -> Self {
        self.set(|settings| settings.strategy(strategy))
    }

    /// As [`Settings::method`].
    #[must_use]
    pub fn method(self, method: Method) -> Self {
        self.set(|settings| settings.method(method))
    }

    /// As [`Settings::threads`].
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        self.set(|settings| settings.threads(threads))
    }

    /// Stops each job after this much wall time.
    #[must_use]
    pub fn timeout(self, timeout: Duration) -> Self {
        self.set(|settings| settings.timeout(timeout))
    }

    /// As [`Settings::node_limit`].
    #[must_use]
    pub fn node_limit(self, nodes: u64) -> Self {
        self.set(|settings| settings.node_limit(nodes))
    }

    /// As [`Settings::memory`].
    #[must_use]
    pub fn memory(self, bytes: usize) -> Self {
        self.set(|settings| settings.memory(bytes))
    }

    /// As [`Settings::seed`].
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        self.set(|settings| settings.seed(seed))
    }

    /// As [`Settings::monitor`].
    #[must_use]
    pub fn monitor(self, monitor: &Monitor) -> Self {
        self.set(|settings| settings.monitor(monitor))
    }

    /// As [`Settings::rule`].
    #[must_use]
    pub fn rule(self, rule: impl BranchRule + 'static) -> Self {
        self.set(|settings| settings.rule(rule))
    }

    /// A fresh context, whose clock starts now.
    pub(crate) fn context(&self) -> Context {
        Context::new(self.budget())
    }

    /// Runs a job in a fresh context, unless the chosen methods cannot do it; `words` name it for
    /// that error. The job gives `Ok(None)` when there is no solution.
    fn run<T>(
        &self,
        job: Job,
        words: &'static str,
        work: impl FnOnce(&Scheduler) -> Result<Option<T>, StopReason>,
    ) -> Result<Outcome<T>, SolveError> {
        let Settings { strategy, method, .. } = self.settings;
        let choice = method.map_or(Choice::Strategy(strategy), Choice::Only);
        if !can_do(choice, job) {
            let unsupported = SolveError::Unsupported { strategy, job: words };
            return Err(method.map_or(unsupported, |method| SolveError::UnsupportedMethod {
                method,
                job: words,
            }));
        }
        self.check_part(&self.given)?;
        let (start, scheduler) = (Instant::now(), Scheduler::new(self.context(), choice));
        let answer = Answer::from_search(work(&scheduler));
        let mut stats = self.stats(&scheduler, start);
        if matches!(stats.method, Some(Method::Links | Method::Bits | Method::Symmetry)) {
            stats.nodes_by_depth = scheduler.context.take_depths();
        }
        Ok(Outcome { answer, stats })
    }

    /// As [`run`](Self::run), for a job on what the givens leave.
    fn answer<T>(
        &self,
        job: Job,
        words: &'static str,
        work: impl FnOnce(&Scheduler, &Residual) -> Result<Option<T>, StopReason>,
    ) -> Result<Outcome<T>, SolveError> {
        self.run(job, words, |scheduler| match self.residual(&scheduler.context)? {
            Some(residual) => work(scheduler, &residual),
            None => Ok(None),
        })
    }

    fn stats(&self, scheduler: &Scheduler, start: Instant) -> Stats {
        let (context, method) = (&scheduler.context, scheduler.method.get());
        let strategy = match self.settings.strategy {
            Strategy::Auto => method.map_or(Strategy::Auto, Method::strategy),
            asked => asked,
        };
        let (nodes, ticks, elapsed) = (context.nodes(), context.ticks(), start.elapsed());
        Stats { strategy, method, ticks, nodes, elapsed, ..Stats::default() }
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("settings", &self.settings).finish_non_exhaustive()
    }
}
