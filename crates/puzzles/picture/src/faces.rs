//! Cells with flat faces, painted from the back to the front.

use std::collections::{BTreeMap, HashMap, HashSet};

use polycover_spec::Cell;

use crate::scene::{INK, Mark, Point, shade};
use crate::solid::Part;
use crate::view::{Vector, View, dot, normal};

/// A face that looks our way and has no cell against it.
struct Side {
    corners: Vec<Vector>,
    normal: Vector,
}

/// A cell that has such faces.
struct Body {
    part: usize,
    centre: Vector,
    sides: Vec<Side>,
}

impl Side {
    /// The same for all parallel faces.
    fn direction(&self) -> [i32; 3] {
        self.normal.map(|part| (part * 1e3).round() as i32)
    }

    fn edges(&self) -> impl Iterator<Item = [Vector; 2]> {
        let ends = self.corners.iter().cycle().skip(1);
        self.corners.iter().zip(ends).map(|(&from, &to)| [from, to])
    }
}

pub(crate) fn draw(view: &View, parts: &[Part<'_>]) -> Vec<Mark> {
    let mut bodies = bodies(view, parts);
    sort_from_the_back(&mut bodies);
    let key = |body: &Body, side: &Side, ends: [Vector; 2]| {
        (body.part, side.direction(), ends.map(|end| end.map(f64::to_bits)))
    };
    let mut edges = HashSet::new();
    for body in &bodies {
        for side in &body.sides {
            edges.extend(side.edges().map(|ends| key(body, side, ends)));
        }
    }
    let nearest: HashMap<usize, usize> = bodies.iter().map(|body| body.part).zip(0..).collect();
    let mut marks = Vec::new();
    for (number, body) in bodies.iter().enumerate() {
        let (part, mut inked) = (&parts[body.part], Vec::new());
        for side in &body.sides {
            let fill = shade(part.tint, view.light(side.normal));
            marks.push(Mark::area(vec![outline(view, side)], fill, shade(fill, 0.88), 0.02));
            // An edge is inked unless the part's surface runs flat across it.
            let sharp = side.edges().filter(|&[a, b]| !edges.contains(&key(body, side, [b, a])));
            inked.extend(sharp.map(|ends| ends.map(|end| view.project(end)).to_vec()));
        }
        marks.push(Mark::lines(inked, INK, 0.045));
        if let Some(name) = part.name.filter(|_| nearest[&body.part] == number) {
            marks.extend(name_mark(view, body, name));
        }
    }
    marks
}

fn bodies(view: &View, parts: &[Part<'_>]) -> Vec<Body> {
    let grid = view.grid;
    let filled: HashSet<Cell> = parts.iter().flat_map(|part| &part.cells).copied().collect();
    let mut bodies = Vec::new();
    for (part, Part { cells, .. }) in parts.iter().enumerate() {
        for &cell in cells {
            let open = grid.faces(cell).into_iter().filter(|face| !filled.contains(&face.beyond));
            let sides = open.map(|face| Side { normal: normal(&face), corners: face.corners });
            let sides: Vec<Side> = sides.filter(|side| dot(side.normal, view.out) > 0.0).collect();
            if !sides.is_empty() {
                bodies.push(Body { part, centre: grid.centre(cell), sides });
            }
        }
    }
    bodies
}

/// The plane of a face cuts no cell. So a cell that hides another is in front of one of that
/// cell's planes, and of all that the other is in front of: counting them gives the order.
fn sort_from_the_back(bodies: &mut [Body]) {
    let mut planes: BTreeMap<[i32; 3], (Vector, Vec<f64>)> = BTreeMap::new();
    for side in bodies.iter().flat_map(|body| &body.sides) {
        let (normal, levels) = planes.entry(side.direction()).or_insert((side.normal, Vec::new()));
        levels.push(dot(*normal, side.corners[0]));
    }
    planes.values_mut().for_each(|(_, levels)| levels.sort_unstable_by(f64::total_cmp));
    bodies.sort_by_cached_key(|body| {
        let behind = |(normal, levels): &(Vector, Vec<f64>)| {
            levels.partition_point(|&level| level < dot(*normal, body.centre))
        };
        planes.values().map(behind).sum::<usize>()
    });
}

fn outline(view: &View, side: &Side) -> Vec<Point> {
    side.corners.iter().map(|&corner| view.project(corner)).collect()
}

/// A name in the middle of the face that looks largest.
fn name_mark(view: &View, body: &Body, name: &str) -> Option<Mark> {
    let area = |side: &Side| {
        let ends = side.edges().map(|ends| ends.map(|end| view.project(end)));
        ends.map(|[a, b]| a[0] * b[1] - a[1] * b[0]).sum::<f64>().abs()
    };
    let corners = outline(view, body.sides.iter().max_by(|a, b| area(a).total_cmp(&area(b)))?);
    let mean = |axis: usize| corners.iter().map(|at| at[axis]).sum::<f64>() / corners.len() as f64;
    Some(Mark::text([mean(0), mean(1)], name, 0.32, 0.7, INK))
}
