//! A solid solution seen at a slant: whole, pulled apart, and with its pieces moved.

use polycover_spec::Cell;

use crate::scene::{Mark, Point, Rgb, Scene};
use crate::sheet::Subject;
use crate::view::View;
use crate::{balls, faces};

/// Past this many pieces they are only spread, not also pushed clear of each other.
const MOST_PUSHED: usize = 150;

/// A piece to be drawn.
pub(crate) struct Part<'a> {
    /// In reading order.
    pub(crate) cells: Vec<Cell>,
    pub(crate) tint: Rgb,
    /// Written on its nearest cell.
    pub(crate) name: Option<&'a str>,
}

fn draw(view: &View, parts: &[Part<'_>]) -> Vec<Mark> {
    if view.grid.is_round() { balls::draw(view, parts) } else { faces::draw(view, parts) }
}

/// The whole solution and the exploded view.
pub(crate) fn views(subject: &Subject<'_>) -> [Scene; 2] {
    let view = View::of(subject.puzzle);
    let (mut parts, mut pieces) = (Vec::new(), Vec::new());
    let mut owned = Vec::from_iter(subject.by_owner(subject.puzzle.board().cells()));
    // Pieces that still overlap when spread are drawn from the back.
    owned.sort_by(|(_, a), (_, b)| view.depth(a[0]).total_cmp(&view.depth(b[0])));
    for (owner, cells) in owned {
        let Some(owner) = owner else { continue };
        let part = [Part { cells, tint: subject.tints[owner], name: Some(&subject.names[owner]) }];
        let mut marks = draw(&view, &part);
        pieces.push((Mark::bounds(&mut marks), marks));
        parts.extend(part.map(|part| Part { name: None, ..part }));
    }
    let boxes: Vec<[Point; 2]> = pieces.iter().map(|&(corners, _)| corners).collect();
    let mut apart = Vec::new();
    for ((_, marks), [x, y]) in pieces.into_iter().zip(explode(&boxes)) {
        apart.extend(Scene::framed(marks, [[-x, -y]; 2]).marks);
    }
    [Scene::tight(draw(&view, &parts)), Scene::tight(apart)]
}

/// Each piece of the solution shifted by its offset, or left out if it has none. A cell is drawn
/// at the same place in every call: see [`point`].
pub(crate) fn moved(subject: &Subject<'_>, offsets: &[Option<Cell>]) -> Vec<Mark> {
    let part = |(owner, offset): (usize, &Option<Cell>)| {
        let (offset, cells) = ((*offset)?, &subject.solution.pieces()[owner].cells);
        let cells = cells.iter().map(|&cell| cell + offset).collect();
        Some(Part { cells, tint: subject.tints[owner], name: Some(&subject.names[owner]) })
    };
    let parts: Vec<Part<'_>> = offsets.iter().enumerate().filter_map(part).collect();
    draw(&View::of(subject.puzzle), &parts)
}

/// Where [`moved`] draws the centre of a cell.
pub(crate) fn point(subject: &Subject<'_>, cell: Cell) -> Point {
    View::of(subject.puzzle).point(cell)
}

/// How far to move each box, away from the middle, so that none covers another.
fn explode(boxes: &[[Point; 2]]) -> Vec<Point> {
    const GAP: f64 = 0.25;
    let middle = |n: usize| [0, 1].map(|axis| (boxes[n][0][axis] + boxes[n][1][axis]) / 2.0);
    let half = |n: usize, axis: usize| (boxes[n][1][axis] - boxes[n][0][axis] + GAP) / 2.0;
    let mut places: Vec<Point> =
        (0..boxes.len()).map(middle).map(|[x, y]| [2.6 * x, 1.9 * y]).collect();
    for _ in 0..if boxes.len() <= MOST_PUSHED { 300 } else { 0 } {
        let mut is_clear = true;
        for (a, b) in (0..boxes.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
            let apart = [0, 1].map(|axis| places[a][axis] - places[b][axis]);
            let overlap = [0, 1].map(|axis| half(a, axis) + half(b, axis) - apart[axis].abs());
            let axis = usize::from(overlap[1] < overlap[0]);
            if overlap[axis] > 0.02 {
                let push = (0.55 * overlap[axis]).copysign(apart[axis]);
                places[a][axis] += push;
                places[b][axis] -= push;
                is_clear = false;
            }
        }
        if is_clear {
            break;
        }
    }
    (0..boxes.len()).map(|n| [0, 1].map(|axis| places[n][axis] - middle(n)[axis])).collect()
}
