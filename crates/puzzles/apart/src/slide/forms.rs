//! The ways in which pieces lie, as each axis sees them.

use dlx::StopReason;
use polycover_spec::{Cell, Grid, Shape};
use rustc_hash::FxHashMap;

use crate::axis::{Axis, Spot};
use crate::meter::Meter;

/// About what a form takes for each cell and axis.
const CELL_BYTES: usize = 64;

/// A piece where it lies in an assembly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Body {
    pub(super) form: u32,
    /// The shift from its form's corner.
    pub(super) home: Cell,
}

/// An unbroken stretch of cells along an axis.
pub(super) struct Run {
    pub(super) start: Spot,
    /// The cells after the first.
    pub(super) more: i32,
    /// Its first cell and its last.
    pub(super) ends: [Cell; 2],
}

/// A form as one axis sees it.
pub(super) struct Lines {
    pub(super) runs: Vec<Run>,
    pub(super) low: Spot,
    pub(super) high: Spot,
    /// The cells past the ends of the runs that a step forwards sweeps, and those of a step back.
    pub(super) swept: [Vec<Cell>; 2],
}

impl Lines {
    fn new(grid: Grid, axis: Axis, cells: &[Cell]) -> Self {
        let mut spots: Vec<(Spot, Cell)> =
            cells.iter().map(|&cell| (axis.spot(cell), cell)).collect();
        spots.sort_unstable_by_key(|&([along, across, above], _)| (above, across, along));
        let bound = |pick: fn(i32, i32) -> i32| {
            [0, 1, 2].map(|at| spots.iter().map(|(spot, _)| spot[at]).fold(spots[0].0[at], pick))
        };
        let runs = spots.chunk_by(|(a, _), (b, _)| [a[0] + 1, a[1], a[2]] == *b).map(|run| {
            let more = run.len() - 1;
            Run { start: run[0].0, more: more as i32, ends: [run[0].1, run[more].1] }
        });
        let runs: Vec<Run> = runs.collect();
        let swept = [(1, 1), (0, -1)].map(|(end, sign)| {
            runs.iter().flat_map(|run| axis.swept(grid, run.ends[end], sign)).collect()
        });
        Self { runs, low: bound(i32::min), high: bound(i32::max), swept }
    }
}

/// A shape that does not turn.
pub(super) struct Form {
    /// The far corner of the box around it. The near one is the origin.
    pub(super) corner: Cell,
    pub(super) lines: Vec<Lines>,
}

/// The forms that were met.
pub(super) struct Forms {
    grid: Grid,
    pub(super) axes: Vec<Axis>,
    pub(super) all: Vec<Form>,
    numbers: FxHashMap<Shape, u32>,
}

impl Forms {
    pub(super) fn new(grid: Grid) -> Self {
        Self { grid, axes: Axis::all(grid), all: Vec::new(), numbers: FxHashMap::default() }
    }

    /// The body of some cells in reading order.
    pub(super) fn body(&mut self, cells: &[Cell], meter: &mut Meter) -> Result<Body, StopReason> {
        meter.spend(30 * cells.len())?;
        let shape = Shape::new(self.grid, cells.iter().copied()).expect("a piece has a shape");
        let home = cells[0] - shape.cells()[0];
        if let Some(&form) = self.numbers.get(&shape) {
            return Ok(Body { form, home });
        }
        meter.take(CELL_BYTES * cells.len() * self.axes.len())?;
        let (form, cells) = (self.all.len() as u32, shape.cells());
        let (_, corner) = Cell::bounds(cells.iter().copied()).unwrap_or_default();
        let lines = self.axes.iter().map(|&axis| Lines::new(self.grid, axis, cells)).collect();
        self.all.push(Form { corner, lines });
        self.numbers.insert(shape, form);
        Ok(Body { form, home })
    }
}

/// The tables that were made for pairs of forms, over one list of elements.
pub(super) struct Cache<Table, Element> {
    pub(super) tables: FxHashMap<(u32, u32), Table>,
    pub(super) elements: Vec<Element>,
}

impl<Table, Element: Copy + Default> Cache<Table, Element> {
    pub(super) fn new() -> Self {
        Self { tables: FxHashMap::default(), elements: Vec::new() }
    }

    /// Adds so many blank elements, and gives where they start.
    pub(super) fn extend(&mut self, count: usize, meter: &mut Meter) -> Result<usize, StopReason> {
        meter.spend(50 + count * size_of::<Element>() / 8)?;
        meter.grow(&mut self.elements, count)?;
        if self.tables.len() == self.tables.capacity() {
            meter.take(self.tables.len() * size_of::<((u32, u32), Table)>())?;
        }
        self.elements.resize(self.elements.len() + count, Element::default());
        Ok(self.elements.len() - count)
    }

    /// Forgets all tables if they are nearly full and there is little room for more. Says whether it did.
    pub(super) fn make_room(&mut self, meter: &Meter) -> bool {
        let bytes = self.elements.capacity() * size_of::<Element>();
        let is_tight = 4 * self.elements.len() > 3 * self.elements.capacity()
            && !meter.account.has_room(4 * bytes);
        if is_tight {
            self.tables.clear();
            self.elements.clear();
        }
        is_tight
    }
}
