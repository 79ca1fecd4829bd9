//! `polycover._native`: the little that the Python package cannot do in Python. It turns plain
//! values into problems, runs jobs off the interpreter's thread, and hands plain values back.
//! `_native.pyi` describes it, and users see only the classes that wrap it:
//!
//! ```python
//! import polycover
//! assert polycover.Puzzle("6x10", "pentominoes").count() == 9356
//! ```

mod apart;
mod errors;
mod jobs;
mod mines;
mod model;
mod pieces;
mod rows;
mod runs;
mod search;
mod stl;
mod stream;
mod tables;
mod waiting;

use std::ffi::OsString;

use pyo3::prelude::*;

/// Runs the `polycover` command as the whole work of this process, and gives its exit status.
#[pyfunction]
fn command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| polycover::run(arguments))
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add("MAX_BYTES", polycover_api::MAX_BYTES)?;
    apart::register(module)?;
    module.add_class::<model::Model>()?;
    module.add_class::<search::Search>()?;
    module.add_class::<stream::Stream>()?;
    tables::register(module)?;
    module.add_function(wrap_pyfunction!(command, module)?)?;
    module.add_function(wrap_pyfunction!(jobs::best, module)?)?;
    module.add_function(wrap_pyfunction!(jobs::cheapest, module)?)?;
    module.add_function(wrap_pyfunction!(jobs::count, module)?)?;
    module.add_function(wrap_pyfunction!(jobs::each, module)?)?;
    module.add_function(wrap_pyfunction!(jobs::estimate, module)?)?;
    module.add_function(wrap_pyfunction!(jobs::explain, module)?)?;
    module.add_function(wrap_pyfunction!(jobs::first, module)?)?;
    module.add_function(wrap_pyfunction!(jobs::sample, module)?)?;
    module.add_function(wrap_pyfunction!(jobs::usage, module)?)?;
    module.add_function(wrap_pyfunction!(mines::analyze_mines, module)?)?;
    module.add_function(wrap_pyfunction!(stl::stl_files, module)?)?;
    module.add_function(wrap_pyfunction!(runs::merge, module)?)?;
    module.add_function(wrap_pyfunction!(runs::prepare, module)?)?;
    module.add_function(wrap_pyfunction!(runs::store, module)?)?;
    module.add_function(wrap_pyfunction!(runs::work, module)?)
}
