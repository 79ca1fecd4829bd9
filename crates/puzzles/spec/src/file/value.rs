//! TOML values that know where they stand, so that every complaint has a line and a column.

use std::str::FromStr;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::error::Located;
use crate::{Cell, Error, Grid};

/// A value, with the key it belongs to and the text of its file.
#[derive(Clone, Copy)]
pub(super) struct Value<'a> {
    source: &'a str,
    key: &'a str,
    value: &'a Spanned<DeValue<'a>>,
}

/// A table whose keys are all known.
#[derive(Clone, Copy)]
pub(super) struct Table<'a> {
    pub(super) source: &'a str,
    pub(super) entries: &'a DeTable<'a>,
}

impl<'a> Table<'a> {
    /// Refuses the first key that is not `known`. `elsewhere` are the keys of the file's top level.
    pub(super) fn check_keys(self, known: &[&str], elsewhere: &[&str]) -> Result<Self, Error> {
        let unknown = self.entries.keys().filter(|key| !known.contains(&key.get_ref().as_ref()));
        let Some(key) = unknown.min_by_key(|key| key.span().start) else { return Ok(self) };
        let name: &str = key.get_ref();
        let error = match elsewhere.contains(&name) {
            true => {
                Error::new(format!("`{name}` belongs at the top, before the first [[...]] line"))
            }
            false => Error::unknown("key", name, known),
        };
        Err(error.at(self.source, key.span().start))
    }

    pub(super) fn get(self, key: &'a str) -> Option<Value<'a>> {
        self.entries.get(key).map(|value| Value { source: self.source, key, value })
    }

    /// The value of a key, if it is there, as `read` makes it.
    pub(super) fn read<T>(
        self,
        key: &'a str,
        read: impl FnOnce(Value<'a>) -> Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        self.get(key).map(read).transpose()
    }
}

impl<'a> Value<'a> {
    pub(super) fn key(self) -> &'a str {
        self.key
    }

    /// Places an error at this value.
    pub(super) fn blame(self, error: Error) -> Error {
        error.at(self.source, self.value.span().start)
    }

    /// Places an error at a byte of this string, as nearly as escapes in the file allow.
    pub(super) fn blame_inside(self, (offset, error): Located) -> Error {
        let span = self.value.span();
        let raw = &self.source[span.clone()];
        let quotes = if raw.starts_with("\"\"\"") || raw.starts_with("'''") { 3 } else { 1 };
        let start = quotes + usize::from(raw.as_bytes().get(quotes) == Some(&b'\n'));
        match (self.as_str().and_then(|text| text.get(..offset)), raw.get(start..)) {
            (Some(before), Some(body)) if body.starts_with(before) => {
                error.at(self.source, span.start + start + offset)
            }
            _ => self.blame(error),
        }
    }

    pub(super) fn expected(self, what: &str) -> Error {
        let (key, found) = (self.key, self.value.get_ref().type_str());
        let article = if found.starts_with(['a', 'i']) { "an" } else { "a" };
        self.blame(Error::new(format!("`{key}` needs {what}, not {article} {found}")))
    }

    pub(super) fn as_str(self) -> Option<&'a str> {
        self.value.get_ref().as_str()
    }

    pub(super) fn text(self) -> Result<&'a str, Error> {
        self.as_str().ok_or_else(|| self.expected("text in quotes"))
    }

    /// Text, or the digits of a whole number.
    pub(super) fn word(self) -> Result<String, Error> {
        match self.value.get_ref() {
            DeValue::Integer(_) => Ok(self.integer()?.to_string()),
            _ => self.text().map(str::to_owned),
        }
    }

    pub(super) fn parse<T: FromStr<Err = Error>>(self) -> Result<T, Error> {
        self.word()?.parse().map_err(|error| self.blame(error))
    }

    pub(super) fn integer(self) -> Result<i64, Error> {
        let digits =
            self.value.get_ref().as_integer().ok_or_else(|| self.expected("a whole number"))?;
        i64::from_str_radix(digits.as_str(), digits.radix())
            .map_err(|_| self.blame(Error::new(format!("`{}` is too large", self.key))))
    }

    pub(super) fn list(self, what: &str) -> Result<impl Iterator<Item = Value<'a>>, Error> {
        let items = self.value.get_ref().as_array().ok_or_else(|| self.expected(what))?;
        Ok(items.iter().map(move |value| Value { value, ..self }))
    }

    /// The members of a list, or else the value itself.
    pub(super) fn one_or_more(self) -> Vec<Value<'a>> {
        self.value.get_ref().as_array().map_or_else(
            || vec![self],
            |items| items.iter().map(|value| Value { value, ..self }).collect(),
        )
    }

    pub(super) fn table(self, what: &str) -> Result<Table<'a>, Error> {
        let entries = self.value.get_ref().as_table().ok_or_else(|| self.expected(what))?;
        Ok(Table { source: self.source, entries })
    }

    /// A list of cells. With `lift`, two coordinates on a solid grid mean layer 0.
    pub(super) fn cells(self, grid: Grid, lift: bool) -> Result<Vec<Cell>, Error> {
        const WHAT: &str = "a list of cells such as [[0, 0], [0, 1]]";
        let mut numbers = Vec::new();
        let mut cell = |value: Value<'a>| {
            numbers.clear();
            for number in value.list(WHAT)? {
                numbers.push(number.integer()?);
            }
            let grid = if lift && numbers.len() == 2 { Grid::Square } else { grid };
            grid.cell(&numbers).map_err(|error| value.blame(error))
        };
        self.list(WHAT)?.map(&mut cell).collect()
    }

    /// The grid that a size, a drawing or a list of cells suggests by itself.
    pub(super) fn grid_hint(self) -> Grid {
        let width = || Some(self.list("").ok()?.next()?.list("").ok()?.count());
        let of_list = || if width() == Some(3) { Grid::Cube } else { Grid::Square };
        self.as_str().map_or_else(of_list, crate::drawing::grid_hint)
    }
}
