//! A number of solutions or of classes, as a weighted sum of plain counts over a divisor.

use num_bigint::{BigInt, BigUint};

use super::elements::Elements;
use super::orbits::Branch;
use super::{Shortcut, Symmetry, burnside, fixed};
use crate::budget::Context;
use crate::{Problem, Subproblem};

/// The ticks of making the problem of one term, for each entry.
const TERM_TICKS: u64 = 60;

/// The problems of the terms may take one byte in so many.
const HELD_THRIFT: usize = 4;

/// Each term counts the solutions of a shortcut's part, times a weight.
pub(crate) struct Sum {
    /// The largest come last.
    pub(crate) terms: Vec<(BigInt, Shortcut)>,
    /// What the options stand for in the first terms, which count what some map leaves unchanged.
    pub(crate) cycles: Vec<fixed::Cycles>,
    pub(crate) divisor: BigUint,
}

impl Sum {
    /// The number of solutions.
    pub(crate) fn plain(symmetry: &Symmetry) -> Self {
        let terms = vec![(1.into(), Shortcut::whole(symmetry))];
        Self { terms, cycles: Vec::new(), divisor: 1u32.into() }
    }

    /// The number of classes.
    pub(crate) fn distinct(
        symmetry: &Symmetry,
        formula: burnside::Formula,
        context: &Context,
    ) -> Result<Self, crate::StopReason> {
        let (mut terms, mut large, whole) = (Vec::new(), Vec::new(), &symmetry.0.problem);
        let (mut cycles, mut held) = (Vec::new(), 0);
        for ((maps, g), weight) in formula.weights {
            context.charge(0, TERM_TICKS * whole.entry_count() as u64);
            context.check_outside()?;
            let (problem, sub) = symmetry.domain(&maps).as_part(whole);
            let shortcut = |problem, sub, rest| Shortcut {
                problem,
                symmetry: symmetry.clone(),
                root: Box::new(Branch { sub, weight: 1, rest }),
                onto: None,
            };
            if g == 0 {
                large.push((weight, shortcut(problem, sub, symmetry.group().preserving(&maps))));
            } else if let Some((fixed, folded)) =
                fixed::problem(&problem, &sub.forbidden, symmetry.group().map(g), context)?
            {
                // The terms are all kept while each is counted, so they may have only a part of the room.
                held += Problem::ENTRY_BYTES * fixed.entry_count();
                context.require(HELD_THRIFT * held)?;
                terms.push((weight, shortcut(fixed, Subproblem::default(), Elements::IDENTITY)));
                cycles.push(folded);
            }
        }
        terms.extend(large);
        Ok(Self { terms, cycles, divisor: formula.divisor })
    }
}
