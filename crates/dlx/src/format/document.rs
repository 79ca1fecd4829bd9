//! A problem as its file states it.

use std::fmt::{self, Write};

use super::names::Quoted;
use crate::{Colour, ItemId, OptionId, Problem};

/// Something in a file that is allowed, but is probably a slip.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warning {
    /// An option with no primary item, which is left out of the problem.
    DroppedOption {
        /// Its line, from 1.
        line: usize,
        /// Its number among the file's options, from 1.
        number: usize,
    },
    /// The first item that must be covered and is in no option.
    UncoveredItem {
        /// The line of the items, from 1.
        line: usize,
        /// The item's name.
        name: String,
    },
    /// A word that may be an item, or may start a comment or continue the line, in a file that
    /// makes sense either way.
    #[non_exhaustive]
    AmbiguousMark {
        /// Its line, from 1.
        line: usize,
        /// The word: `\`, or one that starts with `//`.
        word: String,
        /// Whether it was taken for an item.
        is_item: bool,
    },
}

impl Warning {
    /// The line that it is about, from 1.
    pub fn line(&self) -> usize {
        match *self {
            Self::DroppedOption { line, .. }
            | Self::UncoveredItem { line, .. }
            | Self::AmbiguousMark { line, .. } => line,
        }
    }
}

/// Shows the cause, without the line.
impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::DroppedOption { number, .. } => {
                write!(f, "option {number} has no primary item, so it is never used")
            }
            Self::UncoveredItem { name, .. } => {
                write!(f, "item {} must be covered, but no option has it", Quoted(name))
            }
            Self::AmbiguousMark { word, is_item, .. } => {
                let mark = if word == "\\" { "continue the line" } else { "start a comment" };
                let word = Quoted(word);
                match is_item {
                    true => write!(
                        f,
                        "{word} is taken for an item, as by Knuth's programs, and not to {mark}"
                    ),
                    false => {
                        write!(f, "{word} is taken to {mark}; to Knuth's programs it is an item")
                    }
                }
            }
        }
    }
}

/// A problem that was read from text, with the file's option numbers and colour names.
#[derive(Clone, Debug)]
pub struct Document {
    pub(super) problem: Problem,
    pub(super) colours: Vec<Box<str>>,
    /// For each dropped option in order, how many options of the problem come before it.
    pub(super) dropped: Vec<usize>,
    pub(super) warnings: Vec<Warning>,
}

/// A document whose options are numbered in order, and whose colours go by their numbers.
impl From<Problem> for Document {
    fn from(problem: Problem) -> Self {
        Self { problem, colours: Vec::new(), dropped: Vec::new(), warnings: Vec::new() }
    }
}

impl Document {
    /// The document of a file in another format, whose items are on `item_line`. `dropped` has the
    /// number and the line of each option that was left out of `problem`, all from 1.
    ///
    /// # Panics
    /// Unless those numbers increase, and leave the problem's options no gap.
    pub fn with_dropped(problem: Problem, item_line: usize, dropped: &[(usize, usize)]) -> Self {
        let mut document = Self::from(problem);
        for (earlier, &(number, line)) in dropped.iter().enumerate() {
            let least = document.dropped.last().copied().unwrap_or(0);
            let before = number.checked_sub(earlier + 1);
            let fits = |before: &usize| (least..=document.problem.option_count()).contains(before);
            document.dropped.push(before.filter(fits).expect("dropped options are in order"));
            document.warnings.push(Warning::DroppedOption { line, number });
        }
        document.warn_of_uncovered(item_line);
        document
    }

    /// Names the colours, in the order of their numbers.
    #[must_use]
    pub fn with_colour_names(self, names: impl IntoIterator<Item = impl Into<Box<str>>>) -> Self {
        Self { colours: names.into_iter().map(Into::into).collect(), ..self }
    }

    pub(super) fn warn_of_uncovered(&mut self, line: usize) {
        let problem = &self.problem;
        let uncovered =
            |&item: &ItemId| problem.item(item).min > 0 && problem.options_with(item).is_empty();
        if let Some(item) = problem.items().find(uncovered) {
            let name = problem.name(item).into();
            self.warnings.insert(0, Warning::UncoveredItem { line, name });
        }
    }

    /// The problem.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// What the reader found odd, in the order of the file.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// The number of options in the file, dropped ones included.
    pub fn option_count(&self) -> usize {
        self.problem.option_count() + self.dropped.len()
    }

    /// The number that users know an option by: from 1, in file order, dropped options counted.
    pub fn number(&self, option: OptionId) -> usize {
        option.index() + 1 + self.dropped.partition_point(|&before| before <= option.index())
    }

    /// The option with this [`number`](Self::number), unless it was dropped or there is none.
    pub fn option(&self, number: usize) -> Option<OptionId> {
        let (mut low, mut high) = (0, self.problem.option_count());
        while low < high {
            let middle = OptionId::new(low + (high - low) / 2);
            match self.number(middle).cmp(&number) {
                std::cmp::Ordering::Less => low = middle.index() + 1,
                std::cmp::Ordering::Equal => return Some(middle),
                std::cmp::Ordering::Greater => high = middle.index(),
            }
        }
        None
    }

    /// What the file calls a colour.
    pub fn colour_name(&self, colour: Colour) -> Option<&str> {
        self.colours.get(colour.index() as usize).map(|name| &**name)
    }

    /// An option in the file's own words, such as `a c x:red |5`.
    pub fn describe(&self, option: OptionId) -> String {
        let mut text = String::new();
        for entry in self.problem.entries(option) {
            if !text.is_empty() {
                text.push(' ');
            }
            text.push_str(&self.problem.name(entry.item));
            if let Some(colour) = entry.colour {
                let _ = match self.colour_name(colour) {
                    Some(name) => write!(text, ":{name}"),
                    None => write!(text, ":{}", colour.index()),
                };
            }
        }
        let cost = self.problem.cost(option);
        if cost != 0 {
            let _ = write!(text, " |{cost}");
        }
        text
    }
}
