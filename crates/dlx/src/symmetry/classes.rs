//! Symmetry breaking for a search that is written outside the engine.

use std::sync::Mutex;

use super::{ClassFilter, Symmetry};
use crate::budget::lock;
use crate::{OptionId, Problem, Spending, StopReason, Subproblem};

/// Parts of a problem that together hold a solution of every class, and the choice of one.
pub struct Classes<'a> {
    parts: Vec<Subproblem>,
    filter: Mutex<ClassFilter<'a>>,
}

impl Symmetry {
    /// The problem whose options it maps.
    pub fn problem(&self) -> &Problem {
        &self.0.problem
    }

    /// The same maps on the problem that has `given` built in.
    pub fn given(&self, given: &Subproblem, spending: &Spending) -> Result<Self, StopReason> {
        match given.len() {
            0 => Ok(self.clone()),
            _ => self.on(&self.problem().constrain(given), &spending.0),
        }
    }

    /// Breaks the symmetry.
    pub fn classes(&self, spending: &Spending) -> Classes<'_> {
        let filter = ClassFilter::new(self, &spending.0);
        let parts = (0..filter.branches()).map(|branch| filter.part(branch).clone()).collect();
        Classes { parts, filter: Mutex::new(filter) }
    }

    /// Every solution in the class of a sorted `solution`, itself included.
    pub fn class(&self, solution: &[OptionId]) -> Vec<Vec<OptionId>> {
        let applying = self.0.domains.iter().filter(|(domain, _)| domain.has(solution));
        let mut members = Vec::new();
        for g in applying.flat_map(|(_, maps)| maps.iter()) {
            let mut image = Vec::with_capacity(solution.len());
            self.group().image(g, solution, &mut image);
            members.push(image);
        }
        members.sort_unstable();
        members.dedup();
        members
    }
}

impl Classes<'_> {
    /// The parts to search. No solution is in two.
    pub fn parts(&self) -> &[Subproblem] {
        &self.parts
    }

    /// Whether a sorted `solution` of this part stands for its class. Ask once about every member
    /// of a class that the parts hold, or about none.
    pub fn keeps(&self, solution: &[OptionId], part: usize) -> bool {
        lock(&self.filter).keeps(solution, part)
    }
}
