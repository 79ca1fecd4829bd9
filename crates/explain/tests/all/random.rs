//! Small seeded puzzles and problems that use every feature.

use std::fmt::Write;

use polycover_polyform::Placements;
use polycover_spec::{Board, Cell, Grid, Moves, Piece, Puzzle, Shape, Stock};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

pub(crate) fn random(seed: u64) -> Pcg64Mcg {
    Pcg64Mcg::seed_from_u64(seed)
}

pub(crate) fn puzzle(seed: u64) -> Puzzle {
    let random = &mut random(seed);
    let grid = *Grid::ALL.choose(random).unwrap();
    let (layers, rows) = if grid.is_flat() { (1, 3) } else { (2, 2) };
    let mut cells: Vec<Cell> =
        (0..layers * rows * 3).map(|n| Cell::new(n / 3 / rows, n / 3 % rows, n % 3)).collect();
    if !cells.iter().all(|&cell| grid.is_cell(cell)) {
        cells = Board::parse(grid, "1x1x2").unwrap().cells()[..10].to_vec();
    }
    cells.shuffle(random);
    cells.truncate(random.random_range(5..=9));
    let [optional, coloured] = [(); 2].map(|()| *[0.0, 0.0, 0.3, 0.8].choose(random).unwrap());
    let colour = |random: &mut Pcg64Mcg| {
        random.random_bool(coloured).then(|| *['r', 'g'].choose(random).unwrap())
    };
    let loose: Vec<Cell> = cells.iter().copied().filter(|_| random.random_bool(optional)).collect();
    let colours: Vec<_> = cells.iter().filter_map(|&cell| Some((cell, colour(random)?))).collect();
    let board = Board::new(grid, cells).unwrap().with_optional(loose).unwrap();

    let piece = |_| {
        let mut cells = vec![*Vec::from_iter(grid.homes()).choose(random).unwrap()];
        for _ in 0..random.random_range(0..4) {
            let near: Vec<Cell> = grid.neighbours(*cells.choose(random).unwrap()).collect();
            cells.extend(near.choose(random).filter(|cell| !cells.contains(cell)).copied());
        }
        if cells.len() > 2 && random.random_bool(0.3) {
            cells.remove(1);
        }
        let shape = Shape::coloured(grid, cells.into_iter().map(|cell| (cell, colour(random))));
        let stock = ["any", "any", "any", "1", "2", "0..1", "0..2", "1..3"].choose(random).unwrap();
        let moves = *[Moves::Fixed, Moves::Rotate, Moves::Reflect].choose(random).unwrap();
        Piece::new("", shape.unwrap()).with_stock(stock.parse::<Stock>().unwrap()).with_moves(moves)
    };
    let pieces: Vec<Piece> = (0..2 + seed % 3).map(piece).collect();
    let mut puzzle = Puzzle::new(board.with_colours(colours).unwrap(), pieces).unwrap();
    if random.random_bool(0.3) {
        puzzle = puzzle.with_max_empty(random.random_range(0..3));
    }
    if random.random_bool(0.2) {
        let placements: Vec<_> = Placements::new(&puzzle).unwrap().iter().collect();
        puzzle = puzzle.with_pinned(placements.choose(random).cloned()).unwrap();
    }
    puzzle
}

/// The text of a problem with ranges, colours and `options` options.
pub(crate) fn problem(seed: u64, primary: usize, options: usize) -> String {
    let random = &mut random(seed);
    let mut text = String::new();
    for item in 0..primary {
        let range = ["", "", "", "", "", "", "2|", "0:1|", "1:2|", "2:3|"].choose(random).unwrap();
        write!(text, "{range}p{item} ").unwrap();
    }
    text.push_str("| s0 s1\n");
    let mut items: Vec<usize> = (0..primary).collect();
    for _ in 0..options {
        items.shuffle(random);
        items[..random.random_range(2..=3)].iter().for_each(|i| write!(text, "p{i} ").unwrap());
        let secondary = ["", "", "s0", "s0:a", "s0:b", "s1:a", "s1:b", "s0:a s1"];
        writeln!(text, "{}", secondary.choose(random).unwrap()).unwrap();
    }
    text
}
