//! A puzzle's problem, laid out for the search that cuts locks off.

use std::sync::OnceLock;

use dlx::{ItemId, OptionId, Problem, StopReason, Subproblem};
use polycover_polyform::Reduction;
use rustc_hash::FxHashSet;

use super::fewest::{BLOCK_BITS, Block};
use crate::axis::Axis;
use crate::meter::Meter;

/// The number of an option among those that are not plainly in no solution.
pub(super) type Number = u16;

/// An item that takes more than one option.
pub(super) struct Counter {
    pub(super) least: u32,
    pub(super) most: u32,
    /// Its bit among the items that need options.
    pub(super) need: Option<usize>,
    /// A bit for each of its options.
    pub(super) options: Vec<u64>,
}

/// What is worked out for an option when it is first taken.
pub(super) struct Row {
    /// A bit for each option that it rules out, itself included.
    pub(super) rivals: Vec<u64>,
    pub(super) counters: Vec<usize>,
    pub(super) piece: Option<Piece>,
}

/// A placement, in the numbers of the board's cells.
pub(super) struct Piece {
    pub(super) entry: usize,
    pub(super) cells: Vec<u32>,
    /// For each axis, the further cells that a step forwards sweeps, and those of a step back.
    pub(super) swept: Vec<[Vec<u32>; 2]>,
}

/// What an item is to the search. One that repeats an earlier one is nothing.
#[derive(Clone)]
enum Role {
    Nothing,
    /// It takes at most one of these options.
    Single(Vec<u64>),
    Counter(usize),
}

pub(crate) struct Tables<'a> {
    pub(super) reduction: &'a Reduction,
    problem: &'a Problem,
    pub(super) axes: Vec<Axis>,
    pub(super) options: Vec<OptionId>,
    roles: Vec<Role>,
    pub(super) counters: Vec<Counter>,
    /// For each block of the items that need options, those of each option and then of none.
    pub(super) covers: Vec<Vec<Block>>,
    /// All of those items, and those of them that take just one option.
    pub(super) needs: Vec<Block>,
    pub(super) singles: Vec<Block>,
    rows: Vec<OnceLock<Row>>,
}

#[inline]
pub(super) fn has(bits: &[u64], bit: usize) -> bool {
    bits[bit / 64] >> (bit % 64) & 1 == 1
}

fn set(bits: &mut [u64], bit: usize) {
    bits[bit / 64] |= 1 << (bit % 64);
}

fn bounds(problem: &Problem, item: ItemId) -> (u32, u32) {
    problem.multiplicity(item).map_or((0, 1), |range| range.into_inner())
}

impl<'a> Tables<'a> {
    /// `None` when `problem` has colours, or too many options are left after `settled`.
    pub(crate) fn new(
        reduction: &'a Reduction,
        problem: &'a Problem,
        settled: &Subproblem,
        meter: &mut Meter,
    ) -> Result<Option<Self>, StopReason> {
        let mut is_left = vec![true; problem.option_count()];
        let banned = problem.items().filter(|&item| bounds(problem, item).1 == 0);
        let banned = banned.flat_map(|item| problem.options_with(item));
        banned.chain(&settled.forbidden).for_each(|option| is_left[option.index()] = false);
        let options: Vec<OptionId> = problem.options().filter(|o| is_left[o.index()]).collect();
        let (count, words) = (options.len(), options.len().div_ceil(64));
        let bytes = 8 * words * (count + 2 * problem.item_count()) + 32 * problem.entry_count();
        let is_plain = |&option| problem.entries(option).iter().all(|e| e.colour.is_none());
        if count >= Number::MAX.into()
            || !meter.account.has_room(2 * bytes)
            || !options.iter().all(is_plain)
        {
            return Ok(None);
        }
        meter.take(bytes)?;

        let mut numbers = vec![None; problem.option_count()];
        options.iter().enumerate().for_each(|(number, o)| numbers[o.index()] = Some(number));
        let (roles, counters, covers, needs, singles) = Default::default();
        let mut tables = Self {
            reduction,
            problem,
            axes: Axis::all(reduction.puzzle().grid()),
            options,
            roles,
            counters,
            covers,
            needs,
            singles,
            rows: std::iter::repeat_with(OnceLock::new).take(count).collect(),
        };
        let (mut seen, mut needs) = (FxHashSet::default(), 0);
        for item in problem.items() {
            meter.spend(words + 5 * problem.options_with(item).len())?;
            let own = || problem.options_with(item).iter().filter_map(|o| numbers[o.index()]);
            let ((least, most), mut options) = (bounds(problem, item), vec![0; words]);
            own().for_each(|number| set(&mut options, number));
            if most == 0 || !seen.insert((least, most, options.clone())) {
                tables.roles.push(Role::Nothing);
                continue;
            }
            let need = (least > 0).then_some(needs);
            if least > 0 {
                tables.add_need(needs, most == 1, own());
                needs += 1;
            }
            if most == 1 {
                tables.roles.push(Role::Single(options));
            } else {
                tables.roles.push(Role::Counter(tables.counters.len()));
                tables.counters.push(Counter { least, most, need, options });
            }
        }
        Ok(Some(tables))
    }

    fn add_need(&mut self, need: usize, is_single: bool, options: impl Iterator<Item = usize>) {
        let (block, bit) = (need / BLOCK_BITS, need % BLOCK_BITS);
        if bit == 0 {
            self.covers.push(vec![Block::default(); self.options.len() + 1]);
            self.needs.push(Block::default());
            self.singles.push(Block::default());
        }
        options.for_each(|number| set(&mut self.covers[block][number], bit));
        set(&mut self.needs[block], bit);
        if is_single {
            set(&mut self.singles[block], bit);
        }
    }

    /// The number of an option, unless it is in no solution.
    pub(super) fn number(&self, option: OptionId) -> Option<Number> {
        self.options.binary_search(&option).ok().map(|number| number as Number)
    }

    #[inline]
    pub(super) fn row(&self, number: Number) -> &Row {
        self.rows[usize::from(number)].get_or_init(|| self.work_out(number.into()))
    }

    fn work_out(&self, number: usize) -> Row {
        let option = self.options[number];
        let (mut rivals, mut counters) = (vec![0; self.options.len().div_ceil(64)], Vec::new());
        for entry in self.problem.entries(option) {
            match &self.roles[entry.item.index()] {
                Role::Single(own) => rivals.iter_mut().zip(own).for_each(|(all, own)| *all |= own),
                Role::Counter(counter) => counters.push(*counter),
                Role::Nothing => {}
            }
        }
        set(&mut rivals, number);
        Row { rivals, counters, piece: self.piece(option) }
    }

    fn piece(&self, option: OptionId) -> Option<Piece> {
        let (placed, board) = (self.reduction.placed(option)?, self.reduction.puzzle().board());
        let index = |cell| board.index(cell).map(|index| index as u32);
        let cells: Vec<u32> = placed.cells.iter().filter_map(|&cell| index(cell)).collect();
        let swept = |axis: Axis, sign: i32| {
            let all = placed.cells.iter().flat_map(|&cell| axis.swept(board.grid(), cell, sign));
            all.filter_map(index).filter(|index| cells.binary_search(index).is_err()).collect()
        };
        let swept = self.axes.iter().map(|&axis| [swept(axis, 1), swept(axis, -1)]).collect();
        Some(Piece { entry: placed.piece, cells, swept })
    }
}
