//! `polycover best`.

use polycover_api::{Answer, Stats};

use crate::error::{Exit, Result};
use crate::input::InputArgs;
use crate::listing::ListingArgs;
use crate::search::{self, SearchArgs};
use crate::{output, progress, unsolvable};

const EXAMPLES: &str = "\
Examples:
  polycover best examples/paving.toml
  polycover best examples/paving.toml --limit 3
  polycover best crews.dlx --timeout 60 --so-far
  printf 'a b\\na b |5\\na |1\\nb |3\\n' | polycover best -

Costs come from `cost` in a puzzle file, or from `|5` in Knuth's format.";

/// Find a cheapest solution
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// How many of the cheapest to print, in order
    #[arg(long, value_name = "K", default_value = "1", value_parser = search::positive)]
    limit: u64,

    /// If the search is stopped, print the cheapest that it has found
    #[arg(long)]
    so_far: bool,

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
    let (limit, mut found) = (args.limit.try_into().unwrap_or(usize::MAX), Vec::new());
    let outcome = progress::ask(|| model.cheapest(&budget, limit, |one| found.push(one)))?;
    let Stats { best_cost, bound, .. } = outcome.stats;
    let mut summary = unsolvable::summarise(&model, &outcome, &budget);
    if args.so_far || !summary.is_stopped() {
        found.iter().for_each(|one| listing.show_priced(one));
    }
    if let Answer::Solved(_) = outcome.answer {
        summary = summary.with("cost", best_cost);
    } else if let Some(bound) = bound.filter(|_| summary.is_stopped()) {
        let best = best_cost
            .map_or("none was found".into(), |cost| format!("the cheapest found costs {cost}"));
        output::remark("so far", format_args!("{best}, and no solution costs less than {bound}"));
    }
    let summary = summary.with("best_cost", best_cost).with("bound", bound);
    Ok(summary.with("solutions", listing.finish()?).finish(args.listing.json))
}
