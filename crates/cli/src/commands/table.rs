//! `polycover table`.

use std::fmt::Write;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use polycover_api::spec::{csv_text, decode};
use polycover_api::{Answer, By, Counting, HeatMap, Key, Recurrence, Row, Strip};
use serde::Serialize;

use crate::error::{Error, Exit, InFile, Result};
use crate::input::{DistinctArgs, InputArgs};
use crate::search::{self, SearchArgs};
use crate::summary::{Status, Summary};
use crate::{files, output, picture, progress, unsolvable};

const EXAMPLES: &str = "\
Examples:
  polycover table examples/calendar.toml --by cases -o dates.svg
  polycover table --board 3x5 --pieces pentominoes --count 0..1 --by pieces --distinct
  polycover table examples/paving.toml --by cost
  polycover table --board 4xN --pieces dominoes --count any --by length --to 30 --recurrence";

const KINDS: &str = "give cases, pieces, cost, piece:NAME, option or length";

/// Count for each date, throw, selection of pieces, cost, placement or length
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// A row for each of the puzzle's `cases`, selection of `pieces`, `cost`, number of copies of
    /// `piece:NAME`, `option` or placement, or `length` of a board such as 5xN
    #[arg(long, value_name = "WHAT", value_parser = kind)]
    by: Kind,

    /// With --by length: the last length
    #[arg(long, value_name = "N", value_parser = search::positive, required_if_eq("by", "length"))]
    to: Option<u64>,

    /// With --by length: also find the linear recurrence and the generating function
    #[arg(long)]
    recurrence: bool,

    /// Count only assemblies that come apart by sliding, and give each row's highest level
    #[arg(long)]
    apart: bool,

    #[command(flatten)]
    symmetry: DistinctArgs,

    /// Also draw cases or placements as a heat map (.svg, .png), or write lengths as an OEIS b-file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Print JSON Lines in place of CSV, the last of which is a summary
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    search: SearchArgs,
}

#[derive(Clone)]
enum Kind {
    Of(By),
    Length,
}

fn kind(word: &str) -> std::result::Result<Kind, &'static str> {
    if word == "length" { Ok(Kind::Length) } else { word.parse().map(Kind::Of).map_err(|_| KINDS) }
}

pub(crate) fn run(args: Args) -> Result<Exit> {
    let counting = Counting::default().distinct(args.symmetry.distinct).apart(args.apart);
    let mut printer = Printer { json: args.json, has_levels: args.apart, is_quiet: false, rows: 0 };
    let summary = match (&args.by, args.to) {
        (Kind::Length, to) => lengths(&args, to.unwrap_or(1), counting, &mut printer)?,
        (Kind::Of(by), None) if !args.recurrence => cases(&args, by, counting, &mut printer)?,
        _ => return Err(Error::new("--to and --recurrence go with --by length")),
    };
    // A table of zeros is an answer, as a count of 0 is.
    Ok(match summary.with("rows", printer.rows).finish(args.json) {
        Exit::Negative => Exit::Answered,
        exit => exit,
    })
}

fn cases(args: &Args, by: &By, counting: Counting, printer: &mut Printer) -> Result<Summary> {
    let model = args.input.load()?;
    let start = |path| Ok::<_, Error>((path, HeatMap::new(&model, by)?, picture::is_png(path)?));
    let mut heat_map = args.output.as_deref().map(start).transpose()?;
    let budget = args.search.start();
    let outcome = progress::ask(|| {
        model.table(&budget, by, counting, |row| {
            heat_map.iter_mut().for_each(|(_, map, _)| map.add(&row));
            printer.show(&row)
        })
    })?;
    printer.start();
    if let Some((path, map, is_png)) = heat_map.filter(|_| printer.rows > 0) {
        picture::write(path, is_png, &map.picture())?;
    }
    // The areas of the open board say nothing about those of its cases.
    Ok(match by {
        By::Cases => Summary::of(&outcome, &budget),
        _ => unsolvable::summarise_count(&model, &outcome, &budget),
    })
}

fn lengths(args: &Args, to: u64, counting: Counting, printer: &mut Printer) -> Result<Summary> {
    let strip = strip(&args.input)?;
    if let Some(path) = &args.output {
        if picture::is_png(path).is_ok() {
            return Err("lengths are written as a b-file, not drawn").in_file(path.display());
        }
        files::check_folder(path)?;
        printer.is_quiet = path == Path::new("-");
        if printer.is_quiet && args.json {
            return Err(Error::new("with --json, give -o the name of a file"));
        }
    }
    let (budget, mut b_file) = (args.search.start(), String::new());
    let outcome = progress::ask(|| {
        strip.table(&budget, to, counting, |row| {
            if args.output.is_some() {
                let _ = writeln!(b_file, "{} {}", row.case, row.count);
            }
            printer.show(&row)
        })
    })?;
    printer.start();
    if let Some(path) = args.output.as_ref().filter(|_| printer.rows > 0) {
        files::write(path, b_file.as_bytes())?;
    }
    let summary = Summary::of(&outcome, &budget);
    match outcome.answer {
        Answer::Solved(sequence) if args.recurrence => {
            match progress::watch(|| sequence.recurrence(&budget)) {
                Ok(found) => Ok(with_recurrence(summary, found.as_ref(), args.json)),
                Err(reason) => {
                    Ok(Summary::new(Status::Stopped(reason)).stats(&outcome.stats, &budget))
                }
            }
        }
        _ => Ok(summary),
    }
}

/// Reads the puzzle with a number in place of the `N` of its board.
fn strip(args: &InputArgs) -> Result<Strip> {
    let (size, input) = match (&args.file, &args.rest.board) {
        (Some(path), _) => {
            let source = files::read(path)?;
            let text = decode(&source.bytes).in_file(&source.name)?;
            let (size, text) = Strip::example_file(&text).in_file(&source.name)?;
            (size, args.rest.parse(&files::Source { bytes: text.into(), ..source })?)
        }
        (None, board) => {
            let mut example = args.rest.clone();
            example.board = board.as_deref().map(Strip::example).transpose()?;
            (board.clone().unwrap_or_default(), example.load(None)?)
        }
    };
    let model = args.given.open(input)?;
    let no_board = || Error::new("only a puzzle has a table by length");
    Ok(Strip::new(model.input().puzzle().ok_or_else(no_board)?, &size)?)
}

fn with_recurrence(summary: Summary, found: Option<&Recurrence>, json: bool) -> Summary {
    let Some(found) = found else {
        output::note("no linear recurrence fits with terms to spare; a larger --to may show one");
        return summary.with("recurrence", None::<String>);
    };
    if !json {
        output::remark("recurrence", found);
        output::remark("generating function", found.generating_function());
        let (order, spare) = (found.order(), found.spare());
        match found.is_proved() {
            true => output::note(format_args!("it has order {order}, and is proved")),
            false => output::note(format_args!(
                "it has order {order}, and is a guess that {spare} spare terms obey"
            )),
        }
    }
    let digits = |numbers: &[_]| Vec::from_iter(numbers.iter().map(ToString::to_string));
    (summary.with("recurrence", found.to_string()))
        .with("coefficients", digits(&found.coefficients()))
        .with("generating_function", found.generating_function())
        .with("proved", found.is_proved())
        .with("spare_terms", found.spare())
}

struct Printer {
    json: bool,
    has_levels: bool,
    /// Whether standard output is taken by the b-file.
    is_quiet: bool,
    rows: u64,
}

#[derive(Serialize)]
struct Line<'a> {
    case: &'a str,
    count: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    level: Option<u32>,
}

impl Printer {
    /// The header waits for the first row or the end, so that a refusal prints nothing.
    fn start(&self) {
        if self.rows == 0 && !self.json && !self.is_quiet {
            output::line(if self.has_levels { "case,count,level" } else { "case,count" });
        }
    }

    fn show(&mut self, row: &Row) -> ControlFlow<()> {
        self.start();
        self.rows += 1;
        progress::set_share(row.share);
        if self.json {
            output::json(&Line { case: &row.case, count: row.count.to_string(), level: row.level });
        } else if !self.is_quiet {
            let is_number = matches!(row.key, Key::Cost(_));
            let case = if is_number { row.case.clone() } else { csv_text(&row.case) };
            let level = row.level.map(|level| level.to_string()).unwrap_or_default();
            let comma = if self.has_levels { "," } else { "" };
            output::line(format_args!("{case},{}{comma}{level}", row.count));
        }
        ControlFlow::Continue(())
    }
}
