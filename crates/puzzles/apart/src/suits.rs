//! Which puzzles and symmetries the search takes.

use dlx::{OptionId, Symmetry};
use polycover_polyform::Reduction;
use polycover_spec::{Error, Piece, Puzzle};

use crate::MAX_PIECES;

/// Says why a puzzle's assemblies cannot be taken apart, if they cannot.
pub fn check(puzzle: &Puzzle) -> Result<(), Error> {
    let (grid, board, most) = (puzzle.grid(), puzzle.board(), most_pieces(puzzle));
    let cause = if grid.is_flat() {
        format!("pieces on the {grid} grid simply lift out; only cubes and prisms are taken apart")
    } else if grid.slides().is_empty() {
        format!("only cubes and prisms are taken apart, not pieces on the {grid} grid")
    } else if board.wrap().is_some() {
        "a board that wraps has no outside to slide pieces to".to_owned()
    } else if board.trays().len() > 1 {
        "separate trays are no one assembly; take each apart as a puzzle of its own".to_owned()
    } else if most > MAX_PIECES as u64 {
        format!("an assembly could have {most} pieces, and at most {MAX_PIECES} are taken apart")
    } else {
        return Ok(());
    };
    Err(Error::new(cause))
}

/// The most pieces that the board has room for: those that are needed, and then the smallest.
fn most_pieces(puzzle: &Puzzle) -> u64 {
    let mut pieces: Vec<&Piece> = puzzle.pieces().iter().collect();
    pieces.sort_by_key(|piece| piece.area());
    let needed = pieces.iter().map(|piece| (piece, piece.stock().least()));
    let spare = pieces.iter().map(|piece| {
        (piece, piece.stock().most().map_or(u64::MAX, |most| most - piece.stock().least()))
    });
    let (mut room, mut most) = (puzzle.board().cells().len() as u64, 0);
    for (piece, copies) in needed.chain(spare) {
        let copies = copies.min(room / piece.area() as u64);
        (room, most) = (room - copies * piece.area() as u64, most + copies);
    }
    most
}

/// Whether each piece has the groups of its images. If not, an assembly may count as coming apart
/// while its mirror image does not.
pub fn keeps_groups(reduction: &Reduction, symmetry: &Symmetry) -> bool {
    let pieces = reduction.puzzle().pieces();
    if pieces.iter().all(|piece| piece.groups() == pieces[0].groups()) {
        return true;
    }
    let placements =
        (0..reduction.placement_count()).filter_map(|at| reduction.placed(OptionId::new(at)));
    let groups: Vec<_> = placements.map(|placed| pieces[placed.piece].groups()).collect();
    symmetry.maps().all(|map| {
        let mut pairs = groups.iter().zip(map);
        pairs.all(|(own, image)| groups.get(image.index()).is_none_or(|other| other == own))
    })
}
