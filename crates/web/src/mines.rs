//! Minesweeper positions.

use axum::Json;
use axum::extract::State;
use polycover_api::Budget;
use polycover_api::mines::{Cell, Finding, Position};
use serde_json::{Value, json};

use crate::fault::Fault;
use crate::guard::Limits;

/// A pasted position, in any spelling, as the rows of characters that the page paints.
pub(crate) async fn read(State(limits): State<Limits>, text: String) -> Result<Json<Value>, Fault> {
    let work = move || {
        let position = Position::read(&text)?;
        let mark = |cell: &Cell| match *cell {
            Cell::Clue(mines) => char::from(b'0' + mines),
            Cell::Flag => 'F',
            Cell::Safe => 'S',
            _ => '?',
        };
        let rows: Vec<String> = position.rows().map(|row| row.iter().map(mark).collect()).collect();
        Ok(json!({"rows": rows, "total": position.total()}))
    };
    limits.chore(work).await.map(Json)
}

/// The rows in the one spelling that has a mark for every kind of cell: nested lists of numbers.
fn spell(rows: &[String]) -> String {
    let number = |mark: char| match mark {
        'F' => 11,
        'S' => 12,
        _ => mark.to_digit(10).unwrap_or(10),
    };
    json!(rows.iter().map(|row| row.chars().map(number).collect()).collect::<Vec<Vec<_>>>())
        .to_string()
}

pub(crate) fn analyze(
    rows: &[String],
    total: Option<u32>,
    budget: &Budget,
) -> Result<Value, Fault> {
    let mut position = Position::read(&spell(rows))?;
    if let Some(total) = total {
        position = position.with_total(total);
    }
    Ok(match position.analyze_within(budget)?.0 {
        Finding::Possible(analysis) => json!({
            "event": "chances",
            "count": analysis.layouts().to_string(),
            "chances": analysis.probabilities().collect::<Vec<_>>(),
            "safe": analysis.safe().len(),
            "mines": analysis.mines().len(),
            "safest": analysis.safest(),
        }),
        Finding::Impossible(conflict) => {
            json!({"event": "conflict", "message": conflict.to_string(), "clues": conflict.clues()})
        }
        Finding::Stopped(reason) => return Err(reason.into()),
    })
}
