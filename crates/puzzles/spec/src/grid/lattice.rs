//! What a grid's table holds, and the arithmetic on it.

use super::Cell;
use super::notation::Notation;

/// A point in space as `[z, y, x]`, on a scale at which all centres and corners are whole.
pub(super) type Point = [i32; 3];

/// Everything that differs from one grid to another.
pub(crate) struct Lattice {
    pub(super) name: &'static str,
    /// BurrTools' number for it, or for the solid grid that it is one layer of.
    pub(super) burrtools: Option<u64>,
    pub(super) is_flat: bool,
    /// Whether a cell is a ball. Its corners then only frame it in its layer.
    pub(super) is_round: bool,
    pub(super) notation: Notation,
    /// The positions along each side of a block whose size is written `1x1x1`.
    pub(crate) block: i32,
    /// A basis of the shifts. The second stays in its layer, and the third in its row.
    pub(super) shifts: [Cell; 3],
    /// Every cell is one of these, turned and shifted.
    pub(super) tiles: &'static [Tile],
    /// A rotation or reflection applies at most one matrix from each list, from first to last.
    /// Their order here is that of the options of every puzzle.
    pub(super) turns: &'static [&'static [Matrix]],
    /// The point that they leave in place.
    pub(super) pivot: Point,
    /// A shape is its own mirror image, though no rotation of the grid shows it, when its cells
    /// agree in one of these sums of their layer, row and column.
    pub(super) mirror_planes: &'static [[i32; 3]],
    /// How far a point moves with one layer, one row and one column. A row moves no z, and a
    /// column only x.
    pub(super) strides: [Point; 3],
    /// The length of one step in z, y and x, such that a cell seen from above has an area near 1.
    pub(super) units: [f64; 3],
    /// On that scale, the length that people measure the cells by.
    pub(super) cell_size: f64,
}

/// One kind of cell.
pub(super) struct Tile {
    pub(super) cell: Cell,
    /// A point inside it that turns as it does.
    pub(super) middle: Point,
    /// The steps to its neighbours.
    pub(super) steps: &'static [Cell],
    /// The corners of its convex solid.
    pub(super) corners: &'static [Point],
}

/// An integer matrix on points, and a number that divides every result exactly.
pub(super) struct Matrix(pub(super) [Point; 3], pub(super) i32);

impl Matrix {
    pub(super) fn apply(&self, point: Point) -> Point {
        self.0.map(|row| dot(row, point) / self.1)
    }

    pub(super) fn mirrors(&self) -> bool {
        dot(self.0[0], cross(self.0[1], self.0[2])) < 0
    }
}

pub(super) fn dot(a: Point, b: Point) -> i32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

pub(super) fn cross(a: Point, b: Point) -> Point {
    [(1, 2), (2, 0), (0, 1)].map(|(i, j)| a[i] * b[j] - a[j] * b[i])
}

pub(super) fn plus(a: Point, b: Point) -> Point {
    [0, 1, 2].map(|axis| a[axis] + b[axis])
}

pub(super) fn minus(a: Point, b: Point) -> Point {
    [0, 1, 2].map(|axis| a[axis] - b[axis])
}

#[inline]
pub(super) fn repeated(step: Cell, times: i32) -> Cell {
    Cell::new(step.layer * times, step.row * times, step.column * times)
}

impl Lattice {
    /// The box at the origin that shifts can take every position into, in just one way.
    #[inline]
    fn home_box(&self) -> Cell {
        Cell::new(self.shifts[0].layer, self.shifts[1].row, self.shifts[2].column)
    }

    /// A position as so many of each shift, and a home in that box.
    #[inline(always)]
    pub(super) fn split(&self, mut cell: Cell) -> ([i32; 3], Cell) {
        let sides = self.home_box();
        let layers = cell.layer.div_euclid(sides.layer);
        cell = cell - repeated(self.shifts[0], layers);
        let rows = cell.row.div_euclid(sides.row);
        cell = cell - repeated(self.shifts[1], rows);
        let columns = cell.column.div_euclid(sides.column);
        ([layers, rows, columns], cell - repeated(self.shifts[2], columns))
    }

    /// Every position that is its own home, in reading order.
    pub(super) fn homes(&self) -> impl Iterator<Item = Cell> + use<> {
        let Cell { layer, row, column } = self.home_box();
        (0..layer * row * column)
            .map(move |n| Cell::new(n / column / row, n / column % row, n % column))
    }

    /// Where the home of a position stands in [`Lattice::homes`].
    #[inline(always)]
    pub(super) fn number(&self, cell: Cell) -> usize {
        let (sides, (_, home)) = (self.home_box(), self.split(cell));
        ((home.layer * sides.row + home.row) * sides.column + home.column) as usize
    }

    /// How far every point moves with a shift.
    pub(super) fn stride(&self, Cell { layer, row, column }: Cell) -> Point {
        [0, 1, 2].map(|axis| dot(self.strides.map(|stride| stride[axis]), [layer, row, column]))
    }

    /// The middle of a cell. One that is no shift of a listed tile has it where the first does.
    pub(super) fn middle(&self, cell: Cell) -> Point {
        let is_alike = |tile: &&Tile| self.split(cell - tile.cell).1 == Cell::default();
        let tile = self.tiles.iter().find(is_alike).unwrap_or(&self.tiles[0]);
        plus(tile.middle, self.stride(cell - tile.cell))
    }

    /// The inverse of [`Lattice::middle`].
    pub(super) fn cell_at(&self, middle: Point) -> Cell {
        let mut rest = minus(middle, self.tiles[0].middle);
        let [layer, row, column] = [0, 1, 2].map(|axis| {
            let times = rest[axis].div_euclid(self.strides[axis][axis]);
            rest = minus(rest, self.strides[axis].map(|length| length * times));
            times
        });
        self.tiles[0].cell + Cell::new(layer, row, column)
    }
}
