//! The rows of a table: which are asked for, and what the solvers are given for each.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{fmt, fs};

use polycover_spec::{BurrTools, Cell, Puzzle};
use tempfile::NamedTempFile;

use super::Terms;
use super::file::{BURRTOOLS, File, OwnRow, Table};
use crate::{Case, Finding, Instance, generate};

/// A row whose problems are not built yet.
pub(super) struct Entry<'a> {
    pub(super) group: &'a str,
    pub(super) name: String,
    source: Source<'a>,
}

enum Source<'a> {
    Suite(Case),
    Own(&'a OwnRow),
    /// A file, and the number of a problem in it, from 0.
    BurrTools(PathBuf, usize),
}

/// What the solvers are given.
#[derive(Default)]
pub(super) struct Task {
    /// None where whole commands are timed.
    pub(super) instances: Vec<Instance>,
    /// The answer to each instance, or else to the whole command, as far as it is known.
    pub(super) answers: BTreeMap<usize, Finding>,
    pub(super) answer_of: BTreeMap<String, Finding>,
    /// What stands for each `{key}` in a solver's name or arguments.
    pub(super) fill: BTreeMap<String, String>,
    /// Lasts as long as `fill` names it.
    polycube_file: Option<NamedTempFile>,
}

/// The rows of `table` that `terms` leave in, in the order in which the table names them.
pub(super) fn entries<'a>(
    file: &'a File,
    table: &Table,
    terms: &Terms,
) -> io::Result<Vec<Entry<'a>>> {
    let mut entries = Vec::new();
    for name in &table.rows {
        entries.extend(Case::all().filter(|case| case.answers_to(name)).map(|case| Entry {
            group: case.group(),
            name: case.name().into(),
            source: Source::Suite(case),
        }));
        entries.extend(file.rows.iter().filter(|row| row.answers_to(name)).map(|row| Entry {
            group: &row.group,
            name: row.name.clone(),
            source: Source::Own(row),
        }));
        if let Some(folder) = terms.burrtools.as_ref().filter(|_| name == BURRTOOLS) {
            entries.extend(burrtools(folder).map_err(at(folder))?);
        }
    }
    entries.retain(|entry| {
        let matches = |text: &String| entry.answers_to(text) || entry.name.contains(text);
        (terms.only.is_empty() || terms.only.iter().any(matches))
            && !terms.skip.iter().any(matches)
            && !table.skip.iter().any(|name| entry.answers_to(name))
    });
    Ok(entries)
}

fn burrtools(folder: &Path) -> io::Result<Vec<Entry<'static>>> {
    let mut files =
        folder.read_dir()?.map(|file| Ok(file?.path())).collect::<io::Result<Vec<_>>>()?;
    files.retain(|file| file.extension().is_some_and(|extension| extension == "xmpuzzle"));
    files.sort();
    let mut entries = Vec::new();
    for file in files {
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        // A file that cannot be read is still a row, in which the solvers say why.
        let problems = BurrTools::read(&fs::read(&file)?).map_or(1, |file| file.problem_count());
        entries.extend((0..problems).map(|index| Entry {
            group: BURRTOOLS,
            name: format!("{stem} {}", index + 1),
            source: Source::BurrTools(file.clone(), index),
        }));
    }
    Ok(entries)
}

fn at<E: fmt::Display>(place: &(impl fmt::Debug + ?Sized)) -> impl Fn(E) -> io::Error {
    move |cause| io::Error::other(format!("{place:?}: {cause}"))
}

impl Entry<'_> {
    fn answers_to(&self, name: &str) -> bool {
        match self.source {
            Source::Suite(case) => case.answers_to(name),
            _ => self.name == name || self.group == name,
        }
    }

    pub(super) fn task(&self, seeds: &[u64]) -> io::Result<Task> {
        let mut task = Task::default();
        match &self.source {
            Source::Suite(case) if seeds.is_empty() => task.instances.extend(case.instances()),
            Source::Suite(case) => {
                let fresh = |&seed: &u64| Instance::new(case.name(), case.problem(seed), case.job);
                task.instances.extend(seeds.iter().map(fresh));
            }
            Source::Own(row) => task.take_on(row, seeds)?,
            Source::BurrTools(file, index) => task.fill.extend([
                ("puzzle".into(), file.display().to_string()),
                ("index".into(), index.to_string()),
                ("problem".into(), (index + 1).to_string()),
            ]),
        }
        Ok(task)
    }
}

impl Task {
    fn take_on(&mut self, row: &OwnRow, seeds: &[u64]) -> io::Result<()> {
        let declared =
            |text: &str| Finding::declared(row.job(), text).expect("the file was checked");
        self.fill.clone_from(&row.fill);
        let answer = row.answer.as_deref().filter(|_| seeds.is_empty());
        self.answers.extend(answer.map(|text| (0, declared(text))));
        self.answer_of
            .extend(row.answer_of.iter().map(|(who, text)| (who.clone(), declared(text))));
        if let Some(recipe) = &row.recipe {
            for &seed in if seeds.is_empty() { &[0] } else { seeds } {
                let problem = generate(recipe, seed).map_err(at(&row.name))?;
                self.instances.push(Instance::new(&row.name, problem, row.job()));
            }
        }
        if let Some(path) = &row.puzzle {
            let text = fs::read_to_string(path).map_err(at(path))?;
            let file = self.polycube_file.insert(NamedTempFile::new()?);
            write_for_polycube(&Puzzle::from_toml(&text).map_err(at(path))?, file)?;
            self.fill.insert("puzzle".into(), path.display().to_string());
            self.fill.insert("polycube".into(), file.path().display().to_string());
        }
        Ok(())
    }

    /// The word with each `{key}` of this row filled in.
    pub(super) fn filled(&self, word: &str) -> String {
        let fill =
            |word: String, (key, value): (_, &String)| word.replace(&format!("{{{key}}}"), value);
        self.fill.iter().fold(word.into(), fill)
    }
}

/// A box and one copy of each piece. Polycube fills along x last, so x is the longest side.
fn write_for_polycube(puzzle: &Puzzle, out: &mut impl Write) -> io::Result<()> {
    let Cell { layer, row, column } = puzzle.board().size();
    writeln!(out, "D:xDim={column}:yDim={row}:zDim={layer}")?;
    for piece in puzzle.pieces() {
        let point = |cell: &Cell| format!("{} {} {}", cell.column, cell.row, cell.layer);
        let layout: Vec<String> = piece.shape().cells().iter().map(point).collect();
        writeln!(out, "C:name={}:layout={}", piece.name(), layout.join(", "))?;
    }
    writeln!(out, "~D")
}
