//! Files for people and other programs: pictures, BurrTools files, solids to print and booklets.

use axum::Json;
use axum::extract::State;
use axum::http::{HeaderMap, HeaderValue};
use polycover_api::spec::Solution;
use polycover_api::{Booklet, Input, Model, Picture, Sizes};
use serde::Deserialize;

use crate::draft::{At, Draft, Pin};
use crate::fault::Fault;
use crate::guard::Limits;
use crate::solutions::Shown;

/// The warnings that a header has room for.
const WARNINGS: usize = 5;

#[derive(Deserialize)]
pub(crate) struct PictureRequest {
    draft: Draft,
    #[serde(flatten)]
    shown: Shown,
    png: bool,
    /// A reason why there is no solution: the words on cells, and those under the board.
    #[serde(default)]
    marks: Vec<(At, String)>,
    #[serde(default)]
    caption: Vec<String>,
}

pub(crate) async fn picture(
    State(limits): State<Limits>,
    Json(PictureRequest { draft, shown, png, marks, caption }): Json<PictureRequest>,
) -> Result<Vec<u8>, Fault> {
    let work = move || {
        let draft = if marks.is_empty() { draft } else { draft.with_words(marks) };
        let (puzzle, layout) = draft.unpinned().laid_out()?;
        let picture = match shown.read(&puzzle, &layout)? {
            (solution, Some(plan)) => Picture::of_plan(&puzzle, &solution, &plan)?,
            (solution, None) => Picture::new(&puzzle, &[solution])?,
        };
        let picture = picture.with_caption(&caption);
        Ok(if png { picture.png() } else { picture.svg().into_bytes() })
    };
    limits.chore(work).await
}

#[derive(Deserialize)]
pub(crate) struct BurrToolsRequest {
    draft: Draft,
    solutions: Vec<Shown>,
}

pub(crate) async fn burrtools(
    State(limits): State<Limits>,
    Json(BurrToolsRequest { draft, solutions }): Json<BurrToolsRequest>,
) -> Result<String, Fault> {
    let work = move || {
        let (puzzle, layout) = draft.laid_out()?;
        let saved = solutions.iter().map(|shown| shown.read(&puzzle, &layout));
        Ok(puzzle.to_xmpuzzle(&saved.collect::<Result<Vec<_>, _>>()?)?)
    };
    limits.chore(work).await
}

/// Its lengths are in millimetres.
#[derive(Deserialize)]
pub(crate) struct SolidsRequest {
    draft: Draft,
    cell: Option<f64>,
    clearance: Option<f64>,
    thickness: Option<f64>,
}

/// An STL file of all the pieces. What the user should hear is in the header `Warnings`, as UTF-8.
pub(crate) async fn solids(
    State(limits): State<Limits>,
    Json(SolidsRequest { draft, cell, clearance, thickness }): Json<SolidsRequest>,
) -> Result<(HeaderMap, Vec<u8>), Fault> {
    let work = move || {
        let sizes = Sizes::default().cell(cell).clearance(clearance).thickness(thickness);
        let solids = Model::from(Input::from(draft.puzzle()?)).solids(&sizes)?;
        let warnings = solids.warnings()[..solids.warnings().len().min(WARNINGS)].join("; ");
        let mut headers = HeaderMap::new();
        headers.insert("warnings", HeaderValue::from_bytes(warnings.as_bytes())?);
        Ok((headers, solids.binary()))
    };
    limits.chore(work).await
}

#[derive(Deserialize)]
struct Card {
    shown: Vec<Pin>,
    answer: Shown,
    grade: u32,
}

#[derive(Deserialize)]
pub(crate) struct BookletRequest {
    draft: Draft,
    cards: Vec<Card>,
}

pub(crate) async fn booklet(
    State(limits): State<Limits>,
    Json(BookletRequest { draft, cards }): Json<BookletRequest>,
) -> Result<Vec<u8>, Fault> {
    let work = move || {
        let (puzzle, layout) = draft.laid_out()?;
        let read = |card: &Card| {
            let shown = layout.placed(&card.shown)?;
            if shown.iter().any(|clue| clue.piece >= puzzle.pieces().len()) {
                return Err(Fault::new("a card shows a piece that the puzzle does not have"));
            }
            Ok((Solution::new(shown), card.answer.read(&puzzle, &layout)?.0, card.grade))
        };
        Ok(Booklet::new(&puzzle, &cards.iter().map(read).collect::<Result<Vec<_>, _>>()?)?.pdf())
    };
    limits.chore(work).await
}
