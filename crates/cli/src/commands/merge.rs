//! `polycover merge`.

use std::path::PathBuf;

use polycover_api::{BigUint, Folder};

use crate::error::{Error, Exit, InFile, Result};
use crate::output;
use crate::summary::{Status, Summary};

const EXAMPLES: &str = "\
Examples:
  polycover merge jobs
  polycover merge jobs --pending | parallel polycover work --threads 1";

/// Add up the results of a split count
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The folder with the jobs and their results
    #[arg(value_name = "DIR")]
    folder: PathBuf,

    /// List the jobs that still need working, one a line, in place of the count
    #[arg(long, conflicts_with = "json")]
    pending: bool,

    /// Print a summary in JSON
    #[arg(long)]
    json: bool,
}

pub(crate) fn run(args: Args) -> Result<Exit> {
    let folder = Folder::open(&args.folder)?;
    if folder.is_empty() {
        return Err("there is no .job or .result file here").in_file(args.folder.display());
    }
    if args.pending {
        folder.faults().iter().for_each(output::warning);
        folder.pending().iter().for_each(|job| output::line(job.display()));
        return Ok(Exit::Answered);
    }
    let Some(total) = folder.total() else { return Err(explain(&folder)) };
    let status = if *total == BigUint::ZERO { Status::Unsolvable } else { Status::Solved };
    let summary = Summary::new(status).with("nodes", folder.nodes());
    let summary = summary.with("seconds", folder.time().as_secs_f64());
    Ok(summary.finish_count(Some(total), args.json))
}

/// Lists what stands in the way of a total, and sums it up.
fn explain(folder: &Folder) -> Error {
    folder.faults().iter().for_each(output::error);
    for job in folder.pending() {
        let lost = if job.exists() { "" } else { " (not here; the same `split` writes it again)" };
        output::remark("to run", format_args!("{}{lost}", job.display()));
    }
    Error::new(match folder.pending().len() {
        0 => "no total: replace or remove the files named above".to_owned(),
        1 => "no total: 1 job has no sound result".to_owned(),
        jobs => format!("no total: {jobs} jobs have no sound result"),
    })
}
