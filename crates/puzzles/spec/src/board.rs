//! The cells to be covered.

use std::fmt;

use crate::drawing::{Region, check_box};
use crate::shape::check_colour;
use crate::{Cell, Colour, Error, Grid, Tray, limits};

/// The cells to be covered. Some may be optional, coloured or labelled. They may lie in
/// several [trays](Board::of_trays), and the board may [wrap](Board::with_wrap).
///
/// Cells keep the coordinates they were given in, margins included, and are numbered in reading
/// order. A board prints as it is drawn in a puzzle file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    grid: Grid,
    size: Cell,
    cells: Vec<Cell>,
    /// For each position in the box: 0, or 1 more than the number of the cell there.
    numbers: Vec<u32>,
    optional: Vec<bool>,
    /// One for each cell, or empty when all are neutral.
    colours: Vec<Colour>,
    /// In reading order. A closed cell keeps its label.
    labels: Vec<(Cell, String)>,
    /// From the left. There is at least one.
    pub(crate) trays: Vec<Tray>,
}

impl Board {
    /// A board of cells that must all be covered. No coordinate may be negative.
    pub fn new(grid: Grid, cells: impl IntoIterator<Item = Cell>) -> Result<Self, Error> {
        let mut region = Region::of_cells(grid, cells.into_iter().collect())?;
        let (low, high) = Cell::bounds(region.cells.iter().copied()).unwrap_or_default();
        if low.layer.min(low.row).min(low.column) < 0 {
            return Err(Error::new("a board's cells are counted from 0, and cannot be negative"));
        }
        region.size = high + Cell::new(1, 1, 1);
        check_box([region.size.layer, region.size.row, region.size.column].map(i64::from))?;
        Self::checked(grid, region)
    }

    /// Reads a size such as `6x10` or `3x4x5`, or a drawing.
    pub fn parse(grid: Grid, text: &str) -> Result<Self, Error> {
        let region = Region::parse(grid, text, true).map_err(|(_, error)| error)?;
        Self::checked(grid, region)
    }

    pub(crate) fn checked(grid: Grid, region: Region) -> Result<Self, Error> {
        if region.cells.is_empty() {
            return Err(Error::new("the board is empty: give a size, or draw its cells with `#`"));
        }
        let optional = region.optional.clone();
        Self::from_region(grid, region).with_optional(optional)
    }

    pub(crate) fn from_region(grid: Grid, Region { cells, size, .. }: Region) -> Self {
        let mut numbers = vec![0; (size.layer * size.row * size.column) as usize];
        for (number, &cell) in (1..).zip(&cells) {
            numbers[position(size, cell).expect("a region's cells lie in its box")] = number;
        }
        let optional = vec![false; cells.len()];
        let (colours, labels, trays) =
            (Vec::new(), Vec::new(), vec![Tray::new(Cell::default(), size)]);
        Self { grid, size, cells, numbers, optional, colours, labels, trays }
    }

    /// Widens the box to at least so many layers, rows and columns, as a margin in a drawing does.
    /// That moves a seam and the next tray, so it must come before there are any. Grids whose
    /// drawings have no margin, such as hexagons, keep their box.
    pub fn with_size(self, size: Cell) -> Result<Self, Error> {
        if !self.is_plain() {
            return Err(Error::new("only a single tray that does not wrap can be widened"));
        }
        if !self.grid.lattice().is_boxed() {
            return Ok(self);
        }
        let (_, mut size) = Cell::bounds([self.size, size]).unwrap_or_default();
        size.layer = if self.grid.is_flat() { 1 } else { size.layer };
        check_box([size.layer, size.row, size.column].map(i64::from))?;
        let Self { grid, cells, optional, colours, labels, .. } = self;
        let wider = Self::from_region(grid, Region { cells, optional: Vec::new(), size });
        Ok(Self { optional, colours, labels, ..wider })
    }

    /// Lets these cells stay empty.
    pub fn with_optional(mut self, cells: impl IntoIterator<Item = Cell>) -> Result<Self, Error> {
        for cell in cells {
            let index = self.require(cell)?;
            self.optional[index] = true;
        }
        Ok(self)
    }

    /// Colours cells. A colour is a letter or a digit.
    pub fn with_colours(
        mut self,
        colours: impl IntoIterator<Item = (Cell, char)>,
    ) -> Result<Self, Error> {
        for (cell, colour) in colours {
            let index = self.require(cell)?;
            check_colour(Some(colour))?;
            self.colours.resize(self.cells.len(), None);
            self.colours[index] = Some(colour);
        }
        Ok(self)
    }

    /// Labels cells, for [`Puzzle::close`](crate::Puzzle::close). A label is one word.
    pub fn with_labels(
        mut self,
        labels: impl IntoIterator<Item = (Cell, String)>,
    ) -> Result<Self, Error> {
        let mut all: std::collections::BTreeMap<_, _> =
            std::mem::take(&mut self.labels).into_iter().collect();
        for (cell, label) in labels {
            self.require(cell)?;
            let is_word = !label.contains(|c: char| c.is_whitespace() || c.is_control());
            if !is_word
                || label == "."
                || !(1..=limits::NAME_CHARS).contains(&label.chars().count())
            {
                let label = crate::error::excerpt(&label);
                return Err(Error::new(format!("a label is one short word, not `{label}`")));
            }
            all.insert(cell, label);
        }
        self.labels = all.into_iter().collect();
        Ok(self)
    }

    /// The same board less some cells, which must be in reading order.
    pub(crate) fn without(&self, closed: &[Cell]) -> Self {
        let kept =
            || (0..self.cells.len()).filter(|&i| closed.binary_search(&self.cells[i]).is_err());
        let cells = kept().map(|index| self.cells[index]).collect();
        Self {
            optional: kept().map(|index| self.optional[index]).collect(),
            colours: kept().filter_map(|index| self.colours.get(index).copied()).collect(),
            labels: self.labels.clone(),
            trays: self.trays.clone(),
            ..Self::from_region(self.grid, Region { cells, optional: Vec::new(), size: self.size })
        }
    }

    pub(crate) fn require(&self, cell: Cell) -> Result<usize, Error> {
        let missing = || Error::new(format!("{} is not a cell of the board", self.grid.show(cell)));
        self.index(cell).ok_or_else(missing)
    }

    /// The grid it is made on.
    #[inline]
    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// The number of layers, rows and columns in the box from the origin that holds it.
    pub fn size(&self) -> Cell {
        self.size
    }

    /// Every cell, required or optional, in reading order.
    #[inline]
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// Where a cell stands in [`Board::cells`], or `None` if it is off the board. Constant time.
    #[inline]
    pub fn index(&self, cell: Cell) -> Option<usize> {
        (self.numbers[position(self.size, cell)?] as usize).checked_sub(1)
    }

    /// Whether the cell with this index may stay empty.
    #[inline]
    pub fn is_optional(&self, index: usize) -> bool {
        self.optional[index]
    }

    /// The colour of the cell with this index.
    #[inline]
    pub fn colour(&self, index: usize) -> Colour {
        self.colours.get(index).copied().flatten()
    }

    /// The labelled cells in reading order, with those that have been closed.
    pub fn labels(&self) -> &[(Cell, String)] {
        &self.labels
    }
}

#[inline]
fn position(size: Cell, cell: Cell) -> Option<usize> {
    let inside = (cell.layer as u32) < size.layer as u32
        && (cell.row as u32) < size.row as u32
        && (cell.column as u32) < size.column as u32;
    inside.then(|| ((cell.layer * size.row + cell.row) * size.column + cell.column) as usize)
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.lay_out(|cell| match self.index(cell) {
            Some(index) if self.optional[index] => '?',
            Some(_) => self.grid.lattice().mark(cell),
            None => '.',
        }))
    }
}
