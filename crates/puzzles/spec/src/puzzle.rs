//! A whole puzzle.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::grid::Stacking;
use crate::shape::check_colour;
use crate::{Board, Cell, Colour, Error, Grid, Moves, Piece, Placed, Rule, Stock, limits};

/// A board, the pieces to put on it and the rules for doing so.
///
/// A solution covers each required cell once and each optional cell at most once, uses each piece
/// within its stock, includes every pinned piece, and keeps to the colours, the clues, the rules
/// and the cap on empty cells. Everything is checked when it is set, so a `Puzzle` is always well
/// formed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    pub(crate) title: Option<String>,
    /// The board before any cell was closed.
    pub(crate) drawn: Board,
    /// The labels that were closed and the board that is left, if there are any.
    pub(crate) closed: Option<(Vec<String>, Board)>,
    pub(crate) pieces: Vec<Piece>,
    pub(crate) pinned: Vec<Placed>,
    /// Sorted pairs of a piece's colour and a board's. `None` pairs each colour with itself.
    pub(crate) pairs: Option<Vec<(char, char)>>,
    pub(crate) max_empty: Option<u64>,
    pub(crate) stacking: Stacking,
    pub(crate) cases: Vec<Vec<String>>,
    /// These four are sorted.
    pub(crate) clues: Vec<(Cell, usize)>,
    pub(crate) rules: Vec<Rule>,
    pub(crate) must_touch: Vec<(usize, usize)>,
    pub(crate) must_not_touch: Vec<(usize, usize)>,
}

impl Puzzle {
    /// A puzzle with no further rules.
    ///
    /// A piece with no name gets a letter, and one with an earlier piece's name gets `-2` added.
    pub fn new(board: Board, pieces: impl IntoIterator<Item = Piece>) -> Result<Self, Error> {
        let mut pieces: Vec<Piece> = pieces.into_iter().take(limits::PIECES + 1).collect();
        check_piece_count(pieces.len())?;
        for piece in &pieces {
            check_name(piece.name())?;
            let (name, own, grid) = (piece.name(), piece.shape().grid(), board.grid());
            if own != grid {
                let cause = format!("piece `{name}` is on the {own} grid, the board on the {grid}");
                return Err(Error::new(cause));
            }
        }
        make_names_unique(&mut pieces);
        check_areas(&board, &pieces)?;
        let (title, closed, pinned, pairs, max_empty) = Default::default();
        let (cases, clues, rules, must_touch, must_not_touch) = Default::default();
        Ok(Self {
            title,
            drawn: board,
            closed,
            pieces,
            pinned,
            pairs,
            max_empty,
            stacking: Stacking::default(),
            cases,
            clues,
            rules,
            must_touch,
            must_not_touch,
        })
    }

    /// Sets the title.
    pub fn with_title(mut self, title: &str) -> Result<Self, Error> {
        check_name(title)?;
        self.title = (!title.is_empty()).then(|| title.to_owned());
        Ok(self)
    }

    /// Caps the number of optional cells that stay empty.
    #[must_use]
    pub fn with_max_empty(self, cells: u64) -> Self {
        Self { max_empty: Some(cells), ..self }
    }

    /// Lists which colour of a piece may lie on which colour of the board.
    /// Equal colours then match only if they are listed.
    pub fn with_pairs(
        mut self,
        pairs: impl IntoIterator<Item = (char, char)>,
    ) -> Result<Self, Error> {
        let mut pairs: Vec<(char, char)> = pairs.into_iter().collect();
        pairs.iter().flat_map(|&(a, b)| [a, b]).try_for_each(|c| check_colour(Some(c)))?;
        pairs.sort_unstable();
        pairs.dedup();
        self.pairs = Some(pairs);
        self.with_pinned([])
    }

    /// The same puzzle on another board of its grid. What is closed, pinned or given by a clue must
    /// be on that board too.
    pub fn with_board(mut self, board: Board) -> Result<Self, Error> {
        if board.grid() != self.grid() {
            let (own, other) = (self.grid(), board.grid());
            let cause = format!("the pieces are on the {own} grid, the board on the {other}");
            return Err(Error::new(cause));
        }
        check_areas(&board, &self.pieces)?;
        self.drawn = board;
        let closed = self.closed.take().map_or_else(Vec::new, |(labels, _)| labels);
        let cases = std::mem::take(&mut self.cases);
        self.close(closed)?.with_cases(cases)?.with_rules([])
    }

    /// The same puzzle with one more entry, which is checked and named as by [`Puzzle::new`].
    pub fn with_piece(mut self, piece: Piece) -> Result<Self, Error> {
        let pieces = std::mem::take(&mut self.pieces).into_iter().chain([piece]);
        Ok(Self { pieces: Self::new(self.drawn.clone(), pieces)?.pieces, ..self })
    }

    /// The number of the entry with this name.
    pub fn piece_named(&self, name: &str) -> Result<usize, Error> {
        self.pieces.iter().position(|piece| piece.name() == name).ok_or_else(|| {
            Error::unknown("piece", name, &self.pieces.iter().map(Piece::name).collect::<Vec<_>>())
        })
    }

    /// The same puzzle with these stocks, one for each entry in order. They must hold the pins.
    pub fn with_stocks(mut self, stocks: impl IntoIterator<Item = Stock>) -> Result<Self, Error> {
        let stocks: Vec<Stock> = stocks.into_iter().take(self.pieces.len() + 1).collect();
        if stocks.len() != self.pieces.len() {
            return Err(Error::new("there must be one stock for each entry"));
        }
        let pieces = self.pieces.into_iter().zip(stocks);
        self.pieces = pieces.map(|(piece, stock)| piece.with_stock(stock)).collect();
        self.with_pinned([])
    }

    /// The same puzzle with mirroring on, if that gives some piece a form it did not have.
    ///
    /// When this puzzle has no solution and that one has, its author probably meant that one.
    pub fn with_mirroring(&self) -> Option<Self> {
        let gains = |piece: &Piece| {
            let ways = |moves| piece.shape().orientations(moves).len();
            piece.moves() < Moves::Reflect && ways(Moves::Reflect) > ways(Moves::Rotate)
        };
        self.pieces.iter().any(gains).then(|| {
            let pieces = self.pieces.iter().map(|piece| piece.clone().with_moves(Moves::Reflect));
            Self { pieces: pieces.collect(), ..self.clone() }
        })
    }

    /// The board with the cells that were closed still in it.
    pub fn drawn_board(&self) -> &Board {
        &self.drawn
    }

    /// What [`Puzzle::with_pairs`] was given, if it was called.
    pub fn pairs(&self) -> Option<impl Iterator<Item = (char, char)>> {
        self.pairs.as_ref().map(|pairs| pairs.iter().copied())
    }

    /// The title, if it has one.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// The grid of the board and of every piece.
    #[inline]
    pub fn grid(&self) -> Grid {
        self.drawn.grid()
    }

    /// The board, less its closed cells. Cells under pinned pieces are part of it.
    #[inline]
    pub fn board(&self) -> &Board {
        self.closed.as_ref().map_or(&self.drawn, |(_, board)| board)
    }

    /// The entries of the stock, with sets spelled out.
    #[inline]
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// The pieces that every solution includes. They come out of the stock.
    ///
    /// A pin fixes cells only: a coloured piece may lie on them in any way that the colours allow.
    pub fn pinned(&self) -> &[Placed] {
        &self.pinned
    }

    /// The most optional cells that may stay empty, or `None` for no cap.
    pub fn max_empty(&self) -> Option<u64> {
        self.max_empty
    }

    /// Whether a cell of a piece may lie on a cell of the board. Neutral goes with everything.
    #[inline]
    pub fn allows(&self, piece: Colour, board: Colour) -> bool {
        match (piece, board, &self.pairs) {
            (Some(piece), Some(board), Some(pairs)) => pairs.binary_search(&(piece, board)).is_ok(),
            (Some(piece), Some(board), None) => piece == board,
            _ => true,
        }
    }
}

pub(crate) fn check_piece_count(count: usize) -> Result<(), Error> {
    match count > limits::PIECES {
        true => Err(Error::new(format!("too many pieces: the limit is {}", limits::PIECES))),
        false => Ok(()),
    }
}

fn check_areas(board: &Board, pieces: &[Piece]) -> Result<(), Error> {
    let most = limits::WRAPPED_AREA;
    match pieces.iter().find(|piece| board.wrap().is_some() && piece.area() > most).map(Piece::name)
    {
        Some(name) => Err(Error::new(format!(
            "piece `{name}` is too large for a board that wraps: the limit is {most} cells"
        ))),
        None => Ok(()),
    }
}

pub(crate) fn check_name(name: &str) -> Result<(), Error> {
    if name.chars().count() > limits::NAME_CHARS {
        Err(Error::new(format!("a name may have at most {} characters", limits::NAME_CHARS)))
    } else if name.contains(char::is_control) {
        Err(Error::new(format!("the name `{name}` has a control character")))
    } else {
        Ok(())
    }
}

fn make_names_unique(pieces: &mut [Piece]) {
    let mut taken: FxHashSet<String> = pieces.iter().map(|piece| piece.name.clone()).collect();
    let mut letters = ('A'..='Z').map(String::from).chain((27..).map(|n: u32| format!("P{n}")));
    let mut last_suffix: FxHashMap<String, u32> = FxHashMap::default();
    for piece in pieces {
        if piece.name.is_empty() {
            piece.name = letters.find(|name| taken.insert(name.clone())).unwrap_or_default();
        } else if let Some(suffix) = last_suffix.get_mut(&piece.name) {
            let stem: String = piece.name.chars().take(limits::NAME_CHARS - 8).collect();
            while taken.contains(&piece.name) {
                *suffix += 1;
                piece.name = format!("{stem}-{suffix}");
            }
            taken.insert(piece.name.clone());
        } else {
            last_suffix.insert(piece.name.clone(), 1);
        }
    }
}
