//! Replays a plan for taking an assembly apart, cell by cell.

mod groups;

use std::collections::BTreeMap;

use polycover_spec::{Cell, Error, Puzzle, limits};
use rustc_hash::FxHashMap;

use crate::fault::{counted, quoted, some_of};
use crate::{Fault, FaultKind};

/// The most cells that the moves of one plan may shift or pass by: a few seconds' work.
const MAX_CELLS: usize = 100_000_000;

/// A move as an answer has it.
pub(crate) struct Step<'t> {
    pub(crate) line: usize,
    pub(crate) pieces: Vec<Name<'t>>,
    pub(crate) slide: Cell,
    pub(crate) removes: bool,
}

pub(crate) enum Name<'t> {
    /// A place in the answer's list of pieces, from 0.
    Place(usize),
    /// A label, with `:2` for the second piece that has it.
    Label(&'t str),
}

/// A piece of the assembly.
pub(crate) struct Body {
    pub(crate) label: String,
    pub(crate) cells: Vec<Cell>,
    /// The entries of the stock that it may be a copy of.
    pub(crate) entries: Vec<usize>,
}

struct Replay<'a> {
    puzzle: &'a Puzzle,
    bodies: &'a [Body],
    /// The pieces with each label, in the order of the answer.
    labelled: FxHashMap<&'a str, Vec<usize>>,
    shifts: Vec<Cell>,
    /// For each piece, the number of the move that made its part.
    parts: Vec<usize>,
}

/// The first thing that is wrong with a plan for a sound assembly.
pub(crate) fn fault(
    puzzle: &Puzzle,
    bodies: &[Body],
    plan: &[Step<'_>],
) -> Result<Option<Fault>, Error> {
    if puzzle.grid().slides().is_empty() || !puzzle.board().is_plain() {
        return Err(Error::new("only cubes and prisms on one board that does not wrap have plans"));
    } else if plan.len().saturating_mul(puzzle.board().cells().len()) > MAX_CELLS {
        return Err(Error::new(format!(
            "the plan is too long: its moves times the board's cells may be {MAX_CELLS}"
        )));
    }
    let mut labelled: FxHashMap<&str, Vec<usize>> = FxHashMap::default();
    bodies
        .iter()
        .enumerate()
        .for_each(|(at, body)| labelled.entry(&body.label).or_default().push(at));
    let (shifts, parts) = (vec![Cell::default(); bodies.len()], vec![0; bodies.len()]);
    let mut replay = Replay { puzzle, bodies, labelled, shifts, parts };
    for (number, step) in (1..).zip(plan) {
        if let Some(fault) = replay.play(number, step).map_err(|error| error.on_line(step.line))? {
            return Ok(Some(fault));
        }
    }
    replay.unfinished()
}

fn times(step: Cell, count: i32) -> Cell {
    Cell::new(step.layer * count, step.row * count, step.column * count)
}

impl Replay<'_> {
    fn piece(&self, name: &Name<'_>) -> Result<usize, Error> {
        let word = match *name {
            Name::Place(place) if place < self.bodies.len() => return Ok(place),
            Name::Place(place) => {
                let count = self.bodies.len();
                return Err(Error::new(format!(
                    "there is no piece {place}: the answer has {count}, from 0"
                )));
            }
            Name::Label(word) => word,
        };
        let numbered = || {
            let (label, number) = word.rsplit_once(':')?;
            self.labelled.get(label)?.get(number.parse::<usize>().ok()?.checked_sub(1)?)
        };
        match (self.labelled.get(word).map(Vec::as_slice), numbered()) {
            (Some(&[piece]), _) | (None, Some(&piece)) => Ok(piece),
            (Some(all), _) => Err(Error::new(format!(
                "{} pieces have the label {}: number them in reading order, as `A:1` and `A:2`",
                all.len(),
                quoted(word)
            ))),
            (None, None) => Err(Error::new(format!("no piece has the label {}", quoted(word)))),
        }
    }

    fn name(&self, piece: usize) -> String {
        let label = &*self.bodies[piece].label;
        match &self.labelled[label][..] {
            [_] => quoted(label).to_string(),
            all => quoted(&format!("{label}:{}", all.partition_point(|&other| other <= piece)))
                .to_string(),
        }
    }

    fn play(&mut self, number: usize, step: &Step<'_>) -> Result<Option<Fault>, Error> {
        let fault = |what: String| Fault::new(FaultKind::Plan, format!("move {number} {what}"));
        let mut moves = vec![false; self.bodies.len()];
        for name in &step.pieces {
            moves[self.piece(name)?] = true;
        }
        let moving = || (0..moves.len()).filter(|&piece| moves[piece]);
        let first = moving().next().ok_or_else(|| Error::new("this move names no piece"))?;
        if let Some(other) = moving().find(|&piece| self.parts[piece] != self.parts[first]) {
            let (first, other) = (self.name(first), self.name(other));
            return Ok(Some(fault(format!(
                "takes {first} with {other}, which have parted already"
            ))));
        }
        let Some((unit, steps)) = self.puzzle.grid().steps_of(step.slide) else {
            let slide = self.puzzle.grid().show(step.slide);
            return Ok(Some(fault(format!("goes by {slide}, which is no slide along one axis"))));
        };
        let collision = self.collision(&moves, self.parts[first], unit);
        if let Some((at, [mover, other])) = collision.filter(|&(at, _)| step.removes || at <= steps)
        {
            let (one, two, way) =
                (self.name(mover.0), self.name(other.0), self.puzzle.direction(unit));
            let what = format!("collides: going {way}, {one} runs into {two} at step {at}");
            return Ok(Some(fault(what).on(vec![mover.1, other.1])));
        }
        for piece in moving() {
            match step.removes {
                true if self
                    .parts
                    .iter()
                    .zip(&moves)
                    .any(|(&part, &moves)| part == self.parts[piece] && !moves) =>
                {
                    self.parts[piece] = number;
                }
                true => {}
                false => self.shifts[piece] = self.shifts[piece] + step.slide,
            }
            let Cell { layer, row, column } = self.shifts[piece];
            if [layer, row, column].iter().any(|far| far.unsigned_abs() as usize > limits::CELLS) {
                return Err(Error::new(format!(
                    "a piece may slide at most {} cells",
                    limits::CELLS
                )));
            }
        }
        Ok(None)
    }

    /// The first step along `unit`, from 1, at which a piece that `moves` meets another of its
    /// `part`. With it come the two pieces, each with the cell that meets as it was assembled.
    fn collision(
        &self,
        moves: &[bool],
        part: usize,
        unit: Cell,
    ) -> Option<(u32, [(usize, Cell); 2])> {
        // A cell is so many steps from the one cell of its track that is nearest to the origin.
        let track = |cell: Cell| {
            let pairs =
                [(cell.layer, unit.layer), (cell.row, unit.row), (cell.column, unit.column)];
            let steps = pairs.iter().find_map(|&(at, by)| at.checked_div_euclid(by)).unwrap_or(0);
            (cell - times(unit, steps), steps)
        };
        let cells = |moving: bool| {
            let pieces =
                (0..moves.len()).filter(move |&at| self.parts[at] == part && moves[at] == moving);
            pieces.flat_map(|piece| self.bodies[piece].cells.iter().map(move |&cell| (piece, cell)))
        };
        let still: BTreeMap<_, _> =
            cells(false).map(|own| (track(own.1 + self.shifts[own.0]), own)).collect();
        let grid = self.puzzle.grid();
        let meetings = cells(true).flat_map(|own| {
            let (from, still) = (own.1 + self.shifts[own.0], &still);
            // A prism that goes sideways passes through the one that adjoins both ends of its step.
            let between = grid
                .neighbours(from)
                .find(|&cell| grid.neighbours(cell).any(|to| to == from + unit));
            between.into_iter().chain([from + unit]).filter_map(move |entered| {
                let (line, steps) = track(entered);
                let (&(_, there), &other) = still.range((line, steps)..=(line, i32::MAX)).next()?;
                Some(((there - steps) as u32 + 1, [own, other]))
            })
        });
        meetings.min()
    }

    /// The fault of a plan that leaves pieces together.
    fn unfinished(&self) -> Result<Option<Fault>, Error> {
        let mut parts: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        self.parts
            .iter()
            .enumerate()
            .for_each(|(piece, &part)| parts.entry(part).or_default().push(piece));
        if parts.len() < 2 {
            return Ok(Some(Fault::new(FaultKind::Plan, "the plan removes nothing from the rest")));
        }
        let together: Vec<Vec<usize>> = parts.into_values().filter(|part| part.len() > 1).collect();
        let Some(part) = groups::unheld(self.puzzle, self.bodies, &together)? else {
            return Ok(None);
        };
        let names = some_of(part.iter().map(|&piece| self.name(piece)));
        let pieces = counted(part.len() as u64, "piece", "pieces");
        Ok(Some(Fault::new(
            FaultKind::Plan,
            format!("the plan ends with {pieces} still together: {names}"),
        )))
    }
}
