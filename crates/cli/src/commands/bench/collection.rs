//! Folders of problems in Knuth's format, and the tables of their answers.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use polycover_lab::{Finding, Job};

use crate::error::{Error, InFile, Result};
use crate::files;

/// The last two are Knuth's names for files that suit a certain branching rule.
const ENDINGS: [&str; 3] = ["dlx", "dlx-sharp", "dlx-nonsharp"];
/// The table that is read without being named, if a folder has one.
pub(super) const TABLE: &str = "results.tsv";

/// The problems in a folder and in those below it, in the order of their paths.
pub(super) fn problems_in(folder: &Path) -> Result<Vec<PathBuf>> {
    let (mut found, mut pending) = (Vec::new(), vec![folder.to_owned()]);
    while let Some(next) = pending.pop() {
        for entry in fs::read_dir(&next).in_file(next.display())? {
            let entry = entry.in_file(next.display())?;
            let path = entry.path();
            // A link to a folder is not followed, since it may lead in a circle.
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                pending.push(path);
            } else if path
                .extension()
                .is_some_and(|own| ENDINGS.iter().any(|ending| own == *ending))
            {
                found.push(path);
            }
        }
    }
    found.sort();
    match found.is_empty() {
        true => Err("the folder has no .dlx file").in_file(folder.display()),
        false => Ok(found),
    }
}

/// The expected answers of files, by their canonical paths.
#[derive(Default)]
pub(super) struct Answers(HashMap<PathBuf, Finding>);

impl Answers {
    /// Adds a table, whose paths start from its folder.
    pub(super) fn read(&mut self, table: &Path, job: Job) -> Result<()> {
        let source = files::read(table)?;
        let text = polycover_api::spec::decode(&source.bytes).in_file(&source.name)?;
        let at = |(line, cause)| Error::new(format_args!("{}:{line}: {cause}", source.name));
        for (file, finding) in polycover_lab::read_answers(&text, job).map_err(at)? {
            self.0.extend(table.with_file_name(file).canonicalize().map(|path| (path, finding)));
        }
        Ok(())
    }

    pub(super) fn of(&self, file: &Path) -> Option<Finding> {
        self.0.get(&file.canonicalize().ok()?).cloned()
    }
}
