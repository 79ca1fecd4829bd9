//! Heat maps: numbers on a grid or on the board, each on a shade that is darker the greater it is.

use polycover_spec::Puzzle;

use crate::scene::{ADVANCE, FAINT_INK, INK, Mark, PAPER, Point, Rgb, Scene};
use crate::{Picture, flat};

/// From the least to the greatest. Each is darker than the last, so the order survives in grey.
const SHADES: [Rgb; 4] =
    [[0xff, 0xfb, 0xd9], [0xa6, 0xdb, 0xc0], [0x3f, 0x9b, 0xc4], [0x1c, 0x34, 0x80]];
const LINE: Rgb = [0xd0, 0xd4, 0xda];

/// From this share on a shade takes white words.
const DARK: f64 = 0.62;

/// The width of a cell of a grid, and the most room for the label of a row.
const WIDTH: f64 = 1.25;
const LABEL_ROOM: f64 = 5.0;

/// What one cell of a heat map shows.
#[derive(Clone, Debug)]
pub struct Heat {
    share: f64,
    text: String,
}

impl Heat {
    /// These words, on the shade that lies `share` of the way from the lightest to the darkest.
    pub fn new(share: f64, text: String) -> Self {
        Self { share: share.clamp(0.0, 1.0), text }
    }

    fn shade(&self) -> Rgb {
        let along = self.share * (SHADES.len() - 1) as f64;
        let step = (along as usize).min(SHADES.len() - 2);
        [0, 1, 2].map(|channel| {
            let [from, to] = [step, step + 1].map(|at| f64::from(SHADES[at][channel]));
            (from + (to - from) * (along - step as f64)) as u8
        })
    }
}

/// A cell with these corners, and its words if it has any.
fn cell(corners: Vec<Point>, heat: Option<&Heat>, room: f64) -> impl Iterator<Item = Mark> {
    let middle =
        [0, 1].map(|axis| corners.iter().map(|c| c[axis]).sum::<f64>() / corners.len() as f64);
    let area = Mark::area(vec![corners], heat.map_or(PAPER, Heat::shade), LINE, 0.025);
    let words = heat.map(|heat| {
        Mark::text(middle, &heat.text, 0.4, room, if heat.share < DARK { INK } else { PAPER })
    });
    std::iter::once(area).chain(words)
}

impl Picture {
    /// A heat map with the labels of its rows and of its columns, and `heats` row by row.
    pub fn heat_grid(
        puzzle: &Puzzle,
        [rows, columns]: [&[String]; 2],
        heats: &[Option<Heat>],
        legend: &str,
    ) -> Self {
        let longest = rows.iter().map(|label| label.chars().count()).max().unwrap_or(0);
        let (room, mut marks) = ((longest as f64 * ADVANCE * 0.4).min(LABEL_ROOM), Vec::new());
        for (column, label) in (0..).map(f64::from).zip(columns) {
            marks.push(Mark::text(
                [(column + 0.5) * WIDTH, -0.4],
                label,
                0.4,
                WIDTH - 0.1,
                FAINT_INK,
            ));
        }
        for ((y, label), heats) in
            (0..).map(f64::from).zip(rows).zip(heats.chunks(columns.len().max(1)))
        {
            let at = [-0.2 - room / 2.0, y + 0.5];
            marks.extend((!label.is_empty()).then(|| Mark::text(at, label, 0.4, room, FAINT_INK)));
            for (x, heat) in (0..).map(|column| f64::from(column) * WIDTH).zip(heats) {
                let corners = vec![[x, y], [x + WIDTH, y], [x + WIDTH, y + 1.0], [x, y + 1.0]];
                marks.extend(cell(corners, heat.as_ref(), WIDTH - 0.15));
            }
        }
        let corners = [[-0.2 - room, -0.8], [columns.len() as f64 * WIDTH, rows.len() as f64]];
        Self::with_legend(puzzle, Scene::framed(marks, corners), legend)
    }

    /// A heat map of the board for each of `names`. `heats` has the cells of one after another.
    pub fn heat_boards(
        puzzle: &Puzzle,
        names: &[&str],
        heats: &[Option<Heat>],
        legend: &str,
    ) -> Self {
        let (grid, board) = (puzzle.grid(), puzzle.board());
        let frame = flat::frame(board);
        let panel = |(name, heats): (&&str, &[Option<Heat>])| {
            let cells = Vec::from_iter(board.cells().iter().zip(heats));
            let layers = cells.chunk_by(|a, b| a.0.layer == b.0.layer).map(|cells| {
                let marks = cells.iter().flat_map(|&(&at, heat)| {
                    cell(grid.polygon(at), heat.as_ref(), flat::room(grid, 1) + 0.1)
                });
                let layer = Scene::framed(marks.collect(), frame);
                if grid.is_flat() {
                    layer
                } else {
                    layer.captioned(&format!("layer {}", cells[0].0.layer))
                }
            });
            let panel = Scene::sheet(layers.collect(), 0.6, 5.0);
            if name.is_empty() { panel } else { panel.captioned(name) }
        };
        let panels = names.iter().zip(heats.chunks(board.cells().len().max(1))).map(panel);
        Self::with_legend(puzzle, Scene::sheet(panels.collect(), 0.9, 1.5), legend)
    }

    fn with_legend(puzzle: &Puzzle, map: Scene, legend: &str) -> Self {
        Self {
            title: puzzle.title().map(str::to_owned),
            scene: map.captioned(legend).with_margin(),
        }
    }
}
