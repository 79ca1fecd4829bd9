//! The reader: one pass over the text.

use std::borrow::Cow;

use super::dialect::{self, Dialect, Doubt};
use super::names::{NameMap, Quoted};
use super::{Document, Warning};
use crate::{BuildError, Colour, Entry, ItemId, Problem, ProblemBuilder};

/// Why a text is not a problem in Knuth's format.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct ReadError {
    line: usize,
    cause: String,
}

impl ReadError {
    /// The line at fault, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// What is wrong with it.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}

/// Reads a problem in Knuth's format, in time and memory proportional to its length.
pub fn read(text: &str) -> Result<Document, ReadError> {
    dialect::read(&plain(text), Dialect::Knuth)
}

/// One pass over a [`plain`] text.
pub(super) fn read_as(
    text: &str,
    dialect: Dialect,
) -> (Result<Document, ReadError>, Option<Doubt>) {
    let mut reader = Reader::new(dialect);
    let result = reader.lines(text);
    let doubt = reader.doubt.take();
    (result.map(|item_line| reader.finish(item_line)), doubt)
}

/// The text with every line ended by a line feed, and no blanks but ASCII ones.
fn plain(text: &str) -> Cow<'_, str> {
    let odd_blank = |c: char| (c.is_whitespace() && !c.is_ascii_whitespace()) || c == '\u{feff}';
    let has_odd_blank =
        if text.is_ascii() { text.contains('\u{b}') } else { text.contains(odd_blank) };
    let mut text = Cow::Borrowed(text);
    if has_odd_blank {
        text = text.replace(odd_blank, " ").into();
    }
    if text.match_indices('\r').any(|(at, _)| !text[at + 1..].starts_with('\n')) {
        text = text.replace("\r\n", "\n").replace('\r', "\n").into();
    }
    text
}

/// Splits a word at its first colon.
#[inline]
fn name_and_colour(word: &str) -> (&str, Option<&str>) {
    match word.bytes().position(|byte| byte == b':') {
        Some(at) => (&word[..at], Some(&word[at + 1..])),
        None => (word, None),
    }
}

/// Reads the `v` or `u:v` before the bar of an item.
fn bounds(prefix: &str) -> Option<(u32, u32)> {
    // A problem has far fewer than 2^32 options, so every larger bound means the same.
    let number = |digits: &str| {
        let valid = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
        valid.then(|| digits.parse().unwrap_or(u32::MAX))
    };
    match prefix.split_once(':') {
        None => number(prefix).map(|exactly| (exactly, exactly)),
        Some(("", max)) => Some((0, number(max)?)),
        Some((min, max)) => Some((number(min)?, number(max)?)),
    }
}

/// The bounds and the name of `a[0:3]`, which is how aaw/cover writes `0:3|a`.
fn bracketed(word: &str) -> Option<(&str, &str)> {
    let (name, range) = word.strip_suffix(']')?.rsplit_once('[')?;
    (range.contains(':') && !word.contains('|')).then_some((range, name))
}

/// How a line of the file leaves the items or the option that it holds.
#[derive(PartialEq, Eq)]
enum Ending {
    Complete,
    Continued,
}

struct Reader<'a> {
    dialect: Dialect,
    doubt: Option<Doubt>,
    is_past_bar: bool,
    builder: ProblemBuilder,
    items: NameMap<'a, ItemId>,
    item_names: Vec<&'a str>,
    colours: NameMap<'a, Colour>,
    colour_names: Vec<Box<str>>,
    entries: Vec<Entry>,
    cost: i64,
    kept: usize,
    dropped: Vec<usize>,
    warnings: Vec<Warning>,
}

impl<'a> Reader<'a> {
    fn new(dialect: Dialect) -> Self {
        Self {
            dialect,
            doubt: None,
            is_past_bar: false,
            builder: Problem::builder(),
            items: NameMap::new(),
            item_names: Vec::new(),
            colours: NameMap::new(),
            colour_names: Vec::new(),
            entries: Vec::new(),
            cost: 0,
            kept: 0,
            dropped: Vec::new(),
            warnings: Vec::new(),
        }
    }

    /// Reads every line, and gives the one on which the items start.
    fn lines(&mut self, text: &'a str) -> Result<usize, ReadError> {
        let (mut item_line, mut continued) = (None, None);
        for (line, content) in (1..).zip(text.split('\n')) {
            let Some(first) = content.split_ascii_whitespace().next() else { continue };
            let skips_slashes = item_line.is_some() || self.dialect != Dialect::Knuth;
            if (first.starts_with('|') && continued.is_none())
                || (first.starts_with("//") && skips_slashes && !self.knows(first))
            {
                continue;
            }
            let start = continued.take().unwrap_or(line);
            let ending = match *item_line.get_or_insert(start) == start {
                true => self.items(line, content),
                false => self.option(start, content),
            };
            if ending.map_err(|cause| ReadError { line, cause })? == Ending::Continued {
                continued = Some(start);
            }
        }
        let fault = |line, cause: &str| ReadError { line, cause: cause.into() };
        match continued {
            Some(line) => Err(fault(line, "a `\\` continues this line, but the file ends there")),
            None => item_line.ok_or_else(|| fault(1, "there is no line of items")),
        }
    }

    fn knows(&self, word: &str) -> bool {
        self.items.get(name_and_colour(word).0).is_some()
    }

    fn items(&mut self, line: usize, content: &'a str) -> Result<Ending, String> {
        let mut words: Vec<&str> = content.split_ascii_whitespace().collect();
        let comment = words.iter().position(|word| word.starts_with("//"));
        let before_comment = &words[..comment.unwrap_or(words.len())];
        let continuation = before_comment.ends_with(&["\\"]).then(|| before_comment.len() - 1);
        let mut ending = Ending::Complete;
        match continuation.or(comment) {
            Some(mark) if self.dialect == Dialect::Marks => {
                words.truncate(mark);
                ending = continuation.map_or(ending, |_| Ending::Continued);
            }
            Some(mark) => {
                self.doubt = Some(Doubt { line, word: words[mark].into(), is_first: mark == 0 });
            }
            None => {}
        }
        for mut word in words {
            if let Some(rest) = word.strip_prefix('|') {
                if self.is_past_bar || rest.starts_with('|') {
                    return Err("the items have a second `|`; one alone parts the primary \
                                items from the secondary ones"
                        .into());
                }
                (self.is_past_bar, word) = (true, rest);
            }
            if !word.is_empty() {
                self.item(word, self.is_past_bar)?;
            }
        }
        Ok(ending)
    }

    fn item(&mut self, word: &'a str, secondary: bool) -> Result<(), String> {
        let shown = Quoted(word);
        let ((min, max), name) = match bracketed(word).or(word.split_once('|')) {
            None => ((1, 1), word),
            Some(_) if secondary => {
                return Err(format!("{shown}: a secondary item cannot have a multiplicity"));
            }
            Some((prefix, name)) => match bounds(prefix) {
                Some(bounds) if !name.is_empty() => (bounds, name),
                _ => {
                    return Err(format!(
                        "{shown}: write a multiplicity as `2|name` or `0:3|name`, and put a \
                         blank before the `|` that starts the secondary items"
                    ));
                }
            },
        };
        if name.contains([':', '|']) {
            return Err(format!(
                "{shown}: a name cannot contain `:` or `|`; write a multiplicity as `0:3|name`"
            ));
        }
        let item = match secondary {
            true => self.builder.secondary(),
            false => self.builder.ranged(min..=max).map_err(|error| format!("{shown}: {error}"))?,
        };
        if !self.items.insert(name, item) {
            return Err(format!("item {} is listed twice", Quoted(name)));
        }
        self.item_names.push(name);
        self.builder.name(item, name).map_err(|error| error.to_string())
    }

    /// Reads a line of the option that starts on `line`.
    fn option(&mut self, line: usize, content: &'a str) -> Result<Ending, String> {
        let mut words = content.split_ascii_whitespace();
        while let Some(word) = words.next() {
            if let Some(amount) = word.strip_prefix('|') {
                let amount: i64 = amount.parse().map_err(|_| {
                    format!("{}: a cost is a whole number below 2^63, as in `|5`", Quoted(word))
                })?;
                let sum = self.cost.checked_add(amount);
                self.cost = sum.ok_or_else(|| self.say(BuildError::CostOverflow))?;
                continue;
            }
            let (name, colour) = name_and_colour(word);
            let item = match self.items.get(name) {
                Some(item) => item,
                None if word.starts_with("//") => break,
                None if word == "\\" && words.next().is_none_or(|next| next.starts_with("//")) => {
                    return Ok(Ending::Continued);
                }
                None => return Err(unknown(name, word)),
            };
            let colour = colour.map(|colour| self.colour(colour, word)).transpose()?;
            self.entries.push(Entry { item, colour });
        }
        let cost = std::mem::take(&mut self.cost);
        match self.builder.option_with_cost(self.entries.iter().copied(), cost) {
            Ok(_) => self.kept += 1,
            Err(BuildError::NoPrimaryItem) => {
                self.dropped.push(self.kept);
                let number = self.kept + self.dropped.len();
                self.warnings.push(Warning::DroppedOption { line, number });
            }
            Err(error) => return Err(self.say(error)),
        }
        self.entries.clear();
        Ok(Ending::Complete)
    }

    fn colour(&mut self, name: &'a str, word: &str) -> Result<Colour, String> {
        if let Some(colour) = self.colours.get(name) {
            return Ok(colour);
        }
        if name.is_empty() {
            return Err(format!("{}: the colour is missing after the colon", Quoted(word)));
        }
        if name.len() > 1 && name.contains('|') {
            return Err(format!("{}: a cost needs a blank before its `|`", Quoted(word)));
        }
        let colour = Colour::new(self.colour_names.len() as u32);
        self.colours.insert(name, colour);
        self.colour_names.push(name.into());
        Ok(colour)
    }

    /// The builder's complaint, with names in place of numbers.
    fn say(&self, error: BuildError) -> String {
        let name = |item: ItemId| Quoted(self.item_names[item.index()]);
        match error {
            BuildError::RepeatedItem(item) => format!("item {} is in the option twice", name(item)),
            BuildError::ColouredPrimary(item) => {
                format!("item {} is primary, so it cannot have a colour", name(item))
            }
            other => other.to_string(),
        }
    }

    fn finish(self, line: usize) -> Document {
        let Self { builder, colour_names, dropped, warnings, .. } = self;
        let mut document =
            Document { problem: builder.build(), colours: colour_names, dropped, warnings };
        document.warn_of_uncovered(line);
        document
    }
}

#[cold]
fn unknown(name: &str, word: &str) -> String {
    let hint = match word {
        _ if word.contains("//") => "; a comment needs a blank before its `//`",
        _ if word.contains('|') => "; a cost needs a blank before its `|`",
        _ if word.ends_with('\\') => "; to continue a line, end it with a blank and `\\`",
        _ => "",
    };
    let shown = Quoted(if name.is_empty() { word } else { name });
    format!("{shown} is not on the line of items{hint}")
}
