//! Minesweeper positions.

use polycover_api::BigUint;
use polycover_api::mines::{Finding, Position};
use pyo3::prelude::*;

use crate::errors::{bad_input, stopped};
use crate::search::Search;

type Cell = (usize, usize);

/// The fields of the Python class `MineAnalysis`.
#[derive(IntoPyObject)]
pub(crate) struct Analysis {
    layouts: BigUint,
    probabilities: Vec<Vec<Option<f64>>>,
    safe: Vec<Cell>,
    mines: Vec<Cell>,
    safest: Option<Cell>,
    text: String,
}

#[pyfunction]
pub(crate) fn analyze_mines(
    py: Python<'_>,
    board: &str,
    total: Option<u32>,
    search: &Search,
) -> PyResult<Analysis> {
    let mut position = Position::read(board).map_err(bad_input)?;
    if let Some(total) = total {
        position = position.with_total(total);
    }
    search.run(py, move |run| {
        let (finding, stats) = position.analyze_within(&run.budget).map_err(bad_input)?;
        run.record(stats);
        match finding {
            Finding::Possible(analysis) => Ok(Analysis {
                layouts: analysis.layouts().clone(),
                probabilities: analysis.probabilities().map(<[_]>::to_vec).collect(),
                safe: analysis.safe().into_iter().map(Cell::from).collect(),
                mines: analysis.mines().into_iter().map(Cell::from).collect(),
                safest: analysis.safest().map(Cell::from),
                text: analysis.to_string(),
            }),
            Finding::Impossible(conflict) => Err(bad_input(conflict)),
            Finding::Stopped(reason) => Err(stopped(reason)),
        }
    })
}
