//! `polycover bench`.

mod collection;
mod field;
mod race;
mod reports;

use std::io;
use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use polycover_lab::report::{CSV_HEADER, Table, csv_line, json_line, terms, winner};
use polycover_lab::{Case, Instance, Job, Row};
use serde_json::json;

use self::collection::Answers;
use self::field::FieldArgs;
use self::race::RaceArgs;
use self::reports::Report;
use crate::error::{Error, Exit, Result};
use crate::input::PuzzleArgs;
use crate::output;

const EXAMPLES: &str = "\
Examples:
  polycover bench --board 3x20 --pieces pentominoes --rules default,first --threads 1,2
  polycover bench --suite count --strategies memo,auto -o report.html
  polycover bench a.dlx b.toml --solver dlx1=./dlx1 --baseline dlx1
  polycover bench --suite wide-best --strategies auto --methods bound,memo
  polycover bench --race benches/races/auto.toml --only wide";

/// The groups that `--suite` alone stands for.
const SUITE: [&str; 4] = ["enumerate", "count", "first", "none"];

/// Compare strategies, branching rules, thread counts and outside solvers
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Puzzles, BurrTools files, problems in Knuth's format, or folders of the last
    #[arg(conflicts_with = "board")]
    files: Vec<PathBuf>,

    /// A table of the files' expected answers [default: results.tsv in a folder]
    #[arg(long, value_name = "FILE", requires = "files")]
    answers: Option<PathBuf>,

    /// The built-in problems, or only the groups and names given
    #[arg(long, value_name = "NAMES", num_args = 0..=1, value_delimiter = ',')]
    suite: Option<Vec<String>>,

    /// Print the built-in problems' groups, names and recipes
    #[arg(long, exclusive = true)]
    list: bool,

    /// What to ask [default: count, or what a built-in problem is for]
    #[arg(long, value_parser = job())]
    job: Option<Job>,

    /// Print JSON Lines instead of a table
    #[arg(long, conflicts_with = "csv")]
    json: bool,

    /// Print CSV instead of a table
    #[arg(long)]
    csv: bool,

    /// Also write a report: .html, .csv or .jsonl. May be repeated
    #[arg(short, long, value_name = "FILE", value_parser = Report::parse)]
    output: Vec<Report>,

    /// One run on behalf of another `polycover bench`.
    #[arg(long, hide = true, exclusive = true)]
    worker: Option<String>,

    #[command(flatten)]
    field: Box<FieldArgs>,

    #[command(flatten)]
    race: Box<RaceArgs>,

    #[command(flatten)]
    puzzle: PuzzleArgs,
}

fn job() -> impl TypedValueParser<Value = Job> {
    PossibleValuesParser::new(["count", "list", "first", "best"])
        .try_map(|name| serde_json::from_value(name.into()))
}

impl Args {
    /// Reads all files at once, so that a bad one is reported before any time is spent.
    fn instances(&self) -> Result<Vec<Instance>> {
        let (job, mut answers, mut paths) =
            (self.job.unwrap_or(Job::Count), Answers::default(), vec![]);
        for path in &self.files {
            if !path.is_dir() {
                paths.push(path.clone());
                continue;
            }
            paths.extend(collection::problems_in(path)?);
            let table = path.join(collection::TABLE);
            if self.answers.is_none() && table.is_file() {
                answers.read(&table, job)?;
            }
        }
        if let Some(table) = &self.answers {
            answers.read(table, job)?;
        }
        let named = paths.iter().map(|path| (path.display().to_string(), Some(path)));
        let shorthand = self.puzzle.board.iter().map(|board| (board.clone(), None));
        let load = |(name, path): (String, Option<&PathBuf>)| {
            let cover = self.puzzle.load(path)?.cover()?;
            let instance = Instance::new(name, cover.problem().clone(), job);
            Ok(path
                .and_then(|path| answers.of(path))
                .into_iter()
                .fold(instance, Instance::expecting))
        };
        named.chain(shorthand).map(load).collect()
    }

    fn cases(&self) -> Result<Vec<Case>> {
        let names = match self.suite.as_deref() {
            None => return Ok(Vec::new()),
            Some([]) => &SUITE.map(String::from)[..],
            Some(names) => names,
        };
        if let Some(name) = names.iter().find(|name| !Case::all().any(|c| c.answers_to(name))) {
            let hint = "`polycover bench --list` shows them";
            return Err(Error::new(format_args!("there is no group or problem {name:?}; {hint}")));
        }
        Ok(Case::all().filter(|case| names.iter().any(|name| case.answers_to(name))).collect())
    }
}

pub(crate) fn run(args: Args) -> Result<Exit> {
    if let Some(request) = &args.worker {
        polycover_lab::serve_worker(request)?;
        return Ok(Exit::Answered);
    }
    if let Some(path) = &args.race.race {
        return race::run(path, &args.race, &args.field);
    }
    if args.list {
        for case in Case::all() {
            output::line(format_args!("{:20}{:28}{}", case.group(), case.name(), case.recipe()));
        }
        return Ok(Exit::Answered);
    }
    let (instances, cases) = (args.instances()?, args.cases()?);
    if instances.is_empty() && cases.is_empty() {
        return Err(Error::new("give some files, a board and pieces, or --suite"));
    }
    let field = args.field.contestants()?;
    let comparison = args.field.comparison(&field)?;
    let names = instances.iter().map(Instance::name).chain(cases.iter().map(|case| case.name()));
    let table = Table::new(names, &field);
    let line = |row: &Row| match (args.json, args.csv) {
        (true, _) => json_line(row),
        (_, true) => csv_line(row),
        _ => table.line(row),
    };

    let (mut rows, mut ending) = (Vec::new(), Ok(()));
    let asked = |instance| args.job.into_iter().fold(instance, Instance::with_job);
    let families = cases.iter().map(|case| case.instances().map(asked).collect());
    for family in instances.into_iter().map(|instance| vec![instance]).chain(families) {
        let Ok(more) = comparison.run_family(&family).map_err(|error| ending = Err(error)) else {
            break;
        };
        // A closed pipe ends the program at the flush, so the problems' files go first.
        drop(family);
        if rows.is_empty() && !args.json {
            output::line(if args.csv { CSV_HEADER.into() } else { table.header() });
        }
        more.iter().for_each(|row| output::line(line(row)));
        output::flush();
        rows.extend(more);
    }
    finish(&args, &rows, ending)
}

/// The rows that were finished are written out however the run ended.
fn finish(args: &Args, rows: &[Row], ending: io::Result<()>) -> Result<Exit> {
    let faults = rows.iter().filter(|row| row.median.fault.is_some()).count();
    let (status, exit) = match (faults, &ending) {
        (1.., _) => ("invalid", Exit::Negative),
        (_, Err(_)) => ("stopped", Exit::Stopped),
        _ => ("solved", Exit::Answered),
    };
    let summary =
        json!({ "status": status, "rows": rows.len(), "faults": faults, "winner": winner(rows) });
    for report in args.output.iter().filter(|_| !rows.is_empty()) {
        report.write(rows, &summary)?;
    }
    match ending {
        Err(error) if error.kind() != io::ErrorKind::Interrupted => return Err(error.into()),
        Err(_) => output::remark("stopped", "interrupted"),
        Ok(()) => {}
    }
    if args.json {
        output::json(&summary);
    } else if !args.csv && !rows.is_empty() {
        output::remark("result", terms(rows));
    }
    if faults > 0 {
        output::error(format_args!("rows with a wrong or disputed answer: {faults}"));
    }
    Ok(exit)
}
