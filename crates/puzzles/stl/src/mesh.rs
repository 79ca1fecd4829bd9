//! Triangles, and the two forms of an STL file.

use std::io::{self, BufWriter, Write};

use crate::sizes::Measures;

pub(crate) type Vector = [f64; 3];

/// Its corners run so that [`normal`] points out of the solid.
pub(crate) type Triangle = [Vector; 3];

pub(crate) fn dot(a: Vector, b: Vector) -> f64 {
    (0..3).map(|axis| a[axis] * b[axis]).sum()
}

/// `a` and so many `times` `b`.
pub(crate) fn along(a: Vector, times: f64, b: Vector) -> Vector {
    [0, 1, 2].map(|axis| a[axis] + times * b[axis])
}

pub(crate) fn minus(a: Vector, b: Vector) -> Vector {
    along(a, -1.0, b)
}

pub(crate) fn unit(vector: Vector) -> Vector {
    let length = dot(vector, vector).sqrt().max(f64::MIN_POSITIVE);
    vector.map(|part| part / length)
}

/// The direction in which a polygon looks, from its first three corners.
pub(crate) fn normal(corners: &[Vector]) -> Vector {
    let [a, b] = [1, 2].map(|n| minus(corners[n], corners[0]));
    unit([(1, 2), (2, 0), (0, 1)].map(|(i, j)| a[i] * b[j] - a[j] * b[i]))
}

/// The least and the greatest of each coordinate.
pub(crate) fn bounds(points: impl Iterator<Item = Vector>) -> [Vector; 2] {
    points.fold([[f64::INFINITY; 3], [f64::NEG_INFINITY; 3]], |[low, high], point| {
        [[0, 1, 2].map(|i| low[i].min(point[i])), [0, 1, 2].map(|i| high[i].max(point[i]))]
    })
}

/// A closed surface. Triangles that share a corner have the very same numbers for it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Mesh(Vec<Triangle>);

impl Mesh {
    /// Adds a convex polygon, some of whose sides may have no length.
    pub(crate) fn add(&mut self, corners: impl IntoIterator<Item = Vector>) {
        let mut corners = Vec::from_iter(corners);
        corners.dedup();
        if corners.first() == corners.last() {
            corners.pop();
        }
        self.0.extend(corners.windows(2).skip(1).map(|two| [corners[0], two[0], two[1]]));
    }

    /// From the grid's axes to a printer's, which are right-handed and in millimetres. The grid's
    /// are left-handed unless layer 0 is on top.
    pub(crate) fn for_printing(mut self, measures: &Measures, is_top_first: bool) -> Self {
        if !is_top_first {
            for triangle in &mut self.0 {
                *triangle = triangle.map(|[x, y, z]| [x, -y, z]);
                triangle.reverse();
            }
        }
        let [low, high] = bounds(self.0.as_flattened().iter().copied());
        for corner in self.0.as_flattened_mut() {
            let is_on_top = corner[2] > (low[2] + high[2]) / 2.0;
            *corner = minus(*corner, low).map(|part| part * measures.scale);
            if let Some(thickness) = measures.thickness {
                corner[2] = if is_on_top { thickness } else { 0.0 };
            }
        }
        self
    }

    pub(crate) fn moved(&self, [x, y]: [f64; 2]) -> impl Iterator<Item = Triangle> {
        self.0.iter().map(move |triangle| triangle.map(|corner| along(corner, 1.0, [x, y, 0.0])))
    }
}

/// A triangle's normal and corners, as both forms of file have them.
fn facet(triangle @ [a, b, c]: Triangle) -> [[f32; 3]; 4] {
    [normal(&triangle), a, b, c].map(|vector| vector.map(|part| part as f32))
}

pub(crate) fn binary(triangles: impl Iterator<Item = Triangle>) -> Vec<u8> {
    let (mut bytes, mut count) = (format!("{:84}", "Polycover, in millimetres").into_bytes(), 0u32);
    for triangle in triangles {
        bytes.extend(facet(triangle).as_flattened().iter().flat_map(|part| part.to_le_bytes()));
        bytes.extend([0, 0]);
        count += 1;
    }
    bytes[80..84].copy_from_slice(&count.to_le_bytes());
    bytes
}

pub(crate) fn write_text(
    triangles: impl Iterator<Item = Triangle>,
    out: impl Write,
) -> io::Result<()> {
    let mut out = BufWriter::new(out);
    writeln!(out, "solid pieces")?;
    for [[x, y, z], corners @ ..] in triangles.map(facet) {
        writeln!(out, "facet normal {:e} {:e} {:e}\n outer loop", x + 0.0, y + 0.0, z + 0.0)?;
        corners.iter().try_for_each(|[x, y, z]| writeln!(out, "  vertex {x} {y} {z}"))?;
        writeln!(out, " endloop\nendfacet")?;
    }
    writeln!(out, "endsolid pieces")?;
    out.flush()
}
