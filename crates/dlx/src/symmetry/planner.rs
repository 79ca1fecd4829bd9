//! Making a plan: which terms there are, and which of them to break.

use std::ops::ControlFlow;
use std::time::Duration;

use num_bigint::BigInt;

use super::burnside::Formula;
use super::group::Elements;
use super::orbits::{Branch, by_weight};
use super::size::{self, Size};
use super::{Plan, Symmetry, Term, breaking, fixed};
use crate::budget::Context;
use crate::methods::weights::{self, Effort};
use crate::{Problem, Strategy, Subproblem, methods::learn};

/// A search of this many nodes takes some ten seconds, and dearer arguments are worth trying first.
const LONG_SEARCH: f64 = 2e8;

/// What `learn` gets for each node of such a search, about a fiftieth of its time, and at most.
const LEARNING_SECONDS: f64 = 1e-9;
const MOST_LEARNING_SECONDS: f64 = 30.0;

enum Method {
    /// A tree search, which unbroken would take about so many nodes.
    Tree(f64),
    /// Whatever the strategy makes of the whole.
    Whole,
    /// There is no solution.
    Nothing,
}

pub(super) struct Planner<'a> {
    pub(super) symmetry: &'a Symmetry,
    pub(super) strategy: Strategy,
    pub(super) context: &'a Context,
    /// Whether the plan is for running in pieces, none of which sees enough to choose a strategy.
    pub(super) is_kept: bool,
}

impl Planner<'_> {
    pub(super) fn plain(&self) -> Plan {
        let root = Branch { sub: Subproblem::default(), weight: 1, rest: self.symmetry.total() };
        let terms = self.terms(&self.symmetry.0.problem, root, &1.into());
        Plan { terms, divisor: 1u32.into() }
    }

    pub(super) fn distinct(&self, formula: Formula) -> Plan {
        let (mut terms, mut large) = (Vec::new(), Vec::new());
        for ((maps, g), weight) in formula.weights {
            let (problem, sub) = self.symmetry.domain(maps).as_part(&self.symmetry.0.problem);
            let map = self.symmetry.group().map(g);
            if g == 0 {
                let root = Branch { sub, weight: 1, rest: self.symmetry.preserving(maps) };
                large.extend(self.terms(&problem, root, &weight));
            } else if let Some(problem) = fixed::problem(&problem, &sub.forbidden, map) {
                let root =
                    Branch { sub: Subproblem::default(), weight: 1, rest: Elements::IDENTITY };
                terms.extend(self.terms(&problem, root, &weight));
            }
        }
        terms.extend(large);
        Plan { terms, divisor: formula.divisor }
    }

    /// Terms that add up to `weight` times the solutions of `root`.
    fn terms(&self, problem: &Problem, root: Branch, weight: &BigInt) -> Vec<Term> {
        let (branches, is_tree, nodes) = match self.method(problem, &root) {
            Method::Tree(nodes) => {
                let group = self.symmetry.group();
                (breaking::measured(problem, group, (root, nodes), self.context), true, nodes)
            }
            Method::Whole => (vec![root], false, f64::INFINITY),
            Method::Nothing => return Vec::new(),
        };
        let term = |(times, parts)| Term {
            problem: problem.clone(),
            parts,
            weight: weight * times,
            is_tree,
            nodes,
        };
        by_weight(branches).into_iter().map(term).collect()
    }

    fn method(&self, problem: &Problem, root: &Branch) -> Method {
        let order = root.rest.len();
        if matches!(self.strategy, Strategy::Memo | Strategy::Learn) || order == 1 && !self.is_kept
        {
            return Method::Whole;
        }
        let Some(left) = problem.restrict(&root.sub) else { return Method::Nothing };
        let (problem, size) = (left.problem(), size::glance(left.problem(), self.context));
        // Where no tree search could end, `auto` is the only hope, and needs no advice.
        let is_beyond_trees = !self.is_kept && size.nodes > size::VAST;
        if self.strategy != Strategy::Auto {
            Method::Tree(size.nodes)
        } else if is_beyond_trees {
            Method::Whole
        } else if self.is_hopeless(problem, size, order, Effort::Cheap) {
            Method::Nothing
        } else if size::suits_memo(problem, size, order, self.context) {
            Method::Whole
        } else if self.is_hopeless(problem, size, order, Effort::Thorough) {
            Method::Nothing
        } else {
            Method::Tree(size.nodes)
        }
    }

    /// Whether an argument that costs little beside the search shows that there is no solution.
    fn is_hopeless(&self, problem: &Problem, size: Size, order: usize, effort: Effort) -> bool {
        let nodes = size.nodes / order as f64;
        let is_cheap = matches!(effort, Effort::Cheap);
        let worthwhile = if is_cheap { 200.0 * problem.entry_count() as f64 } else { LONG_SEARCH };
        if size.solutions > 0.0 || nodes < worthwhile {
            return false;
        }
        let is_refuted = || {
            let seconds = (nodes * LEARNING_SECONDS).min(MOST_LEARNING_SECONDS);
            let turn = self.context.within(Duration::from_secs_f64(seconds));
            learn::each(problem, &turn, &mut |_| ControlFlow::Break(())) == Ok(0)
        };
        // A kept plan must not depend on the clock.
        weights::hopeless(problem, self.context, effort) == Ok(true)
            || !is_cheap && !self.is_kept && is_refuted()
    }
}
