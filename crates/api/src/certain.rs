//! What is certain about the solutions.

use dlx::{Budget, Outcome, StopReason};
use polycover_input::Cover;
use polycover_tables::{Used, certain};

use crate::{Error, Key, Model};

/// The options or placements that are proved to be in every solution, and in none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Certain {
    /// Those that every solution has, in order.
    pub always: Vec<Key>,
    /// Those that none has, in order. A placement that clashes with a pin or a clue is not among
    /// them.
    pub never: Vec<Key>,
    /// How many are in some solutions and not in others.
    pub sometimes: usize,
    /// How many are not settled, which only a stop leaves.
    pub open: usize,
    /// Why some are open.
    pub stopped: Option<StopReason>,
}

impl Model {
    /// Finds what is certain, without counting where that is out of reach. Once a solution is known
    /// a stop keeps what is proved: the answer is `Solved`, and [`Certain::stopped`] tells.
    pub fn certain(&self, budget: &Budget) -> Result<Outcome<Certain>, Error> {
        self.search(budget, |cover, solver| {
            let problem = cover.problem();
            let Outcome { answer, stats, .. } = certain(problem, &solver, &self.given, budget)?;
            let answer = answer.map(|proved| {
                let mut all = Certain { stopped: proved.stopped(), ..Certain::default() };
                let count = cover.reduction().map_or(usize::MAX, |own| own.placement_count());
                for option in problem.options().take(count) {
                    match proved.of(option) {
                        Some(Used::Always) => all.always.extend(Key::of(cover, option)),
                        Some(Used::Never) => all.never.extend(Key::of(cover, option)),
                        Some(Used::Sometimes) => all.sometimes += 1,
                        None => all.open += 1,
                    }
                }
                if let Cover::Dlx(document) = cover {
                    let numbers = 1..=document.option_count();
                    let left_out = numbers.filter(|&number| document.option(number).is_none());
                    all.never.extend(left_out.map(Key::Option));
                    all.never
                        .sort_by_key(|key| if let Key::Option(number) = key { *number } else { 0 });
                }
                all
            });
            Ok(Outcome::new(answer, stats))
        })
    }
}
