//! Limits on input. Each is checked before the memory that it guards is taken.

/// The most bytes in a puzzle file, or in a BurrTools file once unpacked.
pub const FILE_BYTES: usize = 16 << 20;

/// The most positions in the box around a board, and in the boxes around all pieces together.
pub const CELLS: usize = 10_000_000;

/// The most entries in a puzzle's list of pieces.
pub const PIECES: usize = 100_000;

/// The most cells in a piece on a board that wraps, where any of them may come first.
pub(crate) const WRAPPED_AREA: usize = 1_000;

/// The most characters in the name of a piece or the label of a cell.
pub(crate) const NAME_CHARS: usize = 200;
