//! The contest strip: three rows, of which the middle one is open and free of mines.

mod cover;
mod dp;
mod enumerate;
mod judge;

use dlx::{Answer, BigUint, Budget, Outcome, Problem, SolveError, Stats};
use polycover_spec::Error;

/// The clues of a strip's middle row. Its answer counts the layouts of the rows above and
/// below, modulo [`Strip::MODULUS`].
///
/// ```
/// use polycover_mines::Strip;
///
/// let strip = &Strip::read_all("1\n22\n")?[0];
/// assert_eq!(strip.count(), 6);
/// assert_eq!(strip.enumerate(), Some(6));
/// let layouts = dlx::Solver::new(&strip.problem()).count()?.count();
/// assert_eq!(layouts.as_ref().map(Strip::reduce), Some(6));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Strip {
    /// At least one, each from 0 to 9.
    clues: Vec<u8>,
}

impl Strip {
    /// The contest's modulus, 10^8 + 7.
    pub const MODULUS: u32 = 100_000_007;
    /// The most columns that a strip may have: ten times the contest's limit.
    const MAX_COLUMNS: usize = 100_000;
    /// The most columns for [`Strip::enumerate`]. Each further one can double its time.
    pub const MAX_ENUMERATED: usize = 20;

    /// Reads the judge's input: the number of strips, and then a line of digits for each.
    /// Blank lines and spaces are skipped.
    ///
    /// # Errors
    /// When a line has anything but digits, or the number of strips is not the one announced.
    pub fn read_all(text: &str) -> Result<Vec<Self>, Error> {
        let mut lines = (1..).zip(text.lines().map(str::trim)).filter(|(_, text)| !text.is_empty());
        let (first, word) = lines.next().unwrap_or((1, ""));
        let Ok(announced) = word.parse() else {
            return Err(
                Error::new("expected the number of strips, alone on its line").on_line(first)
            );
        };
        let read = |(line, text)| Self::read(text).map_err(|cause| Error::new(cause).on_line(line));
        let strips: Vec<Self> =
            lines.by_ref().take(announced).map(read).collect::<Result<_, _>>()?;
        if let Some((line, _)) = lines.next() {
            return Err(
                Error::new(format!("more strips than the {announced} announced")).on_line(line)
            );
        }
        if strips.len() < announced {
            let cause =
                format!("fewer strips than the {announced} announced: found {}", strips.len());
            return Err(Error::new(cause).on_line(first));
        }
        Ok(strips)
    }

    fn read(text: &str) -> Result<Self, String> {
        let mut clues = Vec::with_capacity(text.len());
        for mark in text.chars() {
            match mark {
                '0'..='9' => clues.push(mark as u8 - b'0'),
                _ if mark.is_whitespace() => {}
                _ => {
                    return Err(format!("clue {} is {mark:?}, which is no digit", clues.len() + 1));
                }
            }
        }
        if clues.len() > Self::MAX_COLUMNS {
            return Err(format!(
                "the strip is too long: the limit is {} digits",
                Self::MAX_COLUMNS
            ));
        }
        Ok(Self { clues })
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.clues.len()
    }

    /// The answer, by a recurrence over the columns.
    pub fn count(&self) -> u32 {
        dp::count(&self.clues)
    }

    /// The answer by brute force, or `None` above [`Strip::MAX_ENUMERATED`] columns.
    pub fn enumerate(&self) -> Option<u32> {
        let layouts = || enumerate::count(&self.clues).into();
        (self.columns() <= Self::MAX_ENUMERATED).then(|| Self::reduce(&layouts()))
    }

    /// A problem with one solution for each layout.
    pub fn problem(&self) -> Problem {
        cover::problem(&self.clues)
    }

    /// The answer for each strip, by the engine's count of its [`problem`](Self::problem).
    ///
    /// # Errors
    /// When `budget` asks for a strategy that cannot count.
    pub fn count_covers(strips: &[Self], budget: &Budget) -> Result<Outcome<Vec<u32>>, SolveError> {
        let (mut counts, mut stats) = (Vec::new(), Stats::default());
        let mut stop = None;
        for strip in strips {
            let outcome = budget.solver(&strip.problem()).count()?;
            stats.include(&outcome.stats);
            counts.extend(outcome.count().as_ref().map(Self::reduce));
            stop = match outcome.answer {
                Answer::Stopped(reason) => Some(reason),
                _ => budget.check().err().filter(|_| counts.len() < strips.len()),
            };
            if stop.is_some() {
                break;
            }
        }
        stats.elapsed = budget.elapsed();
        Ok(Outcome::new(stop.map_or(Answer::Solved(counts), Answer::Stopped), stats))
    }

    /// The answer for an exact number of layouts.
    pub fn reduce(layouts: &BigUint) -> u32 {
        (layouts % Self::MODULUS).iter_u32_digits().next().unwrap_or(0)
    }
}
