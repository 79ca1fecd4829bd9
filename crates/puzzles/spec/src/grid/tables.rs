//! The grids, as data.

use std::f64::consts::FRAC_1_SQRT_2;

use super::Cell;
use super::lattice::{Lattice, Matrix, Point, Tile};
use super::notation::Notation;

const SQRT_3: f64 = 1.732_050_807_568_877_2;

const ORIGIN: Cell = Cell::new(0, 0, 0);
const NORTH: Cell = Cell::flat(-1, 0);
const EAST: Cell = Cell::flat(0, 1);
const SOUTH: Cell = Cell::flat(1, 0);
const WEST: Cell = Cell::flat(0, -1);
const BELOW: Cell = Cell::new(-1, 0, 0);
const ABOVE: Cell = Cell::new(1, 0, 0);

const FLIP_Z: &[Matrix] = &[Matrix([[-1, 0, 0], [0, 1, 0], [0, 0, 1]], 1)];
const FLIP_Y: &[Matrix] = &[Matrix([[1, 0, 0], [0, -1, 0], [0, 0, 1]], 1)];
const FLIP_X: &[Matrix] = &[Matrix([[1, 0, 0], [0, 1, 0], [0, 0, -1]], 1)];
const SWAP_Y_AND_X: &[Matrix] = &[Matrix([[1, 0, 0], [0, 0, 1], [0, 1, 0]], 1)];
const HALF_TURN: &[Matrix] = &[Matrix([[1, 0, 0], [0, -1, 0], [0, 0, -1]], 1)];

/// The other orders of the three axes.
const AXES: &[Matrix] = &[
    Matrix([[1, 0, 0], [0, 0, 1], [0, 1, 0]], 1),
    Matrix([[0, 1, 0], [1, 0, 0], [0, 0, 1]], 1),
    Matrix([[0, 1, 0], [0, 0, 1], [1, 0, 0]], 1),
    Matrix([[0, 0, 1], [1, 0, 0], [0, 1, 0]], 1),
    Matrix([[0, 0, 1], [0, 1, 0], [1, 0, 0]], 1),
];

/// The other orders of three directions that lie 120° apart in a layer, where a step in x is √3
/// times as long as one in y.
const THIRDS: &[Matrix] = &[
    Matrix([[1, 0, 0], [0, 1, 0], [0, 0, -1]], 1),
    Matrix([[2, 0, 0], [0, -1, 3], [0, 1, 1]], 2),
    Matrix([[2, 0, 0], [0, -1, 3], [0, -1, -1]], 2),
    Matrix([[2, 0, 0], [0, -1, -3], [0, 1, -1]], 2),
    Matrix([[2, 0, 0], [0, -1, -3], [0, -1, 1]], 2),
];

/// The turns by 120° that stand a square layer of spheres on edge.
const TILTS: &[Matrix] = &[
    Matrix([[0, 1, 1], [2, 1, -1], [-2, 1, -1]], 2),
    Matrix([[0, 1, -1], [2, 1, 1], [2, -1, -1]], 2),
];

/// The corners of a prism on an outline of `[y, x]`. `CORNERS` is twice `SIDES`.
const fn prism<const SIDES: usize, const CORNERS: usize>(
    outline: [[i32; 2]; SIDES],
) -> [Point; CORNERS] {
    let (mut corners, mut n) = ([[0; 3]; CORNERS], 0);
    while n < CORNERS {
        corners[n] = [2 * (n / SIDES) as i32, outline[n % SIDES][0], outline[n % SIDES][1]];
        n += 1;
    }
    corners
}

const A_CUBE: Tile = Tile {
    cell: ORIGIN,
    middle: [1, 1, 1],
    steps: &[NORTH, EAST, SOUTH, WEST, BELOW, ABOVE],
    corners: &prism::<4, 8>([[0, 0], [0, 2], [2, 2], [2, 0]]),
};

pub(super) const CUBE: Lattice = Lattice {
    name: "cube",
    burrtools: Some(0),
    is_flat: false,
    is_round: false,
    notation: Notation::Boxed,
    block: 1,
    shifts: [ABOVE, SOUTH, EAST],
    tiles: &[A_CUBE],
    turns: &[AXES, FLIP_Z, FLIP_Y, FLIP_X],
    pivot: [1, 1, 1],
    mirror_planes: &[],
    strides: [[2, 0, 0], [0, 2, 0], [0, 0, 2]],
    units: [0.5; 3],
    cell_size: 1.0,
};

pub(super) const SQUARE: Lattice = Lattice {
    name: "square",
    is_flat: true,
    tiles: &[Tile { steps: &[NORTH, EAST, SOUTH, WEST], ..A_CUBE }],
    turns: &[SWAP_Y_AND_X, FLIP_Y, FLIP_X],
    ..CUBE
};

/// Each row lies half a cell to the right of the one above.
pub(super) const HEX: Lattice = Lattice {
    name: "hex",
    burrtools: None,
    notation: Notation::Staggered,
    tiles: &[Tile {
        cell: ORIGIN,
        middle: [1, 2, 1],
        steps: &[Cell::flat(-1, 1), EAST, SOUTH, Cell::flat(1, -1), WEST, NORTH],
        corners: &prism::<6, 12>([[0, 1], [1, 2], [3, 2], [4, 1], [3, 0], [1, 0]]),
    }],
    turns: &[THIRDS, HALF_TURN],
    pivot: [1, 2, 1],
    strides: [[2, 0, 0], [0, 3, 1], [0, 0, 2]],
    units: [0.5, 0.5 / SQRT_3, 0.5],
    ..SQUARE
};

const POINTS_DOWN: Tile = Tile {
    cell: ORIGIN,
    middle: [1, 1, 1],
    steps: &[NORTH, EAST, WEST, BELOW, ABOVE],
    corners: &prism::<3, 6>([[0, 0], [0, 2], [3, 1]]),
};

const POINTS_UP: Tile = Tile {
    cell: EAST,
    middle: [1, 2, 2],
    steps: &[EAST, SOUTH, WEST, BELOW, ABOVE],
    corners: &prism::<3, 6>([[0, 2], [3, 3], [3, 1]]),
};

/// Columns are half a side apart, and a prism is as high as its side is long.
pub(super) const PRISM: Lattice = Lattice {
    name: "prism",
    burrtools: Some(1),
    notation: Notation::Arrows,
    shifts: [ABOVE, Cell::flat(1, 1), Cell::flat(0, 2)],
    tiles: &[POINTS_DOWN, POINTS_UP],
    turns: &[THIRDS, HALF_TURN, FLIP_Z],
    pivot: [1, 0, 0],
    strides: [[2, 0, 0], [0, 3, 0], [0, 0, 1]],
    units: [0.75, 0.25 * SQRT_3, 0.75],
    cell_size: 1.5,
    ..CUBE
};

pub(super) const TRIANGLE: Lattice = Lattice {
    name: "triangle",
    is_flat: true,
    tiles: &[
        Tile { steps: &[NORTH, EAST, WEST], ..POINTS_DOWN },
        Tile { steps: &[EAST, SOUTH, WEST], ..POINTS_UP },
    ],
    turns: &[THIRDS, HALF_TURN],
    ..PRISM
};

/// Face-centred cubic packing, as square layers that each rest in the hollows of the one before,
/// half a cell to the right and half a cell down.
pub(super) const SPHERE: Lattice = Lattice {
    name: "sphere",
    burrtools: Some(2),
    is_round: true,
    tiles: &[Tile {
        cell: ORIGIN,
        middle: [0, 1, 1],
        steps: &[
            NORTH,
            EAST,
            SOUTH,
            WEST,
            BELOW,
            Cell::new(-1, 0, 1),
            Cell::new(-1, 1, 0),
            Cell::new(-1, 1, 1),
            Cell::new(1, -1, -1),
            Cell::new(1, -1, 0),
            Cell::new(1, 0, -1),
            ABOVE,
        ],
        corners: &[[0, 0, 0], [0, 0, 2], [0, 2, 2], [0, 2, 0]],
    }],
    turns: &[TILTS, SWAP_Y_AND_X, FLIP_Z, FLIP_Y, FLIP_X],
    pivot: [0, 1, 1],
    // The hexagonal layers. One alone has a sixfold axis, where the packing has a threefold one.
    mirror_planes: &[[0, 1, 0], [0, 0, 1], [1, 1, 0], [1, 0, 1]],
    strides: [[1, 1, 1], [0, 2, 0], [0, 0, 2]],
    units: [FRAC_1_SQRT_2, 0.5, 0.5],
    ..CUBE
};

/// Cubes that their six diagonal planes cut into 24 tetrahedra. Each joins the middle of the cube,
/// the middle of a face and an edge of that face.
pub(super) const RHOMBIC: Lattice = Lattice {
    name: "rhombic",
    burrtools: Some(3),
    block: 5,
    shifts: [Cell::new(5, 0, 0), Cell::new(0, 5, 0), Cell::new(0, 0, 5)],
    tiles: &[Tile {
        cell: Cell::new(0, 1, 2),
        middle: [1, 3, 5],
        steps: &[BELOW, Cell::flat(1, -1), Cell::flat(1, 1), Cell::new(1, -1, 0)],
        corners: &[[5, 5, 5], [0, 5, 5], [0, 0, 0], [0, 0, 10]],
    }],
    pivot: [0, 0, 0],
    units: [0.3; 3],
    cell_size: 3.0,
    ..CUBE
};

/// Cubes cut into a regular tetrahedron and four corners. Eight corners make an octahedron.
pub(super) const TETRA_OCTA: Lattice = Lattice {
    name: "tetra-octa",
    burrtools: Some(4),
    block: 3,
    shifts: [Cell::new(3, 0, 3), Cell::new(0, 3, 3), Cell::new(0, 0, 6)],
    tiles: &[
        Tile {
            cell: Cell::new(1, 1, 1),
            middle: [3, 3, 3],
            steps: &[
                Cell::new(-1, -1, 1),
                Cell::new(-1, 1, -1),
                Cell::new(1, -1, -1),
                Cell::new(1, 1, 1),
            ],
            corners: &[[0, 0, 0], [0, 6, 6], [6, 0, 6], [6, 6, 0]],
        },
        Tile {
            cell: Cell::new(0, 0, 2),
            middle: [1, 1, 5],
            steps: &[BELOW, NORTH, EAST, Cell::new(1, 1, -1)],
            corners: &[[0, 0, 6], [0, 0, 0], [0, 6, 6], [6, 0, 6]],
        },
    ],
    pivot: [0, 0, 0],
    units: [0.25; 3],
    cell_size: 1.5,
    ..CUBE
};
