//! The solid grids against their geometry, and heaps of spheres.

use std::collections::BTreeSet;

use polycover_spec::{Board, Cell, Grid, Moves, PieceSet, Puzzle, Shape, Shorthand};

fn distance(a: [f64; 3], b: [f64; 3]) -> f64 {
    (0..3).map(|axis| (a[axis] - b[axis]).powi(2)).sum::<f64>().sqrt()
}

fn determinant([a, b, c]: [[f64; 3]; 3]) -> f64 {
    (0..3).map(|i| a[i] * (b[(i + 1) % 3] * c[(i + 2) % 3] - b[(i + 2) % 3] * c[(i + 1) % 3])).sum()
}

fn volume(grid: Grid, cell: Cell) -> f64 {
    let cone = |corners: &[[f64; 3]]| -> f64 {
        corners[1..].windows(2).map(|two| determinant([corners[0], two[0], two[1]]) / 6.0).sum()
    };
    grid.faces(cell).iter().map(|face| cone(&face.corners)).sum()
}

#[test]
fn cells_have_their_known_volumes_and_fill_space() {
    let (triangle, hexagon) = (3f64.sqrt() / 4.0, 3f64.sqrt() / 2.0);
    for (grid, kinds, volumes) in [
        (Grid::Square, 1, &[1.0][..]),
        (Grid::Cube, 1, &[1.0]),
        (Grid::Hex, 1, &[hexagon]),
        (Grid::Triangle, 2, &[triangle]),
        (Grid::Prism, 2, &[triangle]),
        (Grid::Rhombic, 24, &[1.0 / 24.0]),
        (Grid::TetraOcta, 10, &[1.0 / 3.0, 1.0 / 6.0]),
    ] {
        let found: Vec<f64> = grid.homes().map(|cell| volume(grid, cell)).collect();
        assert_eq!(found.len(), kinds, "{grid}");
        let unit = grid.cell_size().powi(3);
        assert!(found.iter().all(|v| volumes.iter().any(|known| (v / unit - known).abs() < 1e-9)));
        let period = determinant(grid.shifts().map(|shift| grid.displacement(shift))).abs();
        assert!((found.iter().sum::<f64>() - period).abs() < 1e-9, "{grid}");
    }
}

#[test]
fn a_face_is_shared_with_the_neighbour_beyond_it() {
    for &grid in Grid::ALL.iter().filter(|grid| !grid.is_round()) {
        for cell in grid.homes() {
            for (face, neighbour) in grid.faces(cell).into_iter().zip(grid.neighbours(cell)) {
                assert_eq!(face.beyond, neighbour);
                let back = grid.faces(neighbour).into_iter().find(|back| back.beyond == cell);
                assert!(back.unwrap().corners.iter().all(|corner| face.corners.contains(corner)));
            }
        }
    }
}

#[test]
fn a_sphere_touches_just_its_twelve_neighbours() {
    let (grid, middle) = (Grid::Sphere, Cell::new(3, 3, 3));
    let block = Board::parse(grid, "7x7x7").unwrap();
    let apart = |cell| distance(grid.centre(cell), grid.centre(middle));
    let near = block.cells().iter().copied().filter(|&cell| cell != middle && apart(cell) < 1.4);
    assert_eq!(near.collect::<BTreeSet<_>>(), grid.neighbours(middle).collect());
    assert_eq!(
        grid.neighbours(middle).filter(|&cell| (apart(cell) - 1.0).abs() < 1e-9).count(),
        12
    );
}

#[test]
fn turns_keep_distances_and_only_reflections_change_the_hand() {
    for &grid in Grid::ALL.iter().filter(|grid| !grid.is_flat()) {
        let start = grid.homes().last().unwrap();
        let frame = [[start].as_slice(), &grid.shifts().map(|shift| start + shift)].concat();
        let cells: Vec<Cell> = frame.into_iter().chain(grid.homes()).collect();
        let places =
            |to: &dyn Fn(Cell) -> Cell| Vec::from_iter(cells.iter().map(|&c| grid.centre(to(c))));
        let hand = |at: &[[f64; 3]]| {
            determinant([1, 2, 3].map(|n| [0, 1, 2].map(|i| at[n][i] - at[0][i])))
        };
        let before = places(&|cell| cell);
        for turn in grid.transforms(Moves::Reflect) {
            let after = places(&|cell| turn.apply(cell));
            assert_eq!(hand(&before) * hand(&after) < 0.0, turn.is_reflection());
            for (a, b) in (0..cells.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
                assert!(
                    (distance(before[a], before[b]) - distance(after[a], after[b])).abs() < 1e-9
                );
            }
        }
    }
}

#[test]
fn heaps_have_their_figurate_numbers_and_their_symmetries() {
    for (text, spheres, symmetries) in [
        ("pyramid 1", 1, 48),
        ("Pyramid 5", 55, 8),
        ("pyramid 4x5", 40, 4),
        ("tetrahedron 4", 20, 24),
        ("tetrahedron-6", 56, 24),
        ("octahedron 3", 19, 48),
    ] {
        let heap = Shape::parse(Grid::Sphere, text).unwrap();
        assert_eq!(heap.cells().len(), spheres, "{text}");
        assert_eq!(48 / heap.orientations(Moves::Reflect).len(), symmetries, "{text}");
    }
}

#[test]
fn a_pyramid_is_given_by_its_size_or_layer_by_layer() {
    let named = Shorthand::new("pyramid 3", "tetrominoes").puzzle().unwrap();
    let drawn = "grid = 'sphere'\nboard = '''\n###\n###\n###\n\n##\n##\n\n#'''\n\
                 [[pieces]]\nset = 'tetrominoes'";
    assert_eq!(Puzzle::from_toml(drawn).unwrap(), named);
    assert!(named.to_toml().starts_with("version = 2\n"));
}

#[test]
fn flat_pieces_of_spheres_lie_in_every_layer_of_their_kind() {
    let ways = |set| {
        let piece = PieceSet::named(set).unwrap().on(Grid::Sphere, None).unwrap().next().unwrap();
        piece.shape().orientations(piece.moves()).len()
    };
    // Three square layers with 8 ways in each, and four hexagonal ones with 12.
    assert_eq!([ways("F-pentomino"), ways("J-tetrahex")], [24, 48]);
}

#[test]
fn what_is_no_cell_or_no_heap_is_refused_where_it_stands() {
    for (file, message) in [
        (
            "grid = 'rhombic'\nboard = '''\n.....\n..##.'''",
            "line 4, column 4: the rhombic grid has no cell at [0, 1, 3]; there is one at [0, 2, 3]",
        ),
        ("grid = 'tetra-octa'\nboard = [[0, 0, 0]]", "no cell at [0, 0, 0]"),
        (
            "grid = 'prism'\nboard = '''\n^v\n\nv^'''",
            "line 5, column 1: `^` and `v` must take turns, and",
        ),
        ("grid = 'cube'\nboard = 'pyramid 5'", "is made of spheres, but the grid is cube"),
        ("board = 'pyramid'", "is not a heap such as pyramid 5"),
        ("board = 'piramid 5'", "unknown heap `piramid`; did you mean `pyramid`?"),
        ("grid = 'triangle'\nboard = '2x2x2'", "layers of triangles are the prism grid"),
        ("board = 'pyramid 0'", "is not a heap"),
        ("board = 'tetrahedron 3x4'", "is not a heap"),
        ("board = 'octahedron 99999999999'", "too large"),
        ("grid = 'rhombic'\nboard = '4294967295x4294967295x4294967295'", "too large"),
    ] {
        let error = Puzzle::from_toml(file).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}
