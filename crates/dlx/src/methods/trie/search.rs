//! The search: give a variable a colour, or a table an option, whichever has fewer ways.

use super::tables::{ANY, Tables};
use crate::budget::Context;
use crate::{ItemId, OptionId, StopReason};

/// The node of a table whose option is taken.
const DONE: u32 = u32::MAX;

/// Nodes and masks are numbered in 32 bits.
const MOST_BYTES: usize = 1 << 33;

/// The branches of an open node that are still to try.
#[derive(Clone, Copy)]
enum Branches {
    Colours { variable: u32, untried: u64 },
    Options { table: u32, next: u32 },
}

struct Frame {
    branches: Branches,
    tried: u32,
    count: u32,
    /// The lengths of the trail, of the coloured variables and of the options taken.
    marks: [usize; 3],
}

pub(super) struct Speller {
    tables: Tables,
    /// The node of each table, and the earlier ones that the path has replaced.
    nodes: Vec<u32>,
    trail: Vec<(u32, u32)>,
    /// The variables: those that have a colour come first.
    variables: Vec<u32>,
    places: Vec<u32>,
    coloured: usize,
    /// How often each other item may still be covered.
    rooms: Vec<u32>,
    taken: Vec<u32>,
    frames: Vec<Frame>,
    is_new: bool,
    solution: Vec<OptionId>,
    /// The fewest tables that were left open at a dead end.
    pub(super) gap: usize,
}

impl Speller {
    pub(super) fn new(tables: Tables) -> Self {
        let (problem, count) = (&tables.problem, tables.variables.len());
        let variables = Vec::from_iter(
            (0..problem.item_count() as u32)
                .filter(|&item| !tables.users[item as usize].is_empty()),
        );
        let mut places = vec![0; problem.item_count()];
        (0..).zip(&variables).for_each(|(place, &variable)| places[variable as usize] = place);
        Self {
            nodes: (0..count as u32).collect(),
            trail: Vec::new(),
            variables,
            places,
            coloured: 0,
            rooms: problem.items().map(|item| problem.item(item).max).collect(),
            taken: Vec::new(),
            frames: Vec::new(),
            is_new: true,
            solution: Vec::new(),
            gap: count,
            tables,
        }
    }

    pub(super) fn is_finished(&self) -> bool {
        self.frames.is_empty() && !self.is_new
    }

    /// The share of the tree that is done, if branches are equally large.
    pub(super) fn share(&self) -> f64 {
        let within = |inner, frame: &Frame| {
            (f64::from(frame.tried.max(1) - 1) + inner) / f64::from(frame.count)
        };
        self.frames.iter().rev().fold(0.0, within)
    }

    /// Searches for about `ticks`, or until the next solution.
    pub(super) fn run(
        &mut self,
        ticks: u64,
        context: &Context,
    ) -> Result<Option<&[OptionId]>, StopReason> {
        let (mut nodes, mut is_solved) = (0, false);
        while !is_solved && !self.is_finished() && self.tables.ticks < ticks {
            nodes += 1;
            is_solved = (std::mem::take(&mut self.is_new) || self.advance()) && self.open();
        }
        context.charge(nodes, std::mem::take(&mut self.tables.ticks));
        context.require(self.tables.bytes())?;
        (self.tables.bytes() < MOST_BYTES)
            .then_some(is_solved.then_some(&self.solution[..]))
            .ok_or(StopReason::Memory)
    }

    /// Opens the current node unless it is a dead end, and says whether it is a solution.
    fn open(&mut self) -> bool {
        let (tables, mut best) =
            (&self.tables, (u32::MAX, Branches::Options { table: 0, next: 0 }));
        if self.taken.len() == self.nodes.len() {
            let problem = &tables.problem;
            self.solution.clear();
            self.solution
                .extend(self.taken.iter().map(|&option| tables.originals[option as usize]));
            let is_met =
                |&i: &ItemId| problem.item(i).max - self.rooms[i.index()] >= problem.item(i).min;
            let is_solved = tables.needy.iter().all(is_met);
            self.tables.ticks += 100;
            return is_solved;
        }
        let mut ticks = 25 + 2 * self.nodes.len();
        for (table, &node) in (0..).zip(&self.nodes).filter(|(_, node)| **node != DONE) {
            if tables.nodes[node as usize].size < best.0 {
                best = (tables.nodes[node as usize].size, Branches::Options { table, next: 0 });
            }
        }
        for &variable in &self.variables[self.coloured..] {
            let users = &tables.users[variable as usize];
            let untried = self.allowed(users);
            ticks += 2 + 2 * users.len();
            if untried.count_ones() < best.0 && untried != u64::MAX {
                best = (untried.count_ones(), Branches::Colours { variable, untried });
            }
            if best.0 == 0 {
                break;
            }
        }
        self.tables.ticks += ticks as u64;
        if best.0 == 0 {
            self.gap = self.gap.min(self.nodes.len() - self.taken.len());
        } else {
            let marks = [self.trail.len(), self.coloured, self.taken.len()];
            self.frames.push(Frame { branches: best.1, tried: 0, count: best.0, marks });
        }
        false
    }

    /// The colours that a variable can have, or all bits if it need have none.
    #[inline]
    fn allowed(&self, users: &[(u32, u32)]) -> u64 {
        users.iter().fold(u64::MAX, |allowed, &(table, place)| {
            let Some(node) = self.tables.nodes.get(self.nodes[table as usize] as usize) else {
                return allowed;
            };
            let mask = self.tables.masks[(node.masks + place) as usize];
            allowed & (mask | (mask as i64 >> ANY) as u64)
        })
    }

    /// Goes down the next branch of the innermost open node, or closes that. Says whether it is at
    /// a new node.
    fn advance(&mut self) -> bool {
        let frame = self.frames.last_mut().expect("the search is not finished");
        let [trail, coloured, taken] = frame.marks;
        self.trail.drain(trail..).rev().for_each(|(table, node)| self.nodes[table as usize] = node);
        self.coloured = coloured;
        for option in self.taken.drain(taken..) {
            self.tables.others[option as usize]
                .iter()
                .for_each(|&item| self.rooms[item as usize] += 1);
        }
        if frame.tried == frame.count {
            self.frames.pop();
            return false;
        }
        frame.tried += 1;
        match &mut frame.branches {
            Branches::Colours { variable, untried } => {
                let (variable, colour) = (*variable, untried.trailing_zeros() as u8);
                *untried &= *untried - 1;
                self.colour(variable, colour)
            }
            Branches::Options { table, next } => {
                let (table, at) = (*table, std::mem::replace(next, *next + 1));
                self.take(table, at)
            }
        }
    }

    /// Gives a variable a colour, if every table allows that.
    fn colour(&mut self, variable: u32, colour: u8) -> bool {
        if self.allowed(&self.tables.users[variable as usize]) >> colour & 1 == 0 {
            return false;
        }
        let place = std::mem::replace(&mut self.places[variable as usize], self.coloured as u32);
        self.variables.swap(place as usize, self.coloured);
        self.places[self.variables[place as usize] as usize] = place;
        self.coloured += 1;
        for at in self.tables.users.span(variable as usize) {
            let (table, place) = self.tables.users.values()[at];
            let node = self.nodes[table as usize];
            if node != DONE {
                self.trail.push((table, node));
                self.nodes[table as usize] = self.tables.child(node, place, colour);
            }
            self.tables.ticks += 14;
        }
        true
    }

    /// Takes an option of a table's node, if it fits.
    fn take(&mut self, table: u32, at: u32) -> bool {
        let node = self.nodes[table as usize];
        let option = self.tables.option(self.tables.nodes[node as usize], at);
        let others = &self.tables.others[option as usize];
        self.tables.ticks += 20 + 3 * others.len() as u64;
        if others.iter().any(|&item| self.rooms[item as usize] == 0) {
            return false;
        }
        others.iter().for_each(|&item| self.rooms[item as usize] -= 1);
        self.taken.push(option);
        self.trail.push((table, node));
        self.nodes[table as usize] = DONE;
        (0..self.tables.variables[table as usize].len()).all(|place| {
            let variable = self.tables.variables[table as usize][place];
            let colour = self.tables.colours[option as usize][place];
            colour == ANY
                || (self.places[variable as usize] as usize) < self.coloured
                || self.colour(variable, colour)
        })
    }
}
