//! What the page learns from the libraries instead of knowing it: grids, sets and examples.

use axum::Json;
use axum::extract::State;
use polycover_api::spec::{Cell, Grid, PieceSet, Puzzle};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::assets::EXAMPLES;
use crate::draft::{Draft, DraftPiece, Mark, marks};
use crate::fault::Fault;
use crate::guard::Limits;

/// Every grid repeats after two rows and two columns, so four cells and two steps describe it.
fn describe(grid: Grid, sets: &[(Grid, String)]) -> Value {
    let tile = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(row, column)| Cell::flat(row, column));
    let step = |cell| {
        let (from, to) = (grid.polygon(tile[0])[0], grid.polygon(cell)[0]);
        [to[0] - from[0], to[1] - from[1]]
    };
    let suits = |name: &str| PieceSet::named(name).is_ok_and(|set| set.on(grid, None).is_ok());
    let borrows = |own: Grid| {
        own != grid && sets.iter().find(|set| set.0 == own).is_some_and(|set| suits(&set.1))
    };
    let names = |keep: &dyn Fn(Grid) -> bool| {
        sets.iter().filter(|set| keep(set.0)).map(|set| set.1.clone()).collect::<Vec<_>>()
    };
    json!({
        "name": grid.to_string(),
        "flat": grid.is_flat(),
        "moves": grid.default_moves().to_string(),
        "polygons": tile.map(|cell| grid.polygon(cell)),
        "shifts": tile.map(|cell| grid.is_shift(cell)),
        "down": step(Cell::flat(2, 0)),
        "across": step(Cell::flat(0, 2)),
        "sets": ([names(&|own| own == grid), names(&borrows)].concat()),
    })
}

pub(crate) async fn catalogue() -> Result<Json<Value>, Fault> {
    let sets = PieceSet::names();
    let mut grids: Vec<Grid> = sets.iter().map(|&(grid, _)| grid).collect();
    grids.dedup();
    let grids: Vec<Value> = grids.into_iter().map(|grid| describe(grid, &sets)).collect();
    let examples = EXAMPLES.iter().map(|(_, text)| Draft::new(&Puzzle::from_toml(text)?));
    Ok(Json(json!({"grids": grids, "examples": examples.collect::<Result<Vec<_>, _>>()?})))
}

#[derive(Deserialize)]
pub(crate) struct SetRequest {
    grid: String,
    name: String,
}

/// The members of a named set.
pub(crate) async fn set(
    State(limits): State<Limits>,
    Json(request): Json<SetRequest>,
) -> Result<Json<Vec<DraftPiece>>, Fault> {
    let work = move || {
        let set = PieceSet::named(request.name.trim())?;
        Ok(set.on(request.grid.parse()?, None)?.map(|piece| DraftPiece::new(&piece)).collect())
    };
    limits.chore(work).await.map(Json)
}

#[derive(Deserialize)]
pub(crate) struct WaysRequest {
    grid: String,
    piece: DraftPiece,
}

/// The ways in which a piece may lie.
pub(crate) async fn ways(
    State(limits): State<Limits>,
    Json(request): Json<WaysRequest>,
) -> Result<Json<Vec<Vec<Mark>>>, Fault> {
    let work = move || {
        let piece = request.piece.piece(request.grid.parse()?)?;
        Ok(piece.shape().orientations(piece.moves()).iter().map(marks).collect())
    };
    limits.chore(work).await.map(Json)
}
