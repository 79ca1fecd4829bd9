//! Which pieces stop the next step of which.
//!
//! For two forms, a table has a byte for each offset, with a bit for each direction in which the
//! first cannot step. Successive states differ little, and so do successive assemblies, so only
//! the pieces that have moved or changed are looked up again.

use dlx::StopReason;
use polycover_spec::Cell;

use super::forms::{Body, Cache, Forms};
use super::{ASSEMBLED, Shifts};
use crate::graph::{Graph, MAX_PIECES, Set, members};
use crate::meter::Meter;

/// No step sweeps a cell further than this beyond a form's box.
const MARGIN: Cell = Cell::new(1, 1, 2);

/// The bits of the forward directions. Each has its opposite just above it.
const FORWARDS: u8 = 0x55;

const PAIR_TICKS: usize = 4;

/// Where a table's bytes lie, and which offsets they stand for.
#[derive(Clone, Copy, Default)]
struct Table {
    low: Cell,
    size: [u32; 3],
    start: usize,
}

impl Table {
    /// Where the byte of an offset lies. Past the table it is the first, which is blank.
    #[inline(always)]
    fn index(&self, offset: Cell) -> usize {
        let Cell { layer, row, column } = offset - self.low;
        let [layer, row, column] = [layer, row, column].map(|at| at as u32 as usize);
        let [layers, rows, columns] = self.size.map(|side| side as usize);
        let is_inside = (layer < layers) & (row < rows) & (column < columns);
        let within = layer.wrapping_mul(rows).wrapping_add(row).wrapping_mul(columns);
        self.start + std::hint::select_unpredictable(is_inside, within.wrapping_add(column), 0)
    }
}

/// What is known of one piece against each other.
#[derive(Clone)]
struct Row {
    tables: [Table; MAX_PIECES],
    blocked: [u8; MAX_PIECES],
    /// The pieces whose tables are those of the present forms.
    has_table: Set,
}

pub(super) struct Contacts {
    cache: Cache<Table, u8>,
    rows: Vec<Row>,
    forms: [u32; MAX_PIECES],
    places: Shifts,
    /// The pieces between which `touching` holds at `places`.
    known: Set,
    /// For each axis, who stops the next step.
    pub(super) touching: Vec<Graph>,
}

impl Contacts {
    pub(super) fn new(axes: usize) -> Self {
        let (forms, touching) = ([u32::MAX; MAX_PIECES], vec![Graph::EMPTY; axes]);
        Self { cache: Cache::new(), rows: Vec::new(), forms, places: ASSEMBLED, known: 0, touching }
    }

    /// Turns to other `bodies`.
    pub(super) fn start(&mut self, bodies: &[Body], meter: &Meter) {
        let blank = || Row { tables: [Table::default(); _], blocked: [0; _], has_table: 0 };
        self.rows.resize_with(self.rows.len().max(bodies.len()), blank);
        let mut fresh = if self.cache.make_room(meter) { Set::MAX } else { 0 };
        for (piece, (body, form)) in bodies.iter().zip(&mut self.forms).enumerate() {
            fresh |= Set::from(std::mem::replace(form, body.form) != body.form) << piece;
        }
        for (piece, row) in self.rows.iter_mut().enumerate() {
            row.has_table &= if fresh >> piece & 1 == 1 { 0 } else { !fresh };
        }
        self.known &= !fresh;
    }

    /// Puts the pieces of `part` at their `shifts`.
    pub(super) fn set(
        &mut self,
        (forms, bodies): (&Forms, &[Body]),
        (part, shifts): (Set, &Shifts),
        meter: &mut Meter,
    ) -> Result<(), StopReason> {
        // Pieces that have all slid alike need no look, so it pays to find the most that have.
        let (mut still, mut alike, mut slid): (Set, Set, _) = (0, 0, None);
        for piece in members(part) {
            let place = bodies[piece].home + shifts[piece];
            let slide = place - std::mem::replace(&mut self.places[piece], place);
            if slide == Cell::default() {
                still |= 1 << piece;
            } else if *slid.get_or_insert(slide) == slide {
                alike |= 1 << piece;
            }
        }
        let known = std::mem::take(&mut self.known);
        let mut blocks = [still & known, alike & known];
        blocks.sort_unstable_by_key(|block| block.count_ones());
        let (mut others, mut pairs) = (part, 0);
        for piece in members(part & !blocks[1]) {
            others &= !(1 << piece);
            let apart = if blocks[0] >> piece & 1 == 1 { others & !blocks[0] } else { others };
            for other in members(apart & !self.rows[piece].has_table) {
                self.rows[piece].tables[other] = self.table(forms, [piece, other], meter)?;
            }
            self.rows[piece].has_table |= apart;
            self.look_up(piece, apart);
            pairs += apart.count_ones() as usize;
        }
        self.known = part;
        meter.spend(PAIR_TICKS * pairs)
    }

    #[inline]
    fn look_up(&mut self, piece: usize, others: Set) {
        let (row, place, mut changed) = (&mut self.rows[piece], self.places[piece], 0);
        let before = row.blocked;
        for other in members(others) {
            let blocked = self.cache.elements[row.tables[other].index(place - self.places[other])];
            row.blocked[other] = blocked;
            changed |= Set::from(blocked != before[other]) << other;
        }
        for other in members(changed) {
            let blocked = self.rows[piece].blocked[other];
            self.rows[other].blocked[piece] = (blocked & FORWARDS) << 1 | blocked >> 1 & FORWARDS;
            for (axis, graph) in self.touching.iter_mut().enumerate() {
                graph.set(piece, other, blocked >> (2 * axis) & 1 == 1);
                graph.set(other, piece, blocked >> (2 * axis) & 2 == 2);
            }
        }
    }

    fn table(
        &mut self,
        forms: &Forms,
        pair: [usize; 2],
        meter: &mut Meter,
    ) -> Result<Table, StopReason> {
        let [a, b] = pair.map(|piece| self.forms[piece]);
        if let Some(&table) = self.cache.tables.get(&(a, b)) {
            return Ok(table);
        }
        let (moving, still) = (&forms.all[a as usize], &forms.all[b as usize]);
        let low = Cell::default() - moving.corner - MARGIN;
        let span = still.corner + MARGIN - low;
        let size = [span.layer, span.row, span.column].map(|side| side as u32 + 1);
        let bytes = size.iter().map(|&side| side as usize).product();
        let table = Table { low, size, start: self.cache.extend(bytes, meter)? };
        for (axis, (moving, still)) in moving.lines.iter().zip(&still.lines).enumerate() {
            for (way, swept) in moving.swept.iter().enumerate() {
                for run in &still.runs {
                    meter.spend(2 * swept.len())?;
                    for &cell in swept {
                        self.cache.elements[table.index(run.ends[way] - cell)] |=
                            1 << (2 * axis + way);
                    }
                }
            }
        }
        self.cache.tables.insert((a, b), table);
        Ok(table)
    }
}
