//! One instance of the problem, and the judge's input format.

use polycover_spec::Error;

/// A cube of side 2^d and the cell that stays empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cube {
    /// The d of the problem.
    pub(crate) order: u32,
    /// Counted from 0.
    pub(crate) hole: [usize; 3],
}

/// Why a cube, or its cover, was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CubeError {
    /// d is 0 or above [`Cube::MAX_ORDER`].
    #[error("d is {0}, but must be from 1 to {max}", max = Cube::MAX_ORDER)]
    Order(u32),
    /// A coordinate of the hole is outside the cube.
    #[error("{axis} is {value}, which is outside the cube: coordinates run from 1 to {side}")]
    #[non_exhaustive]
    Outside {
        /// `x`, `y` or `z`.
        axis: char,
        /// The coordinate.
        value: u32,
        /// The side of the cube.
        side: u32,
    },
    /// d is above [`Cube::MAX_COVER_ORDER`].
    #[error("d is {0}, but the cover stops at {max}; use the recursion", max = Cube::MAX_COVER_ORDER)]
    CoverTooLarge(u32),
    /// The engine could not start.
    #[error(transparent)]
    Engine(#[from] dlx::SolveError),
}

impl Cube {
    /// The largest d. Its tiling takes 64 MiB.
    pub const MAX_ORDER: u32 = 8;

    /// The cube of side 2^`d` with its hole at x, y and z, which count from 1.
    ///
    /// # Errors
    /// When `d` or a coordinate is out of range.
    pub fn new(d: u32, hole: [u32; 3]) -> Result<Self, CubeError> {
        if !(1..=Self::MAX_ORDER).contains(&d) {
            return Err(CubeError::Order(d));
        }
        let side = 1 << d;
        match "xyz".chars().zip(hole).find(|(_, value)| !(1..=side).contains(value)) {
            Some((axis, value)) => Err(CubeError::Outside { axis, value, side }),
            None => Ok(Self { order: d, hole: hole.map(|value| value as usize - 1) }),
        }
    }

    /// Reads the judge's input, `d x y z`, with any white space around the numbers.
    ///
    /// # Errors
    /// Unless the text is four numbers that [`Cube::new`] accepts.
    pub fn read(text: &str) -> Result<Self, Error> {
        let lines = (1..).zip(text.lines());
        let mut words =
            lines.flat_map(|(line, text)| text.split_whitespace().map(move |w| (line, w)));
        let (mut numbers, mut line) = ([0; 4], 1);
        for (number, name) in numbers.iter_mut().zip("dxyz".chars()) {
            let missing =
                || Error::new(format!("expected `d x y z`, but {name} is missing")).on_line(line);
            let word;
            (line, word) = words.next().ok_or_else(missing)?;
            *number = word.parse().map_err(|_| {
                let word: String = word.chars().take(20).collect();
                Error::new(format!(
                    "{name} is {word:?}, but must be a small whole number from 1 up"
                ))
                .on_line(line)
            })?;
        }
        if let Some((line, _)) = words.next() {
            return Err(Error::new("expected nothing after `d x y z`").on_line(line));
        }
        let [d, hole @ ..] = numbers;
        Self::new(d, hole).map_err(|error| Error::new(error.to_string()).on_line(line))
    }

    /// The number of cells along an edge.
    pub fn side(&self) -> usize {
        1 << self.order
    }
}
