//! The pieces of a puzzle as STL files for a 3D printer. Each is a closed surface that nowhere
//! touches itself, in millimetres, and shrunk by a clearance so that the pieces go together.
//!
//! ```
//! use polycover_spec::Shorthand;
//! use polycover_stl::{Sizes, Solids};
//!
//! let puzzle = Shorthand::new("3x3x3", "soma").puzzle()?;
//! let solids = Solids::new(&puzzle, &Sizes::default().cell(15.0).clearance(0.3))?;
//! assert_eq!(solids.pieces()[0].file_name(), "V.stl");
//! let all_seven: Vec<u8> = solids.binary();
//! # Ok::<(), polycover_spec::Error>(())
//! ```

mod balls;
mod bed;
mod mesh;
mod shell;
mod sizes;

use std::io::{self, Write};

use polycover_spec::{Error, Piece, Puzzle};
use rustc_hash::FxHashSet;

use bed::Bed;
use mesh::{Mesh, Triangle};
pub use sizes::Sizes;

/// The most cells and the most spheres, over all copies. Either is about two million triangles.
const MAX_CELLS: u64 = 100_000;
const MAX_SPHERES: u64 = 1_000;

/// All pieces of a puzzle, laid out side by side.
#[derive(Clone, Debug)]
pub struct Solids {
    pieces: Vec<Solid>,
    /// For each copy, its piece and how far it is moved, in millimetres.
    places: Vec<(usize, [f64; 2])>,
    warnings: Vec<String>,
}

/// One piece, resting in the corner of the axes.
#[derive(Clone, Debug)]
pub struct Solid {
    name: String,
    file_name: String,
    copies: u64,
    mesh: Mesh,
}

impl Solids {
    /// Each piece that a solution may use, in as many copies as every solution needs, or else one.
    pub fn new(puzzle: &Puzzle, sizes: &Sizes) -> Result<Self, Error> {
        let (grid, is_used) = (puzzle.grid(), |piece: &&Piece| piece.stock().most() != Some(0));
        let measures = sizes.on(grid)?;
        let used = puzzle.pieces().iter().filter(is_used);
        let stock: Vec<_> = used.map(|piece| (piece, piece.stock().least().max(1))).collect();
        check_size(puzzle, &stock)?;
        let bed = Bed::new(grid, &stock)?;
        let (mut pieces, mut taken) = (Vec::new(), FxHashSet::default());
        for &(piece, copies) in &stock {
            let mesh = match grid.is_round() {
                true => balls::mesh(piece.shape(), measures.inset),
                false => shell::mesh(piece.shape(), measures.inset, bed.resolution()),
            };
            pieces.push(Solid {
                name: piece.name().to_owned(),
                file_name: file_name(piece.name(), copies, &mut taken),
                copies,
                mesh: mesh.for_printing(&measures, puzzle.is_top_first()),
            });
        }
        let scaled = |(piece, at): (usize, [f64; 2])| (piece, at.map(|part| part * measures.scale));
        let places = bed.places.into_iter().map(scaled).collect();
        let warnings = stock.iter().filter_map(|&(piece, _)| falls_apart(piece)).collect();
        Ok(Self { pieces, places, warnings })
    }

    /// The pieces one by one, in the order of the stock.
    pub fn pieces(&self) -> &[Solid] {
        &self.pieces
    }

    /// What the user should hear: a sentence for each piece that will print in several parts.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// A binary STL file of every copy of every piece.
    pub fn binary(&self) -> Vec<u8> {
        mesh::binary(self.triangles())
    }

    /// The same as a text STL file, which is about four times as large.
    pub fn write_text(&self, out: impl Write) -> io::Result<()> {
        mesh::write_text(self.triangles(), out)
    }

    fn triangles(&self) -> impl Iterator<Item = Triangle> {
        self.places.iter().flat_map(|&(piece, at)| self.pieces[piece].mesh.moved(at))
    }
}

impl Solid {
    /// The name of the piece.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How many to print.
    pub fn copies(&self) -> u64 {
        self.copies
    }

    /// A name for its file that is safe on any system and no other piece's: `L.stl`, or `L-x4.stl`
    /// when four are needed.
    pub fn file_name(&self) -> &str {
        &self.file_name
    }

    /// A binary STL file of one copy.
    pub fn binary(&self) -> Vec<u8> {
        mesh::binary(self.mesh.moved([0.0; 2]))
    }
}

fn check_size(puzzle: &Puzzle, stock: &[(&Piece, u64)]) -> Result<(), Error> {
    let areas = stock.iter().map(|(piece, copies)| copies.saturating_mul(piece.area() as u64));
    let (limit, what) =
        if puzzle.grid().is_round() { (MAX_SPHERES, "spheres") } else { (MAX_CELLS, "cells") };
    match areas.fold(0, u64::saturating_add) {
        0 => Err(Error::new("the puzzle has no pieces to print")),
        cells if cells > limit => Err(Error::new(format!(
            "the pieces are too large to print: the limit is {limit} {what}, over all copies"
        ))),
        _ => Ok(()),
    }
}

fn falls_apart(piece: &Piece) -> Option<String> {
    let (name, grid) = (piece.name(), piece.shape().grid());
    let parts = grid.components(piece.shape().cells()).len();
    let why = if grid.is_round() { "do not touch" } else { "share no face" };
    (parts > 1).then(|| format!("piece `{name}` prints as {parts} separate parts, which {why}"))
}

/// `taken` holds earlier names in lower case, since some file systems do not tell cases apart.
fn file_name(name: &str, copies: u64, taken: &mut FxHashSet<String>) -> String {
    let plain = |c: char| if c.is_alphanumeric() || "-'".contains(c) { c } else { '_' };
    let stem: String = name.chars().take(50).map(plain).collect();
    let times = if copies > 1 { format!("-x{copies}") } else { String::new() };
    let mut file = format!("{stem}{times}.stl");
    if taken.contains(&file.to_lowercase()) {
        // No stem has a dot, so this one is free.
        file = format!("{stem}.{}{times}.stl", taken.len() + 1);
    }
    taken.insert(file.to_lowercase());
    file
}
