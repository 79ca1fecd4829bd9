//! The log of what was learned, from which a checker can see that there is no solution.

use super::Propagator;
use super::trail::Literal;
use crate::OptionId;

/// A proof that a problem has no solution: a list of lemmas, the last of which is empty.
///
/// To check a lemma, assume that its `taken` options are taken and its `left` ones are not. These
/// rules, applied until nothing changes, then reach a contradiction:
///
/// - a primary item that has its upper bound of taken options leaves the others, and one that has
///   only its lower bound of options that are not left takes them all;
/// - a taken option leaves the other options of each of its secondary items, except those that
///   give the item the same colour;
/// - an earlier lemma that is matched in all but one option makes that one the opposite.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Refutation {
    options: Vec<OptionId>,
    /// For each lemma, where its taken options start, where its left ones start, and the end.
    bounds: Vec<[usize; 3]>,
}

/// The claim that no solution has all of `taken` and none of `left`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lemma<'a> {
    /// The options supposed to be in the solution.
    pub taken: &'a [OptionId],
    /// The options supposed not to be.
    pub left: &'a [OptionId],
}

impl Refutation {
    /// The lemmas, each following from the problem and those before it.
    pub fn lemmas(&self) -> impl ExactSizeIterator<Item = Lemma<'_>> {
        self.bounds.iter().map(|&[start, middle, end]| Lemma {
            taken: &self.options[start..middle],
            left: &self.options[middle..end],
        })
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&self.options[..]) + size_of_val(&self.bounds[..])
    }

    /// Adds the lemma that denies every literal of a clause.
    fn push(&mut self, clause: &[Literal]) {
        let start = self.options.len();
        let [middle, end] = [false, true].map(|sign| {
            let literals = clause.iter().filter(|literal| literal.is_taken() == sign);
            self.options.extend(literals.map(|literal| OptionId(literal.option())));
            self.options.len()
        });
        self.bounds.push([start, middle, end]);
    }
}

impl Propagator {
    /// Records a clause that follows by propagation.
    pub(crate) fn log(&mut self, clause: &[Literal]) {
        if let Some(proof) = &mut self.proof {
            proof.push(clause);
        }
    }

    /// Records literals that follow by propagation from each open option of an unmet item.
    pub(crate) fn log_cases(&mut self, item: u32, literals: &[Literal]) {
        let Some(proof) = &mut self.proof else { return };
        for &literal in literals {
            for &option in self.matrix.column(item) {
                if self.trail.is_open(option) && option != literal.option() {
                    proof.push(&[Literal::left(option), literal]);
                }
            }
            proof.push(&[literal]);
        }
    }
}
