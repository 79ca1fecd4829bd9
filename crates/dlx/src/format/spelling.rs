//! Names of at most eight bytes and colours of one, which is all that Knuth's programs read.

use std::io::{self, Write};

use rustc_hash::{FxHashMap, FxHashSet};

use super::names::Quoted;
use crate::{Colour, Entry, ItemId, Problem};

const COLOURS: &[u8] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789\
                         !\"#$%&'()*+,-./;<=>?@[\\]^_`{}~";

fn fits(name: &str) -> bool {
    let allowed = |byte: u8| byte.is_ascii_graphic() && byte != b':' && byte != b'|';
    name.len() <= 8 && name.bytes().all(allowed) && !name.starts_with("//") && name != "\\"
}

/// How each item and colour of a problem is written.
///
/// An item with more colours than there are characters is written as several items, each
/// coloured with one digit of the colour's number: colours agree when all their digits do.
pub(super) struct Spelling {
    names: Vec<String>,
    /// The items that carry the second and later digits.
    extras: FxHashMap<ItemId, Vec<String>>,
    /// Each colour's number among the colours of its item.
    colours: FxHashMap<(ItemId, Colour), usize>,
    /// A name that no item has.
    pub(super) spare: String,
}

impl Spelling {
    pub(super) fn new(problem: &Problem) -> Self {
        let mut taken = FxHashSet::default();
        let keep = |item| {
            let name = problem.name(item);
            (fits(&name) && taken.insert(name.clone())).then(|| name.into_owned())
        };
        let kept: Vec<Option<String>> = problem.items().map(keep).collect();
        let mut counter = 0u64;
        let mut fresh = || loop {
            counter += 1;
            let name =
                if counter < 1 << 28 { format!("#{counter:x}") } else { format!("{counter:x}") };
            if !taken.contains(&*name) {
                return name;
            }
        };
        let names = kept.into_iter().map(|name| name.unwrap_or_else(&mut fresh)).collect();

        let mut colours = FxHashMap::default();
        let mut counts = vec![0usize; problem.item_count()];
        for entry in problem.options().flat_map(|option| problem.entries(option)) {
            if let Some(colour) = entry.colour {
                colours.entry((entry.item, colour)).or_insert_with(|| {
                    counts[entry.item.index()] += 1;
                    counts[entry.item.index()] - 1
                });
            }
        }
        let mut extras = FxHashMap::default();
        for (item, count) in problem.items().zip(counts).filter(|&(_, n)| n > COLOURS.len()) {
            extras.insert(item, (0..(count - 1).ilog(COLOURS.len())).map(|_| fresh()).collect());
        }
        Self { names, extras, colours, spare: fresh() }
    }

    pub(super) fn name(&self, item: ItemId) -> &str {
        &self.names[item.index()]
    }

    pub(super) fn extras(&self, item: ItemId) -> &[String] {
        self.extras.get(&item).map_or(&[], Vec::as_slice)
    }

    /// Writes a comment for each name that is not the problem's own.
    pub(super) fn write_legend(&self, problem: &Problem, out: &mut impl Write) -> io::Result<()> {
        for item in problem.items() {
            let (written, own) = (self.name(item), problem.name(item));
            if written != own {
                writeln!(out, "| {written} stands for {}", Quoted(&own))?;
            }
            for extra in self.extras(item) {
                writeln!(out, "| {extra} carries part of the colour of {written}")?;
            }
        }
        Ok(())
    }

    pub(super) fn write_entry(&self, entry: Entry, out: &mut impl Write) -> io::Result<()> {
        out.write_all(self.name(entry.item).as_bytes())?;
        let Some(colour) = entry.colour else { return Ok(()) };
        let mut number = self.colours[&(entry.item, colour)];
        out.write_all(&[b':', COLOURS[number % COLOURS.len()]])?;
        for extra in self.extras(entry.item) {
            number /= COLOURS.len();
            write!(out, " {extra}:{}", char::from(COLOURS[number % COLOURS.len()]))?;
        }
        Ok(())
    }
}
