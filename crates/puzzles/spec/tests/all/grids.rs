use std::collections::BTreeSet;

use polycover_spec::{Board, Cell, Grid, Moves, Transform};

fn some_cells(grid: Grid) -> impl Iterator<Item = Cell> {
    let positions = (0..343).map(|n| Cell::new(n / 49 - 3, n / 7 % 7 - 3, n % 7 - 3));
    positions.filter(move |&cell| grid.is_cell(cell))
}

#[test]
fn point_groups_have_their_known_orders_and_rotations_come_first() {
    for (&grid, order) in Grid::ALL.iter().zip([8, 48, 12, 12, 24, 48, 48, 48]) {
        let images =
            |turn: &Transform| Vec::from_iter(some_cells(grid).map(|cell| turn.apply(cell)));
        let all = grid.transforms(Moves::Reflect);
        assert_eq!([all.len(), BTreeSet::from_iter(all.iter().map(images)).len()], [order; 2]);
        assert!(grid.transforms(Moves::Rotate).iter().all(|turn| !turn.is_reflection()));
        assert!(some_cells(grid).all(|cell| grid.transforms(Moves::Fixed)[0].apply(cell) == cell));
    }
}

#[test]
fn transforms_keep_neighbours_together() {
    for &grid in Grid::ALL {
        for turn in grid.transforms(Moves::Reflect) {
            for cell in some_cells(grid) {
                let images: BTreeSet<Cell> = grid.neighbours(cell).map(|c| turn.apply(c)).collect();
                assert_eq!(images, grid.neighbours(turn.apply(cell)).collect());
            }
        }
    }
}

#[test]
fn each_neighbour_shares_the_edge_with_its_number() {
    for &grid in Grid::ALL {
        for cell in some_cells(grid) {
            let corners = grid.polygon(cell);
            assert!(!grid.is_flat() || grid.beside(cell).eq(grid.neighbours(cell)));
            for (edge, neighbour) in grid.beside(cell).enumerate() {
                let theirs = grid.polygon(neighbour);
                assert!(theirs.contains(&corners[edge]));
                assert!(theirs.contains(&corners[(edge + 1) % corners.len()]));
            }
        }
    }
}

#[test]
fn sizes_are_parallelograms_on_slanted_grids() {
    assert_eq!(Board::parse(Grid::Hex, "2x3").unwrap().to_string(), "# # #\n # # #\n");
    assert_eq!(Board::parse(Grid::Triangle, "2x2").unwrap().to_string(), "v^v^\n v^v^\n");
}

#[test]
fn hexagons_are_drawn_staggered_and_numbered_axially() {
    let board = Board::parse(Grid::Hex, " # #\n# . #\n # #").unwrap();
    let cells = [(0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)].map(|(r, c)| Cell::flat(r, c));
    assert_eq!(board.cells(), cells);
    assert_eq!(board.to_string(), " # #\n# . #\n # #\n");
}

#[test]
fn any_layout_is_read_back_whether_of_characters_or_of_words() {
    let boards = [
        (Grid::Square, "....\n.#.#\n.###"),
        (Grid::Square, "#\n#"),
        (Grid::Square, "..#\n.#."),
        (Grid::Cube, "##\n.#\n\n#."),
        (Grid::Hex, ".\n   # #\n# . #\n #"),
        (Grid::Hex, "#\n #"),
        (Grid::Triangle, "..^\n.^.^\n^v^v?"),
        (Grid::Prism, "..^\n.^.^\n\n.\n.^v\n^v"),
        (Grid::Sphere, "##\n##\n\n#"),
        (Grid::TetraOcta, "..#\n...\n#..\n\n...\n.#."),
    ];
    for (grid, drawing) in boards {
        let board = Board::parse(grid, drawing).unwrap();
        for width in 1..=4 {
            let label = |cell| match board.index(cell) {
                Some(index) => index.to_string().repeat(1 + (index + 1) % width),
                None => ".".to_owned(),
            };
            let text = board.lay_out(label);
            let mut read = board.read_layout(&text);
            read.retain(|&(_, word)| word != ".");
            assert!(read.iter().map(|&(cell, _)| cell).eq(board.cells().iter().copied()), "{text}");
            assert!(read.iter().all(|&(cell, word)| word == label(cell)), "{text}");
        }
    }
}
