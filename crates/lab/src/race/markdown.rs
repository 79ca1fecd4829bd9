//! A table of a race as Markdown, a line at a time, and the means below it.

use super::file::{Column, Extra, Ratio, Table};
use super::heat::{Mark, Notes, methods};
use crate::bounds::Bounds;
use crate::report::{distinct, duration, figure, memory, printable};

/// A table's ratios, and their values on the rows so far.
pub(super) struct Scores<'a> {
    table: &'a Table,
    /// Each ratio, and again with its grace in seconds if it has one.
    ratios: Vec<(&'a Ratio, Option<f64>)>,
    rows: Vec<Scored<'a>>,
}

struct Scored<'a> {
    group: &'a str,
    name: String,
    ratios: Vec<Bounds>,
}

/// Names of files and messages of peers must not turn into markup.
fn plain(text: &str) -> String {
    let escaped = |c| "\\|<[`*_".contains(c).then_some('\\').into_iter().chain([c]);
    printable(text).chars().flat_map(escaped).collect()
}

fn line(cells: impl IntoIterator<Item = String>) -> String {
    format!("| {} |", cells.into_iter().collect::<Vec<_>>().join(" | "))
}

fn times(ratio: Bounds) -> String {
    ratio.spelled(|ratio| format!("{}×", figure(ratio)))
}

fn title(&(ratio, grace): &(&Ratio, Option<f64>)) -> String {
    let grace = grace.map(|seconds| format!(", {} of grace", duration(seconds)));
    plain(&format!("{} / {}{}", ratio.of, ratio.over, grace.unwrap_or_default()))
}

fn cell(mark: &Mark, column: &Column) -> String {
    let mut text = mark.time.spelled(duration);
    let Some(run) = &mark.typical else { return text };
    if run.fault.is_some() {
        return "WRONG".into();
    }
    if let Some(credit) = mark.credit.as_ref().filter(|_| mark.time.most.is_finite()) {
        text += &format!(" ({})", plain(credit));
    }
    let extras = column.show.iter().filter_map(|extra| match extra {
        Extra::Memory => run.peak_bytes.map(memory),
        Extra::Reading => Some(format!("read in {}", duration(run.reading_seconds))),
        Extra::Slowest => Some(format!("slowest {}", mark.slowest.spelled(duration))),
    });
    extras.fold(text, |text, extra| format!("{text}, {extra}"))
}

impl<'a> Scores<'a> {
    pub(super) fn new(table: &'a Table, grace: f64) -> Self {
        let both = |ratio: &'a Ratio| {
            [(ratio, None)].into_iter().chain(ratio.grace.then_some((ratio, Some(grace))))
        };
        Self { table, ratios: table.ratios.iter().flat_map(both).collect(), rows: Vec::new() }
    }

    /// The heading of each mark, and the column that it belongs to.
    fn columns(&self) -> impl Iterator<Item = (String, &'a Column)> {
        self.table.columns.iter().flat_map(|column| {
            let names = methods(column).map(|method| method.to_string());
            names.chain([column.name.clone()]).map(move |name| (name, column))
        })
    }

    pub(super) fn head(&self) -> String {
        let names =
            ["problem".into()].into_iter().chain(self.columns().map(|(name, _)| plain(&name)));
        let names: Vec<String> = names.chain(self.ratios.iter().map(title)).collect();
        let (rule, table) = ("|---".repeat(names.len()), self.table);
        let about = printable(&table.about.replace('\n', " "));
        format!("## {}\n\n{}\n\n{}\n{rule}|", plain(&table.name), about.trim(), line(names))
    }

    pub(super) fn add(&mut self, group: &'a str, name: &str, marks: &[Mark]) -> String {
        let placed = || marks.iter().zip(self.columns());
        let time = |wanted: &str| {
            let own = placed().filter(|(_, (_, column))| column.name == wanted).last();
            own.expect("the file was checked").0.time
        };
        let value = |&(ratio, grace): &(&Ratio, Option<f64>)| match grace {
            Some(grace) => time(&ratio.of).over_with_grace(time(&ratio.over), grace),
            None => time(&ratio.of).over(time(&ratio.over)),
        };
        let ratios: Vec<Bounds> = self.ratios.iter().map(value).collect();
        let cells = placed().map(|(mark, (_, column))| cell(mark, column));
        let text =
            line([plain(name)].into_iter().chain(cells).chain(ratios.iter().copied().map(times)));
        self.rows.push(Scored { group, name: name.into(), ratios });
        text
    }

    /// Each ratio's mean and worst row, for each group and for all, and then the notes.
    pub(super) fn foot(&self, notes: &Notes) -> String {
        let mut scopes = distinct(self.rows.iter().map(|row| Some(row.group)));
        scopes.extend((scopes.len() > 1).then_some(None));
        let mut lines = Vec::new();
        if !self.ratios.is_empty() {
            let head = "| ratio | rows | geometric mean | worst row |\n|---|---|---|---|";
            lines.extend([String::new(), head.into()]);
        }
        for index in 0..self.ratios.len() {
            lines.extend(scopes.iter().map(|&scope| self.summary(index, scope)));
        }
        let wrong = notes.wrong.iter().map(|note| format!("- WRONG: {}", plain(note)));
        let notes =
            distinct(wrong.chain(notes.other.iter().map(|note| format!("- {}", plain(note)))));
        lines.extend((!notes.is_empty()).then(String::new).into_iter().chain(notes));
        lines.into_iter().map(|line| line + "\n").collect()
    }

    /// Rows of which nothing is known are left out, and the summary says how many are in.
    fn summary(&self, index: usize, scope: Option<&str>) -> String {
        let (ratio, _) = self.ratios[index];
        let rows = self.rows.iter().filter(|row| scope.is_none_or(|group| row.group == group));
        let all: Vec<(&str, Bounds)> = rows.map(|row| (&*row.name, row.ratios[index])).collect();
        let known = || all.iter().copied().filter(|&(_, value)| value != Bounds::UNKNOWN);

        let cap = ratio.cap.map_or(f64::INFINITY, |cap| cap.get().into());
        let mut values: Vec<Bounds> = known().map(|(_, value)| value.capped(cap)).collect();
        let counted =
            format!("{}, {} of {}", plain(scope.unwrap_or("all")), values.len(), all.len());
        let mean_of = |values: &[Bounds]| match values {
            [] => "-".into(),
            _ => times(Bounds::geometric_mean(values)),
        };
        let mut mean = mean_of(&values);
        values.retain(|value| value.exact().is_some());
        if (1..known().count()).contains(&values.len()) {
            mean += &format!("; {} on the {} that finished", mean_of(&values), values.len());
        }
        if ratio.cap.is_some() {
            mean += &format!("; no row above {cap}×");
        }
        // A row is judged by what is certain of it: a bound counts only where it shows a loss.
        let loss = |(_, value): &(&str, Bounds)| match ratio.lower_is_better {
            true => value.least,
            false => -value.most,
        };
        let worst = known().max_by(|one, two| loss(one).total_cmp(&loss(two)));
        let worst =
            worst.map_or("-".into(), |(name, value)| format!("{} ({})", times(value), plain(name)));
        line([title(&self.ratios[index]), counted, mean, worst])
    }
}
