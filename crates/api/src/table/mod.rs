//! Tables: a count for each of many cases. Each file here finds the rows of one kind, by work that
//! they share where that pays, and `rows` counts the others one by one.

mod cases;
mod heat;
mod lengths;
mod options;
mod pieces;
mod row;
mod rows;
mod sums;

use std::ops::ControlFlow;
use std::str::FromStr;

use dlx::{Budget, Outcome};
use polycover_input::Distinct;
use polycover_spec::Puzzle;

pub use self::heat::HeatMap;
pub use self::lengths::{Sequence, Strip};
pub use self::row::{Key, Row};
use self::rows::Rows;
use crate::{Error, ErrorKind, Model};

/// What a table has a row for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum By {
    /// Each way to close one label from each list of the puzzle's cases.
    Cases,
    /// Each selection from the stock that fills the board.
    Pieces,
    /// Each total cost that some solution has.
    Cost,
    /// Each number of copies of the piece with this name that some solution has.
    Piece(String),
    /// Each option or placement.
    Option,
}

impl FromStr for By {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self, Error> {
        match (word, word.strip_prefix("piece:")) {
            (_, Some(name)) => Ok(Self::Piece(name.to_owned())),
            ("cases", _) => Ok(Self::Cases),
            ("pieces", _) => Ok(Self::Pieces),
            ("cost", _) => Ok(Self::Cost),
            ("option", _) => Ok(Self::Option),
            _ => Err(refusal("a table is by `cases`, `pieces`, `cost`, `piece:NAME` or `option`")),
        }
    }
}

/// What each row counts. The default is every solution.
#[derive(Clone, Copy, Debug, Default)]
pub struct Counting {
    distinct: Option<Distinct>,
    apart: bool,
}

impl Counting {
    /// Counts classes of solutions, as [`Model::count`] does for the row alone.
    #[must_use]
    pub fn distinct(self, distinct: Option<Distinct>) -> Self {
        Self { distinct, ..self }
    }

    /// Counts only assemblies that come apart, and gives each row its highest level.
    #[must_use]
    pub fn apart(self, apart: bool) -> Self {
        Self { apart, ..self }
    }
}

impl Model {
    /// Shows `visit` the rows of a table in order, as they are known, until it breaks. The answer
    /// is the number that it saw, or `Unsolvable` if all their counts were 0.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    ///
    /// use polycover_api::{By, Counting, Model, Settings, read};
    ///
    /// let puzzle = b"board = '2x2'\npieces = [{set = 'dominoes', count = 'any', cost = 3}, \
    ///                {set = 'monominoes', count = 'any', cost = 2}]";
    /// let (model, budget) = (Model::from(read(puzzle, None, None)?.input), Settings::default().start());
    /// let mut rows = Vec::new();
    /// model.table(&budget, &By::Cost, Counting::default(), |row| {
    ///     rows.push(format!("{}: {}", row.case, row.count));
    ///     ControlFlow::Continue(())
    /// })?;
    /// assert_eq!(rows, ["6: 2", "7: 4", "8: 1"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn table(
        &self,
        budget: &Budget,
        by: &By,
        counting: Counting,
        mut visit: impl FnMut(Row) -> ControlFlow<()>,
    ) -> Result<Outcome<u64>, Error> {
        let mut rows = Rows::new(self, budget, counting, &mut visit)?;
        let ending = match by {
            By::Cases => cases::table(self.varied("cases")?, &mut rows),
            By::Pieces => pieces::table(self.varied("pieces")?, &mut rows),
            By::Piece(name) => sums::by_piece(self.varied("a piece")?, name, &mut rows),
            By::Cost => sums::by_cost(&mut rows),
            By::Option => options::table(&mut rows),
        };
        rows.finish(ending)
    }

    /// The puzzle, for a table whose rows are variants of it.
    fn varied(&self, by: &str) -> Result<&Puzzle, Error> {
        let no_puzzle =
            || refusal(format!("only a puzzle has a table by {by}; try cost or option"));
        let puzzle = self.input().puzzle().ok_or_else(no_puzzle)?;
        self.refuse_given_pieces()?;
        Ok(puzzle)
    }
}

fn refusal(cause: impl ToString) -> Error {
    Error::new(ErrorKind::Input, cause)
}
