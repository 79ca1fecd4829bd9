//! `polycover split`.

use std::path::PathBuf;

use polycover_api::{Answer, Job, MAX_JOBS};

use crate::error::{Error, Exit, Result};
use crate::input::{DistinctArgs, InputArgs};
use crate::search::SearchArgs;
use crate::summary::Summary;
use crate::{files, output};

const EXAMPLES: &str = "\
Examples:
  polycover split --board 3x4x5 --pieces pentominoes --distinct --jobs 1000 -o jobs
  parallel polycover work --threads 1 ::: jobs/*.job
  polycover merge jobs

Split a slow job again:
  polycover split jobs/0417.job --jobs 10 -o jobs";

/// Cut a count into job files that any machine can work
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// How many jobs to make
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=MAX_JOBS as i64))]
    jobs: u32,

    /// The folder for the jobs
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,

    #[command(flatten)]
    symmetry: DistinctArgs,

    /// Print a summary in JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    search: SearchArgs,
}

pub(crate) fn run(args: Args) -> Result<Exit> {
    let (jobs, folder, distinct) = (args.jobs as usize, &args.output, args.symmetry.distinct);
    let source = args.input.file.as_ref().map(files::read).transpose()?;
    let (outcome, budget) = match source {
        Some(source) if Job::is_job(&source.bytes) || source.name.ends_with(".job") => {
            let job = Job::read(&source.bytes).map_err(|error| error.in_file(&source.name))?;
            if distinct.is_some() || args.input.rest.alters_file() || !args.input.given.is_empty() {
                return Err(Error::new(
                    "a job already says what it counts; give only --jobs and -o",
                ));
            }
            let budget = args.search.start();
            (job.split_within(&budget, jobs, folder)?, budget)
        }
        source => {
            let model = match source {
                Some(source) => args.input.given.open(args.input.rest.parse(&source)?)?,
                None => args.input.load()?,
            };
            let budget = args.search.start();
            (model.split(&budget, distinct, jobs, folder).map_err(Error::with_flag)?, budget)
        }
    };
    let mut summary = Summary::of(&outcome, &budget);
    if let Answer::Solved(paths) = outcome.answer {
        let (first, last) = (paths[0].display(), paths[jobs - 1].display());
        output::note(format_args!("wrote {first} to {last}"));
        summary = summary.with("jobs", jobs);
    }
    Ok(summary.finish(args.json))
}
