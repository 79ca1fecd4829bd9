//! Boards that are more than one flat region: several trays, and edges that are joined.

use std::fmt;
use std::str::FromStr;

use crate::drawing::{Region, check_box};
use crate::{Board, Cell, Error, Grid};

/// Which opposite edges of a board are joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Wrap {
    /// The last column adjoins the first: a cylinder.
    Columns,
    /// The last row adjoins the first: a cylinder on its side.
    Rows,
    /// Both do: a torus.
    Both,
}

const WRAP_NAMES: [&str; 3] = ["columns", "rows", "both"];

impl Wrap {
    /// Every way to wrap.
    pub const ALL: &[Wrap] = &[Wrap::Columns, Wrap::Rows, Wrap::Both];

    /// Whether boards on this grid can wrap.
    pub fn suits(grid: Grid) -> bool {
        [Grid::Square, Grid::Cube, Grid::Hex, Grid::Triangle].contains(&grid)
    }
}

impl fmt::Display for Wrap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(WRAP_NAMES[*self as usize])
    }
}

impl FromStr for Wrap {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self, Error> {
        let found = WRAP_NAMES.iter().position(|name| name.eq_ignore_ascii_case(word.trim()));
        found.map(|at| Self::ALL[at]).ok_or_else(|| Error::unknown("wrap", word, &WRAP_NAMES))
    }
}

/// A part of a board that no piece can leave. Most boards are a single one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tray {
    origin: Cell,
    size: Cell,
    /// The length of a row, if columns wrap.
    around: Option<i32>,
    /// The step that leads back to the same row, if rows wrap.
    down: Option<Cell>,
    /// The column in which each row starts. Empty when all start at the origin.
    starts: Vec<i32>,
}

impl Tray {
    pub(crate) fn new(origin: Cell, size: Cell) -> Self {
        Self { origin, size, around: None, down: None, starts: Vec::new() }
    }

    /// Where its own `[0, 0]` lies on the board.
    pub fn origin(&self) -> Cell {
        self.origin
    }

    /// The number of layers, rows and columns in its box.
    pub fn size(&self) -> Cell {
        self.size
    }

    /// The steps that go once round it: none, one on a cylinder and two on a torus.
    pub fn periods(&self) -> impl Iterator<Item = Cell> + use<> {
        self.around.map(|columns| Cell::flat(0, columns)).into_iter().chain(self.down)
    }

    /// The position that a cell of the unrolled grid falls on. It may be off the board.
    #[inline]
    pub fn fold(&self, mut cell: Cell) -> Cell {
        if let Some(down) = self.down {
            let turns = cell.row.div_euclid(down.row);
            cell = cell - Cell::flat(turns * down.row, turns * down.column);
        }
        if let Some(around) = self.around {
            let start = self.starts.get(cell.row as usize).copied().unwrap_or(self.origin.column);
            cell.column = start + (cell.column - start).rem_euclid(around);
        }
        cell
    }

    #[inline]
    fn spans(&self, cell: Cell) -> bool {
        (0..self.size.column).contains(&(cell.column - self.origin.column))
    }

    /// The same tray with its edges joined. `cells` are its own, in reading order.
    fn wrapped(&self, grid: Grid, wrap: Wrap, cells: &[Cell]) -> Result<Self, Error> {
        let mut tray = Self::new(self.origin, self.size);
        let (mut around, mut down) = (self.size.column, Cell::flat(self.size.row, 0));
        if matches!(grid, Grid::Hex | Grid::Triangle) {
            let refuse = |what| Err(Error::new(format!("on the {grid} grid a board {what}")));
            let rows: Vec<&[Cell]> = cells.chunk_by(|a, b| a.row == b.row).collect();
            let length = |row: &[Cell]| row[row.len() - 1].column - row[0].column + 1;
            around = rows.first().map_or(0, |row| length(row));
            if rows.len() != down.row as usize || rows.iter().any(|row| length(row) != around) {
                return refuse("wraps only if all its rows are equally long");
            }
            tray.starts = rows.iter().map(|row| row[0].column).collect();
            let slants = tray.starts.windows(2).map(|pair| pair[1] - pair[0]);
            let slant = slants.clone().next().unwrap_or(i32::from(grid == Grid::Triangle));
            let is_straight = slant.abs() <= 1 && { slants }.all(|other| other == slant);
            down.column = slant.signum() * down.row;
            if wrap != Wrap::Columns && !(is_straight && grid.is_shift(down)) {
                return refuse("wraps its rows only if it is a parallelogram");
            }
            if wrap != Wrap::Rows && !grid.is_shift(Cell::flat(0, around)) {
                return refuse("wraps its columns only if each row has an even length");
            }
        }
        tray.around = (wrap != Wrap::Rows).then_some(around);
        tray.down = (wrap != Wrap::Columns).then_some(down);
        Ok(tray)
    }
}

impl Board {
    /// Several boards as the trays of one. They stand side by side from the left, with a gap
    /// between them, and their cells take the coordinates of the whole. All must wrap alike.
    pub fn of_trays(trays: impl IntoIterator<Item = Board>) -> Result<Self, Error> {
        Self::join(trays.into_iter().map(Ok))
    }

    /// As [`Board::of_trays`], but a tray is made only when those before it are within the limit.
    pub(crate) fn join(parts: impl Iterator<Item = Result<Board, Error>>) -> Result<Self, Error> {
        let mut parts = parts.peekable();
        let first =
            parts.next().ok_or_else(|| Error::new("there is no tray: give at least one"))??;
        if parts.peek().is_none() {
            return Ok(first);
        }
        let (grid, wrap) = (first.grid(), first.wrap());
        let (mut whole, mut trays) = (Region::default(), Vec::new());
        let (mut colours, mut labels) = (Vec::new(), Vec::new());
        for part in [Ok(first)].into_iter().chain(parts) {
            let part = part?;
            if (grid, wrap) != (part.grid(), part.wrap()) {
                return Err(Error::new("all trays must be on one grid, and wrap alike"));
            }
            // Triangles two columns apart still share a corner.
            let gap = if matches!(grid, Grid::Square | Grid::Cube) { 1 } else { 2 };
            let mut origin =
                Cell::flat(0, if trays.is_empty() { 0 } else { whole.size.column + gap });
            while !grid.is_shift(origin) {
                origin.column += 1;
            }
            (_, whole.size) = Cell::bounds([whole.size, origin + part.size()]).unwrap_or_default();
            check_box([whole.size.layer, whole.size.row, whole.size.column].map(i64::from))?;
            trays.extend(part.trays.iter().map(|tray| Tray::new(origin + tray.origin, tray.size)));
            for (index, &cell) in part.cells().iter().enumerate() {
                whole.cells.push(origin + cell);
                whole.optional.extend(part.is_optional(index).then_some(origin + cell));
                colours.extend(part.colour(index).map(|colour| (origin + cell, colour)));
            }
            let open = part.labels().iter().filter(|(cell, _)| part.index(*cell).is_some());
            labels.extend(open.map(|(cell, label)| (origin + *cell, label.clone())));
        }
        whole.cells.sort_unstable();
        let mut board = Self::checked(grid, whole)?.with_colours(colours)?.with_labels(labels)?;
        board.trays = trays;
        wrap.into_iter().try_fold(board, Self::with_wrap)
    }

    /// Joins opposite edges of each tray. On squares and cubes those are the edges of its box,
    /// margins included.
    pub fn with_wrap(mut self, wrap: Wrap) -> Result<Self, Error> {
        let grid = self.grid();
        if !Wrap::suits(grid) {
            return Err(Error::new(format!("a board on the {grid} grid cannot wrap")));
        }
        let trays = self.trays.iter().zip(self.cells_by_tray());
        let trays = trays.map(|(tray, cells)| tray.wrapped(grid, wrap, &cells));
        self.trays = trays.collect::<Result<_, _>>()?;
        Ok(self)
    }

    /// Which of its edges are joined.
    pub fn wrap(&self) -> Option<Wrap> {
        match (self.trays[0].around, self.trays[0].down) {
            (None, None) => None,
            (Some(_), None) => Some(Wrap::Columns),
            (None, Some(_)) => Some(Wrap::Rows),
            (Some(_), Some(_)) => Some(Wrap::Both),
        }
    }

    /// Its trays from the left. There is at least one.
    pub fn trays(&self) -> &[Tray] {
        &self.trays
    }

    /// Whether it is one tray that does not wrap, so that a step is a plain sum.
    #[inline]
    pub fn is_plain(&self) -> bool {
        self.trays.len() == 1 && self.wrap().is_none()
    }

    /// The number of the tray that a cell is in. For a position in a gap, the one to its left.
    #[inline]
    pub fn tray_of(&self, cell: Cell) -> usize {
        self.trays[1..].partition_point(|tray| tray.origin.column <= cell.column)
    }

    /// The cells of each tray, in reading order.
    pub fn cells_by_tray(&self) -> Vec<Vec<Cell>> {
        let mut cells = vec![Vec::new(); self.trays.len()];
        self.cells().iter().for_each(|&cell| cells[self.tray_of(cell)].push(cell));
        cells
    }

    /// One tray's required and optional cells in its own coordinates, as a board that does not wrap.
    ///
    /// # Panics
    ///
    /// If there is no tray of this number.
    pub fn tray(&self, number: usize) -> Board {
        let Tray { origin, size, .. } = self.trays[number];
        let lines = (0..size.layer * size.row).map(|line| (line / size.row, line % size.row));
        let positions = lines.flat_map(|(layer, row)| {
            (0..size.column).map(move |column| Cell::new(layer, row, column))
        });
        let cells: Vec<Cell> = positions.filter(|&at| self.index(origin + at).is_some()).collect();
        let is_optional = |&at: &Cell| self.index(origin + at).is_some_and(|i| self.is_optional(i));
        let optional: Vec<Cell> = cells.iter().copied().filter(is_optional).collect();
        let tray = Self::from_region(self.grid(), Region { cells, optional: Vec::new(), size });
        tray.with_optional(optional).expect("they are among its cells")
    }

    /// The cell of the same tray that a step leads to, going round where the board wraps.
    #[inline]
    pub fn step(&self, from: Cell, step: Cell) -> Option<Cell> {
        let tray = &self.trays[self.tray_of(from)];
        Some(tray.fold(from + step)).filter(|&to| tray.spans(to) && self.index(to).is_some())
    }

    /// The positions of [`Grid::neighbours`], in the same order, going round where the board wraps.
    /// Some may be off the board.
    #[inline]
    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let tray = &self.trays[self.tray_of(cell)];
        self.grid().neighbours(cell).map(|near| tray.fold(near))
    }

    /// Splits cells into the parts that are connected on this board, each in reading order.
    pub(crate) fn components(&self, cells: &[Cell]) -> Vec<Vec<Cell>> {
        let mut left: rustc_hash::FxHashSet<Cell> = cells.iter().copied().collect();
        let part = |&start: &Cell| {
            let (mut part, mut next) = (vec![left.take(&start)?], 0);
            while let Some(&cell) = part.get(next) {
                part.extend(self.neighbours(cell).filter(|near| left.remove(near)));
                next += 1;
            }
            part.sort_unstable();
            Some(part)
        };
        cells.iter().filter_map(part).collect()
    }
}
