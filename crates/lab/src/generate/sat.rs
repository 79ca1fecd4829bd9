//! Random 3-SAT, with colours for truth values.

use dlx::{Colour, Entry};
use rand::RngExt;
use rand::seq::index;

use super::sheet::Sheet;
use super::{Generated, Rng};

/// Three variables, each with the value that satisfies the clause.
type Clause = [(usize, bool); 3];

fn clause(variables: usize, rng: &mut Rng) -> Clause {
    let chosen = index::sample(rng, variables, 3);
    [0, 1, 2].map(|place| (chosen.index(place), rng.random()))
}

/// An option names the first true literal of a clause, so no two options of a clause agree.
pub(super) fn sat(variables: usize, clauses: usize, rng: &mut Rng) -> Generated {
    let mut sheet = Sheet::with_room_for(9.0 * clauses as f64)?;
    let (names, values) = (sheet.primaries('c', clauses), sheet.secondaries('x', variables));
    for name in names {
        let literals = clause(variables, rng);
        for first in 0..literals.len() {
            let settled =
                literals[..=first].iter().enumerate().map(|(place, &(variable, sign))| {
                    Entry::from((values[variable], Colour::new((sign == (place == first)).into())))
                });
            sheet.option([Entry::from(name)].into_iter().chain(settled));
        }
    }
    Ok(sheet.build())
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::super::testing::{count, seeded};
    use super::*;

    #[test]
    fn solutions_are_the_patterns_of_first_true_literals() {
        for (seed, size) in (0..8).zip((10..).step_by(8)) {
            let mut rng = seeded(seed);
            let clauses: Vec<Clause> = (0..size).map(|_| clause(9, &mut rng)).collect();
            let pattern = |values: u32| -> Option<Vec<usize>> {
                let holds =
                    |&(variable, sign): &(usize, bool)| (values >> variable & 1 == 1) == sign;
                clauses.iter().map(|clause| clause.iter().position(holds)).collect()
            };
            let patterns: HashSet<_> = (0..1 << 9).filter_map(pattern).collect();
            assert_eq!(count(sat(9, size, &mut seeded(seed))), patterns.len());
        }
    }
}
