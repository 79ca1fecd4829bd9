//! The one door to every strategy. The jobs themselves are in `jobs`.

use std::fmt;
use std::time::{Duration, Instant};

use crate::budget::{Context, machine};
use crate::rules::BranchRule;
use crate::{
    Answer, BigUint, Budget, Method, Monitor, Outcome, Problem, Settings, SolveError, Stats,
    StopReason,
};
use crate::{Strategy, Subproblem, Symmetry};

/// A problem and the settings for searching it. Each job starts afresh, so a solver can be reused.
#[derive(Clone)]
pub struct Solver {
    pub(crate) problem: Problem,
    pub(crate) settings: Settings,
    /// That of a budget, which no timeout can put off.
    deadline: Option<Instant>,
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
        Self { problem: problem.clone(), settings: Settings::default(), deadline: None }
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

    /// Asks every job only about the solutions of `sub`.
    #[must_use]
    pub fn given(self, sub: Subproblem) -> Self {
        Self { problem: self.problem.constrain(&sub), ..self }
    }

    /// Lets clones share the problem's set-up.
    #[must_use]
    pub fn prepared(self) -> Self {
        self
    }

    /// A count that asks for the symmetry only if it will pay.
    pub fn count_using(
        &self,
        symmetry: impl FnOnce() -> Option<Symmetry>,
    ) -> Result<Outcome<BigUint>, SolveError> {
        symmetry().map_or_else(|| self.count(), |symmetry| self.count_symmetric(&symmetry))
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
        let Budget { settings, deadline, .. } = self.budget();
        let threads = if settings.threads == 0 { *machine::CORES } else { settings.threads };
        let monitor = settings.monitor.unwrap_or_default();
        let mut context = Context::new(threads, deadline, settings.node_limit, monitor);
        context.seed = settings.seed;
        context.memory_limit = settings.memory;
        context.rule = settings.rule;
        context
    }

    /// Runs a job in a fresh context. The job gives `Ok(None)` when there is no solution, and
    /// overwrites its second argument, the strategy asked for, with the one that it chose.
    pub(crate) fn run<T>(
        &self,
        job: impl FnOnce(&Context, &mut Strategy) -> Result<Option<T>, StopReason>,
    ) -> Outcome<T> {
        let start = Instant::now();
        let context = self.context();
        let mut strategy = self.settings.strategy;
        let answer = Answer::from_search(job(&context, &mut strategy));
        let (nodes, nodes_by_depth) = (context.nodes(), context.take_depths());
        let stats =
            Stats { strategy, nodes, elapsed: start.elapsed(), nodes_by_depth, ..Stats::default() };
        Outcome { answer, stats }
    }

    /// Refuses `job` unless the strategy is `auto` or one of `able`.
    pub(crate) fn require(&self, able: &[Strategy], job: &'static str) -> Result<(), SolveError> {
        let strategy = self.settings.strategy;
        if strategy == Strategy::Auto || able.contains(&strategy) {
            Ok(())
        } else {
            Err(SolveError::Unsupported { strategy, job })
        }
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("settings", &self.settings).finish_non_exhaustive()
    }
}
