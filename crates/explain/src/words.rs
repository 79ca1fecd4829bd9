//! Small pieces of English.

use std::fmt::Display;

use polycover_spec::{Puzzle, Rule};

/// The most members of a list that are spelled out.
const LISTED: usize = 60;

/// `1 step` or `2 steps`.
pub(crate) fn counted(count: i128, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `a`, `a or b`, `a, b or c`, and so on.
pub(crate) fn series(members: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let mut members = members.into_iter();
    let mut words: Vec<String> = members.by_ref().take(LISTED).map(|m| m.to_string()).collect();
    let more = members.count();
    words.extend((more > 0).then(|| format!("{more} more")));
    match words.split_last() {
        Some((last, rest)) if !rest.is_empty() => {
            format!("{} {conjunction} {last}", rest.join(", "))
        }
        _ => words.concat(),
    }
}

/// What, besides the board and the pins, keeps a piece from lying where it fits.
pub(crate) fn restriction(puzzle: &Puzzle) -> Option<&'static str> {
    match (!puzzle.clues().is_empty(), puzzle.rules().contains(&Rule::TouchEdge)) {
        (true, true) => Some("keep to the clues and touch the edge"),
        (true, false) => Some("keep to the clues"),
        (false, true) => Some("touch the edge"),
        (false, false) => None,
    }
}

/// A name from the user's file, which a terminal must not obey.
pub(crate) fn name(name: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || "-_'+/#".contains(c);
    if name.chars().all(is_plain) { name.to_owned() } else { format!("{name:?}") }
}
