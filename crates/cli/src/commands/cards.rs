//! `polycover cards`.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use polycover_api::spec::{Puzzle, Solution};
use polycover_api::{Booklet, Card, Clues, booklet};
use serde_json::Value;

use crate::error::{Error, Exit, InFile, Result};
use crate::input::InputArgs;
use crate::search::{self, SearchArgs};
use crate::{files, output, progress, unsolvable};

const EXAMPLES: &str = "\
Examples:
  polycover cards examples/iq-puzzler-pro.toml --limit 24 -o booklet.pdf
  polycover cards examples/soma.toml --limit 6 --clues cells -o booklet.html

The same --seed gives the same cards.";

/// Make challenge cards: the fewest clues that leave exactly one solution
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// How many cards to make
    #[arg(long, value_name = "N", default_value = "10", value_parser = search::positive)]
    limit: u64,

    /// What a card shows: pieces in their places, or cells with the piece that covers each
    #[arg(
        long,
        value_name = "KIND",
        default_value = "pieces",
        value_parser = PossibleValuesParser::new(["pieces", "cells"]).try_map(|word| word.parse::<Clues>())
    )]
    clues: Clues,

    /// Also write a booklet with the answers at the back: .pdf, .html, .svg or .png
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    /// Print JSON Lines, the last of which is a summary
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    input: InputArgs,

    #[command(flatten)]
    search: SearchArgs,
}

pub(crate) fn run(args: Args) -> Result<Exit> {
    let (model, limit) = (args.input.load()?, args.limit.try_into().unwrap_or(usize::MAX));
    let puzzle = model.input().puzzle().ok_or_else(|| Error::new("only a puzzle has cards"))?;
    let writer = args.output.as_deref().map(|path| writer(path, puzzle, limit)).transpose()?;
    let (budget, mut cards) = (args.search.start(), Vec::new());
    let outcome = progress::ask(|| {
        progress::set_share(0.0);
        model.cards(&budget, args.clues, limit, |card| {
            cards.push(card);
            progress::set_share(cards.len() as f64 / limit as f64);
            ControlFlow::Continue(())
        })
    })?;
    cards.sort_by_key(Card::tries);
    for (number, card) in (1..).zip(&cards) {
        if args.json { output::line(json(number, card)) } else { show(number, card) }
    }
    if let Some((path, write)) = args.output.as_deref().zip(writer).filter(|_| !cards.is_empty()) {
        files::write(path, &write(&booklet(puzzle, &cards)?))?;
    }
    let summary = unsolvable::summarise(&model, &outcome, &budget).with("cards", cards.len());
    if outcome.answer.solved().is_some_and(|made| made < args.limit) {
        output::note("no further solution was found that makes a card unlike these");
    }
    Ok(summary.finish(args.json))
}

/// What makes the file at `path`. It fails now, rather than after the search, if none can be made.
fn writer(path: &Path, puzzle: &Puzzle, cards: usize) -> Result<fn(&Booklet) -> Vec<u8>> {
    files::check_folder(path)?;
    let most = Booklet::capacity(puzzle);
    if cards > most {
        return Err(Error::new(format_args!("a booklet of this board holds at most {most} cards")));
    }
    Booklet::writer(&path.extension().unwrap_or_default().to_string_lossy()).in_file(path.display())
}

fn show(number: u32, card: &Card) {
    let (shown, gap) = (card.shown(), if number == 1 { "" } else { "\n" });
    let (grade, tries, clues) = (card.grade(), card.tries(), card.clues().len());
    let board = match output::colour() {
        true => shown.to_coloured_text(card.puzzle()),
        false => shown.to_text(card.puzzle()),
    };
    output::print(format_args!(
        "{gap}card {number}: grade {grade}, tries {tries}, clues {clues}\n{board}"
    ));
}

fn json(number: u32, card: &Card) -> String {
    let (grade, tries, fewest, puzzle) =
        (card.grade(), card.tries(), card.is_fewest(), card.puzzle());
    let clues = Solution::new(card.clues().to_vec()).to_json(puzzle);
    let (answer, file) = (card.answer().to_json(puzzle), Value::from(puzzle.to_toml()));
    format!(
        "{{\"card\": {number}, \"grade\": {grade}, \"tries\": {tries}, \"fewest\": {fewest}, \
         \"clues\": {clues}, \"answer\": {answer}, \"puzzle\": {file}}}"
    )
}
