//! From a puzzle to TOML.

use std::collections::BTreeMap;
use std::fmt::{self, Write};

use crate::{Board, Cell, Colour, Grid, Piece, Puzzle, Stock};

impl Puzzle {
    /// The puzzle as a file, which [`Puzzle::from_toml`] reads back. Sets are spelled out.
    pub fn to_toml(&self) -> String {
        fmt::from_fn(|f| self.write(f)).to_string()
    }

    fn write(&self, out: &mut impl Write) -> fmt::Result {
        let grid = self.grid();
        writeln!(out, "version = {}", self.version())?;
        if let Some(title) = &self.title {
            writeln!(out, "title = {}", quoted(title))?;
        }
        writeln!(out, "grid = \"{grid}\"")?;
        write_board(out, &self.drawn)?;
        if let Some((labels, _)) = &self.closed {
            writeln!(out, "closed = {}", words(labels))?;
        }
        if !self.cases.is_empty() {
            writeln!(out, "cases = {}", list(self.cases.iter().map(words)))?;
        }
        if let Some(pairs) = &self.pairs {
            writeln!(out, "pairs = {}", list(pairs.iter().map(|(a, b)| words([a, b]))))?;
        }
        if let Some(cells) = self.max_empty {
            writeln!(out, "max_empty = {}", cells.min(i64::MAX as u64))?;
        }
        if !self.rules.is_empty() {
            writeln!(out, "rules = {}", words(&self.rules))?;
        }
        let name = |piece: usize| self.pieces[piece].name();
        for (key, pairs) in
            [("must_touch", &self.must_touch), ("must_not_touch", &self.must_not_touch)]
        {
            if !pairs.is_empty() {
                writeln!(
                    out,
                    "{key} = {}",
                    list(pairs.iter().map(|&(a, b)| words([name(a), name(b)])))
                )?;
            }
        }
        if self.pieces.is_empty() {
            writeln!(out, "pieces = []")?;
        }
        self.pieces.iter().try_for_each(|piece| write_piece(out, piece))?;
        let mut clues: BTreeMap<usize, Vec<Cell>> = BTreeMap::new();
        self.clues.iter().for_each(|&(cell, piece)| clues.entry(piece).or_default().push(cell));
        let pins = self.pinned.iter().map(|pin| ("pinned", pin.piece, &pin.cells));
        let clues = clues.iter().map(|(&piece, cells)| ("clues", piece, cells));
        for (key, piece, cells) in pins.chain(clues) {
            writeln!(out, "\n[[{key}]]\npiece = {}", quoted(name(piece)))?;
            writeln!(out, "cells = {}", grid.show_all(cells))?;
        }
        Ok(())
    }

    /// The oldest version of the format that holds it.
    fn version(&self) -> i64 {
        let is_first = [Grid::Square, Grid::Cube, Grid::Hex, Grid::Triangle].contains(&self.grid())
            && self.drawn.is_plain()
            && !self.has_rules()
            && self.cases.is_empty()
            && self.clues.is_empty()
            && self.pieces.iter().all(|piece| piece.groups().is_empty());
        if is_first { 1 } else { 2 }
    }
}

fn list(values: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", values.into_iter().collect::<Vec<_>>().join(", "))
}

fn words(words: impl IntoIterator<Item = impl ToString>) -> String {
    list(words.into_iter().map(|word| quoted(&word.to_string())))
}

/// A name, which has no control characters, as a TOML string.
fn quoted(text: &str) -> String {
    format!("\"{}\"", escaped(text))
}

fn escaped(text: &str) -> String {
    text.replace('\\', "\\\\").replace('"', "\\\"")
}

fn write_drawing(out: &mut impl Write, key: &str, drawing: &str) -> fmt::Result {
    writeln!(out, "{key} = \"\"\"\n{}\"\"\"", escaped(drawing))
}

fn write_colours(
    out: &mut impl Write,
    board: &Board,
    colour: impl Fn(usize) -> Colour,
) -> fmt::Result {
    if (0..board.cells().len()).all(|index| colour(index).is_none()) {
        return Ok(());
    }
    write_drawing(
        out,
        "colours",
        &board.lay_out(|at| board.index(at).and_then(&colour).unwrap_or('.')),
    )
}

fn optional_cells(board: &Board) -> Vec<Cell> {
    let indices = 0..board.cells().len();
    indices.filter(|&index| board.is_optional(index)).map(|index| board.cells()[index]).collect()
}

fn write_board(out: &mut impl Write, board: &Board) -> fmt::Result {
    let trays = (0..board.trays().len()).map(|number| outline(board.tray(number)));
    let (values, trays): (Vec<String>, Vec<Board>) = trays.collect::<Result<_, _>>()?;
    match &values[..] {
        [value] => writeln!(out, "board = {value}")?,
        _ => writeln!(out, "boards = {}", list(values))?,
    }
    if let Some(wrap) = board.wrap() {
        writeln!(out, "wrap = \"{wrap}\"")?;
    }
    // A list has no margin after its last cell, so what is laid over it must have none.
    let read = Board::of_trays(trays).map_err(|_| fmt::Error)?;
    let optional = optional_cells(board);
    if optional != optional_cells(&read) {
        writeln!(out, "optional = {}", board.grid().show_all(&optional))?;
    }
    write_overlays(out, board, &read)
}

/// A size, a drawing or a list for one tray, and the board that it is read as.
fn outline(board: Board) -> Result<(String, Board), fmt::Error> {
    let grid = board.grid();
    // A drawing cannot say everything: a margin on the hex grid, or which way `?` triangles point.
    let says_it = |text: &str| {
        Board::parse(grid, text)
            .is_ok_and(|read| (read.cells(), read.size()) == (board.cells(), board.size()))
    };
    let size = grid.lattice().block_size(board.size());
    let drawing = board.to_string();
    if optional_cells(&board).is_empty() && says_it(&size) {
        Ok((quoted(&size), board))
    } else if says_it(&drawing) {
        Ok((format!("\"\"\"\n{drawing}\"\"\""), board))
    } else {
        let listed = Board::new(grid, board.cells().iter().copied()).map_err(|_| fmt::Error)?;
        Ok((grid.show_all(board.cells()).to_string(), listed))
    }
}

fn write_overlays(out: &mut impl Write, board: &Board, layout: &Board) -> fmt::Result {
    write_colours(out, layout, |index| board.colour(index))?;
    let labels = board.labels();
    if labels.is_empty() {
        return Ok(());
    }
    let label = |cell| {
        labels
            .binary_search_by_key(&cell, |&(cell, _)| cell)
            .map_or(".", |at| labels[at].1.as_str())
    };
    write_drawing(out, "labels", &layout.lay_out(label))
}

fn write_piece(out: &mut impl Write, piece: &Piece) -> fmt::Result {
    let (shape, stock) = (piece.shape(), piece.stock());
    writeln!(out, "\n[[pieces]]\nname = {}", quoted(piece.name()))?;
    if stock.most() != Some(stock.least()) || i64::try_from(stock.least()).is_err() {
        writeln!(out, "count = \"{stock}\"")?;
    } else if stock != Stock::exactly(1) {
        writeln!(out, "count = {stock}")?;
    }
    if piece.moves() != shape.grid().default_moves() {
        writeln!(out, "moves = \"{}\"", piece.moves())?;
    }
    if piece.cost() != 0 {
        writeln!(out, "cost = {}", piece.cost())?;
    }
    if !piece.groups().is_empty() {
        let group = |&(group, copies): &(u32, Option<u64>)| {
            copies.map_or_else(|| group.to_string(), |copies| format!("[{group}, {copies}]"))
        };
        writeln!(out, "groups = {}", list(piece.groups().iter().map(group)))?;
    }
    let drawn = shape.to_board();
    let drawing = drawn.to_string();
    if crate::Shape::parse(shape.grid(), &drawing).is_ok() {
        write_drawing(out, "shape", &drawing)?;
    } else {
        writeln!(out, "shape = {}", shape.grid().show_all(shape.cells()))?;
    }
    write_colours(out, &drawn, |index| shape.colours().get(index).copied().flatten())
}
