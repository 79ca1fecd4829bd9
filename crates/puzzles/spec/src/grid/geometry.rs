//! Where cells lie in space, for pictures and printing.
//!
//! A point is `[x, y, z]`: x runs along a row, y from row to row and z from layer to layer. Seen
//! from above, with layer 0 at the bottom, y runs down the page; so these axes are left-handed.

use std::sync::OnceLock;

use super::lattice::{Point, cross, dot, minus, plus};
use super::{Cell, Grid};

/// One face of a cell's solid.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Face {
    /// Its corners, clockwise as seen from outside. A corner has the same bits in every cell.
    pub corners: Vec<[f64; 3]>,
    /// The cell on its other side. Above and below a flat grid, that is in layer 1 or -1.
    pub beyond: Cell,
}

/// The form of the cell at one home.
#[derive(Default)]
struct Form {
    /// Its shadow: each corner, and the step across the edge that starts there.
    outline: Vec<(Point, Cell)>,
    faces: Vec<(Vec<Point>, Cell)>,
}

impl Grid {
    /// The corners of a cell as `[x, y]`, clockwise with y downwards. A solid is seen from above,
    /// and a sphere is the square around it. The polygons of one layer tile the plane.
    pub fn polygon(self, cell: Cell) -> Vec<[f64; 2]> {
        let (form, place) = self.form(cell);
        form.outline.iter().map(|&(corner, _)| place(corner)).map(|[x, y, _]| [x, y]).collect()
    }

    /// The cell of the same layer that lies across the edge from each corner of [`Grid::polygon`].
    pub fn beside(self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.form(cell).0.outline.iter().map(move |&(_, step)| cell + step)
    }

    /// The faces of a cell: one for each neighbour, in their order. A flat cell is a slab, whose
    /// bottom and top follow. A sphere has none.
    pub fn faces(self, cell: Cell) -> Vec<Face> {
        let (form, place) = self.form(cell);
        let face = |(corners, step): &(Vec<Point>, Cell)| Face {
            corners: corners.iter().map(|&corner| place(corner)).collect(),
            beyond: cell + *step,
        };
        form.faces.iter().map(face).collect()
    }

    /// The centre of a cell, as `[x, y, z]`: x and y as in [`Grid::polygon`], and z upwards from
    /// layer to layer. These axes are left-handed.
    pub fn centre(self, cell: Cell) -> [f64; 3] {
        let (corners, home) = (self.site(cell).map_or(&[][..], |s| &s.corners), self.home(cell));
        let sum = self.place(corners.iter().copied().fold([0; 3], plus));
        let moved = self.displacement(cell - home);
        [0, 1, 2].map(|axis| moved[axis] + sum[axis] / corners.len().max(1) as f64)
    }

    /// How far a shift moves every point.
    pub fn displacement(self, shift: Cell) -> [f64; 3] {
        self.place(self.lattice().stride(shift))
    }

    /// Whether cells are spheres.
    pub fn is_round(self) -> bool {
        self.lattice().is_round
    }

    /// The length that cells are measured by, on the scale of [`Grid::centre`]: the side of a
    /// square, cube, triangle or prism, the width of a hexagon or sphere, or the side of the cubes
    /// that the rhombic and tetra-octa grids cut up.
    pub fn cell_size(self) -> f64 {
        self.lattice().cell_size
    }

    fn place(self, point: Point) -> [f64; 3] {
        [2, 1, 0].map(|axis| f64::from(point[axis]) * self.lattice().units[axis])
    }

    /// The form of a cell, and where each of its points lies.
    fn form(self, cell: Cell) -> (&'static Form, impl Fn(Point) -> [f64; 3]) {
        static FORMS: [OnceLock<Vec<Form>>; Grid::ALL.len()] = [const { OnceLock::new() }; _];
        let (lattice, home) = (self.lattice(), self.home(cell));
        let forms = FORMS[self as usize]
            .get_or_init(|| lattice.homes().map(|home| Form::of(self, home)).collect());
        let moved = lattice.stride(cell - home);
        (&forms[lattice.number(home)], move |point| self.place(plus(point, moved)))
    }
}

impl Form {
    fn of(grid: Grid, cell: Cell) -> Self {
        let Some(site) = grid.site(cell) else { return Self::default() };
        let reach = -grid.lattice().block..=grid.lattice().block;
        let nearby = reach.clone().flat_map(|row| reach.clone().map(move |c| Cell::flat(row, c)));
        let nearby: Vec<_> = nearby.map(|step| (step, shadow(grid, cell + step))).collect();
        let own = shadow(grid, cell);
        let edge = |(n, &corner): (usize, &Point)| {
            let ends = [corner, own[(n + 1) % own.len()]];
            let shares = |(step, theirs): &&(Cell, Vec<Point>)| {
                *step != Cell::default() && ends.iter().all(|end| theirs.contains(end))
            };
            (corner, nearby.iter().find(shares).expect("a layer tiles the plane").0)
        };
        let outline = own.iter().enumerate().map(edge).collect();
        if grid.is_round() {
            return Self { outline, faces: Vec::new() };
        }
        let lids = [-1, 1].map(|layer| Cell::new(layer, 0, 0));
        let steps = site.steps.iter().chain(lids.iter().filter(|_| grid.is_flat()));
        let face = |&step: &Cell| {
            let mut shared = corners(grid, cell + step);
            shared.retain(|corner| site.corners.contains(corner));
            let inwards = minus(grid.lattice().middle(cell), shared[0]);
            (hull(shared, inwards), step)
        };
        Self { outline, faces: steps.map(face).collect() }
    }
}

fn corners(grid: Grid, cell: Cell) -> Vec<Point> {
    let moved = grid.lattice().stride(cell - grid.home(cell));
    grid.site(cell).iter().flat_map(|site| &site.corners).map(|&at| plus(at, moved)).collect()
}

fn shadow(grid: Grid, cell: Cell) -> Vec<Point> {
    hull(corners(grid, cell).into_iter().map(|[_, y, x]| [0, y, x]).collect(), [-1, 0, 0])
}

/// The corners of the convex polygon around some points in a plane, from the least. They run
/// clockwise for someone who looks through the plane `inwards`.
fn hull(points: Vec<Point>, inwards: Point) -> Vec<Point> {
    let mut hull = Vec::from_iter(points.iter().copied().min());
    while let Some(&from) = hull.last() {
        let outermost = |best: Point, other: Point| {
            let (a, b) = (minus(best, from), minus(other, from));
            let side = dot(cross(a, b), inwards);
            if side < 0 || side == 0 && dot(b, b) > dot(a, a) { other } else { best }
        };
        match points.iter().copied().fold(from, outermost) {
            next if next == hull[0] => break,
            next => hull.push(next),
        }
    }
    hull
}
