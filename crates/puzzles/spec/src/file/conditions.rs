//! The keys that narrow a puzzle down once its board and pieces are read: closed cells, cases,
//! pins, clues and rules.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::read::{TOP_KEYS, blame_word, colour, overlay};
use super::value::{Table, Value};
use crate::labels::Spellings;
use crate::{Cell, Error, Piece, Placed, Puzzle};

const PLACE_KEYS: &[&str] = &["piece", "cells"];

pub(super) fn read(mut puzzle: Puzzle, top: Table<'_>) -> Result<Puzzle, Error> {
    if let Some(value) = top.get("title") {
        puzzle = puzzle.with_title(value.text()?).map_err(|error| value.blame(error))?;
    }
    if let Some(value) = top.get("max_empty") {
        let negative = |_| value.blame(Error::new("`max_empty` cannot be negative"));
        puzzle = puzzle.with_max_empty(value.integer()?.try_into().map_err(negative)?);
    }
    if let Some(value) = top.get("pairs") {
        const WHAT: &str = "pairs of a piece's colour and a board's, such as [[\"b\", \"w\"]]";
        puzzle = puzzle.with_pairs(pairs(value, WHAT, colour)?)?;
    }
    if let Some(value) = top.get("closed") {
        let labels = value.list("a list of labels")?.map(Value::word);
        let labels = labels.collect::<Result<Vec<_>, _>>()?;
        puzzle = puzzle.close(labels).map_err(|error| value.blame(error))?;
    }
    if let Some(value) = top.get("cases") {
        let cases = cases(&puzzle, value)?;
        puzzle = puzzle.with_cases(cases).map_err(|error| value.blame(error))?;
    }
    if let Some(value) = top.get("rules") {
        for rule in value.one_or_more() {
            let read = rule.text()?.parse().map_err(|error| rule.blame(error))?;
            if !puzzle.rules.contains(&read) {
                puzzle = puzzle.with_rules([read]).map_err(|error| rule.blame(error))?;
            }
        }
    }
    if let Some(value) = top.get("must_touch") {
        let pairs = piece_pairs(&puzzle, value)?;
        puzzle = puzzle.with_must_touch(pairs)?;
    }
    if let Some(value) = top.get("must_not_touch") {
        let pairs = piece_pairs(&puzzle, value)?;
        puzzle = puzzle.with_must_not_touch(pairs)?;
    }
    if let Some(value) = top.get("pinned") {
        puzzle = pins(puzzle, value)?;
    }
    top.get("clues").into_iter().try_fold(puzzle, clues)
}

fn pairs<T>(
    value: Value<'_>,
    what: &str,
    read: impl Fn(&str) -> Result<T, Error>,
) -> Result<Vec<(T, T)>, Error> {
    let read = |value: Value<'_>| read(&value.word()?).map_err(|error| value.blame(error));
    let pair = |pair: Value<'_>| match pair.list(what)?.collect::<Vec<_>>()[..] {
        [first, second] => Ok((read(first)?, read(second)?)),
        _ => Err(pair.blame(Error::new(format!("`{}` needs {what}", value.key())))),
    };
    value.list(what)?.map(pair).collect()
}

fn piece_pairs(puzzle: &Puzzle, value: Value<'_>) -> Result<Vec<(usize, usize)>, Error> {
    pairs(value, "pairs of names of pieces, such as [[\"I\", \"L\"]]", numbering(puzzle))
}

/// Gives the number of the piece with a name.
fn numbering(puzzle: &Puzzle) -> impl Fn(&str) -> Result<usize, Error> {
    let names = || puzzle.pieces.iter().map(Piece::name);
    let numbers: FxHashMap<&str, usize> = names().zip(0..).collect();
    move |name| {
        let unknown = || Error::unknown("piece", name, &names().collect::<Vec<_>>());
        numbers.get(name).copied().ok_or_else(unknown)
    }
}

fn cases(puzzle: &Puzzle, value: Value<'_>) -> Result<Vec<Vec<String>>, Error> {
    const WHAT: &str = "lists of labels, such as [[\"Jan\", \"Feb\"], [\"1\", \"2\"]]";
    let spellings = Spellings::of(&puzzle.drawn);
    let label = |label: Value<'_>| {
        spellings.find(&label.word()?).map(str::to_owned).map_err(|error| label.blame(error))
    };
    value.list(WHAT)?.map(|list| list.list(WHAT)?.map(label).collect()).collect()
}

/// Cells that the file gives to a piece, and where it does so.
struct Marked<'a> {
    piece: usize,
    cells: Vec<Cell>,
    value: Value<'a>,
    /// The piece's name, if `value` is a drawing.
    word: Option<&'a str>,
}

impl Marked<'_> {
    fn blame(&self, error: Error) -> Error {
        match self.word {
            Some(word) => blame_word(self.value, word, error),
            None => self.value.blame(error),
        }
    }
}

/// Reads names drawn over the board, or entries with a `piece` and its `cells`.
fn marked<'a>(puzzle: &Puzzle, value: Value<'a>, noun: &str) -> Result<Vec<Marked<'a>>, Error> {
    let number = numbering(puzzle);
    if value.as_str().is_some() {
        let mut by_word: BTreeMap<&str, Vec<Cell>> = BTreeMap::new();
        for (cell, word) in overlay(value, &puzzle.drawn)? {
            by_word.entry(word).or_default().push(cell);
        }
        let drawn = |(word, cells)| {
            let piece = number(word).map_err(|error| blame_word(value, word, error))?;
            Ok(Marked { piece, cells, value, word: Some(word) })
        };
        return by_word.into_iter().map(drawn).collect();
    }
    let what = format!("a drawing, or entries that each begin with a [[{}]] line", value.key());
    let listed = |value: Value<'a>| {
        let entry = value.table(&what)?.check_keys(PLACE_KEYS, TOP_KEYS)?;
        let (Some(name), Some(cells)) = (entry.get("piece"), entry.get("cells")) else {
            return Err(value.blame(Error::new(format!("{noun} needs a `piece` and its `cells`"))));
        };
        let piece = number(&name.word()?).map_err(|error| name.blame(error))?;
        Ok(Marked { piece, cells: cells.cells(puzzle.grid(), true)?, value, word: None })
    };
    value.list(&what)?.map(listed).collect()
}

fn pins(puzzle: Puzzle, value: Value<'_>) -> Result<Puzzle, Error> {
    let marks = marked(&puzzle, value, "a pin")?;
    let (mut pins, mut sources) = (Vec::new(), Vec::new());
    for mark in &marks {
        match mark.word {
            Some(_) => pins.extend(puzzle.pins_on(mark.piece, mark.cells.clone())),
            None => pins.push(Placed::new(mark.piece, mark.cells.iter().copied())),
        }
        sources.resize(pins.len(), mark);
    }
    puzzle.pin(pins).map_err(|(pin, error)| sources[pin].blame(error))
}

fn clues(mut puzzle: Puzzle, value: Value<'_>) -> Result<Puzzle, Error> {
    let marks = marked(&puzzle, value, "a clue")?;
    for mark in &marks {
        puzzle.clues.extend(mark.cells.iter().map(|&cell| (cell, mark.piece)));
    }
    puzzle.check_clues().map(|()| puzzle).map_err(|(cell, error)| {
        let source = marks.iter().rfind(|mark| mark.cells.contains(&cell));
        source.expect("every clue has a mark").blame(error)
    })
}
