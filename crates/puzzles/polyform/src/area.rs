//! Whether any choice from the stock has the right area.

use std::collections::BTreeMap;
use std::fmt;

use polycover_spec::Puzzle;

/// Why the areas of board and pieces rule out every solution. It prints with both areas named.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AreaFault {
    wanted: Span,
    /// The nearest areas that the stock can make, under and over what is wanted.
    under: Option<u128>,
    over: Option<u128>,
    has_choice: bool,
}

/// Why the pieces' areas cannot make the board's, if that is so.
pub fn area_fault(puzzle: &Puzzle) -> Option<AreaFault> {
    Areas::of(puzzle).fault()
}

/// For each cell of the board, whether it may stay empty: it is optional, and has no pin or clue.
pub(crate) fn loose_cells(puzzle: &Puzzle) -> Vec<bool> {
    let board = puzzle.board();
    let mut loose: Vec<bool> = (0..board.cells().len()).map(|at| board.is_optional(at)).collect();
    let pinned = puzzle.pinned().iter().flat_map(|pin| &pin.cells);
    let taken = pinned.chain(puzzle.clues().iter().map(|(cell, _)| cell));
    taken.filter_map(|&cell| board.index(cell)).for_each(|index| loose[index] = false);
    loose
}

/// A range of whole numbers with both ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Span {
    pub(crate) least: u64,
    pub(crate) most: u64,
}

/// What an entry can add to the area.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Supply {
    pub(crate) area: u64,
    /// Pinned copies are included. `u64::MAX` is no limit.
    pub(crate) copies: Span,
    pub(crate) pinned: u64,
}

/// A puzzle with everything but areas left out.
pub(crate) struct Areas {
    pub(crate) cells: u64,
    /// The cells that need not be covered, were there no cap.
    pub(crate) optional: u64,
    /// How many cells a solution covers.
    pub(crate) wanted: Span,
    pub(crate) supplies: Vec<Supply>,
}

impl Areas {
    pub(crate) fn of(puzzle: &Puzzle) -> Self {
        let supply = |piece: &polycover_spec::Piece| {
            let (least, most) = (piece.stock().least(), piece.stock().most().unwrap_or(u64::MAX));
            Supply { area: piece.area() as u64, copies: Span { least, most }, pinned: 0 }
        };
        let mut supplies: Vec<Supply> = puzzle.pieces().iter().map(supply).collect();
        let board = puzzle.board();
        let optional = loose_cells(puzzle).into_iter().filter(|&loose| loose).count() as u64;
        for pin in puzzle.pinned() {
            let supply = &mut supplies[pin.piece];
            supply.pinned += 1;
            supply.copies.least = supply.copies.least.max(supply.pinned);
        }
        let cells = board.cells().len() as u64;
        let least = cells - optional.min(puzzle.max_empty().unwrap_or(u64::MAX));
        Self { cells, optional, wanted: Span { least, most: cells }, supplies }
    }

    /// The area of the copies that every solution has.
    pub(crate) fn least_supply(&self) -> u128 {
        self.supplies.iter().map(|s| u128::from(s.area) * u128::from(s.copies.least)).sum()
    }

    pub(crate) fn fault(&self) -> Option<AreaFault> {
        let (base, wanted) = (self.least_supply(), self.wanted);
        let has_choice = self.supplies.iter().any(|s| s.copies.least < s.copies.most);
        if base > u128::from(wanted.most) {
            return Some(AreaFault { wanted, under: None, over: Some(base), has_choice });
        }
        let base = base as u64;
        let mut spare: BTreeMap<u64, u64> = BTreeMap::new();
        for supply in self.supplies.iter().filter(|s| s.copies.least < s.copies.most) {
            let copies = spare.entry(supply.area).or_default();
            *copies = copies.saturating_add(supply.copies.most - supply.copies.least);
        }
        // The least sum past the board is less than one piece past it.
        let limit = wanted.most - base + spare.keys().next_back().copied().unwrap_or(0);
        let sums = reachable(&spare, limit);
        let mut areas = (0..=limit).filter(|sum| sums[*sum as usize / 64] >> (sum % 64) & 1 == 1);
        let mut under = None;
        let next = areas.by_ref().map(|sum| base + sum).find(|&area| {
            under = if area < wanted.least { Some(u128::from(area)) } else { under };
            area >= wanted.least
        });
        let fits = next.is_some_and(|area| area <= wanted.most);
        (!fits).then_some(AreaFault { wanted, under, over: next.map(u128::from), has_choice })
    }
}

/// A bit for each sum up to `limit` that some of the copies make, given as area and number.
fn reachable(spare: &BTreeMap<u64, u64>, limit: u64) -> Vec<u64> {
    let mut sums = vec![0u64; limit as usize / 64 + 1];
    sums[0] = 1;
    for (&area, &copies) in spare {
        // Bundles of 1, 2, 4, ... copies and the rest make up every number of copies.
        let (mut left, mut bundle) = (copies.min(limit / area), 1);
        while left > 0 {
            let shift = area * bundle.min(left);
            let (words, bits) = (shift as usize / 64, shift % 64);
            for to in (words..sums.len()).rev() {
                let below = if to > words { sums[to - words - 1] } else { 0 };
                sums[to] |= sums[to - words] << bits | below >> 1 >> (63 - bits);
            }
            left -= bundle.min(left);
            bundle *= 2;
        }
    }
    sums
}

impl fmt::Display for AreaFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cells = |count: u128| format!("{count} cell{}", if count == 1 { "" } else { "s" });
        let Span { least, most } = self.wanted;
        let board = match least == most {
            true => format!("the board has {}", cells(most.into())),
            false => format!("the board needs {least} to {most} cells covered"),
        };
        let (bound, area) = match (self.under, self.over) {
            (Some(under), Some(over)) => {
                return write!(
                    f,
                    "{board}, but no choice of pieces has that area: the nearest are {under} and {over}"
                );
            }
            (Some(under), None) => ("at most ", under),
            (None, over) => ("at least ", over.unwrap_or(0)),
        };
        let bound = if self.has_choice { bound } else { "" };
        write!(f, "the pieces have an area of {bound}{}, but {board}", cells(area))
    }
}
