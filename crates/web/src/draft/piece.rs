//! A piece of a draft.

use polycover_api::spec::{Error, Grid, Piece, Shape, Stock};
use serde::{Deserialize, Serialize};

use super::{Mark, at, cell};
use crate::fault::Fault;

/// All but the cells is text, so that what was typed is judged as a file's would be.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub(crate) struct DraftPiece {
    name: String,
    count: String,
    moves: String,
    cost: String,
    /// Such as `1, 2x3`: every copy may join group 1, and up to 3 group 2.
    #[serde(default)]
    groups: String,
    cells: Vec<Mark>,
}

pub(crate) fn marks(shape: &Shape) -> Vec<Mark> {
    let colour = |index: usize| shape.colours().get(index).copied().flatten();
    let mark = |(index, &cell)| Mark { at: at(cell), colour: colour(index), ..Mark::default() };
    shape.cells().iter().enumerate().map(mark).collect()
}

/// What a file calls a count, the page calls a stock.
pub(crate) fn stock(text: &str) -> Result<Stock, Error> {
    text.parse().map_err(|error: Error| Error::new(error.cause().replacen("a count", "a stock", 1)))
}

fn group(text: &str) -> Option<(u32, Option<u64>)> {
    Some(match text.split_once(['x', '×']) {
        Some((group, copies)) => (group.trim().parse().ok()?, Some(copies.trim().parse().ok()?)),
        None => (text.trim().parse().ok()?, None),
    })
}

impl DraftPiece {
    pub(crate) fn new(piece: &Piece) -> Self {
        let group = |&(group, copies): &(u32, Option<u64>)| match copies {
            Some(copies) => format!("{group}x{copies}"),
            None => group.to_string(),
        };
        Self {
            name: piece.name().into(),
            count: piece.stock().to_string(),
            moves: piece.moves().to_string(),
            cost: piece.cost().to_string(),
            groups: piece.groups().iter().map(group).collect::<Vec<_>>().join(", "),
            cells: marks(piece.shape()),
        }
    }

    pub(super) fn area(&self) -> usize {
        self.cells.len()
    }

    pub(super) fn blame(&self, number: usize, error: Error) -> Fault {
        Fault::new(format!("piece `{}`: {error}", self.name)).about_piece(number)
    }

    pub(crate) fn piece(&self, grid: Grid) -> Result<Piece, Error> {
        let cells = self.cells.iter().map(|mark| Ok((cell(grid, mark.at)?, mark.colour)));
        let shape = Shape::coloured(grid, cells.collect::<Result<Vec<_>, Error>>()?)?;
        let cost = self.cost.trim().parse().map_err(|_| Error::new("a cost is a whole number"))?;
        let groups = self.groups.split(',').filter(|text| !text.trim().is_empty()).map(group);
        let groups = groups.collect::<Option<Vec<_>>>().ok_or_else(|| {
            Error::new("groups are numbers with commas between them; 2x3 is 3 copies in group 2")
        })?;
        let piece = Piece::new(&*self.name, shape).with_cost(cost).with_groups(groups);
        Ok(piece.with_stock(stock(&self.count)?).with_moves(self.moves.parse()?))
    }
}
