//! `polycover export`.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use polycover_api::Export;

use crate::error::{Exit, Result};
use crate::files;
use crate::input::InputArgs;
use crate::output::Out;
use crate::saved::SavedArgs;
use crate::stl::StlArgs;

const EXAMPLES: &str = "\
Examples:
  polycover export --board 6x10 --pieces pentominoes --to dlx > pentominoes.dlx
  polycover export examples/soma.toml --to cnf -o soma.cnf
  polycover export burr.xmpuzzle --problem 2 --to toml
  polycover export examples/burr.toml --to xmpuzzle --solutions 10 --apart -o burr.xmpuzzle
  polycover export examples/soma.toml --to stl --cell-size 15 --clearance 0.3 -o soma.stl";

/// Write the problem for another solver, as a puzzle file, for BurrTools or for a 3D printer
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Knuth's format, DIMACS CNF, CPLEX LP, a puzzle file, the pieces as solids, or BurrTools
    #[arg(long, value_name = "FORMAT", value_parser = format())]
    to: Export,

    /// Write to this file instead of standard output; for stl, a folder gets a file a piece
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,

    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    stl: StlArgs,

    #[command(flatten)]
    saved: SavedArgs,
}

fn format() -> impl TypedValueParser<Value = Export> {
    PossibleValuesParser::new(Export::ALL.iter().map(|format| format.name()))
        .try_map(|name| name.parse::<Export>())
}

pub(crate) fn run(args: Args) -> Result<Exit> {
    args.stl.check(args.to)?;
    let model = args.input.load()?;
    if let Some(limit) = args.saved.limit(args.to)? {
        return args.saved.write(&model, limit, args.output.as_deref());
    } else if args.to == Export::Stl {
        return args.stl.write(&model, args.output.as_deref());
    }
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
