//! Takes assemblies apart by sliding their pieces, on cubes and prisms, by BurrTools' rules.
//! [`Assemblies`] finds those of a puzzle that come apart, with their levels and plans, and [`plan`]
//! takes one apart.
//!
//! ```
//! use dlx::{Answer, Settings};
//! use polycover_spec::{Cell, Placed, Puzzle, Solution};
//!
//! let puzzle = Puzzle::from_toml("board = '2x1x1'\n[[pieces]]\nshape = '1x1x1'\ncount = 2")?;
//! let stack = Solution::new([0, 1].map(|layer| Placed::new(0, [Cell::new(layer, 0, 0)])));
//! let outcome = polycover_apart::plan(&puzzle, &stack, &Settings::default().start())?;
//! let Answer::Solved(plan) = outcome.answer else { panic!("nothing holds them") };
//! assert_eq!(plan.level(), [1]);
//! # Ok::<(), polycover_spec::Error>(())
//! ```

mod agenda;
mod assemble;
mod axis;
mod graph;
mod groups;
mod levels;
mod meter;
mod search;
mod slide;
mod suits;

use dlx::{Budget, Outcome};
use polycover_spec::{Error, Plan, Puzzle, Solution};

pub use self::graph::MAX_PIECES;
pub use self::levels::Levels;
use self::meter::{Account, Meter};
pub use self::search::Assemblies;
use self::slide::{Fate, Slider};
pub use self::suits::{check, keeps_groups};

/// How to take one solution of `puzzle` apart, with the fewest moves to each split. The answer is
/// `Unsolvable` if it is locked.
///
/// # Panics
///
/// It may, if `solution` is not one.
pub fn plan(puzzle: &Puzzle, solution: &Solution, budget: &Budget) -> Result<Outcome<Plan>, Error> {
    check(puzzle)?;
    let account = Account::new(budget);
    let mut slider = Slider::new(puzzle, Meter::new(&account));
    let ending = slider.load(solution.pieces()).and_then(|()| {
        (slider.fate()? == Fate::Apart).then(|| slider.plan(solution.pieces())).transpose()
    });
    drop(slider);
    Ok(search::outcome(ending, account.spending.stats()))
}
