//! Tables and challenge cards, as rows that each say how to make their own puzzle.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use polycover_api::spec::{Puzzle, csv_text};
use polycover_api::{
    Budget, By, Card, Counting, Distinct, HeatMap, Input, Key, Model, Row, Settings, Strip,
};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::draft::{Draft, Layout};
use crate::fault::Fault;
use crate::jobs::{Send, done};

/// The most rows that the page is given.
const MOST_ROWS: usize = 200_000;

/// Rows that come sooner than this after the last that were sent wait for the next.
const PAUSE: Duration = Duration::from_millis(20);

#[derive(Deserialize)]
pub(crate) struct Table {
    /// As `table --by` takes it; or `certain`, or `cards:` and the kind of clue.
    by: String,
    /// The greatest length, or the number of cards.
    limit: u16,
    seed: u64,
    distinct: bool,
    apart: bool,
}

/// Rows on their way to the page.
struct Rows<'a> {
    send: Send<'a>,
    waiting: Vec<Value>,
    count: usize,
    share: f64,
    sent: Option<Instant>,
}

impl Rows<'_> {
    fn push(&mut self, case: &str, mut row: Value, share: f64) -> ControlFlow<()> {
        (row["case"], row["csv"]) = (case.into(), csv_text(case).into());
        self.waiting.push(row);
        (self.count, self.share) = (self.count + 1, share);
        if self.sent.is_none_or(|sent| sent.elapsed() > PAUSE) {
            self.flush();
        }
        if self.count < MOST_ROWS { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    }

    fn push_counted(&mut self, row: &Row, layout: &Layout) -> ControlFlow<()> {
        let count = row.count.to_string();
        let own = json!({"count": count, "level": row.level, "key": key(&row.key, layout)});
        self.push(&row.case, own, row.share)
    }

    fn flush(&mut self) {
        let rows = std::mem::take(&mut self.waiting);
        (self.send)(json!({"event": "rows", "rows": rows, "share": self.share}));
        self.sent = Some(Instant::now());
    }
}

/// What the page changes in the table's puzzle to get the row's.
fn key(key: &Key, layout: &Layout) -> Value {
    match key {
        Key::Labels(labels) => json!({"closed": labels}),
        Key::Copies(copies) => json!({"copies": copies, "alone": true}),
        Key::Piece(piece, copies) => json!({"copies": [(piece, copies)]}),
        Key::Placed(placed) => json!({"pins": [layout.pin(placed)]}),
        Key::Length(length) => json!({"length": length}),
        _ => Value::Null,
    }
}

/// The puzzle's pieces and rules on boards of its height and any length.
pub(crate) fn strip(puzzle: &Puzzle) -> Result<Strip, Fault> {
    let size = puzzle.board().size();
    let layers = if puzzle.grid().is_flat() { String::new() } else { format!("{}x", size.layer) };
    Ok(Strip::new(puzzle, &format!("{layers}{}xN", size.row))?)
}

impl Table {
    /// Sends the rows, and returns the last event.
    pub(crate) fn run(
        &self,
        draft: &Draft,
        settings: Settings,
        send: Send,
    ) -> Result<Value, Fault> {
        let (puzzle, layout) = draft.laid_out()?;
        let (model, budget) = (Model::from(Input::from(puzzle)), settings.seed(self.seed).start());
        let mut rows = Rows { send, waiting: Vec::new(), count: 0, share: 0.0, sent: None };
        let last = match (&*self.by, self.by.strip_prefix("cards:")) {
            (_, Some(clues)) => self.cards(clues, &model, &layout, &budget, &mut rows),
            ("certain", _) => certain(&model, &layout, &budget, &mut rows),
            ("length", _) => self.lengths(&model, &layout, &budget, &mut rows),
            _ => self.counts(&model, &layout, &budget, &mut rows),
        };
        rows.flush();
        let mut last = last?.unwrap_or_else(|| json!({"event": "done", "none": true}));
        last["cut"] = (rows.count >= MOST_ROWS).into();
        Ok(last)
    }

    fn counting(&self) -> Counting {
        Counting::default().distinct(self.distinct.then_some(Distinct::All)).apart(self.apart)
    }

    fn counts(
        &self,
        model: &Model,
        layout: &Layout,
        budget: &Budget,
        rows: &mut Rows<'_>,
    ) -> Result<Option<Value>, Fault> {
        let by: By = self.by.parse()?;
        let mut heat = HeatMap::new(model, &by).ok();
        let outcome = model.table(budget, &by, self.counting(), |row| {
            heat.iter_mut().for_each(|heat| heat.add(&row));
            rows.push_counted(&row, layout)
        })?;
        done(outcome, |_| json!({"picture": heat.map(|heat| heat.picture().svg())}))
    }

    fn lengths(
        &self,
        model: &Model,
        layout: &Layout,
        budget: &Budget,
        rows: &mut Rows<'_>,
    ) -> Result<Option<Value>, Fault> {
        let strip = strip(model.input().puzzle().expect("a draft is a puzzle"))?;
        let visit = |row| rows.push_counted(&row, layout);
        let outcome = strip.table(budget, self.limit.into(), self.counting(), visit)?;
        // Finding the recurrence can take longer than the rows did.
        rows.flush();
        done(outcome, |sequence| match sequence.recurrence(budget) {
            Ok(Some(found)) => {
                json!({"recurrence": found.to_string(), "proved": found.is_proved()})
            }
            _ => json!({}),
        })
    }

    fn cards(
        &self,
        clues: &str,
        model: &Model,
        layout: &Layout,
        budget: &Budget,
        rows: &mut Rows<'_>,
    ) -> Result<Option<Value>, Fault> {
        let part = if clues == "cells" { "clues" } else { "pins" };
        let visit = |card: Card| {
            let pins = |all: &[_]| all.iter().map(|own| layout.pin(own)).collect::<Vec<_>>();
            let row = json!({
                "count": card.clues().len().to_string(),
                "tries": card.tries(),
                "key": {part: pins(card.clues())},
                "card": {
                    "shown": pins(card.shown().pieces()),
                    "answer": pins(card.answer().pieces()),
                    "grade": card.grade(),
                },
            });
            let number = rows.count + 1;
            rows.push(&format!("Card {number}"), row, number as f64 / f64::from(self.limit))
        };
        done(model.cards(budget, clues.parse()?, self.limit.into(), visit)?, |_| json!({}))
    }
}

fn certain(
    model: &Model,
    layout: &Layout,
    budget: &Budget,
    rows: &mut Rows<'_>,
) -> Result<Option<Value>, Fault> {
    done(model.certain(budget)?, |certain| {
        let lists = [("every solution", &certain.always), ("none", &certain.never)];
        let mut all = lists.iter().flat_map(|(used, keys)| keys.iter().map(move |own| (used, own)));
        let _ = all.try_for_each(|(used, own)| {
            rows.push(&own.text(model.input()), json!({"used": used, "key": key(own, layout)}), 1.0)
        });
        json!({"sometimes": certain.sometimes, "open": certain.open})
    })
}
