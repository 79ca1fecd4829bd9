//! A puzzle in a few words, as the command line gives it.

use crate::drawing::grid_hint;
use crate::sets::{self, Listing};
use crate::{Board, Error, Grid, Moves, PieceSet, Puzzle, Rule, Stock, Wrap};

/// A board and some named sets: `--board 6x10 --pieces pentominoes`.
///
/// ```
/// use polycover_spec::{Shorthand, Stock};
///
/// let mut short = Shorthand::new("8x8", "dominoes,L-tromino");
/// short.count = Some(Stock::ANY);
/// assert_eq!(short.puzzle()?.pieces().len(), 2);
/// # Ok::<(), polycover_spec::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Shorthand {
    /// A size, a heap such as `pyramid 5`, or a drawing. In a drawing `/` may end a row, and `//` a layer.
    /// Commas separate trays.
    pub board: String,
    /// Names of sets, separated by commas.
    pub pieces: String,
    /// The grid, if the board and the sets are not to decide it.
    pub grid: Option<Grid>,
    /// How every piece moves, if not as is usual on the grid.
    pub moves: Option<Moves>,
    /// The stock of every piece, if not one each.
    pub count: Option<Stock>,
    /// Which edges of the board are joined.
    pub wrap: Option<Wrap>,
    /// The rules that a solution must keep to.
    pub rules: Vec<Rule>,
}

impl Shorthand {
    /// One of each piece, with the usual moves.
    pub fn new(board: impl Into<String>, pieces: impl Into<String>) -> Self {
        let (grid, moves, count, wrap, rules) = Default::default();
        Self { board: board.into(), pieces: pieces.into(), grid, moves, count, wrap, rules }
    }

    /// The puzzle that it stands for.
    pub fn puzzle(&self) -> Result<Puzzle, Error> {
        let names = self.pieces.split(',').filter(|name| !name.trim().is_empty());
        let (mut sets, mut members) = (Vec::new(), 0);
        for name in names {
            let set = PieceSet::named(name)?;
            members += set.pieces().len();
            crate::puzzle::check_piece_count(members)?;
            sets.push(set);
        }
        if sets.is_empty() {
            return Err(Error::new("no pieces: name a set, such as pentominoes"));
        }
        let drawing = self.board.replace('/', "\n");
        let hint = drawing.split(',').map(grid_hint).max().unwrap_or(Grid::Square);
        let grid = self.grid.unwrap_or(sets::usual_grid(hint, sets.first()));
        let board = Board::join(drawing.split(',').map(|tray| Board::parse(grid, tray)))?;
        let board = self.wrap.into_iter().try_fold(board, Board::with_wrap)?;
        let mut listing = Listing::default();
        for set in &sets {
            let stock = self.count.unwrap_or(Stock::exactly(1));
            listing.add_set(set.on(grid, self.moves)?.map(|piece| piece.with_stock(stock)))?;
        }
        Puzzle::new(board, listing.finish())?.with_rules(self.rules.iter().copied())
    }
}
