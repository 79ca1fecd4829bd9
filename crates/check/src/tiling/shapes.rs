//! Which entries of the stock some cells could be.

use std::hash::BuildHasher;

use polycover_spec::{Board, Cell, Colour, Moves, Puzzle};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Claim;
use crate::FaultKind;
use crate::turns::{home, images, normalise, ways};

/// A set of entries of the stock. Claims of one kind are interchangeable when copies are counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Kind(usize);

#[derive(Default)]
struct Kinds {
    entries: Vec<Vec<usize>>,
    numbers: FxHashMap<Vec<usize>, Kind>,
}

impl Kinds {
    fn intern(&mut self, entries: Vec<usize>) -> Kind {
        *self.numbers.entry(entries).or_insert_with_key(|entries| {
            self.entries.push(entries.clone());
            Kind(self.entries.len() - 1)
        })
    }
}

#[derive(Clone, Copy)]
pub(super) struct Identity {
    /// The entries that the claim could be; if it has a flaw, those that it was meant to be.
    pub(super) kind: Kind,
    pub(super) flaw: Option<FaultKind>,
    /// The pin that it meets.
    pub(super) pin: Option<usize>,
}

/// One way in which an entry has a given outline.
struct Match {
    piece: usize,
    colours: Vec<Colour>,
    needs: Moves,
}

/// What, besides their outline, decides which pieces some cells can be.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Setting {
    /// Nothing: they might as well lie on the open grid.
    Open,
    /// A piece on them may run over a seam of this tray.
    Round(usize),
    /// They lie in several trays, as no piece can.
    Scattered,
}

struct Outline {
    /// In order of entry.
    matches: Vec<Match>,
    /// The identity of a claim that names no entry, where colours play no part in it.
    plain: Option<Identity>,
}

pub(super) struct Shapes<'p> {
    puzzle: &'p Puzzle,
    /// The entries by area. They move to `by_signature` when a claim of that area is first met.
    by_area: FxHashMap<usize, Vec<usize>>,
    by_signature: FxHashMap<u64, Vec<usize>>,
    outlines: FxHashMap<(Setting, Vec<Cell>), Outline>,
    /// Whether some entry is in several parts, on a board that wraps.
    may_skip_seams: bool,
    kinds: Kinds,
    /// The pin on each pinned cell.
    pins: FxHashMap<Cell, usize>,
    scratch: (Setting, Vec<Cell>),
}

impl<'p> Shapes<'p> {
    pub(super) fn new(puzzle: &'p Puzzle) -> Self {
        let mut by_area: FxHashMap<usize, Vec<usize>> = FxHashMap::default();
        for (number, piece) in puzzle.pieces().iter().enumerate() {
            by_area.entry(piece.area()).or_default().push(number);
        }
        let pins = puzzle.pinned().iter().enumerate();
        Self {
            puzzle,
            by_area,
            by_signature: FxHashMap::default(),
            outlines: FxHashMap::default(),
            kinds: Kinds::default(),
            pins: pins.flat_map(|(n, pin)| pin.cells.iter().map(move |&cell| (cell, n))).collect(),
            scratch: (Setting::Open, Vec::new()),
            may_skip_seams: puzzle.board().wrap().is_some()
                && puzzle.pieces().iter().any(|piece| !piece.shape().is_connected()),
        }
    }

    pub(super) fn entries(&self, kind: Kind) -> &[usize] {
        &self.kinds.entries[kind.0]
    }

    /// The kind that is just these entries, which must be sorted.
    pub(super) fn kind(&mut self, entries: Vec<usize>) -> Kind {
        self.kinds.intern(entries)
    }

    /// The kind of a claim that has no flaw and gets in the way of no pin.
    pub(super) fn flawless(&mut self, claim: &Claim<'_>) -> Option<Kind> {
        let Identity { kind, flaw, pin } = self.identify(claim);
        let is_free = || !claim.cells.iter().any(|cell| self.pins.contains_key(cell));
        (flaw.is_none() && (pin.is_some() || is_free())).then_some(kind)
    }

    pub(super) fn identify(&mut self, claim: &Claim<'_>) -> Identity {
        let pinned = self.puzzle.pinned();
        let pin =
            claim.cells.first().and_then(|cell| self.pins.get(cell).copied()).filter(|&pin| {
                pinned[pin].cells == claim.cells
                    && claim.piece.is_none_or(|p| p == pinned[pin].piece)
            });
        let named = claim.piece.or(pin.map(|pin| pinned[pin].piece));
        // A clue tells like pieces apart. One that names a piece of another shape is broken.
        let clue = claim.cells.iter().find_map(|&cell| self.puzzle.clue(cell));
        let by_clue =
            clue.filter(|_| named.is_none()).map(|piece| self.as_entry(claim, Some(piece), pin));
        by_clue
            .filter(|identity| identity.flaw.is_none())
            .unwrap_or_else(|| self.as_entry(claim, named, pin))
    }

    /// The identity of a claim that is held to one entry, or else may be any.
    fn as_entry(
        &mut self,
        claim: &Claim<'_>,
        named: Option<usize>,
        pin: Option<usize>,
    ) -> Identity {
        self.scratch.0 = self.setting(&claim.cells);
        self.scratch.1.clone_from(&claim.cells);
        normalise(self.puzzle.grid(), &mut self.scratch.1);
        match self.outlines.get(&self.scratch) {
            Some(Outline { plain: Some(identity), .. }) if named.is_none() => return *identity,
            Some(_) => {}
            None => {
                let key = self.scratch.clone();
                let matches = match key.0 {
                    Setting::Open => self.matches(&key.1),
                    Setting::Round(_) => matches_round(self.puzzle, &claim.cells),
                    Setting::Scattered => Vec::new(),
                };
                self.outlines.insert(key, Outline { matches, plain: None });
            }
        }
        let outline = self.outlines.get_mut(&self.scratch).expect("it was just added");
        let matches = match named {
            Some(piece) => {
                let before = |piece| outline.matches.partition_point(|way| way.piece < piece);
                &outline.matches[before(piece)..before(piece + 1)]
            }
            None => &outline.matches,
        };
        let (entries, flaw) = nearest(self.puzzle, claim, matches)
            .unwrap_or_else(|| (named.into_iter().collect(), Some(FaultKind::Shape)));
        let kind = self.kinds.intern(entries);
        let identity = Identity { kind, flaw, pin };
        let is_neutral = || matches.iter().flat_map(|way| &way.colours).all(Option::is_none);
        if named.is_none() && claim.colours.is_empty() && is_neutral() {
            outline.plain = Some(identity);
        }
        identity
    }

    fn setting(&self, cells: &[Cell]) -> Setting {
        let board = self.puzzle.board();
        let has_seam = |&cell: &Cell| {
            let around = board.neighbours(cell).zip(board.grid().neighbours(cell));
            { around }
                .any(|(near, unrolled)| near != unrolled && cells.binary_search(&near).is_ok())
        };
        match cells.first() {
            _ if board.is_plain() => Setting::Open,
            _ if spans_trays(board, cells) => Setting::Scattered,
            _ if cells.iter().any(|&cell| board.index(cell).is_none()) => Setting::Open,
            Some(&cell) if self.may_skip_seams || cells.iter().any(has_seam) => {
                Setting::Round(board.tray_of(cell))
            }
            _ => Setting::Open,
        }
    }

    fn matches(&mut self, cells: &[Cell]) -> Vec<Match> {
        let (grid, pieces) = (self.puzzle.grid(), self.puzzle.pieces());
        // The same for all rotations and reflections of a shape.
        let signature = |cells: &[Cell]| {
            images(grid, cells).map(|image| FxBuildHasher.hash_one(image)).min().unwrap_or(0)
        };
        let Some(waiting) = self.by_area.get_mut(&cells.len()) else { return Vec::new() };
        for piece in std::mem::take(waiting) {
            let signature = signature(pieces[piece].shape().cells());
            self.by_signature.entry(signature).or_default().push(piece);
        }
        let mut matches = Vec::new();
        for &piece in self.by_signature.get(&signature(cells)).into_iter().flatten() {
            let start = matches.len();
            for way in ways(&pieces[piece]).filter(|way| way.cells == cells) {
                if !matches[start..].iter().any(|known: &Match| known.colours == way.colours) {
                    matches.push(Match { piece, colours: way.colours, needs: way.needs });
                }
            }
        }
        matches.sort_by_key(|way| way.piece);
        matches
    }
}

pub(super) fn spans_trays(board: &Board, cells: &[Cell]) -> bool {
    let inside = cells.iter().filter(|&&cell| board.index(cell).is_some());
    let mut trays = inside.map(|&cell| board.tray_of(cell));
    trays.next().is_some_and(|first| trays.any(|tray| tray != first))
}

/// The ways in which entries fall on just these cells of a board that wraps.
fn matches_round(puzzle: &Puzzle, cells: &[Cell]) -> Vec<Match> {
    let (board, mut matches) = (puzzle.board(), Vec::<Match>::new());
    let pieces = puzzle.pieces().iter().enumerate();
    for (piece, entry) in pieces.filter(|(_, entry)| entry.area() == cells.len()) {
        let start = matches.len();
        for way in ways(entry) {
            let first = way.cells[0];
            for &anchor in cells.iter().filter(|&&anchor| home(board.grid(), anchor) == first) {
                let land =
                    |&cell: &Cell| cells.binary_search(&board.step(anchor, cell - first)?).ok();
                let mut landed: Vec<_> =
                    way.cells.iter().map_while(land).zip(&way.colours).collect();
                landed.sort_unstable();
                let colours: Vec<Colour> = landed.iter().map(|&(_, &colour)| colour).collect();
                if landed.iter().map(|&(at, _)| at).eq(0..cells.len())
                    && !matches[start..].iter().any(|known| known.colours == colours)
                {
                    matches.push(Match { piece, colours, needs: way.needs });
                }
            }
        }
    }
    matches
}

/// The entries that a claim comes closest to being, and what it still lacks.
fn nearest(
    puzzle: &Puzzle,
    claim: &Claim<'_>,
    matches: &[Match],
) -> Option<(Vec<usize>, Option<FaultKind>)> {
    let board = puzzle.board();
    let flaw = |way: &Match| {
        let under = claim.cells.iter().map(|&cell| board.colour(board.index(cell)?));
        let suits = way.colours.iter().zip(under).all(|(&own, under)| puzzle.allows(own, under))
            && (claim.colours.is_empty() || claim.colours == way.colours);
        match (way.needs <= puzzle.pieces()[way.piece].moves(), way.needs) {
            (true, _) if suits => (0, None),
            (true, _) => (1, Some(FaultKind::Colour)),
            (false, Moves::Rotate) => (2, Some(FaultKind::Turn)),
            (false, _) => (3, Some(FaultKind::Mirror)),
        }
    };
    let least = matches.iter().map(flaw).min()?;
    let mut entries: Vec<usize> =
        matches.iter().filter(|way| flaw(way) == least).map(|way| way.piece).collect();
    entries.dedup();
    Some((entries, least.1))
}
