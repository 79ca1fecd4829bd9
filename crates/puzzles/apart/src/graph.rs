//! Sets of pieces, and which piece is in the way of which.

/// Some of an assembly's pieces, a bit for each.
pub(crate) type Set = u64;

/// The most pieces in an assembly.
pub const MAX_PIECES: usize = Set::BITS as usize;

/// The first so many pieces.
#[inline]
pub(crate) fn first(count: usize) -> Set {
    Set::MAX.checked_shr((MAX_PIECES - count) as u32).unwrap_or(0)
}

#[inline]
pub(crate) fn members(mut set: Set) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let piece = (set != 0).then(|| set.trailing_zeros() as usize % MAX_PIECES)?;
        set &= set - 1;
        Some(piece)
    })
}

/// For each piece, those in its way along one axis, and those whose way it is in.
#[derive(Clone)]
pub(crate) struct Graph {
    pub(crate) ahead: [Set; MAX_PIECES],
    pub(crate) behind: [Set; MAX_PIECES],
}

#[inline]
fn reach(edges: &[Set; MAX_PIECES], piece: usize, within: Set) -> Set {
    let (mut seen, mut open): (Set, Set) = (1 << piece, 1 << piece);
    while open != 0 && seen != within {
        let fresh = members(open).fold(0, |all, next| all | edges[next]) & within & !seen;
        (seen, open) = (seen | fresh, fresh);
    }
    seen
}

impl Graph {
    pub(crate) const EMPTY: Self = Self { ahead: [0; MAX_PIECES], behind: [0; MAX_PIECES] };

    /// Says whether `to` is in the way of `from`.
    #[inline]
    pub(crate) fn set(&mut self, from: usize, to: usize, is_in_way: bool) {
        let (from, to, bit) = (from % MAX_PIECES, to % MAX_PIECES, Set::from(is_in_way));
        self.ahead[from] = self.ahead[from] & !(1 << to) | bit << to;
        self.behind[to] = self.behind[to] & !(1 << from) | bit << from;
    }

    /// The pieces of `part` that go forwards when `piece` does, itself included.
    #[inline]
    pub(crate) fn pushed(&self, piece: usize, part: Set) -> Set {
        reach(&self.ahead, piece, part)
    }

    /// The pieces of `part` that cannot go forwards without `piece`, itself included.
    #[inline]
    pub(crate) fn pushing(&self, piece: usize, part: Set) -> Set {
        reach(&self.behind, piece, part)
    }

    /// Some of `part`, but not all, that have none of the rest in their way.
    #[inline]
    pub(crate) fn free_side(&self, part: Set) -> Option<Set> {
        let piece = part.trailing_zeros() as usize;
        let pushed = Some(self.pushed(piece, part)).filter(|&side| side != part);
        pushed.or_else(|| Some(part & !self.pushing(piece, part)).filter(|&side| side != 0))
    }

    /// The smallest such sets. They are disjoint.
    #[inline]
    pub(crate) fn fronts(&self, part: Set) -> impl Iterator<Item = Set> {
        let mut open = part;
        std::iter::from_fn(move || {
            while let Some(piece) = members(open).next() {
                let (pushed, pushing) = (self.pushed(piece, part), self.pushing(piece, part));
                open &= !pushing;
                if pushed & !pushing == 0 && pushed != part {
                    return Some(pushed);
                }
            }
            None
        })
    }
}

/// The most pieces of `part`, with `piece` among them, of which none can move against the others
/// even when all the rest are taken away. `touching` has a graph for each axis.
#[inline]
pub(crate) fn rigid(touching: &[Graph], piece: usize, mut part: Set) -> Set {
    loop {
        let before = part;
        for graph in touching {
            part = graph.pushing(piece, graph.pushed(piece, part));
            if part.is_power_of_two() {
                return part;
            }
        }
        if part == before {
            return part;
        }
    }
}
