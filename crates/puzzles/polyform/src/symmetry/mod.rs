//! From the symmetries of a board to maps on the options of its problem.

mod board;
mod images;
mod roles;
mod tray;

use std::str::FromStr;

use board::BoardGroup;
use dlx::{Budget, Symmetry, SymmetryError};
use polycover_spec::{Error, Moves, Puzzle};
use roles::{Role, Twins};

use crate::budget::{Meter, unlimited};
use crate::{Halt, Reduction};

/// Up to this many entries times symmetries, a group is built whatever the budget, as a small
/// problem is. A checkpoint of one then gets on however short its runs are.
const FEW_IMAGES: usize = 1 << 19;

/// The most that the options times the board's symmetries may come to: 2 GB of maps.
const MAX_IMAGES: usize = 500_000_000;

/// Past this, a plain count would spend more memory on the maps than on its search.
const MAX_IMAGES_FOR_COUNTING: usize = 20_000_000;

/// Which symmetries of the board make two solutions the same. Shifts round a board that wraps
/// always do, and so do swaps of trays that these carry onto each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Distinct {
    /// Rotations and reflections, a piece standing in for its mirror image.
    All,
    /// Rotations only: on a flat grid, the turns within the plane.
    Rotation,
}

impl FromStr for Distinct {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self, Error> {
        match word {
            "all" => Ok(Self::All),
            "rotation" => Ok(Self::Rotation),
            _ => {
                Err(Error::new("solutions are distinct under `all` symmetries or under `rotation`"))
            }
        }
    }
}

/// Whether some motion that `distinct` allows moves the puzzle's board onto itself. If none does,
/// each solution is a class of its own.
pub fn is_symmetric(puzzle: &Puzzle, distinct: Distinct, budget: &Budget) -> Result<bool, Halt> {
    let moves = if distinct == Distinct::All { Moves::Reflect } else { Moves::Rotate };
    let group = BoardGroup::new(puzzle.board(), moves, 1, &mut Meter::new(budget))?;
    Ok(group.order > 1 || !group.is_whole)
}

impl Reduction {
    /// The symmetry for [`count_distinct`](dlx::Solver::count_distinct) and
    /// [`each_distinct`](dlx::Solver::each_distinct).
    ///
    /// It fails when the mirror images of one entry's copies are spread over several entries, or
    /// the board has more than [`Symmetry::MAX_ORDER`] symmetries.
    pub fn symmetry(&self, distinct: Distinct) -> Result<Symmetry, Error> {
        unlimited(|budget| self.symmetry_within(distinct, budget))
    }

    /// As [`symmetry`](Self::symmetry), but it stops when `budget` runs out of time or memory.
    pub fn symmetry_within(&self, distinct: Distinct, budget: &Budget) -> Result<Symmetry, Halt> {
        let meter = &mut Meter::new(budget);
        let moves = if distinct == Distinct::All { Moves::Reflect } else { Moves::Rotate };
        let group = BoardGroup::new(self.puzzle().board(), moves, Symmetry::MAX_ORDER, meter)?;
        if !group.is_whole {
            let most = Symmetry::MAX_ORDER;
            let cause =
                format!("the board has too many symmetries to compare: the limit is {most}");
            return Err(Halt::Refused(Error::new(cause)));
        }
        if group.order * self.problem().option_count() > MAX_IMAGES {
            let cause = format!("too many placements to compare: {MAX_IMAGES} with their images");
            return Err(Halt::Refused(Error::new(cause)));
        }
        if group.mirrors.is_empty() {
            let roles: Vec<Role> = (0..self.puzzle().pieces().len()).map(Role::Entry).collect();
            return self.on_options(&group, &roles, budget);
        }
        let twins = Twins::new(self.puzzle(), meter)?;
        // Pieces that may rotate look the same in every mirror.
        let is_alike = self.puzzle().pieces().iter().all(|piece| piece.moves() != Moves::Fixed);
        for mirror in if is_alike { &group.mirrors[..1] } else { &group.mirrors } {
            twins.check_pairs(mirror).map_err(Halt::NoMirrorImage)?;
        }
        self.on_options(&group, &twins.roles(), budget)
    }

    /// The symmetry for [`count_symmetric`](dlx::Solver::count_symmetric), which only saves time.
    pub fn symmetry_for_counting(&self) -> Symmetry {
        let symmetry = unlimited(|budget| self.symmetry_for_counting_within(budget));
        symmetry.ok().flatten().unwrap_or_else(|| Symmetry::none(self.problem()))
    }

    /// As [`symmetry_for_counting`](Self::symmetry_for_counting), but it stops when `budget` runs
    /// out of time or memory, and gives `None` where the symmetry would not help.
    pub fn symmetry_for_counting_within(&self, budget: &Budget) -> Result<Option<Symmetry>, Halt> {
        let meter = &mut Meter::new(budget);
        let most = MAX_IMAGES_FOR_COUNTING / self.problem().option_count().max(1);
        let group = BoardGroup::new(
            self.puzzle().board(),
            Moves::Reflect,
            most.min(Symmetry::MAX_ORDER),
            meter,
        )?;
        if group.order == 1 {
            return Ok(None);
        }
        self.on_options(&group, &Twins::new(self.puzzle(), meter)?.roles(), budget).map(Some)
    }

    fn on_options(
        &self,
        group: &BoardGroup,
        roles: &[Role],
        budget: &Budget,
    ) -> Result<Symmetry, Halt> {
        if group.generators.is_empty() {
            return Ok(Symmetry::none(self.problem()));
        }
        let maps = images::maps(self, &group.generators, roles, &mut Meter::new(budget))?;
        let symmetry = match group.order * self.problem().entry_count() {
            ..=FEW_IMAGES => Symmetry::new(self.problem(), &maps),
            _ => Symmetry::within(self.problem(), &maps, budget),
        };
        match symmetry {
            Err(SymmetryError::Stopped(reason)) => Err(reason.into()),
            symmetry => Ok(symmetry.expect("a board's group permutes the spots")),
        }
    }
}
