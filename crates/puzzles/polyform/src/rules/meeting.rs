//! Pieces that must touch a piece of which there is exactly one.
//!
//! A placement then simply clashes with each placement of that piece that it does not touch, through
//! a secondary item. That needs no helper options, and leaves the search its usual shape, but its
//! size is the product of the two pieces' placements.

use dlx::{Colour, Entry, ItemId, ProblemBuilder};
use polycover_spec::{Puzzle, Stock};
use rustc_hash::FxHashMap;

use super::Footprint;
use crate::budget::Meter;
use crate::{Halt, Placements};

/// The most pairs of placements that are compared, for all pairs of entries together.
const MOST_COMPARED: usize = 1 << 22;

/// The pairs that must touch, by how that is stated.
#[derive(Default)]
pub(crate) struct Pairs {
    /// Those for [`Meeting`].
    pub(super) direct: Vec<(usize, usize)>,
    /// Those that need helper options.
    pub(super) helped: Vec<(usize, usize)>,
}

impl Pairs {
    pub(crate) fn of(puzzle: &Puzzle, placements: &Placements) -> Self {
        let (mut pairs, mut room) = (Self::default(), MOST_COMPARED);
        if puzzle.must_touch().is_empty() {
            return pairs;
        }
        let mut counts = vec![0usize; puzzle.pieces().len()];
        (0..placements.len()).for_each(|number| counts[placements.get(number).0] += 1);
        for &(first, second) in puzzle.must_touch() {
            let is_single = first != second && puzzle.pieces()[second].stock() == Stock::exactly(1);
            let size = (counts[first] + 1).saturating_mul(counts[second]);
            match room.checked_sub(size).filter(|_| is_single) {
                Some(left) => {
                    room = left;
                    pairs.direct.push((first, second));
                }
                None => pairs.helped.push((first, second)),
            }
        }
        pairs
    }
}

pub(super) struct Meeting<'a> {
    puzzle: &'a Puzzle,
    /// For each first entry, every placement of the pieces that it must touch, with an item.
    targets: FxHashMap<usize, Vec<(Footprint, ItemId)>>,
    /// Those items, by the numbers of their placements.
    items: FxHashMap<usize, Vec<ItemId>>,
}

impl<'a> Meeting<'a> {
    pub(super) fn new(
        puzzle: &'a Puzzle,
        placements: &Placements,
        pairs: &[(usize, usize)],
        builder: &mut ProblemBuilder,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Halt> {
        let mut firsts: FxHashMap<usize, Vec<usize>> = FxHashMap::default();
        pairs.iter().for_each(|&(first, second)| firsts.entry(second).or_default().push(first));
        let mut meeting =
            Self { puzzle, targets: FxHashMap::default(), items: FxHashMap::default() };
        for number in 0..if pairs.is_empty() { 0 } else { placements.len() } {
            for &first in firsts.get(&placements.get(number).0).into_iter().flatten() {
                let (mut footprint, item) = (Footprint::default(), builder.secondary());
                footprint.read(puzzle.board(), placements, number);
                meter.spend(4 * footprint.cells.len())?;
                builder
                    .name(item, &format!("{}-by-{}", puzzle.pieces()[first].name(), number + 1))?;
                meeting.targets.entry(first).or_default().push((footprint, item));
                meeting.items.entry(number).or_default().push(item);
            }
        }
        Ok(meeting)
    }

    pub(super) fn cover(&self, number: usize, footprint: &Footprint, entries: &mut Vec<Entry>) {
        entries.extend(self.items.get(&number).into_iter().flatten().copied().map(Entry::from));
        let Some(targets) = self.targets.get(&footprint.piece) else { return };
        // A placement that overlaps this one clashes with it anyway.
        let mut reach = footprint.cells.clone();
        reach.extend(footprint.halo(self.puzzle.board()));
        reach.sort_unstable();
        let is_far =
            |target: &Footprint| target.cells.iter().all(|cell| reach.binary_search(cell).is_err());
        // Copies must not clash with each other.
        let has_copies = self.puzzle.pieces()[footprint.piece].stock().most() != Some(1);
        for &(_, item) in targets.iter().filter(|(target, _)| is_far(target)) {
            entries.push(if has_copies { (item, Colour::new(0)).into() } else { item.into() });
        }
    }
}
