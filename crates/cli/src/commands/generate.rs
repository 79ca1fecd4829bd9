//! `polycover generate`.

use std::path::PathBuf;

use polycover_api::dlx;
use polycover_lab::{Case, Family, generate, shuffled_with_costs};

use crate::error::{Exit, Result};
use crate::files;
use crate::output::Out;

const EXAMPLES: &str = "\
Examples:
  polycover generate queens 8 | polycover count -
  polycover generate sudoku 3 3000 --seed 7 -o hard.dlx
  polycover generate dominoes-12x12 --shuffle";

/// Write a benchmark problem in Knuth's format
#[derive(clap::Args)]
#[command(after_help = help())]
pub(crate) struct Args {
    /// A family and its arguments, or a name from `polycover bench --list`
    #[arg(required = true)]
    recipe: Vec<String>,

    /// Put items and options in a random order, without their names
    #[arg(long)]
    shuffle: bool,

    /// Seed for the random families and for --shuffle
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

fn help() -> String {
    let line = |family: &Family| format!("  {}\n      {}\n", family.usage(), family.about());
    format!("Families:\n{}\n{EXAMPLES}", Family::all().iter().map(line).collect::<String>())
}

pub(crate) fn run(args: Args) -> Result<Exit> {
    let recipe = args.recipe.join(" ");
    let mut problem = match Case::all().find(|case| case.name() == recipe) {
        Some(case) => case.problem(args.seed),
        None => generate(&recipe, args.seed)?,
    };
    if args.shuffle {
        problem = shuffled_with_costs(&problem, args.seed);
    }
    match args.output {
        Some(path) => {
            let mut text = Vec::new();
            dlx::format::write(&problem, &mut text)?;
            files::write(&path, &text)?;
        }
        None => dlx::format::write(&problem, Out)?,
    }
    Ok(Exit::Answered)
}
