//! Cells, pieces and items that are in too few options.

use dlx::ItemId;
use polycover_check::{Cover, Meaning, Subject};
use polycover_spec::Cell;

use crate::words::{counted, name, restriction, series};
use crate::{Explanation, Reason};

pub(crate) fn explain(subject: Subject<'_>, cover: &Cover<'_>) -> Option<Explanation> {
    let problem = cover.problem();
    let needs = |item: ItemId| problem.multiplicity(item).map_or(0, |range| *range.start());
    let has = |item: ItemId| problem.options_with(item).len();
    let starved: Vec<ItemId> = problem.items().filter(|&i| has(i) < needs(i) as usize).collect();
    // Pieces come after cells, and one that fits nowhere is the root of any gaps that it leaves.
    let is_piece = |item: &&ItemId| matches!(cover.meaning(**item), Meaning::Piece(_));
    let item = *starved.iter().find(is_piece).or(starved.first())?;
    let weights: Vec<i64> = problem.items().map(|other| -i64::from(other == item)).collect();
    let certificate = cover.certify_weights(&weights, None);
    let given = match subject {
        Subject::Puzzle(puzzle) => {
            restriction(puzzle).map(|what| format!(", as pieces must {what}"))
        }
        Subject::Problem(_) => None,
    };
    let found = |summary: String| {
        Explanation::new(Reason::Uncovered, summary + &given.unwrap_or_default(), certificate)
    };

    let (needs, has) = (needs(item), has(item) as i128);
    Some(match (subject, cover.meaning(item)) {
        (Subject::Puzzle(puzzle), Meaning::Piece(piece)) => {
            let (piece, places) = (name(puzzle.pieces()[piece].name()), counted(has, "place"));
            found(match has {
                0 => format!("piece {piece} fits nowhere on the board"),
                _ => format!("piece {piece} is needed {needs} times, but fits in only {places}"),
            })
        }
        (Subject::Puzzle(puzzle), _) => {
            let (board, grid) = (puzzle.board(), puzzle.grid());
            let cells: Vec<Cell> = starved.iter().map(|item| board.cells()[item.index()]).collect();
            let list = series(cells.iter().map(|&cell| grid.show(cell)), "or");
            let mut explanation = found(format!("no piece can cover {list}"));
            explanation.drawing = board.lay_out(|cell| match board.index(cell) {
                Some(_) if cells.binary_search(&cell).is_ok() => 'X',
                Some(index) if board.is_optional(index) => '?',
                Some(_) => '#',
                None => '.',
            });
            (explanation.grid, explanation.cells) = (grid, cells.iter().map(|&c| (c, 1)).collect());
            explanation
        }
        (Subject::Problem(_), _) => {
            let (item, options) = (name(&problem.name(item)), counted(has, "option"));
            found(match has {
                0 => format!("no option has item {item}"),
                _ => format!("item {item} is needed {needs} times, but is in only {options}"),
            })
        }
    })
}
