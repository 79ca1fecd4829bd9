//! A file's problem with some options forced or forbidden.

use super::Document;
use crate::Subproblem;

impl Document {
    /// As [`Problem::constrain`](crate::Problem::constrain). Options keep their numbers, and the new
    /// items are called `forced` and `forbidden`, with primes if the file has those names.
    #[must_use]
    pub fn constrain(&self, sub: &Subproblem) -> Self {
        let (own, constrained) = (&self.problem, self.problem.constrain(sub));
        if constrained.item_count() == own.item_count() {
            return self.clone();
        }
        let mut builder = constrained.to_builder();
        for item in constrained.items().skip(own.item_count()) {
            let is_forced = constrained.item(item).min > 0;
            let mut name = String::from(if is_forced { "forced" } else { "forbidden" });
            while own.items().any(|other| own.name(other) == name) {
                name.push('\'');
            }
            builder.name(item, &name).expect("the item is the problem's");
        }
        Self { problem: builder.build(), ..self.clone() }
    }
}
