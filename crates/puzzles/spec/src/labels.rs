//! What a puzzle does with the labels of its board: closing cells, and listing cases.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::error::excerpt;
use crate::{Board, Cell, Error, Puzzle};

/// The labels of a board, to be looked up as a user types them.
pub(crate) struct Spellings<'a> {
    known: Vec<&'a str>,
    by_lowercase: FxHashMap<String, &'a str>,
}

impl<'a> Spellings<'a> {
    pub(crate) fn of(board: &'a Board) -> Self {
        let mut known: Vec<&str> = board.labels().iter().map(|(_, label)| label.as_str()).collect();
        known.sort_unstable();
        known.dedup();
        let by_lowercase = known.iter().map(|&label| (label.to_lowercase(), label)).collect();
        Self { known, by_lowercase }
    }

    /// The board's own spelling. Case matters only where labels differ by it.
    pub(crate) fn find(&self, label: &str) -> Result<&'a str, Error> {
        let label = label.trim();
        let exact = self.known.binary_search(&label).ok().map(|index| &self.known[index]);
        match exact.or_else(|| self.by_lowercase.get(&label.to_lowercase())) {
            Some(&found) => Ok(found),
            None if self.known.is_empty() => {
                Err(Error::new(format!("cannot close `{}`: no cell has a label", excerpt(label))))
            }
            None => Err(Error::unknown("label", label, &self.known)),
        }
    }
}

impl Puzzle {
    /// Takes the cells with these labels off the board. Case matters only where labels differ by it.
    pub fn close(
        mut self,
        labels: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<Self, Error> {
        let spellings = Spellings::of(&self.drawn);
        let mut closed = self.closed.take().map_or_else(Vec::new, |(labels, _)| labels);
        for label in labels {
            closed.push(spellings.find(label.as_ref())?.to_owned());
        }
        closed.sort_unstable();
        closed.dedup();
        if !closed.is_empty() {
            let labelled = self.drawn.labels().iter();
            let shut = labelled.filter(|(_, label)| closed.binary_search(label).is_ok());
            let cells: Vec<Cell> = shut.map(|&(cell, _)| cell).collect();
            self.closed = Some((closed, self.drawn.without(&cells)));
        }
        self.with_pinned([])
    }

    /// The labels that were closed.
    pub fn closed_labels(&self) -> &[String] {
        self.closed.as_ref().map_or(&[], |(labels, _)| labels)
    }

    /// Sets the lists of labels from which a case closes one each, such as months and days.
    /// A label that a list repeats, as a die may, is kept once.
    pub fn with_cases(
        mut self,
        lists: impl IntoIterator<Item = impl IntoIterator<Item = impl AsRef<str>>>,
    ) -> Result<Self, Error> {
        let (spellings, mut cases) = (Spellings::of(&self.drawn), Vec::new());
        for list in lists {
            let (mut labels, mut seen) = (Vec::new(), FxHashSet::default());
            for label in list {
                let label = spellings.find(label.as_ref())?;
                labels.extend(seen.insert(label).then(|| label.to_owned()));
            }
            if labels.is_empty() {
                return Err(Error::new("each list of the cases needs at least one label"));
            }
            cases.push(labels);
        }
        self.cases = cases;
        Ok(self)
    }

    /// The lists of [`Puzzle::with_cases`], spelled as on the board. They change no solution.
    pub fn cases(&self) -> &[Vec<String>] {
        &self.cases
    }
}
