//! From the bytes of a file, however it was saved, to clean text.

use std::borrow::Cow;

use crate::Error;

/// Reads UTF-8, or UTF-16 with a byte-order mark, as text with `\n` line ends and no mark.
///
/// Clean UTF-8 is borrowed. Anything that is not text is refused, with its line.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    let (text, encoding, is_damaged) = encoding_rs::UTF_8.decode(bytes);
    let text = clean(text);
    if is_damaged {
        let cause = format!("not {} text; save the file as UTF-8", encoding.name());
        return Err(Error::new(cause).at(&text, text.find('\u{fffd}').unwrap_or(0)));
    }
    match text.find('\0') {
        Some(offset) => Err(Error::new("not a text file: it has a zero byte").at(&text, offset)),
        None => Ok(text),
    }
}

/// Drops byte-order marks and the DOS end-of-file mark, and makes every line end `\n`.
pub(crate) fn clean(mut text: Cow<'_, str>) -> Cow<'_, str> {
    let inner = text.trim_start_matches('\u{feff}').trim_end_matches('\x1a');
    if inner.len() < text.len() || inner.contains('\r') {
        text = inner.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n").into();
    }
    text
}
