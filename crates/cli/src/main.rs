//! The `polycover` command.

use std::env;
use std::process::ExitCode;

fn main() -> ExitCode {
    polycover::run(env::args_os()).into()
}
