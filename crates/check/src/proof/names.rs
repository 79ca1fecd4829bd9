//! From the names in a certificate to the items of a cover, and back.

use std::borrow::Cow;

use dlx::{ItemId, OptionId};
use rustc_hash::FxHashMap;

use super::{Cover, Meaning, Rejection};
use crate::Subject;
use crate::fault::{quoted, some_of};

pub(super) struct Names<'c> {
    cover: &'c Cover<'c>,
    /// Pieces for a puzzle, items for a problem.
    named: FxHashMap<Cow<'c, str>, ItemId>,
}

impl<'c> Names<'c> {
    pub(super) fn new(cover: &'c Cover<'c>) -> Self {
        let named = cover.problem().items().filter_map(|item| Some((cover.name(item)?, item)));
        Self { cover, named: named.collect() }
    }

    pub(super) fn cell(&self, coordinates: &[i64]) -> Result<ItemId, Rejection> {
        let index = match self.cover.subject {
            Subject::Puzzle(puzzle) => {
                puzzle.grid().cell(coordinates).ok().and_then(|cell| puzzle.board().index(cell))
            }
            Subject::Problem(_) => None,
        };
        let unknown = || format!("there is no cell [{}]", some_of(coordinates.iter()));
        index.map(ItemId::new).ok_or_else(unknown)
    }

    pub(super) fn piece(&self, name: &str) -> Result<ItemId, Rejection> {
        let item = self.named.get(name).filter(|&&item| self.cover.meaning(item) != Meaning::Item);
        item.copied().ok_or_else(|| format!("there is no piece {}", quoted(name)))
    }

    pub(super) fn item(&self, name: &str) -> Result<ItemId, Rejection> {
        let item = self.named.get(name).filter(|&&item| self.cover.meaning(item) == Meaning::Item);
        item.copied().ok_or_else(|| format!("there is no item {}", quoted(name)))
    }

    pub(super) fn empty(&self) -> Result<ItemId, Rejection> {
        let last = self.cover.plain_items.checked_sub(1).map(ItemId::new);
        let item = last.filter(|&item| self.cover.meaning(item) == Meaning::Empty);
        item.ok_or_else(|| "there is no cap on empty cells".to_owned())
    }
}

impl Cover<'_> {
    /// The name of a piece, or of a problem's item.
    pub(super) fn name(&self, item: ItemId) -> Option<Cow<'_, str>> {
        match (self.subject, self.meaning(item)) {
            (Subject::Puzzle(puzzle), Meaning::Piece(n)) => Some(puzzle.pieces()[n].name().into()),
            (Subject::Puzzle(_), _) => None,
            (Subject::Problem(document), _) => Some(document.problem().name(item)),
        }
    }

    /// An option in the user's terms.
    pub(super) fn describe(&self, option: OptionId) -> String {
        match self.subject {
            Subject::Problem(document) => format!("option {}", document.number(option)),
            Subject::Puzzle(puzzle) => {
                let (piece, cells) = self.placement(option);
                let cells = some_of(cells.iter().map(|&cell| puzzle.grid().show(cell)));
                match piece.map(|piece| quoted(puzzle.pieces()[piece].name())) {
                    Some(name) => format!("piece {name} on {cells}"),
                    None => format!("leaving {cells} empty"),
                }
            }
        }
    }
}
