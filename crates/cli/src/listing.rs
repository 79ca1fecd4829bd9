//! Printing solutions, for every command that finds some.

use std::path::PathBuf;

use polycover_api::{Found, Levels, Model};

use crate::error::Result;
use crate::output;
use crate::picture::Sheet;

#[derive(clap::Args, Clone, Debug)]
#[command(next_help_heading = "Output")]
pub(crate) struct ListingArgs {
    /// Also draw the solutions in an .svg or .png file
    #[arg(short, long, value_name = "PICTURE")]
    output: Option<PathBuf>,

    /// Print JSON Lines, the last of which is a summary
    #[arg(long)]
    pub(crate) json: bool,
}

impl ListingArgs {
    /// Fails now, rather than after the search, if the picture cannot be made.
    pub(crate) fn start(&self, model: &Model) -> Result<Listing> {
        let sheet =
            self.output.as_deref().map(|path| Sheet::new(path, model.input())).transpose()?;
        let levels = Levels::default();
        Ok(Listing { json: self.json, colour: output::colour(), shown: 0, levels, sheet })
    }
}

pub(crate) struct Listing {
    json: bool,
    colour: bool,
    shown: u64,
    /// Those of the solutions that were shown with a plan.
    pub(crate) levels: Levels,
    sheet: Option<Sheet>,
}

impl Listing {
    pub(crate) fn show(&mut self, found: &Found<'_>) {
        self.show_as(found, |found| found.json());
    }

    fn show_as(&mut self, found: &Found<'_>, json: fn(&Found<'_>) -> String) {
        let gap = if self.shown == 0 { "" } else { "\n" };
        match (self.json, self.colour) {
            (true, _) => output::line(json(found)),
            (false, true) => output::print(format_args!("{gap}{}", found.coloured_text())),
            (false, false) => output::print(format_args!("{gap}{}", found.text())),
        }
        self.shown += 1;
        if let Some(plan) = found.plan() {
            self.levels.add(plan.first_level(), 1);
        }
        if let Some(sheet) = &mut self.sheet {
            sheet.add(found);
        }
    }

    /// As [`show`](Self::show), with the solution's cost.
    pub(crate) fn show_priced(&mut self, found: &Found<'_>) {
        self.show_as(found, |found| {
            let fields = found.json();
            format!("{}, \"cost\": {}}}", fields.strip_suffix('}').unwrap_or(&fields), found.cost())
        });
        if !self.json {
            output::remark("cost", found.cost());
        }
    }

    /// Writes the picture, and gives the number of solutions shown.
    pub(crate) fn finish(self) -> Result<u64> {
        self.sheet.map(|sheet| sheet.write(self.shown)).transpose()?;
        Ok(self.shown)
    }
}
