//! One solution, in the user's terms.

use std::borrow::Cow;

use dlx::OptionId;
use polycover_input::Cover;
use polycover_spec::{Plan, Puzzle, Solution};

/// A solution of a [`Model`](crate::Model).
#[derive(Clone, Debug)]
pub struct Found<'a> {
    cover: &'a Cover,
    options: Cow<'a, [OptionId]>,
    plan: Option<Plan>,
}

impl<'a> Found<'a> {
    pub(crate) fn new(cover: &'a Cover, options: impl Into<Cow<'a, [OptionId]>>) -> Self {
        Self { cover, options: options.into(), plan: None }
    }

    pub(crate) fn with_plan(self, plan: Plan) -> Self {
        Self { plan: Some(plan), ..self }
    }

    /// Its options in the model's [`cover`](crate::Model::cover), sorted.
    pub fn options(&self) -> &[OptionId] {
        &self.options
    }

    /// Its pieces on the board, if the model is a puzzle.
    pub fn pieces(&self) -> Option<Solution> {
        self.cover.reduction().map(|reduction| reduction.solution(&self.options))
    }

    /// How to take it apart, if that was the question.
    pub fn plan(&self) -> Option<&Plan> {
        self.plan.as_ref()
    }

    /// Its plan as `write` puts it, if it has one.
    fn planned(&self, write: impl Fn(&Plan, &Puzzle, &Solution) -> String) -> Option<String> {
        let (plan, reduction) = self.plan().zip(self.cover.reduction())?;
        Some(write(plan, reduction.puzzle(), &reduction.solution(&self.options)))
    }

    fn then_plan(&self, board: String) -> String {
        match self.planned(Plan::to_text) {
            Some(plan) => format!("{board}\n{plan}"),
            None => board,
        }
    }

    /// What its pieces or options cost together.
    pub fn cost(&self) -> i64 {
        self.options.iter().map(|&option| self.cover.problem().cost(option)).sum()
    }

    /// As lines of text: the labelled board and any plan, or each option after its number.
    pub fn text(&self) -> String {
        self.then_plan(self.cover.text(&self.options))
    }

    /// As [`text`](Self::text), with a board coloured for a terminal.
    pub fn coloured_text(&self) -> String {
        self.then_plan(self.cover.coloured_text(&self.options))
    }

    /// As one line of JSON, without its end.
    pub fn json(&self) -> String {
        self.planned(Plan::to_json).unwrap_or_else(|| self.cover.json(&self.options))
    }
}
