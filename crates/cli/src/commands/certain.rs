//! `polycover certain`.

use std::path::PathBuf;

use polycover_api::spec::{Solution, csv_text};
use polycover_api::{Answer, Key, Picture};
use serde_json::json;

use crate::error::{Error, Exit, Result};
use crate::input::InputArgs;
use crate::search::SearchArgs;
use crate::summary::{Status, Summary};
use crate::{output, picture, progress, unsolvable};

const EXAMPLES: &str = "\
Examples:
  polycover certain examples/half-solved.toml
  polycover certain examples/calendar.toml --close Oct,6 -o certain.svg
  printf 'a b c\\na\\nb\\nb\\nc\\na c\\na b c\\n' | polycover certain - --forbid 6

It needs no count. If it is stopped, what it prints is still proved.";

/// Say which placements or options are in every solution, and which in none
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// Also draw the pieces that every solution has in an .svg or .png file
    #[arg(short, long, value_name = "PICTURE")]
    output: Option<PathBuf>,

    /// Print JSON Lines in place of CSV, the last of which is a summary
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    search: SearchArgs,
}

pub(crate) fn run(args: Args) -> Result<Exit> {
    let model = args.input.load()?;
    let drawing = |path| {
        let no_board = || Error::new("a problem in Knuth's format has no board to draw");
        Ok::<_, Error>((path, picture::is_png(path)?, model.input().puzzle().ok_or_else(no_board)?))
    };
    let drawing = args.output.as_deref().map(drawing).transpose()?;
    let budget = args.search.start();
    let outcome = progress::ask(|| model.certain(&budget))?;
    let Answer::Solved(certain) = &outcome.answer else {
        return Ok(unsolvable::summarise(&model, &outcome, &budget).finish(args.json));
    };
    if !args.json {
        output::line("case,used");
    }
    for (used, keys) in [("always", &certain.always), ("never", &certain.never)] {
        for case in keys.iter().map(|key| key.text(model.input())) {
            match args.json {
                true => output::json(&json!({"case": case, "used": used})),
                false => output::line(format_args!("{},{used}", csv_text(&case))),
            }
        }
    }
    if let Some((path, is_png, puzzle)) = drawing {
        let placed = |key: &Key| if let Key::Placed(one) = key { Some(one.clone()) } else { None };
        let pieces = Solution::new(certain.always.iter().filter_map(placed));
        picture::write(path, is_png, &Picture::new(puzzle, &[pieces])?)?;
    }
    let (always, never) = (certain.always.len(), certain.never.len());
    if !args.json {
        let open =
            if certain.open > 0 { format!(", {} not settled", certain.open) } else { "".into() };
        let some = certain.sometimes;
        output::note(format_args!(
            "{always} in every solution, {never} in none, {some} in some{open}"
        ));
    }
    let summary = Summary::new(certain.stopped.map_or(Status::Solved, Status::Stopped));
    let summary =
        summary.stats(&outcome.stats, &budget).with("always", always).with("never", never);
    Ok(summary.with("sometimes", certain.sometimes).with("open", certain.open).finish(args.json))
}
