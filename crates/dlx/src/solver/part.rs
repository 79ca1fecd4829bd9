//! Counting in instalments, for checkpoints and cluster jobs.

use std::rc::Rc;
use std::time::{Duration, Instant};

use num_bigint::BigUint;

use super::Solver;
use super::count::COUNTING;
use crate::budget::Context;
use crate::methods::links::Links;
use crate::methods::{Job, Reply, Run, Task};
use crate::tree::{Found, Goal, Node, Space, Tree};
use crate::{Answer, Outcome, Problem, SolveError, Stats, StopReason, Subproblem};

/// Each part of a split forbids the options of those before it, so their size is quadratic.
const MOST_PARTS: usize = 256;

/// How far [`Solver::count_part`] got.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Partial {
    /// The solutions of the parts that were searched.
    pub count: BigUint,
    /// Disjoint sub-problems that hold all the other solutions; empty when the count is complete.
    pub remaining: Vec<Subproblem>,
    /// Why something remains.
    pub stopped: Option<StopReason>,
    /// What it took.
    pub stats: Stats,
}

impl Solver {
    /// Adds up the counts of `parts`, starting with the last. When a limit stops it, nothing is
    /// lost: counting what remains, with any settings, gives the rest. `memo` and `learn` count
    /// each part whole or not at all, so a limit that is too short for one makes no progress.
    pub fn count_part(&self, parts: Vec<Subproblem>) -> Result<Partial, SolveError> {
        self.count_part_saving(parts, Duration::MAX, |_| Duration::MAX)
    }

    /// As [`count_part`](Self::count_part), and after `wait` shows `save` how far it has got.
    /// That says how long to wait for the next time. Saving changes nothing in the search.
    pub fn count_part_saving(
        &self,
        parts: Vec<Subproblem>,
        wait: Duration,
        mut save: impl FnMut(Partial) -> Duration,
    ) -> Result<Partial, SolveError> {
        parts.iter().try_for_each(|part| self.check_part(part))?;
        let parts = Vec::from_iter(parts.iter().map(|part| part.and(&self.given)));
        let (start, mut rest) = (Instant::now(), (BigUint::ZERO, parts.clone()));
        let Outcome { answer, stats } = self.run(Job::Count, COUNTING, |scheduler| {
            let mut task = Task::new(Job::Count, &self.problem);
            (task.parts, task.is_resumable) = (parts, true);
            let mut due = wait;
            let mut watch = |leader: &Run, is_stopped: bool| {
                if is_stopped {
                    rest = leader.rest();
                } else if due < Duration::MAX && start.elapsed() >= due {
                    let ((count, remaining), stats) = (leader.rest(), self.stats(scheduler, start));
                    let wait = save(Partial { count, remaining, stopped: None, stats });
                    due = start.elapsed().saturating_add(wait);
                }
            };
            let is_empty = task.parts.is_empty();
            Ok(
                match (!is_empty)
                    .then(|| scheduler.ruled().watch(&Rc::new(task), &mut watch))
                    .transpose()?
                {
                    Some(Reply::Count(count)) => Some(count),
                    _ => None,
                },
            )
        })?;
        let (stopped, (count, remaining)) = match answer {
            Answer::Stopped(reason) => (Some(reason), rest),
            answer => (None, (answer.solved().unwrap_or_default(), Vec::new())),
        };
        Ok(Partial { count, remaining, stopped, stats })
    }

    /// Makes the forced moves and branches once: gives disjoint sub-problems that together have the
    /// solutions of `sub`. There are none at a dead end, and just one when no choice is left.
    pub fn split(&self, sub: &Subproblem) -> Result<Vec<Subproblem>, SolveError> {
        let sub = sub.and(&self.given);
        self.check_part(&sub)?;
        Ok(split(&self.problem, &sub, &self.context()))
    }
}

pub(super) fn split(problem: &Problem, sub: &Subproblem, context: &Context) -> Vec<Subproblem> {
    context.charge(0, 2 * Tree::set_up(problem));
    let Some(residual) = problem.restrict(sub) else { return Vec::new() };
    let mut branches = Vec::new();
    let mut space = Links::new(residual.problem(), context);
    let (mut parts, mut rest, mut path) = (Vec::new(), sub.clone(), Vec::new());
    let node = loop {
        branches.clear();
        let node = space.expand(&path, &mut branches, &mut Found::new(Goal::Count));
        let (Node::Branches, &[only]) = (node, &branches[..]) else { break node };
        space.enter(Some(only));
        path.push(only);
        rest.forced.push(residual.original(only));
    };
    let has_rest =
        branches.len() > MOST_PARTS || matches!(node, Node::Solution | Node::BranchesOrNone);
    branches.truncate(MOST_PARTS);
    for option in branches.into_iter().map(|option| residual.original(option)) {
        let mut part = rest.clone();
        part.forced.push(option);
        parts.push(part);
        rest.forbidden.push(option);
    }
    if has_rest {
        parts.push(rest);
    }
    parts
}
