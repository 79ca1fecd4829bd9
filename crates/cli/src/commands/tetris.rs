//! `polycover tetris`.

use std::path::PathBuf;

use polycover_api::Answer;
use polycover_api::tetris::{Piece, Stock, StrictBoard, solve_within};
use serde_json::json;

use crate::contest::ContestArgs;
use crate::error::{Exit, Result};
use crate::search::SearchArgs;
use crate::summary::Summary;
use crate::{output, progress};

const EXAMPLES: &str = "\
Examples:
  polycover tetris examples/tetris.txt
  polycover tetris shapes.txt --verify board.txt";

/// Cover an 8×8 board from a limited stock of shapes that are never turned
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// For each shape, a line with its stock and then its drawing; `-` is standard input
    file: PathBuf,

    #[command(flatten)]
    contest: ContestArgs,

    #[command(flatten)]
    search: SearchArgs,
}

pub(crate) fn run(args: Args) -> Result<Exit> {
    let stock = args.contest.read(&args.file, Stock::read)?;
    if let Some(exit) = args.contest.verify(|output| stock.judge(output))? {
        return Ok(exit);
    }
    let mut board = StrictBoard::new(&stock);
    let budget = args.search.start();
    let outcome = progress::watch(|| solve_within(&mut board, &budget))?;
    match outcome.answer {
        Answer::Solved(()) if args.contest.json => {
            let piece =
                |piece: &Piece| json!({"name": piece.shape.to_string(), "cells": piece.cells});
            output::json(&json!({"pieces": board.pieces().iter().map(piece).collect::<Vec<_>>()}));
        }
        Answer::Solved(()) => output::print(&board),
        Answer::Unsolvable => output::remark("no solution", "this stock cannot cover the board"),
        Answer::Stopped(_) => {}
    }
    Ok(Summary::of(&outcome, &budget).finish(args.contest.json))
}
