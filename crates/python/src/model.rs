//! A puzzle or a problem, and all that can be asked of it without a search.

use polycover_api::spec::Placed;
use polycover_api::{self as api, Budget, Input, Picture};
use pyo3::prelude::*;
use pyo3::pybacked::{PyBackedBytes, PyBackedStr};

use crate::errors::{bad_input, raised};
use crate::pieces::{self, Piece, Tiling};
use crate::rows::Rows;
use crate::waiting::wait;

/// Clones share the data and the set-up, and so do the models that are made by giving options.
#[pyclass(frozen, module = "polycover._native")]
#[derive(Clone)]
pub(crate) struct Model {
    pub(crate) model: api::Model,
    /// Forced and forbidden pieces. They become options only within a search's budget.
    given_pieces: [Vec<Placed>; 2],
}

impl From<Input> for Model {
    fn from(input: Input) -> Self {
        Self { model: input.into(), given_pieces: Default::default() }
    }
}

impl Model {
    /// The model without the pieces that are given.
    pub(crate) fn whole(&self) -> &api::Model {
        &self.model
    }

    /// The model to ask, with all that is given.
    pub(crate) fn open(&self, budget: &Budget) -> PyResult<api::Model> {
        let [force, forbid] = &self.given_pieces;
        self.model.given_pieces(budget, force, forbid).map_err(raised)
    }
}

#[pymethods]
impl Model {
    #[staticmethod]
    fn from_rows(rows: &Bound<'_, PyAny>) -> PyResult<Self> {
        let flat: Rows = rows.extract()?;
        match wait(rows.py(), move || Ok(flat.build()))? {
            Ok(document) => Ok(Input::from(document).into()),
            Err((None, cause)) => Err(bad_input(cause)),
            Err((Some(index), cause)) => {
                Err(bad_input(format!("{}: {cause}", rows.call_method1("name_option", (index,))?)))
            }
        }
    }

    #[staticmethod]
    fn read(
        py: Python<'_>,
        data: PyBackedBytes,
        name: Option<String>,
        problem: Option<usize>,
    ) -> PyResult<(Self, Vec<String>)> {
        let loaded =
            wait(py, move || api::read(&data, name.as_deref(), problem).map_err(bad_input))?;
        Ok((loaded.input.into(), loaded.warnings))
    }

    /// What [`from_rows`](Self::from_rows) takes, or `None` for a puzzle.
    fn to_rows(&self) -> Option<Rows> {
        let Input::Dlx(document) = self.model.input() else { return None };
        Some(Rows::of(document))
    }

    fn close(&self, labels: Vec<String>) -> PyResult<Self> {
        Ok(self.model.input().clone().close(&labels).map_err(bad_input)?.into())
    }

    /// Options go by their numbers in the file, from 1.
    fn given(&self, force: Vec<usize>, forbid: Vec<usize>) -> PyResult<Self> {
        Ok(Self { model: self.model.given(&force, &forbid).map_err(raised)?, ..self.clone() })
    }

    fn given_pieces(&self, force: Vec<Piece>, forbid: Vec<Piece>) -> PyResult<Self> {
        let puzzle = pieces::puzzle(&self.model)?;
        let [force, forbid] = [force, forbid].map(|list| {
            list.iter().map(|piece| pieces::placed(puzzle, piece)).collect::<PyResult<Vec<_>>>()
        });
        Ok(Self { model: self.model.clone(), given_pieces: [force?, forbid?] })
    }

    /// The numbers of cells and of pieces, or of items and of options.
    fn size(&self) -> (usize, usize) {
        match self.model.input() {
            Input::Puzzle(puzzle) => (puzzle.board().cells().len(), puzzle.pieces().len()),
            Input::Dlx(document) => (document.problem().item_count(), document.option_count()),
        }
    }

    /// Each option's place in its file from 0, or `None` for a puzzle.
    fn places(&self) -> Option<Vec<usize>> {
        let Input::Dlx(document) = self.model.input() else { return None };
        Some(document.problem().options().map(|option| document.number(option) - 1).collect())
    }

    fn piece_names(&self) -> PyResult<Vec<&str>> {
        Ok(pieces::puzzle(&self.model)?.pieces().iter().map(|piece| piece.name()).collect())
    }

    fn is_same_puzzle(&self, other: &Self) -> bool {
        self.model.input().puzzle() == other.model.input().puzzle()
    }

    fn pieces(&self, tiling: Tiling) -> PyResult<Vec<Piece>> {
        let (grid, solution) = (pieces::puzzle(&self.model)?.grid(), tiling.solution(&self.model)?);
        Ok(solution.pieces().iter().map(|placed| pieces::plain(grid, placed)).collect())
    }

    fn text(&self, tiling: Tiling) -> PyResult<String> {
        Ok(tiling.solution(&self.model)?.to_text(pieces::puzzle(&self.model)?))
    }

    fn json(&self, tiling: Tiling) -> PyResult<String> {
        Ok(tiling.solution(&self.model)?.to_json(pieces::puzzle(&self.model)?))
    }

    fn picture(&self, py: Python<'_>, tilings: Vec<Tiling>, png: bool) -> PyResult<Vec<u8>> {
        let model = self.model.clone();
        wait(py, move || {
            let solutions = tilings.iter().map(|tiling| tiling.solution(&model));
            let solutions = solutions.collect::<PyResult<Vec<_>>>()?;
            let picture = Picture::new(pieces::puzzle(&model)?, &solutions).map_err(bad_input)?;
            Ok(if png { picture.png() } else { picture.svg().into_bytes() })
        })
    }

    fn export(&self, py: Python<'_>, format: &str) -> PyResult<Vec<u8>> {
        let (model, format) = (self.model.clone(), format.parse().map_err(bad_input)?);
        wait(py, move || {
            let mut bytes = Vec::new();
            model.export(format, &mut bytes).map_err(bad_input)?;
            Ok(bytes)
        })
    }

    /// The report as text, and as lines of JSON.
    fn verify(&self, py: Python<'_>, answer: PyBackedStr) -> PyResult<(String, Vec<String>)> {
        let model = self.model.clone();
        wait(py, move || {
            let report = model.verify(answer.as_bytes()).map_err(bad_input)?;
            let subject = model.input().subject();
            let json = report.to_json(subject).iter().map(ToString::to_string).collect();
            Ok((report.to_text(subject), json))
        })
    }

    /// A model never changes, so a copy may as well share its set-up.
    fn __deepcopy__<'py>(this: Bound<'py, Self>, _memo: &Bound<'_, PyAny>) -> Bound<'py, Self> {
        this
    }
}
