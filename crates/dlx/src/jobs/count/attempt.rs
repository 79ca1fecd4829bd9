//! A count by `bits` that runs in turns, apart from the sum that it is for.
//!
//! What a lost turn leaves is many small parts. They suit the next turn, but each would cost `memo`
//! nearly as much as the whole, so the sum changes only when the attempt is stored.

use super::Sum;
use crate::budget::Context;
use crate::symmetry::Shortcut;
use crate::{Problem, StopReason, Strategy};

/// Sums and their weights.
pub(super) struct Attempt(Vec<(usize, Sum)>);

impl Attempt {
    /// With `resumable`, or if `sum` is, it can take further turns.
    pub(super) fn new(sum: &Sum, resumable: bool) -> Self {
        Self(vec![(1, Sum { resumable: resumable || sum.resumable, ..sum.clone() })])
    }

    /// For a sum that is whole and not resumable, since a sum cannot hold weights.
    pub(super) fn by(shortcut: &Shortcut, context: &Context) -> Self {
        let terms = shortcut.terms(context).into_iter();
        Self(terms.map(|(weight, parts)| (weight, Sum::new(parts, true))).collect())
    }

    /// Counts under `turn`, and stores the result in `sum` if that ends the count or the job.
    pub(super) fn run(
        &mut self,
        sum: &mut Sum,
        problem: &Problem,
        turn: &Context,
        job: &Context,
    ) -> Result<(), StopReason> {
        let size = |(weight, term): &(usize, Sum)| (weight * term.parts.len().min(1)) as f64;
        let whole: f64 = self.0.iter().map(size).sum();
        let result = self.0.iter_mut().filter(|term| size(term) > 0.0).try_for_each(|term| {
            let mut turn = turn.clone();
            turn.share *= size(term) / whole;
            term.1.by_tree(problem, Strategy::Bits, &turn)
        });
        if result.is_ok() || sum.resumable && job.check().is_err() {
            sum.count = self.0.iter().map(|(weight, term)| &term.count * *weight).sum();
            sum.parts = self.0.iter().flat_map(|(_, term)| term.parts.clone()).collect();
        }
        result
    }
}
