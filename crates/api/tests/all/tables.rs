//! Each row of a table against a count made by itself, and published figures.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use polycover_api::spec::{Puzzle, Shorthand, Solution, Stock};
use polycover_api::{
    Answer, BigUint, Budget, By, Counting, Distinct, Error, ErrorKind, Key, Model, Row, Settings,
    Stats, Strategy, read,
};
use polycover_tables::{Cases, Selections};
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use crate::budget;
use crate::puzzles::{DISTINCT, count, example, links, model, random_puzzle, solutions};

fn try_table(
    model: &Model,
    by: &str,
    counting: Counting,
    budget: &Budget,
) -> Result<(Vec<Row>, Stats), Error> {
    let mut rows = Vec::new();
    let outcome = model.table(budget, &by.parse()?, counting, |row| {
        rows.push(row);
        ControlFlow::Continue(())
    })?;
    let has_solution = rows.iter().any(|row| row.count != BigUint::ZERO);
    let expected =
        if has_solution { Answer::Solved(rows.len() as u64) } else { Answer::Unsolvable };
    assert_eq!(outcome.answer, expected);
    assert!(rows.is_sorted_by(|a, b| a.share <= b.share && b.share <= 1.0));
    Ok((rows, outcome.stats))
}

fn table(puzzle: &Puzzle, by: &str, distinct: Option<Distinct>) -> Vec<Row> {
    try_table(&model(puzzle), by, Counting::default().distinct(distinct), &budget()).unwrap().0
}

/// Puzzles with each kind of `distinct` in turn, but for those that have no such count.
fn random_puzzles(count: u64) -> impl Iterator<Item = (Puzzle, Option<Distinct>)> {
    let all = (0..count).map(|seed| {
        (random_puzzle(&mut Pcg64Mcg::seed_from_u64(seed)), DISTINCT[seed as usize % 3])
    });
    all.filter(|(puzzle, distinct)| model(puzzle).count(&budget(), *distinct).is_ok())
}

fn copies(solution: &Solution, piece: usize) -> u64 {
    solution.pieces().iter().filter(|placed| placed.piece == piece).count() as u64
}

fn tally<K: Ord>(keys: impl Iterator<Item = K>) -> BTreeMap<K, BigUint> {
    let mut counts = BTreeMap::<K, BigUint>::new();
    keys.for_each(|key| *counts.entry(key).or_default() += 1u8);
    counts
}

#[test]
fn each_case_has_the_count_of_its_own_puzzle() {
    let mut shared = 0;
    for (puzzle, distinct) in random_puzzles(45) {
        let closed = |labels: Vec<&str>| puzzle.clone().close(labels).ok();
        let rows = table(&puzzle, "cases", distinct);
        assert_eq!((rows.len(), &*rows[0].case, &*rows[35].case), (36, "A D H", "E G A"));
        let together = Cases::of(&puzzle).unwrap().count_together(0..36, &budget()).unwrap();
        for (row, together) in rows.iter().zip(together.answer.solved().unwrap()) {
            let own = closed(row.case.split(' ').collect());
            let alone = |distinct| own.as_ref().map_or(BigUint::ZERO, |own| count(own, distinct));
            assert_eq!(row.count, alone(distinct), "{}\n{}", row.case, puzzle.to_toml());
            assert_eq!(row.puzzle(&puzzle), own);
            if let Some(together) = together {
                assert_eq!(together, alone(None), "{}\n{}", row.case, puzzle.to_toml());
                shared += usize::from(together != BigUint::ZERO);
            }
        }
    }
    assert!(shared > 100, "{shared}");
}

#[test]
fn each_selection_has_the_count_of_that_selection_alone() {
    for (puzzle, distinct) in random_puzzles(75) {
        let all = solutions(&puzzle, None);
        let selections = tally(all.iter().map(|one| [0, 1, 2, 3].map(|piece| copies(one, piece))));
        let alone = |copies: &[u64; 4]| puzzle.clone().with_stocks(copies.map(Stock::exactly));
        let alone = Vec::from_iter(selections.keys().rev().map(|copies| alone(copies).unwrap()));
        if alone.iter().any(|own| model(own).count(&budget(), distinct).is_err()) {
            continue;
        }
        let rows = table(&puzzle, "pieces", distinct);
        assert_eq!(
            Vec::from_iter(
                rows.iter().map(|row| (row.puzzle(&puzzle).unwrap(), row.count.clone()))
            ),
            Vec::from_iter(alone.iter().map(|own| (own.clone(), count(own, distinct)))),
            "{distinct:?}\n{}",
            puzzle.to_toml()
        );
    }
}

#[test]
fn blocks_of_any_size_hold_each_selection_once_and_in_order() {
    for (seed, (puzzle, _)) in (0..).zip(random_puzzles(12)) {
        let with_area = |block: &Puzzle| {
            let all =
                (0..13u64.pow(4)).rev().map(|n| [3, 2, 1, 0].map(|at| n / 13u64.pow(at) % 13));
            let (cells, pieces) = (block.board().cells().len() as u64, block.pieces());
            let fits = |copies: &[u64; 4]| {
                let area: u64 = (0..4).map(|at| copies[at] * pieces[at].area() as u64).sum();
                (cells - block.max_empty().unwrap_or(0)..=cells).contains(&area)
                    && (0..4).all(|at| pieces[at].stock().allows(copies[at]))
                    && block.pinned().iter().all(|pin| copies[pin.piece] > 0)
            };
            Vec::from_iter(all.filter(fits))
        };
        let (mut selections, mut all) = (Selections::of(&puzzle, &budget()).unwrap(), Vec::new());
        selections.take(u64::MAX).into_iter().for_each(|whole| selections.put_back(whole));
        for most in [1 + seed % 5, 1, 9].into_iter().cycle() {
            let Some(block) = selections.take(most) else { break };
            let own = with_area(&block.puzzle(&puzzle).unwrap());
            assert!(own.len() as u64 == block.size() && block.size() <= most);
            if let [only] = own[..] {
                let listed = Vec::from_iter((0..).zip(only).filter(|&(_, copies)| copies > 0));
                assert_eq!(block.copies(&[]), listed);
            }
            all.extend(own);
        }
        assert_eq!((all.len() as u64, all), (selections.total(), with_area(&puzzle)));
    }
}

#[test]
fn costs_copies_and_placements_are_tallies_of_the_solutions() {
    for (puzzle, distinct) in random_puzzles(36) {
        let (all, text) = (solutions(&puzzle, None), puzzle.to_toml());
        let cost =
            |one: &Solution| one.pieces().iter().map(|p| puzzle.pieces()[p.piece].cost()).sum();
        let pairs =
            |rows: Vec<Row>| Vec::from_iter(rows.into_iter().map(|row| (row.key, row.count)));
        match try_table(&model(&puzzle), "cost", Counting::default().distinct(distinct), &budget())
        {
            Ok((rows, _)) => {
                let costs = tally(solutions(&puzzle, distinct).iter().map(cost)).into_iter();
                assert_eq!(
                    pairs(rows),
                    Vec::from_iter(costs.map(|(c, n)| (Key::Cost(c), n))),
                    "{text}"
                );
            }
            Err(error) => assert_eq!(error.kind(), ErrorKind::NoMirrorImage),
        }

        let expected = tally(all.iter().map(|one| copies(one, 1))).into_keys().map(|copies| {
            let mut stocks = Vec::from_iter(puzzle.pieces().iter().map(|piece| piece.stock()));
            stocks[1] = Stock::exactly(copies);
            let own = model(&puzzle.clone().with_stocks(stocks).unwrap());
            Ok((Key::Piece(1, copies), own.count(&links(), distinct)?.count().unwrap()))
        });
        if let Ok(expected) = expected.collect::<Result<Vec<_>, Error>>() {
            assert_eq!(pairs(table(&puzzle, "piece:b", distinct)), expected, "{text}");
        }

        // A pin breaks the many symmetries of trays and cylinders, which makes each row slow.
        let distinct = distinct.filter(|_| puzzle.board().is_plain());
        let mut uses = tally(all.iter().flat_map(|one| one.pieces().to_vec()));
        for row in table(&puzzle, "option", distinct) {
            let Key::Placed(placed) = &row.key else { panic!("{row:?}") };
            let expected = match (uses.remove(placed), distinct) {
                (Some(_), Some(_)) => count(&row.puzzle(&puzzle).unwrap(), distinct),
                (uses, _) => uses.unwrap_or_default(),
            };
            assert_eq!(row.count, expected, "{}\n{text}", row.case);
        }
        assert_eq!(uses, BTreeMap::new());
    }
}

#[test]
fn a_problem_has_tables_by_cost_and_by_option_under_its_givens() {
    let text = b"a b | x\na |1\nx\nb |-3\na b |-2\nb x |4\n";
    let whole = Model::from(read(text, None, None).unwrap().input);
    let lines = |model: &Model, by| {
        let rows = try_table(model, by, Counting::default(), &budget()).unwrap().0;
        Vec::from_iter(rows.iter().map(|row| format!("{}:{}", row.case, row.count))).join(" ")
    };
    assert_eq!(lines(&whole, "cost"), "-2:2 5:1");
    assert_eq!(lines(&whole, "option"), "1:2 2:0 3:1 4:1 5:1");
    assert_eq!(lines(&whole.given(&[1], &[]).unwrap(), "cost"), "-2:1 5:1");
    assert_eq!(lines(&whole.given(&[], &[3]).unwrap(), "option"), "1:1 2:0 3:0 4:1 5:1");
    let refused = |by, counting| try_table(&whole, by, counting, &budget()).unwrap_err().kind();
    assert_eq!(refused("pieces", Counting::default()), ErrorKind::Input);
    assert_eq!(
        refused("cost", Counting::default().distinct(Some(Distinct::All))),
        ErrorKind::NoBoard
    );
}

/// `solve --all --distinct` lists one solution for a class that spans a set and its mirror set, so
/// a tally of it by sets comes out short.
#[test]
fn a_set_of_handed_pieces_has_its_own_count_and_not_a_share_of_its_mirror_sets() {
    let mut shorthand = Shorthand::new("2x2x4", "tetracubes");
    shorthand.count = Some(Stock::range(0, Some(1)).unwrap());
    let (pool, distinct) = (shorthand.puzzle().unwrap(), Some(Distinct::All));
    let listed = solutions(&pool, distinct).into_iter();
    let listed = tally(listed.map(|one| Vec::from_iter((0..8).filter(|&p| copies(&one, p) > 0))));
    let mut shortfalls = 0;
    for row in table(&pool, "pieces", distinct) {
        let Key::Copies(copies) = &row.key else { panic!("{row:?}") };
        let set = Vec::from_iter(copies.iter().map(|&(piece, _)| piece));
        let alone = Puzzle::new(
            pool.board().clone(),
            set.iter().map(|&piece| pool.pieces()[piece].clone().with_stock(Stock::exactly(1))),
        );
        assert_eq!(row.count, count(&alone.unwrap(), distinct), "{}", row.case);
        shortfalls += usize::from(listed.get(&set).is_none_or(|listed| *listed < row.count));
    }
    assert!(shortfalls > 0);
}

#[test]
fn rows_do_not_depend_on_threads_strategy_or_memory_and_end_when_the_reader_does() {
    let puzzle =
        example("calendar").with_cases([&["Jan", "May"][..], &["1", "2", "3", "9", "20", "31"]]);
    let (model, counting) = (model(&puzzle.unwrap()), Counting::default());
    let rows =
        |settings: Settings| try_table(&model, "cases", counting, &settings.start()).unwrap().0;
    let expected = rows(Settings::default().threads(1));
    assert_eq!(rows(Settings::default().threads(3).strategy(Strategy::Bits)), expected);
    assert_eq!(rows(Settings::default().threads(2).memory(1 << 16)), expected);
    let outcome = model.table(&budget(), &By::Cases, counting, |_| ControlFlow::Break(()));
    assert_eq!(outcome.unwrap().answer, Answer::Solved(1));
}

/// The cube in the shell is locked, and that in the cup is not.
#[test]
fn every_kind_of_row_counts_what_comes_apart_as_its_own_puzzle_does() {
    let puzzle = Puzzle::from_toml(
        r####"board = "3x3x3"
        labels = "A . .\n. . .\n. . B\n\n. . .\n. C .\n. . .\n\n. . .\n. . .\n. . D"
        cases = [["A", "C"], ["A", "B", "D"]]
        pieces = [
            { name = "shell", shape = "###\n###\n###\n\n###\n#.#\n###\n\n###\n###\n###", count = "0..1" },
            { name = "cup", shape = "###\n###\n###\n\n###\n#.#\n###", count = "0..1", cost = 2 },
            { name = "lid", shape = "1x3x3", count = "0..2", cost = 1 },
            { name = "ring", shape = "###\n#.#\n###", count = "0..1" },
            { name = "ell", shape = "###\n###\n##.", count = "0..1" },
            { name = "cube", shape = "1x1x1", count = "0..1" },
        ]"####,
    )
    .unwrap();
    let (mut locked, mut free) = (0, 0);
    for distinct in DISTINCT {
        let counting = Counting::default().distinct(distinct).apart(true);
        let rows = |by| try_table(&model(&puzzle), by, counting, &budget()).unwrap().0;
        let alone = |own: &Puzzle| {
            let levels = model(own).count_apart(&budget(), distinct).unwrap().answer.solved();
            levels.map_or((BigUint::ZERO, None), |levels| (levels.count().into(), levels.highest()))
        };
        for row in ["cases", "pieces", "piece:lid"].into_iter().flat_map(rows) {
            let own = row.puzzle(&puzzle).unwrap();
            assert_eq!((row.count.clone(), row.level), alone(&own), "{}", row.case);
            locked += u32::from(row.count < count(&own, distinct));
            free += u32::from(row.level.is_some());
        }
        let total: BigUint = rows("cost").into_iter().map(|row| row.count).sum();
        assert_eq!(total, alone(&puzzle).0);
        for row in rows("option").into_iter().step_by(7) {
            let Key::Placed(placed) = row.key else { panic!("{row:?}") };
            let given = model(&puzzle).given_pieces(&budget(), &[placed], &[]).unwrap();
            let levels = given.count_apart(&budget(), distinct).unwrap().answer.solved();
            assert_eq!(row.count, levels.map_or(0, |levels| levels.count()).into(), "{}", row.case);
        }
    }
    assert!(locked > 0 && free > 0);
}

/// From anowell/today-puzzle and andrewmk/PuzzleADaySolver.
#[test]
fn the_calendar_has_its_published_counts() {
    let rows = table(&example("calendar"), "cases", None);
    let of = |case| rows.iter().find(|row| row.case == case).unwrap().count.clone();
    assert_eq!(["May 1", "Oct 6", "Jan 20", "Jan 25"].map(of), [57u8, 7, 195, 216].map(Into::into));
    let no_dates = ["Feb 30", "Feb 31", "Apr 31", "Jun 31", "Sep 31", "Nov 31"];
    let dates = Vec::from_iter(rows.iter().filter(|row| !no_dates.contains(&&*row.case)));
    assert_eq!(
        (dates.len(), dates.iter().map(|row| &row.count).sum()),
        (366, BigUint::from(24_405u32))
    );
}

/// From CatchemAL/genius-square.
#[test]
#[ignore = "takes several seconds without optimisation"]
fn the_genius_square_has_its_published_counts_for_a_fraction_of_the_work() {
    let puzzle = example("genius-square");
    let (rows, stats) =
        try_table(&model(&puzzle), "cases", Counting::default(), &budget()).unwrap();
    let mut counts = Vec::from_iter(rows.iter().map(|row| u32::try_from(&row.count).unwrap()));
    counts.sort_unstable();
    let median = (counts[31_103] + counts[31_104]) / 2;
    assert_eq!((counts.len(), counts[0], median, counts[62_207]), (62_208, 11, 1_340, 22_317));
    let mut ticks = 0;
    for row in rows.iter().step_by(499) {
        let alone = model(&row.puzzle(&puzzle).unwrap()).count(&budget(), None).unwrap();
        assert_eq!(alone.count().unwrap(), row.count);
        ticks += 499 * alone.stats.ticks;
    }
    assert!(20 * stats.ticks < ticks, "{} and {ticks}", stats.ticks);
}

/// From deverw/IQpuzzler.
#[test]
#[ignore = "takes several seconds without optimisation"]
fn iq_puzzler_pro_has_its_published_count() {
    let rows = table(&example("iq-puzzler-pro"), "pieces", Some(Distinct::All));
    assert_eq!(Vec::from_iter(rows.into_iter().map(|row| row.count)), [1_082_785u32.into()]);
}
