//! A colouring told as an argument that can be followed by hand.
//!
//! The engine gives weights under which each placement, its piece included, sums to zero or more.
//! People count differently: they add up the cells under a piece, so a piece's *value* here is the
//! opposite of its weight.

use std::collections::{BTreeMap, BTreeSet};

use dlx::{ItemId, Obstruction, OptionId};
use polycover_check::{Cover, Meaning, Subject};
use polycover_spec::Puzzle;

use crate::words::{name, restriction, series};
use crate::{Explanation, Reason};

pub(crate) fn explain(subject: Subject<'_>, cover: &Cover<'_>, found: &Obstruction) -> Explanation {
    let summary = match subject {
        Subject::Puzzle(_) => "a colouring rules it out",
        Subject::Problem(_) => "weights on the items rule it out",
    };
    let certificate = cover.certify_weights(&found.weights, found.modulus);
    let mut explanation = Explanation::new(Reason::Colouring, summary.to_owned(), certificate);
    explanation.modulus = found.modulus;
    let telling = Telling::new(cover, found);
    match subject {
        Subject::Puzzle(puzzle) => {
            let board = puzzle.board();
            let shown = |index: usize| telling.sign * found.weights[index];
            let words = (0..board.cells().len()).map(|index| shown(index).to_string());
            let width = words.map(|word| word.len()).max().unwrap_or(1);
            explanation.drawing = board.lay_out(|cell| match board.index(cell) {
                Some(index) => format!("{:>width$}", shown(index)),
                None => format!("{:>width$}", "."),
            });
            explanation.grid = puzzle.grid();
            explanation.cells =
                (0..).zip(board.cells()).map(|(i, &cell)| (cell, shown(i))).collect();
            explanation.steps = telling.of_puzzle(puzzle);
        }
        Subject::Problem(_) => explanation.steps = telling.of_problem(),
    }
    explanation
}

struct Telling<'a> {
    cover: &'a Cover<'a>,
    found: &'a Obstruction,
    /// -1 where the weights read better negated, which turns every inequality round.
    sign: i64,
}

impl<'a> Telling<'a> {
    fn new(cover: &'a Cover<'a>, found: &'a Obstruction) -> Self {
        let mut telling = Self { cover, found, sign: 1 };
        if telling.board_items().all(|item| found.weights[item.index()] <= 0)
            && found.modulus.is_none()
        {
            telling.sign = -1;
        }
        telling
    }

    /// The cells of a puzzle, or all items of a problem.
    fn board_items(&self) -> impl Iterator<Item = ItemId> {
        self.cover.problem().items().filter(|&item| !self.is_stock(item))
    }

    fn stock_items(&self) -> impl Iterator<Item = ItemId> {
        self.cover.problem().items().filter(|&item| self.is_stock(item))
    }

    fn is_stock(&self, item: ItemId) -> bool {
        matches!(self.cover.meaning(item), Meaning::Piece(_) | Meaning::Empty)
    }

    fn weight(&self, item: ItemId) -> i128 {
        self.found.weights[item.index()].into()
    }

    fn weigh(&self, option: OptionId) -> i128 {
        let entries = self.cover.problem().entries(option).iter();
        entries.filter(|entry| entry.colour.is_none()).map(|entry| self.weight(entry.item)).sum()
    }

    fn bounds(&self, item: ItemId) -> (i128, i128) {
        let range = self.cover.problem().multiplicity(item).unwrap_or(0..=1);
        ((*range.start()).into(), (*range.end()).into())
    }

    /// A number as it is shown: reduced by the modulus, or with the sign of the telling.
    fn shown(&self, number: i128) -> i128 {
        self.found.modulus.map_or(number * i128::from(self.sign), |m| number.rem_euclid(m.into()))
    }

    /// `at least 3` and the like. `direction` is 1 for a lower bound, -1 for an upper, 0 if exact.
    fn bound(&self, number: i128, direction: i64) -> String {
        let word = ["at most ", "", "at least "][(direction * self.sign + 1) as usize];
        format!("{word}{}", self.shown(number))
    }

    /// What some items can add up to when each weighs `factor` times its weight, as far as matters:
    /// every residue, or else the extreme on the side that could avoid the contradiction.
    fn total(&self, items: impl Iterator<Item = ItemId>, factor: i64, is_exact: bool) -> String {
        let terms = items.map(|item| (self.weight(item), self.bounds(item)));
        let Some(modulus) = self.found.modulus.map(i128::from) else {
            let (mut heaviest, mut is_exact) = (0, is_exact);
            for (weight, (least, most)) in terms {
                heaviest += weight * if weight > 0 { most } else { least };
                is_exact &= weight == 0 || least == most;
            }
            return self.bound(heaviest * i128::from(factor), if is_exact { 0 } else { -factor });
        };
        let (mut fixed, mut offsets) = (0, BTreeSet::from([0]));
        for (weight, (least, most)) in terms {
            let weight = self.shown(weight * i128::from(factor));
            fixed += weight * least;
            for _ in 0..(most - least).min(modulus) * weight.signum() {
                offsets.extend(offsets.clone().iter().map(|offset| (offset + weight) % modulus));
            }
        }
        if offsets.len() == 1 && fixed >= modulus {
            return format!("{fixed}, which is {} modulo {modulus}", fixed % modulus);
        }
        let residues: BTreeSet<i128> =
            offsets.iter().map(|offset| self.shown(fixed + offset)).collect();
        format!("{} modulo {modulus}", series(residues, "or"))
    }

    /// Whether each of these options weighs just what it must.
    fn is_exact(&self, mut options: impl Iterator<Item = OptionId>) -> bool {
        self.found.modulus.is_some() || options.all(|option| self.weigh(option) == 0)
    }

    fn modulo(&self) -> String {
        self.found.modulus.map_or_else(String::new, |modulus| format!(" modulo {modulus}"))
    }

    fn of_puzzle(&self, puzzle: &Puzzle) -> Vec<String> {
        let (problem, modulo) = (self.cover.problem(), self.modulo());
        let mut by_value: BTreeMap<String, Vec<String>> = BTreeMap::new();
        let mut steps = vec!["Give the cells these weights:".to_owned()];
        steps.extend(restriction(puzzle).map(|what| format!("Every piece must {what}.")));
        let (mut unplaceable, mut on_empty) = (Vec::new(), None);
        for item in self.stock_items() {
            let options = problem.options_with(item);
            let value =
                self.bound(-self.weight(item), (!self.is_exact(options.iter().copied())).into());
            match self.cover.meaning(item) {
                Meaning::Piece(piece) => {
                    let names = if options.is_empty() {
                        &mut unplaceable
                    } else {
                        by_value.entry(value).or_default()
                    };
                    names.push(name(puzzle.pieces()[piece].name()));
                }
                _ => on_empty = Some((value, self.bounds(item).1)),
            }
        }
        let is_uniform = by_value.len() == 1;
        for (value, names) in by_value {
            let names = series(names, "or");
            let who = if is_uniform { "a piece".to_owned() } else { format!("piece {names}") };
            steps.push(format!("Wherever {who} lies, its cells add up to {value}{modulo}."));
        }
        if !unplaceable.is_empty() {
            steps.push(format!("There is no place for piece {}.", series(unplaceable, "or")));
        }
        let pieces = on_empty.as_ref().map_or("pieces", |_| "pieces and the empty cells");
        if let Some((value, cap)) = on_empty {
            let cells = if cap == 1 { "cell stays" } else { "cells stay" };
            steps.push(format!("Up to {cap} {cells} empty, and each weighs {value}{modulo}."));
        }
        let stock = self.total(self.stock_items(), -1, self.is_exact(problem.options()));
        steps.push(format!("So all the {pieces} add up to {stock}."));
        let has_choice =
            self.board_items().any(|item| self.bounds(item).0 == 0 && self.weight(item) != 0);
        let board = if has_choice { "the cells that get covered add" } else { "the board adds" };
        steps.push(format!("But {board} up to {}.", self.total(self.board_items(), 1, true)));
        steps
    }

    fn of_problem(&self) -> Vec<String> {
        let (problem, modulo) = (self.cover.problem(), self.modulo());
        let mut by_weight: BTreeMap<i128, Vec<String>> = BTreeMap::new();
        for item in problem.items().filter(|&item| self.weight(item) != 0) {
            by_weight
                .entry(self.shown(self.weight(item)))
                .or_default()
                .push(name(&problem.name(item)));
        }
        let rest = by_weight.values().map(Vec::len).sum::<usize>() < problem.item_count();
        let give = |(weight, names)| format!("Give weight {weight} to {}.", series(names, "and"));
        let mut steps: Vec<String> = by_weight.into_iter().map(give).collect();
        steps.extend(rest.then(|| "The other items weigh 0.".to_owned()));
        let mut entries = problem.options().flat_map(|option| problem.entries(option));
        if entries.any(|entry| entry.colour.is_some() && self.weight(entry.item) != 0) {
            steps.push("An item weighs 0 wherever it has a colour.".to_owned());
        }
        let direction = i64::from(!self.is_exact(problem.options()));
        let lightest: i128 = problem.options().map(|option| self.weigh(option).min(0)).sum();
        steps.push(if lightest == 0 || self.found.modulus.is_some() {
            let zero = self.bound(0, direction);
            format!("Every option adds up to {zero}{modulo}, and so does every solution.")
        } else {
            format!("Whichever options are taken, they add up to {}.", self.bound(lightest, 1))
        });
        let total = self.total(problem.items(), 1, true);
        steps.push(format!(
            "But the items, each covered as often as it must be, add up to {total}."
        ));
        steps
    }
}
