//! Why a puzzle has no solution, as plainly as it can be said beside the board.

use std::collections::BTreeSet;

use polycover_api::spec::{Board, Cell, Error, Piece, Puzzle, Stock};
use polycover_api::{Answer, Explained, Hint, Input, Model, Reason, Settings};
use serde_json::{Value, json};

use crate::draft::Layout;
use crate::fault::Fault;

/// How many of the smallest pockets are tried. Each is searched if it has few cells, and briefly.
const POCKETS: usize = 16;
const SEARCHED_CELLS: usize = 200;
const NODES: u64 = 20_000;

/// The last event of a search that found nothing.
pub(crate) fn explain(model: &Model, layout: &Layout, settings: &Settings) -> Result<Value, Fault> {
    let puzzle = model.input().puzzle().expect("a draft is a puzzle");
    let event = |kind: &str, summary: &str, steps: &[String], cells: &[(Cell, i64)]| {
        let hint = match model.hint(&settings.start()) {
            Some(Hint::CloseLabels) => Some("close"),
            Some(Hint::MirroringSolves) => Some("mirror"),
            _ => None,
        };
        let weights: Vec<_> =
            cells.iter().map(|&(cell, weight)| (layout.at(cell), weight)).collect();
        json!({
            "event": "reason",
            "kind": kind,
            "summary": summary,
            "steps": steps,
            "weights": weights,
            "hint": hint,
        })
    };
    if model.area_fault().is_none()
        && let Some(cells) = hopeless_pocket(puzzle, settings)
    {
        let size =
            if cells.len() == 1 { "1 cell".into() } else { format!("{} cells", cells.len()) };
        let cells: Vec<_> = cells.into_iter().map(|cell| (cell, 1)).collect();
        let summary = format!("the marked pocket of {size} cannot be filled with the pieces left");
        return Ok(event("cells", &summary, &[], &cells));
    }
    match model.explain(&settings.start())?.answer {
        Answer::Solved(Explained::Impossible(why)) => Ok(match (why.reason(), why.cells()) {
            (Reason::Uncovered, cells @ [_, more @ ..]) => {
                let plural = if more.is_empty() { "" } else { "s" };
                event("cells", &format!("no piece can cover the marked cell{plural}"), &[], cells)
            }
            (_, []) => event("words", why.summary(), why.steps(), &[]),
            (_, cells) => event("colouring", why.summary(), why.steps(), cells),
        }),
        Answer::Stopped(reason) => Err(Fault::new(format!(
            "there is no solution, but no short reason was found: {reason}"
        ))),
        _ => Err(Fault::new(
            "two searches disagree about this puzzle; please save it and report a bug",
        )),
    }
}

/// A part of the free cells, cut off from the rest, that no choice of the pieces left can fill.
fn hopeless_pocket(puzzle: &Puzzle, settings: &Settings) -> Option<Vec<Cell>> {
    let pieces = pieces_left(puzzle).ok()?;
    // A piece in several parts could lie in two pockets at once.
    if pieces.iter().any(|piece| !piece.shape().is_connected()) {
        return None;
    }
    let mut pockets = pockets(puzzle);
    pockets.sort_by_key(Vec::len);
    pockets.pop();
    let brief = settings.clone().threads(1).node_limit(NODES);
    pockets.into_iter().take(POCKETS).find(|cells| {
        let Ok(alone) = pocket_alone(puzzle, cells, &pieces) else { return false };
        let model = Model::from(Input::from(alone));
        // By itself a pocket has no seams, so on a board that wraps only its area says anything.
        let is_searched = puzzle.board().wrap().is_none() && cells.len() <= SEARCHED_CELLS;
        let search = || model.first(&brief.start()).map(|outcome| outcome.answer);
        model.area_fault().is_some() || is_searched && matches!(search(), Ok(Answer::Unsolvable))
    })
}

/// Each entry with a copy that is not pinned. A pocket need not use any of them.
fn pieces_left(puzzle: &Puzzle) -> Result<Vec<Piece>, Error> {
    let mut spare: Vec<_> = puzzle.pieces().iter().map(|piece| piece.stock().most()).collect();
    for pin in puzzle.pinned() {
        spare[pin.piece] = spare[pin.piece].map(|most| most - 1);
    }
    let left = puzzle.pieces().iter().zip(spare).filter(|&(_, most)| most != Some(0));
    left.map(|(piece, most)| Ok(piece.clone().with_stock(Stock::range(0, most)?))).collect()
}

/// The connected parts of the cells that no pinned piece covers.
fn pockets(puzzle: &Puzzle) -> Vec<Vec<Cell>> {
    let board = puzzle.board();
    let mut free: BTreeSet<Cell> = board.cells().iter().copied().collect();
    for cell in puzzle.pinned().iter().flat_map(|pin| &pin.cells) {
        free.remove(cell);
    }
    let pocket = || {
        let (mut cells, mut next) = (vec![free.pop_first()?], 0);
        while let Some(&cell) = cells.get(next) {
            cells.extend(board.neighbours(cell).filter(|near| free.remove(near)));
            next += 1;
        }
        Some(cells)
    };
    std::iter::from_fn(pocket).collect()
}

/// The pocket as a puzzle with none of the further rules, which can only make it easier.
fn pocket_alone(puzzle: &Puzzle, cells: &[Cell], pieces: &[Piece]) -> Result<Puzzle, Error> {
    let board = puzzle.board();
    let indexed = || cells.iter().filter_map(|&cell| Some((cell, board.index(cell)?)));
    let pocket = Board::new(puzzle.grid(), cells.iter().copied())?
        .with_optional(indexed().filter(|&(_, at)| board.is_optional(at)).map(|(cell, _)| cell))?
        .with_colours(indexed().filter_map(|(cell, at)| Some((cell, board.colour(at)?))))?;
    let alone = Puzzle::new(pocket, pieces.iter().cloned())?;
    match puzzle.pairs() {
        Some(pairs) => alone.with_pairs(pairs),
        None => Ok(alone),
    }
}
