//! `polycover mines analyze`.

use std::path::PathBuf;

use polycover_api::mines::{Analysis, Finding, Position};
use serde_json::json;

use crate::error::{Exit, Result};
use crate::search::SearchArgs;
use crate::summary::{Status, Summary};
use crate::{contest, output, progress};

const EXAMPLES: &str = "\
Examples:
  polycover mines analyze examples/minesweeper.txt --mines 10
  polycover mines analyze game.mine --json";

/// Find the safe cells, the mines and every other cell's exact chance of a mine
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// A row a line: `?` covered, `F` a known mine, 0 to 8 a clue, or another program's spelling;
    /// `-` is standard input
    board: PathBuf,

    /// The number of mines, flags included [default: the file's, or else any number]
    #[arg(long, value_name = "N")]
    mines: Option<u32>,

    /// Read every flag as a covered cell, in case some are wrong
    #[arg(long)]
    ignore_flags: bool,

    /// Print the summary as a line of JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    search: SearchArgs,
}

pub(crate) fn run(args: Args) -> Result<Exit> {
    let position = read(&args)?;
    let budget = args.search.start();
    let (finding, stats) = progress::watch(|| position.analyze_within(&budget))?;
    let summary = match finding {
        Finding::Possible(analysis) if args.json => describe(&analysis),
        Finding::Possible(analysis) => {
            if output::colour() {
                output::print(analysis.heat_map())
            } else {
                output::print(analysis)
            }
            Summary::new(Status::Solved)
        }
        Finding::Impossible(conflict) => {
            output::remark("no layout", &conflict);
            let summary = Summary::new(Status::Unsolvable).with("count", "0");
            summary.with("cause", conflict.to_string()).with("clues", json!(conflict.clues()))
        }
        Finding::Stopped(reason) => Summary::new(Status::Stopped(reason)),
    };
    Ok(summary.stats(&stats, &budget).finish(args.json))
}

fn read(args: &Args) -> Result<Position> {
    let mut position = contest::read(&args.board, Position::read)?;
    match (args.mines, position.total()) {
        (Some(given), Some(own)) if given != own => {
            output::note(format_args!("using --mines {given} in place of the file's {own}"));
        }
        (None, None) if output::attended() => {
            output::note("without --mines, layouts with any number of mines count alike");
        }
        _ => {}
    }
    if let Some(total) = args.mines {
        position = position.with_total(total);
    }
    Ok(if args.ignore_flags { position.without_flags() } else { position })
}

fn describe(analysis: &Analysis) -> Summary {
    Summary::new(Status::Solved)
        .with("count", analysis.layouts().to_string())
        .with("probability", json!(analysis.probabilities().collect::<Vec<_>>()))
        .with("safe", json!(analysis.safe()))
        .with("mines", json!(analysis.mines()))
        .with("safest", json!(analysis.safest()))
}
