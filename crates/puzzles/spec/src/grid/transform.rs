//! Rotations and reflections.

use std::sync::OnceLock;

use super::lattice::{Lattice, Matrix, Point, minus, plus, repeated};
use super::{Cell, Grid};

/// A rotation or reflection of a grid about a fixed point. See [`Grid::transforms`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Transform {
    grid: Grid,
    /// The image of each of the grid's shifts.
    shifts: [Cell; 3],
    /// The image of each home.
    homes: &'static [Cell],
    mirrors: bool,
}

impl Transform {
    /// Where it takes a cell. Coordinates may come out negative.
    #[inline]
    pub fn apply(&self, cell: Cell) -> Cell {
        let ([layers, rows, columns], home) = self.grid.with_lattice(
            #[inline(always)]
            |lattice| (lattice.split(cell).0, lattice.number(cell)),
        );
        self.homes[home]
            + repeated(self.shifts[0], layers)
            + repeated(self.shifts[1], rows)
            + repeated(self.shifts[2], columns)
    }

    /// Whether it makes mirror images.
    pub fn is_reflection(&self) -> bool {
        self.mirrors
    }
}

/// A rotation or reflection as the table gives it: the matrices to apply, in order.
#[derive(Clone, Default)]
pub(super) struct Product(Vec<&'static Matrix>);

impl Product {
    /// All of a grid's: the identity first, and the rotations before the reflections.
    pub(super) fn all(lattice: &Lattice) -> Vec<Self> {
        let mut all = vec![Self::default()];
        for choices in lattice.turns {
            let with_each = |Self(before): Self| {
                let longer = choices.iter().map(|matrix| Self([&before[..], &[matrix]].concat()));
                [Self(before.clone())].into_iter().chain(longer).collect::<Vec<_>>()
            };
            all = all.into_iter().flat_map(with_each).collect();
        }
        all.sort_by_key(Self::mirrors);
        all
    }

    fn mirrors(&self) -> bool {
        self.0.iter().filter(|matrix| matrix.mirrors()).count() % 2 == 1
    }

    pub(super) fn point(&self, lattice: &Lattice, point: Point) -> Point {
        let arm = minus(point, lattice.pivot);
        plus(lattice.pivot, self.0.iter().fold(arm, |arm, matrix| matrix.apply(arm)))
    }

    pub(super) fn cell(&self, lattice: &Lattice, cell: Cell) -> Cell {
        lattice.cell_at(self.point(lattice, lattice.middle(cell)))
    }
}

/// The point group, in the order of [`Product::all`].
pub(super) fn group(grid: Grid) -> &'static [Transform] {
    static GROUPS: [OnceLock<Vec<Transform>>; Grid::ALL.len()] = [const { OnceLock::new() }; _];
    let lattice = grid.lattice();
    let transform = |product: &Product| {
        let image = |cell| product.cell(lattice, cell);
        Transform {
            grid,
            shifts: lattice.shifts.map(|shift| image(shift) - image(Cell::default())),
            homes: lattice.homes().map(image).collect::<Vec<_>>().leak(),
            mirrors: product.mirrors(),
        }
    };
    GROUPS[grid as usize].get_or_init(|| Product::all(lattice).iter().map(transform).collect())
}
