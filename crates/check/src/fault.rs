//! What can be wrong with an answer.

use std::fmt::{self, Display};

use polycover_spec::{Cell, Grid, printable};
use serde_json::{Value, json};

/// One thing that is wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// Which rule is broken.
    pub kind: FaultKind,
    /// The fault in words, without its cells.
    pub message: String,
    /// The cells concerned, in reading order. Some faults have none.
    pub cells: Vec<Cell>,
}

/// The rules that an answer can break.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum FaultKind {
    /// A cell or item is not covered enough.
    Gap,
    /// A cell or item is covered too often.
    Overlap,
    /// A piece sticks out of the board.
    OffBoard,
    /// Some cells do not have the shape of a piece.
    Shape,
    /// A piece is turned, and may not be.
    Turn,
    /// A piece is mirrored, and may not be.
    Mirror,
    /// Colours do not match.
    Colour,
    /// A pinned piece is not in its place.
    Pin,
    /// More copies of a piece are used than its stock allows.
    TooMany,
    /// Fewer copies of a piece are used than its stock demands.
    TooFew,
    /// An option does not exist, or is listed twice.
    Option,
    /// A certificate does not prove what it claims.
    Certificate,
    /// A cell does not belong to the piece that its clue names.
    Clue,
    /// Four pieces meet at a corner.
    NoCrossroads,
    /// A grid line crosses the board without cutting a piece.
    FaultFree,
    /// A piece does not border the outside.
    TouchEdge,
    /// A piece does not touch one that it must.
    MustTouch,
    /// Two pieces touch, and must not.
    MustNotTouch,
    /// A move of a plan collides, or the plan leaves pieces together.
    Plan,
}

impl FaultKind {
    /// Its name in text and JSON, and the mark of its cells on a board.
    pub(crate) fn spelling(self) -> (&'static str, char) {
        match self {
            Self::Gap => ("gap", 'G'),
            Self::Overlap => ("overlap", 'O'),
            Self::OffBoard => ("off-board", 'X'),
            Self::Shape => ("shape", 'S'),
            Self::Turn => ("turn", 'T'),
            Self::Mirror => ("mirror", 'M'),
            Self::Colour => ("colour", 'C'),
            Self::Pin => ("pin", 'P'),
            Self::TooMany => ("too-many", 'N'),
            Self::TooFew => ("too-few", 'F'),
            Self::Clue => ("clue", 'U'),
            Self::NoCrossroads => ("no-crossroads", '+'),
            Self::FaultFree => ("fault-free", 'L'),
            Self::TouchEdge => ("touch-edge", 'E'),
            Self::MustTouch => ("must-touch", 'A'),
            Self::MustNotTouch => ("must-not-touch", 'B'),
            Self::Plan => ("plan", 'H'),
            Self::Option => ("option", '!'),
            Self::Certificate => ("certificate", '!'),
        }
    }
}

impl Fault {
    pub(crate) fn new(kind: FaultKind, message: impl Display) -> Self {
        Self { kind, message: printable(&message.to_string()), cells: Vec::new() }
    }

    pub(crate) fn on(mut self, mut cells: Vec<Cell>) -> Self {
        cells.sort_unstable();
        cells.dedup();
        self.cells = cells;
        self
    }

    pub(crate) fn to_json(&self, grid: Grid) -> Value {
        let cells: Vec<_> = self.cells.iter().map(|&cell| coordinates(grid, cell)).collect();
        json!({"kind": self.kind.spelling().0, "message": self.message, "cells": cells})
    }
}

/// A cell as JSON has it.
pub(crate) fn coordinates(grid: Grid, cell: Cell) -> Vec<i64> {
    let all = [cell.layer, cell.row, cell.column];
    all[usize::from(grid.is_flat())..].iter().copied().map(i64::from).collect()
}

/// `1 cell` or `2 cells`.
pub(crate) fn counted(count: u64, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

/// The first few of a list, and how many more there are.
pub(crate) fn some_of<T: Display>(list: impl ExactSizeIterator<Item = T>) -> String {
    const SHOWN: usize = 24;
    let more = list.len().saturating_sub(SHOWN);
    let shown: Vec<String> = list.take(SHOWN).map(|item| item.to_string()).collect();
    if more == 0 { shown.join(", ") } else { format!("{} and {more} more", shown.join(", ")) }
}

/// The user's own word in backticks, cut short if it is long.
pub(crate) fn quoted(word: &str) -> impl Display {
    fmt::from_fn(move |f| match word.char_indices().nth(40) {
        Some((end, _)) => write!(f, "`{}...`", &word[..end]),
        None => write!(f, "`{word}`"),
    })
}
