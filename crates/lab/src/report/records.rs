//! Rows for other programs.

use polycover_spec::csv_text;
use serde::Serialize;
use serde_json::Value;

use super::{extremes, printable};
use crate::{Finding, Job, Row, Speedup};

/// The first line of a CSV report. The JSON keys are the same, and `nodes_by_depth`.
pub const CSV_HEADER: &str = "problem,job,solver,status,count,verified,strategy,nodes,runs,\
    seconds,min_seconds,max_seconds,cpu_seconds,peak_bytes,speedup,speedup_bound,error,fault,\
    cost,method,ticks,ns_per_tick,own_rule,baseline,timeout";

#[derive(Serialize)]
struct Record<'a> {
    problem: &'a str,
    job: Job,
    solver: &'a str,
    status: &'static str,
    count: Option<String>,
    verified: bool,
    strategy: Option<&'a str>,
    nodes: Option<u64>,
    runs: usize,
    seconds: f64,
    min_seconds: f64,
    max_seconds: f64,
    cpu_seconds: f64,
    peak_bytes: Option<u64>,
    speedup: Option<f64>,
    speedup_bound: Option<&'static str>,
    error: Option<&'a str>,
    fault: Option<&'a str>,
    cost: Option<i64>,
    method: Option<&'a str>,
    ticks: Option<u64>,
    ns_per_tick: Option<f64>,
    own_rule: bool,
    baseline: &'a str,
    timeout: f64,
    nodes_by_depth: &'a [u64],
}

fn record(row: &Row) -> Record<'_> {
    let run = &row.median;
    let (status, count, error) = match &run.finding {
        Finding::Count(count) if count.bits() == 0 => ("unsolvable", Some("0".into()), None),
        Finding::Count(count) => ("solved", Some(count.to_string()), None),
        Finding::Solution | Finding::Cost(_) => ("solved", None, None),
        Finding::NoSolution => ("unsolvable", None, None),
        Finding::Stopped => ("stopped", None, None),
        Finding::Unsupported => ("unsupported", None, None),
        Finding::Failed(cause) => ("failed", None, Some(cause.as_str())),
    };
    let (speedup, speedup_bound) = match row.speedup {
        Some(Speedup::Exactly(ratio)) => (Some(ratio), None),
        Some(Speedup::MoreThan(ratio)) => (Some(ratio), Some("lower")),
        Some(Speedup::LessThan(ratio)) => (Some(ratio), Some("upper")),
        None => (None, None),
    };
    let (min_seconds, max_seconds) = extremes(row);
    Record {
        problem: &row.problem,
        job: row.job,
        solver: &row.solver,
        status,
        count,
        verified: run.verified,
        strategy: run.strategy.as_deref(),
        nodes: run.nodes,
        runs: row.seconds.len(),
        seconds: run.seconds,
        min_seconds,
        max_seconds,
        cpu_seconds: run.cpu_seconds,
        peak_bytes: run.peak_bytes,
        speedup,
        speedup_bound,
        error,
        fault: run.fault.as_deref(),
        cost: if let Finding::Cost(cost) = run.finding { Some(cost) } else { None },
        method: run.method.as_deref(),
        ticks: run.ticks,
        ns_per_tick: run.nanoseconds_per_tick(),
        own_rule: row.own_rule,
        baseline: &row.baseline,
        timeout: row.timeout.as_secs_f64(),
        nodes_by_depth: &run.nodes_by_depth,
    }
}

/// A row as one line of JSON.
pub fn json_line(row: &Row) -> String {
    serde_json::to_string(&record(row)).expect("a record has only strings and numbers")
}

/// A row as one line under [`CSV_HEADER`]. A name that a spreadsheet would run as a formula gets an
/// apostrophe in front.
pub fn csv_line(row: &Row) -> String {
    let record = serde_json::to_value(record(row)).expect("a record has only strings and numbers");
    let fields = CSV_HEADER.split(',').map(|column| match &record[column] {
        Value::Null => String::new(),
        Value::String(text) => csv_text(&printable(text)),
        other => other.to_string(),
    });
    fields.collect::<Vec<_>>().join(",")
}
