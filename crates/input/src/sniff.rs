//! Telling the formats apart.

use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Puzzle,
    BurrTools,
    Dlx,
    Matrix,
    /// A bare drawing of a board. Knuth's format would accept it, and give a meaningless answer.
    Drawing,
}

/// How much of a file decides its format.
const HEAD_BYTES: usize = 1 << 16;

/// The format that the ending of a file's name stands for.
pub(crate) fn by_name(name: &str) -> Option<Format> {
    match Path::new(name).extension()?.to_ascii_lowercase().to_str()? {
        "toml" => Some(Format::Puzzle),
        "xmpuzzle" => Some(Format::BurrTools),
        "dlx" => Some(Format::Dlx),
        "csv" | "tsv" => Some(Format::Matrix),
        _ => None,
    }
}

/// The format that the content suggests. Only reading tells a matrix from Knuth's format.
pub(crate) fn by_content(bytes: &[u8]) -> Format {
    if bytes.starts_with(&[0x1f, 0x8b]) {
        return Format::BurrTools;
    }
    let head = &bytes[..bytes.len().min(HEAD_BYTES)];
    // Every telling sign is ASCII. Dropping the other bytes reads each encoding well enough.
    let text: String = head
        .iter()
        .filter(|byte| (1..0x80).contains(*byte))
        .map(|&byte| char::from(byte))
        .collect();
    let lines = || text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty());
    let is_xml = |line: &str| ["<?xml", "<puzzle", "<!"].iter().any(|tag| line.starts_with(tag));
    if lines().next().is_some_and(is_xml) {
        Format::BurrTools
    } else if lines().find(|line| !line.starts_with('#')).is_some_and(is_toml)
        || lines().any(|line| line == "[[pieces]]")
    {
        Format::Puzzle
    } else if lines().next().is_some()
        && lines().all(|line| line.chars().all(|c| "#.? ".contains(c)))
    {
        Format::Drawing
    } else {
        Format::Dlx
    }
}

/// Whether a line is `[pieces]` in some spelling, or gives a key a value as TOML does.
fn is_toml(line: &str) -> bool {
    if line.starts_with("[[") || line.starts_with("[piece") {
        return line.contains("piece");
    }
    let Some((key, value)) = line.split_once('=') else { return false };
    let key = key.trim().trim_matches(['"', '\'']);
    let is_word = !key.is_empty() && key.chars().all(|c| c.is_ascii_alphabetic() || c == '_');
    let is_known =
        ["board", "boards", "pieces", "version", "max_empty", "grid", "moves"].contains(&key);
    is_known || (is_word && value.trim_start().starts_with(['"', '\'', '[']))
}
