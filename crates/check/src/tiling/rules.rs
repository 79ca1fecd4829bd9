//! The faults of some pieces against a puzzle's named rules.

use polycover_spec::{Board, Puzzle, Rule};

use super::Claim;
use crate::fault::{counted, quoted};
use crate::geometry::{corners, is_on_edge, lines};
use crate::{Fault, FaultKind};

/// For each cell of the board, the number of a claim that has it.
pub(super) fn owners(board: &Board, claims: &[Claim<'_>]) -> Vec<Option<usize>> {
    let mut owners = vec![None; board.cells().len()];
    for (number, claim) in claims.iter().enumerate() {
        let under = claim.cells.iter().filter_map(|&cell| board.index(cell));
        under.for_each(|index| owners[index] = Some(number));
    }
    owners
}

pub(super) fn faults(puzzle: &Puzzle, claims: &[Claim<'_>]) -> Vec<Fault> {
    let board = puzzle.board();
    let of_rule = |rule: &Rule| match rule {
        Rule::NoCrossroads => crossroads(board, &owners(board, claims)),
        Rule::FaultFree => fault_lines(board, &owners(board, claims)),
        Rule::TouchEdge => inner_pieces(board, claims),
        _ => unreachable!("the tests check that every rule is judged here"),
    };
    puzzle.rules().iter().flat_map(of_rule).collect()
}

fn crossroads(board: &Board, owners: &[Option<usize>]) -> Vec<Fault> {
    let is_crossroads = |cells: &Vec<usize>| {
        let mut pieces: Vec<usize> = cells.iter().filter_map(|&cell| owners[cell]).collect();
        pieces.sort_unstable();
        pieces.dedup();
        pieces.len() >= 4
    };
    let found: Vec<Vec<usize>> = corners(board).filter(is_crossroads).collect();
    let message =
        format!("four pieces meet at {}", counted(found.len() as u64, "corner", "corners"));
    let cells = found.iter().flatten().map(|&cell| board.cells()[cell]).collect();
    Vec::from_iter(
        (!found.is_empty()).then(|| Fault::new(FaultKind::NoCrossroads, message).on(cells)),
    )
}

fn fault_lines(board: &Board, owners: &[Option<usize>]) -> Vec<Fault> {
    let is_cut = |&[a, b]: &[usize; 2]| owners[a].is_some() && owners[a] == owners[b];
    let what = if board.grid().is_flat() { "line" } else { "plane" };
    let describe = |pairs: Vec<[usize; 2]>| {
        let cells = pairs.into_iter().flatten().map(|cell| board.cells()[cell]).collect();
        Fault::new(FaultKind::FaultFree, format!("the {what} between these cells cuts no piece"))
            .on(cells)
    };
    lines(board).into_iter().filter(|pairs| !pairs.iter().any(is_cut)).map(describe).collect()
}

fn inner_pieces(board: &Board, claims: &[Claim<'_>]) -> Vec<Fault> {
    let is_inner = |claim: &&Claim<'_>| !claim.cells.iter().any(|&cell| is_on_edge(board, cell));
    let describe = |claim: &Claim<'_>| {
        let message = format!("{} does not touch the edge", quoted(&claim.label));
        Fault::new(FaultKind::TouchEdge, message).on(claim.cells.clone())
    };
    claims.iter().filter(is_inner).map(describe).collect()
}
