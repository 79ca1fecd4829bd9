//! `polycover mines strip`.

use std::path::PathBuf;

use polycover_api::mines::Strip;
use polycover_api::{Answer, Budget, Stats, StopReason};
use serde_json::json;

use crate::contest::ContestArgs;
use crate::error::{Error, Exit, Result};
use crate::search::SearchArgs;
use crate::summary::{Status, Summary};
use crate::{output, progress};

const EXAMPLES: &str = "\
Examples:
  printf '2\\n22\\n000\\n' | polycover mines strip
  polycover mines strip strips.in --check
  polycover mines strip strips.in --verify strips.out";

/// Count the layouts of three rows whose middle one is open, modulo 100,000,007
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Holds the number of strips and a line of digits for each; `-` is standard input
    #[arg(default_value = "-")]
    file: PathBuf,

    /// How to count
    #[arg(long, value_enum, default_value_t = Method::Dp)]
    method: Method,

    /// Count by every method that can, and report any difference with exit status 1
    #[arg(long, conflicts_with = "verify")]
    check: bool,

    #[command(flatten)]
    contest: ContestArgs,

    #[command(flatten)]
    search: SearchArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Method {
    /// A recurrence over the columns
    Dp,
    /// The engine's count, with the clues as multiplicities
    Cover,
    /// Brute force, for up to 20 columns
    Enumerate,
}

pub(crate) fn run(args: Args) -> Result<Exit> {
    let strips = args.contest.read(&args.file, Strip::read_all)?;
    if let Some(exit) = args.contest.verify(|output| Strip::judge(&strips, output))? {
        return Ok(exit);
    }
    let json = args.contest.json;
    let budget = args.search.start();
    let (mut covers, mut stats) = (Vec::new(), Stats::default());
    if args.check || matches!(args.method, Method::Cover) {
        let outcome = progress::watch(|| Strip::count_covers(&strips, &budget))?;
        let summary = Summary::of(&outcome, &budget);
        let Answer::Solved(counts) = outcome.answer else { return Ok(summary.finish(json)) };
        (covers, stats) = (counts, outcome.stats);
    }
    let mut enumerated = Vec::new();
    if args.check || matches!(args.method, Method::Enumerate) {
        enumerated = match enumerate(&strips, &budget) {
            Ok(counts) => counts,
            Err(reason) => {
                return Ok(Summary::new(Status::Stopped(reason))
                    .stats(&stats, &budget)
                    .finish(json));
            }
        };
    }
    let counts = match args.method {
        Method::Dp => strips.iter().map(Strip::count).collect(),
        Method::Cover => covers.clone(),
        Method::Enumerate => {
            let count = |at: usize| enumerated[at].ok_or_else(|| too_long(at + 1, &strips[at]));
            (0..strips.len()).map(count).collect::<Result<Vec<_>>>()?
        }
    };
    for count in counts {
        if json { output::json(&json!({"count": count.to_string()})) } else { output::line(count) }
    }
    let summary = match args.method {
        Method::Cover => Summary::new(Status::Solved).stats(&stats, &budget),
        Method::Dp | Method::Enumerate => Summary::new(Status::Solved),
    };
    if !args.check {
        return Ok(summary.finish(json));
    }
    let agreed = agree(&strips, &covers, &enumerated);
    let exit = summary.with("agreed", agreed).finish(json);
    Ok(if agreed { exit } else { Exit::Negative })
}

/// The answer by brute force for each strip that is short enough.
fn enumerate(
    strips: &[Strip],
    budget: &Budget,
) -> std::result::Result<Vec<Option<u32>>, StopReason> {
    strips.iter().map(|strip| budget.check().map(|()| strip.enumerate())).collect()
}

fn too_long(case: usize, strip: &Strip) -> Error {
    let (columns, most) = (strip.columns(), Strip::MAX_ENUMERATED);
    Error::new(format_args!(
        "strip {case} has {columns} columns, but `enumerate` stops at {most}; use `dp` or `cover`"
    ))
}

/// Compares the engine's answers with the other methods', and tells the user what it found.
fn agree(strips: &[Strip], covers: &[u32], brutes: &[Option<u32>]) -> bool {
    let (mut agreed, mut enumerated) = (true, 0);
    for ((case, strip), (&cover, &brute)) in (1..).zip(strips).zip(covers.iter().zip(brutes)) {
        let dp = strip.count();
        enumerated += usize::from(brute.is_some());
        if cover != dp || brute.is_some_and(|brute| brute != dp) {
            let brute = brute.map_or(String::new(), |brute| format!(", enumerate {brute}"));
            output::error(format_args!("strip {case}: dp gives {dp}, cover {cover}{brute}"));
            agreed = false;
        }
    }
    if agreed {
        let all = strips.len();
        output::note(format_args!("the methods agree; enumerate could take {enumerated} of {all}"));
    }
    agreed
}
