//! How a run went: the last line of `--json`, a word on standard error, and the exit status.

use polycover_api::{Answer, Budget, Levels, Outcome, Stats, StopReason};
use serde::ser::{Serialize, Serializer};
use serde_json::Value;

use crate::error::Exit;
use crate::{output, progress};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Solved,
    Unsolvable,
    Stopped(StopReason),
}

pub(crate) struct Summary {
    status: Status,
    fields: Vec<(&'static str, Value)>,
    /// The budget has the time, which runs on through hints and pictures.
    search: Option<(Stats, Budget)>,
}

impl Summary {
    /// The summary of a run that needed no search.
    pub(crate) fn new(status: Status) -> Self {
        Self { status, fields: Vec::new(), search: None }
    }

    /// The summary of a search, with what it took.
    pub(crate) fn of<T>(outcome: &Outcome<T>, budget: &Budget) -> Self {
        let status = match outcome.answer {
            Answer::Solved(_) => Status::Solved,
            Answer::Unsolvable => Status::Unsolvable,
            Answer::Stopped(reason) => Status::Stopped(reason),
        };
        Self::new(status).stats(&outcome.stats, budget)
    }

    pub(crate) fn stats(mut self, stats: &Stats, budget: &Budget) -> Self {
        self.search = Some((stats.clone(), budget.clone()));
        self
    }

    pub(crate) fn is_unsolvable(&self) -> bool {
        self.status == Status::Unsolvable
    }

    pub(crate) fn is_stopped(&self) -> bool {
        matches!(self.status, Status::Stopped(_))
    }

    /// Adds a field. Counts go in as strings, because they outgrow a double.
    pub(crate) fn with(mut self, key: &'static str, value: impl Into<Value>) -> Self {
        self.fields.push((key, value.into()));
        self
    }

    /// Adds how many assemblies come apart at each level.
    pub(crate) fn levels(self, levels: &Levels) -> Self {
        let pairs = levels.iter().map(|(level, count)| (level.to_string(), count.to_string()));
        self.with("levels", Value::from_iter(pairs))
    }

    /// Prints the summary if `json`, and tells the user of a stop. "Unsolvable" gives exit 1.
    pub(crate) fn finish(self, json: bool) -> Exit {
        if json {
            output::json(&self);
        } else if let Some((stats, budget)) = &self.search
            && (stats.nodes > 0 || stats.method.is_some())
            && output::attended()
        {
            let (nodes, time) = (stats.nodes, progress::span(budget.elapsed().as_secs_f64()));
            let by = match stats.method {
                Some(method) => format!("method {method}"),
                None => format!("strategy {}", stats.strategy),
            };
            let plural = if nodes == 1 { "" } else { "s" };
            output::note(format_args!("{nodes} node{plural}, {time}, {by}"));
        }
        match self.status {
            Status::Solved => Exit::Answered,
            Status::Unsolvable => Exit::Negative,
            Status::Stopped(reason) => {
                output::remark("stopped", reason);
                Exit::Stopped
            }
        }
    }

    /// Ends a counting command: prints the count unless the run was stopped, and treats 0 as an
    /// answer.
    pub(crate) fn finish_count(self, count: Option<impl ToString>, json: bool) -> Exit {
        let Some(count) = count.map(|count| count.to_string()) else { return self.finish(json) };
        if !json {
            output::line(&count);
        }
        self.with("count", count).finish(json);
        Exit::Answered
    }
}

impl Serialize for Summary {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields: Vec<(&str, Value)> = match self.status {
            Status::Solved => vec![("status", "solved".into())],
            Status::Unsolvable => vec![("status", "unsolvable".into())],
            Status::Stopped(reason) => {
                vec![("status", "stopped".into()), ("reason", reason.to_string().into())]
            }
        };
        fields.extend(self.fields.iter().cloned());
        if let Some((stats, budget)) = &self.search {
            fields.push(("strategy", stats.strategy.to_string().into()));
            fields.push(("nodes", stats.nodes.into()));
            fields.push(("ticks", stats.ticks.into()));
            fields.push(("method", stats.method.map(|method| method.name()).into()));
            fields.push(("seconds", (budget.elapsed().as_micros() as f64 / 1e6).into()));
        }
        serializer.collect_map(fields)
    }
}
