//! `polycover count`.

use std::path::PathBuf;

use polycover_api::{Answer, Budget, Distinct, Levels, Model, Notice};

use crate::error::{Exit, Result};
use crate::input::{DistinctArgs, InputArgs};
use crate::search::SearchArgs;
use crate::{output, progress, unsolvable};

const EXAMPLES: &str = "\
Examples:
  polycover count --board 6x10 --pieces pentominoes
  polycover count --board 12x12 --pieces dominoes --count any
  polycover count examples/soma.toml --distinct
  polycover count examples/burr.toml --distinct --apart
  polycover count --board 3x4x5 --pieces pentominoes --checkpoint solid.checkpoint";

/// Count the solutions exactly
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    symmetry: DistinctArgs,

    /// Count only the solutions that come apart by sliding, and give their levels
    #[arg(long, conflicts_with = "checkpoint")]
    apart: bool,

    /// Save the count to this file every few seconds, and resume from it if it exists
    #[arg(long, value_name = "PATH")]
    checkpoint: Option<PathBuf>,

    /// Print a summary in JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    search: SearchArgs,
}

pub(crate) fn run(args: Args) -> Result<Exit> {
    let (model, distinct) = (args.input.load()?, args.symmetry.distinct);
    let budget = args.search.start();
    if args.apart {
        return apart(&model, &budget, distinct, args.json);
    }
    let outcome = progress::ask(|| {
        let Some(path) = &args.checkpoint else { return model.count(&budget, distinct) };
        let watcher = output::attended().then_some(progress::set_share as fn(f64));
        model.count_with_checkpoint(&budget, distinct, path, watcher, |notice| match notice {
            Notice::Resumed => output::note(format_args!("resuming from {}", path.display())),
            Notice::NotSaved(error) => output::warning(format_args!(
                "could not save, so the last checkpoint stands: {error}"
            )),
            _ => {}
        })
    })?;
    let summary = unsolvable::summarise_count(&model, &outcome, &budget);
    Ok(summary.finish_count(outcome.count(), args.json))
}

fn apart(model: &Model, budget: &Budget, distinct: Option<Distinct>, json: bool) -> Result<Exit> {
    let outcome = progress::ask(|| model.count_apart(budget, distinct))?;
    let summary = unsolvable::summarise_count(model, &outcome, budget);
    let levels = match outcome.answer {
        Answer::Solved(levels) => levels,
        Answer::Unsolvable => Levels::default(),
        Answer::Stopped(_) => return Ok(summary.finish(json)),
    };
    let exit = summary.levels(&levels).finish_count(Some(levels.count()), json);
    if !json && levels.count() > 0 {
        let each = levels.iter().map(|(level, count)| format!("{count} at level {level}"));
        output::remark("levels", each.collect::<Vec<_>>().join(", "));
    }
    Ok(exit)
}
