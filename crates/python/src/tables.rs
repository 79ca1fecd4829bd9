//! Tables, what is certain, and cards.

use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;

use polycover_api::spec::{Puzzle, Solution};
use polycover_api::{BigInt, BigUint, Booklet, By, Counting, HeatMap, Input, Key, Row, Strip};
use pyo3::prelude::*;

use crate::errors::{bad_input, crashed, raised, stopped};
use crate::jobs::{ask, parse_distinct};
use crate::model::Model;
use crate::pieces::{self, Piece, Tiling};
use crate::search::{Run, Search, Watch, lock};
use crate::waiting::{SIGNAL_DELAY, wait};

/// How many rows a table may be ahead of its reader.
const AHEAD: usize = 256;

/// A key as plain values. Python knows from the kind of table which it is.
#[derive(IntoPyObject)]
pub(crate) enum PlainKey {
    Labels(Vec<String>),
    Copies(Vec<(usize, u64)>),
    Placed(Piece),
    Number(i128),
}

fn plain(key: Key, puzzle: Option<&Puzzle>) -> PyResult<PlainKey> {
    Ok(match (key, puzzle) {
        (Key::Labels(labels), _) => PlainKey::Labels(labels),
        (Key::Copies(copies), _) => PlainKey::Copies(copies),
        (Key::Placed(placed), Some(own)) => PlainKey::Placed(pieces::plain(own.grid(), &placed)),
        (Key::Cost(cost), _) => PlainKey::Number(cost.into()),
        (Key::Piece(_, number) | Key::Length(number), _) => PlainKey::Number(number.into()),
        (Key::Option(number), _) => PlainKey::Number(number as i128),
        _ => return Err(crashed()),
    })
}

/// The case, the key, the count and the level.
type PlainRow = (String, PlainKey, BigUint, Option<u32>);

/// An iterator of rows. Dropping it ends the search.
#[pyclass(module = "polycover._native")]
pub(crate) struct RowStream {
    receiver: Mutex<Receiver<PyResult<PlainRow>>>,
    watch: Watch,
}

#[pymethods]
impl RowStream {
    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    fn __next__(&self, py: Python<'_>) -> PyResult<Option<PlainRow>> {
        loop {
            py.check_signals()?;
            let next = py.detach(|| lock(&self.receiver).recv_timeout(SIGNAL_DELAY));
            self.watch.relay(py)?;
            match next {
                Ok(row) => return row.map(Some),
                Err(RecvTimeoutError::Disconnected) => return Ok(None),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    }
}

type Visitor<'a> = &'a mut dyn FnMut(Row) -> ControlFlow<()>;

impl RowStream {
    fn start(
        py: Python<'_>,
        model: &Model,
        search: &Search,
        job: impl FnOnce(&polycover_api::Model, &Run, Visitor<'_>) -> PyResult<()> + Send + 'static,
    ) -> PyResult<Self> {
        let (model, (run, watch)) = (model.clone(), search.start(py));
        let (sender, receiver) = mpsc::sync_channel(AHEAD);
        thread::Builder::new().spawn(move || {
            let search = AssertUnwindSafe(|| {
                let model = model.open(&run.budget)?;
                job(&model, &run, &mut |row| {
                    let key = plain(row.key, model.input().puzzle());
                    let sent = sender.send(key.map(|key| (row.case, key, row.count, row.level)));
                    if sent.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
                })
            });
            if let Err(error) = catch_unwind(search).unwrap_or_else(|_| Err(crashed())) {
                drop(sender.send(Err(error)));
            }
        })?;
        Ok(Self { receiver: receiver.into(), watch })
    }
}

/// `distinct` and `apart`.
type How = (Option<String>, bool);

fn counting((distinct, apart): How) -> PyResult<Counting> {
    Ok(Counting::default().distinct(parse_distinct(distinct.as_deref())?).apart(apart))
}

#[pyfunction]
fn table(
    py: Python<'_>,
    model: &Model,
    search: &Search,
    by: &str,
    how: How,
) -> PyResult<RowStream> {
    let (by, counting) = (by.parse::<By>().map_err(raised)?, counting(how)?);
    RowStream::start(py, model, search, move |model, run, visit| {
        run.value(model.table(&run.budget, &by, counting, visit)).map(drop)
    })
}

#[pyfunction]
fn heat_map(
    py: Python<'_>,
    model: &Model,
    search: &Search,
    by: &str,
    how: How,
    png: bool,
) -> PyResult<Vec<u8>> {
    let (by, counting) = (by.parse::<By>().map_err(raised)?, counting(how)?);
    ask(py, model, search, move |model, run| {
        let mut map = HeatMap::new(model, &by).map_err(raised)?;
        run.value(model.table(&run.budget, &by, counting, |row| {
            map.add(&row);
            ControlFlow::Continue(())
        }))?;
        Ok(if png { map.picture().png() } else { map.picture().svg().into_bytes() })
    })
}

#[pyfunction]
fn strip_example(size: &str) -> PyResult<String> {
    Strip::example(size).map_err(raised)
}

fn strip(model: &polycover_api::Model, size: &str) -> PyResult<Strip> {
    Strip::new(pieces::puzzle(model)?, size).map_err(raised)
}

#[pyfunction]
fn strip_puzzle(model: &Model, size: &str, length: u64) -> PyResult<Model> {
    Ok(Input::from(strip(model.whole(), size)?.puzzle(length).map_err(bad_input)?).into())
}

#[pyfunction]
fn strip_table(
    py: Python<'_>,
    model: &Model,
    search: &Search,
    lengths: (String, u64),
    how: How,
) -> PyResult<RowStream> {
    let (strip, to, counting) = (strip(model.whole(), &lengths.0)?, lengths.1, counting(how)?);
    RowStream::start(py, model, search, move |_, run, visit| {
        run.value(strip.table(&run.budget, to, counting, visit)).map(drop)
    })
}

/// The fields of the Python class `Recurrence`.
#[derive(IntoPyObject)]
struct PlainRecurrence {
    coefficients: Vec<BigInt>,
    start: usize,
    numerator: Vec<BigInt>,
    denominator: Vec<BigInt>,
    spare: usize,
    proved: bool,
    text: String,
    generating_function: String,
}

#[pyfunction]
fn strip_recurrence(
    py: Python<'_>,
    model: &Model,
    search: &Search,
    lengths: (String, u64),
    how: How,
) -> PyResult<Option<PlainRecurrence>> {
    let (strip, to, counting) = (strip(model.whole(), &lengths.0)?, lengths.1, counting(how)?);
    search.run(py, move |run| {
        let table = strip.table(&run.budget, to, counting, |_| ControlFlow::Continue(()));
        let found = run.value(table)?.map(|sequence| sequence.recurrence(&run.budget));
        Ok(found.transpose().map_err(stopped)?.flatten().map(|found| PlainRecurrence {
            coefficients: found.coefficients(),
            start: found.start(),
            numerator: found.numerator().to_vec(),
            denominator: found.denominator().to_vec(),
            spare: found.spare(),
            proved: found.is_proved(),
            text: found.to_string(),
            generating_function: found.generating_function(),
        }))
    })
}

/// What is in every solution and in none, how many are in some, and how many are not settled.
type PlainCertain = (Vec<PlainKey>, Vec<PlainKey>, usize, usize);

#[pyfunction]
fn certain(py: Python<'_>, model: &Model, search: &Search) -> PyResult<Option<PlainCertain>> {
    ask(py, model, search, |model, run| {
        let Some(all) = run.value(model.certain(&run.budget))? else { return Ok(None) };
        let [always, never] = [all.always, all.never].map(|keys| {
            keys.into_iter().map(|key| plain(key, model.input().puzzle())).collect::<PyResult<_>>()
        });
        Ok(Some((always?, never?, all.sometimes, all.open)))
    })
}

/// The fields of the Python class `Card`.
#[derive(IntoPyObject)]
struct PlainCard {
    puzzle: Model,
    clues: Vec<Piece>,
    shown: Vec<Piece>,
    answer: Vec<Piece>,
    tries: u64,
    grade: u32,
    fewest: bool,
}

#[pyfunction]
fn cards(
    py: Python<'_>,
    model: &Model,
    search: &Search,
    clues: &str,
    limit: usize,
) -> PyResult<Vec<PlainCard>> {
    let clues = clues.parse().map_err(bad_input)?;
    ask(py, model, search, move |model, run| {
        let mut cards = Vec::new();
        run.value(model.cards(&run.budget, clues, limit, |card| {
            let grid = card.puzzle().grid();
            let [clues, shown, answer] =
                [card.clues(), card.shown().pieces(), card.answer().pieces()]
                    .map(|all| all.iter().map(|placed| pieces::plain(grid, placed)).collect());
            let (tries, grade, fewest) = (card.tries(), card.grade(), card.is_fewest());
            let puzzle = Input::from(card.puzzle().clone()).into();
            cards.push(PlainCard { puzzle, clues, shown, answer, tries, grade, fewest });
            ControlFlow::Continue(())
        }))?;
        Ok(cards)
    })
}

/// The file with this ending, of cards that are each what is shown, the answer and the grade.
#[pyfunction]
fn booklet(
    py: Python<'_>,
    model: &Model,
    cards: Vec<(Tiling, Tiling, u32)>,
    ending: String,
) -> PyResult<Vec<u8>> {
    let model = model.whole().clone();
    wait(py, move || {
        let card = |(shown, answer, grade): &(Tiling, Tiling, u32)| {
            Ok((shown.solution(&model)?, answer.solution(&model)?, *grade))
        };
        let cards = cards.iter().map(card).collect::<PyResult<Vec<(Solution, Solution, u32)>>>()?;
        let write = Booklet::writer(&ending).map_err(bad_input)?;
        Ok(write(&Booklet::new(pieces::puzzle(&model)?, &cards).map_err(bad_input)?))
    })
}

pub(crate) fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<RowStream>()?;
    module.add_function(wrap_pyfunction!(booklet, module)?)?;
    module.add_function(wrap_pyfunction!(cards, module)?)?;
    module.add_function(wrap_pyfunction!(certain, module)?)?;
    module.add_function(wrap_pyfunction!(heat_map, module)?)?;
    module.add_function(wrap_pyfunction!(strip_example, module)?)?;
    module.add_function(wrap_pyfunction!(strip_puzzle, module)?)?;
    module.add_function(wrap_pyfunction!(strip_recurrence, module)?)?;
    module.add_function(wrap_pyfunction!(strip_table, module)?)?;
    module.add_function(wrap_pyfunction!(table, module)?)
}
