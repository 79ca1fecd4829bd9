//! Puzzle files. A puzzle that is written out reads back the same.

#![no_main]

use polycover_spec::{Puzzle, decode};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(puzzle) = decode(bytes).and_then(|text| Puzzle::from_toml(&text)) else { return };
    let size = puzzle.board().size();
    let piece_cells: usize = puzzle.pieces().iter().map(|piece| piece.area()).sum();
    if size.layer * size.row * size.column < 10_000 && piece_cells < 10_000 {
        assert_eq!(Puzzle::from_toml(&puzzle.to_toml()).unwrap(), puzzle);
        if let Ok(file) = puzzle.to_xmpuzzle(&[]) {
            polycover_spec::BurrTools::read(file.as_bytes()).unwrap();
        }
    }
});
