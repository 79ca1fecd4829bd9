//! A shorter tree search for a plain count, by symmetries that the problem turns out to have.

use std::time::Duration;

use super::detect::{OPTION_BYTES, detect};
use super::orbits::{Branch, by_weight};
use super::{Symmetry, breaking, size};
use crate::budget::Context;
use crate::{Problem, Subproblem};

/// Symmetry is not expected to save more than this factor.
pub(crate) const LIKELY_GAIN: f64 = 16.0;

/// Looking for it may read a few milliseconds' worth of entries, and so many more for each node
/// of the search, which comes to a tenth of its time at most.
const FREE_ENTRIES: f64 = 1.5e6;
const ENTRIES_PER_NODE: f64 = 1.0;
const MOST_PASSES: f64 = 4_000.0;

/// A symmetry that was found, and the size of the search without it.
pub(crate) struct Shortcut {
    symmetry: Symmetry,
    nodes: f64,
}

impl Shortcut {
    /// Looks for one to a search of about `nodes`, and takes up to `time` to size that search
    /// better.
    pub(crate) fn find(
        problem: &Problem,
        nodes: f64,
        time: Duration,
        context: &Context,
    ) -> Option<Self> {
        if problem.option_count() > context.memory() / OPTION_BYTES {
            return None;
        }
        let passes = (FREE_ENTRIES + ENTRIES_PER_NODE * nodes) / problem.entry_count() as f64;
        let symmetry = detect(problem, passes.min(MOST_PASSES) as usize, context)?;
        let closer = size::glance(problem, &context.within(time)).nodes;
        Some(Self { symmetry, nodes: if closer < size::VAST { closer } else { nodes } })
    }

    /// A forecast of the search that is left.
    pub(crate) fn nodes(&self) -> f64 {
        self.nodes / LIKELY_GAIN.min(self.symmetry.total().len() as f64)
    }

    /// Parts whose counts, times their weights, add up to the problem's. Choosing them takes a few
    /// hundredths of the search.
    pub(crate) fn terms(&self, context: &Context) -> Vec<(usize, Vec<Subproblem>)> {
        let Self { symmetry, nodes } = self;
        let root = Branch { sub: Subproblem::default(), weight: 1, rest: symmetry.total() };
        by_weight(breaking::measured(
            &symmetry.0.problem,
            symmetry.group(),
            (root, *nodes),
            context,
        ))
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use num_bigint::BigUint;

    use super::super::tests::nearly_symmetric;
    use super::{Shortcut, detect};
    use crate::testing::{brute_force, context, dominoes, queens, small_problem};
    use crate::{Solver, Strategy};

    #[test]
    fn the_symmetries_of_a_board_are_found_without_its_geometry() {
        for (problem, order) in [(queens(9), 8), (dominoes(6, 6), 8), (dominoes(5, 8), 4)] {
            assert_eq!(detect(&problem, 1_000, &context(1)).unwrap().total().len(), order);
        }
    }

    #[test]
    fn looking_stops_when_the_passes_are_used_up() {
        assert!(detect(&dominoes(2, 500), 100, &context(1)).is_none());
    }

    #[test]
    fn a_stopped_job_spends_nothing_on_breaking() {
        let (job, problem) = (context(1), queens(12));
        let shortcut = Shortcut::find(&problem, 1e9, Duration::MAX, &job).unwrap();
        job.cancel();
        assert_eq!(shortcut.terms(&job), [(1, vec![Default::default()])]);
        assert!(Shortcut::find(&problem, 1e9, Duration::MAX, &job).is_none());
    }

    #[test]
    fn shortcuts_add_up_to_what_brute_force_counts() {
        let mut found = 0;
        for seed in 0..1500 {
            let problem = match seed % 3 {
                2 => small_problem(seed),
                flaws => nearly_symmetric(seed, flaws as usize).0,
            };
            let Some(shortcut) = Shortcut::find(&problem, 1e4, Duration::MAX, &context(1)) else {
                continue;
            };
            let terms = shortcut.terms(&context(1));
            let solver = Solver::new(&problem).strategy(Strategy::Links).threads(1);
            let expected = brute_force(&problem).len();
            found += u32::from(expected > 0 && terms.iter().any(|term| term.0 > 1));
            let count = |(weight, parts)| solver.count_part(parts).unwrap().count * weight;
            let sum: BigUint = terms.into_iter().map(count).sum();
            assert_eq!(sum, expected.into(), "seed {seed}");
        }
        assert!(found > 200, "only {found} solvable problems had a shortcut");
    }
}
