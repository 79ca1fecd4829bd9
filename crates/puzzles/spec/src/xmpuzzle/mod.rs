//! Writing a puzzle as a BurrTools file.

mod saved;
mod voxels;

use std::collections::BTreeSet;
use std::fmt::Write;

use quick_xml::escape::escape;

use self::voxels::{Mark, Space, Voxels};
use crate::burrtools::COLOURS;
use crate::{Cell, Error, Piece, Placed, Plan, Puzzle, Solution};

/// A colour in the file. BurrTools has no pins, so a pinned piece and its cells get a colour of
/// their own, and then no cell of the board may be neutral.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Paint {
    /// One of the puzzle's, after its place among those that files are read with.
    Own(usize, char),
    Unpinned,
    Pin(usize),
}

impl Paint {
    fn own(colour: char) -> Self {
        Self::Own(COLOURS.find(colour).unwrap_or(usize::MAX), colour)
    }
}

/// A piece of the problem: the copies of an entry that are not pinned, or one that is.
struct Part<'a> {
    piece: usize,
    pin: Option<&'a Placed>,
    voxels: Voxels,
    least: u64,
    most: u64,
}

struct Problem<'a> {
    puzzle: &'a Puzzle,
    space: Space,
    board: Voxels,
    parts: Vec<Part<'a>>,
}

impl Puzzle {
    /// The puzzle as a BurrTools file in plain XML, with these solutions saved in it, each with its
    /// plan if it has one. Costs and labels are left out. What would change the solutions is refused.
    pub fn to_xmpuzzle(&self, saved: &[(Solution, Option<Plan>)]) -> Result<String, Error> {
        let problem = Problem::new(self)?;
        let mut solutions = String::new();
        for (solution, plan) in saved {
            saved::write(&problem, solution, plan.as_ref(), &mut solutions)?;
        }
        problem.write(&solutions)
    }
}

fn lacks(what: &str) -> Error {
    Error::new(format!("a BurrTools file cannot hold {what}"))
}

impl<'a> Problem<'a> {
    fn new(puzzle: &'a Puzzle) -> Result<Self, Error> {
        let (grid, board) = (puzzle.grid(), puzzle.board());
        let space = Space::of(puzzle).ok_or_else(|| lacks(&format!("the {grid} grid")))?;
        let unfit = [
            (board.wrap().is_some(), "a board that wraps"),
            (board.trays().len() > 1, "several trays"),
            (puzzle.has_rules(), "rules about how pieces meet"),
            (!puzzle.clues().is_empty(), "clues"),
            (board.cells().is_empty(), "a board with no cell"),
        ];
        if let Some((_, what)) = unfit.iter().find(|(is_so, _)| *is_so) {
            return Err(lacks(what));
        }
        let neutral = (!puzzle.pinned().is_empty()).then_some(Paint::Unpinned);
        let plain = |at| Mark {
            is_optional: board.is_optional(at),
            paint: board.colour(at).map(Paint::own).or(neutral),
        };
        let mut marks: Vec<Mark> = (0..board.cells().len()).map(plain).collect();
        let mut parts = Vec::new();
        for (number, pin) in puzzle.pinned().iter().enumerate() {
            let piece = &puzzle.pieces()[pin.piece];
            if !piece.shape().colours().is_empty() {
                return Err(lacks(&format!("piece `{}` both pinned and coloured", piece.name())));
            }
            let mark = Mark { is_optional: false, paint: Some(Paint::Pin(number)) };
            pin.cells.iter().filter_map(|&cell| board.index(cell)).for_each(|at| marks[at] = mark);
            let voxels = space.voxels(pin.cells.iter().map(|&cell| (cell, mark)))?;
            parts.push(Part { piece: pin.piece, pin: Some(pin), voxels, least: 1, most: 1 });
        }
        let board = space.voxels(board.cells().iter().copied().zip(marks))?;
        let mut problem = Self { puzzle, space, board, parts };
        puzzle
            .pieces()
            .iter()
            .enumerate()
            .try_for_each(|(number, piece)| problem.add(number, piece))?;
        problem.parts.sort_by_key(|part| part.piece);
        Ok(problem)
    }

    /// Adds the copies of an entry that are not pinned.
    fn add(&mut self, number: usize, piece: &Piece) -> Result<(), Error> {
        let (shape, stock) = (piece.shape(), piece.stock());
        let pinned = self.puzzle.pinned().iter().filter(|pin| pin.piece == number).count() as u64;
        // BurrTools keeps a place for every copy that may be used. A range must stay one.
        let (least, room) = (stock.least().saturating_sub(pinned), self.board.len() / piece.area());
        let most =
            stock.most().map_or(u64::MAX, |most| most - pinned).min((room as u64).max(least + 1));
        if most == 0 {
            return Ok(());
        }
        let (moves, usual) = (piece.moves(), shape.grid().default_moves());
        if moves != usual && shape.orientations(moves).len() != shape.orientations(usual).len() {
            let name = piece.name();
            return Err(lacks(&format!(
                "moves = \"{moves}\" for piece `{name}`: there it is \"{usual}\""
            )));
        } else if least > self.board.len() as u64 {
            return Err(lacks(&format!(
                "more copies of piece `{}` than the board has cells",
                piece.name()
            )));
        }
        let colours = shape.colours().iter().copied().chain(std::iter::repeat(None));
        let marks =
            colours.map(|colour| Mark { is_optional: false, paint: colour.map(Paint::own) });
        let voxels = self.space.voxels(shape.cells().iter().copied().zip(marks))?;
        self.parts.push(Part { piece: number, pin: None, voxels, least, most });
        Ok(())
    }

    /// The attribute for the cap on empty cells. BurrTools obeys it only when a count is a range.
    fn cap(&self) -> Result<String, Error> {
        let Some(cap) = self.puzzle.max_empty() else { return Ok(String::new()) };
        let filled: u64 = self.parts.iter().map(|part| part.least * part.voxels.len() as u64).sum();
        let cells = self.board.len() as u64;
        if self.parts.iter().all(|part| part.least == part.most)
            && cells.saturating_sub(filled) > cap
        {
            return Err(lacks("a cap on empty cells that pieces of fixed counts cannot meet"));
        }
        Ok(format!(" maxHoles=\"{}\"", cap.min(cells)))
    }

    fn allows(&self, piece: Paint, board: Paint) -> bool {
        match (piece, board) {
            (Paint::Own(_, piece), Paint::Own(_, board)) => {
                self.puzzle.allows(Some(piece), Some(board))
            }
            (Paint::Own(..), Paint::Unpinned) => true,
            (Paint::Pin(piece), Paint::Pin(board)) => piece == board,
            _ => false,
        }
    }

    fn write(&self, solutions: &str) -> Result<String, Error> {
        let all = || [&self.board].into_iter().chain(self.parts.iter().map(|part| &part.voxels));
        let paints: BTreeSet<Paint> = all().flat_map(Voxels::paints).collect();
        let (paints, most) = (Vec::from_iter(paints), COLOURS.chars().count());
        if paints.len() > most {
            return Err(lacks(&format!("more than {most} colours and pinned pieces")));
        }
        let mut out = String::from("<?xml version=\"1.0\"?>\n<puzzle version=\"2\">\n");
        let _ = writeln!(out, " <gridType type=\"{}\"/>\n <colors>", self.space.kind);
        for number in 1..=paints.len() {
            // Any 64 numbers in a row get different mixtures.
            let [red, green, blue] = [0, 2, 4].map(|shift| 60 + 65 * ((number * 27) >> shift & 3));
            let _ = writeln!(out, "  <color red=\"{red}\" green=\"{green}\" blue=\"{blue}\"/>");
        }
        out.push_str(" </colors>\n <shapes>\n");
        for part in &self.parts {
            part.voxels.write(self.puzzle.pieces()[part.piece].name(), &paints, &mut out);
        }
        self.board.write("board", &paints, &mut out);
        let title = self.puzzle.title().map(|title| format!(" name=\"{}\"", escape(title)));
        let (title, state) = (title.unwrap_or_default(), if solutions.is_empty() { 0 } else { 3 });
        let _ = writeln!(
            out,
            " </shapes>\n <problems>\n  <problem{title} state=\"{state}\"{}>",
            self.cap()?
        );
        out.push_str("   <shapes>\n");
        self.parts.iter().enumerate().for_each(|(id, part)| self.write_part(id, part, &mut out));
        let _ =
            writeln!(out, "   </shapes>\n   <result id=\"{}\"/>\n   <bitmap>", self.parts.len());
        for (piece, &own) in paints.iter().enumerate() {
            for (result, _) in
                paints.iter().enumerate().filter(|&(_, &under)| self.allows(own, under))
            {
                let _ = writeln!(out, "    <pair piece=\"{piece}\" result=\"{result}\"/>");
            }
        }
        out.push_str("   </bitmap>\n");
        if !solutions.is_empty() {
            let _ = writeln!(out, "   <solutions>\n{solutions}   </solutions>");
        }
        Ok(out + "  </problem>\n </problems>\n</puzzle>\n")
    }

    fn write_part(&self, id: usize, &Part { piece, least, most, .. }: &Part<'_>, out: &mut String) {
        let _ = match least == most {
            true => write!(out, "    <shape id=\"{id}\" count=\"{most}\""),
            false => write!(out, "    <shape id=\"{id}\" min=\"{least}\" max=\"{most}\""),
        };
        let _ = match self.puzzle.pieces()[piece].groups() {
            [] => writeln!(out, "/>"),
            [(group, None)] => writeln!(out, " group=\"{group}\"/>"),
            groups => {
                let child = |&(group, copies): &(u32, Option<u64>)| {
                    format!(
                        "<group group=\"{group}\" count=\"{}\"/>",
                        copies.unwrap_or(most).min(most)
                    )
                };
                writeln!(out, ">{}</shape>", groups.iter().map(child).collect::<String>())
            }
        };
    }

    /// Where a cell of the board lies in the file.
    fn voxel(&self, cell: Cell) -> [i32; 3] {
        voxels::add(self.space.place(cell), self.board.shift)
    }
}
