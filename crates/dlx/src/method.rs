//! The names of the methods.

use std::fmt;
use std::str::FromStr;

use crate::Strategy;

/// One way to work on a problem. `auto` shares its time among all that can do the job.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// A tree search by Dancing Links.
    Links,
    /// A tree search by bitsets and vector code.
    Bits,
    /// A count by `bits` that searches only one of symmetric branches.
    Symmetry,
    /// A sweep that merges equal residual problems.
    Memo,
    /// Conflict learning.
    Learn,
    /// Short randomised searches. It finds solutions, and never proves that there are no more.
    Dive,
    /// Local search. It finds solutions, and never proves that there are no more.
    Repair,
    /// Branch and bound, for a cheapest solution.
    Bound,
    /// Weights on the items that prove, without a search, that there is no solution.
    Weights,
    /// A count that splits what is left into independent components, and remembers theirs.
    Components,
    /// A tree search that branches on colours.
    Trie,
    /// A tree search that drops each option which some item cannot do with, and branches where
    /// it has failed most.
    Support,
    /// A search for one solution that tries options before it branches.
    Ahead,
}

impl Method {
    /// Every method.
    pub const ALL: &'static [Self] = &[
        Self::Links,
        Self::Bits,
        Self::Symmetry,
        Self::Memo,
        Self::Learn,
        Self::Dive,
        Self::Repair,
        Self::Bound,
        Self::Weights,
        Self::Components,
        Self::Trie,
        Self::Support,
        Self::Ahead,
    ];

    /// The name that [`FromStr`] reads.
    pub fn name(self) -> &'static str {
        match self {
            Self::Links => "links",
            Self::Bits => "bits",
            Self::Symmetry => "symmetry",
            Self::Memo => "memo",
            Self::Learn => "learn",
            Self::Dive => "dive",
            Self::Repair => "repair",
            Self::Bound => "bound",
            Self::Weights => "weights",
            Self::Components => "components",
            Self::Trie => "trie",
            Self::Support => "support",
            Self::Ahead => "ahead",
        }
    }

    /// The strategy under which its work is reported.
    pub(crate) fn strategy(self) -> Strategy {
        match self {
            Self::Links | Self::Bound => Strategy::Links,
            Self::Bits | Self::Symmetry | Self::Support => Strategy::Bits,
            Self::Memo => Strategy::Memo,
            Self::Learn => Strategy::Learn,
            Self::Dive | Self::Repair | Self::Weights => Strategy::Auto,
            Self::Components | Self::Trie | Self::Ahead => Strategy::Auto,
        }
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A name that no method has.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "there is no method {0:?}; choose from {names}",
    names = Method::ALL.iter().map(|method| method.name()).collect::<Vec<_>>().join(", ")
)]
pub struct UnknownMethod(String);

impl FromStr for Method {
    type Err = UnknownMethod;

    fn from_str(name: &str) -> Result<Self, UnknownMethod> {
        let found = Self::ALL.iter().find(|method| method.name() == name);
        found.copied().ok_or_else(|| UnknownMethod(name.into()))
    }
}
