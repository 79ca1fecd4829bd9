//! An entry in a puzzle's stock.

use std::fmt;
use std::str::FromStr;

use crate::error::excerpt;
use crate::{Error, Shape};

/// What a piece may do besides sliding. Each allows all that the ones before it do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Moves {
    /// Nothing.
    Fixed,
    /// Rotate: within the plane on a flat grid, in space on the cube grid.
    Rotate,
    /// Rotate and mirror.
    Reflect,
}

const MOVES: [(Moves, &str); 3] =
    [(Moves::Fixed, "fixed"), (Moves::Rotate, "rotate"), (Moves::Reflect, "reflect")];

impl fmt::Display for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(MOVES[*self as usize].1)
    }
}

impl FromStr for Moves {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self, Error> {
        let found = MOVES.iter().find(|(_, name)| name.eq_ignore_ascii_case(word.trim()));
        let unknown = || Error::unknown("kind of moves", word, &MOVES.map(|(_, name)| name));
        found.map(|&(moves, _)| moves).ok_or_else(unknown)
    }
}

/// How many copies of a piece a solution uses. Written `3`, `0..2`, `1..` or `any`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stock {
    least: u64,
    most: Option<u64>,
}

impl Stock {
    /// Any number of copies, or none.
    pub const ANY: Stock = Stock { least: 0, most: None };

    /// Just so many copies.
    pub const fn exactly(copies: u64) -> Self {
        Self { least: copies, most: Some(copies) }
    }

    /// From `least` to `most` copies, both included. `None` is no limit.
    pub fn range(least: u64, most: Option<u64>) -> Result<Self, Error> {
        match most {
            Some(most) if most < least => Err(Error::new(format!(
                "the range {least}..{most} runs backwards; did you mean {most}..{least}?"
            ))),
            _ => Ok(Self { least, most }),
        }
    }

    /// The fewest copies allowed.
    pub fn least(self) -> u64 {
        self.least
    }

    /// The most copies allowed, or `None` for no limit.
    pub fn most(self) -> Option<u64> {
        self.most
    }

    /// Whether a solution may use this many copies.
    pub fn allows(self, copies: u64) -> bool {
        self.least <= copies && self.most.is_none_or(|most| copies <= most)
    }
}

impl fmt::Display for Stock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.least, self.most) {
            (0, None) => f.write_str("any"),
            (least, None) => write!(f, "{least}.."),
            (least, Some(most)) if least == most => write!(f, "{least}"),
            (least, Some(most)) => write!(f, "{least}..{most}"),
        }
    }
}

impl FromStr for Stock {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let number = |digits: &str| {
            digits.trim().parse::<u64>().map_err(|_| {
                let text = excerpt(text);
                Error::new(format!(
                    "a count is a number, a range such as 0..2, or any; not `{text}`"
                ))
            })
        };
        match text.trim().split_once("..") {
            _ if text.trim().eq_ignore_ascii_case("any") => Ok(Self::ANY),
            None => number(text).map(Self::exactly),
            Some((least, "")) => Self::range(number(least)?, None),
            Some((least, most)) => {
                let least = if least.is_empty() { 0 } else { number(least)? };
                Self::range(least, Some(number(most.strip_prefix('=').unwrap_or(most))?))
            }
        }
    }
}

/// One entry of a puzzle's stock. Its copies are interchangeable; two entries never are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    pub(crate) name: String,
    shape: Shape,
    moves: Moves,
    stock: Stock,
    cost: i64,
    groups: Vec<(u32, Option<u64>)>,
    /// Kept because every solution that is printed asks.
    pub(crate) is_connected: bool,
}

impl Piece {
    /// One free copy with its grid's default moves. A puzzle names a piece whose name is empty.
    pub fn new(name: impl Into<String>, shape: Shape) -> Self {
        let (moves, is_connected) = (shape.grid().default_moves(), shape.is_connected());
        let (name, stock) = (name.into(), Stock::exactly(1));
        Self { name, shape, moves, stock, cost: 0, groups: Vec::new(), is_connected }
    }

    /// Sets how it may move.
    #[must_use]
    pub fn with_moves(self, moves: Moves) -> Self {
        Self { moves, ..self }
    }

    /// Sets how many copies are used.
    #[must_use]
    pub fn with_stock(self, stock: Stock) -> Self {
        Self { stock, ..self }
    }

    /// Sets what each copy costs.
    #[must_use]
    pub fn with_cost(self, cost: i64) -> Self {
        Self { cost, ..self }
    }

    /// Sets the groups that it may stay together with when an assembly is taken apart. Each is a
    /// number from 1, and how many copies may join it or `None` for all. Group 0 is no group, and
    /// the copies of a group that is given twice add up.
    #[must_use]
    pub fn with_groups(self, groups: impl IntoIterator<Item = (u32, Option<u64>)>) -> Self {
        let mut merged = std::collections::BTreeMap::new();
        for (group, copies) in groups.into_iter().filter(|&(group, _)| group > 0) {
            let sum = merged.entry(group).or_insert(Some(0u64));
            *sum = sum.zip(copies).map(|(a, b)| a.saturating_add(b).min(i64::MAX as u64));
        }
        Self { groups: merged.into_iter().collect(), ..self }
    }

    /// Its groups, as [`Piece::with_groups`] describes them, sorted.
    pub fn groups(&self) -> &[(u32, Option<u64>)] {
        &self.groups
    }

    /// Its name. Within a puzzle no two are the same, and none has a control character.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its shape, as it was drawn.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// The number of its cells.
    pub fn area(&self) -> usize {
        self.shape.cells().len()
    }

    /// How it may move.
    pub fn moves(&self) -> Moves {
        self.moves
    }

    /// How many copies a solution uses, pinned ones included.
    pub fn stock(&self) -> Stock {
        self.stock
    }

    /// What each copy costs.
    pub fn cost(&self) -> i64 {
        self.cost
    }
}
