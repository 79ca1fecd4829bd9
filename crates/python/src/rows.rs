//! A problem from flat lists of numbers, and back.

use polycover_api::dlx::format::Document;
use polycover_api::dlx::{BuildError, Colour, Entry, ItemId, Problem};
use pyo3::prelude::*;

/// The Python class `Rows`. A pickle holds these fields under these names.
#[derive(Default, FromPyObject, IntoPyObject)]
pub(crate) struct Rows {
    /// Each item's multiplicity, or `None` for a secondary item.
    bounds: Vec<Option<(u32, u32)>>,
    /// Empty, or a name for each item.
    names: Vec<String>,
    /// The items of all options, one option after another.
    items: Vec<u32>,
    /// Where each option's items end.
    ends: Vec<usize>,
    /// Places in `items`, in order, with their colours.
    colours: Vec<(usize, u32)>,
    /// Empty, or a cost for each option.
    costs: Vec<i64>,
    /// Empty, or what a file calls each colour.
    colour_names: Vec<String>,
    /// The numbers, from 1, of the options that a file's reader left out.
    dropped: Vec<usize>,
}

/// The index of the option at fault, if one is, and the cause.
pub(crate) type Refusal = (Option<usize>, String);

impl Rows {
    pub(crate) fn of(document: &Document) -> Self {
        let (problem, mut rows) = (document.problem(), Self::default());
        for item in problem.items() {
            rows.bounds.push(problem.multiplicity(item).map(|range| range.into_inner()));
            rows.names.push(problem.name(item).into_owned());
        }
        for option in problem.options() {
            for entry in problem.entries(option) {
                rows.colours.extend(entry.colour.map(|colour| (rows.items.len(), colour.index())));
                rows.items.push(entry.item.index() as u32);
            }
            rows.ends.push(rows.items.len());
            rows.costs.push(problem.cost(option));
        }
        let colour_names = (0..).map_while(|index| document.colour_name(Colour::new(index)));
        rows.colour_names = colour_names.map(str::to_owned).collect();
        rows.dropped = (1..=document.option_count()).collect();
        rows.dropped.retain(|&number| document.option(number).is_none());
        rows
    }

    pub(crate) fn build(self) -> Result<Document, Refusal> {
        let damaged = || (None, "the rows are damaged".to_owned());
        let mut builder = Problem::builder();
        for (index, bounds) in self.bounds.iter().enumerate() {
            let item = match *bounds {
                Some((min, max)) => builder.ranged(min..=max).map_err(|_| damaged())?,
                None => builder.secondary(),
            };
            if let Some(name) = self.names.get(index) {
                builder.name(item, name).map_err(|_| damaged())?;
            }
        }
        let (mut start, mut colours) = (0, self.colours.iter().peekable());
        for (index, &end) in self.ends.iter().enumerate() {
            let items = self.items.get(start..end).ok_or_else(damaged)?;
            let entries = (start..).zip(items).map(|(place, &item)| {
                let colour = colours.next_if(|&&(at, _)| at == place).map(|&(_, c)| Colour::new(c));
                Entry { item: ItemId::new(item as usize), colour }
            });
            let added =
                builder.option_with_cost(entries, self.costs.get(index).copied().unwrap_or(0));
            added.map_err(|error| (Some(index), self.say(error)))?;
            start = end;
        }
        let numbers = 1..=self.ends.len() + self.dropped.len();
        if !self.dropped.is_sorted_by(|a, b| a < b)
            || !self.dropped.iter().all(|n| numbers.contains(n))
        {
            return Err(damaged());
        }
        // Lines matter only to a reader's warnings, which have been given already.
        let dropped: Vec<_> = self.dropped.iter().map(|&number| (number, 1)).collect();
        Ok(Document::with_dropped(builder.build(), 1, &dropped)
            .with_colour_names(self.colour_names))
    }

    fn say(&self, error: BuildError) -> String {
        let name = |item: ItemId| {
            self.names.get(item.index()).cloned().unwrap_or_else(|| item.index().to_string())
        };
        match error {
            BuildError::RepeatedItem(item) => format!("it has {} twice", name(item)),
            BuildError::ColouredPrimary(item) => {
                format!("{} is not among the secondary items, so it has no colour", name(item))
            }
            other => other.to_string(),
        }
    }
}
