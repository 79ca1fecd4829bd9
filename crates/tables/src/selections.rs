//! The selections from a stock that have the board's area, in blocks that are counted together.

use std::ops::RangeInclusive;

use dlx::{BigUint, Budget, Histogram, Measure, StopReason};
use polycover_polyform::Reduction;
use polycover_spec::{Puzzle, Stock};

use crate::fields::Field;

/// The selections that are still to come. Those with more of an earlier piece come first.
#[derive(Debug)]
pub struct Selections {
    /// Each entry's area and copies, and last one with no copies, so that there is always one.
    entries: Vec<(u64, RangeInclusive<u64>)>,
    /// For each entry and the end, and each area before it: the ways to go on, up to `u64::MAX`.
    ways: Vec<Vec<u64>>,
    /// The next is last.
    agenda: Vec<Run>,
}

/// Selections that agree on the first entries, and on a range for the next.
#[derive(Clone, Debug)]
struct Run {
    agreed: Vec<u64>,
    area: u64,
    next: RangeInclusive<u64>,
}

/// Selections that follow each other, and that a range for each entry describes.
#[derive(Debug)]
pub struct Block {
    run: Run,
    size: u64,
    ranges: Vec<RangeInclusive<u64>>,
    fields: Vec<Field>,
}

impl Selections {
    /// All of a puzzle's. They include its pinned pieces.
    pub fn of(puzzle: &Puzzle, budget: &Budget) -> Result<Self, StopReason> {
        let (board, mut pinned) = (puzzle.board(), vec![0; puzzle.pieces().len()]);
        let cells = board.cells().len();
        puzzle.pinned().iter().for_each(|pin| pinned[pin.piece] += 1);
        let entries = puzzle.pieces().iter().zip(pinned).map(|(piece, pinned)| {
            let (area, stock) = (piece.area() as u64, piece.stock());
            let most = stock.most().unwrap_or(u64::MAX).min(cells as u64 / area);
            (area, stock.least().max(pinned)..=most)
        });
        let entries = Vec::from_iter(entries.chain([(1, 0..=0)]));
        if size_of::<u64>() * (entries.len() + 1) * (cells + 1) > budget.memory().max(1 << 20) {
            return Err(StopReason::Memory);
        }
        let optional = (0..cells).filter(|&index| board.is_optional(index)).count() as u64;
        let fewest = cells as u64 - optional.min(puzzle.max_empty().unwrap_or(u64::MAX));
        let mut ways =
            vec![Vec::from_iter((0..=cells as u64).map(|area| u64::from(area >= fewest)))];
        for (area, copies) in entries.iter().rev() {
            budget.check()?;
            ways.push(ways_before(&ways[ways.len() - 1], *area, copies));
        }
        ways.reverse();
        let agenda = vec![Run { agreed: Vec::new(), area: 0, next: entries[0].1.clone() }];
        Ok(Self { entries, ways, agenda })
    }

    /// How many there were at first, up to `u64::MAX`.
    pub fn total(&self) -> u64 {
        self.ways[0][0]
    }

    /// The selections of a run that have so many copies of its next entry.
    fn ways(&self, run: &Run, copies: u64) -> u64 {
        let depth = run.agreed.len();
        let area = run.area + copies * self.entries[depth].0;
        self.ways[depth + 1].get(area as usize).copied().unwrap_or(0)
    }

    /// Takes the next selections, at least one and at most `most`.
    pub fn take(&mut self, most: u64) -> Option<Block> {
        loop {
            let mut run = self.agenda.pop()?;
            let Some(high) = run.next.clone().rfind(|&copies| self.ways(&run, copies) > 0) else {
                continue;
            };
            let (start, mut low, mut size) = (*run.next.start(), high, self.ways(&run, high));
            while low > start && size.saturating_add(self.ways(&run, low - 1)) <= most {
                low -= 1;
                size = size.saturating_add(self.ways(&run, low));
            }
            if low > start {
                self.agenda.push(Run { next: start..=low - 1, ..run.clone() });
            }
            // A lone selection is spelled out to the last entry.
            if size > most.max(1) || size == 1 && run.agreed.len() + 1 < self.entries.len() {
                run.area += high * self.entries[run.agreed.len()].0;
                run.agreed.push(high);
                run.next = self.entries[run.agreed.len()].1.clone();
                self.agenda.push(run);
                continue;
            }
            run.next = low..=high;
            let agreed = run.agreed.iter().map(|&copies| copies..=copies).chain([low..=high]);
            let later = self.entries[run.agreed.len() + 1..].iter().map(|(_, all)| all.clone());
            let ranges = Vec::from_iter(agreed.chain(later).take(self.entries.len() - 1));
            let limit = |all: &RangeInclusive<u64>| *all.end() * u64::from(all.start() < all.end());
            let (fields, _) = Field::lay_out(ranges.iter().map(limit));
            return Some(Block { run, size, ranges, fields });
        }
    }

    /// Undoes the last [`take`](Self::take).
    pub fn put_back(&mut self, block: Block) {
        self.agenda.push(block.run);
    }
}

/// From the ways to go on after an entry, those before it: a sum over a window of its copies.
fn ways_before(after: &[u64], area: u64, copies: &RangeInclusive<u64>) -> Vec<u64> {
    if copies.is_empty() {
        return vec![0; after.len()];
    }
    let mut tails = Vec::from_iter(after.iter().map(|&ways| u128::from(ways)));
    for at in (0..after.len().saturating_sub(area as usize)).rev() {
        tails[at] += tails[at + area as usize];
    }
    let tail = |at: usize, copies: u64| tails.get(at + (copies * area) as usize).map_or(0, |&n| n);
    let window = |at| tail(at, *copies.start()) - tail(at, copies.end() + 1);
    (0..after.len()).map(|at| window(at).try_into().unwrap_or(u64::MAX)).collect()
}

impl Block {
    /// How many selections it has, up to `u64::MAX`.
    pub fn size(&self) -> u64 {
        self.size
    }

    /// The puzzle whose solutions are those of these selections.
    pub fn puzzle(&self, pool: &Puzzle) -> Result<Puzzle, polycover_spec::Error> {
        let stocks = self.ranges.iter().map(|all| Stock::range(*all.start(), Some(*all.end())));
        pool.clone().with_stocks(stocks.collect::<Result<Vec<_>, _>>()?)
    }

    /// What tells the selections apart among the solutions of its [`puzzle`](Self::puzzle).
    pub fn measure(&self, reduction: &Reduction) -> Measure {
        let pieces = reduction.problem().options().map_while(|option| reduction.placed(option));
        Measure::new(pieces.map(|placed| self.fields[placed.piece]).map(|at| (at.word, at.unit)))
    }

    /// The entries that have copies, and how many, in the selection with these sums of its
    /// [`measure`](Self::measure). A block of one selection needs no sums.
    pub fn copies(&self, sums: &[u64]) -> Vec<(usize, u64)> {
        let all = self.fields.iter().zip(&self.ranges);
        let all = all.map(|(field, range)| field.get(sums).max(*range.start())).enumerate();
        all.filter(|&(_, copies)| copies > 0).collect()
    }

    /// The sums and counts of a histogram by its [`measure`](Self::measure), in the order of the
    /// selections.
    pub fn sorted<'h>(&self, histogram: &'h Histogram) -> Vec<(&'h [u64], &'h BigUint)> {
        let mut bars = Vec::from_iter(histogram.iter());
        bars.sort_unstable_by(|(a, _), (b, _)| b.cmp(a));
        bars
    }
}
