//! `polycover count`.

use std::path::PathBuf;

use polycover_api::Notice;

use crate::error::{Exit, Result};
use crate::input::{DistinctArgs, InputArgs};
use crate::search::SearchArgs;
use crate::{output, progress, unsolvable};

const EXAMPLES: &str = "\
Examples:
  polycover count --board 6x10 --pieces pentominoes
  polycover count --board 12x12 --pieces dominoes --count any
  polycover count examples/soma.toml --distinct
  polycover count --board 3x4x5 --pieces pentominoes --checkpoint solid.checkpoint";

/// Count the solutions exactly
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    symmetry: DistinctArgs,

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
