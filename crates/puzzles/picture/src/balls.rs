//! Spheres, with a joint between those of one piece that touch.

use std::f64::consts::TAU;

use polycover_spec::{Cell, Grid};

use crate::flat;
use crate::scene::{INK, Mark, Point, shade};
use crate::sheet::Subject;
use crate::solid::Part;
use crate::view::{SCALE, View};

/// A little under a half, so that the joints show.
const RADIUS: f64 = 0.43;
const JOINT: f64 = 0.3;

fn circle([x, y]: Point, radius: f64) -> Vec<Point> {
    const SIDES: u32 = 32;
    let turns = (0..SIDES).map(|n| (TAU * f64::from(n) / f64::from(SIDES)).sin_cos());
    turns.map(|(sin, cos)| [x + radius * cos, y + radius * sin]).collect()
}

/// Each two of some cells in reading order that touch.
fn joints(grid: Grid, cells: &[Cell]) -> impl Iterator<Item = [Cell; 2]> {
    let pairs = cells.iter().flat_map(move |&a| grid.neighbours(a).map(move |b| [a, b]));
    pairs.filter(|[a, b]| a < b && cells.binary_search(b).is_ok())
}

/// The marks for the board's `cells` in one layer, seen from above.
pub(crate) fn layer(subject: &Subject<'_>, layer: i32, cells: &[Cell]) -> Vec<Mark> {
    let grid = subject.puzzle.grid();
    let at = |cell| [0, 1].map(|axis| grid.centre(cell)[axis]);
    let mut marks = Vec::new();
    for (owner, cells) in subject.by_owner(cells) {
        let discs = cells.iter().map(|&cell| circle(at(cell), RADIUS)).collect();
        let Some(tint) = owner.map(|owner| subject.tints[owner]) else {
            marks.push(Mark::area(discs, flat::EMPTY, shade(flat::EMPTY, 0.8), 0.025));
            continue;
        };
        let bars: Vec<_> = joints(grid, &cells).map(|ends| ends.map(at).to_vec()).collect();
        marks.push(Mark::lines(bars.clone(), INK, JOINT + 0.1));
        marks.push(Mark::area(discs, tint, INK, 0.05));
        marks.push(Mark::lines(bars, tint, JOINT));
    }
    let words = flat::layer(subject, layer, cells).into_iter();
    marks.extend(words.filter(|mark| matches!(mark, Mark::Text { .. })));
    marks
}

/// Parts seen at a slant. Equal spheres hide each other in the order of their centres.
pub(crate) fn draw(view: &View, parts: &[Part<'_>]) -> Vec<Mark> {
    let (grid, radius) = (view.grid, SCALE * RADIUS);
    let depth = |cell| view.depth(cell);
    let mut marks: Vec<(f64, Mark)> = Vec::new();
    for &Part { ref cells, tint, name } in parts {
        let dark = shade(tint, 0.82);
        for [a, b] in joints(grid, cells) {
            let (from, to) = (view.point(a), view.point(b));
            let along = |share: f64| [0, 1].map(|i| from[i] + share * (to[i] - from[i]));
            for (ink, width) in [(INK, JOINT), (dark, JOINT - 0.09)] {
                let bar = vec![along(RADIUS), along(1.0 - RADIUS)];
                marks.push((
                    (depth(a) + depth(b)) / 2.0,
                    Mark::lines(vec![bar], ink, SCALE * width),
                ));
            }
        }
        for &cell in cells {
            let [x, y] = view.point(cell);
            let lit = circle([x - 0.12 * radius, y - 0.16 * radius], 0.7 * radius);
            marks.push((depth(cell), Mark::area(vec![circle([x, y], radius)], dark, INK, 0.035)));
            marks.push((depth(cell), Mark::area(vec![lit], tint, tint, 0.02)));
        }
        let nearest = cells.iter().copied().max_by(|&a, &b| depth(a).total_cmp(&depth(b)));
        marks.extend(
            nearest.zip(name).map(|(cell, name)| {
                (depth(cell), Mark::text(view.point(cell), name, 0.32, 0.6, INK))
            }),
        );
    }
    marks.sort_by(|a, b| a.0.total_cmp(&b.0));
    marks.into_iter().map(|(_, mark)| mark).collect()
}
