//! Shapes in BurrTools' coordinates.

use std::fmt::Write;

use quick_xml::escape::escape;

use super::Paint;
use crate::drawing::check_box;
use crate::{Cell, Error, Grid, Puzzle};

/// An x, a y and a z.
pub(super) type Voxel = [i32; 3];

pub(super) fn add(a: Voxel, b: Voxel) -> Voxel {
    [0, 1, 2].map(|axis| a[axis] + b[axis])
}

pub(super) fn subtract(a: Voxel, b: Voxel) -> Voxel {
    add(a, b.map(|part| -part))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Mark {
    pub(super) is_optional: bool,
    pub(super) paint: Option<Paint>,
}

/// How a puzzle's cells become voxels.
#[derive(Clone, Copy)]
pub(super) struct Space {
    grid: Grid,
    /// BurrTools' number for the grid.
    pub(super) kind: u64,
    /// BurrTools' axes are right-handed, and ours only if the layers run downwards.
    is_upended: bool,
}

impl Space {
    pub(super) fn of(puzzle: &Puzzle) -> Option<Self> {
        let grid = puzzle.grid();
        let is_upended = !grid.is_flat() && !puzzle.is_top_first();
        Some(Self { grid, kind: grid.burrtools_type()?, is_upended })
    }

    /// The grid of BurrTools' voxels, which for flat pieces is one of solids.
    pub(super) fn solid(self) -> Grid {
        match self.grid {
            Grid::Square => Grid::Cube,
            Grid::Triangle => Grid::Prism,
            solid => solid,
        }
    }

    pub(super) fn place(self, cell: Cell) -> Voxel {
        let [x, y, z] = self.grid.voxel(cell);
        // A mirror of spheres goes through centres, and any other between two layers.
        [x, y, if self.is_upended { -z - i32::from(!self.grid.is_round()) } else { z }]
    }

    /// Some cells, shifted as near to the origin as the grid's period allows.
    pub(super) fn voxels(self, cells: impl Iterator<Item = (Cell, Mark)>) -> Result<Voxels, Error> {
        let period = [[1; 3], [2, 2, 1], [2; 3], [5; 3], [6; 3]][self.kind as usize];
        let mut marks: Vec<(Voxel, Mark)> =
            cells.map(|(cell, mark)| (self.place(cell), mark)).collect();
        let along = |axis: usize| marks.iter().map(move |(voxel, _)| voxel[axis]);
        let shift = [0, 1, 2]
            .map(|axis| -along(axis).min().unwrap_or(0).div_euclid(period[axis]) * period[axis]);
        let size = [0, 1, 2].map(|axis| along(axis).max().unwrap_or(0) + shift[axis] + 1);
        check_box(size.map(i64::from))?;
        marks.iter_mut().for_each(|(voxel, _)| *voxel = add(*voxel, shift));
        marks.sort_unstable_by_key(|&([x, y, z], _)| [z, y, x]);
        Ok(Voxels { marks, size, shift })
    }
}

pub(super) struct Voxels {
    /// In the order of the file.
    pub(super) marks: Vec<(Voxel, Mark)>,
    size: Voxel,
    /// What was added to each.
    pub(super) shift: Voxel,
}

impl Voxels {
    pub(super) fn len(&self) -> usize {
        self.marks.len()
    }

    pub(super) fn paints(&self) -> impl Iterator<Item = Paint> {
        self.marks.iter().filter_map(|(_, mark)| mark.paint)
    }

    /// `paints` are all those of the file, sorted.
    pub(super) fn write(&self, name: &str, paints: &[Paint], out: &mut String) {
        let ([width, depth, height], name) = (self.size, escape(name));
        let _ = write!(
            out,
            "  <voxel x=\"{width}\" y=\"{depth}\" z=\"{height}\" type=\"0\" name=\"{name}\">"
        );
        let mut written = 0;
        for &([x, y, z], Mark { is_optional, paint }) in &self.marks {
            let place = (x + width * (y + depth * z)) as usize;
            out.extend(std::iter::repeat_n('_', place - written));
            out.push(if is_optional { '+' } else { '#' });
            if let Some(paint) = paint {
                let _ = write!(out, "{}", paints.partition_point(|&other| other <= paint));
            }
            written = place + 1;
        }
        out.extend(std::iter::repeat_n('_', (width * depth * height) as usize - written));
        out.push_str("</voxel>\n");
    }
}
