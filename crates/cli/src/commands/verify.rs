//! `polycover verify`.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use crate::error::{Error, Exit, Result};
use crate::input::{GivenArgs, PuzzleArgs};
use crate::{files, output};

const EXAMPLES: &str = "\
Examples:
  polycover verify examples/soma.toml answer.txt
  polycover solve examples/soma.toml --all | polycover verify examples/soma.toml -
  polycover verify --board 4x5 --pieces tetrominoes certificate.json";

/// Check answers and their plans, a SAT solver's model, or a certificate that there is no solution
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, override_usage = "polycover verify [OPTIONS] [FILE] <ANSWER>")]
pub(crate) struct Args {
    /// A puzzle (.toml), a BurrTools file (.xmpuzzle), Knuth's format (.dlx) or a 0/1 matrix (.csv)
    file: Option<PathBuf>,

    /// What `solve` or `explain -o` wrote, a grid of labels or option numbers; - is standard input
    #[arg(conflicts_with = "board")]
    answer: Option<PathBuf>,

    /// Print JSON Lines: one for each wrong answer, then a summary
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    puzzle: PuzzleArgs,

    #[command(flatten)]
    given: GivenArgs,
}

pub(crate) fn run(args: Args) -> Result<Exit> {
    // Flags may stand between the two paths, so only now is it known which a single one is.
    let (file, answer) = match (&args.file, &args.answer) {
        (Some(file), Some(answer)) if file == Path::new("-") && file == answer => {
            return Err(Error::new("only one of FILE and ANSWER can be standard input"));
        }
        (Some(file), Some(answer)) => (Some(file), answer),
        (Some(answer), None) if args.puzzle.board.is_some() => (None, answer),
        _ => return Err(Error::new("give a FILE (or --board and --pieces) and then the ANSWER")),
    };
    let model = args.given.open(args.puzzle.load(file)?)?;
    let answer = files::read(answer)?;
    let report = model.verify(&answer.bytes).map_err(|error| error.in_file(&answer.name))?;
    if args.json {
        report.to_json(model.input().subject()).iter().for_each(output::json);
    } else {
        output::print(report.to_text(model.input().subject()));
        if report.is_valid() && report.is_certificate() {
            let within =
                if args.given.is_empty() { "" } else { " under these --force and --forbid" };
            output::note(format_args!("the certificate proves that there is no solution{within}"));
        } else if report.is_valid() && report.checked() > 1 {
            output::note(format_args!("all {} answers are solutions", report.checked()));
        }
        match report.plans() {
            _ if !report.is_valid() => {}
            0 => {}
            1 => output::note("the plan takes it apart"),
            plans => output::note(format_args!("all {plans} plans take their answers apart")),
        }
        match report.costs().map(RangeInclusive::into_inner) {
            Some((low, high)) if low == high => output::remark("cost", low),
            Some((low, high)) => output::remark("cost", format_args!("{low} to {high}")),
            None => {}
        }
    }
    Ok(if report.is_valid() { Exit::Answered } else { Exit::Negative })
}
