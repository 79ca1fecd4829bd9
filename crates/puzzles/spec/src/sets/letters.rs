//! The customary letters of small polyforms, each with the way it is usually drawn.
//!
//! The tables only name shapes; which shapes a set has is decided by generating them.

use crate::{Grid, Shape};

/// A letter and a drawing, with `/` between rows and `//` between layers.
type Table = &'static [(&'static str, &'static str)];

const POLYOMINOES: Table = &[
    ("M", "#"),
    ("D", "##"),
    ("I", "###"),
    ("L", "#./##"),
    ("I", "####"),
    ("L", "#./#./##"),
    ("O", "##/##"),
    ("S", ".##/##."),
    ("T", "###/.#."),
    ("F", ".##/##./.#."),
    ("I", "#####"),
    ("L", "#./#./#./##"),
    ("N", ".#/.#/##/#."),
    ("P", "##/##/#."),
    ("T", "###/.#./.#."),
    ("U", "#.#/###"),
    ("V", "#../#../###"),
    ("W", "#../##./.##"),
    ("X", ".#./###/.#."),
    ("Y", ".#/##/.#/.#"),
    ("Z", "##./.#./.##"),
];

/// The polycubes that are not polyominoes. `B` is the mirror image of `A`.
const SOLIDS: Table = &[("A", "##/#.//.#/.."), ("P", "##/#.//#./..")];

const POLYHEXES: Table = &[
    ("M", "#"),
    ("D", "# #"),
    ("A", " #/# #"),
    ("I", "# # #"),
    ("V", "# #/   #"),
    ("C", " # #/#   #"),
    ("I", "# # # #"),
    ("J", "# # #/     #"),
    ("O", "# #/ # #"),
    ("P", "# # #/   #"),
    ("S", "# #/   # #"),
    ("Y", "   #/# #/   #"),
];

const POLYIAMONDS: Table = &[
    ("M", "^"),
    ("D", "^v"),
    ("I", "^v^"),
    ("C", "^v^/v.."),
    ("I", "^v^v"),
    ("T", ".^./^v^"),
    ("C", ".^v^v/^v..."),
    ("E", "..^../v^v^v"),
    ("F", ".^.^/^v^v"),
    ("G", "^v^./v.v^"),
    ("H", ".^../^v^v/v..."),
    ("I", "^v^v^v"),
    ("J", "^..../v^v^v"),
    ("O", "^v^/v^v"),
    ("P", ".^.../^v^v^"),
    ("S", "^.../v^v^/...v"),
    ("V", ".^./^v^/v.v"),
    ("X", "v^v/^v^"),
];

/// Second names of polyominoes: the area, the letter used here and another that is common.
pub(super) const ALIASES: &[(usize, &str, &str)] =
    &[(3, "L", "V"), (4, "S", "Z"), (4, "S", "N"), (4, "L", "J"), (4, "O", "Q")];

/// The shapes of `area` cells that have letters.
pub(super) fn lettered(grid: Grid, area: usize) -> Vec<(&'static str, Shape)> {
    let tables: &[Table] = match grid {
        Grid::Square => &[POLYOMINOES],
        Grid::Cube => &[POLYOMINOES, SOLIDS],
        Grid::Hex => &[POLYHEXES],
        Grid::Triangle => &[POLYIAMONDS],
        _ => &[],
    };
    let shapes = tables.iter().copied().flatten().map(|&(letter, drawing)| {
        (letter, Shape::parse(grid, &drawing.replace('/', "\n")).expect("the tables are drawings"))
    });
    shapes.filter(|(_, shape)| shape.cells().len() == area).collect()
}

/// The name of the mirror image of the shape called `name`.
pub(super) fn mirrored(grid: Grid, area: usize, name: &str) -> String {
    match (grid, area, name) {
        (Grid::Square, 4, "L") => "J".to_owned(),
        (Grid::Square, 4, "S") => "Z".to_owned(),
        (Grid::Cube, 4, "A") => "B".to_owned(),
        _ => format!("{name}'"),
    }
}
