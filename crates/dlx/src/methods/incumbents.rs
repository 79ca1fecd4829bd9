//! The cheapest solutions that any method has met, and a cost that none is below.

use std::collections::BTreeSet;

use crate::budget::Context;
use crate::{Method, OptionId, Problem};

/// What keeping a solution takes besides its options.
const OVERHEAD_BYTES: usize = 64;

pub(crate) struct Incumbents {
    /// How many solutions are kept.
    pub(crate) wanted: usize,
    /// Each sorted, after its cost.
    pub(crate) solutions: BTreeSet<(i64, Vec<OptionId>)>,
    /// No solution but those costs less.
    pub(crate) floor: i64,
    options: usize,
}

impl Incumbents {
    pub(crate) fn new(wanted: usize) -> Self {
        Self { wanted, solutions: BTreeSet::new(), floor: i64::MIN, options: 0 }
    }

    pub(crate) fn least(&self) -> Option<i64> {
        self.solutions.first().map(|(cost, _)| *cost)
    }

    /// A cost that no solution is below.
    pub(crate) fn bound(&self) -> i64 {
        self.least().map_or(self.floor, |least| least.min(self.floor))
    }

    /// The cost that a further solution must be below to be kept.
    pub(crate) fn limit(&self) -> Option<i64> {
        self.solutions.last().filter(|_| self.solutions.len() >= self.wanted).map(|last| last.0)
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of::<OptionId>() * self.options + OVERHEAD_BYTES * self.solutions.len()
    }

    /// Keeps a sorted solution if it is among the cheapest.
    pub(crate) fn offer(
        &mut self,
        problem: &Problem,
        solution: &[OptionId],
        finder: Method,
        context: &Context,
    ) {
        let cost = problem.total_cost(solution);
        if self.least().is_none_or(|least| cost < least) {
            context.trace(format_args!("{finder} has a solution of cost {cost}"));
        }
        let is_cheap = self.limit().is_none_or(|limit| cost < limit);
        if is_cheap && self.solutions.insert((cost, solution.to_vec())) {
            self.options += solution.len();
            if self.solutions.len() > self.wanted {
                self.options -= self.solutions.pop_last().map_or(0, |last| last.1.len());
            }
        }
    }
}
