//! From TOML to a puzzle.

use toml::de::DeTable;

use super::value::{Table, Value};
use super::{VERSION, conditions, walls};
use crate::drawing::Region;
use crate::error::excerpt;
use crate::puzzle::check_name;
use crate::sets::{Listing, usual_grid};
use crate::shape::check_colour;
use crate::{Board, Cell, Error, Grid, Moves, Piece, PieceSet, Puzzle, Shape, Stock, limits};

pub(super) const TOP_KEYS: &[&str] = &[
    "version",
    "title",
    "grid",
    "board",
    "boards",
    "wrap",
    "optional",
    "colours",
    "labels",
    "closed",
    "moves",
    "pairs",
    "max_empty",
    "pinned",
    "clues",
    "cases",
    "rules",
    "must_touch",
    "must_not_touch",
    "box",
    "pieces",
];
const PIECE_KEYS: &[&str] =
    &["set", "shape", "name", "count", "moves", "cost", "colours", "groups"];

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
        let trays: Vec<Value<'_>> = match (top.get("board"), top.get("boards")) {
            (Some(board), None) => vec![board],
            (None, Some(list)) => list.list("a list such as [\"5x3\", \"5x9\"]")?.collect(),
            (Some(_), Some(list)) => {
                return Err(list.blame(Error::new("a puzzle has a `board` or `boards`, not both")));
            }
            (None, None) => {
                return Err(missing("there is no board: add a line such as board = \"6x10\""));
            }
        };
        let grid = match top.read("grid", Value::parse)? {
            Some(grid) => grid,
            None => {
                let first_set = entries.iter().find_map(|(_, entry)| entry.get("set"));
                usual_grid(
                    trays.iter().map(|tray| tray.grid_hint()).max().unwrap_or(Grid::Square),
                    first_set.map(set).transpose()?.as_ref(),
                )
            }
        };
        let board = board(top, &trays, grid)?;
        if top.get("pieces").is_none() {
            return Err(missing("there are no pieces: add [[pieces]] with a `set` or a `shape`"));
        }
        let moves = top.read("moves", Value::parse)?;
        let mut listing = Listing::default();
        for (place, entry) in entries {
            add_entry(&mut listing, place, entry, grid, moves)?;
        }
        let blame =
            |error| top.get("wrap").into_iter().fold(error, |error, wrap| wrap.blame(error));
        let puzzle = conditions::read(Puzzle::new(board, listing.finish()).map_err(blame)?, top)?;
        top.get("box").into_iter().try_fold(puzzle, walls::read)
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
pub(super) fn overlay<'a>(value: Value<'a>, board: &Board) -> Result<Vec<(Cell, &'a str)>, Error> {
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

pub(super) fn blame_word(value: Value<'_>, word: &str, error: Error) -> Error {
    let start = value.as_str().unwrap_or(word).as_ptr().addr();
    value.blame_inside((word.as_ptr().addr() - start, error))
}

pub(super) fn colour(word: &str) -> Result<char, Error> {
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

fn board(top: Table<'_>, trays: &[Value<'_>], grid: Grid) -> Result<Board, Error> {
    let mut board = match top.get("boards") {
        Some(list) => Board::join(trays.iter().map(|&tray| region(tray, grid, true)))
            .map_err(|error| if error.line().is_some() { error } else { list.blame(error) })?,
        None => region(trays[0], grid, true)?,
    };
    if let Some(value) = top.get("wrap") {
        board = board.with_wrap(value.parse()?).map_err(|error| value.blame(error))?;
    }
    board = coloured(top, board)?;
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

/// Numbers of groups, each alone or in a pair with the copies that may join it.
fn groups(value: Value<'_>) -> Result<Vec<(u32, Option<u64>)>, Error> {
    let group = |entry: Value<'_>| {
        let numbers = entry.one_or_more().into_iter().map(Value::integer);
        match numbers.collect::<Result<Vec<_>, _>>()?[..] {
            [group @ 1..=0xffff_ffff] => Ok((group as u32, None)),
            [group @ 1..=0xffff_ffff, copies @ 0..=i64::MAX] => {
                Ok((group as u32, Some(copies as u64)))
            }
            _ => Err(entry.blame(Error::new(
                "a group is a number from 1, or a pair of that and a number of copies",
            ))),
        }
    };
    value.one_or_more().into_iter().map(group).collect()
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
    let groups = entry.read("groups", groups)?.unwrap_or_default();
    let own_moves = entry.read("moves", Value::parse)?;
    let name = entry.read("name", |value| {
        let name = value.word()?;
        check_name(&name).map(|()| name).map_err(|error| value.blame(error))
    })?;
    let finish = |piece: Piece| {
        let moves = own_moves.unwrap_or(piece.moves());
        piece
            .with_moves(moves)
            .with_stock(stock)
            .with_cost(cost)
            .with_groups(groups.iter().copied())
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
