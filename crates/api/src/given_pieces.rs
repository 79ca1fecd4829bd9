//! Forced and forbidden placements of a puzzle.

use dlx::{Budget, OptionId};
use polycover_polyform::Reduction;
use polycover_spec::Placed;

use crate::{Error, ErrorKind, Model};

impl Model {
    /// The same puzzle with only the solutions that have every piece of `force` where it lies, and
    /// none of `forbid`. It shares this model's set-up, which it may have to make.
    ///
    /// The result can be searched. What writes a puzzle down refuses it, since a puzzle file cannot
    /// forbid a placement: [`explain`](Self::explain), [`verify`](Self::verify),
    /// [`export`](Self::export), checkpoints and jobs.
    ///
    /// ```
    /// use polycover_api::spec::{Cell, Placed};
    /// use polycover_api::{Model, Settings, read};
    ///
    /// let puzzle = b"board = '2x4'\n[[pieces]]\nset = 'dominoes'\ncount = 'any'";
    /// let (model, budget) = (Model::from(read(puzzle, None, None)?.input), Settings::default().start());
    /// let upright = Placed::new(0, [Cell::new(0, 0, 0), Cell::new(0, 1, 0)]);
    /// let rest = model.given_pieces(&budget, &[upright], &[])?;
    /// assert_eq!(rest.count(&budget, None)?.count(), Some(3u32.into()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn given_pieces(
        &self,
        budget: &Budget,
        force: &[Placed],
        forbid: &[Placed],
    ) -> Result<Self, Error> {
        let mut model = self.clone();
        if (force.is_empty() && forbid.is_empty()) || self.area_fault().is_some() {
            return Ok(model);
        }
        let no_pieces = || Error::new(ErrorKind::NoBoard, "only a puzzle has pieces to place");
        let reduction = self.cover(budget)?.reduction().ok_or_else(no_pieces)?;
        let given = &mut model.given;
        for placed in forbid {
            given.forbidden.extend(options(reduction, placed, ErrorKind::Forbid, budget)?);
        }
        for placed in force {
            match options(reduction, placed, ErrorKind::Force, budget)?[..] {
                [option] => given.forced.push(option),
                // A placement that was left out is in no solution. Nor is a forced and forbidden one.
                [] if reduction.problem().option_count() > 0 => {
                    given.forced.push(OptionId::new(0));
                    given.forbidden.push(OptionId::new(0));
                }
                [] => {
                    return Err(Error::new(ErrorKind::Force, "no piece has a place on the board"));
                }
                _ => {
                    let name = reduction.puzzle().pieces()[placed.piece].name();
                    let cause =
                        format!("piece `{name}` shows its colours there in several ways; pin it");
                    return Err(Error::new(ErrorKind::Force, cause));
                }
            }
        }
        for options in [&mut given.forced, &mut given.forbidden] {
            options.sort_unstable();
            options.dedup();
        }
        Ok(model)
    }

    /// Fails if pieces are [given](Self::given_pieces).
    pub(crate) fn refuse_given_pieces(&self) -> Result<(), polycover_spec::Error> {
        match self.input().puzzle().filter(|_| self.has_givens()) {
            Some(_) => Err(polycover_spec::Error::new(
                "only a search takes forced or forbidden pieces; for this, pin them in the puzzle",
            )),
            None => Ok(()),
        }
    }
}

/// The options that put a piece down so. A coloured one whose colours are not given may have several.
fn options(
    reduction: &Reduction,
    placed: &Placed,
    kind: ErrorKind,
    budget: &Budget,
) -> Result<Vec<OptionId>, Error> {
    budget.check()?;
    let puzzle = reduction.puzzle();
    let known = puzzle.pieces().get(placed.piece);
    let Some((piece, first)) = known.and_then(|piece| Some((piece, reduction.option(placed)?)))
    else {
        // Pinning it tells whether it cannot lie there at all, which is surely a slip. Among other
        // pins it may merely clash with one.
        if known.is_some() && !puzzle.pinned().is_empty() {
            return Ok(Vec::new());
        }
        let pinned = puzzle.clone().with_pinned([placed.clone()]);
        return pinned.map(|_| Vec::new()).map_err(|error| Error::new(kind, error));
    };
    if !placed.colours.is_empty() || piece.shape().colours().iter().all(Option::is_none) {
        return Ok(vec![first]);
    }
    let problem = reduction.problem();
    let is_alike = |&option: &OptionId| {
        reduction
            .placed(option)
            .is_some_and(|own| own.piece == placed.piece && own.cells == placed.cells)
    };
    let sharing = problem.entries(first).iter().map(|entry| problem.options_with(entry.item));
    let fewest = sharing.min_by_key(|options| options.len()).unwrap_or_default();
    Ok(fewest.iter().copied().filter(is_alike).collect())
}
