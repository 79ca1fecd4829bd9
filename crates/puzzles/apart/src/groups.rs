//! Pieces that may stay together.

use std::collections::BTreeMap;

use polycover_spec::Puzzle;

use crate::graph::{Set, members};

/// The groups of a puzzle's entries, for an assembly whose pieces are of `entries`.
#[derive(Clone, Copy)]
pub(crate) struct Groups<'a> {
    pub(crate) puzzle: &'a Puzzle,
    pub(crate) entries: &'a [usize],
}

impl Groups<'_> {
    /// The groups that a piece may be in, each with the most copies of its entry that may.
    fn of(&self, piece: usize) -> &[(u32, Option<u64>)] {
        self.puzzle.pieces()[self.entries[piece]].groups()
    }

    /// Whether `part` may stay together whatever becomes of the rest, and so needs no search.
    #[inline]
    pub(crate) fn is_one(&self, part: Set) -> bool {
        let own = self.of(part.trailing_zeros() as usize);
        matches!(own, [(_, None)]) && members(part).all(|piece| self.of(piece) == own)
    }

    /// Whether each of `parts` can be given a group that has room for all its pieces.
    pub(crate) fn hold(&self, parts: &[Set]) -> bool {
        self.hold_after(parts, &mut BTreeMap::new())
    }

    /// `used` has the copies of each entry that are in each group already.
    fn hold_after(&self, parts: &[Set], used: &mut BTreeMap<(usize, u32), u64>) -> bool {
        let Some((&part, rest)) = parts.split_first() else { return true };
        self.of(part.trailing_zeros() as usize).iter().any(|&(group, _)| {
            let mut fits = true;
            for piece in members(part) {
                let copies = used.entry((self.entries[piece], group)).or_default();
                *copies += 1;
                let room = self.of(piece).iter().find(|&&(other, _)| other == group);
                fits &= room.is_some_and(|(_, most)| most.is_none_or(|most| *copies <= most));
            }
            let holds = fits && self.hold_after(rest, used);
            members(part)
                .for_each(|piece| *used.entry((self.entries[piece], group)).or_default() -= 1);
            holds
        })
    }
}
