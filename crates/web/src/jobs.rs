//! The searches that the page can ask for, and the events that answer them.

use std::ops::ControlFlow;

use polycover_api::spec::Puzzle;
use polycover_api::{Answer, Budget, Distinct, Explained, Found, Input, Model, Outcome, Settings};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::draft::{Draft, at};
use crate::fault::Fault;
use crate::mines;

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
        let (puzzle, question) = match self {
            Self::Mines { rows, total } => return mines::analyze(&rows, total, &settings.start()),
            Self::Puzzle { draft, question } => (draft.puzzle()?, question),
        };
        let own = match question {
            Question::List { .. } => settings.clone().threads(1),
            Question::Sample { seed } => settings.clone().seed(seed),
            _ => settings.clone(),
        };
        let model = Model::from(Input::from(puzzle));
        if let Some(last) = answer(&model, question, &own.start(), send)? {
            return Ok(last);
        }
        send(json!({"event": "unsolvable"}));
        match model.explain(&settings.start())?.answer {
            Answer::Solved(Explained::Impossible(reason)) => Ok(json!({
                "event": "reason",
                "summary": reason.summary(),
                "steps": reason.steps(),
                "weights": reason.cells().iter().map(|&(cell, weight)| (at(cell), weight)).collect::<Vec<_>>(),
            })),
            Answer::Stopped(reason) => Err(Fault::new(format!(
                "there is no solution, but no short reason was found: {reason}"
            ))),
            _ => Err(Fault::new(
                "two searches disagree about this puzzle; please save it and report a bug",
            )),
        }
    }
}

/// The last event, or `None` when there is no solution.
fn answer(
    model: &Model,
    question: Question,
    budget: &Budget,
    send: Send,
) -> Result<Option<Value>, Fault> {
    let puzzle = model.input().puzzle().expect("a draft is a puzzle");
    let show = |found: Found<'_>| send(solution(puzzle, &found));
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

fn solution(puzzle: &Puzzle, found: &Found<'_>) -> Value {
    let solution = found.pieces().unwrap_or_default();
    let tints = solution.tints(puzzle);
    let pieces = solution.pieces().iter().zip(tints).map(|(placed, tint)| {
        let [red, green, blue] = tint.rgb();
        json!({
            "piece": placed.piece,
            "cells": placed.cells.iter().map(|&cell| at(cell)).collect::<Vec<_>>(),
            "tint": format!("#{red:02x}{green:02x}{blue:02x}"),
        })
    });
    json!({"event": "solution", "pieces": pieces.collect::<Vec<_>>()})
}
