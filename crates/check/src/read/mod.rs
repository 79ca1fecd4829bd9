//! Answers in the forms that people have them.

mod choices;
mod json;
mod model;
mod moves;
mod tilings;

pub(crate) use choices::choices;
pub(crate) use json::{is_json, json_error};
pub(crate) use model::models;
pub(crate) use tilings::tilings;

/// One answer, and the line where it starts.
pub(crate) struct Entry<T> {
    pub(crate) line: usize,
    pub(crate) answer: T,
}

/// What is inside a Markdown code fence, if the text is one. Lines keep their numbers.
pub(crate) fn unfenced(text: &str) -> &str {
    let inside = || {
        let opened = text.strip_prefix("```")?.trim_start_matches(char::is_alphabetic);
        opened.trim_end().strip_suffix("\n```").filter(|inside| inside.starts_with('\n'))
    };
    inside().unwrap_or(text)
}

/// Lines with no blank line or heading among them.
#[derive(Clone, Copy)]
struct Block {
    line: usize,
    lines: usize,
    start: usize,
    end: usize,
}

fn blocks(text: &str) -> impl Iterator<Item = Block> {
    blocks_without(text, |_| false)
}

/// As [`blocks`], where the trimmed lines that `is_other` picks are breaks too.
fn blocks_without(text: &str, is_other: impl Fn(&str) -> bool) -> impl Iterator<Item = Block> {
    let mut offset = 0;
    let mut lines = text.split_inclusive('\n').enumerate().map(move |(index, line)| {
        offset += line.len();
        let block = Block { line: index + 1, lines: 1, start: offset - line.len(), end: offset };
        (!is_break(line.trim()) && !is_other(line.trim())).then_some(block)
    });
    std::iter::from_fn(move || {
        let first = lines.find_map(|line| line)?;
        let rest = lines.by_ref().map_while(|line| line);
        Some(rest.fold(first, |block, line| Block {
            lines: block.lines + 1,
            end: line.end,
            ..block
        }))
    })
}

/// A blank line, or a heading such as `Solution 3:` or `3:`.
fn is_break(line: &str) -> bool {
    let is_titled = line.get(..8).is_some_and(|word| word.eq_ignore_ascii_case("solution"))
        && line[8..].starts_with([' ', ':']);
    let number = if is_titled { line[8..].trim_start_matches([' ', '#']) } else { line };
    let digits = number.strip_suffix(':').unwrap_or(number);
    let is_heading = is_titled || (line.len() > 1 && line.ends_with(':'));
    line.is_empty() || (is_heading && digits.bytes().all(|byte| byte.is_ascii_digit()))
}

/// The words of a list of numbers, however it is punctuated.
fn list_words(text: &str) -> impl Iterator<Item = &str> {
    let separates = |c: char| c.is_whitespace() || ",;[](){}".contains(c);
    text.split(separates).filter(|word| !word.is_empty())
}
