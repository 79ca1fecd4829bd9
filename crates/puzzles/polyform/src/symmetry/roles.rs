//! Which entries of the stock may stand in for each other.
//!
//! Entries that can lie in the same ways are twins, ranked in the order of the stock. The image
//! of a piece is the entry of the same rank that can lie in the images of its ways: the piece
//! itself, unless it may not be mirrored or turned.

use std::collections::BTreeMap;

use dlx::StopReason;
use polycover_spec::{Error, Piece, Puzzle, Shape, Transform};

use crate::budget::Meter;

/// With the cells and colours of a placement, this tells its entry. A symmetry keeps it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Role {
    /// An entry that only ever stands for itself.
    Entry(usize),
    /// One of the entries that can lie in so many ways.
    Twin { ways: usize, rank: usize },
    /// No entry, but an outline whose places have helper options.
    Outline(usize),
}

/// The entries that have copies, by the least of their ways and how many those are.
pub(super) struct Twins<'a> {
    pieces: &'a [Piece],
    /// Whether a mirror takes the whole of a solution, and not just one tray's pieces.
    is_one_tray: bool,
    families: BTreeMap<(Shape, usize), Vec<usize>>,
}

impl<'a> Twins<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, meter: &mut Meter<'_>) -> Result<Self, StopReason> {
        let (pieces, mut families) = (puzzle.pieces(), BTreeMap::<_, Vec<usize>>::new());
        for (entry, piece) in pieces.iter().enumerate().filter(|(_, piece)| most(piece) > 0) {
            meter.spend(piece.area() * puzzle.grid().transforms(piece.moves()).len())?;
            families.entry(family(piece, piece.shape())).or_default().push(entry);
        }
        Ok(Self { pieces, is_one_tray: puzzle.board().trays().len() == 1, families })
    }

    /// The role of each entry.
    pub(super) fn roles(&self) -> Vec<Role> {
        let mut roles: Vec<Role> = (0..self.pieces.len()).map(Role::Entry).collect();
        for (&(_, ways), entries) in &self.families {
            for (rank, &entry) in entries.iter().enumerate() {
                roles[entry] = Role::Twin { ways, rank };
            }
        }
        roles
    }

    /// Refuses a stock in which the copies of one entry pair off with those of two. Which copy
    /// becomes which is then arbitrary, and so would the count be.
    pub(super) fn check_pairs(&self, mirror: &Transform) -> Result<(), Error> {
        let pieces = |entries: &[usize]| entries.iter().map(|&at| &self.pieces[at]).collect();
        let mut fault = None;
        for entries in self.families.values() {
            let own: Vec<&Piece> = pieces(entries);
            let image = family(own[0], &own[0].shape().transformed(mirror));
            let others: Vec<&Piece> = pieces(self.families.get(&image).map_or(&[], |e| e));
            let needed: u128 = own.iter().map(|piece| u128::from(piece.stock().least())).sum();
            if self.is_one_tray && needed > others.iter().map(|piece| most(piece)).sum() {
                // No solution has an image in this mirror, however the rest is paired.
                return Ok(());
            }
            let mut pairs = own.iter().zip(others.windows(2));
            fault = fault
                .or(pairs.find(|(one, two)| most(one) > most(two[0])).map(|(one, two)| {
                let [one, first, second] = [one, two[0], two[1]].map(Piece::name);
                Error::new(format!(
                    "the mirror images of piece `{one}` are spread over `{first}` and `{second}`, \
                     so a solution has no one mirror image; give each entry a mirror entry with \
                     the same count, or compare under rotation only"
                ))
            }));
        }
        fault.map_or(Ok(()), Err)
    }
}

fn most(piece: &Piece) -> u128 {
    piece.stock().most().unwrap_or(u64::MAX).into()
}

/// The family of a piece that moves as `piece` does and has `shape`.
fn family(piece: &Piece, shape: &Shape) -> (Shape, usize) {
    let ways = shape.orientations(piece.moves());
    let count = ways.len();
    (ways.into_iter().min().expect("a shape is one of its own orientations"), count)
}
