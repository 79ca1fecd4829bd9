//! One solution, in the user's terms.

use std::borrow::Cow;

use dlx::OptionId;
use polycover_input::Cover;
use polycover_spec::Solution;

/// A solution of a [`Model`](crate::Model).
#[derive(Clone, Debug)]
pub struct Found<'a> {
    cover: &'a Cover,
    options: Cow<'a, [OptionId]>,
}

impl<'a> Found<'a> {
    pub(crate) fn new(cover: &'a Cover, options: impl Into<Cow<'a, [OptionId]>>) -> Self {
        Self { cover, options: options.into() }
    }

    /// Its options in the model's [`cover`](crate::Model::cover), sorted.
    pub fn options(&self) -> &[OptionId] {
        &self.options
    }

    /// Its pieces on the board, if the model is a puzzle.
    pub fn pieces(&self) -> Option<Solution> {
        self.cover.reduction().map(|reduction| reduction.solution(&self.options))
    }

    /// What its pieces or options cost together.
    pub fn cost(&self) -> i64 {
        self.options.iter().map(|&option| self.cover.problem().cost(option)).sum()
    }

    /// As lines of text: the labelled board, or each option after its number.
    pub fn text(&self) -> String {
        self.cover.text(&self.options)
    }

    /// As [`text`](Self::text), with a board coloured for a terminal.
    pub fn coloured_text(&self) -> String {
        self.cover.coloured_text(&self.options)
    }

    /// As one line of JSON, without its end.
    pub fn json(&self) -> String {
        self.cover.json(&self.options)
    }
}
