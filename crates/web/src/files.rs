//! Between drafts and the files that the command line reads and writes. Files travel as bytes.

use axum::Json;
use axum::body::Bytes;
use axum::extract::{Query, State};
use polycover_api::Input;
use polycover_api::spec::{BurrTools, Tray};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::draft::{Draft, at};
use crate::fault::Fault;
use crate::guard::Limits;

#[derive(Deserialize)]
pub(crate) struct Upload {
    /// Only for messages, and for its ending.
    name: String,
    problem: Option<usize>,
}

/// The page holds all of a file's problems at once: at most so many, with so many cells together.
const PROBLEMS: usize = 1000;
const CELLS: usize = 300_000;

/// Each problem of a BurrTools file, or why it cannot be opened.
fn problems(file: &BurrTools, name: &str) -> Vec<Result<Draft, Fault>> {
    let mut cells = 0;
    let problem = |number| {
        if cells > CELLS {
            return Err(Fault::new(format!(
                "{name}: the problems before this one fill the editor"
            )));
        }
        let puzzle = file.puzzle(number).map_err(|error| error.in_file(name))?;
        let size = puzzle.board().size();
        cells += at(size).iter().map(|&side| side as usize).product::<usize>();
        Draft::new(&puzzle).inspect(|draft| cells += draft.weight())
    };
    (1..=file.problem_count().min(PROBLEMS)).map(problem).collect()
}

/// Opens the problem that is asked for, or else the first that can be.
pub(crate) async fn open(
    State(limits): State<Limits>,
    Query(Upload { name, problem }): Query<Upload>,
    bytes: Bytes,
) -> Result<Json<Value>, Fault> {
    let work = move || {
        let file = BurrTools::read(&bytes).ok();
        let all = file.as_ref().map_or_else(Vec::new, |file| problems(file, &name));
        let problem = problem.unwrap_or(all.iter().position(Result::is_ok).unwrap_or(0) + 1);
        let loaded = polycover_api::read(&bytes, Some(&name), Some(problem))?;
        let puzzle = loaded.input.puzzle().ok_or_else(|| {
            Fault::new(format!("{name}: this is an exact-cover problem, with no board to draw"))
        })?;
        let entry = |problem: &Result<Draft, Fault>| match problem {
            Ok(draft) => json!({"draft": draft}),
            Err(fault) => json!({"fault": fault.message}),
        };
        Ok(json!({
            "draft": Draft::new(puzzle)?,
            "problems": file.map_or(1, |file| file.problem_count()),
            "problem": problem,
            "menu": all.iter().map(entry).collect::<Vec<_>>(),
            "warnings": loaded.warnings,
        }))
    };
    limits.chore(work).await.map(Json)
}

/// What is wrong with a draft; or else how it wraps, and why its areas cannot match if they cannot.
pub(crate) async fn inspect(
    State(limits): State<Limits>,
    Json(draft): Json<Draft>,
) -> Result<Json<Value>, Fault> {
    let work = move || {
        Ok(match draft.puzzle() {
            Ok(puzzle) => {
                let steps = |tray: &Tray| tray.periods().map(at).collect::<Vec<_>>();
                let periods: Vec<_> = puzzle.board().trays().iter().map(steps).collect();
                json!({"periods": periods, "area": Input::from(puzzle).area_fault()})
            }
            Err(fault) => json!({"fault": fault}),
        })
    };
    limits.chore(work).await.map(Json)
}

pub(crate) async fn save(
    State(limits): State<Limits>,
    Json(draft): Json<Draft>,
) -> Result<String, Fault> {
    limits.chore(move || Ok(draft.puzzle()?.to_toml())).await
}
