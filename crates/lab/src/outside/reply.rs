//! Making sense of what an outside solver prints.

use std::process::ExitStatus;

use dlx::BigUint;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::run::{Shown, whole_number};
use crate::{Finding, Job, Run};

/// Listed options beyond this many bytes are not kept.
const MAX_LISTING: usize = 1 << 26;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stream {
    Output,
    Error,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Status {
    Solved,
    Unsolvable,
    Stopped,
    Unsupported,
}

/// The last line of `polycover --json`, with what a worker adds to it.
#[derive(Serialize, Deserialize)]
pub(crate) struct Summary {
    status: Status,
    /// A string of digits, or a number.
    count: Option<Value>,
    // Another solver may mean something else by these three, so their types are left open.
    #[serde(default)]
    cost: Value,
    #[serde(default)]
    method: Value,
    #[serde(default)]
    ticks: Value,
    strategy: Option<String>,
    nodes: Option<u64>,
    #[serde(default)]
    nodes_by_depth: Vec<u64>,
    seconds: Option<f64>,
    cpu_seconds: Option<f64>,
    peak_bytes: Option<u64>,
}

impl Summary {
    pub(crate) fn of(run: Run) -> Self {
        let (status, count, cost) = match run.finding {
            Finding::Count(count) => (Status::Solved, Some(count.to_string().into()), None),
            Finding::Cost(cost) => (Status::Solved, None, Some(cost)),
            Finding::Solution => (Status::Solved, None, None),
            Finding::NoSolution => (Status::Unsolvable, None, None),
            Finding::Unsupported => (Status::Unsupported, None, None),
            Finding::Stopped | Finding::Failed(_) => (Status::Stopped, None, None),
        };
        Self {
            status,
            count,
            cost: cost.into(),
            method: run.method.into(),
            ticks: run.ticks.into(),
            strategy: run.strategy,
            nodes: run.nodes,
            nodes_by_depth: run.nodes_by_depth,
            seconds: Some(run.seconds),
            cpu_seconds: Some(run.cpu_seconds),
            peak_bytes: run.peak_bytes,
        }
    }

    /// What the solver says of itself replaces what was measured from outside.
    fn onto(self, measured: Run, job: Job) -> Run {
        let count = self.count.and_then(|count| whole_number(count.to_string().trim_matches('"')));
        let cost = self.cost.as_i64().filter(|_| job == Job::Best).map(Finding::Cost);
        let [seconds, cpu_seconds] =
            [self.seconds, self.cpu_seconds].map(|time| time.filter(|&time| time >= 0.0));
        let share = seconds.map_or(1.0, |own| (own / measured.seconds).min(1.0));
        Run {
            finding: match self.status {
                Status::Solved => cost.or(count.map(Finding::Count)).unwrap_or(Finding::Solution),
                Status::Unsolvable => Finding::NoSolution,
                Status::Stopped => Finding::Stopped,
                Status::Unsupported => Finding::Unsupported,
            },
            seconds: seconds.unwrap_or(measured.seconds),
            cpu_seconds: cpu_seconds.unwrap_or(measured.cpu_seconds * share),
            peak_bytes: self.peak_bytes.or(measured.peak_bytes),
            strategy: self.strategy,
            method: self.method.as_str().map(Into::into),
            ticks: self.ticks.as_u64(),
            nodes: self.nodes,
            nodes_by_depth: self.nodes_by_depth,
            ..measured
        }
    }
}

#[derive(Deserialize)]
struct Solution {
    options: Vec<usize>,
}

/// The little that is kept of a solver's output, however much it prints.
#[derive(Default)]
pub(super) struct Reply<'a> {
    count_between: (&'a str, &'a str),
    summary: Option<Summary>,
    announced: Option<(BigUint, Option<u64>)>,
    optimum: Option<i64>,
    numbers: Option<Vec<usize>>,
    listing: Vec<String>,
    listed_bytes: usize,
    solutions_listed: usize,
    last_output: String,
    last_error: String,
}

impl<'a> Reply<'a> {
    pub(super) fn new((before, after): &'a (String, String)) -> Self {
        Self { count_between: (before, after), ..Self::default() }
    }

    pub(super) fn hear(&mut self, stream: Stream, line: &str) {
        let (is_indented, line) = (line.starts_with(' '), line.trim());
        if line.is_empty() {
            return;
        }
        self.announced = self.announcement(line).or(self.announced.take());
        if let Some(cost) = line.strip_prefix("The optimum cost is $") {
            self.optimum = cost.parse().ok();
        }
        if stream == Stream::Error {
            return line.clone_into(&mut self.last_error);
        }
        line.clone_into(&mut self.last_output);
        if let Ok(summary) = serde_json::from_str(line) {
            self.summary = Some(summary);
        } else if let Ok(Solution { options }) = serde_json::from_str(line) {
            self.numbers = Some(options);
        } else {
            self.hear_listing(line, is_indented);
        }
    }

    /// The count on a line such as `Altogether 92 solutions, ..., 1199 nodes, ...`, and the nodes.
    fn announcement(&self, line: &str) -> Option<(BigUint, Option<u64>)> {
        let (before, after) = self.count_between;
        let (_, line) = line.split_once(before)?;
        let rest = line.trim_start_matches(|c: char| c.is_ascii_digit());
        let count = whole_number(&line[..line.len() - rest.len()])?;
        let nodes = rest.strip_prefix(after)?.split(',').find_map(|part| {
            let part = part.trim_end_matches('.').strip_suffix(" nodes")?;
            part.split_whitespace().next()?.parse().ok()
        });
        Some((count, nodes))
    }

    /// Knuth's programs head a solution with `1:` and indent each option, most as `a b c (2 of 5)`.
    fn hear_listing(&mut self, line: &str, is_indented: bool) {
        if line.strip_suffix(':').is_some_and(|number| number.parse::<u64>().is_ok()) {
            self.solutions_listed += 1;
        } else if self.solutions_listed == 1 && is_indented {
            let noted = line.strip_suffix(')').and_then(|line| line.rsplit_once(" ("));
            let option = noted.map_or(line, |(option, _)| option);
            self.listed_bytes += line.len();
            if self.listed_bytes <= MAX_LISTING {
                self.listing.push(option.into());
            }
        }
    }

    /// Exit statuses differ too much between solvers to mean anything once there is an answer.
    pub(super) fn complete(self, measured: Run, status: ExitStatus, job: Job) -> Run {
        // DLX5 lists each improvement, so the first solution that it shows proves nothing.
        if let Some(cost) = self.optimum.filter(|_| job == Job::Best) {
            let nodes = self.announced.and_then(|(_, nodes)| nodes);
            return Run { finding: Finding::Cost(cost), nodes, ..measured };
        }
        let listed = !self.listing.is_empty() && self.listed_bytes <= MAX_LISTING;
        let shown =
            self.numbers.map(Shown::Numbers).or(listed.then_some(Shown::Lines(self.listing)));
        let run = Run { shown, ..measured };
        if let Some(summary) = self.summary {
            return summary.onto(run, job);
        }
        // A solver that crashes may well have a number as its last line.
        let bare = || whole_number(&self.last_output).filter(|_| status.success());
        if let Some((count, nodes)) = self.announced.or_else(|| bare().map(|count| (count, None))) {
            return Run { finding: Finding::Count(count), nodes, ..run };
        }
        let cause = match self.last_error.as_str() {
            "" => format!("no answer ({status})"),
            message => message.chars().take(200).collect(),
        };
        Run { finding: Finding::Failed(cause), ..run }
    }
}
