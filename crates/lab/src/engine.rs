//! Runs of Polycover's own engine, in this process or in a worker.

use std::io::{self, Read, Write};
use std::ops::ControlFlow;
use std::sync::Arc;
use std::time::Duration;

use dlx::rules::{BranchRule, FewestOptions, FirstItem, Random, Weighted};
use dlx::{Answer, Monitor, OptionId, Outcome, Problem, Settings, SolveError, StopReason};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::outside::{READ_MARK, Summary};
use crate::run::Shown;
use crate::{Finding, Job, Run, usage};

/// The names of the branching rules that come with the engine.
pub const RULES: &[&str] = &["first", "fewest", "weighted", "random"];

pub(crate) fn rule_named(name: &str) -> Option<Arc<dyn BranchRule>> {
    let rules: [Arc<dyn BranchRule>; 4] =
        [Arc::new(FirstItem), Arc::new(FewestOptions), Arc::new(Weighted), Arc::new(Random)];
    RULES.iter().zip(rules).find(|(known, _)| **known == name).map(|(_, rule)| rule)
}

/// The settings of one run, as a worker gets them. A race may send them to an older release, which
/// ignores the fields that it does not know, so fields are only ever added.
#[derive(Serialize, Deserialize)]
pub(crate) struct Request {
    pub(crate) job: Job,
    pub(crate) strategy: String,
    pub(crate) method: Option<String>,
    pub(crate) rule: Option<String>,
    pub(crate) threads: usize,
    pub(crate) memory: Option<usize>,
    pub(crate) seed: u64,
    pub(crate) timeout: Duration,
}

impl Request {
    pub(crate) fn run(
        &self,
        problem: &Problem,
        own_rule: Option<Arc<dyn BranchRule>>,
        monitor: &Monitor,
    ) -> io::Result<Run> {
        let mut settings = Settings::default()
            .strategy(self.strategy.parse().map_err(io::Error::other)?)
            .threads(self.threads)
            .seed(self.seed)
            .timeout(self.timeout)
            .monitor(monitor);
        if let Some(method) = &self.method {
            settings = settings.method(method.parse().map_err(io::Error::other)?);
        }
        if let Some(bytes) = self.memory {
            settings = settings.memory(bytes);
        }
        if let Some(rule) = own_rule.or_else(|| rule_named(self.rule.as_deref()?)) {
            settings = settings.rule(rule);
        }
        let solver = settings.start().solver(problem);
        let before = usage::cpu_seconds();
        let mut run = match self.job {
            Job::Count => self.record(solver.count(), |count| Run::new(Finding::Count(count))),
            Job::List => self.record(solver.each(|_| ControlFlow::Continue(())), |seen| {
                Run::new(Finding::Count(seen.into()))
            }),
            Job::First => {
                self.record(solver.first(), |options| showing(&options, Finding::Solution))
            }
            Job::Best => {
                self.record(solver.best(), |best| showing(&best.options, Finding::Cost(best.cost)))
            }
        };
        run.cpu_seconds =
            usage::cpu_seconds().zip(before).map_or(run.seconds, |(to, from)| to - from);
        Ok(run)
    }

    fn record<T>(
        &self,
        outcome: Result<Outcome<T>, SolveError>,
        solved: impl FnOnce(T) -> Run,
    ) -> Run {
        // With no givens and no symmetry, a job is refused only to a strategy or method that lacks it.
        let Ok(Outcome { answer, stats, .. }) = outcome else {
            return Run::new(Finding::Unsupported);
        };
        Run {
            seconds: stats.elapsed.as_secs_f64(),
            strategy: Some(stats.strategy.to_string()),
            method: stats.method.map(|method| method.to_string()),
            ticks: Some(stats.ticks),
            nodes: Some(stats.nodes),
            nodes_by_depth: stats.nodes_by_depth,
            ..match answer {
                Answer::Solved(value) => solved(value),
                Answer::Unsolvable => Run::new(Finding::NoSolution),
                Answer::Stopped(reason @ StopReason::GaveUp) => {
                    Run::new(Finding::Failed(reason.to_string()))
                }
                // A method alone that has no room would never finish, so its time bounds nothing.
                Answer::Stopped(StopReason::Memory) if self.method.is_some() => {
                    Run::new(Finding::Failed(StopReason::GaveUp.to_string()))
                }
                Answer::Stopped(_) => Run::new(Finding::Stopped),
            }
        }
    }
}

fn showing(options: &[OptionId], finding: Finding) -> Run {
    let numbers = options.iter().map(|option| option.index() + 1).collect();
    Run { shown: Some(Shown::Numbers(numbers)), ..Run::new(finding) }
}

/// Does one run for the process that started this one. A program that is named in
/// [`Contestant::isolated`](crate::Contestant::isolated) calls this with its last argument.
pub fn serve_worker(request: &str) -> io::Result<()> {
    let request: Request = serde_json::from_str(request)?;
    let mut text = String::new();
    io::stdin().read_to_string(&mut text)?;
    let document = dlx::format::read(&text).map_err(io::Error::other)?;
    drop(text);
    let mut out = io::stdout().lock();
    writeln!(out, "{READ_MARK}")?;

    let run = request.run(document.problem(), None, &Monitor::new())?;
    if let Some(Shown::Numbers(numbers)) = &run.shown {
        let in_file = |number: &usize| document.number(OptionId::new(number - 1));
        writeln!(out, "{}", json!({ "options": numbers.iter().map(in_file).collect::<Vec<_>>() }))?;
    }
    if let Finding::Failed(cause) = run.finding {
        return Err(io::Error::other(cause));
    }
    let summary = Summary::of(Run { peak_bytes: usage::peak_bytes("self"), ..run });
    writeln!(out, "{}", serde_json::to_string(&summary)?)
}
