//! Answers as JSON objects, one after another.

use std::borrow::Cow;

use polycover_spec::Error;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::Entry;

#[derive(Deserialize)]
pub(super) struct Object<'t> {
    #[serde(borrow)]
    pub(super) pieces: Option<Vec<Piece<'t>>>,
    pub(super) options: Option<Vec<usize>>,
    pub(super) plan: Option<Vec<Move>>,
    status: Option<IgnoredAny>,
}

#[derive(Deserialize)]
pub(super) struct Piece<'t> {
    #[serde(borrow, default)]
    pub(super) name: Cow<'t, str>,
    pub(super) cells: Vec<Vec<i64>>,
    #[serde(borrow, default)]
    pub(super) colours: Cow<'t, str>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Move {
    pub(super) pieces: Vec<usize>,
    pub(super) step: Vec<i64>,
    #[serde(default)]
    pub(super) removes: bool,
}

/// Whether a text opens an object with a key, since a brace alone could be a label; or has one of
/// our keys further on, so that it is refused as JSON rather than judged as a grid.
pub(crate) fn is_json(text: &str) -> bool {
    text.trim_start().strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with('"'))
        || ["\"pieces\":", "\"options\":", "\"format\":"].iter().any(|key| text.contains(key))
}

pub(crate) fn json_error(error: &serde_json::Error) -> Error {
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    let cause: String = cause.chars().take(200).collect();
    Error::new(format!("bad JSON: {cause}")).on_line(error.line().max(1))
}

/// Every object but the summaries that end a run.
pub(super) fn objects(text: &str) -> impl Iterator<Item = Result<Entry<Object<'_>>, Error>> {
    let mut stream = serde_json::Deserializer::from_str(text).into_iter::<Object<'_>>();
    let (mut line, mut counted) = (1, 0);
    let next = move || {
        let start = text.len() - text.get(stream.byte_offset()..)?.trim_ascii_start().len();
        line += text.get(counted..start)?.matches('\n').count();
        counted = start;
        let object = stream.next()?.map_err(|error| json_error(&error));
        Some(object.map(|answer| Entry { line, answer }))
    };
    std::iter::from_fn(next).filter(|entry| {
        let Ok(Entry { answer, .. }) = entry else { return true };
        answer.status.is_none() || answer.pieces.is_some() || answer.options.is_some()
    })
}
