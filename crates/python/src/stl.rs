//! The pieces of a puzzle as STL files.

use polycover_api::Sizes;
use pyo3::prelude::*;

use crate::errors::bad_input;
use crate::model::Model;
use crate::waiting::wait;

/// A name and the contents.
type File = (String, Vec<u8>);

/// A file for `each` piece, or else one without a name for all; and the warnings.
#[pyfunction]
pub(crate) fn stl_files(
    py: Python<'_>,
    model: &Model,
    cell: Option<f64>,
    clearance: Option<f64>,
    thickness: Option<f64>,
    each: bool,
) -> PyResult<(Vec<File>, Vec<String>)> {
    let model = model.model.clone();
    wait(py, move || {
        let sizes = Sizes::default().cell(cell).clearance(clearance).thickness(thickness);
        let solids = model.solids(&sizes).map_err(bad_input)?;
        let pieces = solids.pieces().iter().map(|one| (one.file_name().to_owned(), one.binary()));
        let files = if each { pieces.collect() } else { vec![(String::new(), solids.binary())] };
        Ok((files, solids.warnings().to_vec()))
    })
}
