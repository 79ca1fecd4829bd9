//! The searches that the page can ask for, and the events that answer them.

use std::ops::ControlFlow;

use polycover_api::spec::{Placed, Puzzle};
use polycover_api::{Answer, Budget, Distinct, Found, Input, Model, Outcome, Settings};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::draft::{Draft, Layout};
use crate::fault::Fault;
use crate::{compat, mines, reasons};

#[derive(Deserialize)]
#[serde(tag = "job", rename_all = "lowercase")]
pub(crate) enum Job {
    Puzzle { draft: Box<Draft>, question: Question },
    Mines { rows: Vec<String>, total: Option<u32> },
}

#[derive(Clone, Copy, Deserialize)]
#[serde(tag = "ask", rename_all = "lowercase")]
pub(crate) enum Question {
    First,
    /// Some more of the listing that one thread always makes in the same order.
    List {
        skip: u64,
        take: u16,
        distinct: bool,
    },
    Count {
        distinct: bool,
    },
    Sample {
        seed: u64,
    },
}

type Send<'a> = &'a dyn Fn(Value);

impl Job {
    /// Sends events as they come, and returns the last.
    pub(crate) fn run(self, settings: Settings, send: Send) -> Result<Value, Fault> {
        let ((puzzle, layout), question) = match self {
            Self::Mines { rows, total } => return mines::analyze(&rows, total, &settings.start()),
            Self::Puzzle { draft, question } => (draft.laid_out()?, question),
        };
        let own = match question {
            Question::List { .. } => settings.clone().threads(1),
            Question::Sample { seed } => settings.clone().seed(seed),
            _ => settings.clone(),
        };
        let model = Model::from(Input::from(puzzle));
        if let Some(last) = answer(&model, &layout, question, &own.start(), send)? {
            return Ok(last);
        }
        send(json!({"event": "unsolvable"}));
        reasons::explain(&model, &layout, &settings)
    }
}

/// The last event, or `None` when there is no solution.
fn answer(
    model: &Model,
    layout: &Layout,
    question: Question,
    budget: &Budget,
    send: Send,
) -> Result<Option<Value>, Fault> {
    let puzzle = model.input().puzzle().expect("a draft is a puzzle");
    let show = |found: Found<'_>| send(solution(puzzle, layout, &found));
    let classes = |distinct: bool| distinct.then_some(Distinct::All);
    match question {
        Question::First => done(model.first(budget)?, |found| {
            show(found);
            json!({})
        }),
        Question::Sample { .. } => {
            let visit = |found: Found<'_>| {
                show(found);
                ControlFlow::Continue(())
            };
            done(model.sample(budget, 1, visit)?, |_| json!({}))
        }
        Question::Count { distinct } => done(
            model.count(budget, classes(distinct))?,
            |count| json!({"count": count.to_string()}),
        ),
        Question::List { skip, take, distinct } => {
            let (mut seen, end) = (0, skip.saturating_add(take.into()));
            let visit = |found: Found<'_>| {
                seen += 1;
                if seen > skip {
                    show(found);
                }
                if seen < end { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            };
            let outcome = model.each(budget, classes(distinct), visit)?;
            done(outcome, |seen| json!({"exhausted": seen < end}))
        }
    }
}

fn done<T>(outcome: Outcome<T>, describe: impl FnOnce(T) -> Value) -> Result<Option<Value>, Fault> {
    let mut event = match outcome.answer {
        Answer::Solved(value) => describe(value),
        Answer::Unsolvable => return Ok(None),
        Answer::Stopped(reason) => return Err(reason.into()),
    };
    event["event"] = "done".into();
    event["strategy"] = outcome.stats.strategy.name().into();
    event["seconds"] = outcome.stats.elapsed.as_secs_f64().into();
    Ok(Some(event))
}

fn solution(puzzle: &Puzzle, layout: &Layout, found: &Found<'_>) -> Value {
    let solution = found.pieces().unwrap_or_default();
    let piece = |placed: &Placed| {
        let mut piece = json!(layout.pin(placed));
        if !placed.colours.is_empty() {
            piece["colours"] =
                String::from_iter(placed.colours.iter().map(|c| c.unwrap_or('.'))).into();
        }
        piece
    };
    let mut pieces: Vec<Value> = solution.pieces().iter().map(piece).collect();
    compat::add_tints(puzzle, &solution, &mut pieces);
    json!({"event": "solution", "pieces": pieces})
}
