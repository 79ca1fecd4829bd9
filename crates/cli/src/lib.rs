//! The `polycover` command: arguments in, results out. All the work is done by `polycover-api`.
//! It is a library too, so that another package can install the same command.
//!
//! ```no_run
//! let status = polycover::run(["polycover", "count", "--board=6x10", "--pieces=pentominoes"]);
//! std::process::exit(status.into());
//! ```
//!
//! Each subcommand is one file in `commands`; the other modules are what they share.

mod commands;
mod contest;
mod error;
mod files;
mod input;
mod interrupt;
mod listing;
mod output;
mod overwrite;
mod picture;
mod progress;
mod saved;
mod search;
mod stl;
mod summary;
mod unsolvable;

use std::ffi::OsString;
use std::sync::OnceLock;

use clap::{CommandFactory, FromArgMatches, Parser};

use crate::error::Exit;

const EXAMPLES: &str = "\
Examples:
  polycover solve --board 6x10 --pieces pentominoes
  polycover count --board 6x10 --pieces pentominoes --distinct
  polycover solve examples/soma.toml -o soma.svg

Exit status: 0 answered, 1 no solution or a wrong answer, 2 bad input, 3 stopped early.";

/// Solve, count and verify packing puzzles and exact-cover problems
#[derive(Parser)]
#[command(name = "polycover", version, after_help = EXAMPLES, arg_required_else_help = true)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

/// The first argument, by which `bench` starts further copies of the command.
static PROGRAM: OnceLock<OsString> = OnceLock::new();

/// Runs the command and gives its exit status. The first argument is the program, as it was started.
///
/// Call it once, as the whole work of a process. It takes over Ctrl-C and SIGTERM, and it ends the
/// process itself on a second interrupt or when standard output cannot be written.
pub fn run(arguments: impl IntoIterator<Item = impl Into<OsString>>) -> u8 {
    let arguments: Vec<OsString> = arguments.into_iter().map(Into::into).collect();
    PROGRAM.get_or_init(|| arguments.first().cloned().unwrap_or_default());
    let mut grammar = Cli::command();
    let parsed = grammar
        .try_get_matches_from_mut(arguments)
        .and_then(|matches| Ok((Cli::from_arg_matches(&matches)?, matches)));
    let (cli, matches) = match parsed {
        Ok(parsed) => parsed,
        Err(reply) => return output::usage(&reply) as u8,
    };
    interrupt::install();
    output::flush_in_background();
    let ending = overwrite::refuse(&grammar, &matches).and_then(|()| cli.command.run());
    let exit = ending.unwrap_or_else(|error| {
        output::error(error);
        Exit::BadInput
    });
    output::flush();
    exit as u8
}
