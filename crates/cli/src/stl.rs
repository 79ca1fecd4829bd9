//! `export --to stl`: the sizes, and where the solids go.

use std::fs;
use std::path::{Path, is_separator};

use polycover_api::{Export, Model, Sizes};

use crate::error::{Error, Exit, InFile, Result};
use crate::{files, output};

#[derive(clap::Args)]
#[command(next_help_heading = "Printing (--to stl)")]
pub(crate) struct StlArgs {
    /// The side of a cell, or the width of a sphere or hexagon, in millimetres [default: 10]
    #[arg(long, value_name = "MM", allow_negative_numbers = true)]
    cell_size: Option<f64>,

    /// The gap between two pieces in place, in millimetres [default: 0.2]
    #[arg(long, value_name = "MM", allow_negative_numbers = true)]
    clearance: Option<f64>,

    /// The thickness of flat pieces, in millimetres [default: the cell size]
    #[arg(long, value_name = "MM", allow_negative_numbers = true)]
    thickness: Option<f64>,
}

impl StlArgs {
    fn sizes(&self) -> Sizes {
        Sizes::default().cell(self.cell_size).clearance(self.clearance).thickness(self.thickness)
    }

    /// Refuses sizes that `format` would ignore.
    pub(crate) fn check(&self, format: Export) -> Result<()> {
        match format == Export::Stl || self.sizes() == Sizes::default() {
            true => Ok(()),
            false => Err(Error::new("--cell-size, --clearance and --thickness need --to stl")),
        }
    }

    /// Text on standard output, one binary file, or one for each piece in a folder.
    pub(crate) fn write(&self, model: &Model, path: Option<&Path>) -> Result<Exit> {
        let solids = model.solids(&self.sizes())?;
        solids.warnings().iter().for_each(output::warning);
        match path.filter(|&path| path != "-") {
            None => solids.write_text(output::Out)?,
            Some(folder) if folder.is_dir() || folder.to_string_lossy().ends_with(is_separator) => {
                fs::create_dir_all(folder).in_file(folder.display())?;
                for piece in solids.pieces() {
                    let path = folder.join(piece.file_name());
                    files::write(&path, &piece.binary())?;
                    output::line(path.display());
                }
            }
            Some(path) => {
                files::check_folder(path)?;
                files::write(path, &solids.binary())?;
            }
        }
        Ok(Exit::Answered)
    }
}
