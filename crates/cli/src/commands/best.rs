//! `polycover best`.

use polycover_api::Answer;

use crate::error::{Exit, Result};
use crate::input::InputArgs;
use crate::listing::ListingArgs;
use crate::search::SearchArgs;
use crate::{output, progress, unsolvable};

const EXAMPLES: &str = "\
Examples:
  polycover best examples/paving.toml
  printf 'a b\\na b |5\\na |1\\nb |3\\n' | polycover best -

Costs come from `cost` in a puzzle file, or from `|5` in Knuth's format.";

/// Find a cheapest solution
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    listing: ListingArgs,

    #[command(flatten)]
    search: SearchArgs,
}

pub(crate) fn run(args: Args) -> Result<Exit> {
    let model = args.input.load()?;
    let mut listing = args.listing.start(&model)?;
    let budget = args.search.start();
    let outcome = progress::ask(|| model.best(&budget))?;
    let mut summary = unsolvable::summarise(&model, &outcome, &budget);
    if let Answer::Solved(cheapest) = &outcome.answer {
        listing.show(cheapest);
        summary = summary.with("cost", cheapest.cost());
        if !args.listing.json {
            output::remark("cost", cheapest.cost());
        }
    }
    listing.finish()?;
    Ok(summary.finish(args.listing.json))
}
