//! The engine's problem for an input, and the way back from its solutions.

use std::fmt::Write;
use std::sync::Arc;

use dlx::format::Document;
use dlx::{OptionId, Problem};
use polycover_polyform::Reduction;
use polycover_spec::printable;

/// An [`Input`](crate::Input) that is ready to be searched. Clones share the data.
///
/// Methods that take options panic on one that is not of [`problem`](Self::problem).
#[derive(Clone, Debug)]
pub enum Cover {
    /// A puzzle with its placements.
    Puzzle(Arc<Reduction>),
    /// A problem in Knuth's format.
    Dlx(Arc<Document>),
}

impl Cover {
    /// The problem to give to a solver.
    pub fn problem(&self) -> &Problem {
        match self {
            Self::Puzzle(reduction) => reduction.problem(),
            Self::Dlx(document) => document.problem(),
        }
    }

    /// The puzzle's reduction, if it is a puzzle.
    pub fn reduction(&self) -> Option<&Reduction> {
        match self {
            Self::Puzzle(reduction) => Some(reduction),
            Self::Dlx(_) => None,
        }
    }

    /// A solution as lines of text: the labelled board, or each option after its number.
    pub fn text(&self, options: &[OptionId]) -> String {
        match self {
            Self::Puzzle(reduction) => reduction.solution(options).to_text(reduction.puzzle()),
            Self::Dlx(_) if options.is_empty() => "(no options)\n".to_owned(),
            Self::Dlx(document) => {
                let mut text = String::new();
                for &option in options {
                    let words = printable(&document.describe(option));
                    let _ = writeln!(text, "{}: {words}", document.number(option));
                }
                text
            }
        }
    }

    /// As [`text`](Self::text), with a board coloured for a terminal.
    pub fn coloured_text(&self, options: &[OptionId]) -> String {
        match self {
            Self::Puzzle(reduction) => {
                reduction.solution(options).to_coloured_text(reduction.puzzle())
            }
            Self::Dlx(_) => self.text(options),
        }
    }

    /// A solution as one line of JSON, without its end.
    pub fn json(&self, options: &[OptionId]) -> String {
        match self {
            Self::Puzzle(reduction) => reduction.solution(options).to_json(reduction.puzzle()),
            Self::Dlx(document) => {
                let mut json = String::from("{\"options\": [");
                for (position, &option) in options.iter().enumerate() {
                    json.push_str(if position == 0 { "" } else { ", " });
                    let _ = write!(json, "{}", document.number(option));
                }
                json + "]}"
            }
        }
    }
}
