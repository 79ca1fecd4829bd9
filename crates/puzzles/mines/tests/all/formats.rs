use polycover_mines::{Cell, Position};

#[track_caller]
fn read(text: &str) -> Position {
    Position::read(text).unwrap()
}

#[test]
fn every_spelling_reads_alike() {
    let ours = read("01F?\n012?\n");
    let second = [Cell::Clue(0), Cell::Clue(1), Cell::Clue(2), Cell::Covered];
    assert_eq!((ours.rows().nth(1), ours.total()), (Some(&second[..]), None));
    for text in [
        "\r\n  01F?  \r\n\r\n  012?",
        "-1*?\n-12?\n",
        "    .1*x\n    .12x\n",
        "01*x 012x",
        ". 1 * #\n0 1 2 #\n",
        "01F.\n012.\n",
        "[[0, 1, 11, 10], [0, 1, 2, 10]]",
        "[\n  [0, 1, 11, 10],\n  [\n0,\n1, 2, 10],\n]\n",
        "[[ 0  1 11 10]\n [ 0  1  2 10]]",
        "[[0.0, 1.0, 11.0, 10.0], [0. 1. 2. 10.]]",
        "[['0', '1', 'F', '.'], [\"0\", 1, 2, \".\"]]",
        "0,1,11,10\n0,1,2,10\n",
        "\"0\";\"1\";\"F\";\"?\"\n;;;\n0.0;1.0;2.0;?;\n",
        "0 1 11 18\n0 1 2 10\n",
    ] {
        assert_eq!(read(text), ours, "{text}");
    }
    for text in [
        "4x2x3\n01FH\n012?\n",
        "4x2x3\n01FH\n012H\nMSG:a hard guess\n",
        "4x2x3\r\n01Mh\r\n012m\r\nGame created by Minesweeper Coach vsn 1.04\r\nSeed = 7\r\n",
    ] {
        assert_eq!(read(text), ours.clone().with_total(3), "{text}");
    }
}

#[test]
fn a_first_row_that_looks_like_a_header_may_be_a_row() {
    assert_eq!(read("1x2x1\nxxxxx\n"), read("1?2?1\n?????\n"));
    assert_eq!(read("1x2x1\n"), read("1?2?1\n"));
    assert_eq!(read("1x2x1\nH\nH\n"), read("?\n?\n").with_total(1));
}

#[test]
fn twelve_is_safe_in_a_list_and_two_clues_in_a_row() {
    assert_eq!(read("[[12, 1]]").rows().next().unwrap(), [Cell::Safe, Cell::Clue(1)]);
    assert_eq!(read("12\n??").rows().next().unwrap(), [Cell::Clue(1), Cell::Clue(2)]);
}

#[test]
fn flags_can_be_distrusted() {
    assert_eq!(read("F1F").without_flags(), read("?1?"));
}

#[test]
fn bad_boards_name_their_line_and_cause() {
    for (text, line, cause) in [
        (" \n", 1, "no cells"),
        ("[]", 1, "no cells"),
        ("???\n\n??\n", 3, "this row has 2 cells, but the first has 3"),
        ("??\n?9\n", 2, "\"9\" is no cell"),
        ("??\n?é\n", 2, "\"é\" is no cell"),
        ("-1?\n-1!\n", 2, "lost game"),
        ("# 1\n*2 #\n", 2, "one mine at most"),
        ("1 ? ?\n1 x ?\n", 2, "both `?` and `x` would mean a covered cell"),
        ("1,,?\n,1,?\n", 1, "a cell is empty"),
        ("1,?,?\n1,NaN,?\n", 2, "\"NaN\" is no cell"),
        ("#1\n1?\n", 2, "both `#` and `?`"),
        ("10 1\n15 10\n", 2, "`15` is how ms-toollib marks a lost game"),
        ("10 10\n10 25\n", 2, "\"25\" is no cell"),
        ("x1\n*.\n", 2, "touches a flag"),
        ("3x2x1\nHHH\n", 1, "width 3 and height 2, but the board's height is 1"),
        ("??\n?\n", 2, "this row has 1 cell, but"),
        ("2x3x1\nHHH\nHHH\n", 2, "this row has 3 cells"),
        ("[[1, 10],\n[1, 13]]", 2, "\"13\" is no cell"),
        ("[[1, 10], []]", 1, "a row has no cells"),
        ("[1, 10]", 1, "one list of rows"),
        ("[[[1]]]", 1, "one list of rows"),
        ("[[1]] [[1]]", 1, "one list of rows"),
        ("[[1, 10]", 1, "`]` is missing"),
        (&"?".repeat(Position::MAX_CELLS + 1), 1, "too large"),
    ] {
        let error = Position::read(text).unwrap_err().to_string();
        assert!(
            error.contains(&format!("line {line}")) && error.contains(cause),
            "{text:.20}: {error}"
        );
    }
}
