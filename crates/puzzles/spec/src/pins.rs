//! Pieces fixed in place before the search.

use crate::{Cell, Error, Moves, Placed, Puzzle, Shape};

impl Puzzle {
    /// Pins more pieces. Each must be in stock and lie, in a way it may, on free cells of the board.
    pub fn with_pinned(self, pins: impl IntoIterator<Item = Placed>) -> Result<Self, Error> {
        self.pin(pins).map_err(|(_, error)| error)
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
        let mut under = Vec::with_capacity(pin.cells.len());
        for &cell in &pin.cells {
            let index = board.require(cell).map_err(|error| refuse(error.cause()))?;
            if std::mem::replace(&mut taken[index], true) {
                return Err(refuse(&format!("{} is covered twice", self.grid().show(cell))));
            }
            under.push(board.colour(index));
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
        let outline = Shape::new(self.grid(), pin.cells.iter().copied())?;
        let ways = |moves| {
            let all = piece.shape().orientations(moves).into_iter();
            all.filter(|way| way.cells() == outline.cells()).collect::<Vec<_>>()
        };
        let suits =
            |way: &Shape| way.colours().iter().zip(&under).all(|(&a, &b)| self.allows(a, b));
        match ways(piece.moves()) {
            allowed if allowed.iter().any(suits) => Ok(()),
            allowed if !allowed.is_empty() => Err(refuse("its colours do not suit these cells")),
            _ if ways(Moves::Reflect).is_empty() => Err(refuse("these cells are not its shape")),
            _ => Err(refuse(&format!("moves = \"{}\" does not let it lie so", piece.moves()))),
        }
    }

    /// The pins that the cells marked with one piece's name stand for: one copy if they are just
    /// enough for one, and otherwise a copy for each connected part.
    pub(crate) fn pins_on(&self, piece: usize, cells: Vec<Cell>) -> Vec<Placed> {
        let is_one = cells.len() == self.pieces[piece].area();
        let parts = if is_one { vec![cells] } else { self.grid().components(&cells) };
        parts.into_iter().map(|cells| Placed::new(piece, cells)).collect()
    }
}
