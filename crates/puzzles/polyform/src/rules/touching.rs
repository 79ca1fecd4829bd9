//! Pieces that must touch, whatever their stock and however many their placements.
//!
//! Wherever the first entry of a pair can lie, an item needs one of three things: a copy of the
//! second entry beside those cells, another piece on just them, or no piece on just them. An
//! exact cover cannot say "no", so a helper option does: it and the placements on those cells share
//! an item that is covered once. A tiling thus settles every helper.
//!
//! There is a helper for each place that the entry's bare outline has under any turn or mirror,
//! whatever its moves, colours and pins. So every symmetry of the board permutes the helpers.

use dlx::{Budget, Entry, ItemId, ProblemBuilder};
use polycover_spec::{Moves, Piece, Puzzle, Shape, Solution};
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Footprint, Pairs};
use crate::budget::Meter;
use crate::placements::too_large;
use crate::{Halt, Placements};

/// The most items for all pairs and places together.
const MAX_NEEDS: usize = 10_000_000;

/// The sets of cells that have a helper option, in the order of those options.
#[derive(Clone, Debug)]
pub(crate) struct Outlines {
    /// Its pieces are the different outlines.
    pub(crate) places: Placements,
    /// The outline of each entry that must touch another.
    of_entry: FxHashMap<usize, usize>,
}

impl Outlines {
    pub(crate) fn within(
        puzzle: &Puzzle,
        pairs: &Pairs,
        budget: &Budget,
    ) -> Result<Option<Self>, Halt> {
        if pairs.helped.is_empty() {
            return Ok(None);
        }
        let (mut numbers, mut pieces) = (FxHashMap::default(), Vec::new());
        let mut of_entry = FxHashMap::default();
        for pairs in pairs.helped.chunk_by(|a, b| a.0 == b.0) {
            budget.check()?;
            let cells = puzzle.pieces()[pairs[0].0].shape().cells().iter().copied();
            let bare = Shape::new(puzzle.grid(), cells).map_err(Halt::Refused)?;
            let number = numbers.entry(bare.canonical(Moves::Reflect)).or_insert_with(|| {
                pieces.push(Piece::new("", bare).with_moves(Moves::Reflect));
                pieces.len() - 1
            });
            of_entry.insert(pairs[0].0, *number);
        }
        let bare = Puzzle::new(puzzle.board().clone(), pieces).map_err(Halt::Refused)?;
        Ok(Some(Self { places: Placements::within(&bare, budget)?, of_entry }))
    }

    /// The numbers of the helpers that go with a solution.
    pub(crate) fn vacant(&self, solution: &Solution) -> impl Iterator<Item = usize> {
        let taken: FxHashSet<_> = solution.pieces().iter().map(|placed| &placed.cells).collect();
        (0..self.places.len())
            .filter(move |&place| !taken.contains(&self.places.placed(place).cells))
    }
}

/// The item that one pair needs covered for one place of its first entry.
struct Need {
    first: usize,
    second: usize,
    item: ItemId,
}

pub(super) struct Touching<'a> {
    puzzle: &'a Puzzle,
    /// For each place of an outline: its cells, the item that its helper shares, and its needs.
    places: Vec<(Footprint, ItemId, Vec<Need>)>,
    /// For each cell, the places that have it.
    on_cell: Vec<Vec<u32>>,
    wanted: FxHashSet<usize>,
}

impl<'a> Touching<'a> {
    pub(super) fn new(
        puzzle: &'a Puzzle,
        placements: &Placements,
        (Pairs { helped, .. }, outlines): (&Pairs, &Outlines),
        builder: &mut ProblemBuilder,
        meter: &mut Meter<'_>,
    ) -> Result<Self, Halt> {
        let board = puzzle.board();
        let mut pairs: FxHashMap<usize, Vec<(usize, usize)>> = FxHashMap::default();
        for &pair in helped {
            pairs.entry(outlines.of_entry[&pair.0]).or_default().push(pair);
        }
        let (mut places, mut on_cell) = (Vec::new(), vec![Vec::new(); board.cells().len()]);
        let mut total = 0;
        for number in 0..outlines.places.len() {
            let (mut footprint, mut needs) = (Footprint::default(), Vec::new());
            footprint.read(board, &outlines.places, number);
            footprint.cells.iter().for_each(|&cell| on_cell[cell].push(number as u32));
            let shared = builder.primary();
            builder.name(shared, &format!("place-{}", number + 1))?;
            let mut placed = outlines.places.placed(number);
            for &(first, second) in &pairs[&footprint.piece] {
                meter.spend(16 * footprint.cells.len())?;
                placed.piece = first;
                if placements.find(&placed).is_some() {
                    let item = builder.ranged(1..=u32::MAX)?;
                    total += 1;
                    builder.name(item, &format!("touch-{total}"))?;
                    needs.push(Need { first, second, item });
                }
            }
            if total > MAX_NEEDS {
                return Err(too_large(MAX_NEEDS, "in all places of the pieces that must touch"));
            }
            places.push((footprint, shared, needs));
        }
        let wanted = helped.iter().map(|&(_, second)| second).collect();
        Ok(Self { puzzle, places, on_cell, wanted })
    }

    pub(super) fn cover(&self, footprint: &Footprint, entries: &mut Vec<Entry>) {
        let on = |cell: usize| self.on_cell[cell].iter().map(|&place| &self.places[place as usize]);
        for (_, shared, needs) in
            on(footprint.cells[0]).filter(|place| place.0.cells == footprint.cells)
        {
            entries.push((*shared).into());
            let excused = needs.iter().filter(|need| need.first != footprint.piece);
            entries.extend(excused.map(|need| Entry::from(need.item)));
        }
        if self.wanted.contains(&footprint.piece) {
            let beside = footprint.halo(self.puzzle.board()).flat_map(on);
            let clear =
                beside.filter(|place| !place.0.cells.iter().any(|&cell| footprint.has(cell)));
            let met =
                clear.flat_map(|place| &place.2).filter(|need| need.second == footprint.piece);
            entries.extend(met.map(|need| Entry::from(need.item)));
        }
    }

    pub(super) fn add_helpers(&self, builder: &mut ProblemBuilder) -> Result<(), Halt> {
        for (_, shared, needs) in &self.places {
            builder.option(needs.iter().map(|need| need.item).chain([*shared]))?;
        }
        Ok(())
    }
}
