//! `//` and `\`, which are names to Knuth's programs and marks to others.
//!
//! In an option such a word is a mark unless it is an item. So only the line of items is ever in
//! doubt, and the rest of the file decides it.

use super::read::{ReadError, read_as};
use super::{Document, Warning};

/// What the marks mean up to the end of the line of items.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Dialect {
    /// They are all names.
    Knuth,
    /// A line that starts with `//` is a comment.
    CommentLines,
    /// Any `//` starts a comment, and a last `\` continues the line, as in aaw/cover.
    Marks,
}

/// The first word that a dialect took for an item and the next would take for a mark.
pub(super) struct Doubt {
    pub(super) line: usize,
    pub(super) word: String,
    /// Whether the word opens its line.
    pub(super) is_first: bool,
}

impl Doubt {
    /// Whether the word was meant as an item: an option has it, and it is not the `// ` with
    /// which people comment out an old line of items together with its options.
    fn is_item(&self, document: &Document) -> bool {
        let problem = document.problem();
        let item = problem.items().find(|&item| problem.name(item) == self.word);
        item.is_some_and(|item| !problem.options_with(item).is_empty())
            && !(self.is_first && self.word == "//")
    }
}

/// Reads a text in the dialect that suits it, with a warning if another would do too.
pub(super) fn read(text: &str, dialect: Dialect) -> Result<Document, ReadError> {
    let (literal, doubt) = read_as(text, dialect);
    let Some(doubt) = doubt else { return literal };
    let is_comment_line = doubt.is_first && doubt.word.starts_with("//");
    let next = if is_comment_line { Dialect::CommentLines } else { Dialect::Marks };
    match (literal, read(text, next)) {
        (Ok(literal), Ok(marked)) => {
            let is_item = doubt.is_item(&literal);
            let mut document = if is_item { literal } else { marked };
            let Doubt { line, word, .. } = doubt;
            document.warnings.insert(0, Warning::AmbiguousMark { line, word, is_item });
            Ok(document)
        }
        // A comment whose words happen to make a line of items is no problem with no options.
        (Ok(literal), Err(error)) if is_comment_line && !doubt.is_item(&literal) => Err(error),
        (Ok(document), Err(_)) | (Err(_), Ok(document)) => Ok(document),
        (Err(literal), Err(marked)) => {
            Err(if !is_comment_line && literal.line() > marked.line() { literal } else { marked })
        }
    }
}
