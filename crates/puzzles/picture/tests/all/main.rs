//! Pictures, read back as XML and as pixels.

use polycover_picture::Picture;
use polycover_spec::{Board, Cell, Grid, Piece, Placed, Puzzle, Shape, Shorthand, Solution};
use quick_xml::events::Event;
use tiny_skia::Pixmap;

/// The content of each text element of a document, which must be well formed.
fn texts(svg: &str) -> Vec<String> {
    let (mut reader, mut found) = (quick_xml::Reader::from_str(svg), Vec::new());
    loop {
        match reader.read_event().unwrap() {
            Event::Start(element) if element.name().as_ref() == "text" => {
                let raw = reader.read_text(element.name()).unwrap();
                found.push(quick_xml::escape::unescape(&raw).unwrap().into_owned());
            }
            Event::Start(element) | Event::Empty(element) => {
                assert!(["svg", "title", "rect", "path"].contains(&element.name().as_ref()));
            }
            Event::Eof => return found,
            _ => {}
        }
    }
}

fn one_piece(puzzle: &Puzzle) -> Solution {
    Solution::new([Placed::new(0, puzzle.board().cells().to_vec())])
}

/// The colour at a point of a small picture, in cells from the corner of the board.
fn pixel(picture: &Picture, x: f64, y: f64) -> [u8; 3] {
    let image = Pixmap::decode_png(&picture.png()).unwrap();
    let [x, y] = [x, y].map(|length| ((length + 0.4) * 48.0) as u32);
    let pixel = image.pixel(x, y).unwrap();
    [pixel.red(), pixel.green(), pixel.blue()]
}

#[test]
fn names_and_titles_stay_text() {
    let name = "</text><a>&amp;";
    let board = Board::parse(Grid::Square, "1x9").unwrap();
    let piece = Piece::new(name, Shape::parse(Grid::Square, "1x9").unwrap());
    let puzzle = Puzzle::new(board, [piece]).unwrap().with_title("</title><script>").unwrap();
    assert_eq!(texts(&Picture::new(&puzzle, &[one_piece(&puzzle)]).unwrap().svg()), [name]);
}

#[test]
fn a_drawing_keeps_its_margin_and_its_hole() {
    let puzzle = Shorthand::new("..../.###/.#.#/.###", "monominoes").puzzle().unwrap();
    let solution = one_piece(&puzzle);
    let tint = solution.tints(&puzzle)[0].rgb();
    let picture = Picture::new(&puzzle, &[solution]).unwrap();
    let seen = [0.5, 1.5, 2.5, 3.5].map(|along| pixel(&picture, along, along));
    assert_eq!(seen, [[0xff; 3], tint, [0xff; 3], tint]);
}

#[test]
fn a_dark_line_runs_between_pieces_but_not_inside_one() {
    let puzzle = Shorthand::new("1x4", "dominoes").puzzle().unwrap();
    let domino = |column| Placed::new(0, [Cell::flat(0, column), Cell::flat(0, column + 1)]);
    let picture = Picture::new(&puzzle, &[Solution::new([domino(0), domino(2)])]).unwrap();
    let is_dark = |x| pixel(&picture, x, 0.5).iter().all(|&channel| channel < 0x50);
    assert_eq!([1.0, 2.0, 3.0].map(is_dark), [false, true, false]);
}

#[test]
fn several_solutions_are_numbered_on_every_flat_grid() {
    for set in ["dominoes", "dihexes", "diamonds"] {
        let puzzle = Shorthand::new("2x2", set).puzzle().unwrap();
        let picture = Picture::new(&puzzle, &vec![one_piece(&puzzle); 2]).unwrap();
        assert_eq!(texts(&picture.svg()), ["D", "1", "D", "2"]);
    }
}

#[test]
fn a_solid_is_shown_in_layers_and_exploded_with_its_copies_numbered() {
    let puzzle = Shorthand::new("2x1x2", "dominoes").puzzle().unwrap();
    let upright = |column| Placed::new(0, [0, 1].map(|layer| Cell::new(layer, 0, column)));
    let picture = Picture::new(&puzzle, &[Solution::new([upright(0), upright(1)])]).unwrap();
    let way_up = "seen from above; layer 1 is on top";
    let expected = ["D:1", "D:2", "layer 0", "D:1", "D:2", "layer 1", way_up, "D:1", "D:2"];
    assert_eq!(texts(&picture.svg()), expected);
}

#[test]
fn labels_show_where_no_piece_lies() {
    let file = "board = '1x3'\nlabels = 'Apr May Jun'\nclosed = ['May']\npieces = []";
    let picture = Picture::new(&Puzzle::from_toml(file).unwrap(), &[]).unwrap();
    assert_eq!(texts(&picture.svg()), ["Apr", "May", "Jun"]);
}

#[test]
fn more_than_fits_is_refused() {
    let puzzle = Shorthand::new("500x500", "dominoes").puzzle().unwrap();
    let error = Picture::new(&puzzle, &vec![Solution::default(); 5]).unwrap_err();
    assert!(error.cause().ends_with("the limit for this board is 4"), "{error}");
}

/// Where each name stands in the exploded view, which comes last.
fn exploded<const N: usize>(svg: &str, names: [&str; N]) -> [[i32; 2]; N] {
    names.map(|name| {
        let line = svg.lines().rfind(|line| line.ends_with(&format!(">{name}</text>"))).unwrap();
        [1, 3].map(|field| line.split('"').nth(field).unwrap().parse().unwrap())
    })
}

#[test]
fn the_slanted_view_has_the_hand_of_the_layers() {
    for grid in [Grid::Cube, Grid::Prism, Grid::Sphere, Grid::Rhombic, Grid::TetraOcta] {
        // A cell, and the same one far along a row, down the rows and on through the layers.
        let start = grid.homes().next().unwrap();
        let steps = [Cell::default(), Cell::flat(0, 30), Cell::flat(30, 0), Cell::new(30, 0, 0)];
        let cells = steps.map(|step| start + step);
        let names = ["o", "x", "y", "z"];
        let pieces = names.map(|name| Piece::new(name, Shape::new(grid, [start]).unwrap()));
        let puzzle = Puzzle::new(Board::new(grid, cells).unwrap(), pieces).unwrap();
        let solution = [Solution::new((0..4).map(|n| Placed::new(n, [cells[n]])))];
        for (is_top_first, top) in [(false, cells[3].layer), (true, cells[0].layer)] {
            let puzzle = puzzle.clone().with_top_first(is_top_first);
            let svg = Picture::new(&puzzle, &solution).unwrap().svg();
            assert!(svg.contains(&format!("layer {top} is on top")));
            let [o, x, y, z] = exploded(&svg, names);
            // From above, a later column is to the right and a later row is nearer, so lower.
            assert!(x[0] > o[0] && y[1] > o[1] && y[0] < o[0], "{grid}");
            assert_eq!(z[1] > o[1], is_top_first, "{grid}");
        }
    }
}

#[test]
fn an_outline_is_open_where_a_piece_crosses_a_seam() {
    let file = "board = '2x4'\nwrap = 'columns'\nclues = [{ piece = 'D', cells = [[0, 0]] }]\n\
                [[pieces]]\nname = 'D'\nshape = '##'\ncount = 'any'";
    let puzzle = Puzzle::from_toml(file).unwrap();
    let lay =
        |row, columns: [i32; 2]| Placed::new(0, columns.map(|column| Cell::flat(row, column)));
    let solution = Solution::new([lay(0, [0, 3]), lay(0, [1, 2]), lay(1, [0, 1]), lay(1, [2, 3])]);
    let picture = Picture::new(&puzzle, &[solution]).unwrap();
    let is_dark = |x, y| pixel(&picture, x, y).iter().all(|&channel| channel < 0x40);
    assert_eq!([0.0, 4.0].map(|x| [is_dark(x, 0.33), is_dark(x, 1.33)]), [[false, true]; 2]);
    assert_eq!(texts(&Picture::new(&puzzle, &[]).unwrap().svg()), ["D"]);
}
