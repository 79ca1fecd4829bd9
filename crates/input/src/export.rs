//! An input written for other programs.

use std::io::Write;
use std::str::FromStr;

use dlx::export::Target;
use polycover_spec::Error;
use polycover_stl::{Sizes, Solids};

use crate::{Cover, Input};

/// A format that an [`Input`] can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Export {
    /// Knuth's text format.
    Dlx,
    /// DIMACS CNF, for SAT solvers.
    Cnf,
    /// The CPLEX LP format, for integer-programming solvers.
    Lp,
    /// A puzzle file.
    Toml,
    /// The pieces as a text STL file, in the usual sizes.
    Stl,
    /// A BurrTools file, in plain XML.
    Xmpuzzle,
}

impl Export {
    /// Every format.
    pub const ALL: &'static [Self] =
        &[Self::Dlx, Self::Cnf, Self::Lp, Self::Toml, Self::Stl, Self::Xmpuzzle];

    /// The name that [`FromStr`] reads, which is also the usual ending of a file.
    pub fn name(self) -> &'static str {
        match self {
            Self::Dlx => "dlx",
            Self::Cnf => "cnf",
            Self::Lp => "lp",
            Self::Toml => "toml",
            Self::Stl => "stl",
            Self::Xmpuzzle => "xmpuzzle",
        }
    }
}

impl FromStr for Export {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let found = Self::ALL.iter().find(|format| format.name() == name);
        found.copied().ok_or_else(|| {
            let names: Vec<&str> = Self::ALL.iter().map(|format| format.name()).collect();
            Error::new(format!("unknown format `{name}`; expected one of: {}", names.join(", ")))
        })
    }
}

fn refusal(error: impl ToString) -> Error {
    Error::new(error.to_string())
}

impl Input {
    /// The pieces of a puzzle as solids, for a 3D printer.
    pub fn solids(&self, sizes: &Sizes) -> Result<Solids, Error> {
        let no_pieces = || Error::new("a problem in Knuth's format has no pieces to print");
        Solids::new(self.puzzle().ok_or_else(no_pieces)?, sizes)
    }

    /// Writes the input in another format. Options keep the numbers that users know them by.
    pub fn export(&self, format: Export, mut out: impl Write) -> Result<(), Error> {
        let target = match format {
            Export::Toml => {
                let no_puzzle = || Error::new("a problem in Knuth's format has no puzzle file");
                let text = self.puzzle().ok_or_else(no_puzzle)?.to_toml();
                return out.write_all(text.as_bytes()).map_err(refusal);
            }
            Export::Stl => return self.solids(&Sizes::default())?.write_text(out).map_err(refusal),
            Export::Xmpuzzle => {
                let no_puzzle = || Error::new("a problem in Knuth's format has no BurrTools file");
                let text = self.puzzle().ok_or_else(no_puzzle)?.to_xmpuzzle(&[])?;
                return out.write_all(text.as_bytes()).map_err(refusal);
            }
            Export::Dlx => None,
            Export::Cnf => Some(Target::Cnf),
            Export::Lp => Some(Target::Lp),
        };
        match (self.cover()?, target) {
            (Cover::Dlx(document), None) => document.write(out).map_err(refusal),
            (Cover::Dlx(document), Some(target)) => document.export(target, out).map_err(refusal),
            (cover, None) => dlx::format::write(cover.problem(), out).map_err(refusal),
            (cover, Some(target)) => {
                dlx::export::write(cover.problem(), target, out).map_err(refusal)
            }
        }
    }
}
