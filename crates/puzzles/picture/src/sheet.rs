//! Which views a picture has, and where they go.

use std::collections::{BTreeMap, HashMap};

use polycover_spec::{Cell, Puzzle, Solution};

use crate::scene::{Rgb, Scene};
use crate::{balls, flat, solid};

/// A solution with all that its views need.
pub(crate) struct Subject<'a> {
    pub(crate) puzzle: &'a Puzzle,
    pub(crate) solution: &'a Solution,
    pub(crate) tints: Vec<Rgb>,
    pub(crate) names: Vec<String>,
    owners: Vec<Option<usize>>,
}

impl<'a> Subject<'a> {
    pub(crate) fn new(puzzle: &'a Puzzle, solution: &'a Solution) -> Self {
        let mut copies: HashMap<usize, [usize; 2]> = HashMap::new();
        solution.pieces().iter().for_each(|placed| copies.entry(placed.piece).or_default()[0] += 1);
        // Copies are numbered where an outline cannot show which parts belong together.
        let is_split: HashMap<usize, bool> = (copies.keys())
            .map(|&n| (n, !puzzle.grid().is_flat() || !puzzle.pieces()[n].shape().is_connected()))
            .collect();
        let name = |piece: usize| {
            let [total, seen] = copies.entry(piece).or_default();
            *seen += 1;
            let name = puzzle.pieces()[piece].name();
            if *total > 1 && is_split[&piece] { format!("{name}:{seen}") } else { name.to_owned() }
        };
        let names = solution.pieces().iter().map(|placed| placed.piece).map(name).collect();
        let tints = solution.tints(puzzle).into_iter().map(|tint| tint.rgb()).collect();
        Self { puzzle, solution, tints, names, owners: solution.owners(puzzle) }
    }

    /// The place in the solution of the piece on a cell.
    pub(crate) fn owner(&self, cell: Cell) -> Option<usize> {
        self.owners[self.puzzle.board().index(cell)?]
    }

    /// Cells sorted by the piece that is on them. The empty ones come first.
    pub(crate) fn by_owner(&self, cells: &[Cell]) -> BTreeMap<Option<usize>, Vec<Cell>> {
        let mut groups: BTreeMap<_, Vec<Cell>> = BTreeMap::new();
        cells.iter().for_each(|&cell| groups.entry(self.owner(cell)).or_default().push(cell));
        groups
    }
}

pub(crate) fn draw(puzzle: &Puzzle, solutions: &[Solution]) -> Scene {
    let frame = flat::frame(puzzle.board());
    let panel = |solution: &Solution| {
        let subject = Subject::new(puzzle, solution);
        let cells = puzzle.board().cells();
        if puzzle.grid().is_flat() {
            return Scene::framed(flat::layer(&subject, 0, cells), frame);
        }
        let layer = if puzzle.grid().is_round() { balls::layer } else { flat::layer };
        let layers = cells.chunk_by(|a, b| a.layer == b.layer).map(|cells| {
            let number = cells[0].layer;
            let scene = Scene::framed(layer(&subject, number, cells), frame);
            scene.captioned(&format!("layer {number}"))
        });
        // Layers stand further apart than the trays within one.
        let gap = if puzzle.board().trays().len() > 1 { 3.5 } else { 0.8 };
        let mut views = vec![Scene::sheet(layers.collect(), gap, 5.0).captioned(&way_up(puzzle))];
        if !solution.pieces().is_empty() {
            views.push(Scene::table(solid::views(&subject).into(), 2, 1.5));
        }
        Scene::table(views, 1, 0.8)
    };
    let scene = match solutions {
        [] => panel(&Solution::default()),
        [only] => panel(only),
        _ => {
            let panels = (1..).zip(solutions).map(|(n, one)| panel(one).captioned(&n.to_string()));
            Scene::sheet(panels.collect(), if puzzle.grid().is_flat() { 0.7 } else { 2.5 }, 1.5)
        }
    };
    scene.with_margin()
}

/// What someone who builds a solid from its layers must know, or get its mirror image.
fn way_up(puzzle: &Puzzle) -> String {
    let (first, last) = Cell::bounds(puzzle.board().cells().iter().copied()).unwrap_or_default();
    let top = if puzzle.is_top_first() { first.layer } else { last.layer };
    format!("seen from above; layer {top} is on top")
}
