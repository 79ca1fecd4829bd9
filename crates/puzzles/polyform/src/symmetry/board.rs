//! The motions that carry a board to itself: turns and mirrors of each tray, shifts round a board
//! that wraps, and swaps of equal trays.

use dlx::StopReason;
use polycover_spec::{Board, Cell, Moves, Transform};
use rustc_hash::FxHashMap;

use super::tray::{Congruence, TrayShape};
use crate::budget::Meter;

/// A symmetry of a board.
pub(super) struct Motion {
    /// Where each cell goes, by its index on the board.
    pub(super) cells: Vec<u32>,
    /// How each tray is turned on its way.
    pub(super) turns: Vec<Transform>,
}

/// The board's group, as far as `moves` allows.
pub(super) struct BoardGroup {
    /// The reflections in it.
    pub(super) mirrors: Vec<Transform>,
    /// A few motions whose products are all the others. None for a group that moves nothing.
    pub(super) generators: Vec<Motion>,
    /// The number of motions.
    pub(super) order: usize,
    /// Whether that is all, and not a subgroup that was cut short.
    pub(super) is_whole: bool,
}

/// Trays that are equal.
struct Class<'a> {
    first: TrayShape<'a>,
    /// The number of its own symmetries.
    order: usize,
    trays: usize,
}

impl BoardGroup {
    /// The group, or a subgroup if it has more than `most` motions.
    pub(super) fn new(
        board: &Board,
        moves: Moves,
        most: usize,
        meter: &mut Meter<'_>,
    ) -> Result<Self, StopReason> {
        let mut group =
            Self { mirrors: Vec::new(), generators: Vec::new(), order: 1, is_whole: true };
        let mut by_area: FxHashMap<usize, Vec<Class<'_>>> = FxHashMap::default();
        let trays = board.cells_by_tray().into_iter().enumerate();
        'trays: for (number, cells) in trays.filter(|(_, cells)| !cells.is_empty()) {
            let classes = by_area.entry(cells.len()).or_default();
            let tray = TrayShape::new(board, number, cells, moves, meter)?;
            for class in classes.iter_mut() {
                let Some(there) = class.first.onto(&tray, meter)? else { continue };
                class.trays += 1;
                if !group.grow(class.order.saturating_mul(class.trays), most) {
                    break 'trays;
                }
                let back = tray.onto(&class.first, meter)?.expect("equal trays are so both ways");
                group.mirrors.extend(Some(there.turn).filter(Transform::is_reflection));
                group.add(board, [(&class.first, there), (&tray, back)]);
                continue 'trays;
            }
            let own = tray.symmetries(meter)?;
            if !group.grow(own.order, most) {
                break;
            }
            group.mirrors.extend(own.mirrors);
            own.generators.into_iter().for_each(|way| group.add(board, [(&tray, way)]));
            classes.push(Class { first: tray, order: own.order, trays: 1 });
        }
        Ok(group)
    }

    /// Multiplies the order, unless that takes it past `most`.
    fn grow(&mut self, factor: usize, most: usize) -> bool {
        self.is_whole = self.order.saturating_mul(factor) <= most;
        self.order *= if self.is_whole { factor } else { 1 };
        self.is_whole
    }

    /// Adds the motion that moves these trays so, and leaves the rest alone.
    fn add<const N: usize>(&mut self, board: &Board, moved: [(&TrayShape<'_>, Congruence); N]) {
        let mut motion = Motion {
            cells: (0..board.cells().len() as u32).collect(),
            turns: vec![board.grid().transforms(Moves::Fixed)[0]; board.trays().len()],
        };
        let index = |cell: Cell| board.index(cell).expect("a tray is on its board");
        for (tray, Congruence { turn, images }) in moved {
            motion.turns[tray.number] = turn;
            tray.cells.iter().zip(images).for_each(|(&cell, to)| motion.cells[index(cell)] = to);
        }
        self.generators.push(motion);
    }
}
