//! `polycover explain`.

use std::path::{Path, PathBuf};

use polycover_api::{Answer, Explained, Explanation};

use crate::error::{Exit, Result};
use crate::input::InputArgs;
use crate::search::SearchArgs;
use crate::summary::{Status, Summary};
use crate::{files, output, progress, unsolvable};

const EXAMPLES: &str = "\
Examples:
  polycover explain --board 4x5 --pieces tetrominoes
  polycover explain --board 10x10 --pieces T-tetromino --count any -o why.json
  polycover verify --board 10x10 --pieces T-tetromino --count any why.json";

/// Say why there is no solution (exit 0), or show one (exit 1)
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Write a certificate for `verify`; - prints it in place of the words
    #[arg(short, long, value_name = "CERTIFICATE")]
    output: Option<PathBuf>,

    /// Print JSON Lines; the summary holds the reason
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    search: SearchArgs,
}

pub(crate) fn run(args: Args) -> Result<Exit> {
    let model = args.input.load()?;
    args.output.as_deref().map(files::check_folder).transpose()?;
    let budget = args.search.start();
    let outcome = progress::ask(|| model.explain(&budget))?;
    let summary = Summary::of(&outcome, &budget);
    match &outcome.answer {
        Answer::Solved(Explained::Impossible(explanation)) => {
            let summary = Summary::new(Status::Unsolvable).stats(&outcome.stats, &budget);
            let summary = tell(&args, explanation, summary)?;
            unsolvable::hint(&model, &budget);
            if let Some(summary) = summary {
                summary.finish(true);
            }
            Ok(Exit::Answered)
        }
        Answer::Solved(Explained::Possible(found)) => {
            output::print(match args.json {
                true => found.json() + "\n",
                false if output::colour() => found.coloured_text(),
                false => found.text(),
            });
            output::note(match args.output {
                Some(_) => "there is a solution, so no certificate was written",
                None => "there is a solution",
            });
            summary.finish(args.json);
            Ok(Exit::Negative)
        }
        _ => Ok(summary.finish(args.json)),
    }
}

/// Writes the certificate and prints the words, or else puts them in a summary for the caller.
fn tell(args: &Args, explanation: &Explanation, summary: Summary) -> Result<Option<Summary>> {
    if let Some(path) = &args.output {
        files::write(path, explanation.certificate().to_string().as_bytes())?;
    }
    if args.output.as_deref() == Some(Path::new("-")) {
        output::remark("no solution", explanation.summary());
    } else if args.json {
        let summary = summary.with("reason", explanation.summary());
        return Ok(Some(summary.with("explanation", explanation.to_json())));
    } else {
        output::print(explanation);
    }
    Ok(None)
}
