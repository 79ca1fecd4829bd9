//! What must be counted during the search, and within which bounds.
//!
//! A counting item costs every strategy something, and multiplies the states of `memo`, so there
//! is none where area alone keeps a count in range. Where there is one, area narrows its range.

use std::ops::RangeInclusive;

use crate::area::{Areas, Span, Supply};

/// How the copies of one entry are kept within its stock.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Copies {
    /// No copy is used beyond the pinned ones.
    Spent,
    /// Any number that fits is right.
    Free,
    /// An item counts them.
    Counted(RangeInclusive<u32>),
}

/// What becomes of optional cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Holes {
    /// None can stay empty, so they are as the other cells.
    Filled,
    /// Each is used at most once, and nothing counts the empty ones.
    Free,
    /// Each is covered exactly once, by a piece or by a hole option, and an item counts the holes.
    /// The search then notices a wasted cell at once, rather than when the last piece has no room.
    Counted(RangeInclusive<u32>),
}

pub(crate) struct Bounds {
    pub(crate) copies: Vec<Copies>,
    pub(crate) holes: Holes,
}

fn range(least: u64, most: u64) -> RangeInclusive<u32> {
    let clamp = |count: u64| u32::try_from(count).unwrap_or(u32::MAX);
    clamp(least)..=clamp(most)
}

impl Bounds {
    /// The bounds as the puzzle states them.
    pub(crate) fn stated(areas: &Areas) -> Self {
        let kept = |supply: &Supply| match supply.copies {
            Span { least: 0, most: u64::MAX } => Copies::Free,
            Span { least, most } => Copies::Counted(range(least, most)),
        };
        let cap = areas.cells - areas.wanted.least;
        let holes = if cap < areas.optional { Holes::Counted(range(0, cap)) } else { Holes::Free };
        Self { copies: areas.supplies.iter().map(kept).collect(), holes }
    }

    /// Bounds with the same solutions as the stated ones. The areas must have no fault.
    pub(crate) fn tightened(areas: &Areas) -> Self {
        let Areas { cells, optional, wanted, ref supplies } = *areas;
        let room = wanted.most - areas.least_supply() as u64;
        // The most copies that fit beside the least of all the others. Since every lower bound
        // stays in force, so does this, with no item to keep it.
        let fit = |supply: &Supply| supply.copies.least + room / supply.area;
        let most = |supply: &Supply| supply.copies.most.min(fit(supply));
        let most_supply: u64 = supplies.iter().map(|supply| supply.area * most(supply)).sum();
        let surplus = most_supply - wanted.least;

        let empty =
            Span { least: cells.saturating_sub(most_supply), most: room.min(cells - wanted.least) };
        let is_capped = cells - wanted.least < optional.min(room);
        // Every hole is a level of the search, so counting them pays only when they are few beside
        // the pieces. A single piece is itself a good item to branch on; a heap of copies is not.
        let weight = |supply: &Supply| match most(supply) - supply.pinned {
            copies @ ..=1 => copies,
            copies => 4 * copies,
        };
        let worth: u64 = supplies.iter().map(weight).sum();
        let holes = match empty.most {
            0 => Holes::Filled,
            few if is_capped || 2 * few <= optional.min(worth.max(6)) => {
                Holes::Counted(range(empty.least, few))
            }
            _ => Holes::Free,
        };

        let in_play = supplies.iter().filter(|supply| most(supply) > supply.pinned).count();
        let kept = |supply: &Supply| {
            let Span { least, most: stated_most } = supply.copies;
            let is_limited = stated_most < fit(supply);
            let needed = least.max(most(supply).saturating_sub(surplus / supply.area));
            if most(supply) == supply.pinned {
                Copies::Spent
            } else if in_play == 1 && holes == Holes::Filled
                || least == supply.pinned && !is_limited
            {
                Copies::Free
            } else if is_limited || needed == most(supply) {
                Copies::Counted(range(needed, most(supply)))
            } else {
                Copies::Counted(range(needed, u64::MAX))
            }
        };
        Self { copies: supplies.iter().map(kept).collect(), holes }
    }
}
