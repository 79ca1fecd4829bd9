//! The faults of some pieces as a solution of a puzzle, in time linear in their cells unless
//! rules tell like pieces apart.

mod labels;
mod planned;
mod rules;
mod shapes;
mod stock;
mod touching;

use std::borrow::Cow;
use std::collections::BTreeMap;

use polycover_spec::{Cell, Colour, Error, Piece, Puzzle};

use crate::fault::{counted, quoted};
use crate::{Fault, FaultKind};
use shapes::{Kind, Shapes};
use stock::Claims;
use touching::Contacts;

/// An answer to a puzzle.
pub(crate) enum Tiling<'t> {
    Pieces(Vec<Claim<'t>>),
    /// The label of each cell that has one, in reading order.
    Labels(Vec<(Cell, &'t str)>),
}

/// Cells that an answer says are one piece.
#[derive(Clone)]
pub(crate) struct Claim<'t> {
    pub(crate) label: Cow<'t, str>,
    /// The entry of the stock, if the answer commits to one.
    pub(crate) piece: Option<usize>,
    /// In reading order.
    pub(crate) cells: Vec<Cell>,
    /// The piece's colour on each cell, or none at all if the answer does not say.
    pub(crate) colours: Vec<Colour>,
}

/// Judges any number of answers to one puzzle.
pub(crate) struct Judge<'p> {
    puzzle: &'p Puzzle,
    shapes: Shapes<'p>,
    is_priced: bool,
}

impl<'p> Judge<'p> {
    pub(crate) fn new(puzzle: &'p Puzzle) -> Self {
        let is_priced = puzzle.pieces().iter().any(|piece| piece.cost() != 0);
        Self { puzzle, shapes: Shapes::new(puzzle), is_priced }
    }

    /// An answer's faults, and its cost if the pieces have costs and the answer settles it.
    pub(crate) fn assess(
        &mut self,
        tiling: Tiling<'_>,
    ) -> Result<(Vec<Fault>, Option<i64>), Error> {
        let readings = match tiling {
            Tiling::Pieces(claims) => return self.assess_pieces(&claims),
            Tiling::Labels(labels) => labels::read(self.puzzle, &mut self.shapes, &labels)?,
        };
        let likeliest = self.assess_pieces(&readings.likeliest())?;
        // That reading suits the stock if any does, but another may be needed for a rule or a clue.
        let is_mendable = |fault: &Fault| fault.kind >= FaultKind::TooMany;
        if (self.puzzle.has_rules() || !self.puzzle.clues().is_empty())
            && !likeliest.0.is_empty()
            && likeliest.0.iter().all(is_mendable)
        {
            for claims in readings.others(self.puzzle) {
                let other = self.assess_pieces(&claims?)?;
                if other.0.is_empty() {
                    return Ok(other);
                }
            }
        }
        Ok(likeliest)
    }

    /// It fails only if some claims name no entry.
    pub(crate) fn assess_pieces(
        &mut self,
        claims: &[Claim<'_>],
    ) -> Result<(Vec<Fault>, Option<i64>), Error> {
        let mut faults = self.coverage(claims);
        let mut kinds: Vec<Kind> = Vec::with_capacity(claims.len());
        let mut pins_met = vec![false; self.puzzle.pinned().len()];
        for claim in claims {
            let identity = self.shapes.identify(claim);
            kinds.push(identity.kind);
            if let Some(pin) = identity.pin {
                pins_met[pin] = true;
            }
            faults.extend(identity.flaw.map(|flaw| self.describe(claim, flaw, identity.kind)));
        }
        for (pin, _) in self.puzzle.pinned().iter().zip(pins_met).filter(|(_, met)| !met) {
            let name = quoted(self.puzzle.pieces()[pin.piece].name());
            let message = format!("piece {name} is pinned to these cells");
            faults.push(Fault::new(FaultKind::Pin, message).on(pin.cells.clone()));
        }
        faults.extend(self.clue_faults(claims, &kinds));
        faults.extend(rules::faults(self.puzzle, claims));
        let cost = self.is_priced.then(|| self.cost(&kinds)).flatten();
        if !(self.puzzle.must_touch().is_empty() && self.puzzle.must_not_touch().is_empty()) {
            let mut contacts = Contacts::new(self.puzzle, claims);
            contacts.settle(&mut self.shapes, &mut kinds)?;
            faults.extend(contacts.faults());
        }
        faults.extend(self.stock_faults(claims, &kinds));
        Ok((faults, cost))
    }

    fn clue_faults(&self, claims: &[Claim<'_>], kinds: &[Kind]) -> Vec<Fault> {
        let mut unmet: BTreeMap<Cell, usize> = self.puzzle.clues().iter().copied().collect();
        for (claim, &kind) in claims.iter().zip(kinds) {
            for cell in &claim.cells {
                if unmet.get(cell).is_some_and(|&piece| self.shapes.entries(kind) == [piece]) {
                    unmet.remove(cell);
                }
            }
        }
        let mut by_piece: BTreeMap<usize, Vec<Cell>> = BTreeMap::new();
        unmet.into_iter().for_each(|(cell, piece)| by_piece.entry(piece).or_default().push(cell));
        let describe = |(piece, cells): (usize, Vec<Cell>)| {
            let name = quoted(self.puzzle.pieces()[piece].name());
            let count = counted(cells.len() as u64, "cell", "cells");
            Fault::new(FaultKind::Clue, format!("{count} should belong to piece {name}")).on(cells)
        };
        by_piece.into_iter().map(describe).collect()
    }

    /// `None` when some claim could be any of several entries that differ in cost, unless the stock
    /// leaves no choice.
    fn cost(&self, kinds: &[Kind]) -> Option<i64> {
        let pieces = self.puzzle.pieces();
        let by_shape = |sum: i64, &kind: &Kind| {
            let mut costs = self.shapes.entries(kind).iter().map(|&piece| pieces[piece].cost());
            let cost = costs.next()?;
            sum.checked_add(cost).filter(|_| costs.all(|other| other == cost))
        };
        let by_stock = |sum: i64, piece: &Piece| {
            let copies = piece.stock().most().filter(|&most| most == piece.stock().least())?;
            sum.checked_add(piece.cost().checked_mul(copies.try_into().ok()?)?)
        };
        kinds.iter().try_fold(0, by_shape).or_else(|| pieces.iter().try_fold(0, by_stock))
    }

    fn coverage(&self, claims: &[Claim<'_>]) -> Vec<Fault> {
        let board = self.puzzle.board();
        let mut covers = vec![0u8; board.cells().len()];
        let mut outside = Vec::new();
        for &cell in claims.iter().flat_map(|claim| &claim.cells) {
            match board.index(cell) {
                Some(index) => covers[index] = covers[index].saturating_add(1),
                None => outside.push(cell),
            }
        }
        let those = |test: &dyn Fn(usize) -> bool| -> Vec<Cell> {
            (0..covers.len()).filter(|&index| test(index)).map(|i| board.cells()[i]).collect()
        };
        let gaps = those(&|index| covers[index] == 0 && !board.is_optional(index));
        let overlaps = those(&|index| covers[index] > 1);
        let cap = self.puzzle.max_empty().unwrap_or(u64::MAX);
        let mut empty = those(&|index| covers[index] == 0 && board.is_optional(index));
        if empty.len() as u64 <= cap {
            empty.clear();
        }
        outside.sort_unstable();
        outside.dedup();
        let found = [
            (FaultKind::Gap, gaps, "not covered".to_owned()),
            (FaultKind::Gap, empty, format!("left empty, and at most {cap} may be")),
            (FaultKind::Overlap, overlaps, "covered more than once".to_owned()),
            (FaultKind::OffBoard, outside, "not on the board".to_owned()),
        ];
        let describe = |(kind, cells, what): (FaultKind, Vec<Cell>, String)| {
            let cells_are = counted(cells.len() as u64, "cell is", "cells are");
            Fault::new(kind, format!("{cells_are} {what}")).on(cells)
        };
        found.into_iter().filter(|(_, cells, _)| !cells.is_empty()).map(describe).collect()
    }

    fn describe(&self, claim: &Claim<'_>, flaw: FaultKind, kind: Kind) -> Fault {
        let label = quoted(&claim.label);
        if shapes::spans_trays(self.puzzle.board(), &claim.cells) {
            let message = format!("{label} lies in more than one tray");
            return Fault::new(flaw, message).on(claim.cells.clone());
        }
        let Some(&piece) = self.shapes.entries(kind).first() else {
            let size = counted(claim.cells.len() as u64, "cell", "cells");
            let message = format!("{label} has {size} and is not the shape of any piece");
            return Fault::new(flaw, message).on(claim.cells.clone());
        };
        let piece = &self.puzzle.pieces()[piece];
        let (name, moves) = (quoted(piece.name()), piece.moves());
        let message = match flaw {
            FaultKind::Turn => format!("{label} is piece {name} turned, and moves = \"{moves}\""),
            FaultKind::Mirror => {
                format!("{label} is piece {name} mirrored, and moves = \"{moves}\"")
            }
            FaultKind::Colour => format!("{label} is piece {name}, whose colours do not fit here"),
            _ => format!("these cells are not the shape of piece {name}"),
        };
        Fault::new(flaw, message).on(claim.cells.clone())
    }

    fn stock_faults(&self, claims: &[Claim<'_>], kinds: &[Kind]) -> Vec<Fault> {
        let mut shares = Claims::of(kinds).share_out(self.puzzle, &self.shapes);
        let pieces = self.puzzle.pieces();
        let is_surplus =
            |piece: usize, used| pieces[piece].stock().most().is_some_and(|m| used > m);
        let mut cells = vec![Vec::new(); pieces.len()];
        if !shares.fit {
            for (claim, &kind) in claims.iter().zip(kinds) {
                if let Some(piece) = shares.take(kind).filter(|&p| is_surplus(p, shares.used[p])) {
                    cells[piece].extend(&claim.cells);
                }
            }
        }
        let mut faults = Vec::new();
        for (number, (piece, cells)) in pieces.iter().zip(cells).enumerate() {
            let (used, stock) = (shares.used[number], piece.stock());
            if !stock.allows(used) {
                let kind =
                    if used < stock.least() { FaultKind::TooFew } else { FaultKind::TooMany };
                let (name, times) = (quoted(piece.name()), counted(used, "time", "times"));
                let message = format!("piece {name} is used {times}, and its count is {stock}");
                faults.push(Fault::new(kind, message).on(cells));
            }
        }
        faults
    }
}
