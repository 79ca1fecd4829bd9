//! No command writes over a file that it reads.

use std::path::Path;

use clap::{ArgMatches, Command, ValueHint};
use same_file::Handle;

use crate::error::{InFile, Result};

/// Fails if the argument `output` names the same file as any other path on the command line, by
/// whatever link, or as standard input. It goes by the grammar, so it holds for every command.
pub(crate) fn refuse(command: &Command, matches: &ArgMatches) -> Result<()> {
    if let Some((name, matches)) = matches.subcommand() {
        return command.find_subcommand(name).map_or(Ok(()), |command| refuse(command, matches));
    }
    let paths =
        |id: &str| matches.try_get_raw(id).ok().flatten().into_iter().flatten().map(Path::new);
    // Opening a pipe or a device could block, and writing to one replaces nothing.
    let open = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let is_stream = |path: &Path| path == Path::new("-");
    let inputs = || {
        (command.get_arguments())
            .filter(|arg| arg.get_id() != "output" && arg.get_value_hint() == ValueHint::AnyPath)
            .flat_map(|arg| paths(arg.get_id().as_str()))
            .filter_map(|path| if is_stream(path) { Handle::stdin().ok() } else { open(path) })
    };
    for path in paths("output").filter(|path| !is_stream(path)) {
        if open(path).is_some_and(|output| inputs().any(|input| input == output)) {
            return Err("this is the input; write to another file").in_file(path.display());
        }
    }
    Ok(())
}
