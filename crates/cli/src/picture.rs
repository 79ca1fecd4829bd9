//! The file that `-o` names.

use std::path::{Path, PathBuf};

use polycover_api::spec::{Plan, Puzzle, Solution};
use polycover_api::{Found, Input, Picture};

use crate::error::{Error, InFile, Result};
use crate::{files, output};

/// Solutions that are waiting to be drawn.
pub(crate) struct Sheet {
    path: PathBuf,
    is_png: bool,
    puzzle: Puzzle,
    capacity: usize,
    solutions: Vec<Solution>,
    /// That of the first solution, which then fills the picture.
    plan: Option<Plan>,
}

impl Sheet {
    pub(crate) fn new(path: &Path, input: &Input) -> Result<Self> {
        let no_board = || Error::new("a problem in Knuth's format has no board to draw");
        let puzzle = input.puzzle().ok_or_else(no_board)?.clone();
        let is_png = is_png(path)?;
        let capacity = Picture::capacity(&puzzle);
        if capacity == 0 {
            return Err(Error::new("the board is too large to draw"));
        }
        Ok(Self {
            path: path.to_owned(),
            is_png,
            puzzle,
            capacity,
            solutions: Vec::new(),
            plan: None,
        })
    }

    pub(crate) fn add(&mut self, found: &Found<'_>) {
        if self.solutions.len() < self.capacity && self.plan.is_none() {
            self.solutions.extend(found.pieces());
            self.plan = found.plan().cloned();
        }
    }

    /// Draws the solutions, unless there are none. `found` counts those that did not fit too.
    pub(crate) fn write(self, found: u64) -> Result<()> {
        if self.solutions.is_empty() {
            return Ok(());
        }
        if found > self.solutions.len() as u64 {
            let drawn = self.solutions.len();
            output::note(format_args!("the picture shows the first {drawn} of {found} solutions"));
        }
        let picture = match &self.plan {
            Some(plan) => Picture::of_plan(&self.puzzle, &self.solutions[0], plan)?,
            None => Picture::new(&self.puzzle, &self.solutions)?,
        };
        write(&self.path, self.is_png, &picture)
    }
}

/// Whether a picture is to be PNG or else SVG. It fails if none could be put at `path`.
pub(crate) fn is_png(path: &Path) -> Result<bool> {
    let is_png = match path.extension() {
        Some(ending) if ending.eq_ignore_ascii_case("png") => true,
        Some(ending) if ending.eq_ignore_ascii_case("svg") => false,
        _ => return Err("a picture's name must end in .svg or .png").in_file(path.display()),
    };
    files::check_folder(path).map(|()| is_png)
}

pub(crate) fn write(path: &Path, is_png: bool, picture: &Picture) -> Result<()> {
    files::write(path, &if is_png { picture.png() } else { picture.svg().into() })
}
