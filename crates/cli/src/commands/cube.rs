//! `polycover cube`.

use std::path::PathBuf;

use polycover_api::Answer;
use polycover_api::cube::{Cube, Tiling};
use serde::Serialize;

use crate::contest::ContestArgs;
use crate::error::{Error, Exit, Result};
use crate::output::{self, Out};
use crate::progress;
use crate::search::SearchArgs;
use crate::summary::{Status, Summary};

const EXAMPLES: &str = "\
Examples:
  echo 2 1 2 3 | polycover cube
  echo 4 5 6 7 | polycover cube --method cover
  polycover cube cube.in --verify cube.out";

/// Fill a cube of side 2^d, all but one cell, with 2×2×2 blocks that lack a corner
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Holds `d x y z`; `-` is standard input
    #[arg(default_value = "-")]
    file: PathBuf,

    /// How to find the tiling
    #[arg(long, value_enum, default_value_t = Method::Recursion)]
    method: Method,

    #[command(flatten)]
    contest: ContestArgs,

    #[command(flatten)]
    search: SearchArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Method {
    /// The construction, up to d = 8
    Recursion,
    /// A search of the flat exact cover, up to d = 6, compared with the construction
    Cover,
}

pub(crate) fn run(args: Args) -> Result<Exit> {
    let cube = args.contest.read(&args.file, Cube::read)?;
    if let Some(exit) = args.contest.verify(|output| cube.judge(output))? {
        return Ok(exit);
    }
    let (tiling, summary) = match args.method {
        Method::Recursion => (Some(cube.tile()), Summary::new(Status::Solved)),
        Method::Cover => search(&cube, &args.search)?,
    };
    match tiling {
        Some(tiling) if args.contest.json => output::json(&Pieces::of(&tiling, cube.side())),
        Some(tiling) => tiling.write(Out)?,
        None => {}
    }
    Ok(summary.finish(args.contest.json))
}

fn search(cube: &Cube, search: &SearchArgs) -> Result<(Option<Tiling>, Summary)> {
    let budget = search.start();
    let outcome = progress::watch(|| cube.search(&budget))?;
    let summary = Summary::of(&outcome, &budget);
    let Answer::Solved(found) = outcome.answer else { return Ok((None, summary)) };
    let built = cube.tile();
    if let Some(fault) =
        [&found, &built].iter().flat_map(|t| cube.judge_numbers(t.numbers())).next()
    {
        return Err(Error::new(format_args!("a tiling failed its check, which is a bug: {fault}")));
    }
    let same = found.same_partition(&built);
    if !same || output::attended() {
        let relation = if same { "the same as" } else { "not the same as" };
        output::note(format_args!("the tiling is right, and {relation} the recursion's"));
    }
    Ok((Some(found), summary.with("same_as_recursion", same)))
}

/// A tiling as JSON. It is not built as a `Value`, which would take gigabytes at d = 8.
#[derive(Serialize)]
struct Pieces {
    pieces: Vec<Piece>,
}

#[derive(Serialize)]
struct Piece {
    name: String,
    cells: Vec<[u8; 3]>,
}

impl Pieces {
    fn of(tiling: &Tiling, side: usize) -> Self {
        let blank =
            |number: usize| Piece { name: number.to_string(), cells: Vec::with_capacity(7) };
        let mut pieces: Vec<_> = (1..=side.pow(3) / 7).map(blank).collect();
        for (at, &number) in tiling.numbers().iter().enumerate().filter(|(_, number)| **number > 0)
        {
            let cell = [at / side / side, at / side % side, at % side];
            pieces[number as usize - 1].cells.push(cell.map(|coordinate| coordinate as u8));
        }
        Self { pieces }
    }
}
