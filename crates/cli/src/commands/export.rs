//! `polycover export`.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use polycover_api::Export;

use crate::error::{Exit, Result};
use crate::files;
use crate::input::InputArgs;
use crate::output::Out;

const EXAMPLES: &str = "\
Examples:
  polycover export --board 6x10 --pieces pentominoes --to dlx > pentominoes.dlx
  polycover export examples/soma.toml --to cnf -o soma.cnf
  polycover export burr.xmpuzzle --problem 2 --to toml";

/// Write the problem for another solver, or as a puzzle file
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Knuth's format, DIMACS CNF, CPLEX LP, or a puzzle file
    #[arg(long, value_name = "FORMAT", value_parser = format())]
    to: Export,

    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,

    #[command(flatten)]
    input: InputArgs,
}

fn format() -> impl TypedValueParser<Value = Export> {
    PossibleValuesParser::new(Export::ALL.iter().map(|format| format.name()))
        .try_map(|name| name.parse::<Export>())
}

pub(crate) fn run(args: Args) -> Result<Exit> {
    let model = args.input.load()?;
    match args.output {
        Some(path) => {
            files::check_folder(&path)?;
            let mut bytes = Vec::new();
            model.export(args.to, &mut bytes)?;
            files::write(&path, &bytes)?;
        }
        None => model.export(args.to, Out)?,
    }
    Ok(Exit::Answered)
}
