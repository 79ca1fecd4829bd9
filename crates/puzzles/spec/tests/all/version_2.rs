//! Trays, wrapping, rules, clues, cases and groups in a puzzle file.

use polycover_spec::{Board, Cell, Grid, Puzzle, Rule, Stock, Wrap};

const VERSION_2: &str = include_str!("version-2.toml");

fn read(top: &str) -> Result<Puzzle, polycover_spec::Error> {
    Puzzle::from_toml(&format!(
        "{top}\n[[pieces]]\nname = 'D'\nshape = [[0, 0], [0, 1]]\ncount = 'any'"
    ))
}

#[track_caller]
fn refused(top: &str, place: (usize, usize), cause: &str) {
    let error = read(top).unwrap_err();
    assert!(error.cause().contains(cause), "{error}");
    assert_eq!(error.line().zip(error.column()), Some(place), "{error}");
}

#[test]
fn a_version_2_file_is_read_and_written_again_unchanged() {
    let puzzle = Puzzle::from_toml(VERSION_2).unwrap();
    let board = puzzle.board();
    assert_eq!(board.to_string(), "##.###.\n##.#?##\n");
    assert_eq!((board.wrap(), board.trays()[1].origin()), (Some(Wrap::Columns), Cell::flat(0, 3)));
    assert_eq!(puzzle.cases(), [vec!["a", "b"], vec!["c"]]);
    assert_eq!(puzzle.rules(), Rule::ALL);
    assert_eq!((puzzle.must_touch(), puzzle.must_not_touch()), (&[(1, 0)][..], &[(0, 0)][..]));
    assert_eq!(puzzle.pieces()[0].groups(), [(1, None), (2, Some(3))]);
    assert_eq!(puzzle.clues(), [(Cell::flat(0, 0), 0), (Cell::flat(1, 4), 0)]);
    assert_eq!(puzzle.to_toml(), VERSION_2);
}

#[test]
fn each_new_key_alone_makes_version_2() {
    let version = |top: &str| read(top).unwrap().to_toml().lines().next().unwrap().to_owned();
    for top in ["board = '1x2'\nrules = []\ncases = []", "boards = ['1x2']"] {
        assert_eq!(version(top), "version = 1");
    }
    assert_eq!(version("boards = ['1x2', '1x2']"), "version = 2");
    let keys = ["wrap = 'rows'", "rules = 'touch-edge'", "clues = 'D.'", "cases = [[1]]"];
    for key in
        keys.into_iter().chain(["must_touch = [['D', 'D']]", "must_not_touch = [['D', 'D']]"])
    {
        assert_eq!(
            version(&format!("board = '1x2'\nlabels = '12'\n{key}")),
            "version = 2",
            "{key}"
        );
    }
}

#[test]
fn steps_go_round_a_tray_and_never_leave_it() {
    let puzzle = read("boards = ['2x3', '1x2']\nwrap = 'columns'").unwrap();
    let step = |column, by| puzzle.board().step(Cell::flat(0, column), Cell::flat(0, by));
    assert_eq!([step(2, 1), step(2, 2), step(4, -1)], [0, 1, 5].map(|c| Some(Cell::flat(0, c))));
    let apart = read("boards = ['2x3', '1x2']").unwrap();
    assert_eq!(apart.board().step(Cell::flat(0, 2), Cell::flat(0, 2)), None);
}

#[test]
fn a_margin_counts_in_a_wrap_and_is_written() {
    let board = Board::parse(Grid::Square, "##").unwrap().with_size(Cell::new(1, 2, 3)).unwrap();
    let puzzle =
        read("board = '1x2'").unwrap().with_board(board.with_wrap(Wrap::Both).unwrap()).unwrap();
    assert_eq!(puzzle.board().step(Cell::flat(0, 1), Cell::flat(0, 1)), None);
    assert_eq!(Puzzle::from_toml(&puzzle.to_toml()), Ok(puzzle));
}

#[test]
fn drawn_pins_join_across_a_seam() {
    let puzzle = read("board = '1x6'\nwrap = 'columns'\npinned = 'D.DD.D'").unwrap();
    assert_eq!(puzzle.pinned()[0].cells, [Cell::flat(0, 0), Cell::flat(0, 5)]);
    assert!(puzzle.with_stocks([Stock::exactly(1)]).is_err());
}

#[test]
fn cases_are_spelled_as_on_the_board() {
    let puzzle = read("board = '1x3'\nlabels = 'May Jun 1'\ncases = [['may', 'MAY', 'Jun'], [1]]");
    assert_eq!(puzzle.unwrap().cases(), [vec!["May", "Jun"], vec!["1"]]);
}

#[test]
fn a_rule_that_has_no_meaning_is_refused_by_name() {
    let rule =
        |grid, rule| format!("grid = '{grid}'\nboard = '2x2'\nrules = ['touch-edge', '{rule}']");
    refused(
        &rule("hex", "no-crossroads"),
        (3, 24),
        "`no-crossroads` has no meaning on the hex grid",
    );
    refused(&rule("cube", "no-crossroads"), (3, 24), "`no-crossroads` has no meaning on the cube");
    refused(&rule("hex", "fault-free"), (3, 24), "`fault-free` has no meaning on the hex grid");
    refused(&rule("square", "faultfree"), (3, 24), "did you mean `fault-free`?");
    refused("board = '2x2'\nwrap = 'both'\nrules = ['touch-edge']", (3, 10), "with no edge");
}

#[test]
fn bad_values_are_blamed_where_they_stand() {
    refused("board = '2x2'\nboards = ['2x2']", (2, 10), "not both");
    refused("boards = []", (1, 10), "there is no tray");
    refused("boards = ['2x2', '2y2']", (1, 19), "not a size");
    refused("boards = ['1x4000', '4000x1']", (1, 10), "too large");
    let large = Puzzle::from_toml("board = '9x9'\nwrap = 'rows'\npieces = [{ shape = '40x40' }]");
    assert!(large.unwrap_err().to_string().starts_with("line 2, column 8: piece `A` is too large"));
    refused("board = '2x2'\nwrap = 'column'", (2, 8), "did you mean `columns`?");
    refused(
        "grid = 'hex'\nboard = [[0, 0], [1, 0], [1, 1]]\nwrap = 'rows'",
        (3, 8),
        "equally long",
    );
    refused("grid = 'triangle'\nboard = 'v^v'\nwrap = 'columns'", (3, 8), "an even length");
    refused("board = '2x2'\nmust_touch = [['D', 'E']]", (2, 21), "unknown piece `E`");
    refused("board = '2x2'\nmust_not_touch = [['D']]", (2, 19), "`must_not_touch` needs pairs");
    refused("board = '1x2'\nclues = '.E'", (2, 11), "unknown piece `E`");
    refused("board = '1x2'\nclues = [{ piece = 'D', cells = [[0, 2]] }]", (2, 10), "not a cell");
    refused("board = '1x2'\nlabels = 'ab'\ncases = [['a', 'z']]", (3, 16), "unknown label `z`");
    refused("board = '1x2'\nlabels = 'ab'\ncases = [[]]", (3, 9), "at least one label");
    refused("boards = ['1x1', '1x1']\npinned = 'D.D'", (2, 11), "not its shape");
}

#[test]
fn a_clue_may_not_contradict_a_pin_or_another_clue() {
    let puzzle = Puzzle::from_toml(VERSION_2).unwrap();
    for clue in [(Cell::flat(0, 0), 1), (Cell::flat(1, 3), 0)] {
        let error = puzzle.clone().with_clues([clue]).unwrap_err();
        assert!(error.cause().contains("cannot belong to both"), "{error}");
    }
    assert!(puzzle.close(["a"]).unwrap_err().cause().contains("the clue for piece `dot`"));
}
