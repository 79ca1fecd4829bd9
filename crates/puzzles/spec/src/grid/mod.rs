//! The grids. A new one is an entry in `tables.rs` and a variant of [`Grid`].

mod cell;
mod geometry;
mod lattice;
mod notation;
mod sites;
mod stacking;
mod tables;
mod transform;
mod voxels;

use std::fmt;
use std::str::FromStr;

pub use cell::Cell;
pub use geometry::Face;
use lattice::Lattice;
use sites::{Site, sites};
pub(crate) use stacking::Stacking;
pub use transform::Transform;

use crate::{Error, Moves, limits};

/// The kind of cell that a puzzle is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Grid {
    /// Squares, for polyominoes.
    Square,
    /// Cubes, for polycubes.
    Cube,
    /// Hexagons with a corner at the top, for polyhexes.
    Hex,
    /// Triangles that point down and up in turn, for polyiamonds.
    Triangle,
    /// Triangular prisms: layers of triangles.
    Prism,
    /// Packed spheres, in square layers that each rest in the hollows of the one before.
    Sphere,
    /// Cubes cut into 24 tetrahedra, for rhombic dodecahedra and their kin.
    Rhombic,
    /// Regular tetrahedra, and octahedra cut into eight.
    TetraOcta,
}

impl Grid {
    /// Every grid.
    pub const ALL: &[Grid] = &[
        Grid::Square,
        Grid::Cube,
        Grid::Hex,
        Grid::Triangle,
        Grid::Prism,
        Grid::Sphere,
        Grid::Rhombic,
        Grid::TetraOcta,
    ];

    #[inline]
    pub(crate) fn lattice(self) -> &'static Lattice {
        self.with_lattice(|lattice| lattice)
    }

    /// Each grid gets its own copy of `work`, in which the table's numbers are constants. Placing
    /// pieces would otherwise divide by them for every cell.
    #[inline(always)]
    fn with_lattice<T>(self, work: impl Fn(&'static Lattice) -> T) -> T {
        match self {
            Grid::Square => work(&tables::SQUARE),
            Grid::Cube => work(&tables::CUBE),
            Grid::Hex => work(&tables::HEX),
            Grid::Triangle => work(&tables::TRIANGLE),
            Grid::Prism => work(&tables::PRISM),
            Grid::Sphere => work(&tables::SPHERE),
            Grid::Rhombic => work(&tables::RHOMBIC),
            Grid::TetraOcta => work(&tables::TETRA_OCTA),
        }
    }

    #[inline]
    fn site(self, cell: Cell) -> Option<&'static Site> {
        sites(self)[self.with_lattice(
            #[inline(always)]
            |lattice| lattice.number(cell),
        )]
        .as_ref()
    }

    /// Whether cells have only a row and a column.
    #[inline]
    pub fn is_flat(self) -> bool {
        self.lattice().is_flat
    }

    /// Whether there is a cell at a position. On the rhombic and tetra-octa grids most have none.
    #[inline]
    pub fn is_cell(self, cell: Cell) -> bool {
        (cell.layer == 0 || !self.is_flat()) && self.site(cell).is_some()
    }

    /// How pieces move unless told otherwise: a flat piece can be turned over, a solid cannot.
    pub fn default_moves(self) -> Moves {
        if self.is_flat() { Moves::Reflect } else { Moves::Rotate }
    }

    /// The rotations and reflections that `moves` allows: the identity, the other rotations, then
    /// the reflections. [`Moves::Reflect`] gives the grid's whole point group.
    pub fn transforms(self, moves: Moves) -> &'static [Transform] {
        let group = transform::group(self);
        match moves {
            Moves::Fixed => &group[..1],
            Moves::Rotate => &group[..group.len() / 2],
            Moves::Reflect => group,
        }
    }

    /// The same for a shape with these cells. Spheres in one hexagonal layer can be turned into
    /// their mirror image by hand, so for them rotating allows the reflections too.
    pub fn transforms_of(self, cells: &[Cell], moves: Moves) -> &'static [Transform] {
        let lies_in = |&plane: &[i32; 3]| {
            let level = |cell: &Cell| lattice::dot(plane, [cell.layer, cell.row, cell.column]);
            cells.iter().all(|cell| level(cell) == level(&cells[0]))
        };
        let flips = moves == Moves::Rotate && self.lattice().mirror_planes.iter().any(lies_in);
        self.transforms(if flips { Moves::Reflect } else { moves })
    }

    /// The cells that share an edge or a face with `cell`, or the spheres that touch it.
    /// On a flat grid, neighbour `i` lies across the edge from corner `i` of [`Grid::polygon`].
    #[inline]
    pub fn neighbours(self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.site(cell).map_or(&[][..], |site| &site.steps).iter().map(move |&step| cell + step)
    }

    /// Whether adding `step` to every cell slides a shape without changing it.
    /// On the triangle grid half of all steps do not.
    #[inline]
    pub fn is_shift(self, step: Cell) -> bool {
        self.with_lattice(
            #[inline(always)]
            |it| (step.layer == 0 || !it.is_flat) && it.number(step) == 0,
        )
    }

    /// Three shifts whose sums are all the others. The second stays in its layer and the third in
    /// its row. On a flat grid the first does not apply.
    pub fn shifts(self) -> [Cell; 3] {
        self.lattice().shifts
    }

    /// The position nearest the origin, with no negative coordinate, that a shift takes this one
    /// to: the least layer, then the least row, then the least column.
    #[inline]
    pub fn home(self, cell: Cell) -> Cell {
        self.with_lattice(
            #[inline(always)]
            |lattice| lattice.split(cell).1,
        )
    }

    /// The cells that are their own [`home`](Grid::home). Every cell is a shift of one of them.
    pub fn homes(self) -> impl Iterator<Item = Cell> {
        self.lattice().homes().filter(move |&cell| self.is_cell(cell))
    }

    /// Refuses a position at which there is no cell.
    pub(crate) fn require(self, cell: Cell) -> Result<(), Error> {
        if self.is_cell(cell) {
            return Ok(());
        }
        let steps = (1..=self.lattice().block).flat_map(|far| [far, -far]);
        let mut near = steps.flat_map(|far| [Cell::flat(0, far), Cell::flat(far, 0)]);
        let hint = near.find(|&step| self.is_cell(cell + step));
        let hint = hint.map(|step| format!("; there is one at {}", self.show(cell + step)));
        let (cell, hint) = (self.show(cell), hint.unwrap_or_default());
        Err(Error::new(format!("the {self} grid has no cell at {cell}{hint}")))
    }

    /// The cell written `[row, column]`, or `[layer, row, column]` on a solid grid.
    pub fn cell(self, coordinates: &[i64]) -> Result<Cell, Error> {
        if coordinates.iter().any(|value| value.unsigned_abs() > limits::CELLS as u64) {
            return Err(Error::new(format!("a coordinate is past the limit of {}", limits::CELLS)));
        }
        match (coordinates, self.is_flat()) {
            (&[row, column], true) => Ok(Cell::flat(row as i32, column as i32)),
            (&[layer, row, column], false) => {
                Ok(Cell::new(layer as i32, row as i32, column as i32))
            }
            (_, true) => Err(Error::new(format!("a cell of the {self} grid is [row, column]"))),
            (_, false) => {
                Err(Error::new(format!("a cell of the {self} grid is [layer, row, column]")))
            }
        }
    }

    /// A cell as files, JSON and messages write it: `[2, 5]`, or `[0, 2, 5]` on a solid grid.
    pub fn show(self, cell: Cell) -> impl fmt::Display {
        let Cell { layer, row, column } = cell;
        fmt::from_fn(move |f| match self.is_flat() {
            true => write!(f, "[{row}, {column}]"),
            false => write!(f, "[{layer}, {row}, {column}]"),
        })
    }

    /// A list of cells as files and JSON write it.
    pub(crate) fn show_all(self, cells: &[Cell]) -> impl fmt::Display {
        fmt::from_fn(move |f| {
            f.write_str("[")?;
            for (index, &cell) in cells.iter().enumerate() {
                write!(f, "{}{}", if index == 0 { "" } else { ", " }, self.show(cell))?;
            }
            f.write_str("]")
        })
    }

    /// Splits cells into their connected parts, each in reading order.
    pub fn components(self, cells: &[Cell]) -> Vec<Vec<Cell>> {
        let mut left: rustc_hash::FxHashSet<Cell> = cells.iter().copied().collect();
        let mut parts = Vec::new();
        for &start in cells {
            if left.remove(&start) {
                let (mut part, mut next) = (vec![start], 0);
                while let Some(&cell) = part.get(next) {
                    part.extend(self.neighbours(cell).filter(|near| left.remove(near)));
                    next += 1;
                }
                part.sort_unstable();
                parts.push(part);
            }
        }
        parts
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.lattice().name)
    }
}

impl FromStr for Grid {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let names: Vec<&str> = Grid::ALL.iter().map(|grid| grid.lattice().name).collect();
        let index = names.iter().position(|known| known.eq_ignore_ascii_case(name.trim()));
        index.map(|index| Grid::ALL[index]).ok_or_else(|| Error::unknown("grid", name, &names))
    }
}
