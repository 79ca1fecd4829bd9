//! Matrices of 0s and 1s.

use polycover_input::{Input, read};

/// Each option as its number and its items, and then the warnings.
fn options(text: &str, name: &str) -> (Vec<String>, Vec<String>) {
    let loaded = read(text.as_bytes(), Some(name), None).unwrap_or_else(|e| panic!("{text}\n{e}"));
    let Input::Dlx(file) = loaded.input else { panic!("{text} is no puzzle") };
    let line = |option| format!("{}: {}", file.number(option), file.describe(option));
    (file.problem().options().map(line).collect(), loaded.warnings)
}

#[track_caller]
fn reads_as(texts: &[&str], expected: &[&str]) {
    for text in texts {
        for name in ["m.csv", "m.txt"] {
            let (options, warnings) = options(text, name);
            assert_eq!(options, expected, "{name}: {text}");
            assert!(warnings.is_empty(), "{name}: {text}: {warnings:?}");
        }
    }
}

#[test]
fn rows_read_alike_however_they_are_written() {
    let texts = [
        "1,0,1\n0,1,0\n1,1,0\n",
        "\u{feff}1; 0; 1;\r\n;;;\r\n0; 1; 0;\r\n1; 1; 0;",
        "1\t0\t1\n0\t1\t0\n1\t1\t0",
        "  1 0 1\n\n  0  1  0\n# note\n  1 1 0\n",
        "101\n010\n110\n",
        "3 3\n1 0 1\n0 1 0\n1 1 0\n",
        "Shifts\n\n1,0,1\n0,1,0\n1,1,0\n",
        "# my own shifts\n1 0 1\n0 1 0\n1 1 0\n",
        ",,,\n,1,0,1\n,0,1,0\n,1,1,0\n",
        "1,,1\n,1,\n1,1\n",
        "\"1\",\"0\",\"1\"\nFALSE,TRUE,false\n1E+00,1.000000e+00,0.0\n",
        "1,0;0,0;1,0\n0,0;1,0;0,0\n1,0;1,0;0,0\n",
        "[[1, 0, 1], [0, 1, 0],\n [1,\n1, 0]]",
        "[[1. 0. 1.]\n [0. 1. 0.]\n [1. 1. 0.]]",
        "A,1,0,1\nB,0,1,0\nC,1,1,0\n",
        "A: 101\nB: 010\nC: 110\n",
    ];
    reads_as(&texts, &["1: c1 c3", "2: c2", "3: c1 c2"]);
}

#[test]
fn a_header_names_the_items_and_labels_are_passed_over() {
    let texts = [
        "p,q,r\n1,0,1\n0,1,0\n1,1,0\n",
        "p q r\n1 0 1\n0 1 0\n1 1 0\n",
        "pqr\n101\n010\n110\n",
        "sep=;\nShifts;;\n;;\np;q;r\n1;0;1\n0;1;0\n1;1;0\n",
        "p,q,r\n1,,1\n,1\n1,1,\n",
        ",p,q,r\n0,1,0,1\n1,0,1,0\n2,1,1,0\n",
        "#,p,q,r\n1,1,0,1\n2,0,1,0\n3,1,1,0\n",
        "who,p,q,r\n\"Day, early\",1,0,1\nLate,0,1,0\n#3,1,1,0\n",
        "\"p\" \"q\" \"r\"\n\"1\" 1 0 1\n\"2\" 0 1 0\n\"3\" 1 1 0\n",
        "   p q r\nA  1 0 1\nB  0 1 0\nC  1 1 0\n",
        "| p | q | r |\n|---|---|---|\n| 1 | 0 | 1 |\n| 0 | 1 | 0 |\n| 1 | 1 | 0 |\n",
    ];
    reads_as(&texts, &["1: p r", "2: q", "3: p q"]);
    reads_as(&["0,1,2\n1,0,1\n0,1,0", ",0,1,2\n0,1,0,1\n1,0,1,0"], &["1: 0 2", "2: 1"]);
    reads_as(&["Mon 9:00,a|b\n1,1"], &["1: Mon_9_00 a_b"]);
}

#[test]
fn an_empty_row_keeps_its_number_and_an_empty_column_is_pointed_out() {
    let (options, warnings) = options("p,q\n0,0\n\n0,0\n1,0\n", "m.csv");
    assert_eq!(options, ["3: p"]);
    assert_eq!(warnings[0], "m.csv:1: item `q` must be covered, but no option has it");
    assert_eq!(warnings[2], "m.csv:4: option 2 has no primary item, so it is never used");
}

#[test]
fn a_slip_never_makes_a_row_a_header_or_a_column_labels() {
    for (text, complaint) in [
        ("1,2,0\n0,1,1", ":1: column 2: `2` is not 0 or 1"),
        ("1,O,0\n0,1,1", ":1: column 2: `O` is not 0 or 1"),
        ("1O0\n011\n101", ":1: the header has a length of 1"),
        ("1,0,1\nl,1,0", ":2: column 1: `l` is not 0 or 1"),
        ("cost,p,q\n5,1,0\n7,0,1", ":2: column 1: `5` is not 0 or 1"),
        ("1 0 1\n\n0 1\n1 1 0", ":3: this row has a length of 2, but the first has 3"),
        ("p,q,r\n1,0,1\n\n0,1,0,1", ":4: this row has a length of 4"),
        ("1,0,1\n,1,0", ":2: column 1: the cell is empty"),
        ("p,q\n1,0,1\n1,1,0", ":1: the header has a length of 2, but the rows have 3"),
        (",q,r\n1,0,1\n1,1,0", ":1: column 1 has no name"),
        ("p,q,p\n1,0,1", ":1: the header has `p` twice"),
        ("2 3\n1 0 1\n0 1 0\n1 1 0", ":1: the header has a length of 2"),
        ("[[1, 0],\n ...,\n [0, 1]]", ":2: expected a list for each row"),
        ("[[1, 0],\n [0, 1],", ":2: a `]` is missing"),
        ("p,q\nx,\n,x", ": there is no row of 0s and 1s"),
    ] {
        let error = read(text.as_bytes(), Some("m.csv"), None).unwrap_err().to_string();
        assert!(error.starts_with(&format!("m.csv{complaint}")), "{text}: {error}");
    }
}

#[test]
fn the_complaint_is_that_of_the_format_that_was_meant() {
    for (text, complaint) in [
        ("1 0 1\n0 2 1", "`2` is not 0 or 1"),
        ("101\n010\n11", "this row has a length of 2"),
        ("1 2 3\n1\n4", "`4` is not on the line of items"),
        ("00 01 10\n00 01\n10 11", "`11` is not on the line of items"),
        ("p p\np", "`p` is listed twice"),
    ] {
        let error = read(text.as_bytes(), None, None).unwrap_err();
        assert!(error.cause().contains(complaint), "{text}: {error}");
    }
}

#[test]
fn the_name_decides_for_a_file_that_is_both() {
    let both = "0 1\n1 0\n";
    assert_eq!(options(both, "m.dlx"), (vec!["1: 1 0".into()], vec![]));
    assert_eq!(options(both, "m.csv"), (vec!["1: c2".into(), "2: c1".into()], vec![]));
    let (options, warnings) = options(both, "m.txt");
    assert_eq!(options, ["1: 1 0"]);
    assert!(warnings[0].contains("if it is a 0/1 matrix, name it .csv"));
}

#[test]
fn a_misnamed_file_is_read_all_the_same() {
    assert_eq!(options("p q\nq p\n", "m.csv").0, ["1: q p"]);
    let (options, warnings) = options("1 1 0\n0 0 1\n", "m.dlx");
    assert_eq!(options, ["1: c1 c2", "2: c3"]);
    assert!(warnings[0].contains("read as a 0/1 matrix"));
}
