//! The weights themselves, and the exact test that they must pass.

use super::system::Range;
use crate::{OptionId, Problem};

/// Weights on the items under which no set of options can be a solution.
///
/// An option weighs the sum of its items, coloured entries left out. A solution, counted by items,
/// weighs each item's weight times the number of times that it is covered.
///
/// - With a modulus, every option weighs a multiple of it, and no way of covering each item a
///   permitted number of times does.
/// - Without one, even all the options of negative weight together weigh more than any way of
///   covering each item a permitted number of times.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Obstruction {
    /// One weight for each item.
    pub weights: Vec<i64>,
    /// A prime power below 128, or `None` when the sums are compared as they are.
    pub modulus: Option<u32>,
}

impl Obstruction {
    /// An item that is in fewer options than it needs.
    pub(super) fn starved_item(problem: &Problem) -> Option<Self> {
        let starved = problem
            .items()
            .find(|&item| problem.options_with(item).len() < problem.item(item).min as usize)?;
        let weights = problem.items().map(|item| -i64::from(item == starved)).collect();
        Some(Self { weights, modulus: None })
    }

    /// Whether these weights prove what they claim.
    pub(super) fn holds(&self, problem: &Problem) -> bool {
        let weigh = |option: OptionId| -> i128 {
            let plain = problem.entries(option).iter().filter(|entry| entry.colour.is_none());
            plain.map(|entry| i128::from(self.weights[entry.item.index()])).sum()
        };
        let terms =
            problem.items().map(|item| (self.weights[item.index()], Range::of(problem, item)));
        match self.modulus {
            Some(modulus) => {
                problem.options().all(|option| weigh(option) % i128::from(modulus) == 0)
                    && !can_total_zero(terms, modulus)
            }
            None => {
                let lightest: i128 = problem.options().map(|option| weigh(option).min(0)).sum();
                heaviest(terms).is_some_and(|heaviest| heaviest < lightest)
            }
        }
    }
}

/// The largest sum of weight times count, or `None` if there is no largest.
pub(super) fn heaviest(terms: impl Iterator<Item = (i64, Range)>) -> Option<i128> {
    terms
        .map(|(weight, range)| {
            let count = if weight > 0 { range.max? } else { range.min };
            Some(i128::from(weight) * i128::from(count))
        })
        .sum()
}

/// Whether the sum of weight times count can be a multiple of `modulus`, which is below 128.
pub(super) fn can_total_zero(terms: impl Iterator<Item = (i64, Range)>, modulus: u32) -> bool {
    let m = u64::from(modulus);
    let every = (1u128 << m) - 1;
    let add = |residues: u128, by: u64| (residues << by | residues >> (m - by)) & every;
    let mut residues = 1u128;
    for (weight, range) in terms {
        let weight = weight.rem_euclid(m as i64) as u64;
        residues = add(residues, weight * (range.min % m) % m);
        for _ in 0..range.max.map_or(m, |max| (max - range.min).min(m)) {
            let more = residues | add(residues, weight);
            if std::mem::replace(&mut residues, more) == more {
                break;
            }
        }
        if residues == every {
            break;
        }
    }
    residues & 1 == 1
}
