//! The counts of a strip at every length, by the transfer-matrix method.
//!
//! A strip is a row of equal slices. Cells are filled in order, and a state is what the pieces so
//! far cover beyond the first empty cell, with the copies used of each limited piece. The moves
//! between states are the same in every slice, so they are found once, and each further length
//! costs one pass of additions over them.

use std::collections::VecDeque;

use dlx::{BigUint, Budget, StopReason};
use num_traits::Zero;
use polycover_polyform::{Halt, Placements};
use polycover_spec::{Cell, Error, Puzzle, Stock};
use rustc_hash::FxHashMap;

use crate::fields::Field;

/// The ticks of finding a move, and of adding a short number along one.
const FIND_TICKS: u64 = 120;
const ADD_TICKS: u64 = 10;

/// What a state takes, besides two copies of its key and its number.
const STATE_BYTES: usize = 160;

/// A slice whose pieces reach over more cells than this has too many states to be worth a try.
const MOST_CELLS: usize = 1 << 14;

/// The cells that are covered from the first empty one on, and then the counters.
type Key = Box<[u64]>;

/// The states whose first empty cell has one place in its slice. At place 0 that cell may be
/// covered, since no move skips the start of a slice.
#[derive(Debug, Default)]
struct Place {
    /// Each placement that starts here: its entry and its cells.
    placements: Vec<(usize, Key)>,
    numbers: FxHashMap<Key, u32>,
    /// The last states, whose moves are not yet found.
    waiting: VecDeque<Key>,
    /// For each state before those, the place and number of each that follows it.
    moves: Vec<Box<[(u32, u32)]>>,
    counts: Vec<BigUint>,
}

/// A strip that has been counted up to some length.
#[derive(Debug)]
pub struct Transfer {
    places: Vec<Place>,
    /// The words of a key that hold cells.
    words: usize,
    stocks: Vec<(Stock, Field)>,
    /// The states at place 0 that end a solution.
    ends: Vec<u32>,
    /// How many states place 0 had when the last slice ended.
    entering: usize,
    length: u64,
    /// Once no new state can come: how many at place 0 can still lead to a solution.
    order: Option<usize>,
    ticks: u64,
    states: usize,
    bytes: usize,
    /// The limbs of all counts in the last pass.
    limbs: usize,
}

impl Transfer {
    /// At length 0 of the strip that has these puzzles, or `None` unless each is the one before
    /// with one more slice, and none has rules, pins or clues.
    pub fn new(
        strip: impl Fn(u64) -> Result<Puzzle, Error>,
        budget: &Budget,
    ) -> Result<Option<Self>, StopReason> {
        let Some((puzzle, numbers, width)) = slices(strip) else { return Ok(None) };
        let all = match Placements::within(&puzzle, budget) {
            Ok(all) => all,
            Err(Halt::Stopped(reason)) if reason != StopReason::Memory => return Err(reason),
            Err(_) => return Ok(None),
        };
        let mut stocks = Vec::from_iter(puzzle.pieces().iter().map(|piece| piece.stock()));
        let mut placements = Vec::new();
        for placed in all.iter() {
            budget.check()?;
            let mut cells = Vec::from_iter(placed.cells.iter().map(|cell| numbers[cell]));
            cells.sort_unstable();
            placements.extend((cells[0] < width).then_some((placed.piece, cells)));
        }
        if puzzle.board().is_optional(0) {
            placements.extend((0..width).map(|place| (stocks.len(), vec![place])));
            stocks.push(Stock::range(0, puzzle.max_empty()).expect("no number is below 0"));
        }
        let reach = placements.iter().map(|(_, cells)| cells[cells.len() - 1] - cells[0]).max();
        let words = reach.unwrap_or(0) / 64 + 1;
        let mut places = Vec::from_iter((0..width).map(|_| Place::default()));
        for (entry, cells) in placements {
            let mut mask = vec![0; words];
            cells.iter().map(|cell| cell - cells[0]).for_each(|at| mask[at / 64] |= 1 << (at % 64));
            places[cells[0]].placements.push((entry, mask.into()));
        }
        let (fields, counters) = Field::lay_out(stocks.iter().map(|&stock| counted(stock)));
        let stocks = stocks.into_iter().zip(fields).collect();
        let (ends, length, order, ticks, states, bytes, limbs) = Default::default();
        let mut transfer = Self {
            places,
            words,
            stocks,
            ends,
            entering: 1,
            length,
            order,
            ticks,
            states,
            bytes,
            limbs,
        };
        transfer.number(0, &vec![0; words + counters]);
        transfer.places[0].counts[0] = 1u8.into();
        Ok(Some(transfer))
    }

    /// The work so far.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// The states so far.
    pub fn states(&self) -> usize {
        self.states
    }

    /// Once all moves are known: the counts from length 0 on obey a linear recurrence of this
    /// order.
    pub fn order(&self) -> Option<usize> {
        self.order
    }

    /// The count at a length. It is `None` if the strip is past that already, or if its
    /// [`ticks`](Self::ticks) reach `limit` first; a later call then goes on from there.
    pub fn count(
        &mut self,
        length: u64,
        limit: u64,
        budget: &Budget,
    ) -> Result<Option<BigUint>, StopReason> {
        while self.length < length {
            if self.ticks >= limit || !self.find_moves(limit, budget)? {
                return Ok(None);
            }
            self.add_slice(budget)?;
        }
        let counts = self.ends.iter().map(|&state| &self.places[0].counts[state as usize]);
        Ok((self.length == length).then(|| counts.sum()))
    }

    fn check(&self, budget: &Budget) -> Result<(), StopReason> {
        let is_full = self.bytes + 2 * size_of::<u64>() * self.limbs > budget.memory();
        if is_full { Err(StopReason::Memory) } else { budget.check() }
    }

    fn number(&mut self, place: usize, key: &[u64]) -> u32 {
        let Place { numbers, waiting, counts, .. } = &mut self.places[place];
        if let Some(&number) = numbers.get(key) {
            return number;
        }
        let (number, (cells, counters)) = (counts.len() as u32, key.split_at(self.words));
        numbers.insert(key.into(), number);
        waiting.push_back(key.into());
        counts.push(BigUint::ZERO);
        let is_met = |(stock, field): &(Stock, Field)| field.get(counters) >= stock.least();
        if place == 0 && cells.iter().all(|&word| word == 0) && self.stocks.iter().all(is_met) {
            self.ends.push(number);
        }
        self.states += 1;
        self.bytes += STATE_BYTES + 2 * size_of_val(key);
        number
    }

    /// Finds the moves of every state that the next slice can meet, and says whether it has.
    fn find_moves(&mut self, limit: u64, budget: &Budget) -> Result<bool, StopReason> {
        if self.order.is_some() {
            return Ok(true);
        }
        for place in 0..self.places.len() {
            while place > 0 || self.places[0].moves.len() < self.entering {
                if self.ticks >= limit {
                    return Ok(false);
                }
                let Some(key) = self.places[place].waiting.pop_front() else { break };
                let moves = self.moves(place, &key);
                self.ticks += FIND_TICKS * (moves.len() as u64 + 1);
                self.ticks += self.places[place].placements.len() as u64;
                self.bytes += size_of_val(&*moves);
                self.places[place].moves.push(moves);
                if self.places[place].moves.len().is_multiple_of(256) {
                    self.check(budget)?;
                }
            }
        }
        if self.places[0].waiting.is_empty() {
            self.order = Some(self.drop_dead_states(budget)?);
        }
        Ok(true)
    }

    fn moves(&mut self, place: usize, key: &[u64]) -> Box<[(u32, u32)]> {
        let mut next = key.to_vec();
        if key[0] & 1 == 1 {
            return [self.settle(place, &mut next)].into();
        }
        let mut moves = Vec::new();
        for at in 0..self.places[place].placements.len() {
            let (entry, cells) = &self.places[place].placements[at];
            let (stock, field) = self.stocks[*entry];
            let used = field.get(&key[self.words..]);
            if stock.most() == Some(used) || cells.iter().zip(key).any(|(a, b)| a & b != 0) {
                continue;
            }
            next.copy_from_slice(key);
            next.iter_mut().zip(cells).for_each(|(word, cells)| *word |= cells);
            next[self.words + field.word] += if used < counted(stock) { field.unit } else { 0 };
            moves.push(self.settle(place, &mut next));
        }
        moves.into()
    }

    /// Moves a key on to its first empty cell or the next slice. Gives that place and its number.
    fn settle(&mut self, mut place: usize, key: &mut [u64]) -> (u32, u32) {
        while place < self.places.len() && key[0] & 1 == 1 {
            let step = (key[0].trailing_ones() as usize).min(self.places.len() - place).min(63);
            for word in 0..self.words {
                let above = if word + 1 < self.words { key[word + 1] << (64 - step) } else { 0 };
                key[word] = key[word] >> step | above;
            }
            place += step;
        }
        place %= self.places.len();
        (place as u32, self.number(place, key))
    }

    /// Drops the moves that lead to no solution, and gives the states that are left at place 0.
    fn drop_dead_states(&mut self, budget: &Budget) -> Result<usize, StopReason> {
        let mut live = Vec::from_iter(self.places.iter().map(|at| vec![false; at.moves.len()]));
        self.ends.iter().for_each(|&state| live[0][state as usize] = true);
        let mut has_grown = true;
        while std::mem::take(&mut has_grown) {
            for (at, place) in self.places.iter().enumerate().rev() {
                budget.check()?;
                for (state, moves) in place.moves.iter().enumerate().rev() {
                    if !live[at][state] && moves.iter().any(|&(p, s)| live[p as usize][s as usize])
                    {
                        (live[at][state], has_grown) = (true, true);
                    }
                }
            }
            self.ticks += ADD_TICKS * self.states as u64;
        }
        for place in &mut self.places {
            place.numbers = FxHashMap::default();
            for moves in &mut place.moves {
                let kept = moves.iter().copied().filter(|&(p, s)| live[p as usize][s as usize]);
                *moves = kept.collect();
            }
        }
        Ok(live[0].iter().filter(|&&is_live| is_live).count())
    }

    fn add_slice(&mut self, budget: &Budget) -> Result<(), StopReason> {
        let fresh = vec![BigUint::ZERO; self.places[0].counts.len()];
        let mut entering = std::mem::replace(&mut self.places[0].counts, fresh);
        self.limbs = 0;
        for at in 0..self.places.len() {
            let moves = std::mem::take(&mut self.places[at].moves);
            let mut counts = std::mem::take(match at {
                0 => &mut entering,
                _ => &mut self.places[at].counts,
            });
            for (state, (moves, count)) in moves.iter().zip(&mut counts).enumerate() {
                if state % 1024 == 0 {
                    self.check(budget)?;
                }
                if count.is_zero() {
                    continue;
                }
                for &(place, state) in moves {
                    self.places[place as usize].counts[state as usize] += &*count;
                }
                let limbs = count.bits() / 64 + 1;
                self.ticks += moves.len() as u64 * (ADD_TICKS + limbs);
                self.limbs += limbs as usize;
                count.set_zero();
            }
            self.ticks += moves.len() as u64;
            self.places[at].moves = moves;
            if at > 0 {
                self.places[at].counts = counts;
            }
        }
        (self.length, self.entering) = (self.length + 1, self.places[0].counts.len());
        Ok(())
    }
}

/// Up to how many copies a state must count.
fn counted(stock: Stock) -> u64 {
    stock.most().unwrap_or(stock.least())
}

/// A puzzle long enough for every placement that starts in its first slice, the number of each of
/// its cells in the order of filling, and the cells of a slice.
fn slices(
    strip: impl Fn(u64) -> Result<Puzzle, Error>,
) -> Option<(Puzzle, FxHashMap<Cell, usize>, usize)> {
    let (one, two) = (strip(1).ok()?, strip(2).ok()?);
    let periods = |puzzle: &Puzzle| Vec::from_iter(puzzle.board().trays()[0].periods());
    let is_bare = !one.has_rules() && one.pinned().is_empty() && one.clues().is_empty();
    let slice = one.board().cells();
    let step = *two.board().cells().iter().find(|&&cell| one.board().index(cell).is_none())?;
    let step = step - *slice.first()?;
    // However a piece is turned, it is no longer than twice the sides of its box together.
    let sides = |cells: &[Cell]| {
        let (low, high) = Cell::bounds(cells.iter().copied()).unwrap_or_default();
        let Cell { layer, row, column } = high - low;
        (layer + row + column) as usize
    };
    let length = 2 * one.pieces().iter().map(|piece| sides(piece.shape().cells())).max()? + 2;
    let repeats = is_bare && periods(&one) == periods(&two) && one.grid().is_shift(step);
    (repeats && length * slice.len() <= MOST_CELLS).then_some(())?;

    let long = strip(length as u64).ok()?;
    let shifts = std::iter::successors(Some(Cell::default()), |&shift| Some(shift + step));
    let cells = shifts.take(length).flat_map(|shift| slice.iter().map(move |&cell| cell + shift));
    let numbers = FxHashMap::from_iter(cells.zip(0..));
    let board = long.board();
    let is_alike = |at| board.is_optional(at) == board.is_optional(0) && board.colour(at).is_none();
    let is_row = board.cells().len() == length * slice.len()
        && board.cells().iter().all(|cell| numbers.contains_key(cell))
        && (0..board.cells().len()).all(is_alike);
    is_row.then_some((long, numbers, slice.len()))
}
