//! The number of layouts of a position, and each cell's chance of a mine.

use dlx::{Answer, BigUint, Budget, OptionId, SolveError, Stats, StopReason};
use num_traits::{ToPrimitive, Zero};

use super::{Cell, Conflict, Position, cover};

/// The three ways an analysis can end, as for the engine's [`Answer`].
#[derive(Clone, Debug)]
pub enum Finding {
    /// Some layout meets the position.
    Possible(Analysis),
    /// None does.
    Impossible(Conflict),
    /// A limit ended the count.
    Stopped(StopReason),
}

/// What follows from a position when all layouts that meet it are equally likely.
///
/// It displays as a grid of probabilities and a summary; see also [`Analysis::heat_map`].
#[derive(Clone, Debug)]
pub struct Analysis {
    pub(super) position: Position,
    layouts: BigUint,
    /// For each cell, `None` when it is open.
    pub(super) chances: Vec<Option<f64>>,
    pub(super) guess: Option<usize>,
}

impl Position {
    /// Counts the layouts that meet this position, and those with a mine in each cell.
    ///
    /// The statistics are those of the count, with the time of the whole.
    ///
    /// # Errors
    /// When `budget` asks for a strategy that cannot do the job.
    pub fn analyze_within(&self, budget: &Budget) -> Result<(Finding, Stats), SolveError> {
        let demands = match self.demands() {
            Ok(demands) => demands,
            Err(conflict) => return Ok((Finding::Impossible(conflict), Stats::default())),
        };
        // With more flags than mines, ask for more mines than there are cells: both are hopeless.
        let hopeless = self.cells.len() as u32 + 1;
        let left = self
            .total
            .map(|total| total.checked_sub(self.flags()).unwrap_or(hopeless).min(hopeless));
        let problem = cover::problem(&demands, self.covered(), left, 0);
        let mut outcome = budget.solver(&problem).usage()?;
        let finding = match outcome.answer {
            Answer::Solved(usage) => {
                Finding::Possible(Analysis::new(self, usage.total(), |option| usage.of(option)))
            }
            Answer::Unsolvable => Finding::Impossible(self.conflict(&demands, budget)?),
            Answer::Stopped(reason) => Finding::Stopped(reason),
        };
        outcome.stats.elapsed = budget.elapsed();
        Ok((finding, outcome.stats))
    }

    pub(super) fn flags(&self) -> u32 {
        self.count(Cell::Flag, 0..self.cells.len())
    }
}

impl Analysis {
    fn new<'a>(
        position: &Position,
        layouts: &BigUint,
        mined: impl Fn(OptionId) -> &'a BigUint,
    ) -> Self {
        let known = |cell: &Cell| match cell {
            Cell::Flag => Some(1.0),
            Cell::Safe => Some(0.0),
            Cell::Covered | Cell::Clue(_) => None,
        };
        let mut chances: Vec<_> = position.cells.iter().map(known).collect();
        let covered =
            || position.covered().zip(0..).map(|(at, option)| (mined(OptionId::new(option)), at));
        for (count, at) in covered() {
            chances[at] = Some(chance(count, layouts));
        }
        // The counts decide, since two chances may differ by less than a double can show.
        let safest = covered().filter(|&(count, _)| count != layouts).min().map(|(_, at)| at);
        let guess = chances.iter().position(|&chance| chance == Some(0.0)).or(safest);
        Self { position: position.clone(), layouts: layouts.clone(), chances, guess }
    }

    /// The number of layouts, never 0.
    pub fn layouts(&self) -> &BigUint {
        &self.layouts
    }

    /// Each cell's chance of a mine, row by row: `None` on an open cell and 1 on a flag. It is
    /// exactly 0 or 1 when the cell is certain, and only then.
    pub fn probabilities(&self) -> impl ExactSizeIterator<Item = &[Option<f64>]> {
        self.chances.chunks(self.position.columns)
    }

    /// The unopened cells that hold a mine in no layout, in reading order.
    pub fn safe(&self) -> Vec<[usize; 2]> {
        self.certain(0.0)
    }

    /// The cells not yet flagged that hold a mine in every layout, in reading order.
    pub fn mines(&self) -> Vec<[usize; 2]> {
        self.certain(1.0)
    }

    /// The first of the unopened cells that are least likely to hold a mine, unless all must.
    pub fn safest(&self) -> Option<[usize; 2]> {
        self.guess.map(|at| self.position.coordinates(at))
    }

    fn certain(&self, chance: f64) -> Vec<[usize; 2]> {
        let cells = &self.position.cells;
        let found = |&at: &usize| self.chances[at] == Some(chance) && cells[at] != Cell::Flag;
        (0..cells.len()).filter(found).map(|at| self.position.coordinates(at)).collect()
    }
}

/// `part / whole` as a double, kept off 0 and 1 unless it is equal to them.
fn chance(part: &BigUint, whole: &BigUint) -> f64 {
    if part.is_zero() || part == whole {
        return f64::from(part == whole);
    }
    // Either count may be far beyond a double, so divide their leading bits and scale afterwards.
    let leading = |count: &BigUint, bits: u64| match count.bits().checked_sub(bits) {
        Some(excess) => count >> excess,
        None => count << (bits - count.bits()),
    };
    let quotient = (leading(part, 192) / leading(whole, 128)).to_f64().unwrap_or_default();
    let halvings = i32::try_from(whole.bits() - part.bits() + 64).unwrap_or(i32::MAX);
    (quotient * 0.5f64.powi(halvings)).clamp(f64::MIN_POSITIVE, 1.0f64.next_down())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_certainty_is_zero_or_one() {
        let (one, whole) = (BigUint::from(1u8), BigUint::from(3u8) << 5000);
        assert_eq!([&BigUint::ZERO, &whole].map(|part| chance(part, &whole)), [0.0, 1.0]);
        assert!(chance(&one, &whole) > 0.0);
        assert!(chance(&(&whole - &one), &whole) < 1.0);
        assert_eq!(chance(&(one << 5000), &whole), 1.0 / 3.0);
    }
}
