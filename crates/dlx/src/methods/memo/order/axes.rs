//! Orders with a straight front, recovered from the structure alone.
//!
//! Each item is joined to those that it shares the most groups with. If the problem came from a
//! grid, that is the grid. The difference of the distances to two corners is then a coordinate,
//! and sorting by coordinates sweeps along one side. Where a whole side is equally far from a
//! corner, as in a diamond, the distance from that side is another.

use crate::methods::memo::part::Part;
use crate::model::Lists;

/// The neighbours of an item that are looked at.
const NEAREST: usize = 10;
const CORNERS: usize = 8;

/// The corners whose far sides are swept from, and the fewest items that make a side.
const SIDES: usize = 4;
const SHORTEST_SIDE: usize = 3;
const UNREACHED: i32 = i32::MAX;

/// The effort of [`Axes::new`], in entries read.
pub(super) fn effort(part: &Part) -> usize {
    part.rows.iter().map(|row| row.len() * row.len()).sum()
}

/// The distances from the corners of a part.
pub(super) struct Axes {
    grid: Lists<u32>,
    /// The items of the largest connected piece of the grid.
    items: Vec<u32>,
    /// Each corner, with every item's distance from it.
    corners: Vec<(u32, Vec<i32>)>,
}

impl Axes {
    pub(super) fn new(part: &Part) -> Self {
        let grid = grid(&nearest(part));
        let mut seen = vec![UNREACHED; grid.len()];
        let pieces = (0..grid.len() as u32).map(|item| spread(&grid, item, &mut seen));
        let items = pieces.max_by_key(Vec::len).unwrap_or_default();
        let from = |item: u32| {
            let mut distances = vec![UNREACHED; grid.len()];
            let farthest = spread(&grid, item, &mut distances).pop().unwrap_or(item);
            (distances, farthest)
        };
        let degree = |item: u32| grid[item as usize].len();
        let fewest = items.iter().map(|&item| degree(item)).min();
        let mut sharp: Vec<u32> =
            items.iter().copied().filter(|&i| Some(degree(i)) == fewest).collect();
        let mut corners: Vec<(u32, Vec<i32>)> = Vec::new();
        // The two ends of a longest path come first, then the sharpest items far from the others.
        let mut next = items.last().copied();
        while let Some(corner) = next.filter(|_| corners.len() < CORNERS) {
            let (distances, farthest) = from(corner);
            corners.push((corner, distances));
            sharp.retain(|&item| item != corner);
            let gap = |item: &u32| corners.iter().map(|(_, from)| from[*item as usize]).min();
            let sharpest = sharp.iter().copied().max_by_key(gap);
            next = if corners.len() == 1 { Some(farthest) } else { sharpest };
        }
        Self { grid, items, corners }
    }

    pub(super) fn orders(&self) -> impl Iterator<Item = Vec<u32>> {
        let sides = self.corners.iter().take(SIDES).filter_map(|(_, from)| self.far_side(from));
        sides.map(|side| self.layers(side)).chain(self.between_corners())
    }

    /// The items that are farthest by `distances`, from one end to the other, if they are several.
    fn far_side(&self, distances: &[i32]) -> Option<Vec<u32>> {
        let most = self.items.iter().map(|&item| distances[item as usize]).max()?;
        let mut side = self.items.clone();
        side.retain(|&item| distances[item as usize] == most);
        (side.len() >= SHORTEST_SIDE).then_some(())?;
        // The first pass finds an end.
        for _ in 0..2 {
            let mut along = vec![UNREACHED; self.grid.len()];
            spread(&self.grid, side[side.len() - 1], &mut along);
            side.sort_by_key(|&item| along[item as usize]);
        }
        Some(side)
    }

    /// Sweeps away from a side. Each layer follows the order of its neighbours in the one before.
    fn layers(&self, mut order: Vec<u32>) -> Vec<u32> {
        let (mut is_placed, mut done) = (vec![false; self.grid.len()], 0);
        // For each item, the sum and the number of the places of those neighbours.
        let mut pulls = vec![(0, 0); self.grid.len()];
        while done < order.len() {
            let layer = done..order.len();
            order[done..].iter().for_each(|&item| is_placed[item as usize] = true);
            for place in layer.clone() {
                for &other in &self.grid[order[place] as usize] {
                    if !is_placed[other as usize] {
                        let (sum, count) = &mut pulls[other as usize];
                        order.extend((*count == 0).then_some(other));
                        (*sum, *count) = (*sum + place, *count + 1);
                    }
                }
            }
            done = layer.end;
            order[done..].sort_by(|&a, &b| {
                let [a, b] = [a, b].map(|item| pulls[item as usize]);
                (a.0 * b.1).cmp(&(b.0 * a.1))
            });
        }
        order
    }

    /// Sweeps away from the first corner, towards each of the others in turn.
    fn between_corners(&self) -> impl Iterator<Item = Vec<u32>> {
        let origin = 0;
        let mut others: Vec<usize> = (0..self.corners.len()).filter(|&c| c != origin).collect();
        others.sort_by_key(|&other| self.corners[origin].1[self.corners[other].0 as usize]);
        let pairs = others.iter().rev().flat_map(|&major| {
            let minors = others.iter().filter(move |&&minor| minor != major).chain([&origin]);
            minors.take(if others.len() > 3 { 2 } else { 1 }).map(move |&minor| (major, minor))
        });
        Vec::from_iter(pairs).into_iter().map(move |(major, minor)| {
            let mut order = self.items.clone();
            order.sort_by_cached_key(|&item| {
                let [near, major, minor] =
                    [origin, major, minor].map(|c| self.corners[c].1[item as usize]);
                (near - major, near - minor, near)
            });
            order
        })
    }
}

/// For each item the most alike others, best first, by the cosine of their sets of groups.
fn nearest(part: &Part) -> Lists<(u32, f32)> {
    let items = part.kinds.len();
    let scales: Vec<f32> = part.columns.iter().map(|c| (c.len() as f32).sqrt().recip()).collect();
    let mut nearest = Lists::with_capacity(items, items * NEAREST);
    let (mut shared, mut others) = (vec![0u32; items], Vec::new());
    for (item, column) in part.columns.iter().enumerate() {
        for entry in column.iter().flat_map(|&group| &part.rows[group as usize]) {
            if shared[entry.item as usize] == 0 {
                others.push((entry.item, 0.0));
            }
            shared[entry.item as usize] += 1;
        }
        for (other, likeness) in &mut others {
            let count = std::mem::take(&mut shared[*other as usize]) as f32;
            *likeness = count * (scales[item] * scales[*other as usize]);
        }
        others.retain(|&(other, _)| other as usize != item);
        others.sort_unstable_by_key(|&(other, likeness)| (!likeness.to_bits(), other));
        nearest.push_list(others.drain(..).take(NEAREST));
    }
    nearest
}

/// Joins two items when they are alike, and no third one is more like both.
fn grid(nearest: &Lists<(u32, f32)>) -> Lists<u32> {
    let mut edges = Vec::new();
    for (item, (other, likeness)) in nearest.pairs() {
        let closer = |end: usize| nearest[end].iter().take_while(move |third| third.1 > likeness);
        let weak = |end: usize| closer(end).next().is_some_and(|best| best.1 > 2.0 * likeness);
        let between = closer(item).any(|a| closer(other as usize).any(|b| a.0 == b.0));
        if !between && !weak(item) && !weak(other as usize) {
            edges.extend([(item, other), (other as usize, item as u32)]);
        }
    }
    edges.sort_unstable();
    edges.dedup();
    Lists::deal(nearest.len(), edges.iter().copied())
}

/// Fills in the distances from `start` to the items not yet reached, and lists those, nearest
/// first.
fn spread(grid: &Lists<u32>, start: u32, distances: &mut [i32]) -> Vec<u32> {
    if distances[start as usize] != UNREACHED {
        return Vec::new();
    }
    distances[start as usize] = 0;
    let (mut reached, mut next) = (vec![start], 0);
    while let Some(&item) = reached.get(next) {
        next += 1;
        for &other in &grid[item as usize] {
            if distances[other as usize] == UNREACHED {
                distances[other as usize] = distances[item as usize] + 1;
                reached.push(other);
            }
        }
    }
    reached
}
