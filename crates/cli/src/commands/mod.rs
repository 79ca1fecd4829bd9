//! The subcommands. Each is a file with a clap `Args` and `run(Args) -> Result<Exit>`.

mod bench;
mod best;
mod cards;
mod certain;
mod completions;
mod count;
mod cube;
mod estimate;
mod explain;
mod export;
mod generate;
mod man;
mod merge;
mod mines;
mod sample;
mod serve;
mod sets;
mod solve;
mod split;
mod table;
mod tetris;
mod verify;
mod work;

use crate::error::{Exit, Result};

macro_rules! commands {
    ($($name:ident => $module:ident,)*) => {
        #[derive(clap::Subcommand)]
        #[allow(clippy::large_enum_variant, reason = "a run makes one")]
        pub(crate) enum Command {
            $($name($module::Args),)*
        }

        impl Command {
            pub(crate) fn run(self) -> Result<Exit> {
                match self {
                    $(Self::$name(args) => $module::run(args),)*
                }
            }
        }
    };
}

// In the order of `--help`.
commands! {
    Solve => solve,
    Count => count,
    Sample => sample,
    Best => best,
    Estimate => estimate,
    Table => table,
    Certain => certain,
    Cards => cards,
    Verify => verify,
    Explain => explain,
    Export => export,
    Cube => cube,
    Tetris => tetris,
    Mines => mines,
    Serve => serve,
    Sets => sets,
    Split => split,
    Work => work,
    Merge => merge,
    Bench => bench,
    Generate => generate,
    Completions => completions,
    Man => man,
}
