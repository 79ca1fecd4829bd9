//! The surface of a piece of spheres, with a round joint between each two that touch.
//!
//! A sphere is twelve patches, one facing each neighbour. A patch is a few rings about that
//! direction, from its border inwards. They end at a pole or, where the neighbour belongs to the
//! piece, in half of a joint. So no two surfaces ever have to be cut with each other.
//!
//! The work is done on the axes of [`Grid::voxel`], on which the borders are whole numbers.

use std::f64::consts::SQRT_2;

use polycover_spec::{Grid, Shape};

use crate::mesh::{Mesh, Vector, along, dot, minus, normal, unit};

/// The degrees from the middle of a patch to the foot of a joint. The border comes no nearer than
/// 30. A joint is then 0.4 of a sphere wide, and clear of all other spheres and joints.
const JOINT: f64 = 24.0;

/// The steps along each side of a patch.
const STEPS: u8 = 6;

/// Each sphere is smaller than its cell by `inset` all round.
pub(crate) fn mesh(shape: &Shape, inset: f64) -> Mesh {
    let (cells, radius, mut mesh) = (shape.cells(), SQRT_2 * (0.5 - inset), Mesh::default());
    let place = |cell| Grid::Sphere.voxel(cell).map(f64::from);
    let joint = JOINT.to_radians();
    for &cell in cells {
        for neighbour in Grid::Sphere.neighbours(cell) {
            let (centre, axis) = (place(cell), place(neighbour - cell));
            let is_joined = cells.binary_search(&neighbour).is_ok();
            // The points from one on the border to the middle.
            let spoke = |border: Vector| {
                let outwards = unit(along(border, -f64::from(STEPS), axis));
                let at = |angle: f64| {
                    let (sin, cos) = angle.sin_cos();
                    along(along(centre, radius * cos, unit(axis)), radius * sin, outwards)
                };
                let halfway = (dot(unit(border), unit(axis)).acos() + joint) / 2.0;
                let mut points = vec![along(centre, radius, unit(border)), at(halfway), at(joint)];
                if is_joined {
                    points.push(along(along(centre, 0.5, axis), radius * joint.sin(), outwards));
                } else {
                    points.extend([2.0, 1.0, 0.0].map(|thirds| at(joint * thirds / 3.0)));
                }
                points.into_iter().map(upright).collect::<Vec<_>>()
            };
            let spokes: Vec<_> = border(axis).map(spoke).collect();
            for (one, next) in spokes.iter().zip(spokes.iter().cycle().skip(1)) {
                (1..one.len()).for_each(|n| mesh.add([one[n - 1], next[n - 1], next[n], one[n]]));
            }
        }
    }
    mesh
}

/// The way round the face of a rhombic dodecahedron whose middle is [`STEPS`] times `axis`.
fn border(axis: Vector) -> impl Iterator<Item = Vector> {
    let across = axis.map(|part| if part == 0.0 { 1.0 } else { 0.0 });
    let first = axis.iter().position(|&part| part != 0.0);
    let long = [0, 1, 2].map(|n| if Some(n) == first { axis[n] } else { -axis[n] });
    let mut arms = [long, across, minus([0.0; 3], long), minus([0.0; 3], across)];
    if dot(normal(&arms), axis) < 0.0 {
        arms.reverse();
    }
    (0..4).flat_map(move |side| {
        let (from, to) = (along(axis, 1.0, arms[side]), along(axis, 1.0, arms[(side + 1) % 4]));
        let corner = from.map(|part| part * f64::from(STEPS));
        (0..STEPS).map(move |step| along(corner, f64::from(step), minus(to, from)))
    })
}

/// The same point on the axes of [`Grid::centre`].
fn upright([x, y, z]: Vector) -> Vector {
    [(x + y) / 2.0, (y - x) / 2.0, z / SQRT_2]
}
