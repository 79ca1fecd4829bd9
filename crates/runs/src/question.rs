//! What is being counted, and how a file says so.

use std::fmt;

use dlx::{Answer, Budget, OptionId, Problem, StopReason, Symmetry};
use num_bigint::BigUint;
use serde::{Deserialize, Serialize};

use crate::envelope::{digest, json};
use crate::ledger::{Ledger, Sheet};
use crate::{Error, error};

/// Which solutions count as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Mode {
    /// None: the symmetry only saves time.
    All,
    /// Those that the symmetry relates.
    Distinct,
    /// The same, where the symmetry has only rotations.
    Rotation,
}

impl fmt::Display for Mode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::All => "every solution",
            Self::Distinct => "distinct solutions",
            Self::Rotation => "solutions distinct under rotation",
        })
    }
}

/// A count that is wanted.
#[derive(Clone, Debug)]
pub struct Question {
    problem: Problem,
    symmetry: Symmetry,
    pub(crate) identity: Identity,
}

impl Question {
    /// The count of `problem` in `mode`. `symmetry` must have been made for that problem.
    pub fn new(problem: &Problem, symmetry: &Symmetry, mode: Mode) -> Self {
        let identity = Identity {
            problem: digest([Sheet::new(problem).line]),
            source: None,
            mode,
            symmetry: (mode != Mode::All).then(|| digest_maps(symmetry)),
        };
        Self { problem: problem.clone(), symmetry: symmetry.clone(), identity }
    }

    /// Names the question by a text that settles it, such as a whole puzzle file. Its files are
    /// then recognised even by a release that makes another problem of that text.
    #[must_use]
    pub fn with_source(mut self, text: &str) -> Self {
        self.identity.source = Some(digest([text]));
        self
    }

    /// The terms to add up, and what to divide their sum by.
    pub(crate) fn plan(
        &self,
        budget: &Budget,
    ) -> Result<Result<(Ledger, BigUint), StopReason>, Error> {
        let solver = budget.solver(&self.problem).node_limit(u64::MAX);
        let plan = match self.identity.mode {
            Mode::All => solver.plan_symmetric(&self.symmetry),
            Mode::Distinct | Mode::Rotation => solver.plan_distinct(&self.symmetry),
        };
        Ok(match plan.map_err(error)?.answer {
            Answer::Solved(plan) => {
                let divisor = plan.divisor.clone();
                Ok((Ledger::from_plan(plan), divisor))
            }
            Answer::Unsolvable => Ok((Ledger::default(), 1u32.into())),
            Answer::Stopped(reason) => Err(reason),
        })
    }
}

/// The same whichever generators were given, and however missing images were numbered.
fn digest_maps(symmetry: &Symmetry) -> String {
    let line = |map: &[OptionId]| {
        let images = map.iter().map(|to| Some(to.index()).filter(|&to| to < map.len()));
        digest([json(&images.collect::<Vec<_>>())])
    };
    let mut maps: Vec<String> = symmetry.maps().map(line).collect();
    maps.sort();
    maps.dedup();
    digest(maps)
}

/// Equal for two questions only when they have the same answer.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Identity {
    problem: String,
    source: Option<String>,
    mode: Mode,
    symmetry: Option<String>,
}

impl Identity {
    /// What is wrong with a file of this identity, if it is not the `wanted` one.
    pub(crate) fn mismatch(&self, wanted: &Self) -> Option<String> {
        let same_source = self.source.is_some() && self.source == wanted.source;
        let same_problem = same_source || self.problem == wanted.problem;
        if same_problem && self.mode != wanted.mode {
            Some(format!("counts {}, not {}", self.mode, wanted.mode))
        } else if same_source || same_problem && self.symmetry == wanted.symmetry {
            None
        } else {
            Some("belongs to another problem".to_owned())
        }
    }
}
