//! The partial assignment: which options are taken or left, in what order, and why.

use std::ops::Not;

use super::matrix::Matrix;
use crate::Problem;

/// The statement that one option is taken, or that it is left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Literal(pub(super) u32);

impl Literal {
    pub(crate) fn taken(option: u32) -> Self {
        Self(option << 1)
    }

    pub(crate) fn left(option: u32) -> Self {
        Self(option << 1 | 1)
    }

    pub(crate) fn option(self) -> u32 {
        self.0 >> 1
    }

    pub(crate) fn is_taken(self) -> bool {
        self.0 & 1 == 0
    }
}

impl Not for Literal {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// The states of an option. The first two equal the low bit of the literal that then holds. The
/// third is a flag, beside which an open option keeps the state that it last had.
pub(crate) const TAKEN: u8 = 0;
pub(crate) const LEFT: u8 = 1;
const OPEN: u8 = 2;

/// Why a literal holds, or what a conflict breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Cause {
    /// A decision, or a fact at level 0.
    Given,
    /// This taken option excludes it.
    Rival(u32),
    /// This item's taken options reach its upper bound.
    Full(u32),
    /// This item has no option to spare.
    Short(u32),
    /// The learned clause at this place in the arena.
    Clause(u32),
}

/// The slack of an item with no lower bound starts here, so it never falls to zero.
const ENDLESS: i32 = i32::MAX;

pub(crate) struct Trail {
    pub(crate) state: Vec<u8>,
    /// The level and cause of each assigned option.
    pub(crate) origin: Vec<(u32, Cause)>,
    pub(crate) literals: Vec<Literal>,
    /// Where each level above 0 begins in `literals`.
    pub(crate) levels: Vec<usize>,
    /// How many of `literals` have been propagated.
    pub(crate) head: usize,
    /// For each item, its options that are not left, less its lower bound.
    pub(crate) slack: Vec<i32>,
    /// For each item, its lower bound less its taken options.
    pub(crate) need: Vec<i32>,
    /// Items whose slack has reached zero or below and that propagation has yet to visit.
    pub(crate) tight: Vec<u32>,
    /// The options left at each level are many, so the taken ones are also listed apart.
    pub(crate) taken: Vec<u32>,
    /// The lowest level that it has gone back to since this was last set.
    pub(crate) lowest: u32,
    /// The number of backtracks, plus 1, and its value when each item was last swept.
    epoch: u64,
    swept: Vec<u64>,
}

impl Trail {
    pub(crate) fn new(problem: &Problem) -> Self {
        let (mut slack, mut need, mut tight) = (Vec::new(), Vec::new(), Vec::new());
        for item in problem.items() {
            let length = problem.options_with(item).len() as i32;
            let min = problem.item(item).min.min(length as u32 + 1) as i32;
            slack.push(if min == 0 { ENDLESS } else { length - min });
            need.push(min);
            if min > 0 && length <= min {
                tight.push(item.0);
            }
        }
        let options = problem.option_count();
        Self {
            state: vec![OPEN | LEFT; options],
            origin: vec![(0, Cause::Given); options],
            literals: Vec::with_capacity(options),
            levels: Vec::new(),
            head: 0,
            slack,
            need,
            tight,
            taken: Vec::new(),
            lowest: 0,
            epoch: 1,
            swept: vec![0; problem.item_count()],
        }
    }

    /// Whether an item's rivals have yet to be left since the last backtrack. Once is enough,
    /// however many of its options are taken.
    #[inline]
    pub(crate) fn begin_sweep(&mut self, item: u32) -> bool {
        std::mem::replace(&mut self.swept[item as usize], self.epoch) != self.epoch
    }

    #[inline]
    pub(crate) fn level(&self) -> u32 {
        self.levels.len() as u32
    }

    #[inline]
    pub(crate) fn level_of(&self, option: u32) -> u32 {
        self.origin[option as usize].0
    }

    #[inline]
    pub(crate) fn is_open(&self, option: u32) -> bool {
        self.state[option as usize] >= OPEN
    }

    /// The literal that last held of an open option.
    #[inline]
    pub(crate) fn phase(&self, option: u32) -> Literal {
        Literal(option << 1 | u32::from(self.state[option as usize] & 1))
    }

    #[inline]
    pub(crate) fn holds(&self, literal: Literal) -> bool {
        self.state[literal.option() as usize] == (literal.0 & 1) as u8
    }

    /// The literal that an assigned option makes false.
    #[inline]
    pub(crate) fn denial(&self, option: u32) -> Literal {
        Literal(option << 1 | u32::from(self.state[option as usize] ^ 1))
    }

    #[inline]
    pub(crate) fn leave(&mut self, matrix: &Matrix, option: u32, cause: Cause) {
        self.state[option as usize] = LEFT;
        self.origin[option as usize] = (self.level(), cause);
        self.literals.push(Literal::left(option));
        let slacks = &mut self.slack[..];
        for &item in matrix.needs(option) {
            let slack = &mut slacks[item as usize];
            *slack -= 1;
            if *slack <= 0 {
                self.tight.push(item);
            }
        }
    }

    pub(crate) fn take(&mut self, matrix: &Matrix, option: u32, cause: Cause) {
        self.state[option as usize] = TAKEN;
        self.origin[option as usize] = (self.level(), cause);
        self.literals.push(Literal::taken(option));
        self.taken.push(option);
        for &item in matrix.row(option) {
            self.need[item as usize] -= 1;
        }
    }

    pub(crate) fn assign(&mut self, matrix: &Matrix, literal: Literal, cause: Cause) {
        if literal.is_taken() {
            self.take(matrix, literal.option(), cause);
        } else {
            self.leave(matrix, literal.option(), cause);
        }
    }

    /// Opens a level with `literal` as its decision.
    pub(crate) fn decide(&mut self, matrix: &Matrix, literal: Literal) {
        self.levels.push(self.literals.len());
        self.assign(matrix, literal, Cause::Given);
    }

    /// Undoes every level above `level`.
    pub(crate) fn backtrack(&mut self, matrix: &Matrix, level: u32) {
        let Some(&start) = self.levels.get(level as usize) else { return };
        self.epoch += 1;
        self.lowest = self.lowest.min(level);
        for &literal in &self.literals[start..] {
            self.state[literal.option() as usize] |= OPEN;
            let (counters, items) = if literal.is_taken() {
                self.taken.pop();
                (&mut self.need[..], matrix.row(literal.option()))
            } else {
                (&mut self.slack[..], matrix.needs(literal.option()))
            };
            items.iter().for_each(|&item| counters[item as usize] += 1);
        }
        self.literals.truncate(start);
        self.levels.truncate(level as usize);
        self.head = start;
        self.tight.clear();
    }
}
