//! Pieces fixed in place before the search.

use crate::{Cell, Error, Moves, Placed, Puzzle, Shape};

impl Puzzle {
    /// Pins more pieces. Each must be in stock and lie, in a way it may, on free cells of the board.
    pub fn with_pinned(self, pins: impl IntoIterator<Item = Placed>) -> Result<Self, Error> {
        self.pin(pins).map_err(|(_, error)| error)?.with_clues([])
    }

    /// As [`Puzzle::with_pinned`], and an error comes with the number of its pin.
    pub(crate) fn pin(
        mut self,
        pins: impl IntoIterator<Item = Placed>,
    ) -> Result<Self, (usize, Error)> {
        self.pinned.extend(pins.into_iter().map(|pin| Placed::new(pin.piece, pin.cells)));
        let mut taken = vec![false; self.board().cells().len()];
        let mut copies = vec![0; self.pieces.len()];
        for (number, pin) in self.pinned.iter().enumerate() {
            self.check_pin(pin, &mut taken, &mut copies).map_err(|error| (number, error))?;
        }
        Ok(self)
    }

    fn check_pin(&self, pin: &Placed, taken: &mut [bool], copies: &mut [u64]) -> Result<(), Error> {
        let Some(piece) = self.pieces.get(pin.piece) else {
            return Err(Error::new(format!("there is no piece number {} to pin", pin.piece)));
        };
        let refuse = |why: &str| Error::new(format!("pinned piece `{}`: {why}", piece.name()));
        let board = self.board();
        for &cell in &pin.cells {
            let index = board.require(cell).map_err(|error| refuse(error.cause()))?;
            if std::mem::replace(&mut taken[index], true) {
                return Err(refuse(&format!("{} is covered twice", self.grid().show(cell))));
            }
        }
        if pin.cells.len() != piece.area() {
            return Err(refuse(&format!(
                "it has {} cell{}, not {}",
                piece.area(),
                if piece.area() == 1 { "" } else { "s" },
                pin.cells.len()
            )));
        }
        copies[pin.piece] += 1;
        if piece.stock().most().is_some_and(|most| copies[pin.piece] > most) {
            return Err(refuse(&format!("its count is only {}", piece.stock())));
        }
        // Unless the board wraps, the first cell of a shape lies on the first of the pin.
        let anchors = if board.wrap().is_some() { &pin.cells[..] } else { &pin.cells[..1] };
        let lies = |moves, with_colours: bool| {
            let all = piece.shape().orientations(moves);
            let tries = all.iter().flat_map(|way| anchors.iter().map(move |&at| (way, at)));
            let mut suits = tries.filter_map(|(way, at)| self.suits(way, at, &pin.cells));
            suits.any(|suits| suits || !with_colours)
        };
        match piece.moves() {
            moves if lies(moves, true) => Ok(()),
            moves if lies(moves, false) => Err(refuse("its colours do not suit these cells")),
            _ if !lies(Moves::Reflect, false) => Err(refuse("these cells are not its shape")),
            moves => Err(refuse(&format!("moves = \"{moves}\" does not let it lie so"))),
        }
    }

    /// Whether a shape's colours suit the board when its first cell lies on `anchor`, or `None` if
    /// it does not then cover just `cells`, which are as many as its own.
    fn suits(&self, way: &Shape, anchor: Cell, cells: &[Cell]) -> Option<bool> {
        let (board, first) = (self.board(), way.cells()[0]);
        let land = |&cell: &Cell| {
            board.step(anchor, cell - first).filter(|to| cells.binary_search(to).is_ok())
        };
        let mut landed = way.cells().iter().map(land).collect::<Option<Vec<Cell>>>()?;
        let under = landed.iter().map(|&cell| board.colour(board.index(cell)?));
        let suits = way.colours().iter().zip(under).all(|(&own, under)| self.allows(own, under));
        landed.sort_unstable();
        (self.grid().is_shift(anchor - first) && landed == cells).then_some(suits)
    }

    /// The pins that the cells marked with one piece's name stand for: one copy if they are just
    /// enough for one, and otherwise a copy for each connected part.
    pub(crate) fn pins_on(&self, piece: usize, cells: Vec<Cell>) -> Vec<Placed> {
        let is_one = cells.len() == self.pieces[piece].area();
        let parts = if is_one { vec![cells] } else { self.board().components(&cells) };
        parts.into_iter().map(|cells| Placed::new(piece, cells)).collect()
    }
}
