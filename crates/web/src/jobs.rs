//! The searches that the page can ask for, and the events that answer them.

use std::ops::ControlFlow;

use polycover_api::{Answer, Budget, Distinct, Found, Input, Levels, Model, Outcome, Settings};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::draft::{Draft, Layout};
use crate::fault::Fault;
use crate::solutions::{self, Shown};
use crate::tables::Table;
use crate::{mines, reasons};

#[derive(Deserialize)]
#[serde(tag = "job", rename_all = "lowercase")]
pub(crate) enum Job {
    Puzzle { draft: Box<Draft>, question: Question },
    Table { draft: Box<Draft>, table: Table },
    Mines { rows: Vec<String>, total: Option<u32> },
}

#[derive(Deserialize)]
pub(crate) struct Question {
    #[serde(flatten)]
    ask: Ask,
    #[serde(default)]
    distinct: bool,
    /// Whether only assemblies that come apart count.
    #[serde(default)]
    apart: bool,
}

#[derive(Deserialize)]
#[serde(tag = "ask", rename_all = "lowercase")]
enum Ask {
    First,
    /// Some more of the listing that one thread always makes in the same order.
    List {
        skip: u64,
        take: u16,
    },
    Count,
    Sample {
        seed: u64,
    },
    Cheapest,
    /// An assembly of the highest level.
    Highest,
    /// How this assembly comes apart.
    Plan {
        solution: Shown,
    },
}

pub(crate) type Send<'a> = &'a dyn Fn(Value);

impl Job {
    /// Sends events as they come, and returns the last.
    pub(crate) fn run(self, settings: Settings, send: Send) -> Result<Value, Fault> {
        let ((puzzle, layout), question) = match self {
            Self::Mines { rows, total } => return mines::analyze(&rows, total, &settings.start()),
            Self::Table { draft, table } => return table.run(&draft, settings, send),
            Self::Puzzle { draft, question } => (draft.laid_out()?, question),
        };
        let own = match question.ask {
            Ask::List { .. } => settings.clone().threads(1),
            Ask::Sample { seed } => settings.clone().seed(seed),
            _ => settings.clone(),
        };
        let model = Model::from(Input::from(puzzle));
        if let Some(last) = question.answer(&model, &layout, &own.start(), send)? {
            return Ok(last);
        }
        if question.apart || matches!(question.ask, Ask::Highest | Ask::Plan { .. }) {
            // That none comes apart does not mean that there is none.
            if let Some(last) = done(model.first(&settings.start())?, |_| json!({"locked": true}))?
            {
                return Ok(last);
            }
        }
        send(json!({"event": "unsolvable"}));
        reasons::explain(&model, &layout, &settings)
    }
}

impl Question {
    /// The last event, or `None` when there is no solution.
    fn answer(
        &self,
        model: &Model,
        layout: &Layout,
        budget: &Budget,
        send: Send,
    ) -> Result<Option<Value>, Fault> {
        let puzzle = model.input().puzzle().expect("a draft is a puzzle");
        let show = |found: &Found<'_>| {
            let pieces = found.pieces().unwrap_or_default();
            send(solutions::event(puzzle, layout, &pieces, found.plan()));
        };
        let distinct = self.distinct.then_some(Distinct::All);
        let list = |distinct, skip: u64, take: u16| {
            let (mut seen, end) = (0, skip.saturating_add(take.into()));
            let visit = |found: Found<'_>| {
                seen += 1;
                if seen > skip {
                    show(&found);
                }
                if seen < end { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
            };
            let outcome = match self.apart {
                true => model.each_apart(budget, distinct, visit)?,
                false => model.each(budget, distinct, visit)?,
            };
            done(outcome, |seen| json!({"exhausted": seen < end}))
        };
        match self.ask {
            Ask::First if self.apart => list(None, 0, 1),
            Ask::First => done(model.first(budget)?, |found| {
                show(&found);
                json!({})
            }),
            Ask::List { skip, take } => list(distinct, skip, take),
            Ask::Count if self.apart => done(model.count_apart(budget, distinct)?, by_level),
            Ask::Count => {
                done(model.count(budget, distinct)?, |count| json!({"count": count.to_string()}))
            }
            Ask::Sample { .. } => {
                let visit = |found: Found<'_>| {
                    show(&found);
                    ControlFlow::Continue(())
                };
                done(model.sample(budget, 1, visit)?, |_| json!({}))
            }
            Ask::Cheapest => done(model.best(budget)?, |found| {
                show(&found);
                json!({"cost": found.cost().to_string()})
            }),
            Ask::Highest => done(model.highest_level(budget, distinct)?, |(found, levels)| {
                show(&found);
                by_level(levels)
            }),
            Ask::Plan { ref solution } => {
                let (solution, _) = solution.read(puzzle, layout)?;
                done(model.take_apart(budget, &solution)?, |plan| {
                    send(solutions::event(puzzle, layout, &solution, Some(&plan)));
                    json!({})
                })
            }
        }
    }
}

fn by_level(levels: Levels) -> Value {
    json!({"count": levels.count().to_string(), "levels": levels.iter().collect::<Vec<_>>()})
}

/// The last event of a search that found something. One that was stopped is a fault.
pub(crate) fn done<T>(
    outcome: Outcome<T>,
    describe: impl FnOnce(T) -> Value,
) -> Result<Option<Value>, Fault> {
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
