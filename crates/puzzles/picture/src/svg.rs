//! A scene as SVG.

use std::fmt::{self, Display, Write};

use crate::scene::{Mark, PAPER, Point, RISE, Rgb, Scene};

/// Coordinates are whole hundredths of a unit, which keeps files short and text at a normal size.
fn whole(length: f64) -> i64 {
    (length * 100.0).round() as i64
}

fn hex([red, green, blue]: Rgb) -> impl Display {
    fmt::from_fn(move |f| write!(f, "#{red:02x}{green:02x}{blue:02x}"))
}

pub(crate) fn escaped(text: &str) -> impl Display {
    fmt::from_fn(move |f| {
        text.chars().try_for_each(|c| match c {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            // XML has no way to write these.
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => f.write_char(char::REPLACEMENT_CHARACTER),
            _ => f.write_char(c),
        })
    })
}

fn path_data(lines: &[Vec<Point>], is_closed: bool) -> impl Display {
    fmt::from_fn(move |f| {
        for line in lines {
            for (number, &[x, y]) in line.iter().enumerate() {
                write!(f, "{}{} {}", if number == 0 { 'M' } else { ' ' }, whole(x), whole(y))?;
            }
            f.write_str(if is_closed { "Z" } else { "" })?;
        }
        Ok(())
    })
}

fn write_mark(f: &mut fmt::Formatter<'_>, mark: &Mark) -> fmt::Result {
    match mark {
        Mark::Path { lines, .. } if lines.is_empty() => Ok(()),
        Mark::Path { lines, fill, stroke, width } => {
            write!(f, r#"<path d="{}""#, path_data(lines, fill.is_some()))?;
            if let Some(fill) = fill {
                write!(f, r#" fill="{}""#, hex(*fill))?;
            }
            writeln!(f, r#" stroke="{}" stroke-width="{}"/>"#, hex(*stroke), whole(*width))
        }
        Mark::Text { at: [x, y], size, ink, text } => {
            let [x, y, size] = [*x, y + RISE * size, *size].map(whole);
            let (ink, text) = (hex(*ink), escaped(text));
            writeln!(f, r#"<text x="{x}" y="{y}" font-size="{size}" fill="{ink}">{text}</text>"#)
        }
    }
}

pub(crate) fn write(scene: &Scene, title: Option<&str>) -> String {
    let [width, height] = scene.size.map(|side| (side * scene.scale()).ceil());
    let [right, bottom] = scene.size.map(whole);
    let document = fmt::from_fn(|f| {
        write!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" "#)?;
        write!(f, r#"viewBox="0 0 {right} {bottom}" role="img" fill="none" "#)?;
        write!(f, r#"stroke-linejoin="round" stroke-linecap="round" text-anchor="middle" "#)?;
        writeln!(f, r#"font-family="DejaVu Sans, Verdana, sans-serif">"#)?;
        writeln!(f, "<title>{}</title>", escaped(title.unwrap_or("A packing puzzle")))?;
        writeln!(f, r#"<rect width="{right}" height="{bottom}" fill="{}"/>"#, hex(PAPER))?;
        scene.marks.iter().try_for_each(|mark| write_mark(f, mark))?;
        writeln!(f, "</svg>")
    });
    document.to_string()
}
