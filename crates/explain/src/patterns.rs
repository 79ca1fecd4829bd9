//! Looks for the colouring that is easiest on the eye.
//!
//! Weights that are free on every cell prove the most, but elimination returns them in no
//! particular shape. So the same search is run with cells tied together in stripes, diagonals and
//! blocks of a short period, and the result with the fewest and smallest weights wins.

use std::collections::BTreeSet;

use dlx::{Obstruction, Solver, StopReason};
use polycover_check::{Cover, Meaning, Subject};
use polycover_spec::{Cell, Puzzle};

const LONGEST_PERIOD: i32 = 8;
/// The entries that may be read for all patterns together, beyond the first few.
const ENTRY_BUDGET: usize = 20_000_000;
const ALWAYS_TRIED: usize = 8;

#[derive(Clone, Copy)]
enum Pattern {
    /// Cells are alike when this sum of their layer, row and column is, modulo the period.
    Lines([i32; 3], i32),
    /// Cells are alike when each coordinate is, modulo the period.
    Blocks(i32),
}

impl Pattern {
    fn class(self, Cell { layer, row, column }: Cell) -> u32 {
        let class = match self {
            Self::Lines([a, b, c], period) => (a * layer + b * row + c * column).rem_euclid(period),
            Self::Blocks(period) => {
                [layer, row, column].iter().fold(0, |n, x| n * period + x % period)
            }
        };
        class as u32
    }

    /// From the plainest. Axes along which the board has no extent are left out.
    fn all(puzzle: &Puzzle) -> Vec<Self> {
        let size = puzzle.board().size();
        let slopes = |extent: i32, period: i32| {
            [1, 0, -1, 2, -2]
                .into_iter()
                .take(period as usize)
                .filter(move |&s| extent > 1 || s == 0)
        };
        let mut all = vec![Self::Blocks(1)];
        for period in 2..=LONGEST_PERIOD {
            for a in slopes(size.layer, period) {
                for b in slopes(size.row, period) {
                    let lines = slopes(size.column, period).map(|c| [a, b, c]);
                    let lines = lines.filter(|line| line.iter().find(|&&s| s != 0) == Some(&1));
                    all.extend(lines.map(|line| Self::Lines(line, period)));
                }
            }
            all.push(Self::Blocks(period));
        }
        all
    }

    /// Required and optional cells are never tied to each other, nor pieces to anything.
    fn classes(self, puzzle: &Puzzle, cover: &Cover<'_>) -> Vec<u32> {
        let cell_classes = 2 * LONGEST_PERIOD.pow(3) as u32;
        let class = |item| match cover.meaning(item) {
            Meaning::Cell(cell) => {
                2 * self.class(cell) + u32::from(puzzle.board().is_optional(item.index()))
            }
            _ => cell_classes + item.index() as u32,
        };
        cover.problem().items().map(class).collect()
    }
}

/// How many different weights the cells have, and how large the numbers get.
fn clutter(cover: &Cover<'_>, found: &Obstruction) -> (usize, u64) {
    let weights = cover.problem().items().zip(&found.weights);
    let cells = weights.filter(|(item, _)| matches!(cover.meaning(*item), Meaning::Cell(_)));
    let distinct: BTreeSet<i64> = cells.map(|(_, &weight)| weight).collect();
    let largest = distinct.iter().map(|weight| weight.unsigned_abs()).max().unwrap_or(0);
    (distinct.len(), found.modulus.map_or(largest, u64::from))
}

pub(crate) fn plainest(
    subject: Subject<'_>,
    cover: &Cover<'_>,
    solver: &Solver,
) -> Result<Option<Obstruction>, StopReason> {
    let Subject::Puzzle(puzzle) = subject else { return solver.obstruction(None) };
    let affordable = ALWAYS_TRIED + ENTRY_BUDGET / cover.problem().entry_count().max(1);
    let patterns = Pattern::all(puzzle).into_iter().take(affordable).map(Some);
    let mut best: Option<((usize, u64), Obstruction)> = None;
    for pattern in patterns.chain([None]) {
        let classes = pattern.map(|pattern| pattern.classes(puzzle, cover));
        let found = match solver.obstruction(classes.as_deref()) {
            Err(StopReason::Timeout) if best.is_some() => break,
            found => found?.map(|found| (clutter(cover, &found), found)),
        };
        best = best.into_iter().chain(found).min_by_key(|(clutter, _)| *clutter);
        if best.as_ref().is_some_and(|(clutter, _)| *clutter <= (2, 2)) {
            break;
        }
    }
    Ok(best.map(|(_, found)| found))
}
