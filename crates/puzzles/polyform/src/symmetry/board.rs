//! The rotations and reflections that carry a board to itself.

use dlx::StopReason;
use polycover_spec::{Board, Moves, Transform};

use crate::budget::Meter;

/// Where each cell goes, by its index on the board.
pub(super) type Motion = Vec<u32>;

/// The board's group, as far as `moves` allows.
pub(super) struct BoardGroup {
    /// The reflections in it.
    pub(super) mirrors: Vec<Transform>,
    /// A few motions whose products are all the others. None for a group that moves nothing.
    pub(super) generators: Vec<(Transform, Motion)>,
    /// The number of different motions.
    pub(super) order: usize,
}

impl BoardGroup {
    pub(super) fn new(
        board: &Board,
        moves: Moves,
        meter: &mut Meter<'_>,
    ) -> Result<Self, StopReason> {
        let (mut mirrors, mut generators) = (Vec::new(), Vec::new());
        let cells = board.cells().len();
        let mut made = vec![(0..cells as u32).collect::<Motion>()];
        for transform in &board.grid().transforms_of(board.cells(), moves)[1..] {
            meter.spend(cells)?;
            let Some(motion) = motion(board, transform) else { continue };
            mirrors.extend(transform.is_reflection().then_some(transform));
            if made.contains(&motion) {
                continue;
            }
            generators.push((*transform, motion));
            let mut next = 0;
            while next < made.len() {
                for (_, generator) in &generators {
                    meter.spend(cells)?;
                    meter.allow_tables(made.len() * cells * size_of::<u32>())?;
                    let product = made[next].iter().map(|&cell| generator[cell as usize]).collect();
                    if !made.contains(&product) {
                        made.push(product);
                    }
                }
                next += 1;
            }
        }
        Ok(Self { mirrors, generators, order: made.len() })
    }
}

/// `None` unless `transform` and a shift take each cell to one of the same kind and colour.
fn motion(board: &Board, transform: &Transform) -> Option<Motion> {
    let images = || board.cells().iter().map(|&cell| transform.apply(cell));
    // Shifts keep the reading order, so the first image must land on the first cell.
    let shift = Some(*board.cells().first()? - images().min()?);
    let shift = shift.filter(|&shift| board.grid().is_shift(shift))?;
    let kind = |index| (board.is_optional(index), board.colour(index));
    let target = |(from, image)| board.index(image + shift).filter(|&to| kind(to) == kind(from));
    images().enumerate().map(|pair| target(pair).map(|to| to as u32)).collect()
}
