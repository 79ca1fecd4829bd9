//! A cover with the items that hold its solutions to a puzzle's rules.
//!
//! A proof against such a cover is sound as long as every real solution of the puzzle meets each
//! item, so each is stated in the plainest way.

use dlx::{Budget, ItemId, OptionId, ProblemBuilder};
use polycover_spec::{Error, Puzzle, Rule};
use rustc_hash::FxHashMap;

use super::placements::MAX_CELLS;
use super::{Cover, Meaning};
use crate::Subject;
use crate::geometry::{beside, corners, lines};

impl Cover<'_> {
    /// The same cover with the puzzle's rules, which is what a refutation speaks about. Items and
    /// options keep their numbers. A cover without them allows more, so it is enough for weights.
    ///
    /// It is an error if the rules are too large to write down, or if `budget` ends.
    pub fn with_rules(mut self, budget: &Budget) -> Result<Self, Error> {
        let Subject::Puzzle(puzzle) = self.subject else { return Ok(self) };
        if !puzzle.has_rules() || self.problem().item_count() > self.plain_items {
            return Ok(self);
        }
        let mut draft = Draft::new(puzzle, &self, budget)?;
        if puzzle.rules().contains(&Rule::NoCrossroads) {
            draft.no_crossroads()?;
        }
        if puzzle.rules().contains(&Rule::FaultFree) {
            draft.fault_free()?;
        }
        puzzle.must_not_touch().iter().try_for_each(|&pair| draft.must_not_touch(pair))?;
        let absences = draft.must_touch()?;
        let Draft { mut builder, rows, .. } = draft;
        for mut row in rows {
            row.sort_unstable();
            row.dedup();
            builder.option(row).map_err(|error| Error::new(error.to_string()))?;
        }
        (self.problem, self.absences) = (builder.build(), absences);
        Ok(self)
    }
}

struct Draft<'a> {
    puzzle: &'a Puzzle,
    cover: &'a Cover<'a>,
    budget: &'a Budget,
    builder: ProblemBuilder,
    /// The items of each option, some more than once.
    rows: Vec<Vec<ItemId>>,
    /// The entry that each option of the plain cover places.
    pieces: Vec<Option<usize>>,
    steps: usize,
}

impl<'a> Draft<'a> {
    fn new(puzzle: &'a Puzzle, cover: &'a Cover<'a>, budget: &'a Budget) -> Result<Self, Error> {
        let (builder, rows, pieces, steps) = Default::default();
        let (mut draft, problem) =
            (Self { puzzle, cover, budget, builder, rows, pieces, steps }, cover.problem());
        for range in problem.items().filter_map(|item| problem.multiplicity(item)) {
            draft.item(*range.start(), *range.end());
        }
        for option in problem.options() {
            draft.spend(1)?;
            let row: Vec<ItemId> = problem.entries(option).iter().map(|entry| entry.item).collect();
            draft.pieces.push(row.iter().find_map(|&item| match cover.meaning(item) {
                Meaning::Piece(piece) => Some(piece),
                _ => None,
            }));
            draft.rows.push(row);
        }
        Ok(draft)
    }

    fn item(&mut self, least: u32, most: u32) -> ItemId {
        self.builder.ranged(least..=most).expect("the range does not run backwards")
    }

    fn spend(&mut self, steps: usize) -> Result<(), Error> {
        if (self.steps + steps) >> 16 != self.steps >> 16 {
            self.budget.check().map_err(|reason| Error::new(reason.to_string()))?;
        }
        self.steps += steps;
        if self.steps > MAX_CELLS {
            return Err(Error::new(format!(
                "the rules are too large to check a certificate against: the limit is {MAX_CELLS} \
                 cells in all that they say of placements"
            )));
        }
        Ok(())
    }

    /// The options that put a piece on a cell.
    fn on(&self, cell: usize) -> impl Iterator<Item = OptionId> {
        let options = self.cover.problem().options_with(ItemId::new(cell)).iter().copied();
        options.filter(|option| self.pieces[option.index()].is_some())
    }

    fn has(&self, option: OptionId, cell: usize) -> bool {
        self.cover.problem().options_with(ItemId::new(cell)).binary_search(&option).is_ok()
    }

    /// Each cell of an option, with each cell beside it that the option does not have.
    fn border(&self, option: OptionId) -> Vec<(usize, usize)> {
        let board = self.puzzle.board();
        let items = self.cover.problem().entries(option).iter().map(|entry| entry.item.index());
        let cells = items.filter(|&item| item < board.cells().len());
        let pairs = cells.flat_map(|cell| beside(board, cell).map(move |near| (cell, near)));
        pairs.filter(|&(_, near)| !self.has(option, near)).collect()
    }

    fn copies(&self, piece: usize) -> &'a [OptionId] {
        self.cover.problem().options_with(ItemId::new(self.puzzle.board().cells().len() + piece))
    }

    /// Adds an item that these options cover so many times.
    fn limit(&mut self, options: Vec<OptionId>, least: u32, most: u32) -> Result<(), Error> {
        let item = self.item(least, most);
        options.iter().for_each(|option| self.rows[option.index()].push(item));
        self.spend(options.len() + 1)
    }

    fn no_crossroads(&mut self) -> Result<(), Error> {
        corners(self.puzzle.board()).try_for_each(|cells| {
            self.limit(cells.into_iter().flat_map(|cell| self.on(cell)).collect(), 0, 3)
        })
    }

    fn fault_free(&mut self) -> Result<(), Error> {
        for pairs in lines(self.puzzle.board()) {
            let own = &*self;
            let across = |[a, b]: [usize; 2]| own.on(a).filter(move |&option| own.has(option, b));
            self.limit(pairs.into_iter().flat_map(across).collect(), 1, u32::MAX)?;
        }
        Ok(())
    }

    /// Each side between two cells has at most one of: the first entry ending there from one
    /// direction, and the second ending there from the other.
    fn must_not_touch(&mut self, (first, second): (usize, usize)) -> Result<(), Error> {
        let mut sides = FxHashMap::default();
        for (piece, is_first) in [(first, true), (second, false)] {
            for &option in self.copies(piece) {
                let border = self.border(option);
                self.spend(border.len() + 1)?;
                for (own, other) in border {
                    let side = if is_first { (own, other) } else { (other, own) };
                    let item = *sides.entry(side).or_insert_with(|| self.builder.secondary());
                    self.rows[option.index()].push(item);
                }
            }
        }
        Ok(())
    }

    /// A placement of a pair's first entry is absent, or one of the second is beside it. Being absent
    /// is an option of its own; the result has the placement of each such option.
    fn must_touch(&mut self) -> Result<Vec<OptionId>, Error> {
        let mut absences = Vec::new();
        for pairs in self.puzzle.must_touch().chunk_by(|a, b| a.0 == b.0) {
            for &option in self.copies(pairs[0].0) {
                let absent = OptionId::new(self.rows.len());
                self.rows.push(Vec::new());
                absences.push(option);
                self.limit(vec![option, absent], 1, 1)?;
                let border = self.border(option);
                for &(_, second) in pairs {
                    let near = border.iter().flat_map(|&(_, cell)| self.on(cell));
                    let near = near.filter(|other| self.pieces[other.index()] == Some(second));
                    self.limit(near.chain([absent]).collect(), 1, u32::MAX)?;
                }
            }
        }
        Ok(absences)
    }
}
