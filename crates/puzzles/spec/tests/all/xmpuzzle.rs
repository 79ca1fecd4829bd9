//! Writing BurrTools files.

use polycover_spec::{BurrTools, Cell, Move, Placed, Plan, Puzzle, Solution};

/// A `/` stands for a line break in a drawing.
fn puzzle(text: &str) -> Puzzle {
    Puzzle::from_toml(&text.replace('\'', "'''").replace('/', "\n")).unwrap()
}

fn read_back(puzzle: &Puzzle) -> Puzzle {
    BurrTools::read(puzzle.to_xmpuzzle(&[]).unwrap().as_bytes()).unwrap().puzzle(1).unwrap()
}

#[test]
fn a_file_keeps_names_colours_ranges_groups_and_the_cap() {
    let own = puzzle(
        r#"title = 'a <b> & "c"'
        board = '##?/###'
        grid = 'cube'
        colours = '12./..1'
        pairs = [['1', '2'], ['2', '2']]
        max_empty = 0
        pieces = [
            { name = '<L>', shape = '##/#.', colours = '1./2.', groups = 3 },
            { name = "it\u0027s", shape = '#', count = '1..4', groups = [[1, 2], [2, 1]] },
        ]"#,
    );
    assert_eq!(read_back(&own), own);
}

#[test]
fn a_solid_keeps_its_hand() {
    // BurrTools' first layer is on top, and ours at the bottom.
    let screw = puzzle("board = '2x2x2'\npieces = [{ shape = '##/#.//../#.' }]");
    let once = read_back(&screw);
    assert_eq!(once.pieces()[0].shape().to_string(), "..\n#.\n\n##\n#.\n");
    assert_eq!(read_back(&once), once);
}

#[test]
fn a_solution_and_its_plan_are_saved_as_burrtools_saves_them() {
    let text = "board = '2x3'\ngrid = 'cube'\n\
                pieces = [{ shape = '##/#.' }, { shape = '##' }, { shape = '#', count = '1..2' }]";
    let cells = |cells: &[(i32, i32)]| {
        Vec::from_iter(cells.iter().map(|&(row, column)| Cell::flat(row, column)))
    };
    let pieces = [&[(0, 0), (0, 1), (1, 0)][..], &[(0, 2), (1, 2)], &[(1, 1)]];
    let solution = Solution::new((0..3).map(|piece| Placed::new(piece, cells(pieces[piece]))));
    let plan = Plan::new([1, 2].map(|piece| Move::new([piece], Cell::flat(0, 1), true)));
    let file = puzzle(text).with_top_first(true).to_xmpuzzle(&[(solution, Some(plan))]).unwrap();
    let saved: String = file.split_once("<solution>").unwrap().1.lines().map(str::trim).collect();
    let expected = "<assembly>0 0 0 0 2 0 0 16 1 1 0 0 x</assembly>\
        <separation><pieces count=\"3\">0 1 2</pieces>\
        <state><dx>0 2 1</dx><dy>0 0 1</dy><dz>0 0 0</dz></state>\
        <state><dx>0 20002 1</dx><dy>0 0 1</dy><dz>0 0 0</dz></state>\
        <separation type=\"left\"><pieces count=\"2\">0 2</pieces>\
        <state><dx>0 1</dx><dy>0 1</dy><dz>0 0</dz></state>\
        <state><dx>0 20001</dx><dy>0 1</dy><dz>0 0</dz></state>\
        </separation></separation></solution>";
    assert!(saved.starts_with(expected), "{saved}");
}

#[test]
fn what_burrtools_would_count_differently_is_refused() {
    for (keys, piece, cause) in [
        ("grid = 'hex'", "shape = '#'", "the hex grid"),
        ("wrap = 'rows'", "shape = '#'", "a board that wraps"),
        ("rules = ['fault-free']", "shape = '#'", "rules"),
        ("moves = 'rotate'", "shape = '.##/##.'", "moves = \"rotate\" for piece `A`"),
        ("optional = 'all'\nmax_empty = 1", "shape = '#'", "a cap on empty cells"),
    ] {
        let own = puzzle(&format!("board = '3x4'\n{keys}\npieces = [{{ {piece} }}]"));
        let error = own.to_xmpuzzle(&[]).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
