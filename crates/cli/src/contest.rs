//! What the contest commands share: reading the input, and `--verify`.

use std::path::{Path, PathBuf};

use polycover_api::spec::decode;
use polycover_api::spec::limits::FILE_BYTES;
use serde_json::json;

use crate::error::{Error, Exit, Result};
use crate::files::{self, Source};
use crate::output;

type Parser<T> = fn(&str) -> std::result::Result<T, polycover_api::spec::Error>;

/// Reads and parses a text file, however it was saved.
pub(crate) fn read<T>(file: &Path, parse: Parser<T>) -> Result<T> {
    let Source { name, bytes } = files::read(file)?;
    if bytes.len() > FILE_BYTES {
        let limit = FILE_BYTES >> 20;
        return Err(Error::new(format_args!(
            "{name}: the file is larger than the limit of {limit} MiB"
        )));
    }
    Ok(decode(&bytes).and_then(|text| parse(&text)).map_err(|error| error.in_file(name))?)
}

#[derive(clap::Args)]
pub(crate) struct ContestArgs {
    /// Judge a contestant's output instead of solving: print `valid`, or its faults
    #[arg(long, value_name = "OUTPUT")]
    verify: Option<PathBuf>,

    /// Print JSON Lines, the last of them a summary
    #[arg(long)]
    pub(crate) json: bool,
}

impl ContestArgs {
    /// Reads and parses the problem's input.
    pub(crate) fn read<T>(&self, file: &Path, parse: Parser<T>) -> Result<T> {
        if file == Path::new("-") && self.verify.as_deref() == Some(file) {
            return Err(Error::new(
                "the input and the output to verify cannot both be standard input",
            ));
        }
        read(file, parse)
    }

    /// Under `--verify`, prints the faults that `judge` finds and ends the command.
    pub(crate) fn verify(&self, judge: impl FnOnce(&str) -> Vec<String>) -> Result<Option<Exit>> {
        let Some(file) = &self.verify else { return Ok(None) };
        let source = files::read(file)?;
        let faults = judge(&decode(&source.bytes).map_err(|error| error.in_file(&source.name))?);
        let valid = faults.is_empty();
        let status = if valid { "valid" } else { "invalid" };
        if self.json {
            output::json(&json!({"status": status, "valid": valid, "faults": faults}));
        } else {
            output::line(if valid { status.to_owned() } else { faults.join("\n") });
        }
        Ok(Some(if valid { Exit::Answered } else { Exit::Negative }))
    }
}
