//! Users' text in a CSV file.

use crate::printable;

/// Text as one field. What a spreadsheet would run as a formula gets an apostrophe in front.
pub fn csv_text(text: &str) -> String {
    let mut text = printable(text);
    if text.trim_start().starts_with(['=', '+', '-', '@']) {
        text.insert(0, '\'');
    }
    if text.contains([',', ';', '"']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}
