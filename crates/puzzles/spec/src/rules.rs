//! What a solution must meet besides covering the board: named rules, and pieces that touch.

use std::fmt;
use std::str::FromStr;

use crate::{Cell, Error, Grid, Puzzle};

/// A condition on a whole solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// Four pieces never meet at a corner. An empty cell is no piece.
    NoCrossroads,
    /// Every grid line that runs between two cells of a tray runs somewhere between two cells of
    /// one piece. On cubes the lines are planes.
    FaultFree,
    /// Every piece has a cell with a neighbour that is off the board, as a hole is.
    TouchEdge,
}

const RULE_NAMES: [&str; 3] = ["no-crossroads", "fault-free", "touch-edge"];

impl Rule {
    /// Every rule.
    pub const ALL: &[Rule] = &[Rule::NoCrossroads, Rule::FaultFree, Rule::TouchEdge];

    /// Whether it has a meaning on this grid.
    pub fn suits(self, grid: Grid) -> bool {
        self.grids().contains(&grid)
    }

    fn grids(self) -> &'static [Grid] {
        match self {
            Self::NoCrossroads => &[Grid::Square, Grid::Triangle],
            Self::FaultFree => &[Grid::Square, Grid::Cube, Grid::Triangle],
            Self::TouchEdge => Grid::ALL,
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(RULE_NAMES[*self as usize])
    }
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self, Error> {
        let found = RULE_NAMES.iter().position(|name| name.eq_ignore_ascii_case(word.trim()));
        found.map(|at| Self::ALL[at]).ok_or_else(|| Error::unknown("rule", word, &RULE_NAMES))
    }
}

impl Puzzle {
    /// Adds rules. One that has no meaning on this grid or board is refused.
    pub fn with_rules(mut self, rules: impl IntoIterator<Item = Rule>) -> Result<Self, Error> {
        self.rules.extend(rules);
        self.rules.sort_unstable();
        self.rules.dedup();
        let (grid, board) = (self.grid(), &self.drawn);
        if let Some(rule) = self.rules.iter().find(|rule| !rule.suits(grid)) {
            let grids: Vec<String> = rule.grids().iter().map(Grid::to_string).collect();
            return Err(Error::new(format!(
                "the rule `{rule}` has no meaning on the {grid} grid; it is for: {}",
                grids.join(", ")
            )));
        }
        // A labelled cell may yet be closed, and make an edge.
        let is_inner =
            |&cell: &Cell| board.neighbours(cell).all(|near| board.index(near).is_some());
        if self.rules.contains(&Rule::TouchEdge)
            && board.labels().is_empty()
            && board.cells().iter().all(is_inner)
        {
            return Err(Error::new("the rule `touch-edge` has no meaning on a board with no edge"));
        }
        Ok(self)
    }

    /// Adds pairs of entries, by number: every copy of the first must share an edge or a face with
    /// some other piece that is a copy of the second.
    pub fn with_must_touch(
        mut self,
        pairs: impl IntoIterator<Item = (usize, usize)>,
    ) -> Result<Self, Error> {
        add_pairs(&mut self.must_touch, pairs, self.pieces.len()).map(|()| self)
    }

    /// Adds pairs of entries, by number, whose copies must never share an edge or a face. An entry
    /// paired with itself keeps its own copies apart.
    pub fn with_must_not_touch(
        mut self,
        pairs: impl IntoIterator<Item = (usize, usize)>,
    ) -> Result<Self, Error> {
        let pairs = pairs.into_iter().map(|(a, b)| (a.min(b), a.max(b)));
        add_pairs(&mut self.must_not_touch, pairs, self.pieces.len()).map(|()| self)
    }

    /// Its named rules, sorted.
    pub fn rules(&self) -> &[Rule] {
        &self.rules
    }

    /// The pairs of [`Puzzle::with_must_touch`], sorted.
    pub fn must_touch(&self) -> &[(usize, usize)] {
        &self.must_touch
    }

    /// The pairs of [`Puzzle::with_must_not_touch`], sorted, each with its lesser number first.
    pub fn must_not_touch(&self) -> &[(usize, usize)] {
        &self.must_not_touch
    }

    /// Whether it has a named rule, or pieces that must or must not touch.
    pub fn has_rules(&self) -> bool {
        !(self.rules.is_empty() && self.must_touch.is_empty() && self.must_not_touch.is_empty())
    }
}

fn add_pairs(
    known: &mut Vec<(usize, usize)>,
    pairs: impl IntoIterator<Item = (usize, usize)>,
    entries: usize,
) -> Result<(), Error> {
    known.extend(pairs);
    known.sort_unstable();
    known.dedup();
    match known.iter().map(|&(a, b)| a.max(b)).find(|&piece| piece >= entries) {
        Some(piece) => Err(Error::new(format!("there is no piece number {piece}"))),
        None => Ok(()),
    }
}
