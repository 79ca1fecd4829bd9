//! Shares claimed pieces out among the entries that they could be: a flow with lower bounds.

use std::collections::{BTreeMap, VecDeque};

use polycover_spec::Puzzle;

use super::shapes::{Kind, Shapes};

/// How many claims there are of each kind.
#[derive(Clone, Default)]
pub(super) struct Claims(BTreeMap<Kind, u64>);

/// An assignment of claims to entries, within the stock if any is.
pub(super) struct Shares {
    /// How many copies of each entry it uses.
    pub(super) used: Vec<u64>,
    pub(super) fit: bool,
    /// For each kind, the entries that got some of it, and how many.
    given: BTreeMap<Kind, Vec<(usize, u64)>>,
}

impl Shares {
    /// The entry for one more claim of this kind.
    pub(super) fn take(&mut self, kind: Kind) -> Option<usize> {
        let shares = self.given.get_mut(&kind)?;
        let (piece, copies) = shares.pop()?;
        shares.extend((copies > 1).then(|| (piece, copies - 1)));
        Some(piece)
    }
}

impl Claims {
    pub(super) fn of(kinds: &[Kind]) -> Self {
        let mut claims = Self::default();
        kinds.iter().for_each(|&kind| claims.add(kind, 1));
        claims
    }

    pub(super) fn add(&mut self, kind: Kind, copies: u64) {
        *self.0.entry(kind).or_default() += copies;
    }

    pub(super) fn share_out(&self, puzzle: &Puzzle, shapes: &Shapes<'_>) -> Shares {
        let pieces = puzzle.pieces();
        let mut flow = Flow {
            entries: self.0.keys().map(|&kind| shapes.entries(kind)).collect(),
            left: self.0.values().copied().collect(),
            used: vec![0; pieces.len()],
            given: vec![BTreeMap::new(); pieces.len()],
        };
        // Pushing more never takes a copy from an entry, so the lower bounds stay met.
        flow.fill(|piece| pieces[piece].stock().least());
        flow.fill(|piece| pieces[piece].stock().most().unwrap_or(u64::MAX));
        flow.fill(|_| u64::MAX);

        let kinds: Vec<Kind> = self.0.keys().copied().collect();
        let mut given: BTreeMap<Kind, Vec<(usize, u64)>> = BTreeMap::new();
        for (piece, shares) in flow.given.iter().enumerate() {
            for (&kind, &copies) in shares {
                given.entry(kinds[kind]).or_default().push((piece, copies));
            }
        }
        let fit = pieces.iter().zip(&flow.used).all(|(piece, &used)| piece.stock().allows(used));
        Shares { used: flow.used, fit, given }
    }
}

struct Flow<'a> {
    /// By kind: its entries, and its claims that have none yet.
    entries: Vec<&'a [usize]>,
    left: Vec<u64>,
    /// By entry: its copies, and how many of them come from each kind.
    used: Vec<u64>,
    given: Vec<BTreeMap<usize, u64>>,
}

/// How a search reached each kind: the kind before it, and the entry that they would trade.
type Trail = BTreeMap<usize, Option<(usize, usize)>>;

impl Flow<'_> {
    /// Assigns as many claims as it can without taking any entry past `limit`.
    fn fill(&mut self, limit: impl Fn(usize) -> u64) {
        for kind in 0..self.left.len() {
            for &piece in self.entries[kind] {
                let copies = self.left[kind].min(limit(piece) - self.used[piece]);
                self.give(kind, piece, copies);
                self.left[kind] -= copies;
            }
        }
        // What a failed search has seen can never be on a way to an entry with room.
        let mut stuck = vec![false; self.left.len()];
        for kind in 0..self.left.len() {
            while self.left[kind] > 0 && !stuck[kind] {
                let mut trail = Trail::from([(kind, None)]);
                match self.find_room(kind, &limit, &stuck, &mut trail) {
                    Some((last, piece)) => {
                        let most = self.left[kind].min(limit(piece) - self.used[piece]);
                        self.left[kind] -= self.trade(&trail, last, piece, most);
                    }
                    None => trail.keys().for_each(|&kind| stuck[kind] = true),
                }
            }
        }
    }

    fn give(&mut self, kind: usize, piece: usize, copies: u64) {
        if copies > 0 {
            self.used[piece] += copies;
            *self.given[piece].entry(kind).or_default() += copies;
        }
    }

    fn find_room(
        &self,
        start: usize,
        limit: impl Fn(usize) -> u64,
        stuck: &[bool],
        trail: &mut Trail,
    ) -> Option<(usize, usize)> {
        let mut queue = VecDeque::from([start]);
        while let Some(kind) = queue.pop_front() {
            for &piece in self.entries[kind] {
                if self.used[piece] < limit(piece) {
                    return Some((kind, piece));
                }
                for &holder in self.given[piece].keys().filter(|&&holder| !stuck[holder]) {
                    trail.entry(holder).or_insert_with(|| {
                        queue.push_back(holder);
                        Some((kind, piece))
                    });
                }
            }
        }
        None
    }

    /// Moves up to `most` copies along the trail that ends with `last` and `room`.
    fn trade(&mut self, trail: &Trail, last: usize, room: usize, most: u64) -> u64 {
        let step = |holder: usize| trail[&holder].map(|(taker, piece)| (holder, taker, piece));
        let steps = || std::iter::successors(step(last), |&(_, taker, _)| step(taker));
        let copies =
            steps().map(|(holder, _, piece)| self.given[piece][&holder]).fold(most, u64::min);
        self.give(last, room, copies);
        for (holder, taker, piece) in steps() {
            let kept = self.given[piece].remove(&holder).unwrap_or(0);
            self.used[piece] -= kept;
            self.give(holder, piece, kept - copies);
            self.give(taker, piece, copies);
        }
        copies
    }
}
