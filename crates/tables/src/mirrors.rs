//! When the classes of a pool's solutions, told apart by their pieces, are those of each selection.
//!
//! They are under maps that leave every piece itself. A reflection may turn a piece into another,
//! and which one depends on the selection, so a selection that a reflection may carry to itself has
//! to be counted alone.

use polycover_polyform::Distinct;
use polycover_spec::{Moves, Piece, Puzzle, Shape};

/// What reflections do to the pieces of a pool.
#[derive(Debug)]
pub struct Mirrors {
    shared: Option<Distinct>,
    /// Empty unless reflections are left out of what is shared. For each entry that cannot lie as
    /// its mirror image, the least of its ways and the least of the image's.
    hands: Vec<Option<[Shape; 2]>>,
}

impl Mirrors {
    /// For solutions that are to be `distinct` so.
    pub fn of(pool: &Puzzle, distinct: Distinct) -> Self {
        let without_hands = |shared| Self { shared, hands: Vec::new() };
        if distinct == Distinct::Rotation {
            return without_hands(Some(distinct));
        }
        if pool.pieces().iter().any(|piece| piece.moves() == Moves::Fixed) {
            return without_hands(None);
        }
        let hands = Vec::from_iter(pool.pieces().iter().map(hands));
        if hands.iter().all(Option::is_none) {
            without_hands(Some(distinct))
        } else if pool.board().is_plain() {
            Self { shared: Some(Distinct::Rotation), hands }
        } else {
            // One tray may be reflected while a handed piece lies still in another.
            without_hands(None)
        }
    }

    /// The symmetry under which the pool's classes serve, if there is one.
    pub fn shared(&self) -> Option<Distinct> {
        self.shared
    }

    /// Whether those classes are right for the selection with copies of these entries.
    pub fn is_shared(&self, entries: impl Iterator<Item = usize> + Clone) -> bool {
        let handed = entries.filter_map(|entry| self.hands.get(entry)?.as_ref());
        let has_image = |[_, image]: &[Shape; 2]| handed.clone().any(|[own, _]| own == image);
        self.shared.is_some() && (self.hands.is_empty() || !handed.clone().all(has_image))
    }
}

fn hands(piece: &Piece) -> Option<[Shape; 2]> {
    let own = piece.shape().orientations(piece.moves());
    let images = piece.shape().orientations(Moves::Reflect).into_iter();
    let image = images.filter(|way| !own.contains(way)).min()?;
    Some([own.into_iter().min()?, image])
}
