//! Named sets, taken together.

use polycover_spec::{Error, Grid, PieceSet, Shorthand};

/// For each of these sets, what its members are called in a puzzle that has all the sets: `L4` and
/// `L5`, where tetracubes and pentacubes each have an `L`. Sets that no one grid can hold are
/// named apart.
pub fn piece_names(sets: &[String]) -> Result<Vec<Vec<String>>, Error> {
    let members = sets.iter().map(|set| PieceSet::named(set)).collect::<Result<Vec<_>, _>>()?;
    // Polyominoes go with polycubes.
    let home = |at: usize| match members[at].grid() {
        Grid::Square => Grid::Cube,
        grid => grid,
    };
    let mut order: Vec<usize> = (0..sets.len()).collect();
    order.sort_by_key(|&at| home(at));
    let mut names = vec![Vec::new(); sets.len()];
    for together in order.chunk_by(|&a, &b| home(a) == home(b)) {
        let list: Vec<&str> = together.iter().map(|&at| sets[at].as_str()).collect();
        // Any board of the grid will do.
        let mut shorthand =
            Shorthand::new(members[together[0]].pieces()[0].shape().to_string(), list.join(","));
        shorthand.grid = Some(home(together[0]));
        let puzzle = shorthand.puzzle()?;
        let mut all = puzzle.pieces().iter().map(|piece| piece.name().to_owned());
        for &at in together {
            names[at].extend(all.by_ref().take(members[at].pieces().len()));
        }
    }
    Ok(names)
}
