//! A solid seen at a slant: from above, in front and to the right.

use polycover_spec::{Cell, Face, Grid, Puzzle};

use crate::scene::Point;

/// A point or direction in the axes of [`Grid::centre`].
pub(crate) type Vector = [f64; 3];

/// The size of things in the picture, against their size in a layer.
pub(crate) const SCALE: f64 = 0.8;

/// Degrees round from the front and up from the ground, in order of preference.
const ANGLES: [(f64, f64); 2] = [(30.0, 30.0), (16.0, 28.0)];

/// A face that shows less than this share of its area is seen too nearly edge on.
const LEAST_SHOWN: f64 = 0.075;

pub(crate) fn dot(a: Vector, b: Vector) -> f64 {
    (0..3).map(|axis| a[axis] * b[axis]).sum()
}

/// The direction in which a face looks, of length 1.
pub(crate) fn normal(face: &Face) -> Vector {
    let [a, b] = [1, 2].map(|n| [0, 1, 2].map(|i| face.corners[n][i] - face.corners[0][i]));
    let across = [(1, 2), (2, 0), (0, 1)].map(|(i, j)| a[i] * b[j] - a[j] * b[i]);
    across.map(|part| part / dot(across, across).sqrt())
}

pub(crate) struct View {
    pub(crate) grid: Grid,
    right: Vector,
    down: Vector,
    /// Towards the eye.
    pub(crate) out: Vector,
    /// The sign of z upwards.
    up: f64,
}

impl View {
    pub(crate) fn of(puzzle: &Puzzle) -> Self {
        let (grid, up) = (puzzle.grid(), if puzzle.is_top_first() { -1.0 } else { 1.0 });
        let [first, second] = ANGLES.map(|(round, rise)| {
            let ((sin, cos), (high, far)) =
                (round.to_radians().sin_cos(), rise.to_radians().sin_cos());
            let (down, out) =
                ([sin * high, cos * high, -far * up], [sin * far, cos * far, high * up]);
            Self { grid, right: [cos, -sin, 0.0], down, out, up }
        });
        let mut faces = grid.homes().flat_map(|cell| grid.faces(cell));
        if faces.all(|face| dot(normal(&face), first.out).abs() > LEAST_SHOWN) {
            first
        } else {
            second
        }
    }

    pub(crate) fn project(&self, point: Vector) -> Point {
        [self.right, self.down].map(|axis| SCALE * dot(axis, point))
    }

    /// Where the centre of a cell is seen.
    pub(crate) fn point(&self, cell: Cell) -> Point {
        self.project(self.grid.centre(cell))
    }

    /// How far the centre of a cell is towards the eye.
    pub(crate) fn depth(&self, cell: Cell) -> f64 {
        dot(self.grid.centre(cell), self.out)
    }

    /// How brightly a face is lit: fully on top, less in front, and least on the right.
    pub(crate) fn light(&self, normal: Vector) -> f64 {
        (0.7 + dot(normal, [0.02, 0.16, 0.3 * self.up])).min(1.0)
    }
}
