//! The linear relaxation, in which an option may be taken in part, by the dual simplex method.
//!
//! Each item that binds and repeats no other is a row, with a slack variable that holds its range.
//! Every variable has two finite bounds, so any basis is a valid start at any node: each variable
//! outside it just goes to the bound that its surplus asks for. Colours are left out.

use std::sync::Arc;

use fearless_simd::Level;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use rustc_hash::FxHashSet;

use super::inverse::{Inverse, Vector};
use super::open::Open;
use super::packed::Packed;
use crate::budget::Context;
use crate::model::Lists;
use crate::{ItemId, OptionId, Problem};

/// The inverse takes the square of the rows, in room and at worst in time for each step.
const MOST_ROWS: usize = 4096;

/// How far a value may lie outside its bounds, and a surplus on the wrong side of zero.
const FEASIBLE: f64 = 1e-7;
const OPTIMAL: f64 = 1e-10;
/// The smallest pivot.
const PIVOT: f64 = 1e-6;
/// A basis whose rows are out by this much is given up.
const DRIFT: f64 = 1e-5;

const NOWHERE: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Status {
    Paused,
    Solved,
    /// The objective has passed the cutoff, or there is no solution even in part.
    CutOff,
    Stalled,
}

/// The options come first among the variables, and then the slacks.
struct Program {
    items: Vec<ItemId>,
    row_of: Vec<u32>,
    columns: Lists<u32>,
    rows: Lists<u32>,
    /// In units of `scale`, and a little apart from each other so that no steps tie.
    costs: Vec<f64>,
    scale: f64,
    level: Level,
}

#[derive(Clone, Copy, Default)]
struct Variable {
    /// Outside the basis: its value and surplus, and the way that it can move, or 0 if it cannot.
    value: f64,
    surplus: f64,
    way: f64,
    least: f64,
    most: f64,
}

#[derive(Clone)]
pub(super) struct Simplex {
    program: Arc<Program>,
    inverse: Inverse,
    basis: Vec<u32>,
    place_of: Vec<u32>,
    prices: Vec<f64>,
    /// The rest is made afresh by `load`.
    variables: Vec<Variable>,
    /// The variables that can move, and their entries.
    movable: Vec<u32>,
    entries: usize,
    /// Their columns, once a step has needed them all.
    packed: Packed,
    /// The value of each variable of the basis.
    values: Vec<f64>,
    objective: f64,
    status: Status,
    steps: usize,
    /// How far along `row` the prices go to show that there is no solution.
    ray: f64,
    row: Vector,
    column: Vector,
    /// The variables that the step's row moves, with their rates, and those that may enter.
    rates: Vec<(u32, f64)>,
    rivals: Vec<Rival>,
    sums: Vec<f64>,
    ticks: u64,
}

#[derive(Clone, Copy, Default)]
struct Rival {
    variable: u32,
    rate: f64,
    /// The step at which its surplus changes sign.
    step: f64,
}

impl Simplex {
    /// A relaxation with only slacks in its basis, unless it is too large. Costs are about `scale`
    /// and multiples of `grain`.
    pub(super) fn new(
        problem: &Problem,
        scale: f64,
        grain: u64,
        context: &Context,
    ) -> Option<Self> {
        let mut uses = vec![0u32; problem.item_count()];
        let plain = |option| problem.entries(option).iter().filter(|entry| entry.colour.is_none());
        problem.options().flat_map(plain).for_each(|entry| uses[entry.item.index()] += 1);
        let binds = |&i: &ItemId| problem.item(i).min > 0 || problem.item(i).max < uses[i.index()];
        let mut seen = FxHashSet::default();
        let is_new = |&item: &ItemId| {
            let range = problem.multiplicity(item);
            range.is_none() || seen.insert((range, problem.options_with(item)))
        };
        let items = Vec::from_iter(problem.items().filter(binds).filter(is_new));
        let (size, count) = (items.len(), problem.option_count() + items.len());
        // The root's, a thread's own and its trial's, and as much again for all else.
        let bytes = 6 * (8 * size * size + 64 * count);
        if size > MOST_ROWS || context.require(bytes).is_err() {
            return None;
        }
        let mut row_of = vec![NOWHERE; problem.item_count()];
        (0..).zip(&items).for_each(|(row, item)| row_of[item.index()] = row);
        let mut columns = Lists::with_capacity(count, problem.entry_count() + size);
        for option in problem.options() {
            let rows = plain(option).map(|entry| row_of[entry.item.index()]);
            columns.push_list(rows.filter(|&row| row != NOWHERE));
        }
        (0..size as u32).for_each(|row| columns.push_list([row]));
        let rows = Lists::deal(size, columns.pairs().map(|(at, row)| (row as usize, at as u32)));
        let (scale, mut random) = (scale.max(grain as f64), Pcg64Mcg::seed_from_u64(0));
        let noise = 0.05 * grain as f64 / (size + 1) as f64;
        let cost = |o| (problem.cost(o) as f64 + noise * random.random_range(0.5..1.0)) / scale;
        let costs = problem.options().map(cost).chain(items.iter().map(|_| 0.0)).collect();
        let level = context.level;
        let mut simplex = Self {
            program: Arc::new(Program { items, row_of, columns, rows, costs, scale, level }),
            inverse: Inverse::new(0, level),
            basis: Vec::new(),
            place_of: vec![NOWHERE; count],
            prices: vec![0.0; size],
            variables: vec![Variable::default(); count],
            movable: Vec::new(),
            entries: 0,
            packed: Packed::default(),
            values: vec![0.0; size],
            objective: 0.0,
            status: Status::Paused,
            steps: 0,
            ray: 0.0,
            row: Vector::new(size),
            column: Vector::new(size),
            rates: Vec::new(),
            rivals: Vec::new(),
            sums: vec![0.0; count],
            ticks: 0,
        };
        simplex.reset();
        Some(simplex)
    }

    fn reset(&mut self) {
        let (size, count) = (self.prices.len(), self.variables.len());
        self.inverse = Inverse::new(size, self.program.level);
        self.basis = ((count - size) as u32..count as u32).collect();
        self.place_of.fill(NOWHERE);
        (0..).zip(&self.basis).for_each(|(place, &slack)| self.place_of[slack as usize] = place);
        self.prices.fill(0.0);
    }

    pub(super) fn bytes(&self) -> usize {
        8 * self.prices.len().pow(2) + 64 * self.variables.len()
    }

    pub(super) fn copy_ticks(&self) -> u64 {
        (self.prices.len().pow(2) / 3 + self.prices.len()) as u64
    }

    /// Takes over the basis of another relaxation of the same problem.
    pub(super) fn copy(&mut self, other: &Self, is_trial: bool) {
        self.inverse.copy(&other.inverse, is_trial);
        self.basis.iter().for_each(|&variable| self.place_of[variable as usize] = NOWHERE);
        self.basis.copy_from_slice(&other.basis);
        (0..)
            .zip(&self.basis)
            .for_each(|(place, &variable)| self.place_of[variable as usize] = place);
        self.prices.copy_from_slice(&other.prices);
    }

    pub(super) fn take_ticks(&mut self) -> u64 {
        std::mem::take(&mut self.ticks) + std::mem::take(&mut self.inverse.ticks)
    }

    pub(super) fn scale(&self) -> f64 {
        self.program.scale
    }

    /// About what the undecided options cost at least.
    pub(super) fn objective(&self) -> f64 {
        self.objective * self.program.scale
    }

    pub(super) fn price(&self, item: ItemId) -> f64 {
        match self.program.row_of[item.index()] as usize {
            row if row == NOWHERE as usize => 0.0,
            row => (self.prices[row] + self.ray * self.row.values[row]) * self.program.scale,
        }
    }

    /// The share of an undecided option that is taken.
    pub(super) fn value(&self, option: OptionId) -> f64 {
        let place = self.place_of[option.index()] as usize;
        self.values.get(place).copied().unwrap_or(self.variables[option.index()].value)
    }

    /// Whether it is solved, and takes no option by nearly half.
    pub(super) fn is_nearly_whole(&self) -> bool {
        self.status == Status::Solved && self.values.iter().all(|v| (v - v.round()).abs() < 0.25)
    }

    /// Starts on a node from the basis at hand.
    pub(super) fn load(&mut self, open: &Open) {
        let program = &*self.program;
        for &variable in self.movable.iter().chain(&self.basis) {
            self.variables[variable as usize] = Variable::default();
        }
        self.movable.clear();
        (self.entries, self.objective, self.steps, self.ray) = (0, 0.0, 0, 0.0);
        self.status = Status::Paused;
        let slacks = program.items.iter().zip(open.problem.option_count()..).map(|(&item, at)| {
            let (least, most) = open.range(item);
            (at, -f64::from(most.max(least)), -f64::from(least))
        });
        let options = open.live().iter().map(|option| (option.index(), 0.0, 1.0));
        self.row.values.fill(0.0);
        for (at, least, most) in options.chain(slacks) {
            let (column, variable) = (&program.columns[at], &mut self.variables[at]);
            *variable = Variable { least, most, ..Variable::default() };
            if least < most {
                self.movable.push(at as u32);
                self.entries += column.len();
            }
            if self.place_of[at] == NOWHERE {
                let price: f64 = column.iter().map(|&row| self.prices[row as usize]).sum();
                variable.surplus = program.costs[at] - price;
                variable.rest_at(variable.surplus < -OPTIMAL);
                if variable.value != 0.0 {
                    self.objective += variable.value * variable.surplus;
                    column.iter().for_each(|&row| self.row.values[row as usize] -= variable.value);
                }
            }
        }
        self.packed.clear();
        let wanted = self.row.values.iter().copied().enumerate().filter(|entry| entry.1 != 0.0);
        self.inverse.times(wanted, &mut self.column);
        self.values.copy_from_slice(&self.column.values);
        self.ticks += (self.entries + 8 * self.movable.len() + 12 * self.values.len()) as u64;
    }

    /// Takes steps for about `ticks`, or until the objective is well past `cutoff`.
    pub(super) fn solve(&mut self, open: &Open, cutoff: f64, ticks: u64) -> Status {
        let end = self.ticks + self.inverse.ticks + ticks;
        while self.status == Status::Paused && self.ticks + self.inverse.ticks < end {
            self.status = self.step(cutoff);
        }
        if self.status != Status::Paused && self.drift() > DRIFT {
            let steps = self.steps;
            self.reset();
            self.load(open);
            self.steps = steps;
        }
        if self.status == Status::Solved {
            self.inverse.catch_up();
        }
        self.status
    }

    /// About what a node's undecided options cost at least, by a few steps from the basis of
    /// `parent`.
    pub(super) fn probe(&mut self, parent: &Self, open: &Open, cutoff: f64, steps: usize) -> f64 {
        self.copy(parent, true);
        self.load(open);
        let end = (0..steps).map(|_| self.step(cutoff)).find(|&status| status != Status::Paused);
        self.inverse.release();
        if end == Some(Status::CutOff) { f64::INFINITY } else { self.objective() }
    }

    /// How far the rows are from holding.
    fn drift(&mut self) -> f64 {
        let (sums, columns) = (&mut self.column.values, &self.program.columns);
        sums.fill(0.0);
        let slacks = self.variables.len() - sums.len()..self.variables.len();
        let options = self.movable.iter().map(|&at| at as usize).filter(|&at| at < slacks.start);
        let outside = options.chain(slacks.clone()).filter(|&at| self.place_of[at] == NOWHERE);
        let inside = self.basis.iter().map(|&at| at as usize).zip(self.values.iter().copied());
        for (at, value) in outside.map(|at| (at, self.variables[at].value)).chain(inside) {
            if value != 0.0 {
                columns[at].iter().for_each(|&row| sums[row as usize] += value);
            }
        }
        self.ticks += (2 * self.movable.len() + 16 * sums.len()) as u64;
        let worst = sums.iter().map(|sum| sum.abs()).max_by(f64::total_cmp).unwrap_or(0.0);
        if worst.is_nan() { f64::INFINITY } else { worst }
    }

    /// Puts the variable that is furthest outside its bounds, by the steepest edge, on that bound.
    fn step(&mut self, cutoff: f64) -> Status {
        // The noise in the costs must not pass for a rise.
        let cutoff = cutoff / self.program.scale + 1e-4 + 0.1 / self.program.scale;
        self.steps += 1;
        if self.objective > cutoff {
            return Status::CutOff;
        } else if self.steps > 1000 + 50 * self.values.len() {
            return Status::Stalled;
        }
        let Some((place, excess)) = self.leaving() else { return Status::Solved };
        self.inverse.row(place, &mut self.row);
        self.find_rates();
        let Some((entering, flips)) = self.entering(excess) else {
            let spare = self.rivals.iter().map(|rival| rival.rate * self.range(rival.variable));
            let furthest = self.rivals.iter().map(|rival| rival.step).fold(0.0, f64::max);
            let slope = excess.abs() - spare.sum::<f64>();
            self.ray = (furthest + 2.0 * (cutoff - self.objective + 1.0) / slope) * excess.signum();
            self.ray = if self.ray.is_finite() { self.ray } else { 0.0 };
            return Status::CutOff;
        };
        self.objective += entering.step * excess.abs();
        self.flip(flips, entering.step);
        self.exchange(place, entering, excess > 0.0);
        Status::Paused
    }

    fn range(&self, variable: u32) -> f64 {
        self.variables[variable as usize].most - self.variables[variable as usize].least
    }

    /// The place of the variable that leaves the basis, and how far it is beyond its bound.
    fn leaving(&mut self) -> Option<(usize, f64)> {
        let (mut best, mut best_score) = (None, 0.0);
        for (place, (&at, &value)) in self.basis.iter().zip(&self.values).enumerate() {
            let Variable { least, most, .. } = self.variables[at as usize];
            let excess = (value - most).max(0.0) + (value - least).min(0.0);
            if excess * excess > best_score * self.inverse.norms[place] && excess.abs() > FEASIBLE {
                (best, best_score) =
                    (Some((place, excess)), excess * excess / self.inverse.norms[place]);
            }
        }
        self.ticks += 100 + 2 * self.values.len() as u64;
        best
    }

    /// Multiplies `row` by the movable variables' columns, from whichever side is quicker.
    fn find_rates(&mut self) {
        let program = &*self.program;
        let by_rows: usize =
            self.row.places.iter().map(|&row| program.rows[row as usize].len()).sum();
        self.rates.clear();
        if 3 * by_rows < self.entries {
            for (row, value) in self.row.entries() {
                program.rows[row].iter().for_each(|&at| self.sums[at as usize] += value);
            }
            for &at in self.row.places.iter().flat_map(|&row| &program.rows[row as usize]) {
                let rate = std::mem::take(&mut self.sums[at as usize]);
                if rate != 0.0 && self.variables[at as usize].way != 0.0 {
                    self.rates.push((at, rate));
                }
            }
        } else {
            if self.packed.is_empty() {
                self.packed.fill(&program.columns, &self.movable);
                self.ticks += (self.entries + 8 * self.movable.len()) as u64;
            }
            self.packed.rates(&self.row.values, &mut self.rates);
        }
        self.ticks += ((3 * by_rows).min(self.entries) + 8 * self.rates.len()) as u64;
    }

    /// The variable that enters the basis, and how many of `rivals` go to their other bounds on the
    /// way. Of those that nearly tie it is the one with the largest pivot.
    fn entering(&mut self, excess: f64) -> Option<(Rival, usize)> {
        let (sign, mut count) = (excess.signum(), 0);
        self.rivals.resize(self.rates.len() + 1, Rival::default());
        // Half of them are rivals, so a branch would be guessed wrong all the time.
        for &(variable, rate) in &self.rates {
            let Variable { surplus, way, .. } = self.variables[variable as usize];
            let rate = rate * way * sign;
            self.rivals[count] = Rival { variable, rate, step: (surplus * way).max(0.0) / rate };
            count += usize::from(rate > PIVOT);
        }
        self.rivals.truncate(count);
        let (mut slope, mut passed, mut sorted) = (excess.abs(), 0, 0);
        while passed < self.rivals.len() {
            // Few are passed as a rule, so they are sorted a few at a time.
            if passed == sorted {
                let rest = &mut self.rivals[sorted..];
                let count = (8 + 3 * sorted).min(rest.len());
                let order = |a: &Rival, b: &Rival| a.step.total_cmp(&b.step);
                rest.select_nth_unstable_by(count - 1, order);
                rest[..count].sort_unstable_by(order);
                self.ticks += (3 * rest.len() + 20 * count) as u64;
                sorted += count;
            }
            let next = self.rivals[passed];
            slope -= next.rate * self.range(next.variable);
            if slope <= FEASIBLE {
                let is_near =
                    |rival: &&Rival| (rival.step - next.step).abs() * rival.rate <= OPTIMAL;
                let near = self.rivals[passed..sorted].iter().filter(is_near);
                let best = near.max_by(|a, b| a.rate.total_cmp(&b.rate)).copied();
                // A much larger pivot a little sooner is worth the shorter step.
                let sooner = (0..passed).rfind(|&at| self.rivals[at].rate > 100.0 * next.rate);
                return Some(match sooner.filter(|_| next.rate < 1e-3) {
                    Some(at) => (self.rivals[at], at),
                    None => (best.unwrap_or(next), passed),
                });
            }
            passed += 1;
        }
        None
    }

    /// Sends the first `count` rivals to their other bounds, in a step of the given length.
    fn flip(&mut self, count: usize, step: f64) {
        if count == 0 {
            return;
        }
        let mut changes = Vec::new();
        for rival in &self.rivals[..count] {
            let variable = &mut self.variables[rival.variable as usize];
            let before = variable.value;
            variable.rest_at(variable.way > 0.0);
            let change = variable.value - before;
            self.objective -= rival.rate * change.abs() * (step - rival.step);
            let rows = self.program.columns[rival.variable as usize].iter();
            changes.extend(rows.map(|&row| (row as usize, change)));
        }
        self.inverse.times(changes.into_iter(), &mut self.column);
        self.column.entries().for_each(|(place, change)| self.values[place] -= change);
    }

    fn exchange(&mut self, place: usize, entering: Rival, is_above: bool) {
        let step = if is_above { entering.step } else { -entering.step };
        self.row.entries().for_each(|(row, value)| self.prices[row] += step * value);
        for &(at, rate) in &self.rates {
            self.variables[at as usize].surplus -= step * rate;
        }
        let (new, old) = (entering.variable as usize, self.basis[place] as usize);
        let rows = self.program.columns[new].iter().map(|&row| (row as usize, 1.0));
        self.inverse.times(rows, &mut self.column);
        self.variables[old].rest_at(is_above);
        self.variables[old].surplus = -step;
        let shift = (self.values[place] - self.variables[old].value) / self.column.values[place];
        self.column.entries().for_each(|(at, change)| self.values[at] -= shift * change);
        self.values[place] = self.variables[new].value + shift;
        self.variables[new].way = 0.0;
        (self.place_of[old], self.place_of[new]) = (NOWHERE, place as u32);
        self.basis[place] = entering.variable;
        self.inverse.update(place, &self.row, &self.column);
    }
}

impl Variable {
    /// Puts it on its upper or its lower bound.
    fn rest_at(&mut self, is_upper: bool) {
        (self.value, self.way) = if is_upper { (self.most, -1.0) } else { (self.least, 1.0) };
        self.way *= f64::from(u8::from(self.least < self.most));
    }
}
