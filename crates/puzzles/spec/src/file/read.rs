//! From TOML to a puzzle.

use std::collections::BTreeMap;

use toml::de::DeTable;

use super::VERSION;
use super::value::{Table, Value};
use crate::drawing::Region;
use crate::error::excerpt;
use crate::puzzle::check_name;
use crate::sets::{Listing, usual_grid};
use crate::shape::check_colour;
use crate::{
    Board, Cell, Error, Grid, Moves, Piece, PieceSet, Placed, Puzzle, Shape, Stock, limits,
};

const TOP_KEYS: &[&str] = &[
    "version",
    "title",
    "grid",
    "board",
    "optional",
    "colours",
    "labels",
    "closed",
    "moves",
    "pairs",
    "max_empty",
    "pinned",
    "pieces",
];
const PIECE_KEYS: &[&str] = &["set", "shape", "name", "count", "moves", "cost", "colours"];
const PIN_KEYS: &[&str] = &["piece", "cells"];

impl Puzzle {
    /// Reads a puzzle file. Use [`decode`](crate::decode) first if you have bytes.
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        if text.len() > limits::FILE_BYTES {
            let limit = limits::FILE_BYTES >> 20;
            return Err(Error::new(format!("too large: a puzzle file may have {limit} MiB")));
        }
        let source = &*crate::decode::clean(text.into());
        let root = DeTable::parse(source).map_err(|error| {
            let offset = error.span().map_or(0, |span| span.start);
            let cause = match source.get(offset..).and_then(|rest| rest.chars().next()) {
                Some('\u{a0}') => "this is a no-break space; type a plain one",
                Some('“' | '‘') => "this is a curly quote; type a straight one",
                _ => error.message(),
            };
            Error::new(format!("not valid TOML: {cause}")).at(source, offset)
        })?;
        let top = Table { source, entries: root.get_ref() };
        top.read("version", check_version)?;
        top.check_keys(TOP_KEYS, &[])?;
        let entries = top.read("pieces", piece_tables)?.unwrap_or_default();
        let missing = |cause: &str| Error::new(cause).on_line(1);
        let drawing = top
            .get("board")
            .ok_or_else(|| missing("there is no board: add a line such as board = \"6x10\""))?;
        let grid = match top.read("grid", Value::parse)? {
            Some(grid) => grid,
            None => {
                let first_set = entries.iter().find_map(|(_, entry)| entry.get("set"));
                usual_grid(drawing.has_layers(), first_set.map(set).transpose()?.as_ref())
            }
        };
        let board = board(top, drawing, grid)?;
        if top.get("pieces").is_none() {
            return Err(missing("there are no pieces: add [[pieces]] with a `set` or a `shape`"));
        }
        let moves = top.read("moves", Value::parse)?;
        let mut listing = Listing::default();
        for (place, entry) in entries {
            add_entry(&mut listing, place, entry, grid, moves)?;
        }
        rules(Puzzle::new(board, listing.finish())?, top)
    }
}

fn check_version(value: Value<'_>) -> Result<(), Error> {
    match value.integer()? {
        1..=VERSION => Ok(()),
        version if version > VERSION => Err(value.blame(Error::new(format!(
            "this file is version {version}, and needs a newer Polycover: this one reads {VERSION}"
        )))),
        version => Err(value.blame(Error::new(format!("there is no version {version}")))),
    }
}

fn piece_tables(list: Value<'_>) -> Result<Vec<(Value<'_>, Table<'_>)>, Error> {
    const WHAT: &str = "entries that each begin with a [[pieces]] line";
    let entries = list.list(WHAT)?;
    entries.map(|entry| Ok((entry, entry.table(WHAT)?.check_keys(PIECE_KEYS, TOP_KEYS)?))).collect()
}

fn set(value: Value<'_>) -> Result<PieceSet, Error> {
    PieceSet::named(value.text()?).map_err(|error| value.blame(error))
}

/// The cells of a `board` or a `shape`, where they were drawn.
fn region(value: Value<'_>, grid: Grid, is_board: bool) -> Result<Board, Error> {
    let board = if let Some(text) = value.as_str() {
        let region = Region::parse(grid, text, is_board).map_err(|at| value.blame_inside(at))?;
        if region.cells.is_empty() && !is_board {
            Shape::new(grid, []).map(|shape| shape.to_board())
        } else {
            Board::checked(grid, region)
        }
    } else {
        value.list("a size such as \"2x3\", a drawing or a list of cells").map(drop)?;
        let cells = value.cells(grid, true)?;
        if is_board {
            Board::new(grid, cells)
        } else {
            Shape::new(grid, cells).map(|s| s.to_board())
        }
    };
    board.map_err(|error| value.blame(error))
}

/// The words of a drawing that lies over `board`, less the dots. Each is a slice of the string.
fn overlay<'a>(value: Value<'a>, board: &Board) -> Result<Vec<(Cell, &'a str)>, Error> {
    let mut words = board.read_layout(value.text()?);
    let marked = words.iter().filter(|&&(cell, _)| board.index(cell).is_some()).count();
    words.retain(|&(_, word)| word != ".");
    if let Some(&(_, word)) = words.iter().find(|&&(cell, _)| board.index(cell).is_none()) {
        let cause = format!("`{}` lies on no cell", excerpt(word));
        return Err(blame_word(value, word, Error::new(cause)));
    }
    if marked < board.cells().len() {
        let cells = board.cells().len();
        let cause = format!("this marks {marked} of {cells} cells: write `.` for each of the rest");
        return Err(value.blame(Error::new(cause)));
    }
    Ok(words)
}

fn blame_word(value: Value<'_>, word: &str, error: Error) -> Error {
    let start = value.as_str().unwrap_or(word).as_ptr().addr();
    value.blame_inside((word.as_ptr().addr() - start, error))
}

fn colour(word: &str) -> Result<char, Error> {
    let long = |_| Error::new(format!("a colour is one letter or digit, not `{}`", excerpt(word)));
    let colour = word.parse().map_err(long)?;
    check_colour(Some(colour)).map(|()| colour)
}

fn coloured(table: Table<'_>, board: Board) -> Result<Board, Error> {
    let Some(value) = table.get("colours") else { return Ok(board) };
    let read = |(cell, word)| Ok((cell, colour(word).map_err(|e| blame_word(value, word, e))?));
    let colours = overlay(value, &board)?.into_iter().map(read);
    board.with_colours(colours.collect::<Result<Vec<_>, Error>>()?)
}

fn board(top: Table<'_>, drawing: Value<'_>, grid: Grid) -> Result<Board, Error> {
    let mut board = coloured(top, region(drawing, grid, true)?)?;
    if let Some(value) = top.get("optional") {
        let cells = match value.as_str() {
            Some("all") => board.cells().to_vec(),
            _ => value.cells(grid, true)?,
        };
        board = board.with_optional(cells).map_err(|error| value.blame(error))?;
    }
    if let Some(value) = top.get("labels") {
        let labels =
            overlay(value, &board)?.into_iter().map(|(cell, word)| (cell, word.to_owned()));
        board = board.with_labels(labels).map_err(|error| value.blame(error))?;
    }
    Ok(board)
}

fn add_entry(
    listing: &mut Listing,
    place: Value<'_>,
    entry: Table<'_>,
    grid: Grid,
    moves: Option<Moves>,
) -> Result<(), Error> {
    let stock = entry.read("count", Value::parse)?.unwrap_or(Stock::exactly(1));
    let cost = entry.read("cost", Value::integer)?.unwrap_or(0);
    let own_moves = entry.read("moves", Value::parse)?;
    let name = entry.read("name", |value| {
        let name = value.word()?;
        check_name(&name).map(|()| name).map_err(|error| value.blame(error))
    })?;
    let finish = |piece: Piece| {
        let moves = own_moves.unwrap_or(piece.moves());
        piece.with_moves(moves).with_stock(stock).with_cost(cost)
    };
    let added = match (entry.get("set"), entry.get("shape")) {
        (Some(value), None) => {
            if let Some(colours) = entry.get("colours") {
                return Err(colours.blame(Error::new("`colours` needs a `shape`, not a `set`")));
            }
            let set = set(value)?;
            let mut members = set.on(grid, moves).map_err(|error| value.blame(error))?.map(finish);
            match name {
                Some(name) if set.pieces().len() == 1 => members.try_for_each(|mut piece| {
                    piece.name.clone_from(&name);
                    listing.add(piece)
                }),
                Some(name) => listing.add_set(members.map(|mut piece| {
                    piece.name = format!("{name}-{}", piece.name);
                    piece
                })),
                None => listing.add_set(members),
            }
        }
        (None, Some(value)) => {
            let drawn = coloured(entry, region(value, grid, false)?)?;
            let cells = drawn.cells().iter().enumerate().map(|(i, &cell)| (cell, drawn.colour(i)));
            let piece =
                Piece::new(name.unwrap_or_default(), Shape::cornered(grid, cells.collect()));
            listing.add(finish(piece.with_moves(moves.unwrap_or(grid.default_moves()))))
        }
        (Some(_), Some(_)) => Err(Error::new("an entry has a `set` or a `shape`, not both")),
        (None, None) => Err(Error::new("this entry needs a `set` or a `shape`")),
    };
    added.map_err(|error| place.blame(error))
}

fn rules(mut puzzle: Puzzle, top: Table<'_>) -> Result<Puzzle, Error> {
    if let Some(value) = top.get("title") {
        puzzle = puzzle.with_title(value.text()?).map_err(|error| value.blame(error))?;
    }
    if let Some(value) = top.get("max_empty") {
        let negative = |_| value.blame(Error::new("`max_empty` cannot be negative"));
        puzzle = puzzle.with_max_empty(value.integer()?.try_into().map_err(negative)?);
    }
    if let Some(value) = top.get("pairs") {
        puzzle = puzzle.with_pairs(pairs(value)?)?;
    }
    if let Some(value) = top.get("closed") {
        let labels = value.list("a list of labels")?.map(Value::word);
        let labels = labels.collect::<Result<Vec<_>, _>>()?;
        puzzle = puzzle.close(labels).map_err(|error| value.blame(error))?;
    }
    match top.get("pinned") {
        Some(value) if value.as_str().is_some() => drawn_pins(puzzle, value),
        Some(value) => listed_pins(puzzle, value),
        None => Ok(puzzle),
    }
}

fn pairs(value: Value<'_>) -> Result<Vec<(char, char)>, Error> {
    const WHAT: &str = "pairs of a piece's colour and a board's, such as [[\"b\", \"w\"]]";
    let read = |value: Value<'_>| colour(&value.word()?).map_err(|error| value.blame(error));
    let pair = |pair: Value<'_>| match pair.list(WHAT)?.collect::<Vec<_>>()[..] {
        [piece, board] => Ok((read(piece)?, read(board)?)),
        _ => Err(pair.blame(Error::new(format!("`pairs` needs {WHAT}")))),
    };
    value.list(WHAT)?.map(pair).collect()
}

fn drawn_pins(puzzle: Puzzle, value: Value<'_>) -> Result<Puzzle, Error> {
    let mut marked: BTreeMap<&str, Vec<Cell>> = BTreeMap::new();
    for (cell, word) in overlay(value, &puzzle.drawn)? {
        marked.entry(word).or_default().push(cell);
    }
    let (mut pins, mut words) = (Vec::new(), Vec::new());
    for (word, cells) in marked {
        let piece = puzzle.piece_named(word).map_err(|error| blame_word(value, word, error))?;
        pins.extend(puzzle.pins_on(piece, cells));
        words.resize(pins.len(), word);
    }
    puzzle.pin(pins).map_err(|(pin, error)| blame_word(value, words[pin], error))
}

fn listed_pins(puzzle: Puzzle, value: Value<'_>) -> Result<Puzzle, Error> {
    const WHAT: &str = "a drawing, or entries that each begin with a [[pinned]] line";
    let places: Vec<Value<'_>> = value.list(WHAT)?.collect();
    let mut pins = Vec::new();
    for place in &places {
        let entry = place.table(WHAT)?.check_keys(PIN_KEYS, TOP_KEYS)?;
        let (Some(name), Some(cells)) = (entry.get("piece"), entry.get("cells")) else {
            return Err(place.blame(Error::new("a pin needs a `piece` and its `cells`")));
        };
        let piece = puzzle.piece_named(&name.word()?).map_err(|error| name.blame(error))?;
        pins.push(Placed::new(piece, cells.cells(puzzle.grid(), true)?));
    }
    puzzle.pin(pins).map_err(|(pin, error)| places[pin].blame(error))
}
