//! The solutions that `export` saves in a BurrTools file.

use std::num::NonZeroUsize;
use std::path::Path;

use polycover_api::{Export, Model};

use crate::error::{Error, Exit, Result};
use crate::input::DistinctArgs;
use crate::search::SearchArgs;
use crate::{files, output, progress, unsolvable};

#[derive(clap::Args, Clone, Debug)]
#[command(next_help_heading = "BurrTools")]
pub(crate) struct SavedArgs {
    /// For xmpuzzle: search for up to N solutions, and save them in the file
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=10_000))]
    solutions: Option<u16>,

    /// Save only solutions that come apart by sliding, each with its plan
    #[arg(long, requires = "solutions")]
    apart: bool,

    #[command(flatten)]
    symmetry: DistinctArgs,

    #[command(flatten)]
    search: SearchArgs,
}

impl SavedArgs {
    /// How many solutions are to be saved, if any.
    pub(crate) fn limit(&self, format: Export) -> Result<Option<NonZeroUsize>> {
        match (self.solutions, self.symmetry.distinct) {
            (Some(_), _) if format != Export::Xmpuzzle => {
                Err(Error::new("--solutions goes only with --to xmpuzzle"))
            }
            (None, Some(_)) => Err(Error::new("--distinct goes only with --solutions")),
            (limit, _) => Ok(limit.and_then(|limit| NonZeroUsize::new(limit.into()))),
        }
    }

    /// Writes the file with the solutions that were found, even if the search was stopped.
    pub(crate) fn write(
        &self,
        model: &Model,
        limit: NonZeroUsize,
        path: Option<&Path>,
    ) -> Result<Exit> {
        path.map(files::check_folder).transpose()?;
        let (budget, which) = (self.search.start(), (self.symmetry.distinct, self.apart));
        let (text, outcome) = progress::ask(|| model.xmpuzzle(&budget, which, limit))?;
        match path {
            Some(path) => files::write(path, text.as_bytes())?,
            None => output::print(text),
        }
        let summarise =
            if self.apart { unsolvable::summarise_apart } else { unsolvable::summarise };
        Ok(summarise(model, &outcome, &budget).finish(false))
    }
}
