//! Sliding the pieces of one assembly.

mod clearance;
mod contact;
mod forms;
mod lock;
mod shortest;
mod states;

use dlx::{OptionId, StopReason};
use polycover_polyform::Reduction;
use polycover_spec::{Cell, Placed, Puzzle};
use rustc_hash::FxHashMap;

use self::clearance::Clearances;
use self::contact::Contacts;
use self::forms::{Body, Forms};
pub(crate) use self::lock::Fate;
use self::states::States;
use crate::graph::{self, MAX_PIECES, Set};
use crate::groups::Groups;
use crate::meter::Meter;

/// How far each piece has slid from its place in the assembly.
type Shifts = [Cell; MAX_PIECES];

const ASSEMBLED: Shifts = [Cell::new(0, 0, 0); MAX_PIECES];

/// About what remembering an option's body takes.
const BODY_BYTES: usize = 64;

/// Takes one assembly after another, and keeps what it has worked out about their pieces.
pub(crate) struct Slider<'a> {
    puzzle: &'a Puzzle,
    pub(crate) meter: Meter<'a>,
    forms: Forms,
    contacts: Contacts,
    clearances: Clearances,
    /// The body and the entry of each piece.
    bodies: Vec<Body>,
    entries: Vec<usize>,
    /// The entry and body of each option that was met, if it places a piece.
    placements: FxHashMap<OptionId, Option<(usize, Body)>>,
    states: States,
    /// States whose moves have not been tried.
    open: Vec<u32>,
    /// Whether the last whole assembly split without a move.
    was_loose: bool,
}

impl<'a> Slider<'a> {
    pub(crate) fn new(puzzle: &'a Puzzle, meter: Meter<'a>) -> Self {
        let forms = Forms::new(puzzle.grid());
        Self {
            puzzle,
            meter,
            contacts: Contacts::new(forms.axes.len()),
            clearances: Clearances::new(forms.axes.len()),
            forms,
            bodies: Vec::new(),
            entries: Vec::new(),
            placements: FxHashMap::default(),
            states: States::default(),
            open: Vec::new(),
            was_loose: true,
        }
    }

    /// Turns to the assembly of these pieces, which it numbers in this order.
    pub(crate) fn load(&mut self, pieces: &[Placed]) -> Result<(), StopReason> {
        self.entries = pieces.iter().map(|placed| placed.piece).collect();
        let bodies = pieces.iter().map(|one| self.forms.body(&one.cells, &mut self.meter));
        self.bodies = bodies.collect::<Result<_, _>>()?;
        self.contacts.start(&self.bodies, &self.meter);
        Ok(())
    }

    /// As [`load`](Self::load), for the pieces that these options place.
    pub(crate) fn load_options(
        &mut self,
        reduction: &Reduction,
        options: &[OptionId],
    ) -> Result<(), StopReason> {
        self.entries.clear();
        self.bodies.clear();
        for &option in options {
            let placement = match self.placements.get(&option) {
                Some(&known) => known,
                None => self.meet(reduction, option)?,
            };
            self.entries.extend(placement.map(|(entry, _)| entry));
            self.bodies.extend(placement.map(|(_, body)| body));
        }
        self.contacts.start(&self.bodies, &self.meter);
        self.meter.spend(10 * options.len())
    }

    fn meet(
        &mut self,
        reduction: &Reduction,
        option: OptionId,
    ) -> Result<Option<(usize, Body)>, StopReason> {
        self.meter.take(BODY_BYTES)?;
        let mut placement = None;
        if let Some(Placed { piece, cells, .. }) = reduction.placed(option) {
            placement = Some((piece, self.forms.body(&cells, &mut self.meter)?));
        }
        self.placements.insert(option, placement);
        Ok(placement)
    }

    /// Finds out who stops the next step of whom.
    fn touch(&mut self, part: Set, shifts: &Shifts) -> Result<(), StopReason> {
        self.contacts.set((&self.forms, &self.bodies), (part, shifts), &mut self.meter)
    }

    /// Finds out how far each piece can slide, and gives some that can do so for ever.
    fn measure(&mut self, part: Set, shifts: &Shifts) -> Result<Option<Set>, StopReason> {
        self.clearances.measure((&self.forms, &self.bodies), (part, shifts), &mut self.meter)?;
        Ok(self.clearances.free_side(part))
    }

    fn whole(&self) -> Set {
        graph::first(self.entries.len())
    }

    /// Whether `part` needs no taking apart. The whole assembly always does.
    fn is_finished(&self, part: Set) -> bool {
        part.is_power_of_two() || part != self.whole() && self.groups().is_one(part)
    }

    fn groups(&self) -> Groups<'_> {
        Groups { puzzle: self.puzzle, entries: &self.entries }
    }
}
