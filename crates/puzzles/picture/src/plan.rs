//! A plan step by step: a panel for each move, with the part that it is made in.

use polycover_spec::{Cell, Error, Move, Plan, Puzzle, Solution};

use crate::scene::{INK, Mark, Point, Scene, bounds};
use crate::sheet::Subject;
use crate::{Picture, solid};

/// The length of an arrow.
const ARROW: f64 = 1.3;

/// The pieces of a part after a move, and how they came there.
struct Panel {
    marks: Vec<Mark>,
    caption: String,
    is_removal: bool,
}

/// The steps of a plan under the `scene` of its solution.
pub(crate) fn under(
    scene: Scene,
    puzzle: &Puzzle,
    solution: &Solution,
    plan: &Plan,
) -> Result<Scene, Error> {
    // A solution is drawn three times, and a move once.
    let most = 3 * (Picture::capacity(puzzle) - 1);
    if !plan.suits(puzzle, solution) {
        return Err(Error::new("this plan belongs to another solution"));
    } else if plan.moves().len() > most {
        return Err(Error::new(format!(
            "too many moves for a picture: the limit for this board is {most}"
        )));
    }
    let whole = Scene::table(vec![scene, steps(&Subject::new(puzzle, solution), plan)], 1, 1.0);
    Ok(Scene::framed(whole.marks, [[-0.4, 0.0], whole.size.map(|side| side + 0.4)]))
}

fn steps(subject: &Subject<'_>, plan: &Plan) -> Scene {
    let count = subject.solution.pieces().len();
    // Where each piece is, and the number of the move that made its part.
    let (mut shifts, mut parts) = (vec![Cell::default(); count], vec![0; count]);
    let start = solid::moved(subject, &vec![Some(Cell::default()); count]);
    let level: Vec<String> = plan.level().iter().map(u32::to_string).collect();
    let mut panels = vec![Panel {
        marks: start,
        caption: format!("level {}", level.join(".")),
        is_removal: false,
    }];
    for (number, one) in (1..).zip(plan.moves()) {
        let own = parts[one.pieces[0]];
        let in_part = |(&shift, &part)| (part == own).then_some(shift);
        let mut shown: Vec<Option<Cell>> = shifts.iter().zip(&parts).map(in_part).collect();
        let slide = if one.removes { way_out(subject, one, &shown) } else { one.step };
        for &piece in &one.pieces {
            shown[piece] = Some(shifts[piece] + slide);
            match one.removes {
                true => parts[piece] = number,
                false => shifts[piece] = shifts[piece] + slide,
            }
        }
        let mut marks = solid::moved(subject, &shown);
        marks.extend(arrow(subject, one, &shown));
        let caption = format!("{number}. {}", one.to_text(subject.puzzle, &subject.names));
        panels.push(Panel { marks, caption, is_removal: one.removes });
    }
    // Panels of one split share a frame, so that what stays still is seen to.
    let mut scenes = Vec::new();
    for run in panels.chunk_by_mut(|a, b| !a.is_removal && !b.is_removal) {
        let frame = bounds(run.iter_mut().flat_map(|panel| Mark::bounds(&mut panel.marks)));
        for Panel { marks, caption, .. } in run {
            scenes.push(Scene::framed(std::mem::take(marks), frame).captioned(caption));
        }
    }
    Scene::sheet(scenes, 1.0, 1.5)
}

/// The cells of the pieces that are shown and that move, or that do not.
fn cells<'a>(
    subject: &'a Subject<'_>,
    (one, moves): (&'a Move, bool),
    shown: &'a [Option<Cell>],
) -> impl Iterator<Item = Cell> + 'a {
    let pieces = subject.solution.pieces().iter().zip(shown).enumerate();
    let pieces = pieces.filter(move |(piece, _)| one.pieces.contains(piece) == moves);
    pieces.flat_map(|(_, (placed, &shift))| {
        placed.cells.iter().filter_map(move |&cell| Some(cell + shift?))
    })
}

/// How far along `step` a cell lies, in a unit of its own.
fn along(step: Cell, cell: Cell) -> i32 {
    step.layer * cell.layer + step.row * cell.row + step.column * cell.column
}

/// A slide that takes removed pieces just clear of the rest.
fn way_out(subject: &Subject<'_>, one: &Move, shown: &[Option<Cell>]) -> Cell {
    let places = |moves| cells(subject, (one, moves), shown).map(|cell| along(one.step, cell));
    let overlap =
        places(false).max().zip(places(true).min()).map_or(0, |(front, rear)| front - rear);
    let steps = (overlap / along(one.step, one.step) + 2).max(1);
    Cell::new(steps * one.step.layer, steps * one.step.row, steps * one.step.column)
}

/// An arrow in line with the pieces that move and in their colour, clear of all that is shown.
fn arrow(subject: &Subject<'_>, one: &Move, shown: &[Option<Cell>]) -> [Mark; 2] {
    let points =
        |moves| cells(subject, (one, moves), shown).map(|cell| solid::point(subject, cell));
    let [low, high] = bounds(points(true));
    let middle = [0, 1].map(|axis| (low[axis] + high[axis]) / 2.0);
    let [from, to] = [Cell::default(), one.step].map(|cell| solid::point(subject, cell));
    let (x, y) = (to[0] - from[0], to[1] - from[1]);
    let [x, y] = [x, y].map(|part| part / x.hypot(y));
    let offsets = points(true)
        .chain(points(false))
        .map(|[across, down]| [across - middle[0], down - middle[1]]);
    let in_line = offsets.filter(|[across, down]| (down * x - across * y).abs() < 1.0);
    let tail = in_line.map(|[across, down]| across * x + down * y).fold(0.0, f64::max) + 0.9;
    let at = |on: f64, aside: f64| -> Point {
        [middle[0] + (tail + on) * x - aside * y, middle[1] + (tail + on) * y + aside * x]
    };
    let head = vec![at(ARROW - 0.4, 0.25), at(ARROW, 0.0), at(ARROW - 0.4, -0.25)];
    let lines = vec![vec![at(0.0, 0.0), at(ARROW, 0.0)], head];
    [Mark::lines(lines.clone(), INK, 0.22), Mark::lines(lines, subject.tints[one.pieces[0]], 0.12)]
}
