//! Reading each format through the one door.

mod matrix;

use polycover_input::{Input, read};

const PUZZLE: &str = "# Two dominoes\nboard = '2x2'\n[[pieces]]\nset = 'dominoes'\ncount = 2\n";

fn is_puzzle(bytes: &[u8], name: Option<&str>) -> bool {
    matches!(read(bytes, name, None).unwrap().input, Input::Puzzle(_))
}

fn refusal(text: &str, name: &str) -> String {
    read(text.as_bytes(), Some(name), None).unwrap_err().to_string()
}

fn utf16(text: &str) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn content_decides_when_the_name_does_not() {
    for name in [None, Some("puzzle.txt")] {
        assert!(is_puzzle(PUZZLE.as_bytes(), name));
        assert!(is_puzzle(&utf16(PUZZLE), name));
        assert!(!is_puzzle(&utf16("a b\r\na b\r\n"), name));
        for problem in [
            "# b\n# b\n",
            "x=1 y=2\nx=1 y=2\n",
            "[1] <a>\n[1] <a>",
            "board\nboard",
            "moves=2 p\np\nmoves=2",
            "<!p q\nq",
        ] {
            assert!(!is_puzzle(problem.as_bytes(), name), "{problem:?}");
        }
    }
}

#[test]
fn the_name_decides_first() {
    assert!(!is_puzzle(b"board = 1\nboard = 1", Some("odd.DLX")));
    assert!(refusal("a b\na b", "odd.toml").starts_with("odd.toml:1:"));
}

#[test]
fn a_broken_puzzle_is_not_mistaken_for_knuths_format() {
    assert!(refusal("bord = \"2x2\"", "typo").contains("did you mean `board`"));
    assert!(refusal("board = 2x2", "bare").contains("bare:1:"));
    assert!(refusal("[[pieces]]\nset = 'dominoes'", "half").contains("no board"));
    assert!(refusal(&format!("```toml\n{PUZZLE}```"), "pasted").contains("not valid TOML"));
    assert!(refusal("###\n###\n", "drawing").contains("drawing alone"));
    assert_eq!(refusal(" \n", "blank"), "blank: the file is empty");
}

#[test]
fn only_burrtools_files_have_further_problems() {
    assert!(read(PUZZLE.as_bytes(), None, Some(1)).is_ok());
    assert!(read(PUZZLE.as_bytes(), None, Some(2)).is_err());
}

#[test]
fn many_warnings_are_counted_rather_than_listed() {
    let text = format!("a | x\na\n{}", "x\n".repeat(100));
    let warnings = read(text.as_bytes(), Some("f.dlx"), None).unwrap().warnings;
    assert_eq!(warnings[0], "f.dlx:3: option 2 has no primary item, so it is never used");
    assert_eq!(warnings[5..], ["f.dlx: 95 more like these"]);
}

#[test]
fn names_cannot_steer_the_terminal() {
    let cover = read(b"a\x1b[2J\na\x1b[2J", None, None).unwrap().input.cover().unwrap();
    assert_eq!(cover.text(&[dlx::OptionId::new(0)]), "1: a\\u{1b}[2J\n");
}

#[test]
fn a_burrtools_piece_with_variable_voxels_gets_a_warning() {
    let file = r#"<puzzle version="2"><shapes><voxel x="1" y="1" z="1">#</voxel>
        <voxel x="1" y="2" z="1" name="peg">+#</voxel><voxel x="1" y="1" z="1">+</voxel></shapes>
        <problems><problem><shapes><shape id="PIECE"/></shapes><result id="2"/></problem></problems>
        </puzzle>"#;
    let warnings = |id| read(file.replace("PIECE", id).as_bytes(), None, None).unwrap().warnings;
    assert!(warnings("1")[0].starts_with("line 2, column 9: piece `peg` has variable voxels"));
    assert!(warnings("0").is_empty());
}
