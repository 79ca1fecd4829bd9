//! Solids, read back from their files and measured.

mod reader;

use std::f64::consts::PI;

use polycover_spec::{Board, Cell, Grid, Piece, Puzzle, Shape, Shorthand, Stock};
use polycover_stl::{Sizes, Solids};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use reader::Surface;

fn alone(shape: Shape) -> Puzzle {
    let board = Board::parse(shape.grid(), "1x1").unwrap();
    Puzzle::new(board, [Piece::new("p", shape)]).unwrap()
}

fn surface(puzzle: &Puzzle, sizes: Sizes) -> Surface {
    let surface = Surface::binary(&Solids::new(puzzle, &sizes).unwrap().binary());
    assert!(surface.is_closed(), "{sizes:?}\n{}", puzzle.to_toml());
    surface
}

/// Some of the cells of a small block, which meet in every way that cells can.
fn scatter(grid: Grid, random: &mut Pcg64) -> Shape {
    let size = match grid {
        Grid::Rhombic | Grid::TetraOcta | Grid::Sphere => "2x2x2",
        _ if grid.is_flat() => "4x4",
        _ => "3x3x3",
    };
    let (block, share) = (Board::parse(grid, size).unwrap(), random.random_range(0.3..1.0));
    let some = block.cells()[1..].iter().copied().filter(|_| random.random_bool(share));
    Shape::new(grid, some.chain([block.cells()[0]])).unwrap()
}

/// In cubes of the cell size.
fn volume(grid: Grid, cell: Cell) -> f64 {
    match grid {
        Grid::Hex => 3f64.sqrt() / 2.0,
        Grid::Triangle | Grid::Prism => 3f64.sqrt() / 4.0,
        Grid::Rhombic => 1.0 / 24.0,
        Grid::TetraOcta if cell.layer % 3 == 1 => 1.0 / 3.0,
        Grid::TetraOcta => 1.0 / 6.0,
        _ => 1.0,
    }
}

#[test]
fn any_cells_make_a_closed_surface_with_their_volume() {
    let random = &mut Pcg64::seed_from_u64(1);
    for &grid in Grid::ALL.iter().filter(|grid| !grid.is_round()) {
        for _ in 0..25 {
            let shape = scatter(grid, random);
            let whole: f64 = shape.cells().iter().map(|&cell| 1e3 * volume(grid, cell)).sum();
            let puzzle = alone(shape);
            let [exact, usual, loose] =
                [0.0, 0.2, 0.7].map(|gap| surface(&puzzle, Sizes::default().clearance(gap)));
            assert!((exact.volume() / whole - 1.0).abs() < 1e-4, "{}", puzzle.to_toml());
            // A thin skin is gone from every face, and flat pieces keep their thickness.
            let lids = if grid.is_flat() { 2.0 * whole / 10.0 } else { 0.0 };
            let skin = 0.1 * (exact.area() - lids);
            assert!(((whole - usual.volume()) / skin - 1.0).abs() < 0.15, "{}", puzzle.to_toml());
            assert!(0.0 < loose.volume() && loose.volume() < usual.volume());
        }
    }
}

#[test]
fn cubes_lose_just_what_is_near_the_outside() {
    let random = &mut Pcg64::seed_from_u64(2);
    for _ in 0..40 {
        let shape = scatter(Grid::Cube, random);
        // A cube of 10 mm is cut at 1 and 9 along each axis. A part stays if every cube within
        // 1 mm of it is there.
        let near = |part: i32| if part == 0 { 0..=0 } else { part.min(0)..=part.max(0) };
        let mut left = 0.0;
        for (&cell, n) in shape.cells().iter().flat_map(|cell| (0..27).map(move |n| (cell, n))) {
            let [a, b, c] = [n / 9 - 1, n / 3 % 3 - 1, n % 3 - 1];
            let has = |step| shape.cells().contains(&(cell + step));
            if near(a).all(|i| near(b).all(|j| near(c).all(|k| has(Cell::new(i, j, k))))) {
                left +=
                    [a, b, c].map(|part| if part == 0 { 8.0 } else { 1.0 }).iter().product::<f64>();
            }
        }
        let found = surface(&alone(shape), Sizes::default().clearance(2.0)).volume();
        assert!((found - left).abs() < 1e-3, "{found} {left}");
    }
}

#[test]
fn a_plain_piece_has_flat_faces_and_the_sizes_asked_for() {
    let puzzle = Shorthand::new("3x3", "L-tetromino").puzzle().unwrap();
    let found = surface(&puzzle, Sizes::default().cell(20.0).clearance(1.0).thickness(3.0));
    assert_eq!(found.sides(), [39.0, 59.0, 3.0]);
    assert!((found.volume() - 3.0 * (19.0 * 59.0 + 20.0 * 19.0)).abs() < 1e-6);
}

#[test]
fn spheres_are_joined_into_one_solid() {
    for (text, balls, joints) in [("1x1", 1.0, 0.0), ("2x2", 4.0, 4.0), ("tetrahedron 2", 4.0, 6.0)]
    {
        for gap in [0.0, 1.0] {
            let found = surface(
                &alone(Shape::parse(Grid::Sphere, text).unwrap()),
                Sizes::default().clearance(gap),
            );
            let radius: f64 = 5.0 - gap / 2.0;
            let (wide, deep) =
                (radius * 24f64.to_radians().sin(), radius * 24f64.to_radians().cos());
            let cap = PI * (radius - deep).powi(2) * (2.0 * radius + deep) / 3.0;
            let joint = PI * wide * wide * (10.0 - 2.0 * deep) - 2.0 * cap;
            let whole = balls * 4.0 / 3.0 * PI * radius.powi(3) + joints * joint;
            assert!((0.985..1.0).contains(&(found.volume() / whole)), "{} {whole}", found.volume());
            assert_eq!(found.shells(), 1);
        }
    }
}

#[test]
fn a_handed_piece_keeps_its_hand() {
    // Seen from above: right, then towards the reader, then on to the next layer.
    let screw = Shape::parse(Grid::Cube, "##\n.#\n\n..\n.#").unwrap();
    let corner = |puzzle: &Puzzle| surface(puzzle, Sizes::default().clearance(0.0)).top_corner();
    assert_eq!(corner(&alone(screw.clone())), [20.0, 10.0, 20.0]);
    assert_eq!(corner(&alone(screw).with_top_first(true)), [20.0, 20.0, 20.0]);
}

#[test]
fn every_copy_lies_apart_and_the_text_says_the_same() {
    let mut short = Shorthand::new("4x4x4", "tetracubes");
    short.count = Some(Stock::exactly(2));
    let solids = Solids::new(&short.puzzle().unwrap(), &Sizes::default().clearance(0.0)).unwrap();
    let (all, mut text) = (Surface::binary(&solids.binary()), Vec::new());
    assert!(all.is_closed() && all.shells() == 16 && (all.volume() - 64e3).abs() < 1e-3);
    solids.write_text(&mut text).unwrap();
    assert_eq!(Surface::text(str::from_utf8(&text).unwrap()), all);
    assert!(
        solids.pieces().iter().all(|one| Surface::binary(&one.binary()).volume().round() == 4e3)
    );
}

#[test]
fn files_have_safe_names_and_loose_parts_get_a_warning() {
    let file = "board = '9x9'\npieces = [
        {name = '../a', shape = '##'}, {name = 'b', shape = \"#.\\n.#\", count = '3..'},
        {name = 'B', shape = '#', count = 3}, {name = 'none', shape = '#', count = 0}]";
    let solids = Solids::new(&Puzzle::from_toml(file).unwrap(), &Sizes::default()).unwrap();
    let names: Vec<&str> = solids.pieces().iter().map(|piece| piece.file_name()).collect();
    assert_eq!(names, ["___a.stl", "b-x3.stl", "B.3-x3.stl"]);
    assert_eq!(solids.warnings(), ["piece `b` prints as 2 separate parts, which share no face"]);
}

#[test]
fn what_cannot_be_printed_is_refused() {
    let usual = Sizes::default();
    for (board, piece, sizes, cause) in [
        ("2x2", "shape = '#'", usual.cell(0.0), "from 0.1 to 1000 mm, not 0"),
        ("2x2", "shape = '#'", usual.cell(f64::NAN), "not NaN"),
        ("2x2", "shape = '#'", usual.clearance(-0.1), "clearance must be from 0 to 4 mm"),
        ("2x2x2", "shape = '#'", usual.thickness(2.0), "only flat pieces"),
        ("2x2", "shape = '#', count = 0", usual, "no pieces"),
        ("2x2", "shape = '##', count = 9223372036854775807", usual, "100000 cells"),
        ("pyramid 2", "shape = 'pyramid 15'", usual, "1000 spheres"),
        ("2x2", "shape = '1x5000'", usual, "span 4000 cells"),
    ] {
        let puzzle = Puzzle::from_toml(&format!("board = '{board}'\npieces = [{{{piece}}}]"));
        let error = Solids::new(&puzzle.unwrap(), &sizes).unwrap_err();
        assert!(error.cause().contains(cause), "{error}");
    }
}
