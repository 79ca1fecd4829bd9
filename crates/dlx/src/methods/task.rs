//! One question about one problem, and all that the methods at work on it know together.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;
use std::sync::Mutex;

use num_bigint::BigUint;

use super::histogram::{Histogram, Measure};
use super::incumbents::Incumbents;
use super::solutions::{Shown, Visitor};
use super::usage::Usage;
use crate::infer::Refutation;
use crate::simplify::Parts;
use crate::symmetry::ShortcutSource;
use crate::{Method, Problem, Residual, StopReason, Subproblem};

/// What is wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Job {
    First,
    List,
    Count,
    /// Uniform draws, or else a list of all solutions to draw from.
    Sample,
    /// Uniform draws, or else the count, where the solutions are too many to list.
    SampleMany,
    Best,
    /// Something added up over all solutions: each option's, or those of the task's measure.
    Usage,
    Refute,
}

impl Job {
    /// Whether a method that visits the solutions need only count them.
    pub(crate) fn is_count(self) -> bool {
        matches!(self, Self::Count | Self::SampleMany)
    }
}

/// How a method has finished a task.
pub(crate) enum Reply {
    /// A visitor has had enough.
    Enough,
    /// There is no solution that was not shown, or for [`Job::Best`] no cheaper one.
    Exhausted,
    Count(BigUint),
    Usage(Usage),
    Histogram(Histogram),
    Refuted(Refutation),
    /// The problem falls into parts, which are still to solve.
    Parts(Parts),
}

/// A method that gives up says [`StopReason::GaveUp`] or [`StopReason::Memory`].
pub(crate) type Ending = Result<Reply, StopReason>;

/// Options that are known to be in every solution or in none. Where one solution is wanted, those
/// that symmetry spares count as in none: some solution is left if there was any.
#[derive(Default)]
pub(crate) struct Settled {
    pub(crate) facts: Subproblem,
    /// What they leave of the task's only part, made once for all methods.
    pub(super) residual: OnceCell<Option<Residual>>,
}

/// The best forecast of any method.
#[derive(Clone, Copy)]
pub(crate) struct Outlook {
    pub(crate) method: Method,
    /// The ticks that it has spent, and has left, on the clock.
    pub(crate) spent: f64,
    pub(crate) left: f64,
    /// Its nodes for each of those ticks.
    pub(crate) pace: f64,
}

pub(crate) struct Task<'v> {
    pub(crate) job: Job,
    pub(crate) problem: Problem,
    /// Disjoint sub-problems that hold the solutions. Only a count has other than the whole.
    pub(crate) parts: Vec<Subproblem>,
    /// Whether what is left must be known at any time, as plain sub-problems.
    pub(crate) is_resumable: bool,
    /// Where a symmetry for a count by tree search comes from.
    pub(crate) symmetry: RefCell<Option<ShortcutSource<'v>>>,
    /// What [`Job::Usage`] counts the solutions by, if not by their options.
    pub(crate) measure: Option<Measure>,
    /// Take each solution that is listed, and each that is drawn.
    pub(crate) visit: RefCell<Option<Visitor<'v>>>,
    pub(crate) draws: RefCell<Option<Visitor<'v>>>,
    /// `None` while no solution can come twice, or if that does no harm.
    pub(super) shown: RefCell<Option<Shown>>,
    pub(crate) is_solvable: Cell<bool>,
    /// The most solutions that one tree search has accounted for.
    pub(super) most_met: Cell<f64>,
    /// For [`Job::Best`], what is known so far.
    pub(crate) incumbents: Mutex<Incumbents>,
    pub(crate) settled: RefCell<Rc<Settled>>,
    pub(crate) outlook: Cell<Option<Outlook>>,
}

impl<'v> Task<'v> {
    pub(crate) fn new(job: Job, problem: &Problem) -> Self {
        Self {
            job,
            problem: problem.clone(),
            parts: vec![Subproblem::default()],
            is_resumable: false,
            symmetry: RefCell::new(None),
            measure: None,
            visit: RefCell::new(None),
            draws: RefCell::new(None),
            shown: RefCell::new(None),
            is_solvable: Cell::new(false),
            most_met: Cell::new(0.0),
            incumbents: Mutex::new(Incumbents::new(1)),
            settled: RefCell::default(),
            outlook: Cell::new(None),
        }
    }

    pub(crate) fn visiting(self, visit: Visitor<'v>) -> Self {
        Self { visit: RefCell::new(Some(visit)), ..self }
    }

    /// Sees to it that the visitor gets no solution twice, whoever finds it.
    pub(crate) fn expect_repeats(&self) {
        let matters = matches!(self.job, Job::List | Job::Sample | Job::Usage);
        self.shown.replace(matters.then(Shown::default));
    }

    /// Whether one method has shown solutions that are not remembered, and so must not start again.
    pub(crate) fn has_sole_lister(&self) -> bool {
        self.shown.borrow().as_ref().is_some_and(|shown| shown.sole.is_some())
    }
}
