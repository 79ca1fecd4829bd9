//! Checking an answer, and writing the problem for other programs. Neither searches.

use std::io::Write;

use polycover_check::{Report, verify_given};
use polycover_input::{Export, Input};
use polycover_spec::{Error, decode};
use polycover_stl::{Sizes, Solids};

use crate::Model;

impl Model {
    /// Checks the contents of a file: answers in any form, a SAT solver's model of the exported
    /// problem, or a certificate. A wrong answer is a [`Report`], and an unreadable one an error.
    pub fn verify(&self, bytes: &[u8]) -> Result<Report, Error> {
        self.refuse_given_pieces()?;
        match self.input() {
            Input::Dlx(document) => verify_given(document, &self.given, &decode(bytes)?),
            puzzle => puzzle.verify(bytes),
        }
    }

    /// The pieces of a puzzle as solids, for a 3D printer.
    pub fn solids(&self, sizes: &Sizes) -> Result<Solids, Error> {
        self.input().solids(sizes)
    }

    /// Writes the problem in another format. Options keep their numbers, and what is
    /// [`given`](Self::given) becomes the items `forced` and `forbidden`.
    pub fn export(&self, format: Export, out: impl Write) -> Result<(), Error> {
        self.refuse_given_pieces()?;
        self.constrained().export(format, out)
    }
}
