//! Answers to a puzzle: grids of labels, or JSON.

use polycover_spec::{Cell, Error, Puzzle};
use rustc_hash::FxHashMap;

use super::{Entry, blocks_without, json, moves};
use crate::plan::{Name, Step};
use crate::tiling::{Claim, Tiling};

/// The most bytes in one grid, which keeps its rows and columns within the range of a coordinate.
const GRID_BYTES: usize = 1 << 27;

/// Shows `visit` each answer, and its plan if it has one.
pub(crate) fn tilings<'t>(
    puzzle: &Puzzle,
    text: &'t str,
    mut visit: impl FnMut(Entry<Tiling<'t>>, Option<Vec<Step<'t>>>) -> Result<(), Error>,
) -> Result<(), Error> {
    if json::is_json(text) {
        let names = puzzle.pieces().iter().enumerate();
        let names = names.map(|(number, piece)| (piece.name(), number)).collect();
        return json::objects(text).try_for_each(|entry| {
            let Entry { line, mut answer } = entry?;
            let step = |json::Move { pieces, step, removes }| {
                let slide = puzzle.grid().cell(&step).map_err(|error| error.on_line(line))?;
                Ok(Step {
                    line,
                    pieces: pieces.into_iter().map(Name::Place).collect(),
                    slide,
                    removes,
                })
            };
            let plan = answer
                .plan
                .take()
                .map(|plan| plan.into_iter().map(step).collect::<Result<_, Error>>());
            let claims = claims(puzzle, &names, answer).map_err(|error| error.on_line(line))?;
            visit(Entry { line, answer: Tiling::Pieces(claims) }, plan.transpose()?)
        });
    }
    let size = puzzle.board().size();
    let (layers, height) = (size.layer as usize, (size.layer * size.row) as usize);
    let mut blocks = blocks_without(text, |line| moves::is_plan(puzzle, line)).peekable();
    let lead = blocks.peek().map_or(text, |first| &text[..first.start]);
    if let Some(line) = lead.lines().position(|line| moves::is_plan(puzzle, line.trim())) {
        return Err(Error::new("a plan comes after the labels of its assembly").on_line(line + 1));
    }
    while let Some(mut grid) = blocks.next() {
        for _ in 1..layers {
            let Some(layer) = (grid.lines < height).then(|| blocks.next()).flatten() else { break };
            (grid.lines, grid.end) = (grid.lines + layer.lines, layer.end);
        }
        if grid.end - grid.start > GRID_BYTES {
            let cause = format!("the grid is larger than the limit of {} MiB", GRID_BYTES >> 20);
            return Err(Error::new(cause).on_line(grid.line));
        }
        let mut labels = puzzle.board().read_layout(&text[grid.start..grid.end]);
        labels.retain(|(_, label)| !matches!(*label, "." | "0"));
        let after = &text[grid.end..blocks.peek().map_or(text.len(), |next| next.start)];
        let line = grid.line + text[grid.start..grid.end].matches('\n').count();
        let plan = moves::moves(puzzle, after, line)?;
        visit(Entry { line: grid.line, answer: Tiling::Labels(labels) }, plan)?;
    }
    Ok(())
}

/// If every name is a piece's, each claim is held to its piece. Otherwise they are mere labels.
fn claims<'t>(
    puzzle: &Puzzle,
    names: &FxHashMap<&str, usize>,
    object: json::Object<'t>,
) -> Result<Vec<Claim<'t>>, Error> {
    let pieces = object.pieces.ok_or_else(|| {
        Error::new(r#"an answer to a puzzle is {"pieces": [{"name": ..., "cells": [...]}, ...]}"#)
    })?;
    let is_named = pieces.iter().all(|piece| names.contains_key(&*piece.name));
    let claim = |json::Piece { name, cells, colours }: json::Piece<'t>| {
        let cells = cells.iter().map(|cell| puzzle.grid().cell(cell));
        let mut cells = cells.collect::<Result<Vec<Cell>, _>>()?;
        if !colours.is_empty() && colours.chars().count() != cells.len() {
            return Err(Error::new("`colours` needs one character for each cell"));
        }
        let mut colours: Vec<_> = cells.iter().copied().zip(colours.chars()).collect();
        colours.sort_unstable();
        cells.sort_unstable();
        let colours = colours.into_iter().map(|(_, mark)| (mark != '.').then_some(mark)).collect();
        let piece = is_named.then(|| names[&*name]);
        Ok(Claim { label: name, piece, cells, colours })
    };
    pieces.into_iter().map(claim).collect()
}
