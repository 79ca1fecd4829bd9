//! Heaps of spheres by name and size, such as `pyramid 5`.

use crate::drawing::{Region, check_box};
use crate::error::excerpt;
use crate::{Cell, Error, Grid};

#[derive(Clone, Copy)]
pub(crate) enum Heap {
    Pyramid,
    Tetrahedron,
    Octahedron,
}

const NAMES: [(&str, Heap); 3] = [
    ("pyramid", Heap::Pyramid),
    ("tetrahedron", Heap::Tetrahedron),
    ("octahedron", Heap::Octahedron),
];

impl Heap {
    /// The heap whose name a text begins with, and the rest of the text.
    pub(crate) fn named(text: &str) -> Option<(Self, &str)> {
        let text = text.trim();
        NAMES.iter().find_map(|&(name, heap)| {
            let (start, rest) = text.split_at_checked(name.len())?;
            start.eq_ignore_ascii_case(name).then(|| (heap, rest.trim_start_matches([' ', '-'])))
        })
    }

    /// What to say of a text that begins with nearly the name of a heap.
    pub(crate) fn misspelled(text: &str) -> Option<Error> {
        let word = text.trim_start().split(|c: char| !c.is_alphabetic()).next()?;
        let error = Error::unknown("heap", word, &NAMES.map(|(name, _)| name));
        error.cause().ends_with('?').then_some(error)
    }

    /// Its spheres, given the `sides` that follow its name in `text`.
    pub(crate) fn region(self, grid: Grid, text: &str, sides: &[i64]) -> Result<Region, Error> {
        let text = excerpt(text.trim());
        if grid != Grid::Sphere {
            return Err(Error::new(format!("`{text}` is made of spheres, but the grid is {grid}")));
        }
        let (rows, columns) = match (self, sides) {
            (_, &[side @ (1..)]) => (side, side),
            (Heap::Pyramid, &[rows @ (1..), columns @ (1..)]) => (rows, columns),
            _ => {
                return Err(Error::new(format!(
                    "`{text}` is not a heap such as pyramid 5, pyramid 4x5, tetrahedron 4 or \
                     octahedron 3"
                )));
            }
        };
        // A layer that is wider than the one before starts a place earlier.
        let (layers, widening) = match self {
            Heap::Pyramid => (rows.min(columns), [0, 0]),
            Heap::Tetrahedron => (rows, [rows - 1, 0]),
            Heap::Octahedron => (2 * rows - 1, [rows - 1, columns - 1]),
        };
        check_box([layers, rows, columns])?;
        let mut cells = Vec::new();
        for layer in 0..layers {
            let span = |side: i64, widening: i64| {
                (widening - layer).max(0) as i32..(side + (widening - layer).min(0)) as i32
            };
            for row in span(rows, widening[0]) {
                cells.extend(span(columns, widening[1]).map(|c| Cell::new(layer as i32, row, c)));
            }
        }
        let size = Cell::new(layers as i32, rows as i32, columns as i32);
        Ok(Region { cells, optional: Vec::new(), size })
    }
}
