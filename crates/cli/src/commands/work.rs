//! `polycover work`.

use std::fs;
use std::path::{Path, PathBuf};

use polycover_api::{Answer, Job};

use crate::error::{Error, Exit, InFile, Result};
use crate::search::SearchArgs;
use crate::summary::Summary;
use crate::{files, output, progress};

const EXAMPLES: &str = "\
Examples:
  polycover work jobs/0417.job
  polycover work 0417.job -o /shared/jobs/0417.result --threads 1";

/// Work out one job that `split` made
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The job file; - is standard input
    job: PathBuf,

    /// Where to put the result; - is standard output [default: JOB, ending in .result]
    #[arg(short, long, value_name = "RESULT")]
    output: Option<PathBuf>,

    /// Print a summary in JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    search: SearchArgs,
}

pub(crate) fn run(args: Args) -> Result<Exit> {
    let source = files::read(&args.job)?;
    let job = Job::read(&source.bytes).map_err(|error| error.in_file(&source.name))?;
    let beside = || (args.job != Path::new("-")).then(|| args.job.with_extension("result"));
    let target = args.output.clone().or_else(beside).filter(|path| path != Path::new("-"));
    target.as_deref().map(check_target).transpose()?;

    let budget = args.search.start();
    let outcome = progress::watch(|| job.work_within(&budget))?;
    if let Answer::Solved(result) = &outcome.answer {
        match target.map(|path| polycover_api::store(&path, result)) {
            None => output::print(result),
            Some(Ok(())) => {}
            Some(Err(error)) => {
                output::print(result);
                return Err(Error::new(format_args!("{error}; the result is on standard output")));
            }
        }
    }
    Ok(Summary::of(&outcome, &budget).finish(args.json))
}

/// Fails before the search rather than after it.
fn check_target(path: &Path) -> Result<()> {
    let folder = path.parent().filter(|folder| folder != &Path::new("")).unwrap_or(Path::new("."));
    fs::metadata(folder).in_file(folder.display())?;
    if path.is_dir() {
        Err("this is a folder; name a file in it").in_file(path.display())
    } else if path.is_file() && fs::read(path).is_ok_and(|bytes| Job::is_job(&bytes)) {
        Err("this is a job, and a result would overwrite it").in_file(path.display())
    } else {
        Ok(())
    }
}
