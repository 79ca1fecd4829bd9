//! Rows as a table, JSON Lines, CSV or an HTML page. Names are text in all of them.

mod html;
mod plot;
mod records;
mod table;
mod terms;

pub use html::html;
pub use records::{CSV_HEADER, csv_line, json_line};
pub use table::Table;
pub use terms::{terms, winner};

use crate::{Finding, Row, Speedup};

const COLUMNS: [&str; 10] = [
    "problem", "solver", "nodes", "ticks", "ns/tick", "median", "spread", "memory", "speed-up",
    "answer",
];

/// A row as people read it, in the order of [`COLUMNS`].
fn cells(row: &Row) -> [String; COLUMNS.len()] {
    let (run, blank) = (&row.median, || "-".to_owned());
    let stopped = run.finding == Finding::Stopped;
    let (least, most) = extremes(row);
    let ran = stopped || run.finding.is_answer();
    let spread = (ran && row.seconds.len() > 1 && run.seconds > 0.0)
        .then(|| format!("{:.0}%", 100.0 * (most - least) / run.seconds));
    [
        printable(&row.problem),
        printable(&row.solver),
        run.nodes.map_or_else(blank, |nodes| nodes.to_string()),
        run.ticks.map_or_else(blank, |ticks| ticks.to_string()),
        run.nanoseconds_per_tick().map_or_else(blank, figure),
        if ran {
            [if stopped { ">" } else { "" }, &duration(run.seconds)].concat()
        } else {
            blank()
        },
        spread.unwrap_or_else(blank),
        run.peak_bytes.filter(|_| ran).map_or_else(blank, memory),
        row.speedup.map_or_else(blank, |speedup| match speedup {
            Speedup::Exactly(ratio) => format!("{}x", figure(ratio)),
            Speedup::MoreThan(ratio) => format!(">{}x", figure(ratio)),
            Speedup::LessThan(ratio) => format!("<{}x", figure(ratio)),
        }),
        printable(&answer(row)),
    ]
}

fn answer(row: &Row) -> String {
    let run = &row.median;
    let mut text = run.finding.to_string();
    if run.finding.is_answer() && text.len() > 40 {
        text = format!("{}...{} ({} digits)", &text[..12], &text[text.len() - 12..], text.len());
    }
    if matches!(run.finding, Finding::Solution | Finding::Cost(_)) && run.fault.is_none() {
        text += if run.verified { ", checked" } else { ", not shown" };
    }
    let chosen = run.method.as_ref().or(run.strategy.as_ref());
    if let Some(chosen) = chosen.filter(|&name| !row.solver.starts_with(name)) {
        text += &format!(" [{chosen}]");
    }
    if row.own_rule {
        text += " (own rule: off the fast path)";
    }
    run.fault.as_ref().map_or(text.clone(), |fault| format!("{text}  FAULT: {fault}"))
}

fn is_right(row: &Row) -> bool {
    row.median.finding.is_answer() && row.median.fault.is_none()
}

/// The values in the order in which each first comes.
pub(crate) fn distinct<T: PartialEq>(values: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut seen = Vec::new();
    for value in values {
        if !seen.contains(&value) {
            seen.push(value);
        }
    }
    seen
}

fn extremes(row: &Row) -> (f64, f64) {
    row.seconds.iter().fold((f64::INFINITY, 0.0), |(least, most), &t| (least.min(t), most.max(t)))
}

/// A number to three significant digits, or to the unit from 100 up.
pub fn figure(value: f64) -> String {
    let decimals = if value > 0.0 { (2.0 - value.log10().floor()).clamp(0.0, 6.0) } else { 0.0 };
    format!("{value:.*}", decimals as usize)
}

/// A time in seconds, milliseconds or microseconds.
pub fn duration(seconds: f64) -> String {
    match seconds {
        1.0.. => format!("{} s", figure(seconds)),
        0.001.. => format!("{} ms", figure(seconds * 1e3)),
        _ => format!("{:.0} µs", seconds * 1e6),
    }
}

/// An amount of memory in MB of 2^20 bytes.
pub fn memory(bytes: u64) -> String {
    format!("{} MB", figure(bytes as f64 / f64::from(1 << 20)))
}

/// Spells out control characters, and also the marks that would reorder or break a row.
pub(crate) fn printable(text: &str) -> String {
    let reorders = |c| matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let spelled = |c: char| if reorders(c) { c.escape_default().to_string() } else { c.into() };
    polycover_spec::printable(text).chars().map(spelled).collect()
}

/// Text for HTML or SVG.
fn escaped(text: &str) -> String {
    let text = printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    text.replace('"', "&quot;")
}
