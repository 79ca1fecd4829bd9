//! Counting in instalments, for checkpoints and cluster jobs.

use num_bigint::BigUint;

use super::count::Sum;
use crate::methods::links::Links;
use crate::tree::{Found, Goal, Node, Space};
use crate::{Answer, Outcome, SolveError, Solver, Stats, StopReason, Subproblem};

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
        parts.iter().try_for_each(|part| self.check_part(part))?;
        let mut sum = Sum::new(parts, true);
        let Outcome { answer, stats } =
            self.run(|context, strategy| sum.finish(&self.problem, strategy, context).map(Some));
        let stopped = if let Answer::Stopped(reason) = answer { Some(reason) } else { None };
        Ok(Partial { count: sum.count, remaining: sum.parts, stopped, stats })
    }

    /// Makes the forced moves and branches once: gives disjoint sub-problems that together have the
    /// solutions of `sub`. There are none at a dead end, and just one when no choice is left.
    pub fn split(&self, sub: &Subproblem) -> Result<Vec<Subproblem>, SolveError> {
        self.check_part(sub)?;
        let Some(residual) = self.problem.restrict(sub) else { return Ok(Vec::new()) };
        let mut branches = Vec::new();
        let mut space = Links::new(residual.problem(), &self.context());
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
        Ok(parts)
    }

    fn check_part(&self, part: &Subproblem) -> Result<(), SolveError> {
        let mut options = part.forced.iter().chain(&part.forbidden);
        let unknown = options.find(|option| option.index() >= self.problem.option_count());
        unknown.map_or(Ok(()), |&option| Err(SolveError::UnknownOption(option)))
    }
}
