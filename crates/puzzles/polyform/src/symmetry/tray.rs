//! The ways to lay one tray on itself or on another.

use dlx::StopReason;
use polycover_spec::{Board, Cell, Colour, Moves, Transform, Tray};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::budget::Meter;

/// A turn and a shift that take each cell of a tray to one of the same kind and colour.
pub(super) struct Congruence {
    pub(super) turn: Transform,
    /// The index on the board of each cell's image.
    pub(super) images: Vec<u32>,
}

/// The congruences of a tray with itself.
#[derive(Default)]
pub(super) struct TrayGroup {
    pub(super) mirrors: Vec<Transform>,
    pub(super) generators: Vec<Congruence>,
    pub(super) order: usize,
}

/// What no congruence changes about a cell: whether it is optional, its colour, and how many
/// neighbours it has.
type Look = (bool, Colour, usize);

pub(super) struct TrayShape<'a> {
    board: &'a Board,
    pub(super) number: usize,
    /// In reading order. There is at least one.
    pub(super) cells: Vec<Cell>,
    /// The turns to try, the identity first.
    turns: &'static [Transform],
    /// If the board wraps, the cells with the rarest look. Congruences keep them among themselves.
    landmarks: Vec<Cell>,
}

impl<'a> TrayShape<'a> {
    pub(super) fn new(
        board: &'a Board,
        number: usize,
        cells: Vec<Cell>,
        moves: Moves,
        meter: &mut Meter<'_>,
    ) -> Result<Self, StopReason> {
        let mut by_look: FxHashMap<Look, Vec<Cell>> = FxHashMap::default();
        for &cell in if board.wrap().is_some() { &cells[..] } else { &[] } {
            meter.spend(8)?;
            let index = board.index(cell).expect("a tray is on its board");
            let neighbours = board.neighbours(cell).filter_map(|near| board.index(near)).count();
            let look = (board.is_optional(index), board.colour(index), neighbours);
            by_look.entry(look).or_default().push(cell);
        }
        let rarest = by_look.into_iter().min_by_key(|(look, cells)| (cells.len(), *look));
        let turns = board.grid().transforms_of(&cells, moves);
        Ok(Self { board, number, cells, turns, landmarks: rarest.unwrap_or_default().1 })
    }

    fn tray(&self) -> &Tray {
        &self.board.trays()[self.number]
    }

    /// Some congruence with a tray of as many cells: by a rotation, if one will do.
    pub(super) fn onto(
        &self,
        other: &Self,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Congruence>, StopReason> {
        self.turns
            .iter()
            .find_map(|turn| self.turned_onto(other, turn, meter).transpose())
            .transpose()
    }

    pub(super) fn symmetries(&self, meter: &mut Meter<'_>) -> Result<TrayGroup, StopReason> {
        let mut group = TrayGroup::default();
        let mut turned = Vec::new();
        for turn in &self.turns[1..] {
            meter.allow_tables(turned.len() * self.cells.len() * size_of::<u32>())?;
            turned.extend(self.turned_onto(self, turn, meter)?);
        }
        group.mirrors.extend(turned.iter().map(|way| way.turn).filter(Transform::is_reflection));
        if self.board.wrap().is_some() {
            let shifts = self.shifts(&mut group.generators, meter)?;
            group.order = shifts * (turned.len() + 1);
            group.generators.extend(turned);
        } else {
            group.order = self.span(turned, &mut group.generators, meter)?;
        }
        Ok(group)
    }

    /// Picks those of `turned` that the earlier ones do not make, and counts the different motions.
    fn span(
        &self,
        turned: Vec<Congruence>,
        generators: &mut Vec<Congruence>,
        meter: &mut Meter<'_>,
    ) -> Result<usize, StopReason> {
        // A motion is known by the places in `cells` of the images of its cells.
        let place = |&index: &u32| {
            let cell = self.board.cells()[index as usize];
            let is_all = self.cells.len() == self.board.cells().len();
            if is_all { index } else { self.cells.partition_point(|&own| own < cell) as u32 }
        };
        let cells = self.cells.len();
        let (mut made, mut steps) = (vec![(0..cells as u32).collect::<Vec<_>>()], Vec::new());
        for way in turned {
            let motion: Vec<u32> = way.images.iter().map(place).collect();
            if made.contains(&motion) {
                continue;
            }
            generators.push(way);
            steps.push(motion);
            let mut next = 0;
            while next < made.len() {
                for step in &steps {
                    meter.spend(cells)?;
                    meter.allow_tables(made.len() * cells * size_of::<u32>())?;
                    let product = made[next].iter().map(|&cell| step[cell as usize]).collect();
                    if !made.contains(&product) {
                        made.push(product);
                    }
                }
                next += 1;
            }
        }
        Ok(made.len())
    }

    /// Finds generators of the shifts round a tray that wraps, and counts those shifts.
    fn shifts(
        &self,
        generators: &mut Vec<Congruence>,
        meter: &mut Meter<'_>,
    ) -> Result<usize, StopReason> {
        // A shift is known by where it takes the first landmark.
        let start = self.landmarks[0];
        let (mut reached, mut steps) = (FxHashSet::from_iter([start]), Vec::new());
        for &target in &self.landmarks {
            if reached.contains(&target) {
                continue;
            }
            let Some(way) = self.laid(self, &self.turns[0], target - start, meter)? else {
                continue;
            };
            generators.push(way);
            steps.push(target - start);
            let mut fresh: Vec<Cell> = reached.iter().copied().collect();
            while let Some(cell) = fresh.pop() {
                meter.spend(8 * steps.len())?;
                let further = steps.iter().map(|&step| self.tray().fold(cell + step));
                fresh.extend(further.filter(|&cell| reached.insert(cell)));
            }
        }
        Ok(reached.len())
    }

    fn turned_onto(
        &self,
        other: &Self,
        turn: &Transform,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Congruence>, StopReason> {
        if self.board.wrap().is_none() {
            meter.spend(self.cells.len())?;
            // Shifts keep the reading order, so the first image must land on the first cell.
            let first = self.cells.iter().map(|&cell| turn.apply(cell)).min().unwrap_or_default();
            return self.laid(other, turn, other.cells[0] - first, meter);
        }
        let targets = if self.keeps_seams(other, turn) { &other.landmarks[..] } else { &[] };
        let shifts = targets.iter().map(|&target| target - turn.apply(self.landmarks[0]));
        { shifts }.find_map(|shift| self.laid(other, turn, shift, meter).transpose()).transpose()
    }

    /// Whether a turn takes the steps that go round this tray to those that go round the other.
    fn keeps_seams(&self, other: &Self, turn: &Transform) -> bool {
        let (from, to) = (self.cells[0], other.cells[0]);
        let turned = |period| turn.apply(from + period) - turn.apply(from);
        let periods = |tray: &Self| tray.tray().periods().collect::<Vec<_>>();
        match (&periods(self)[..], &periods(other)[..]) {
            (&[own], &[theirs]) => [theirs, Cell::default() - theirs].contains(&turned(own)),
            (&[a, b], &[c, d]) => {
                let goes_round = |period| other.tray().fold(to + turned(period)) == to;
                a.column * b.row == c.column * d.row && goes_round(a) && goes_round(b)
            }
            _ => false,
        }
    }

    fn laid(
        &self,
        other: &Self,
        turn: &Transform,
        shift: Cell,
        meter: &mut Meter<'_>,
    ) -> Result<Option<Congruence>, StopReason> {
        let board = self.board;
        let kind = |index| (board.is_optional(index), board.colour(index));
        let image = |&cell: &Cell| {
            let to = other.tray().fold(turn.apply(cell) + shift);
            let index = board.index(to).filter(|_| board.tray_of(to) == other.number)?;
            (kind(index) == kind(board.index(cell)?)).then_some(index as u32)
        };
        let cells = if board.grid().is_shift(shift) { &self.cells[..] } else { &[] };
        let images: Vec<u32> = cells.iter().map_while(image).collect();
        meter.spend(images.len() + 1)?;
        Ok((images.len() == self.cells.len()).then_some(Congruence { turn: *turn, images }))
    }
}
