//! The exact-cover problem of a puzzle.
//!
//! Items are the board's cells in the order of the sweep, then the entries that need counting,
//! then those of the rules, then the holes if they are counted. Options are the placements, then a
//! hole for each optional cell if holes are counted, then the helpers of pieces that must touch.
//! A pinned piece is the only option on its cells.

use dlx::{Budget, Entry, ItemId, OptionId, Problem, ProblemBuilder};
use polycover_spec::{Cell, Error, Grid, Placed, Puzzle, Solution};

use crate::area::{Areas, loose_cells};
use crate::bounds::{Bounds, Copies, Holes};
use crate::budget::{Meter, problem_bytes, unlimited};
use crate::rules::{self, Outlines, Pairs, RuleItems};
use crate::{Halt, Placements};

/// A puzzle with its exact-cover problem. Their solutions correspond one to one, at equal cost.
#[derive(Clone, Debug)]
pub struct Reduction {
    puzzle: Puzzle,
    problem: Problem,
    /// Placement `n` is option `n`.
    pub(crate) placements: Placements,
    /// The cell of each option after those.
    holes: Vec<Cell>,
    /// The cells of each option after those.
    pub(crate) outlines: Option<Outlines>,
}

impl Reduction {
    /// Builds the problem, unless it would be too large.
    pub fn new(puzzle: &Puzzle) -> Result<Self, Error> {
        unlimited(|budget| Self::within(puzzle, budget))
    }

    /// As [`new`](Self::new), but it stops as [`Placements::within`] does.
    pub fn within(puzzle: &Puzzle, budget: &Budget) -> Result<Self, Halt> {
        let mut placements = Placements::within(puzzle, budget)?;
        let meter = &mut Meter::new(budget);
        let pins = Pins::of(puzzle);
        if !puzzle.pinned().is_empty() {
            placements.retain(meter, |all, number| pins.judge(all, number) != Standing::Clashes)?;
        }
        rules::drop_illegal(puzzle, &mut placements, meter)?;
        let mut is_placeable = vec![false; puzzle.pieces().len()];
        for number in 0..placements.len() {
            let (piece, cells) = placements.get(number);
            meter.spend(cells.len())?;
            is_placeable[piece] |= pins.judge(&placements, number) == Standing::Clear;
        }
        let mut areas = Areas::of(puzzle);
        for (supply, _) in areas.supplies.iter_mut().zip(is_placeable).filter(|(_, fits)| !fits) {
            supply.copies.most = supply.pinned;
        }
        let is_short = areas.supplies.iter().any(|supply| supply.copies.least > supply.copies.most);
        let is_hopeless = is_short || areas.fault().is_some();
        let bounds = if is_hopeless {
            Bounds::stated(&Areas::of(puzzle))
        } else {
            Bounds::tightened(&areas)
        };
        if bounds.copies.contains(&Copies::Spent) {
            placements.retain(meter, |all, number| {
                bounds.copies[all.get(number).0] != Copies::Spent
                    || pins.judge(all, number) == Standing::IsPin
            })?;
        }
        let (loose, pairs) = (loose_cells(puzzle), Pairs::of(puzzle, &placements));
        let outlines = Outlines::within(puzzle, &pairs, budget)?;
        let plan = Plan { puzzle, placements: &placements, loose, bounds, is_hopeless };
        let (problem, holes) = plan.build((&pairs, outlines.as_ref()), meter)?;
        Ok(Self { puzzle: puzzle.clone(), problem, placements, holes, outlines })
    }

    /// The puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The problem to hand to the engine.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// Roughly the memory that the problem takes.
    pub fn bytes(&self) -> usize {
        problem_bytes(self.problem.option_count(), self.problem.entry_count())
    }

    /// How many options put down a piece. They come first, and those of a solution settle which
    /// of the rest it has.
    pub fn placement_count(&self) -> usize {
        self.placements.len()
    }

    /// The piece that an option puts down, or `None` for one that only leaves a cell empty or
    /// serves a rule.
    pub fn placed(&self, option: OptionId) -> Option<Placed> {
        (option.index() < self.placements.len()).then(|| self.placements.placed(option.index()))
    }

    /// The option that puts a piece down so, or `None` if it is illegal or plainly in no solution.
    /// For a coloured piece whose colours are not given, it is the first that has those cells.
    pub fn option(&self, placed: &Placed) -> Option<OptionId> {
        let board = self.puzzle.board();
        placed.cells.iter().try_for_each(|&cell| board.index(cell).map(drop))?;
        self.placements.find(placed).map(OptionId::new)
    }

    /// The options that leave a cell empty, each with its cell. Most problems have none.
    pub(crate) fn hole_options(&self) -> impl Iterator<Item = (OptionId, Cell)> {
        (self.placements.len()..).map(OptionId::new).zip(self.holes.iter().copied())
    }

    /// The pieces that some options put down.
    pub fn solution(&self, options: &[OptionId]) -> Solution {
        Solution::new(options.iter().filter_map(|&option| self.placed(option)))
    }

    /// The inverse of [`Reduction::solution`], sorted; `None` if some piece has no option.
    pub fn options(&self, solution: &Solution) -> Option<Vec<OptionId>> {
        let pieces = solution.pieces().iter().map(|placed| self.option(placed));
        let mut options = pieces.collect::<Option<Vec<_>>>()?;
        let (board, owners) = (self.puzzle.board(), solution.owners(&self.puzzle));
        let is_empty = |cell| board.index(cell).is_some_and(|index| owners[index].is_none());
        options.extend(self.hole_options().filter_map(|(id, cell)| is_empty(cell).then_some(id)));
        let vacant = self.outlines.iter().flat_map(|outlines| outlines.vacant(solution));
        options
            .extend(vacant.map(|at| OptionId::new(self.placements.len() + self.holes.len() + at)));
        options.sort_unstable();
        Some(options)
    }
}

/// How a placement stands to the pinned pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Standing {
    Clear,
    IsPin,
    Clashes,
}

/// The number of the pin on each cell of the board.
struct Pins<'a> {
    puzzle: &'a Puzzle,
    owners: Vec<Option<u32>>,
}

impl<'a> Pins<'a> {
    fn of(puzzle: &'a Puzzle) -> Self {
        let mut owners = vec![None; puzzle.board().cells().len()];
        for (number, pin) in (0..).zip(puzzle.pinned()) {
            pin.cells.iter().for_each(|&cell| owners[index(puzzle, cell)] = Some(number));
        }
        Self { puzzle, owners }
    }

    fn judge(&self, placements: &Placements, number: usize) -> Standing {
        if self.puzzle.pinned().is_empty() {
            return Standing::Clear;
        }
        let (piece, cells) = placements.get(number);
        let mut owners = cells.map(|cell| self.owners[index(self.puzzle, cell)]);
        let first = owners.next().flatten();
        match first.map(|pin| self.puzzle.pinned()[pin as usize].piece == piece) {
            _ if !owners.all(|owner| owner == first) => Standing::Clashes,
            None => Standing::Clear,
            Some(true) => Standing::IsPin,
            Some(false) => Standing::Clashes,
        }
    }
}

#[inline]
fn index(puzzle: &Puzzle, cell: Cell) -> usize {
    puzzle.board().index(cell).expect("placements and pins lie on the board")
}

/// A cell as the names of items have it.
pub(crate) fn cell_name(grid: Grid, Cell { layer, row, column }: Cell) -> String {
    if grid.is_flat() { format!("r{row}c{column}") } else { format!("l{layer}r{row}c{column}") }
}

/// Everything that is decided before the problem is written.
struct Plan<'a> {
    puzzle: &'a Puzzle,
    placements: &'a Placements,
    /// Whether each cell may stay empty.
    loose: Vec<bool>,
    bounds: Bounds,
    is_hopeless: bool,
}

impl Plan<'_> {
    fn may_stay_empty(&self, cell: Cell) -> bool {
        self.loose[index(self.puzzle, cell)]
    }

    /// The item of each cell, by its index on the board.
    fn cell_items(
        &self,
        builder: &mut ProblemBuilder,
        meter: &mut Meter<'_>,
    ) -> Result<Vec<ItemId>, Halt> {
        // An option needs a primary item, and one wholly on optional cells may have no other.
        let needs_primary = |number| {
            let (piece, mut cells) = self.placements.get(number);
            self.bounds.copies[piece] == Copies::Free && cells.all(|cell| self.may_stay_empty(cell))
        };
        let is_loose = self.bounds.holes == Holes::Free;
        let needs_primary = is_loose && (0..self.placements.len()).any(needs_primary);
        let mut items = vec![ItemId::new(0); self.placements.sweep.len()];
        for &cell in &self.placements.sweep {
            meter.spend(1)?;
            let item = match is_loose && self.may_stay_empty(cell) {
                false => builder.primary(),
                true if needs_primary => builder.ranged(0..=1)?,
                true => builder.secondary(),
            };
            builder.name(item, &cell_name(self.puzzle.grid(), cell))?;
            items[index(self.puzzle, cell)] = item;
        }
        Ok(items)
    }

    fn build(
        &self,
        touching: (&Pairs, Option<&Outlines>),
        meter: &mut Meter<'_>,
    ) -> Result<(Problem, Vec<Cell>), Halt> {
        let (puzzle, mut builder) = (self.puzzle, Problem::builder());
        let counter = |builder: &mut ProblemBuilder, range, name: &str| {
            let item = builder.ranged(range)?;
            builder.name(item, name).map(|()| item)
        };
        if self.is_hopeless {
            // No option has this item, so every strategy ends at once.
            counter(&mut builder, 1..=1, "wrong-area")?;
        }
        let cells = self.cell_items(&mut builder, meter)?;
        let mut counters = Vec::with_capacity(puzzle.pieces().len());
        for (piece, copies) in puzzle.pieces().iter().zip(&self.bounds.copies) {
            counters.push(match copies {
                Copies::Counted(range) => Some(counter(&mut builder, range.clone(), piece.name())?),
                Copies::Spent | Copies::Free => None,
            });
        }
        let has_gaps = self.bounds.holes != Holes::Filled && self.loose.contains(&true);
        let rules =
            || RuleItems::new(puzzle, self.placements, touching, has_gaps, &mut builder, meter);
        let mut rules = puzzle.has_rules().then(rules).transpose()?;
        for number in 0..self.placements.len() {
            let (piece, covered) = self.placements.get(number);
            meter.spend(covered.len())?;
            let items = covered.map(|cell| cells[index(puzzle, cell)]).chain(counters[piece]);
            let ruled = rules.as_mut().map(|rules| rules.entries(number, &mut builder, meter));
            let entries =
                items.map(Entry::from).chain(ruled.transpose()?.unwrap_or(&[]).iter().copied());
            builder.option_with_cost(entries, puzzle.pieces()[piece].cost())?;
        }
        let mut holes = Vec::new();
        if let Holes::Counted(range) = &self.bounds.holes {
            let item = counter(&mut builder, range.clone(), "empty")?;
            holes.extend(self.placements.sweep.iter().filter(|&&cell| self.may_stay_empty(cell)));
            for &cell in &holes {
                builder.option([cells[index(puzzle, cell)], item])?;
            }
        }
        rules.iter().try_for_each(|rules| rules.add_helpers(&mut builder))?;
        Ok((builder.build(), holes))
    }
}
