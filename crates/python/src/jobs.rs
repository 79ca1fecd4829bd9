//! The engine's jobs. Options go to Python as their indices.

use polycover_api::{BigUint, Distinct, Explained, Found, Interval};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::errors::{bad_input, raised};
use crate::model::Model;
use crate::pieces::{self, Piece};
use crate::search::{Run, Search};
use crate::stream::Stream;

/// Runs a job on the model with all that is given.
pub(crate) fn ask<T: Send + 'static>(
    py: Python<'_>,
    model: &Model,
    search: &Search,
    job: impl FnOnce(&polycover_api::Model, &Run) -> PyResult<T> + Send + 'static,
) -> PyResult<T> {
    let model = model.clone();
    search.run(py, move |run| job(&model.open(&run.budget)?, run))
}

/// As [`ask`], for a job that is often short and that leaves nothing behind if it is stopped.
fn ask_briefly<T: Send + 'static>(
    py: Python<'_>,
    model: &Model,
    search: &Search,
    job: impl Fn(&polycover_api::Model, &Run) -> PyResult<T> + Send + Sync + 'static,
) -> PyResult<T> {
    let model = model.clone();
    search.run_repeatable(py, move |run| job(&model.open(&run.budget)?, run))
}

pub(crate) fn indices(found: &Found<'_>) -> Vec<usize> {
    found.options().iter().map(|option| option.index()).collect()
}

pub(crate) fn parse_distinct(name: Option<&str>) -> PyResult<Option<Distinct>> {
    name.map(str::parse).transpose().map_err(bad_input)
}

#[pyfunction]
pub(crate) fn first(
    py: Python<'_>,
    model: &Model,
    search: &Search,
) -> PyResult<Option<Vec<usize>>> {
    ask_briefly(py, model, search, |model, run| {
        Ok(run.value(model.first(&run.budget))?.as_ref().map(indices))
    })
}

#[pyfunction]
pub(crate) fn count(
    py: Python<'_>,
    model: &Model,
    search: &Search,
    distinct: Option<&str>,
) -> PyResult<BigUint> {
    let distinct = parse_distinct(distinct)?;
    ask_briefly(py, model, search, move |model, run| {
        Ok(run.value(model.count(&run.budget, distinct))?.unwrap_or_default())
    })
}

#[pyfunction]
pub(crate) fn best(
    py: Python<'_>,
    model: &Model,
    search: &Search,
) -> PyResult<Option<(i64, Vec<usize>)>> {
    ask(py, model, search, |model, run| {
        Ok(run.value(model.best(&run.budget))?.map(|found| (found.cost(), indices(&found))))
    })
}

/// The `limit` cheapest solutions. With `so_far`, a limit that is reached is no exception.
#[pyfunction]
pub(crate) fn cheapest(
    py: Python<'_>,
    model: &Model,
    search: &Search,
    limit: usize,
    so_far: bool,
) -> PyResult<Vec<(i64, Vec<usize>)>> {
    ask(py, model, search, move |model, run| {
        let mut all = Vec::new();
        let keep = |found: Found<'_>| all.push((found.cost(), indices(&found)));
        match model.cheapest(&run.budget, limit, keep) {
            Ok(outcome) if so_far => run.record(outcome.stats),
            result => _ = run.value(result)?,
        }
        Ok(all)
    })
}

/// An option of a problem, or a piece where it lies.
#[derive(IntoPyObject)]
pub(crate) enum Used {
    Option(usize),
    Piece(Piece),
}

/// Whatever some solution uses, with the number of those solutions.
#[pyfunction]
pub(crate) fn usage(
    py: Python<'_>,
    model: &Model,
    search: &Search,
) -> PyResult<Vec<(Used, BigUint)>> {
    ask(py, model, search, |model, run| {
        let Some(usage) = run.value(model.usage(&run.budget))? else { return Ok(Vec::new()) };
        let cover = model.cover(&run.budget).map_err(raised)?;
        let used = cover.problem().options().filter(|&option| *usage.of(option) != BigUint::ZERO);
        let describe = |option| {
            let used = match cover.reduction() {
                Some(own) => Used::Piece(pieces::plain(own.puzzle().grid(), &own.placed(option)?)),
                None => Used::Option(option.index()),
            };
            Some((used, usage.of(option).clone()))
        };
        Ok(used.filter_map(describe).collect())
    })
}

/// The fields of the Python class `Estimate`, with each interval as its low end, value and high end.
#[derive(IntoPyObject)]
pub(crate) struct Forecast {
    exact: Option<BigUint>,
    reliable: bool,
    intervals: [[String; 3]; 3],
}

#[pyfunction]
pub(crate) fn estimate(
    py: Python<'_>,
    model: &Model,
    search: &Search,
) -> PyResult<Option<Forecast>> {
    let found = ask(py, model, search, |model, run| run.value(model.estimate(&run.budget)))?;
    let digits = |i: Interval| [i.low, i.value, i.high].map(|number| format!("{number:.2}"));
    Ok(found.map(|estimate| Forecast {
        intervals: [estimate.solutions, estimate.nodes, estimate.seconds].map(digits),
        exact: estimate.exact,
        reliable: estimate.reliable,
    }))
}

/// Why there is no solution, as JSON, as text and as a certificate; `None` if there is one.
#[pyfunction]
pub(crate) fn explain(
    py: Python<'_>,
    model: &Model,
    search: &Search,
) -> PyResult<Option<[String; 3]>> {
    ask(py, model, search, |model, run| {
        let Some(Explained::Impossible(why)) = run.value(model.explain(&run.budget))? else {
            return Ok(None);
        };
        Ok(Some([why.to_json().to_string(), why.to_string(), why.certificate().to_string()]))
    })
}

#[pyfunction]
pub(crate) fn each(
    py: Python<'_>,
    model: &Model,
    search: &Search,
    distinct: Option<&str>,
    labels: Option<Py<PyList>>,
) -> PyResult<Stream> {
    let distinct = parse_distinct(distinct)?;
    Stream::start(py, model, search, labels, move |model, budget, visit| {
        model.each(budget, distinct, visit)
    })
}

#[pyfunction]
pub(crate) fn sample(
    py: Python<'_>,
    model: &Model,
    search: &Search,
    draws: u64,
    labels: Option<Py<PyList>>,
) -> PyResult<Stream> {
    Stream::start(py, model, search, labels, move |model, budget, visit| {
        model.sample(budget, draws, visit)
    })
}
