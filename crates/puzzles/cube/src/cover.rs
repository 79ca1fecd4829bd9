//! The cube as a flat exact cover, which holds no trace of the construction.

use dlx::{Answer, Budget, ItemId, OptionId, Outcome, Problem, Settings, Stats, StopReason};

use crate::{Cube, CubeError, Tiling};

/// A cube's exact cover: an item for every cell but the hole, and an option for every placement
/// of the piece, both in plain coordinate order.
///
/// ```
/// use polycover_cube::Cube;
///
/// let cube = Cube::new(2, [1, 2, 3])?;
/// let cover = cube.cover()?;
/// let dlx::Answer::Solved(options) = dlx::Solver::new(cover.problem()).first()?.answer else {
///     panic!("every such cube has a tiling");
/// };
/// assert!(cover.tiling(&options).same_partition(&cube.tile()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Cover {
    problem: Problem,
    side: usize,
    /// The cell of each item.
    cells: Vec<[usize; 3]>,
}

impl Cube {
    /// The largest d for [`Cube::cover`], which then has two million options.
    pub const MAX_COVER_ORDER: u32 = 6;

    /// The cube as a problem for the engine.
    ///
    /// # Errors
    /// When d is above [`Cube::MAX_COVER_ORDER`].
    pub fn cover(&self) -> Result<Cover, CubeError> {
        self.check_cover_order()?;
        Ok(self.build(&Settings::default().start()).expect("there is no limit"))
    }

    /// Builds the [`cover`](Self::cover) and finds a tiling in it, both within `budget`.
    ///
    /// # Errors
    /// When d is above [`Cube::MAX_COVER_ORDER`], or the strategy cannot find a solution.
    pub fn search(&self, budget: &Budget) -> Result<Outcome<Tiling>, CubeError> {
        self.check_cover_order()?;
        let (answer, mut stats) = match self.build(budget) {
            Err(reason) => (Answer::Stopped(reason), Stats::default()),
            Ok(cover) => {
                let outcome = budget.solver(cover.problem()).first()?;
                (outcome.answer.map(|options| cover.tiling(&options)), outcome.stats)
            }
        };
        stats.elapsed = budget.elapsed();
        Ok(Outcome::new(answer, stats))
    }

    fn check_cover_order(&self) -> Result<(), CubeError> {
        let fits = self.order <= Self::MAX_COVER_ORDER;
        if fits { Ok(()) } else { Err(CubeError::CoverTooLarge(self.order)) }
    }

    fn build(&self, budget: &Budget) -> Result<Cover, StopReason> {
        let side = self.side();
        let mut builder = Problem::builder();
        let items: Vec<Option<ItemId>> =
            block(side).map(|cell| (cell != self.hole).then(|| builder.primary())).collect();
        let mut corners = Vec::with_capacity(8);
        for [x, y, z] in block(side - 1) {
            if z == 0 {
                budget.check()?;
            }
            corners.clear();
            corners
                .extend(block(2).map(|[i, j, k]| items[((x + i) * side + y + j) * side + z + k]));
            for notch in 0..8 {
                let kept = corners[..notch].iter().chain(&corners[notch + 1..]);
                if kept.clone().all(Option::is_some) {
                    builder.option(kept.flatten().copied()).expect("seven different cells");
                }
            }
        }
        let cells = block(side).filter(|&cell| cell != self.hole).collect();
        Ok(Cover { problem: builder.build(), side, cells })
    }
}

impl Cover {
    /// The problem to solve.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// The tiling that a solution of [`Cover::problem`] stands for.
    ///
    /// # Panics
    /// When `solution` is no solution of that problem.
    pub fn tiling(&self, solution: &[OptionId]) -> Tiling {
        assert_eq!(solution.len() * 7, self.cells.len(), "not a solution of this cover");
        let mut tiling = Tiling::blank(self.side);
        for (piece, &option) in (1..).zip(solution) {
            for entry in self.problem.entries(option) {
                tiling.set(self.cells[entry.item.index()], piece);
            }
        }
        tiling
    }
}

/// The cells of a cube of the given side, with x changing slowest.
fn block(side: usize) -> impl Iterator<Item = [usize; 3]> {
    (0..side.pow(3)).map(move |cell| [cell / (side * side), cell / side % side, cell % side])
}
