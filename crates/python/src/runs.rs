//! Job files, for the Dask driver.

use std::path::PathBuf;

use polycover_api::{BigUint, Error, Folder, Job};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::errors::{bad_input, crashed};
use crate::jobs::{ask, parse_distinct};
use crate::model::Model;
use crate::search::Search;
use crate::waiting::wait;

/// Fills a folder with jobs unless it has them, and gives those that have no result yet.
#[pyfunction]
pub(crate) fn prepare(
    py: Python<'_>,
    model: &Model,
    search: &Search,
    distinct: Option<&str>,
    jobs: usize,
    path: PathBuf,
) -> PyResult<Vec<PathBuf>> {
    let distinct = parse_distinct(distinct)?;
    std::fs::create_dir_all(&path)?;
    ask(py, model, search, move |model, run| {
        run.value(model.pending_jobs(&run.budget, distinct, jobs, &path))?.ok_or_else(crashed)
    })
}

/// The text of a job's result file.
#[pyfunction]
pub(crate) fn work(py: Python<'_>, job: PyBackedBytes, search: &Search) -> PyResult<String> {
    search.run(py, move |run| {
        let outcome = Job::read(&job).and_then(|job| job.work_within(&run.budget));
        run.value(outcome.map_err(Error::from))?.ok_or_else(crashed)
    })
}

#[pyfunction]
pub(crate) fn store(py: Python<'_>, path: PathBuf, result: &str) -> PyResult<()> {
    let stored = py.detach(|| polycover_api::store(&path, result));
    stored.map_err(|error| pyo3::exceptions::PyOSError::new_err(error.to_string()))
}

#[pyfunction]
pub(crate) fn merge(py: Python<'_>, path: PathBuf) -> PyResult<BigUint> {
    let own = path.clone();
    let folder = wait(py, move || Folder::open(&own).map_err(bad_input))?;
    folder.total().cloned().ok_or_else(|| {
        let faults = folder.faults().iter().map(ToString::to_string);
        let missing = folder.pending().iter().map(|job| format!("{}: no result", job.display()));
        let causes: Vec<String> = faults.chain(missing).collect();
        bad_input(format!("{} has no total:\n{}", path.display(), causes.join("\n")))
    })
}
