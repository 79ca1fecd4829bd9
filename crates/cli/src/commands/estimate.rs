//! `polycover estimate`.

use polycover_api::{Answer, BigUint, Estimate, Interval, Magnitude};

use crate::error::{Exit, Result};
use crate::input::InputArgs;
use crate::search::SearchArgs;
use crate::summary::{Status, Summary};
use crate::{output, progress, unsolvable};

const EXAMPLES: &str = "\
Examples:
  polycover estimate --board 9x10 --pieces one-sided-pentominoes
  polycover estimate examples/bedlam.toml --threads 1 --json

It takes a few seconds. Each range holds the true figure about 19 times in 20.";

/// Forecast the solutions, nodes and time of a count
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Print a summary in JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    search: SearchArgs,
}

pub(crate) fn run(args: Args) -> Result<Exit> {
    let model = args.input.load()?;
    let budget = args.search.start();
    let outcome = model.estimate(&budget)?;
    let summary = unsolvable::summarise_count(&model, &outcome, &budget);
    if summary.is_unsolvable() {
        if !args.json {
            output::line("solutions  0 exactly");
        }
        summary.with("estimate", "0").with("count", "0").with("reliable", true).finish(args.json);
        return Ok(Exit::Answered);
    }
    let Answer::Solved(estimate) = &outcome.answer else {
        return Ok(summary.finish(args.json));
    };
    if !args.json {
        print(estimate);
    }
    if !estimate.reliable {
        output::warning(
            "too few probes met a solution, so there may be far more than this; \
             an estimate of 0 only says that they are rare",
        );
    }
    summarise(estimate).stats(&outcome.stats, &budget).finish(args.json);
    Ok(Exit::Answered)
}

fn print(estimate: &Estimate) {
    let row = |label: &str, interval: Interval, show: fn(Magnitude) -> String| {
        let [low, value, high] = [interval.low, interval.value, interval.high].map(show);
        let range = if low == high { String::new() } else { format!(" ({low} to {high})") };
        output::line(format_args!("{label:10} {value}{range}"));
    };
    match &estimate.exact {
        Some(count) => output::line(format_args!("solutions  {count} exactly")),
        None => row("solutions", estimate.solutions, |number| number.to_string()),
    }
    row("nodes", estimate.nodes, |number| number.to_string());
    row("time", estimate.seconds, |seconds| match seconds.to_f64() {
        finite @ ..f64::INFINITY => progress::span(finite),
        _ => format!("{seconds} s"),
    });
}

fn summarise(estimate: &Estimate) -> Summary {
    let ends = |interval: Interval| [interval.low.to_string(), interval.high.to_string()].to_vec();
    let is_unsolvable = estimate.exact == Some(BigUint::ZERO);
    let mut summary = Summary::new(if is_unsolvable { Status::Unsolvable } else { Status::Solved })
        .with("estimate", estimate.solutions.value.to_string())
        .with("estimate_range", ends(estimate.solutions));
    if let Some(count) = &estimate.exact {
        summary = summary.with("count", count.to_string());
    }
    summary
        .with("reliable", estimate.reliable)
        .with("expected_nodes", estimate.nodes.value.to_string())
        .with("expected_nodes_range", ends(estimate.nodes))
        .with("expected_seconds", estimate.seconds.value.to_string())
        .with("expected_seconds_range", ends(estimate.seconds))
}
