//! The ways to give a set of cells: a size, a heap, a drawing and a list.

use crate::error::{Located, excerpt};
use crate::heaps::Heap;
use crate::{Cell, Error, Grid, limits};

/// Cells as they were given, before they become a board or a shape.
#[derive(Debug, Default)]
pub(crate) struct Region {
    /// In reading order, none twice.
    pub(crate) cells: Vec<Cell>,
    /// Those of `cells` that were drawn as `?`.
    pub(crate) optional: Vec<Cell>,
    /// The layers, rows and columns that the cells lie in, with any margin that was drawn.
    pub(crate) size: Cell,
}

/// The number of positions in a box, if it is within the limit.
pub(crate) fn check_box(sides: [i64; 3]) -> Result<usize, Error> {
    let volume = sides.iter().fold(1i64, |volume, &side| volume.saturating_mul(side));
    usize::try_from(volume).ok().filter(|&volume| volume <= limits::CELLS).ok_or_else(|| {
        let limit = limits::CELLS;
        Error::new(format!("too large: the limit is {limit} positions in the box around the cells"))
    })
}

fn is_size(text: &str) -> bool {
    text.trim_start().starts_with(|c: char| c.is_ascii_digit())
}

/// The numbers of a size such as `3x4`, or none at all if it is not one.
fn sides(text: &str) -> Vec<i64> {
    let number = |side: &str| {
        let digits = !side.is_empty() && side.bytes().all(|byte| byte.is_ascii_digit());
        digits.then(|| side.parse::<u32>().map_or(i64::from(u32::MAX), i64::from))
    };
    let sides = text.split(['x', 'X', '×', '*']).map(str::trim);
    sides.map(number).collect::<Option<_>>().unwrap_or_default()
}

/// The grid that a size or a drawing suggests by itself.
pub(crate) fn grid_hint(text: &str) -> Grid {
    let has_layers = match is_size(text) {
        true => sides(text).len() == 3,
        false => text.trim().lines().any(|line| line.trim().is_empty()),
    };
    match Heap::named(text) {
        Some(_) => Grid::Sphere,
        None if has_layers => Grid::Cube,
        None => Grid::Square,
    }
}

/// One line of text that is not blank, less the indentation common to all and trailing blanks.
pub(crate) struct Line<'a> {
    pub(crate) layer: i32,
    pub(crate) row: i32,
    /// Where `text` starts, in bytes.
    pub(crate) offset: usize,
    pub(crate) text: &'a str,
}

/// The rows of a drawing. Blank lines between rows start the next layer.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    let rows = text.lines().filter(|line| !line.trim().is_empty());
    let margin = rows.map(|row| &row[..row.len() - row.trim_start().len()]).reduce(|a, b| {
        let shared = a.chars().zip(b.chars()).take_while(|(a, b)| a == b);
        &a[..shared.map(|(c, _)| c.len_utf8()).sum()]
    });
    let margin = margin.map_or(0, str::len);
    let (mut layer, mut row, mut end) = (0i32, 0i32, 0);
    text.split('\n').filter_map(move |line| {
        let offset = end + margin;
        end += line.len() + 1;
        if line.trim().is_empty() {
            layer += i32::from(std::mem::take(&mut row) > 0);
            return None;
        }
        row += 1;
        Some(Line { layer, row: row - 1, offset, text: &line.trim_end()[margin..] })
    })
}

impl Region {
    /// Reads a size, a heap or a drawing. Only a board may have optional cells.
    pub(crate) fn parse(grid: Grid, text: &str, is_board: bool) -> Result<Self, Located> {
        if let Some((heap, size)) = Heap::named(text) {
            heap.region(grid, text, &sides(size)).map_err(|error| (0, error))
        } else if is_size(text) {
            Self::block(grid, text).map_err(|error| (0, error))
        } else {
            Self::drawn(grid, text, is_board)
                .map_err(|fault| Heap::misspelled(text).map_or(fault, |error| (0, error)))
        }
    }

    /// Checks a list of cells. The size leaves out any margin before the least coordinates.
    pub(crate) fn of_cells(grid: Grid, mut cells: Vec<Cell>) -> Result<Self, Error> {
        let (low, high) = Cell::bounds(cells.iter().copied()).unwrap_or_default();
        for corner in [low, high] {
            Grid::Cube.cell(&[corner.layer, corner.row, corner.column].map(i64::from))?;
        }
        if grid.is_flat() && (low.layer, high.layer) != (0, 0) {
            return Err(Error::new(format!("the {grid} grid has no layers")));
        }
        let size = high - low + Cell::new(1, 1, 1);
        check_box([size.layer, size.row, size.column].map(i64::from))?;
        cells.iter().try_for_each(|&cell| grid.require(cell))?;
        cells.sort_unstable();
        if let Some(pair) = cells.windows(2).find(|pair| pair[0] == pair[1]) {
            return Err(Error::new(format!("the cell {} is listed twice", grid.show(pair[0]))));
        }
        Ok(Self { cells, optional: Vec::new(), size })
    }

    fn block(grid: Grid, text: &str) -> Result<Self, Error> {
        let text = text.trim();
        let lattice = grid.lattice();
        let sides = match sides(text)[..] {
            [rows, columns] => [1, rows, columns],
            [_, _, _] if grid.is_flat() => {
                return Err(no_layers(grid, &format!("`{text}` has layers")));
            }
            [layers, rows, columns] => [layers, rows, columns],
            _ => {
                let text = excerpt(text);
                return Err(Error::new(format!("`{text}` is not a size such as 6x10 or 3x4x5")));
            }
        };
        let [layers, rows, columns] = sides.map(|side| side * i64::from(lattice.block));
        if layers.min(rows).min(columns) == 0 {
            return Err(Error::new(format!("`{text}` is empty: each side must be at least 1")));
        }
        let width = lattice.block_row(rows - 1, columns).end;
        let mut cells = Vec::with_capacity(check_box([layers, rows, width])?);
        for layer in 0..layers as i32 {
            for row in 0..rows {
                let columns = lattice.block_row(row, columns);
                cells.extend(columns.map(|column| Cell::new(layer, row as i32, column as i32)));
            }
        }
        cells.retain(|&cell| grid.is_cell(cell));
        let size = Cell::new(layers as i32, rows as i32, width as i32);
        Ok(Self { cells, optional: Vec::new(), size })
    }

    fn drawn(grid: Grid, text: &str, is_board: bool) -> Result<Self, Located> {
        let (mut marks, mut offsets, mut size) = (Vec::new(), Vec::new(), Cell::default());
        let mut is_spaced = true;
        for line in lines(text) {
            if line.layer > 0 && grid.is_flat() {
                return Err((line.offset, no_layers(grid, "a blank line starts a new layer")));
            }
            let width = line.text.chars().count().min(limits::CELLS + 1) as i32;
            size = Cell::new(line.layer + 1, size.row.max(line.row + 1), size.column.max(width));
            check_box([size.layer, size.row, size.column].map(i64::from))
                .map_err(|error| (line.offset, error))?;
            for (column, (offset, mark)) in (0..).zip(line.text.char_indices()) {
                is_spaced &= column % 2 == 0 || mark == ' ';
                if is_cell(mark, is_board).map_err(|error| (line.offset + offset, error))? {
                    marks.push((Cell::new(line.layer, line.row, column), mark));
                    offsets.push(line.offset + offset);
                }
            }
        }
        if marks.is_empty() {
            return Ok(Self::default());
        }
        let lattice = grid.lattice();
        if is_spaced && size.column > 1 && grid != Grid::Hex {
            let cause = "draw cells side by side without blanks, and a gap as `.`";
            return Err((offsets[0], Error::new(cause)));
        }
        lattice.read_marks(&mut marks).map_err(|(mark, why)| (offsets[mark], Error::new(why)))?;
        for (&(cell, _), &offset) in marks.iter().zip(&offsets) {
            grid.require(cell).map_err(|error| (offset, error))?;
        }
        if !lattice.is_boxed() {
            let (_, last) = Cell::bounds(marks.iter().map(|&(cell, _)| cell)).unwrap_or_default();
            size.column = last.column + 1;
            check_box([size.layer, size.row, size.column].map(i64::from))
                .map_err(|error| (0, error))?;
        }
        let optional = marks.iter().filter(|&&(_, mark)| mark == '?').map(|&(cell, _)| cell);
        let optional = optional.collect();
        Ok(Self { cells: marks.into_iter().map(|(cell, _)| cell).collect(), optional, size })
    }
}

fn no_layers(grid: Grid, what: &str) -> Error {
    let hint = if grid == Grid::Triangle { "; layers of triangles are the prism grid" } else { "" };
    Error::new(format!("{what}, but the grid is {grid}{hint}"))
}

fn is_cell(mark: char, is_board: bool) -> Result<bool, Error> {
    match mark {
        '.' | ' ' | '\u{a0}' => Ok(false),
        '?' if !is_board => Err(Error::new("`?` is for boards: a piece has no optional cells")),
        '#' | '?' | '^' | 'v' => Ok(true),
        '\t' => Err(Error::new("a tab has no fixed width: indent all rows alike, and use `.`")),
        _ => Err(Error::new(format!(
            "unexpected `{mark}` in a drawing: `#` is a cell, `.` is none{}",
            if is_board { ", `?` may stay empty" } else { "" }
        ))),
    }
}
