//! Families of problems at any size, each named by a short recipe such as `queens 8`.

mod coloured;
mod costs;
mod designs;
mod families;
mod graphs;
mod latin;
mod numbers;
mod regions;
mod sat;
mod sheet;
mod shuffle;
mod sparse;
mod sudoku;
mod tilings;
mod words;

use std::ops::RangeInclusive;

use dlx::Problem;
use rand::SeedableRng;

use families::FAMILIES;
pub(crate) use shuffle::without_costs;
pub use shuffle::{shuffled, shuffled_with_costs};

type Rng = rand_pcg::Pcg64Mcg;
type Generated = Result<Problem, GenerateError>;

/// Why a recipe gave no problem.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// The first word names no family.
    #[error(
        "there is no family {0:?}; choose from {names}",
        names = FAMILIES.iter().map(Family::name).collect::<Vec<_>>().join(", ")
    )]
    UnknownFamily(String),
    /// Too few or too many arguments. Holds the family's usage.
    #[error("the recipe must have the form `{0}`")]
    Usage(&'static str),
    /// An argument of the wrong form.
    #[error("expected {wanted}, not {given:?}")]
    Argument {
        /// The argument.
        given: String,
        /// What belongs there.
        wanted: &'static str,
    },
    /// A number out of range, or no number.
    #[error("expected a whole number from {} to {}, not {given:?}", range.start(), range.end())]
    Number {
        /// The argument.
        given: String,
        /// What is allowed.
        range: RangeInclusive<usize>,
    },
    /// The problem would not fit in a reasonable amount of memory.
    #[error("the problem is too large: the limit is {} million entries", sheet::MAX_ENTRIES / 1e6)]
    TooLarge,
    /// The puzzle that the recipe describes was refused.
    #[error("{0}")]
    Puzzle(String),
}

/// A family of problems.
#[derive(Debug)]
pub struct Family {
    usage: &'static str,
    about: &'static str,
    build: fn(&[&str], &mut Rng) -> Generated,
}

impl Family {
    /// Every family.
    pub fn all() -> &'static [Self] {
        FAMILIES
    }

    /// The first word of its recipes.
    pub fn name(&self) -> &'static str {
        self.usage.split(' ').next().unwrap_or_default()
    }

    /// The form of its recipes, with optional arguments in brackets.
    pub fn usage(&self) -> &'static str {
        self.usage
    }

    /// What a solution is, in one line.
    pub fn about(&self) -> &'static str {
        self.about
    }
}

/// Makes the problem that `recipe` names: a [`Family`] and its arguments, separated by blanks.
/// Only the random families use `seed`.
pub fn generate(recipe: &str, seed: u64) -> Result<Problem, GenerateError> {
    build(&recipe.split_whitespace().collect::<Vec<_>>(), &mut Rng::seed_from_u64(seed))
}

fn build(words: &[&str], rng: &mut Rng) -> Generated {
    let (&name, args) = words.split_first().unwrap_or((&"", &[]));
    let family = FAMILIES.iter().find(|family| family.name() == name);
    let family = family.ok_or_else(|| GenerateError::UnknownFamily(name.into()))?;
    let named = family.usage.matches(' ').count();
    let most = if family.usage.ends_with("...") { usize::MAX } else { named };
    if !(named - family.usage.matches('[').count()..=most).contains(&args.len()) {
        return Err(GenerateError::Usage(family.usage));
    }
    (family.build)(args, rng)
}

/// Keeps products of two sizes within 32 bits.
const MAX_SIZE: usize = 50_000;

fn number(word: &str, range: RangeInclusive<usize>) -> Result<usize, GenerateError> {
    let number = word.parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| GenerateError::Number { given: word.into(), range })
}

fn size(word: &str) -> Result<usize, GenerateError> {
    number(word, 1..=MAX_SIZE)
}

fn rectangle(word: &str) -> Result<(usize, usize), GenerateError> {
    let bad = || GenerateError::Argument { given: word.into(), wanted: "a size such as 6x10" };
    let (rows, columns) = word.split_once('x').ok_or_else(bad)?;
    Ok((size(rows)?, size(columns)?))
}

#[cfg(test)]
mod testing {
    use super::*;

    pub(super) fn seeded(seed: u64) -> Rng {
        Rng::seed_from_u64(seed)
    }

    pub(super) fn count(problem: Generated) -> usize {
        let outcome = dlx::Solver::new(&problem.unwrap()).threads(1).count().unwrap();
        outcome.count().unwrap().try_into().unwrap()
    }
}
