//! The form of a piece, wherever it lies.

use std::fmt;

use crate::drawing::Region;
use crate::{Board, Cell, Error, Grid, Moves, Transform};

/// The colour of a cell: the character that stands for it in a file, or `None` for neutral.
pub type Colour = Option<char>;

/// Some cells, perhaps coloured and not always connected.
///
/// A shape is kept slid into the corner, so two are equal when a shift carries one to the other.
/// It prints as it is drawn in a puzzle file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shape {
    grid: Grid,
    cells: Vec<Cell>,
    /// One for each cell, or empty when all are neutral.
    colours: Vec<Colour>,
}

impl Shape {
    /// A neutral shape. It must have a cell, and none twice.
    pub fn new(grid: Grid, cells: impl IntoIterator<Item = Cell>) -> Result<Self, Error> {
        Self::coloured(grid, cells.into_iter().map(|cell| (cell, None)))
    }

    /// A shape with a colour for each cell.
    pub fn coloured(
        grid: Grid,
        cells: impl IntoIterator<Item = (Cell, Colour)>,
    ) -> Result<Self, Error> {
        let cells: Vec<(Cell, Colour)> = cells.into_iter().collect();
        if cells.is_empty() {
            return Err(Error::new("the shape is empty: it needs at least one cell"));
        }
        Region::of_cells(grid, cells.iter().map(|&(cell, _)| cell).collect())?;
        cells.iter().try_for_each(|&(_, colour)| check_colour(colour))?;
        Ok(Self::cornered(grid, cells))
    }

    /// Reads a size such as `2x3`, or a drawing.
    pub fn parse(grid: Grid, text: &str) -> Result<Self, Error> {
        let region = Region::parse(grid, text, false).map_err(|(_, error)| error)?;
        Self::new(grid, region.cells)
    }

    /// The shape of cells that are known to be distinct, within the limits and at least one.
    pub(crate) fn cornered(grid: Grid, mut cells: Vec<(Cell, Colour)>) -> Self {
        cells.sort_unstable();
        let (corner, _) = Cell::bounds(cells.iter().map(|&(cell, _)| cell)).unwrap_or_default();
        let corner = corner - grid.home(corner);
        let mut colours = Vec::new();
        if cells.iter().any(|(_, colour)| colour.is_some()) {
            colours.extend(cells.iter().map(|&(_, colour)| colour));
        }
        Self { grid, cells: cells.iter().map(|&(cell, _)| cell - corner).collect(), colours }
    }

    /// The grid it is made on.
    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// Its cells in reading order. There is at least one.
    #[inline]
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The colour of each cell, or nothing at all when every cell is neutral.
    #[inline]
    pub fn colours(&self) -> &[Colour] {
        &self.colours
    }

    /// Whether it is all in one part.
    pub fn is_connected(&self) -> bool {
        self.grid.components(&self.cells).len() == 1
    }

    /// Its image under a rotation or reflection of its own grid.
    #[must_use]
    pub fn transformed(&self, transform: &Transform) -> Self {
        let colours = self.colours.iter().copied().chain(std::iter::repeat(None));
        let cells = self.cells.iter().map(|&cell| transform.apply(cell));
        Self::cornered(self.grid, cells.zip(colours).collect())
    }

    /// Each different way that `moves` lets it lie, itself first. Colours tell ways apart.
    pub fn orientations(&self, moves: Moves) -> Vec<Self> {
        let mut found = Vec::new();
        for image in self.images(moves) {
            if !found.contains(&image) {
                found.push(image);
            }
        }
        found
    }

    /// The least of its orientations, which is the same for all of them.
    #[must_use]
    pub fn canonical(&self, moves: Moves) -> Self {
        self.images(moves).min().expect("the identity is always allowed")
    }

    fn images(&self, moves: Moves) -> impl Iterator<Item = Self> {
        self.grid.transforms_of(&self.cells, moves).iter().map(|turn| self.transformed(turn))
    }

    /// A board of just these cells, for laying text out on them.
    pub(crate) fn to_board(&self) -> Board {
        let (_, last) = Cell::bounds(self.cells.iter().copied()).unwrap_or_default();
        let size = last + Cell::new(1, 1, 1);
        let region = Region { cells: self.cells.clone(), optional: Vec::new(), size };
        Board::from_region(self.grid, region)
    }
}

pub(crate) fn check_colour(colour: Colour) -> Result<(), Error> {
    match colour {
        Some(c) if !c.is_alphanumeric() => {
            Err(Error::new(format!("a colour is a letter or a digit, not `{c}`")))
        }
        _ => Ok(()),
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_board().fmt(f)
    }
}
