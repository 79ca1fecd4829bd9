//! A row for each length of a strip, and the recurrence that the rows obey.
//!
//! Counting each length by itself starts cheaply, and a transfer from length to length ends
//! cheaply. So the transfer may spend what the rows have taken by themselves, or would have, and
//! each row comes from whichever gets there.

use std::ops::ControlFlow;

use dlx::{BigUint, Budget, Method, Outcome, Stats, StopReason, Strategy};
use polycover_input::Input;
use polycover_spec::{Board, Puzzle};
use polycover_tables::{Recurrence, Transfer};
use toml::de::DeTable;

use super::rows::{Counted, End, Rows};
use super::{Counting, Key, Row, refusal};
use crate::{Error, Model};

/// The ticks that the transfer may spend before any row is counted alone.
const OPENING_TICKS: u64 = 2_000_000;

/// For a recurrence it may go on for so many ticks, and so many times those of the table.
const PROOF_TICKS: u64 = 5_000_000_000;
const PROOF_SHARE: u64 = 4;

/// A puzzle on a board of any length, such as `5xN` or `3x3xN`.
///
/// ```
/// use std::ops::ControlFlow;
///
/// use polycover_api::spec::Puzzle;
/// use polycover_api::{Counting, Settings, Strip};
///
/// let puzzle = Puzzle::from_toml("board = '1x1'\n[[pieces]]\nset = 'dominoes'\ncount = 'any'")?;
/// let (strip, budget) = (Strip::new(&puzzle, "2xN")?, Settings::default().start());
/// let table = strip.table(&budget, 20, Counting::default(), |_| ControlFlow::Continue(()))?;
/// let recurrence = table.answer.solved().ok_or("stopped")?.recurrence(&budget)?.ok_or("none")?;
/// assert_eq!(recurrence.to_string(), "a(n) = a(n-1) + a(n-2) for n >= 2");
/// assert!(recurrence.is_proved());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Strip {
    puzzle: Puzzle,
    size: String,
}

impl Strip {
    /// `puzzle` on boards of this size, in which one side is `N`. Of its own board only this
    /// counts: whether it wraps, and whether all its cells may stay empty.
    pub fn new(puzzle: &Puzzle, size: &str) -> Result<Self, Error> {
        let board = puzzle.drawn_board();
        let is_alike =
            |at| board.is_optional(at) == board.is_optional(0) && board.colour(at).is_none();
        let is_bare = board.labels().is_empty() && puzzle.pinned().is_empty();
        if !(is_bare && puzzle.clues().is_empty() && (0..board.cells().len()).all(is_alike)) {
            return Err(refusal(
                "a board of any length has no labels, colours, pins or clues, and if any cell is \
                 optional then all are",
            ));
        }
        Board::parse(puzzle.grid(), &Self::example(size)?)?;
        Ok(Self { puzzle: puzzle.clone(), size: size.to_owned() })
    }

    /// A size such as `5xN` with a number in place of the `N`, for reading the rest of a puzzle
    /// with.
    pub fn example(size: &str) -> Result<String, Error> {
        let sides = || size.split(['x', 'X', '×', '*']).map(str::trim);
        let others = sides().filter(|&side| side != "N");
        let is_number = |side: &str| side.bytes().all(|byte| byte.is_ascii_digit());
        match sides().count() - others.clone().count() {
            1 if others.clone().count() > 0 && { others }.all(is_number) => {
                Ok(size.replace('N', "4"))
            }
            _ => Err(refusal("a table by length needs a board with one side N, as 5xN or 3x3xN")),
        }
    }

    /// The size of the board in the text of a puzzle file, and that text with its
    /// [`example`](Self::example). A text that is no TOML is left for its reader to refuse.
    pub fn example_file(text: &str) -> Result<(String, String), Error> {
        let Ok(root) = DeTable::parse(text) else { return Ok((String::new(), text.to_owned())) };
        let board = root.get_ref().get("board");
        let size = board.and_then(|board| board.get_ref().as_str()).unwrap_or_default();
        let (example, mut text) = (Self::example(size)?, text.to_owned());
        text.replace_range(board.map_or(0..0, |board| board.span()), &format!("{example:?}"));
        Ok((size.to_owned(), text))
    }

    /// The puzzle of one length.
    pub fn puzzle(&self, length: u64) -> Result<Puzzle, polycover_spec::Error> {
        let (own, size) = (self.puzzle.board(), self.size.replace('N', &length.to_string()));
        let mut board = Board::parse(own.grid(), &size)?;
        if own.is_optional(0) {
            let cells = board.cells().to_vec();
            board = board.with_optional(cells)?;
        }
        self.puzzle.clone().with_board(own.wrap().into_iter().try_fold(board, Board::with_wrap)?)
    }

    /// Shows `visit` the rows for the lengths from 1 to `to`, as [`Model::table`] does.
    pub fn table(
        &self,
        budget: &Budget,
        to: u64,
        counting: Counting,
        mut visit: impl FnMut(Row) -> ControlFlow<()>,
    ) -> Result<Outcome<Sequence>, Error> {
        let model = Model::from(Input::from(self.puzzle.clone()));
        let mut rows = Rows::new(&model, budget, counting, &mut visit)?;
        let needs_no_piece = self.puzzle.pieces().iter().all(|piece| piece.stock().least() == 0);
        let terms = vec![u8::from(needs_no_piece).into()];
        let mut sequence = Sequence { terms, bytes: 0, transfer: None, ticks: 0 };
        let ending = self.fill(to, &mut sequence, &mut rows);
        if let Some(transfer) = &sequence.transfer {
            rows.stats.ticks += transfer.ticks();
            rows.stats.nodes += transfer.states() as u64;
        }
        sequence.ticks = rows.stats.ticks;
        let Outcome { answer, stats, .. } = rows.finish(ending)?;
        Ok(Outcome::new(answer.map(|_| sequence), stats))
    }

    fn fill(&self, to: u64, sequence: &mut Sequence, rows: &mut Rows<'_>) -> Result<(), End> {
        let (budget, counting) = (rows.budget, rows.counting);
        if counting.distinct.is_none() && !counting.apart && rows.may_sweep() {
            sequence.transfer = Transfer::new(|length| self.puzzle(length), budget)?;
        }
        let mut by_transfer = Stats::default();
        (by_transfer.strategy, by_transfer.method) = (Strategy::Memo, Some(Method::Memo));
        let (mut saved, mut dearest) = (OPENING_TICKS, 0);
        for length in 1..=to {
            let is_whole = sequence.transfer.as_ref().is_some_and(|own| own.order().is_some());
            let limit = if is_whole { u64::MAX } else { saved.saturating_add(rows.alone_ticks) };
            let counted = match sequence.transferred(length, limit, budget)? {
                Some(count) => {
                    saved = saved.saturating_add(dearest);
                    rows.stats.include(&by_transfer);
                    Counted::from(count)
                }
                None => {
                    let (own, before) = (Input::from(self.puzzle(length)?), rows.alone_ticks);
                    let counted = rows.count_alone(&own.into())?;
                    dearest = dearest.max(rows.alone_ticks - before);
                    counted
                }
            };
            sequence.keep(length, &counted.count, budget);
            rows.show(Key::Length(length), counted, length as f64 / to as f64)?;
        }
        Ok(())
    }
}

/// The counts of a strip's table. That of length 0 is 1, or 0 if the stock demands a piece.
#[derive(Debug)]
pub struct Sequence {
    /// From length 0, as far as there was room.
    terms: Vec<BigUint>,
    bytes: usize,
    transfer: Option<Transfer>,
    ticks: u64,
}

impl Sequence {
    fn keep(&mut self, length: u64, count: &BigUint, budget: &Budget) -> bool {
        self.bytes += 2 * size_of::<BigUint>() + count.bits() as usize / 8;
        let fits = self.terms.len() as u64 == length && self.bytes <= budget.memory() / 4;
        self.terms.extend(fits.then(|| count.clone()));
        fits
    }

    /// A count by the transfer, unless its ticks would pass `limit` or its states the memory.
    fn transferred(
        &mut self,
        length: u64,
        limit: u64,
        budget: &Budget,
    ) -> Result<Option<BigUint>, StopReason> {
        let Some(transfer) = &mut self.transfer else { return Ok(None) };
        // A count by itself may be going on beside it.
        match transfer.count(length, limit, &budget.with(|all| all.memory(budget.memory() / 2))) {
            Err(StopReason::Memory) => {
                self.transfer = None;
                Ok(None)
            }
            count => count,
        }
    }

    /// The shortest linear recurrence that the counts obey with terms to spare. Where further
    /// lengths come cheaply it counts them, until the recurrence is proved.
    pub fn recurrence(mut self, budget: &Budget) -> Result<Option<Recurrence>, StopReason> {
        let limit = self.ticks.saturating_mul(PROOF_SHARE + 1).saturating_add(PROOF_TICKS);
        let mut goes_on = true;
        loop {
            let order = self.transfer.as_ref().and_then(Transfer::order);
            let (found, known) = (Recurrence::find(&self.terms, order, budget)?, self.terms.len());
            let wanted = match (&found, order) {
                _ if !goes_on || found.as_ref().is_some_and(Recurrence::is_proved) => {
                    return Ok(found);
                }
                (Some(guess), Some(order)) => guess.start() + order,
                _ => 2 * known,
            };
            for length in known as u64..wanted as u64 {
                let count = self.transferred(length, limit, budget)?;
                goes_on = count.is_some_and(|count| self.keep(length, &count, budget));
                if !goes_on {
                    break;
                }
            }
        }
    }
}
