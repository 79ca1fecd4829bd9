//! The one error type for bad input.

use std::fmt;

/// Bad input: its cause and, where known, its file, line and column.
///
/// It prints as `file:line:column: cause`, with control characters escaped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    file: Option<String>,
    line: Option<usize>,
    column: Option<usize>,
    cause: String,
}

impl Error {
    /// An error with no position yet.
    pub fn new(cause: impl Into<String>) -> Self {
        Self { file: None, line: None, column: None, cause: printable(&cause.into()) }
    }

    /// Names the file, unless one is named already.
    #[must_use]
    pub fn in_file(mut self, file: impl fmt::Display) -> Self {
        self.file.get_or_insert_with(|| printable(&file.to_string()));
        self
    }

    /// Sets the line, counted from 1.
    #[must_use]
    pub fn on_line(mut self, line: usize) -> Self {
        self.line = Some(line);
        self
    }

    /// Sets the line and column from a byte offset into `text`.
    #[must_use]
    pub fn at(mut self, text: &str, offset: usize) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        self.column = Some(before[line_start..].chars().count() + 1);
        self.on_line(before.matches('\n').count() + 1)
    }

    /// The file, if it is known.
    pub fn file(&self) -> Option<&str> {
        self.file.as_deref()
    }

    /// The line, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// The column in characters, counted from 1.
    pub fn column(&self) -> Option<usize> {
        self.column
    }

    /// What is wrong, without the position.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// Refuses `word` as a `what`, and offers the nearest of the `known` words or else lists them.
    pub(crate) fn unknown<S: AsRef<str>>(what: &str, word: &str, known: &[S]) -> Self {
        let word = excerpt(word);
        let known: Vec<&str> = known.iter().map(AsRef::as_ref).collect();
        let lower = word.to_lowercase();
        let nearest = known
            .iter()
            .map(|name| (strsim::osa_distance(&lower, &name.to_lowercase()), name))
            .min_by_key(|&(distance, _)| distance)
            .filter(|&(distance, _)| distance <= (word.chars().count() + 1) / 3);
        Self::new(match nearest {
            Some((_, name)) => format!("unknown {what} `{word}`; did you mean `{name}`?"),
            None if (1..=20).contains(&known.len()) => {
                format!("unknown {what} `{word}`; expected one of: {}", known.join(", "))
            }
            None => format!("unknown {what} `{word}`"),
        })
    }
}

/// The start of a text that may be too long to quote.
pub(crate) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

/// A user's text with its control characters spelled out, so that a terminal cannot obey them.
///
/// ```
/// assert_eq!(polycover_spec::printable("a\u{1b}[2J\n"), r"a\u{1b}[2J\n");
/// ```
pub fn printable(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_control() { out.extend(c.escape_default()) } else { out.push(c) }
    }
    out
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.line, self.column) {
            (Some(file), Some(line), Some(column)) => write!(f, "{file}:{line}:{column}: ")?,
            (Some(file), Some(line), None) => write!(f, "{file}:{line}: ")?,
            (Some(file), None, _) => write!(f, "{file}: ")?,
            (None, Some(line), Some(column)) => write!(f, "line {line}, column {column}: ")?,
            (None, Some(line), None) => write!(f, "line {line}: ")?,
            (None, None, _) => {}
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for Error {}

/// An error at a byte offset of some text whose place in its file only the caller knows.
pub(crate) type Located = (usize, Error);
