use polycover_spec::{Puzzle, decode};

const DOMINOES: &str = "\n[[pieces]]\nset = 'dominoes'";

#[track_caller]
fn refused(text: &str, place: &str, cause: &str) {
    let message = Puzzle::from_toml(text).unwrap_err().in_file("p.toml").to_string();
    assert!(message.starts_with(&format!("p.toml:{place}: ")), "{message}");
    assert!(message.contains(cause), "{message}");
}

#[track_caller]
fn top(lines: &str, place: &str, cause: &str) {
    refused(&format!("{lines}{DOMINOES}"), place, cause);
}

#[track_caller]
fn entry(lines: &str, place: &str, cause: &str) {
    refused(&format!("board = '2x2'\n[[pieces]]\n{lines}"), place, cause);
}

#[test]
fn typos_get_the_nearest_word() {
    top("borad = '2x2'", "1:1", "unknown key `borad`; did you mean `board`?");
    top("board = '2x2'\ncolors = 'x'", "2:1", "did you mean `colours`?");
    top("board = '2x2'\nmoves = 'rotat'", "2:9", "did you mean `rotate`?");
    top("board = '2x2'\ngrid = 'balls'", "2:8", "one of: square, cube, hex, triangle");
    entry("set = 'dominoes'\ncuont = 2", "4:1", "did you mean `count`?");
    entry("set = 'dominoes'\nmax_empty = 2", "4:1", "belongs at the top");
}

#[test]
fn a_board_that_was_never_drawn_is_an_error() {
    top("", "1", "there is no board");
    top("board = ''", "1:9", "the board is empty");
    top("board = '...'", "1:9", "the board is empty");
    top("board = []", "1:9", "the board is empty");
    top("board = '0x5'", "1:10", "is empty");
    refused("board = '2x2'", "1", "there are no pieces");
}

#[test]
fn a_fault_in_a_drawing_has_its_own_line_and_column() {
    top("board = \"\"\"\n  ###\n  #x#\n\"\"\"", "3:4", "unexpected `x`");
    top("board = '''\n# # #\n# . #'''", "2:1", "without blanks");
    top("grid = 'square'\nboard = '''\n#\n\n#'''", "5:1", "new layer");
    top("grid = 'hex'\nboard = '''\n# #\n# #'''", "4:1", "hexagons are drawn");
    top("grid = 'triangle'\nboard = '^vv'", "2:12", "take turns");
    top("grid = 'triangle'\nboard = '###'", "2:10", "which way it points");
    entry("shape = '#?'", "3:11", "`?` is for boards");
}

#[test]
fn bad_entries_are_refused() {
    entry("shape = '..'", "3:9", "the shape is empty");
    entry("shape = [[0, 0], [0, 0]]", "3:9", "listed twice");
    entry("shape = [[0, 0, 1]]", "3:10", "[row, column]");
    entry("shape = '#'\ncount = '3..1'", "4:9", "runs backwards");
    entry("shape = '#'\ncount = -1", "4:9", "a count is a number");
    entry("shape = '#'\ncost = 1.5", "4:8", "needs a whole number, not a float");
    entry("shape = '#'\nset = 'soma'\nname = \"\\u001b[2J\"", "5:8", "`\\u{1b}[2J` has a control");
    entry("name = 'x'", "2:1", "needs a `set` or a `shape`");
    entry("set = 'dominoes'\n[[pieces]]\nset = 'soma'", "5:7", "needs the cube grid");
    entry("shape = ", "3:9", "not valid TOML");
    entry("set =\u{a0}'soma'", "3:6", "no-break space");
    entry("set = “soma”", "3:7", "curly quote");
}

#[test]
fn what_is_laid_over_a_board_must_fit_it() {
    top("board = '1x2'\ncolours = 'bwb'", "2:14", "lies on no cell");
    top("board = '2x2'\ncolours = 'bw'", "2:11", "marks 2 of 4 cells");
    top("board = '1x2'\ncolours = 'red blue'", "2:12", "one letter or digit");
}

#[test]
fn a_pin_must_be_a_legal_placement_in_stock() {
    top("board = '1x5'\npinned = 'DD.DD'", "2:11", "its count is only 1");
    top("board = '1x5'\npinned = 'D.D..'", "2:11", "not its shape");
    top("board = '1x5'\npinned = '.DDD.'", "2:12", "it has 2 cells, not 3");
    top("board = '2x1'\nmoves = 'fixed'\npinned = '''\nD\nD'''", "4:1", "does not let it lie so");
    entry("shape = '#'\n[[pinned]]\npiece = 'A'\ncells = [[2, 0]]", "4:1", "[2, 0] is not a cell");
}

#[test]
fn a_newer_version_is_refused_before_its_keys_are() {
    top("version = 3\nnovelty = 1", "1:11", "needs a newer Polycover");
}

#[test]
fn sizes_past_the_limits_are_refused() {
    top("board = '99999999999999999999x99999x99999'", "1:10", "the limit is 10000000");
    top("board = [[9000000, 9000000]]", "1:9", "the limit is 10000000");
    top("board = [[0, 9223372036854775807]]", "1:10", "past the limit");
    entry(&"shape = [[0, 0], [2500, 2500]]\n[[pieces]]\n".repeat(2), "4:1", "pieces are too large");
    refused(&format!("board = {}", "[".repeat(100_000)), "1:89", "not valid TOML");
}

#[test]
fn what_is_not_text_is_refused_with_its_line() {
    assert_eq!(decode(b"a\nb\n\xff").unwrap_err().line(), Some(3));
    assert_eq!(decode(b"a\r\n\0").unwrap_err().line(), Some(2));
    assert_eq!(decode(b"\xff\xfea\0\n\0\0\xd8").unwrap_err().line(), Some(2));
}
