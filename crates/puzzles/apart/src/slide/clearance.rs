//! How far each piece can slide before it meets another.
//!
//! For two forms and an axis, a table has a bit for each offset at which they collide, in rows
//! along the axis. A clearance is then one scan of one row.

use dlx::StopReason;
use polycover_spec::Cell;

use super::Shifts;
use super::forms::{Body, Cache, Forms};
use crate::axis::{MAX_AXES, Spot};
use crate::graph::{Graph, MAX_PIECES, Set, members};
use crate::meter::Meter;

/// The gap between pieces that never meet.
const ENDLESS: u32 = u32::MAX;

/// The ticks of measuring a pair along every axis.
const PAIR_TICKS: usize = 30;

/// Where a table's rows lie among the words, and which offsets they stand for.
#[derive(Clone, Copy, Default)]
struct Table {
    low: Spot,
    /// The words in a row, and the rows across and above.
    size: [u32; 3],
    start: usize,
}

impl Table {
    /// Where the row of an offset starts, if it has one.
    #[inline]
    fn row(&self, [_, across, above]: Spot) -> Option<usize> {
        let (across, above) = ((across - self.low[1]) as u32, (above - self.low[2]) as u32);
        let number = || above as usize * self.size[1] as usize + across as usize;
        (across < self.size[1] && above < self.size[2])
            .then(|| self.start + number() * self.size[0] as usize)
    }

    /// The free places ahead of the first form and behind it, when it lies at `offset` from the
    /// second.
    #[inline]
    fn gaps(&self, words: &[u64], offset: Spot) -> [u32; 2] {
        let Some(start) = self.row(offset) else { return [ENDLESS; 2] };
        let (mut ahead, mut behind, mut place) = (ENDLESS, ENDLESS, offset[0] - self.low[0]);
        for &word in &words[start..start + self.size[0] as usize] {
            let below = !u64::MAX.unbounded_shl(place.max(0) as u32);
            if word & !below != 0 {
                ahead = ahead.min(((word & !below).trailing_zeros() as i32 - place - 1) as u32);
            }
            if word & below != 0 {
                behind = (place - (word & below).ilog2() as i32 - 1) as u32;
            }
            place -= u64::BITS as i32;
        }
        [ahead, behind]
    }
}

/// Two forms and their offset.
type Pair = (u32, u32, Cell);

pub(super) struct Clearances {
    cache: Cache<[Table; MAX_AXES], u64>,
    /// How each two pieces lay when they were last measured.
    measured: Vec<[Option<Pair>; MAX_PIECES]>,
    /// The free places from one piece to another, along each axis.
    gaps: Vec<[[u32; MAX_AXES]; MAX_PIECES]>,
    /// For each axis, who stops a slide sooner or later.
    pub(super) facing: Vec<Graph>,
}

impl Clearances {
    pub(super) fn new(axes: usize) -> Self {
        let facing = vec![Graph::EMPTY; axes];
        Self { cache: Cache::new(), measured: Vec::new(), gaps: Vec::new(), facing }
    }

    /// Measures between the pieces of `part`, where they have moved against each other.
    pub(super) fn measure(
        &mut self,
        (forms, bodies): (&Forms, &[Body]),
        (part, shifts): (Set, &Shifts),
        meter: &mut Meter,
    ) -> Result<(), StopReason> {
        self.cache.make_room(meter);
        let rows = self.gaps.len().max(bodies.len());
        self.measured.resize(rows, [None; MAX_PIECES]);
        self.gaps.resize(rows, [[ENDLESS; MAX_AXES]; MAX_PIECES]);
        for a in members(part) {
            let (place, mut ticks) = (bodies[a].home + shifts[a], 0);
            for b in members(part & !(Set::MAX << a)) {
                let pair = (bodies[a].form, bodies[b].form, place - bodies[b].home - shifts[b]);
                ticks += 2;
                if self.measured[a][b] != Some(pair) {
                    self.relate(forms, [a, b], pair, meter)?;
                    ticks += PAIR_TICKS;
                }
            }
            meter.spend(ticks)?;
        }
        Ok(())
    }

    #[inline]
    fn relate(
        &mut self,
        forms: &Forms,
        [a, b]: [usize; 2],
        pair: Pair,
        meter: &mut Meter,
    ) -> Result<(), StopReason> {
        let tables = match self.cache.tables.get(&(pair.0, pair.1)) {
            Some(tables) => tables,
            None => &self.tabulate(forms, (pair.0, pair.1), meter)?,
        };
        for (number, (axis, table)) in forms.axes.iter().zip(tables).enumerate() {
            let [ahead, behind] = table.gaps(&self.cache.elements, axis.spot(pair.2));
            for (from, to, gap) in [(a, b, ahead), (b, a, behind)] {
                self.gaps[from][to][number] = gap;
                self.facing[number].set(from, to, gap != ENDLESS);
            }
        }
        self.measured[a][b] = Some(pair);
        Ok(())
    }

    #[cold]
    fn tabulate(
        &mut self,
        forms: &Forms,
        (a, b): (u32, u32),
        meter: &mut Meter,
    ) -> Result<[Table; MAX_AXES], StopReason> {
        let mut tables = [Table::default(); MAX_AXES];
        let lines = forms.all[a as usize].lines.iter().zip(&forms.all[b as usize].lines);
        for (table, (moving, still)) in tables.iter_mut().zip(lines) {
            let low = [0, 1, 2].map(|at| still.low[at] - moving.high[at]);
            let mut size =
                [0, 1, 2].map(|at| (still.high[at] - moving.low[at] - low[at]) as u32 + 1);
            size[0] = size[0].div_ceil(u64::BITS);
            let words = size.iter().map(|&side| side as usize).product();
            *table = Table { low, size, start: self.cache.extend(words, meter)? };
            for from in &moving.runs {
                meter.spend(3 * still.runs.len())?;
                for to in &still.runs {
                    let offset = [0, 1, 2].map(|at| to.start[at] - from.start[at]);
                    let row = table.row(offset).expect("the table spans both forms");
                    let (first, last) =
                        (offset[0] - low[0] - from.more, offset[0] - low[0] + to.more);
                    fill(&mut self.cache.elements[row..], first as usize, last as usize);
                }
            }
        }
        self.cache.tables.insert((a, b), tables);
        Ok(tables)
    }

    /// Some of `part` that can slide away from the rest for ever.
    pub(super) fn free_side(&self, part: Set) -> Option<Set> {
        self.facing.iter().find_map(|graph| graph.free_side(part))
    }

    /// The free places ahead of `side`, up to the rest of `part`. It is 0 if they never meet.
    pub(super) fn ahead(&self, axis: usize, side: Set, part: Set) -> u32 {
        let gaps = members(side).flat_map(|from| {
            let facing = members(self.facing[axis].ahead[from] & part & !side);
            facing.map(move |to| self.gaps[from][to][axis])
        });
        gaps.min().unwrap_or(0)
    }
}

/// Sets the bits from `first` to `last`.
#[inline]
fn fill(words: &mut [u64], first: usize, last: usize) {
    let mut mask = u64::MAX << (first % 64);
    for word in &mut words[first / 64..last / 64] {
        *word |= std::mem::replace(&mut mask, u64::MAX);
    }
    words[last / 64] |= mask & u64::MAX >> (63 - last % 64);
}
