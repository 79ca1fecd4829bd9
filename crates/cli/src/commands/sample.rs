//! `polycover sample`.

use std::hash::{BuildHasher, RandomState};
use std::ops::ControlFlow;

use crate::error::{Exit, Result};
use crate::input::InputArgs;
use crate::listing::ListingArgs;
use crate::search::{self, SearchArgs};
use crate::{progress, unsolvable};

const EXAMPLES: &str = "\
Examples:
  polycover sample --board 12x12 --pieces dominoes --count any
  polycover sample --board 8x8 --pieces tetrominoes --count any --limit 9 --seed 1 -o nine.svg

Each run draws afresh, unless it is given a --seed.";

/// Draw solutions at random, uniformly and independently
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// How many to draw
    #[arg(long, value_name = "N", default_value = "1", value_parser = search::positive)]
    limit: u64,

    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    listing: ListingArgs,

    #[command(flatten)]
    search: SearchArgs,
}

pub(crate) fn run(mut args: Args) -> Result<Exit> {
    let model = args.input.load()?;
    let mut listing = args.listing.start(&model)?;
    // 53 bits, so that a reader of the summary who keeps numbers as doubles gets the seed back.
    let seed = *args.search.seed.get_or_insert_with(|| RandomState::new().hash_one(()) >> 11);
    let budget = args.search.start();
    let outcome = progress::ask(|| {
        model.sample(&budget, args.limit, |found| {
            listing.show(&found);
            ControlFlow::Continue(())
        })
    })?;
    let shown = listing.finish()?;
    let summary = unsolvable::summarise(&model, &outcome, &budget);
    Ok(summary.with("solutions", shown).with("seed", seed).finish(args.listing.json))
}
