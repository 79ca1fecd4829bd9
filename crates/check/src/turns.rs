//! Rotations and reflections, derived here from the geometry of each grid so that a slip in the
//! solvers' own tables cannot go unseen.

use polycover_spec::{Cell, Colour, Grid, Moves, Piece};

/// A piece as it lies one way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Way {
    /// Sorted, and slid to the origin by [`normalise`].
    pub(crate) cells: Vec<Cell>,
    pub(crate) colours: Vec<Colour>,
    /// The least freedom that lets it lie so.
    pub(crate) needs: Moves,
}

/// The piece under every rotation and reflection, in increasing order of what they need. A
/// symmetric piece lies the same way several times.
pub(crate) fn ways(piece: &Piece) -> impl Iterator<Item = Way> {
    let (shape, grid) = (piece.shape(), piece.shape().grid());
    let flips = grid == Grid::Sphere && is_in_hexagonal_layer(shape.cells());
    motions(grid).map(move |(needs, motion)| {
        let needs = if flips { needs.min(Moves::Rotate) } else { needs };
        let colours = shape.colours().iter().copied().chain(std::iter::repeat(None));
        let mut cells: Vec<_> =
            shape.cells().iter().map(|&cell| motion(cell)).zip(colours).collect();
        cells.sort_unstable();
        let (mut cells, colours): (Vec<_>, Vec<_>) = cells.into_iter().unzip();
        normalise(grid, &mut cells);
        Way { cells, colours, needs }
    })
}

/// The normal forms of all the images of some cells.
pub(crate) fn images(grid: Grid, cells: &[Cell]) -> impl Iterator<Item = Vec<Cell>> {
    motions(grid).map(move |(_, motion)| {
        let mut image: Vec<Cell> = cells.iter().map(|&cell| motion(cell)).collect();
        image.sort_unstable();
        normalise(grid, &mut image);
        image
    })
}

/// Slides sorted cells so that the first is at [`home`]. Shapes are then equal if a slide carries
/// one to the other.
pub(crate) fn normalise(grid: Grid, cells: &mut [Cell]) {
    let Some(&first) = cells.first() else { return };
    let step = first - home(grid, first);
    cells.iter_mut().for_each(|cell| *cell = *cell - step);
}

/// The cell by the origin that a slide can take this one to.
pub(crate) fn home(grid: Grid, cell: Cell) -> Cell {
    let Cell { layer, row, column } = cell;
    match grid {
        Grid::Triangle | Grid::Prism => Cell::flat(0, (row + column) & 1),
        Grid::Rhombic => each(cell, |value| value.rem_euclid(5)),
        Grid::TetraOcta => {
            // Cubes of three positions a side are cut in two ways, like a chequerboard.
            let cubes = layer.div_euclid(3) + row.div_euclid(3) + column.div_euclid(3);
            each(cell, |value| value.rem_euclid(3)) + Cell::flat(0, 3 * (cubes & 1))
        }
        _ => Cell::default(),
    }
}

fn each(Cell { layer, row, column }: Cell, map: fn(i32) -> i32) -> Cell {
    Cell::new(map(layer), map(row), map(column))
}

/// Spheres in one hexagonal layer are their own mirror image in it, so turning them by hand gives
/// whatever a mirror would. Such layers lie square to the cube's diagonals.
fn is_in_hexagonal_layer(cells: &[Cell]) -> bool {
    [(1, 1), (1, -1), (-1, 1), (-1, -1)].into_iter().any(|(down, across)| {
        cells.iter().all(|&cell| {
            let Cell { layer, row, column } = to_cubic(Grid::Sphere, cell - cells[0]);
            layer + down * row + across * column == 0
        })
    })
}

/// On a grid that turns as a cube does, a point of the cell along the cube's three axes.
fn to_cubic(grid: Grid, cell: Cell) -> Cell {
    let Cell { layer, row, column } = cell;
    match grid {
        Grid::Sphere => Cell::new(layer, row + column + layer, column - row),
        Grid::Rhombic | Grid::TetraOcta => each(cell, |value| 2 * value + 1),
        _ => cell,
    }
}

fn from_cubic(grid: Grid, point: Cell) -> Cell {
    let Cell { layer: z, row: y, column: x } = point;
    match grid {
        Grid::Sphere => Cell::new(z, (y - z - x) / 2, (y - z + x) / 2),
        Grid::Rhombic | Grid::TetraOcta => each(point, |value| (value - 1) / 2),
        _ => point,
    }
}

fn motions(grid: Grid) -> impl Iterator<Item = (Moves, impl Fn(Cell) -> Cell)> {
    // The turns within a layer, and the number of sides that can be brought to the top.
    let (turns, tops) = match grid {
        Grid::Square => (4, 1),
        Grid::Hex | Grid::Triangle => (6, 1),
        Grid::Prism => (6, 2),
        Grid::Cube | Grid::Sphere | Grid::Rhombic | Grid::TetraOcta => (4, 6),
        _ => unreachable!("the tests check that every grid has its motions here"),
    };
    let rotations = turns * tops;
    (0..2 * rotations).map(move |index| {
        let needs = match index {
            0 => Moves::Fixed,
            _ if index < rotations => Moves::Rotate,
            _ => Moves::Reflect,
        };
        let motion = move |cell| {
            let cell = to_cubic(grid, cell);
            let cell = if index < rotations { cell } else { mirror(grid, cell) };
            let cell = (0..index % turns).fold(cell, |cell, _| turn(grid, cell));
            from_cubic(grid, tip(cell, index % rotations / turns))
        };
        (needs, motion)
    })
}

fn mirror(grid: Grid, Cell { layer, row, column }: Cell) -> Cell {
    match grid {
        Grid::Hex => Cell::flat(column, row),
        _ => Cell::new(layer, row, -column),
    }
}

/// Brings a side to the top. Side 1 is the bottom, and is all that a prism can bring there.
fn tip(Cell { layer, row, column }: Cell, side: u32) -> Cell {
    match side {
        0 => Cell::new(layer, row, column),
        1 => Cell::new(-layer, row, -column),
        2 => Cell::new(row, -layer, column),
        3 => Cell::new(-row, layer, column),
        4 => Cell::new(column, row, -layer),
        _ => Cell::new(-column, row, layer),
    }
}

/// The smallest turn within a layer.
fn turn(grid: Grid, Cell { layer, row, column }: Cell) -> Cell {
    match grid {
        Grid::Hex => Cell::flat(row + column, -row),
        Grid::Triangle | Grid::Prism => {
            // The centre, in half sides across and thirds of a height down from a corner.
            let (x, y) = (column + 1, 3 * row + 1 + ((row + column) & 1));
            Cell::new(layer, ((3 * x + y) / 2).div_euclid(3), (x - y) / 2 - 1)
        }
        _ => Cell::new(layer, column, -row),
    }
}
