//! A matrix of 0s and 1s with a row for each option and a column for each item, as a spreadsheet
//! saves it, a program prints it or a person types it.

mod layout;
mod rows;

use dlx::format::Document;
use dlx::{BuildError, Problem};
use layout::Layout;
use polycover_spec::Error;
use rows::Separator;

pub(crate) fn read(text: &str) -> Result<Document, Error> {
    let separator = Separator::of(text);
    let layout = Layout::of(text, separator)?;
    let refusal = |error: BuildError| Error::new(error.to_string());
    let mut builder = Problem::builder();
    let items: Vec<_> = layout.names.iter().map(|_| builder.primary()).collect();
    for (&item, name) in items.iter().zip(&layout.names) {
        builder.name(item, name).map_err(refusal)?;
    }
    let (mut number, mut dropped, mut option) = (0, Vec::new(), Vec::new());
    separator.each_row(text, |line, cells| {
        if line < layout.first_line || separator.is_comment(cells) {
            return Ok(());
        }
        option.clear();
        for ((column, &cell), &item) in (1..).zip(cells).skip(layout.first_column).zip(&items) {
            let fault =
                |cause: &str| Err(Error::new(format!("column {column}: {cause}")).on_line(line));
            match separator.digit(cell) {
                Some(digit) => option.extend(digit.then_some(item)),
                None if !cell.is_empty() => {
                    return fault(&format!("{} is not 0 or 1", quoted(cell)));
                }
                None if layout.is_sparse => {}
                None => return fault("the cell is empty; write every 0, or none"),
            }
        }
        number += 1;
        match option.is_empty() {
            true => dropped.push((number, line)),
            false => drop(builder.option(option.iter().copied()).map_err(refusal)?),
        }
        Ok(())
    })?;
    Ok(Document::with_dropped(builder.build(), layout.item_line, &dropped))
}

fn quoted(cell: &str) -> String {
    match cell.char_indices().nth(40) {
        Some((end, _)) => format!("`{}...`", &cell[..end]),
        None => format!("`{cell}`"),
    }
}
