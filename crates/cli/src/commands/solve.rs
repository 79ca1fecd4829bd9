//! `polycover solve`.

use std::ops::ControlFlow;

use polycover_api::{Budget, Distinct, Found, Model, Outcome};

use crate::error::{Exit, Result};
use crate::input::{DistinctArgs, InputArgs};
use crate::listing::{Listing, ListingArgs};
use crate::search::{self, SearchArgs};
use crate::{output, progress, unsolvable};

const EXAMPLES: &str = "\
Examples:
  polycover solve --board 6x10 --pieces pentominoes
  polycover solve examples/soma.toml --limit 6 -o soma.svg
  polycover solve examples/calendar.toml --close May,1
  polycover solve examples/burr.toml --apart --highest -o plan.svg

Is the solution unique?
  polycover solve --board 3x20 --pieces pentominoes --distinct --limit 2";

/// A solid's pieces may lock each other out, which no count of fillings can tell.
const ONLY_FILLING: &str =
    "; this is about filling the shape, not about whether the pieces can be moved into place";
const TRY_APART: &str = " (--apart asks that)";

/// Find one solution, several or all
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Find up to N solutions [default: 1]
    #[arg(long, value_name = "N", value_parser = search::positive)]
    limit: Option<u64>,

    /// Find every solution
    #[arg(long, conflicts_with = "limit")]
    all: bool,

    /// Find only solutions that come apart by sliding, each with its level and plan
    #[arg(long)]
    apart: bool,

    /// With --apart: find one that takes the most moves to its first split
    #[arg(long, requires = "apart", conflicts_with_all = ["limit", "all"])]
    highest: bool,

    #[command(flatten)]
    symmetry: DistinctArgs,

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
    let limit = if args.all { u64::MAX } else { args.limit.unwrap_or(1) };
    let budget = args.search.start();
    let outcome = match limit {
        _ if args.highest => highest(&model, &budget, args.symmetry.distinct, &mut listing)?,
        1 if !args.apart => one(&model, &budget, &mut listing)?,
        _ => many(&model, &budget, &args, limit, &mut listing)?,
    };
    let levels = std::mem::take(&mut listing.levels);
    let found = listing.finish()?;
    let mut summary = match args.apart {
        true => unsolvable::summarise_apart(&model, &outcome, &budget).levels(&levels),
        false => unsolvable::summarise(&model, &outcome, &budget),
    };
    summary = summary.with("solutions", found);
    if !summary.is_stopped() && found < limit {
        summary = summary.with("count", found.to_string());
    }
    if !summary.is_stopped() && found > 0 && limit > 1 {
        summary = summary.with("unique", found == 1);
        if limit == 2 && !args.listing.json {
            let is_solid =
                model.input().puzzle().is_some_and(|puzzle| puzzle.board().size().layer > 1);
            let verdict = if found == 1 {
                "the solution is unique"
            } else {
                "there is more than one solution"
            };
            let caveat = if is_solid && !args.apart { ONLY_FILLING } else { "" };
            let advice =
                if !caveat.is_empty() && model.check_apart().is_ok() { TRY_APART } else { "" };
            output::note(format_args!("{verdict}{caveat}{advice}"));
        }
    }
    Ok(summary.finish(args.listing.json))
}

fn one(model: &Model, budget: &Budget, listing: &mut Listing) -> Result<Outcome<u64>> {
    let Outcome { answer, stats, .. } = progress::ask(|| model.first(budget))?;
    let shown = answer.map(|found| {
        listing.show(&found);
        1
    });
    Ok(Outcome::new(shown, stats))
}

/// The listing is left with the levels of all that come apart.
fn highest(
    model: &Model,
    budget: &Budget,
    distinct: Option<Distinct>,
    listing: &mut Listing,
) -> Result<Outcome<u64>> {
    let Outcome { answer, stats, .. } = progress::ask(|| model.highest_level(budget, distinct))?;
    let shown = answer.map(|(found, levels)| {
        listing.show(&found);
        listing.levels = levels;
        1
    });
    Ok(Outcome::new(shown, stats))
}

fn many(
    model: &Model,
    budget: &Budget,
    args: &Args,
    limit: u64,
    listing: &mut Listing,
) -> Result<Outcome<u64>> {
    let mut wanted = limit;
    let visit = |found: Found<'_>| {
        listing.show(&found);
        wanted -= 1;
        if wanted == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    progress::ask(|| match args.apart {
        true => model.each_apart(budget, args.symmetry.distinct, visit),
        false => model.each(budget, args.symmetry.distinct, visit),
    })
}
