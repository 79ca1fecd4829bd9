//! Taking assemblies apart. A plan goes to Python as its moves.

use std::ops::ControlFlow;

use polycover_api::spec::{Grid, Move, Plan, Puzzle, Solution};
use polycover_api::{Found, Picture, Settings};
use pyo3::prelude::*;

use crate::errors::bad_input;
use crate::jobs::{ask, indices, parse_distinct};
use crate::model::Model;
use crate::pieces::{self, Tiling};
use crate::search::Search;
use crate::stream::Stream;
use crate::waiting::wait;

/// For each move its pieces, its step, and whether it removes them.
pub(crate) type Moves = Vec<(Vec<usize>, Vec<i64>, bool)>;

pub(crate) fn moves(plan: &Plan) -> Moves {
    let plain =
        |one: &Move| (one.pieces.clone(), pieces::coordinates(Grid::Cube, one.step), one.removes);
    plan.moves().iter().map(plain).collect()
}

/// Runs `job` on some tilings, each with its plan if it has one.
fn with_plan<T: Send + 'static>(
    py: Python<'_>,
    model: &Model,
    tilings: Vec<(Tiling, Option<Moves>)>,
    job: impl FnOnce(&Puzzle, &[(Solution, Option<Plan>)]) -> PyResult<T> + Send + 'static,
) -> PyResult<T> {
    let model = model.open(&Settings::default().start())?;
    wait(py, move || {
        let puzzle = pieces::puzzle(&model)?;
        let read = |(pieces, step, removes): (_, Vec<i64>, _)| {
            Ok(Move::new(pieces, puzzle.grid().cell(&step).map_err(bad_input)?, removes))
        };
        let mut all = Vec::new();
        for (tiling, moves) in tilings {
            let moves =
                moves.map(|moves| moves.into_iter().map(read).collect::<PyResult<Vec<_>>>());
            let (solution, plan) = (tiling.solution(&model)?, moves.transpose()?.map(Plan::new));
            if plan.as_ref().is_some_and(|plan| !plan.suits(puzzle, &solution)) {
                return Err(bad_input(
                    "each move must slide some of the tiling's pieces along one axis",
                ));
            }
            all.push((solution, plan));
        }
        job(puzzle, &all)
    })
}

#[pyfunction]
fn levels(
    py: Python<'_>,
    model: &Model,
    search: &Search,
    distinct: Option<&str>,
) -> PyResult<Vec<(u32, u64)>> {
    let distinct = parse_distinct(distinct)?;
    ask(py, model, search, move |model, run| {
        Ok(run
            .value(model.count_apart(&run.budget, distinct))?
            .unwrap_or_default()
            .iter()
            .collect())
    })
}

/// A solution's options and its plan.
type Planned = (Vec<usize>, Option<Moves>);

fn planned(found: &Found<'_>) -> Planned {
    (indices(found), found.plan().map(moves))
}

#[pyfunction]
fn first_apart(py: Python<'_>, model: &Model, search: &Search) -> PyResult<Option<Planned>> {
    ask(py, model, search, |model, run| {
        let mut first = None;
        run.value(model.each_apart(&run.budget, None, |found| {
            first = Some(planned(&found));
            ControlFlow::Break(())
        }))?;
        Ok(first)
    })
}

#[pyfunction]
fn highest_level(py: Python<'_>, model: &Model, search: &Search) -> PyResult<Option<Planned>> {
    ask(py, model, search, |model, run| {
        let highest = run.value(model.highest_level(&run.budget, None))?;
        Ok(highest.map(|(found, _)| planned(&found)))
    })
}

#[pyfunction]
fn each_apart(
    py: Python<'_>,
    model: &Model,
    search: &Search,
    distinct: Option<&str>,
) -> PyResult<Stream> {
    let distinct = parse_distinct(distinct)?;
    Stream::start(py, model, search, None, move |model, budget, visit| {
        model.each_apart(budget, distinct, visit)
    })
}

#[pyfunction]
fn take_apart(
    py: Python<'_>,
    model: &Model,
    search: &Search,
    tiling: Tiling,
) -> PyResult<Option<Moves>> {
    ask(py, model, search, move |model, run| {
        Ok(run.value(model.take_apart(&run.budget, &tiling.solution(model)?))?.as_ref().map(moves))
    })
}

/// A tiling with its plan: the level, the plan's text, and the line of JSON.
#[pyfunction]
fn describe_plan(
    py: Python<'_>,
    model: &Model,
    tiling: Tiling,
    moves: Moves,
) -> PyResult<(Vec<u32>, String, String)> {
    with_plan(py, model, vec![(tiling, Some(moves))], |puzzle, all| {
        let (solution, plan) = (&all[0].0, all[0].1.clone().unwrap_or_default());
        Ok((plan.level(), plan.to_text(puzzle, solution), plan.to_json(puzzle, solution)))
    })
}

#[pyfunction]
fn draw_plan(
    py: Python<'_>,
    model: &Model,
    tiling: Tiling,
    moves: Moves,
    png: bool,
) -> PyResult<Vec<u8>> {
    with_plan(py, model, vec![(tiling, Some(moves))], move |puzzle, all| {
        let (solution, plan) = (&all[0].0, all[0].1.clone().unwrap_or_default());
        let picture = Picture::of_plan(puzzle, solution, &plan).map_err(bad_input)?;
        Ok(if png { picture.png() } else { picture.svg().into_bytes() })
    })
}

#[pyfunction]
fn xmpuzzle(
    py: Python<'_>,
    model: &Model,
    tilings: Vec<(Tiling, Option<Moves>)>,
) -> PyResult<String> {
    with_plan(py, model, tilings, |puzzle, all| puzzle.to_xmpuzzle(all).map_err(bad_input))
}

pub(crate) fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_function(wrap_pyfunction!(describe_plan, module)?)?;
    module.add_function(wrap_pyfunction!(draw_plan, module)?)?;
    module.add_function(wrap_pyfunction!(each_apart, module)?)?;
    module.add_function(wrap_pyfunction!(first_apart, module)?)?;
    module.add_function(wrap_pyfunction!(highest_level, module)?)?;
    module.add_function(wrap_pyfunction!(levels, module)?)?;
    module.add_function(wrap_pyfunction!(take_apart, module)?)?;
    module.add_function(wrap_pyfunction!(xmpuzzle, module)?)
}
