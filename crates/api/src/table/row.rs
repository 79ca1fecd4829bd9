//! One row of a table.

use std::fmt::Write;

use dlx::{BigUint, OptionId};
use polycover_input::{Cover, Input};
use polycover_spec::{Cell, Placed, Puzzle, Stock};

/// A case and its count.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Row {
    /// The case as text.
    pub case: String,
    /// The case as data.
    pub key: Key,
    /// Its solutions.
    pub count: BigUint,
    /// When only what comes apart is counted, and something does: the most moves to a first split.
    pub level: Option<u32>,
    /// Roughly the share of the table that is done with this row.
    pub share: f64,
}

/// What sets some solutions apart. Pieces go by their numbers in [`Puzzle::pieces`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Key {
    /// These labels are closed.
    Labels(Vec<String>),
    /// They have so many copies of these pieces, and no others.
    Copies(Vec<(usize, u64)>),
    /// They cost this much.
    Cost(i64),
    /// They have so many copies of this piece.
    Piece(usize, u64),
    /// They have this piece here.
    Placed(Placed),
    /// They take the option with this number in the file, from 1.
    Option(usize),
    /// The strip is this long.
    Length(u64),
}

impl Row {
    /// The row's own puzzle, given the table's. A cost has none, nor has a case that closes a cell
    /// under a pin or a clue, and that of a length is [`Strip::puzzle`](crate::Strip::puzzle).
    pub fn puzzle(&self, whole: &Puzzle) -> Option<Puzzle> {
        self.key.puzzle(whole)
    }
}

impl Key {
    /// That of an option, unless it puts down no piece of a puzzle.
    pub(crate) fn of(cover: &Cover, option: OptionId) -> Option<Self> {
        match cover {
            Cover::Puzzle(reduction) => reduction.placed(option).map(Self::Placed),
            Cover::Dlx(document) => Some(Self::Option(document.number(option))),
        }
    }

    pub(super) fn puzzle(&self, whole: &Puzzle) -> Option<Puzzle> {
        let restocked = |others: &dyn Fn(Stock) -> Stock, copies: &[(usize, u64)]| {
            let mut stocks = Vec::from_iter(whole.pieces().iter().map(|own| others(own.stock())));
            copies.iter().for_each(|&(piece, copies)| stocks[piece] = Stock::exactly(copies));
            whole.clone().with_stocks(stocks).ok()
        };
        match self {
            Self::Labels(labels) => whole.clone().close(labels).ok(),
            Self::Copies(copies) => restocked(&|_| Stock::exactly(0), copies),
            &Self::Piece(piece, copies) => restocked(&|own| own, &[(piece, copies)]),
            Self::Placed(placed) if whole.pinned().iter().any(|pin| pin.cells == placed.cells) => {
                Some(whole.clone())
            }
            Self::Placed(placed) => whole.clone().with_pinned([placed.clone()]).ok(),
            Self::Cost(_) | Self::Option(_) | Self::Length(_) => None,
        }
    }

    /// As a table shows it: `May 1`, `L T*2`, `L r0c0 r1c0 r1c1`, or a number. Panics if it names a
    /// piece that `input` does not have.
    pub fn text(&self, input: &Input) -> String {
        let puzzle = || input.puzzle().expect("only a puzzle has pieces");
        let name = |piece: usize| puzzle().pieces()[piece].name();
        match self {
            Self::Labels(labels) => labels.join(" "),
            Self::Copies(copies) => {
                let words = copies.iter().map(|&(piece, copies)| match copies {
                    1 => name(piece).to_owned(),
                    _ => format!("{}*{copies}", name(piece)),
                });
                Vec::from_iter(words).join(" ")
            }
            Self::Placed(placed) => {
                let mut text = name(placed.piece).to_owned();
                for (at, Cell { layer, row, column }) in placed.cells.iter().enumerate() {
                    let _ = match puzzle().grid().is_flat() {
                        true => write!(text, " r{row}c{column}"),
                        false => write!(text, " l{layer}r{row}c{column}"),
                    };
                    text.extend(
                        placed.colours.get(at).iter().flat_map(|c| [':', c.unwrap_or('.')]),
                    );
                }
                text
            }
            Self::Cost(cost) => cost.to_string(),
            Self::Option(number) => number.to_string(),
            Self::Piece(_, number) | Self::Length(number) => number.to_string(),
        }
    }
}
