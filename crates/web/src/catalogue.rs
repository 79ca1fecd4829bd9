//! What the page learns from the libraries instead of knowing it: grids, sets and examples.

use axum::Json;
use axum::extract::State;
use polycover_api::spec::{Board, Cell, Error, Grid, PieceSet, Puzzle, Rule, Wrap};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::assets::EXAMPLES;
use crate::draft::{Draft, DraftPiece, Mark, marks, stock};
use crate::fault::Fault;
use crate::guard::Limits;
use crate::{compat, tile};

/// Boards of balls that can be asked for in words.
const STACKS: &[&str] = &["pyramid 5", "pyramid 4x5", "tetrahedron 4", "octahedron 3"];

/// What New offers: a full box of each grid, and for balls a pyramid.
const BLANKS: &[(&str, Grid, Option<Cell>)] = &[
    ("Squares", Grid::Square, Some(Cell::new(1, 6, 10))),
    ("Hexagons", Grid::Hex, Some(Cell::new(1, 6, 10))),
    ("Triangles", Grid::Triangle, Some(Cell::new(1, 6, 10))),
    ("Cubes", Grid::Cube, Some(Cell::new(3, 3, 3))),
    ("Ball pyramid", Grid::Sphere, None),
    ("Triangular prisms", Grid::Prism, Some(Cell::new(2, 3, 6))),
    ("Rhombic tetrahedra", Grid::Rhombic, Some(Cell::new(5, 5, 10))),
    ("Tetrahedra and octahedra", Grid::TetraOcta, Some(Cell::new(6, 6, 6))),
];

fn describe(grid: Grid, sets: &[(Grid, String)]) -> Value {
    let suits = |name: &str| PieceSet::named(name).is_ok_and(|set| set.on(grid, None).is_ok());
    let borrowed = Grid::ALL.iter().copied().filter(|&own| {
        own != grid && sets.iter().find(|set| set.0 == own).is_some_and(|set| suits(&set.1))
    });
    let families = std::iter::once(grid).chain(borrowed);
    let names = families.flat_map(|own| sets.iter().filter(move |set| set.0 == own));
    let rules = Rule::ALL.iter().filter(|rule| rule.suits(grid));
    let mut described = tile::describe(grid);
    for (key, value) in [
        ("name", json!(grid.to_string())),
        ("flat", json!(grid.is_flat())),
        ("moves", json!(grid.default_moves().to_string())),
        ("sets", names.map(|set| set.1.as_str()).collect()),
        ("stacks", json!(if grid.is_round() { STACKS } else { &[] })),
        ("rules", rules.map(Rule::to_string).collect()),
        ("gap", json!(if matches!(grid, Grid::Square | Grid::Cube) { 1 } else { 2 })),
        ("wraps", json!(Wrap::suits(grid))),
        ("slides", json!(!grid.slides().is_empty())),
    ] {
        described[key] = value;
    }
    compat::add_squares_tile(grid, &mut described);
    described
}

fn bare(board: Result<Board, Error>) -> Result<Draft, Fault> {
    Draft::new(&Puzzle::new(board?, [])?)
}

pub(crate) async fn catalogue() -> Result<Json<Value>, Fault> {
    let sets = PieceSet::names();
    let blank = |&(text, grid, size): &(&'static str, Grid, Option<Cell>)| {
        let board = match size {
            Some(size) => Board::new(grid, tile::positions(size).filter(|&at| grid.is_cell(at)))
                .and_then(|board| board.with_size(size)),
            None => Board::parse(grid, STACKS[0]),
        };
        Ok((text, bare(board)?))
    };
    let examples = EXAMPLES.iter().map(|(_, text)| Draft::new(&Puzzle::from_toml(text)?));
    Ok(Json(json!({
        "grids": Grid::ALL.iter().map(|&grid| describe(grid, &sets)).collect::<Vec<_>>(),
        "blanks": BLANKS.iter().map(blank).collect::<Result<Vec<_>, Fault>>()?,
        "examples": examples.collect::<Result<Vec<_>, _>>()?,
    })))
}

#[derive(Deserialize)]
pub(crate) struct BoardRequest {
    grid: String,
    text: String,
}

/// A board that is given in words, such as `pyramid 5`.
pub(crate) async fn board(
    State(limits): State<Limits>,
    Json(request): Json<BoardRequest>,
) -> Result<Json<Draft>, Fault> {
    limits.chore(move || bare(Board::parse(request.grid.parse()?, &request.text))).await.map(Json)
}

#[derive(Deserialize)]
pub(crate) struct SetRequest {
    grid: String,
    name: String,
    count: Option<String>,
}

/// The members of a named set.
pub(crate) async fn set(
    State(limits): State<Limits>,
    Json(request): Json<SetRequest>,
) -> Result<Json<Vec<DraftPiece>>, Fault> {
    let work = move || {
        let set = PieceSet::named(request.name.trim())?;
        let stock = stock(request.count.as_deref().unwrap_or("1"))?;
        let members = set.on(request.grid.parse()?, None)?;
        Ok(members.map(|piece| DraftPiece::new(&piece.with_stock(stock))).collect())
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
