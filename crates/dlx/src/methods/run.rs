//! One method at work on a task: what it reads there, and what it tells the others.

use std::cell::{Cell, RefCell};
use std::ops::ControlFlow;
use std::rc::Rc;

use num_bigint::BigUint;

use super::solutions::Lister;
use super::task::{Ending, Job, Outlook, Reply, Settled, Task};
use crate::budget::{Context, lock};
use crate::{Method, OptionId, Problem, Residual, StopReason, Subproblem};

/// The ticks of restricting a problem, for each entry.
const RESTRICT_TICKS: u64 = 6;

/// How a method is getting on, besides the forecast in its context.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Signs {
    /// The solutions that it has met.
    pub(crate) solutions: u64,
    /// A guess at how many there are in all; 0 unless it has met one.
    pub(crate) estimate: f64,
    /// Whether it can finish only by meeting every solution.
    pub(crate) lists: bool,
    /// The fewest options that it has been short of a solution.
    pub(crate) gap: Option<f64>,
    /// The odds that it gives against itself.
    pub(crate) doubt: f64,
    /// The further shares that it claims for doing better than is usual.
    pub(crate) promise: f64,
    /// Whether it is to be treated as having no forecast.
    pub(crate) hides_forecast: bool,
    /// Until it has a forecast, those odds rise with the square of its ticks over these.
    pub(crate) patience: Option<f64>,
    /// Whether it is making progress of a kind that leads straight to an end.
    pub(crate) is_surging: bool,
}

/// The solutions counted so far, and parts that hold all the others.
type Rest = Box<dyn Fn() -> (BigUint, Vec<Subproblem>)>;

pub(crate) struct Run<'v> {
    pub(crate) task: Rc<Task<'v>>,
    /// With an account of this run's own.
    pub(crate) context: Context,
    /// What was settled when it started.
    pub(crate) settled: Rc<Settled>,
    /// Tells it from the task's other runs.
    number: usize,
    has_settled: Cell<bool>,
    pub(crate) has_rivals: bool,
    pub(crate) method: Cell<Method>,
    pub(crate) signs: RefCell<Signs>,
    pub(super) rest: RefCell<Option<Rest>>,
}

impl<'v> Run<'v> {
    pub(crate) fn new(
        task: &Rc<Task<'v>>,
        (method, number): (Method, usize),
        has_rivals: bool,
        context: Context,
    ) -> Self {
        let (task, settled) = (task.clone(), task.settled.borrow().clone());
        let (method, signs, rest) = (Cell::new(method), RefCell::default(), RefCell::default());
        Self {
            task,
            context,
            settled,
            number,
            has_settled: Cell::new(false),
            has_rivals,
            method,
            signs,
            rest,
        }
    }

    /// Whether another method has settled options since it started.
    pub(crate) fn is_outdated(&self) -> bool {
        !self.has_settled.get() && !Rc::ptr_eq(&self.settled, &self.task.settled.borrow())
    }

    /// The best forecast, if that is another method's.
    pub(super) fn rival(&self) -> Option<Outlook> {
        self.task.outlook.get().filter(|best| best.method != self.method.get())
    }

    /// Whether it keeps anything of a count that is stopped.
    pub(crate) fn keeps_progress(&self) -> bool {
        self.rest.borrow().is_some()
    }

    /// How far a count has got.
    pub(crate) fn rest(&self) -> (BigUint, Vec<Subproblem>) {
        let untouched = || (BigUint::ZERO, self.task.parts.clone());
        self.rest.borrow().as_ref().map_or_else(untouched, |rest| rest())
    }

    /// The task's problem without the [`Settled`] options. `None` when it plainly has no solution.
    pub(crate) async fn residual(&self) -> Result<Option<&Residual>, StopReason> {
        let Settled { facts, residual } = &*self.settled;
        if residual.get().is_none() {
            let sub =
                if let [only] = &self.task.parts[..] { only.and(facts) } else { facts.clone() };
            let left = self.restrict(&sub).await?;
            residual.get_or_init(|| left);
        }
        Ok(residual.get().and_then(Option::as_ref))
    }

    async fn restrict(&self, sub: &Subproblem) -> Result<Option<Residual>, StopReason> {
        let problem = &self.task.problem;
        let entries = if sub.len() > 0 { problem.entry_count() } else { 0 };
        self.context.with_all_memory().require(Problem::ENTRY_BYTES * entries)?;
        self.context.pay(RESTRICT_TICKS * entries as u64).await?;
        Ok(problem.restrict(sub))
    }

    /// Adds up the task's parts, for a method that counts each whole or not at all. `count` is
    /// also told how many more parts there are.
    pub(super) async fn count_parts(
        &self,
        mut count: impl AsyncFnMut(&Residual, usize) -> Result<BigUint, StopReason>,
    ) -> Ending {
        if self.task.parts.len() == 1 {
            let Some(residual) = self.residual().await? else { return Ok(Reply::Exhausted) };
            return count(residual, 0).await.map(Reply::Count);
        }
        let rest = Rc::new(RefCell::new((BigUint::ZERO, self.task.parts.clone())));
        let shared = rest.clone();
        self.rest.replace(Some(Box::new(move || shared.borrow().clone())));
        for (later, part) in self.task.parts.iter().enumerate().rev() {
            if let Some(residual) = self.restrict(part).await? {
                let count = count(&residual, later).await?;
                rest.borrow_mut().0 += count;
            }
            rest.borrow_mut().1.pop();
        }
        Ok(Reply::Count(rest.take().0))
    }

    /// Tells the others of options of `residual` that are [`Settled`].
    pub(super) fn settle(&self, residual: &Residual, facts: &Subproblem) {
        if self.task.parts.len() == 1 {
            let facts = self.settled.facts.and(&residual.original_part(facts));
            self.context.trace(format_args!(
                "{} has settled {} options",
                self.method.get(),
                facts.len()
            ));
            self.has_settled.set(true);
            self.task.settled.replace(Rc::new(Settled { facts, ..Settled::default() }));
        }
    }

    /// Notes that so many more solutions were met.
    pub(super) fn met(&self, solutions: u64) {
        self.signs.borrow_mut().solutions += solutions;
        self.task.is_solvable.set(self.task.is_solvable.get() || solutions > 0);
    }

    /// Hands in a sorted solution of the task's problem, and says whether more are wanted.
    pub(super) fn show(&self, solution: &[OptionId]) -> Result<ControlFlow<()>, StopReason> {
        let task = &self.task;
        if let Some(shown) = &mut *task.shown.borrow_mut() {
            let is_tree = matches!(
                self.method.get(),
                Method::Bits | Method::Links | Method::Trie | Method::Support
            );
            let by = Lister { number: self.number, is_tree };
            if !shown.is_new(solution, by, || self.context.memory())? {
                return Ok(ControlFlow::Continue(()));
            }
        }
        self.met(1);
        if task.job == Job::Best {
            let mut incumbents = lock(&task.incumbents);
            incumbents.offer(&task.problem, solution, self.method.get(), &self.context);
            self.context.with_all_memory().require(incumbents.bytes())?;
        }
        let Some(visit) = &mut *task.visit.borrow_mut() else {
            return Ok(ControlFlow::Continue(()));
        };
        // A slow visitor must not hold a stopped search up for a whole batch.
        if task.job == Job::List {
            self.context.check_outside()?;
        }
        Ok(visit(solution))
    }
}
