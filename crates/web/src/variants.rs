//! Drafts that the libraries make from another: a strip of some length, and a puzzle in a box.

use std::collections::BTreeMap;

use axum::Json;
use axum::extract::State;
use polycover_api::spec::Puzzle;
use serde::Deserialize;
use serde_json::json;

use crate::draft::Draft;
use crate::fault::Fault;
use crate::guard::Limits;
use crate::tables;

#[derive(Deserialize)]
pub(crate) struct StripRequest {
    draft: Draft,
    length: u64,
}

pub(crate) async fn strip(
    State(limits): State<Limits>,
    Json(StripRequest { draft, length }): Json<StripRequest>,
) -> Result<Json<Draft>, Fault> {
    limits
        .chore(move || Draft::new(&tables::strip(&draft.puzzle()?)?.puzzle(length)?))
        .await
        .map(Json)
}

#[derive(Deserialize)]
pub(crate) struct BoxRequest {
    draft: Draft,
    /// As the table `[box]` of a puzzle file has them.
    sides: BTreeMap<String, String>,
}

pub(crate) async fn boxed(
    State(limits): State<Limits>,
    Json(BoxRequest { draft, sides }): Json<BoxRequest>,
) -> Result<Json<Draft>, Fault> {
    let work = move || {
        // A string of JSON is one of TOML too.
        let lines = sides.iter().map(|(side, text)| format!("{} = {}\n", json!(side), json!(text)));
        let text = format!("{}\n[box]\n{}", draft.puzzle()?.to_toml(), String::from_iter(lines));
        Draft::new(&Puzzle::from_toml(&text).map_err(|error| Fault::new(error.cause()))?)
    };
    limits.chore(work).await.map(Json)
}
