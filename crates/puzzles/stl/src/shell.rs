//! The surface of a piece whose cells have flat faces.
//!
//! Think of every cell as shrunk. A slab fills the gap at each face that two cells share, and a
//! rod the gap along each edge that cells surround. That solid never touches itself, even where
//! cells meet only along an edge or at a corner. Its surface has the open faces of the cells, the
//! open sides of the slabs and the open ends of the rods.
//!
//! Most corners need none of this. Where the open faces form one sheet, and can all move inwards
//! and still meet in a point, every cell's copy of the corner goes to that point. The slabs and
//! rods there close up, and leave flat faces and sharp edges.

use polycover_spec::{Cell, Face, Shape};
use rustc_hash::FxHashMap;

use crate::mesh::{Mesh, Vector, along, dot, normal, unit};

/// An open face at one of its corners.
struct Wedge {
    before: Vector,
    after: Vector,
    normal: Vector,
}

struct Shell<'a> {
    cells: &'a [Cell],
    faces: Vec<Vec<Face>>,
    /// Each corner on the surface, and the one point that it goes to if there is one.
    corners: FxHashMap<[u64; 3], Option<Vector>>,
    /// How far a cell shrinks at the other corners.
    inset: f64,
}

/// Each face moves inwards by `inset`. Cells that only touch are parted by `resolution` at least.
pub(crate) fn mesh(shape: &Shape, inset: f64, resolution: f64) -> Mesh {
    let cells = shape.cells();
    let faces = cells.iter().map(|&cell| shape.grid().faces(cell)).collect();
    let mut shell =
        Shell { cells, faces, corners: FxHashMap::default(), inset: inset.max(resolution) };
    shell.corners = shell.move_corners(inset);
    let mut mesh = Mesh::default();
    for (cell, faces) in shell.faces.iter().enumerate() {
        for face in faces {
            match shell.beyond(face) {
                None => mesh.add(face.corners.iter().map(|&corner| shell.point(cell, corner))),
                Some(other) => {
                    edges(face).for_each(|edge| shell.close(&mut mesh, [cell, other], edge))
                }
            }
        }
    }
    mesh
}

fn key(corner: Vector) -> [u64; 3] {
    corner.map(f64::to_bits)
}

fn edges(face: &Face) -> impl Iterator<Item = [Vector; 2]> {
    let ends = face.corners.iter().cycle().skip(1);
    face.corners.iter().zip(ends).map(|(&from, &to)| [from, to])
}

impl Shell<'_> {
    fn beyond(&self, face: &Face) -> Option<usize> {
        self.cells.binary_search(&face.beyond).ok()
    }

    fn move_corners(&self, inset: f64) -> FxHashMap<[u64; 3], Option<Vector>> {
        let mut around: FxHashMap<[u64; 3], Vec<Wedge>> = FxHashMap::default();
        for face in self.faces.iter().flatten().filter(|face| self.beyond(face).is_none()) {
            let (corners, normal) = (&face.corners, normal(&face.corners));
            for (n, &before) in corners.iter().enumerate() {
                let [corner, after] = [1, 2].map(|on| corners[(n + on) % corners.len()]);
                around.entry(key(corner)).or_default().push(Wedge { before, after, normal });
            }
        }
        let moved = |(corner, wedges): ([u64; 3], Vec<Wedge>)| {
            let point = sunk(corner.map(f64::from_bits), wedges.iter().map(|it| it.normal), inset);
            (corner, point.filter(|_| is_one_sheet(&wedges)))
        };
        around.into_iter().map(moved).collect()
    }

    /// Where one cell's copy of a corner on the surface goes.
    fn point(&self, cell: usize, corner: Vector) -> Vector {
        self.corners[&key(corner)].unwrap_or_else(|| {
            let faces = self.faces[cell].iter().filter(|face| face.corners.contains(&corner));
            let normals = faces.map(|face| normal(&face.corners));
            sunk(corner, normals, self.inset).expect("three faces of a cell meet at each corner")
        })
    }

    /// The cells around an edge, in order from `first`, if they surround it.
    fn ring(&self, first: usize, edge: [Vector; 2]) -> Option<Vec<usize>> {
        let mut ring = vec![first];
        loop {
            let mut faces = self.faces[*ring.last()?].iter();
            match self.beyond(faces.find(|face| edges(face).any(|own| own == edge))?)? {
                next if next == first => return Some(ring),
                next => ring.push(next),
            }
        }
    }

    /// Adds what is open at one edge of the face from `cell` to `other`: the side of their slab, or
    /// the far end of the rod. Of the cells that could add it, the first does.
    fn close(&self, mesh: &mut Mesh, [cell, other]: [usize; 2], edge @ [from, to]: [Vector; 2]) {
        let is_split = |corner| self.corners.get(&key(corner)) == Some(&None);
        if cell > other || !is_split(from) && !is_split(to) {
            return;
        }
        match self.ring(cell, edge) {
            None => {
                let corners = [(cell, from), (cell, to), (other, to), (other, from)];
                mesh.add(corners.map(|(cell, corner)| self.point(cell, corner)));
            }
            Some(ring) if is_split(to) && ring.iter().min() == Some(&cell) => {
                mesh.add(ring.into_iter().map(|cell| self.point(cell, to)));
            }
            Some(_) => {}
        }
    }
}

/// Whether the open faces at a corner follow each other round it once, and meet nowhere else.
fn is_one_sheet(wedges: &[Wedge]) -> bool {
    let next = |at: usize| {
        let mut followers = (0..wedges.len()).filter(|&n| wedges[n].before == wedges[at].after);
        followers.next().filter(|_| followers.next().is_none())
    };
    let walk = std::iter::successors(next(0), |&at| next(at));
    walk.take(wedges.len()).position(|at| at == 0) == Some(wedges.len() - 1)
}

/// The point nearest to `corner` that is `depth` behind each of some planes through it.
fn sunk(corner: Vector, normals: impl Iterator<Item = Vector>, depth: f64) -> Option<Vector> {
    let (mut step, mut settled) = ([0.0; 3], Vec::new());
    for normal in normals {
        let free = settled.iter().fold(normal, |rest, &axis| along(rest, -dot(rest, axis), axis));
        let missing = -depth - dot(normal, step);
        if dot(free, free) > 1e-9 {
            step = along(step, missing / dot(free, free), free);
            settled.push(unit(free));
        } else if missing.abs() > 1e-6 * depth {
            return None;
        }
    }
    Some(along(corner, 1.0, step))
}
