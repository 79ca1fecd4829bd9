use std::io::Write;

use polycover_spec::{Board, BurrTools, Grid, Moves, Puzzle, Shape, Stock, limits};

const FILE: &str = r#"<?xml version="1.0"?>
<puzzle version="2">
 <gridType type="0"/>
 <shapes>
  <voxel x="3" y="1" z="2" type="0">#12+3_##_</voxel>
  <voxel x="3" y="1" z="1" type="0" name="a &amp; b">+#1#</voxel>
 </shapes>
 <problems>
  <problem name="one" maxHoles="1">
   <shapes><shape id="1" min="0" max="2" group="1"/></shapes>
   <result id="0"/>
   <bitmap><pair piece="0" result="11"/></bitmap>
   <solutions><solution><pieces count="1">0</pieces></solution></solutions>
  </problem>
  <problem><shapes/><result id="4294967295"/></problem>
 </problems>
 <comment>COMMENT</comment>
</puzzle>"#;

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn first(bytes: &[u8]) -> Result<Puzzle, String> {
    BurrTools::read(bytes).and_then(|file| file.puzzle(1)).map_err(|error| error.to_string())
}

#[test]
fn a_problem_becomes_the_puzzle_that_says_the_same() {
    let same = "title = 'one'\nboard = '''\n#?.\n\n##.'''\ncolours = '''\nc3\n\n..'''
        pairs = [[1, 'c']]\nmax_empty = 1
        [[pieces]]\nname = 'a & b'\nshape = '##'\ncolours = '1.'\ncount = '0..2'\ngroups = 1";
    assert_eq!(first(FILE.as_bytes()), Ok(Puzzle::from_toml(same).unwrap()));
}

#[test]
fn gzip_and_latin_1_change_nothing() {
    let mut latin = FILE.as_bytes().to_vec();
    latin[FILE.find("COMMENT").unwrap()] = 0xf6;
    assert_eq!(first(&gzip(&latin)), first(FILE.as_bytes()));
}

#[test]
fn what_is_not_modelled_or_is_damaged_is_named_with_its_line() {
    for (from, to, line, cause) in [
        (r#"gridType type="0""#, r#"gridType type="2""#, 5, "no voxel at x = 1, y = 0, z = 0"),
        (r#"gridType type="0""#, r#"gridType type="7""#, 3, "unknown grid type 7"),
        (r#"version="2""#, r#"version="3""#, 2, "version 3"),
        ("_##_", "_##", 5, "5 marks for a box of 6"),
        ("_##_", "_# #_", 5, "unexpected ` `"),
        ("#12+3_##_", "______", 5, "the result shape has no voxels"),
        ("+#1#", "+++", 6, "no solid voxel"),
        ("#12", "#64", 5, "63 colours"),
        (r#"y="1" z="2""#, r#"y="99999" z="99999""#, 5, "too large"),
        (r#"y="1" z="2""#, r#"y="0" z="2""#, 5, "6 marks for a box of 0"),
        (r#"shape id="1""#, r#"shape id="2""#, 10, "no shape with id 2"),
        (r#"min="0""#, r#"min="3""#, 10, "runs backwards"),
        ("</puzzle>", "", 18, "ends before"),
    ] {
        let message = first(FILE.replace(from, to).as_bytes()).unwrap_err();
        assert!(
            message.starts_with(&format!("line {line},")) && message.contains(cause),
            "{message}"
        );
    }
}

#[test]
fn a_problem_must_exist_and_have_a_board() {
    let file = BurrTools::read(FILE.as_bytes()).unwrap();
    assert_eq!(file.problem_count(), 2);
    assert!(file.puzzle(2).unwrap_err().cause().contains("no result shape"));
    assert!([0, 3].iter().all(|&n| file.puzzle(n).unwrap_err().cause().contains("has 2")));
}

#[test]
fn gzip_that_is_cut_short_or_unpacks_past_the_limit_is_refused() {
    let packed = gzip(FILE.as_bytes());
    assert!(first(&packed[..packed.len() / 2]).unwrap_err().contains("damaged"));
    assert!(first(&gzip(&vec![b' '; limits::FILE_BYTES + 1])).unwrap_err().contains("16 MiB"));
}

#[test]
fn half_a_range_is_one_copy_as_in_burrtools() {
    let solid = FILE.replace("+#1#", "_#1#");
    for half in [r#"min="0""#, r#"max="2""#] {
        let file = BurrTools::read(solid.replace(half, "").as_bytes()).unwrap();
        assert_eq!(file.puzzle(1).unwrap().pieces()[0].stock(), Stock::exactly(1));
        let lines: Vec<_> = file.warnings(1).iter().map(|warning| warning.line()).collect();
        assert_eq!(lines, [Some(10)]);
    }
    assert_eq!(BurrTools::read(solid.as_bytes()).unwrap().warnings(1), []);
}

/// A file whose one shape is both the result and the piece, with `entry` inside the piece's entry.
fn one_shape(grid: u8, [x, y, z]: [u8; 3], marks: &str, entry: &str) -> BurrTools {
    let file = format!(
        r#"<puzzle version="2"><gridType type="{grid}"/>
        <shapes><voxel x="{x}" y="{y}" z="{z}" type="0">{marks}</voxel></shapes>
        <problems><problem><shapes><shape id="0" {entry}</shape></shapes><result id="0"/></problem>
        </problems></puzzle>"#
    );
    BurrTools::read(file.as_bytes()).unwrap()
}

#[test]
fn every_grid_is_read() {
    for (number, size, marks, grid, same) in [
        (1, [3, 1, 2], "###_#_", Grid::Prism, "v^v\n\n.^"),
        (2, [2, 2, 2], "#__#_##_", Grid::Sphere, "tetrahedron 2"),
        (2, [3, 3, 2], "____#_____#_#_#_#_", Grid::Sphere, "pyramid 2"),
        (3, [4, 3, 1], "______#__#_#", Grid::Rhombic, ".\n..#\n.#.#"),
        (4, [3, 3, 3], "__#___#______#____#_______#", Grid::TetraOcta, "1x1x1"),
    ] {
        let file = one_shape(number, size, marks, ">");
        let (puzzle, same) = (file.puzzle(1).unwrap(), Board::parse(grid, same).unwrap());
        let form = |cells: &[_]| Shape::new(grid, cells.to_vec()).unwrap().canonical(Moves::Rotate);
        assert_eq!(form(puzzle.board().cells()), form(same.cells()));
        assert_eq!(puzzle.pieces()[0].shape().canonical(Moves::Rotate), form(same.cells()));
        assert_eq!(Puzzle::from_toml(&puzzle.to_toml()).as_ref(), Ok(&puzzle));
        assert!(puzzle.is_top_first() && file.warnings(1).is_empty());
    }
}

#[test]
fn spheres_that_do_not_touch_get_a_warning() {
    let warnings = one_shape(2, [3, 1, 1], "#_#", ">").warnings(1);
    assert!(matches!(&warnings[..], [only] if only.cause().contains("do not all touch")));
}

#[test]
fn groups_are_for_every_copy_or_for_some() {
    let groups = |entry: &str| {
        one_shape(0, [1, 1, 1], "#", entry).puzzle(1).unwrap().pieces()[0].groups().to_vec()
    };
    let some = r#"<group group="2" count="1"/><group group="1" count="3"/>"#;
    assert_eq!(groups(&format!(r#"count="4">{some}"#)), [(1, Some(3)), (2, Some(1))]);
    assert_eq!(groups(&format!(r#"group="5">{some}"#)), [(5, None)]);
    assert_eq!(groups(r#"group="0">"#), []);
}
