//! How the cells of a grid stand in a drawing.

use std::ops::Range;

use super::Cell;
use super::lattice::Lattice;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Notation {
    /// A mark for each position, from column 0.
    Boxed,
    /// A blank between marks, and each row between the marks of the row above.
    Staggered,
    /// `v` and `^` in turn, with `v` where row and column have an even sum.
    Arrows,
}

/// The number of the first mark that is out of place, and what is wrong with it.
type Misplaced = (usize, &'static str);

fn is_arrow(mark: char) -> bool {
    matches!(mark, '^' | 'v')
}

fn arrow(cell: Cell) -> char {
    if (cell.row + cell.column) % 2 == 0 { 'v' } else { '^' }
}

impl Lattice {
    /// Whether rows of text all start at column 0. Otherwise each starts at its first cell.
    pub(crate) fn is_boxed(&self) -> bool {
        self.notation == Notation::Boxed
    }

    /// The columns of one row of a block that is `columns` wide.
    pub(crate) fn block_row(&self, row: i64, columns: i64) -> Range<i64> {
        if self.notation == Notation::Arrows { row..row + 2 * columns } else { 0..columns }
    }

    /// The size, as it is written, of the one block that could fill a box.
    pub(crate) fn block_size(&self, Cell { layer, row, column }: Cell) -> String {
        let column =
            if self.notation == Notation::Arrows { (column - row + 1) / 2 } else { column };
        let sides = [layer, row, column].map(|side| (side / self.block).to_string());
        sides[usize::from(self.is_flat)..].join("x")
    }

    /// How far from the margin a cell stands in a drawing.
    pub(crate) fn text_column(&self, cell: Cell) -> i32 {
        if self.notation == Notation::Staggered { 2 * cell.column + cell.row } else { cell.column }
    }

    /// The mark that draws a cell.
    pub(crate) fn mark(&self, cell: Cell) -> char {
        if self.notation == Notation::Arrows { arrow(cell) } else { '#' }
    }

    /// Turns the text columns of a drawing's marks into the grid's columns.
    pub(crate) fn read_marks(&self, marks: &mut [(Cell, char)]) -> Result<(), Misplaced> {
        match (self.notation, marks.iter().position(|&(_, mark)| is_arrow(mark))) {
            (Notation::Arrows, Some(first)) => read_arrows(marks, first),
            (Notation::Arrows, None) => {
                Err((0, "draw at least one triangle as `^` or `v`, to show which way it points"))
            }
            (_, Some(first)) => Err((
                first,
                "`^` and `v` draw triangles, and need grid = \"triangle\" or \"prism\"",
            )),
            (Notation::Staggered, None) => read_staggered(marks),
            (Notation::Boxed, None) => Ok(()),
        }
    }
}

fn read_arrows(marks: &mut [(Cell, char)], first: usize) -> Result<(), Misplaced> {
    let shift = i32::from(arrow(marks[first].0) != marks[first].1);
    let first_layer = marks[first].0.layer;
    for (index, (cell, mark)) in marks.iter_mut().enumerate() {
        cell.column += shift;
        if is_arrow(*mark) && *mark != arrow(*cell) {
            return Err(match cell.layer == first_layer {
                true => (index, "`^` and `v` must take turns along every row and column"),
                false => (index, "`^` and `v` must take turns, and alike in every layer"),
            });
        }
    }
    Ok(())
}

fn read_staggered(marks: &mut [(Cell, char)]) -> Result<(), Misplaced> {
    let doubled = |cell: Cell| cell.column - cell.row;
    let first = marks.first().map_or(0, |&(cell, _)| doubled(cell));
    if let Some(index) = marks.iter().position(|&(cell, _)| (doubled(cell) - first) % 2 != 0) {
        let rule = "hexagons are drawn with a blank between them, each row between the marks of \
                    the row above";
        return Err((index, rule));
    }
    let least = marks.iter().map(|&(cell, _)| doubled(cell)).min().unwrap_or(0);
    for (cell, _) in marks {
        cell.column = (doubled(*cell) - least) / 2;
    }
    Ok(())
}
