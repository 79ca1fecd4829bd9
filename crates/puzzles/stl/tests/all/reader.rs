//! An STL file as a slicer sees it: corners are one if their numbers are equal.

use std::collections::{HashMap, HashSet};

type Corner = [u32; 3];

#[derive(Debug, PartialEq)]
pub(crate) struct Surface(Vec<[Corner; 3]>);

fn point(corner: Corner) -> [f64; 3] {
    corner.map(|bits| f32::from_bits(bits).into())
}

/// Twice a triangle's area, in the direction that it faces.
fn across(triangle: &[Corner; 3]) -> [f64; 3] {
    let [a, b, c] = triangle.map(point);
    let (u, v) = ([0, 1, 2].map(|i| b[i] - a[i]), [0, 1, 2].map(|i| c[i] - a[i]));
    [(1, 2), (2, 0), (0, 1)].map(|(i, j)| u[i] * v[j] - u[j] * v[i])
}

impl Surface {
    pub(crate) fn binary(bytes: &[u8]) -> Self {
        let word =
            |bytes: &[u8], at: usize| u32::from_le_bytes(bytes[at..at + 4].try_into().unwrap());
        assert_eq!(bytes.len(), 84 + 50 * word(bytes, 80) as usize);
        let triangle = |facet| [12, 24, 36].map(|at| [0, 4, 8].map(|part| word(facet, at + part)));
        Self(bytes[84..].chunks(50).map(triangle).collect())
    }

    pub(crate) fn text(text: &str) -> Self {
        let lines = text.lines().filter_map(|line| line.trim().strip_prefix("vertex "));
        let numbers = lines.flat_map(|line| line.split(' ')).map(|n| n.parse::<f32>().unwrap());
        let bits: Vec<u32> = numbers.map(f32::to_bits).collect();
        Self(bits.as_chunks().0.as_chunks().0.to_vec())
    }

    /// Whether each edge is run once each way, and the triangles at each corner form one fan.
    pub(crate) fn is_closed(&self) -> bool {
        let mut fans: HashMap<Corner, HashMap<Corner, Corner>> = HashMap::new();
        let turns = self.0.iter().flat_map(|&[a, b, c]| [[a, b, c], [b, c, a], [c, a, b]]);
        let is_single =
            { turns }.all(|[a, b, c]| a != b && fans.entry(a).or_default().insert(b, c).is_none());
        is_single
            && fans.values().all(|fan| {
                let start = fan.keys().next().unwrap();
                let walk = std::iter::successors(fan.get(start), |&at| fan.get(at));
                walk.take(fan.len()).position(|at| at == start) == Some(fan.len() - 1)
            })
    }

    pub(crate) fn volume(&self) -> f64 {
        let cone = |it: &[Corner; 3]| (0..3).map(|i| point(it[0])[i] * across(it)[i]).sum::<f64>();
        self.0.iter().map(cone).sum::<f64>() / 6.0
    }

    pub(crate) fn area(&self) -> f64 {
        self.0.iter().map(across).map(|[x, y, z]| x.hypot(y).hypot(z) / 2.0).sum()
    }

    /// How far it reaches from the origin along each axis.
    pub(crate) fn sides(&self) -> [f64; 3] {
        [0, 1, 2].map(|i| self.0.as_flattened().iter().map(|&at| point(at)[i]).fold(0.0, f64::max))
    }

    /// The corner with the greatest z, then y, then x.
    pub(crate) fn top_corner(&self) -> [f64; 3] {
        point(*self.0.as_flattened().iter().max_by_key(|[x, y, z]| [z, y, x]).unwrap())
    }

    /// The number of its connected parts.
    pub(crate) fn shells(&self) -> usize {
        let mut onward: HashMap<Corner, Vec<Corner>> = HashMap::new();
        for triangle in &self.0 {
            triangle.iter().for_each(|&corner| onward.entry(corner).or_default().extend(triangle));
        }
        let mut seen = HashSet::new();
        let is_new = |&&start: &&Corner| {
            let (mut waiting, before) = (vec![start], seen.len());
            while let Some(corner) = waiting.pop() {
                waiting.extend(seen.insert(corner).then(|| &onward[&corner]).into_iter().flatten());
            }
            seen.len() > before
        };
        onward.keys().filter(is_new).count()
    }
}
