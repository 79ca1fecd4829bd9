//! Between drafts and the files that the command line reads and writes. Files travel as bytes.

use axum::Json;
use axum::body::Bytes;
use axum::extract::{Query, State};
use polycover_api::spec::Solution;
use polycover_api::{Input, Picture};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::draft::{Draft, Pin};
use crate::fault::Fault;
use crate::guard::Limits;

#[derive(Deserialize)]
pub(crate) struct Upload {
    /// Only for messages, and for its ending.
    name: String,
    problem: Option<usize>,
}

pub(crate) async fn open(
    State(limits): State<Limits>,
    Query(upload): Query<Upload>,
    bytes: Bytes,
) -> Result<Json<Value>, Fault> {
    let work = move || {
        let loaded = polycover_api::read(&bytes, Some(&upload.name), upload.problem)?;
        let puzzle = loaded.input.puzzle().ok_or_else(|| {
            let name = &upload.name;
            Fault::new(format!(
                "{name}: Knuth's format has no board to draw; use `polycover solve`"
            ))
        })?;
        let problems =
            polycover_api::spec::BurrTools::read(&bytes).map_or(1, |file| file.problem_count());
        Ok(json!({"draft": Draft::new(puzzle)?, "problems": problems}))
    };
    limits.chore(work).await.map(Json)
}

/// What is wrong with a draft, or else why its areas cannot match, if they cannot.
pub(crate) async fn inspect(
    State(limits): State<Limits>,
    Json(draft): Json<Draft>,
) -> Result<Json<Value>, Fault> {
    let work = move || {
        Ok(match draft.puzzle() {
            Ok(puzzle) => json!({"area": Input::from(puzzle).area_fault()}),
            Err(fault) => json!({"fault": fault}),
        })
    };
    limits.chore(work).await.map(Json)
}

pub(crate) async fn save(
    State(limits): State<Limits>,
    Json(draft): Json<Draft>,
) -> Result<String, Fault> {
    limits.chore(move || Ok(draft.puzzle()?.to_toml())).await
}

#[derive(Deserialize)]
pub(crate) struct PictureRequest {
    draft: Draft,
    pieces: Vec<Pin>,
    png: bool,
}

pub(crate) async fn picture(
    State(limits): State<Limits>,
    Json(PictureRequest { draft, pieces, png }): Json<PictureRequest>,
) -> Result<Vec<u8>, Fault> {
    let work = move || {
        // Pinning the pieces is what checks that they lie on this board.
        let shown = draft.with_pins(pieces).puzzle()?;
        let picture = Picture::new(&shown, &[Solution::new(shown.pinned().to_vec())])?;
        Ok(if png { picture.png() } else { picture.svg().into_bytes() })
    };
    limits.chore(work).await
}
