//! Answers to an exact-cover problem: option numbers, the options written out, JSON or a model.

use std::cell::OnceCell;

use dlx::format::Document;
use polycover_spec::{Error, printable};
use rustc_hash::FxHashMap;

use super::{Entry, blocks, json, list_words, models};
use crate::fault::quoted;
use crate::{Fault, FaultKind};

/// The options that an answer takes.
#[derive(Default)]
pub(crate) struct Choices {
    /// As the file numbers them. They may not exist.
    pub(crate) numbers: Vec<usize>,
    /// About lines that are no option of the file.
    pub(crate) faults: Vec<Fault>,
}

impl From<Vec<usize>> for Choices {
    fn from(numbers: Vec<usize>) -> Self {
        Self { numbers, faults: Vec::new() }
    }
}

pub(crate) fn choices(
    document: &Document,
    text: &str,
    mut visit: impl FnMut(Entry<Choices>),
) -> Result<(), Error> {
    if json::is_json(text) {
        return json::objects(text).try_for_each(|entry| {
            let Entry { line, answer } = entry?;
            let form =
                || Error::new(r#"an answer to this problem is {"options": [...]}"#).on_line(line);
            visit(Entry { line, answer: answer.options.ok_or_else(form)?.into() });
            Ok(())
        });
    }
    if let Some(models) = models(text)? {
        for Entry { line, mut answer } in models {
            answer.retain(|&variable| variable <= document.option_count());
            visit(Entry { line, answer: answer.into() });
        }
        return Ok(());
    }
    let spellings = OnceCell::new();
    for block in blocks(text) {
        let lines = &text[block.start..block.end];
        if list_words(lines).all(|word| word.parse::<usize>().is_ok()) {
            number_lists(block.line, lines, &mut visit);
        } else {
            visit(Entry { line: block.line, answer: written_out(document, &spellings, lines) });
        }
    }
    Ok(())
}

/// Each line is an answer, unless a bracket is still open or the numbers stand in one column.
fn number_lists(first_line: usize, text: &str, mut visit: impl FnMut(Entry<Choices>)) {
    let is_column = text.lines().all(|line| line.trim().parse::<usize>().is_ok());
    let (mut start, mut numbers, mut is_open) = (None, Vec::new(), is_column);
    for (line, words) in (first_line..).zip(text.lines()) {
        let line = *start.get_or_insert(line);
        numbers.extend(list_words(words).filter_map(|word| word.parse::<usize>().ok()));
        if let Some(bracket) = words.chars().rfind(|&c| "[](){}".contains(c)) {
            is_open = "[({".contains(bracket);
        }
        if !is_open {
            visit(Entry { line, answer: std::mem::take(&mut numbers).into() });
            start = None;
        }
    }
    if let Some(line) = start {
        visit(Entry { line, answer: numbers.into() });
    }
}

/// The numbers of the options with each spelling.
type Spellings = FxHashMap<String, Vec<usize>>;

/// An option to a line, as `4: a d` or just `a d`.
fn written_out(document: &Document, spellings: &OnceCell<Spellings>, text: &str) -> Choices {
    let mut choices = Choices::default();
    let mut uses: FxHashMap<String, usize> = FxHashMap::default();
    for line in text.lines().map(str::trim).filter(|&line| line != "(no options)") {
        let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        if let Some(number) = first.strip_suffix(':').and_then(|digits| digits.parse().ok()) {
            let actual = document.option(number).map(|option| document.describe(option));
            if let Some(actual) = actual.filter(|actual| spelling(actual) != spelling(rest)) {
                let message =
                    format!("option {number} is {}, not {}", quoted(&actual), quoted(rest));
                choices.faults.push(Fault::new(FaultKind::Option, message));
            }
            choices.numbers.push(number);
            continue;
        }
        let words = spelling(without_branch(line));
        match spellings.get_or_init(|| spell_all(document)).get(&words) {
            Some(twins) => {
                let used = uses.entry(words).or_default();
                choices.numbers.push(twins[*used % twins.len()]);
                *used += 1;
            }
            None => {
                let message = format!("{} is not an option", quoted(line));
                choices.faults.push(Fault::new(FaultKind::Option, message));
            }
        }
    }
    choices
}

/// Knuth's programs end each option with its place among the branches, as in `(2 of 5)`.
fn without_branch(line: &str) -> &str {
    match line.strip_suffix(')').and_then(|line| line.rsplit_once(" (")) {
        Some((option, branch)) if branch.contains(" of ") => option,
        _ => line,
    }
}

/// An option's items in sorted order, without its costs.
fn spelling(option: &str) -> String {
    let items = option.split_whitespace().filter(|word| !word.starts_with('|'));
    let mut items: Vec<String> = items.map(printable).collect();
    items.sort_unstable();
    items.join(" ")
}

fn spell_all(document: &Document) -> Spellings {
    let mut spellings = Spellings::default();
    for option in document.problem().options() {
        let twins = spellings.entry(spelling(&document.describe(option))).or_default();
        twins.push(document.number(option));
    }
    spellings
}
