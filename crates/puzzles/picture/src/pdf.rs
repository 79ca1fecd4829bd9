//! Scenes as the pages of a PDF file.

use std::fmt::{self, Display};
use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use tiny_skia::{Path, PathSegment};

use crate::png::Font;
use crate::scene::{Mark, Rgb, Scene};

/// A4 in points, and the least margin. What is printed also fits the shorter US Letter.
const PAPER_SIZE: [f64; 2] = [595.0, 842.0];
const MARGIN: [f64; 2] = [36.0, 56.0];

/// The catalogue and the list of pages come first, and then each page and its contents.
const FIRST_PAGE: usize = 3;

pub(crate) fn write(pages: &[Scene]) -> Vec<u8> {
    let (font, [width, height]) = (Font::new(), PAPER_SIZE);
    let kids: String =
        (0..pages.len()).map(|page| format!("{} 0 R ", FIRST_PAGE + 2 * page)).collect();
    let list = format!("<< /Type /Pages /Kids [{kids}] /Count {} >>", pages.len());
    let mut objects = vec![b"<< /Type /Catalog /Pages 2 0 R >>".to_vec(), list.into()];
    for scene in pages {
        let page = format!(
            "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 {width} {height}] /Resources << >> \
             /Contents {} 0 R >>",
            objects.len() + 2
        );
        let mut packer = ZlibEncoder::new(Vec::new(), Compression::fast());
        let packed = packer.write_all(contents(scene, &font).to_string().as_bytes());
        let packed = packed.and_then(|()| packer.finish()).expect("writing to memory cannot fail");
        let head = format!("<< /Length {} /Filter /FlateDecode >>\nstream\n", packed.len());
        objects.extend([page.into(), [head.as_bytes(), &packed, b"\nendstream"].concat()]);
    }
    let (mut file, size) = (b"%PDF-1.4\n%\xe2\xe3\xcf\xd3\n".to_vec(), objects.len() + 1);
    let mut index = format!("xref\n0 {size}\n0000000000 65535 f \n");
    for (number, object) in (1..).zip(objects) {
        index += &format!("{:010} 00000 n \n", file.len());
        file.extend([format!("{number} 0 obj\n").as_bytes(), &object, b"\nendobj\n"].concat());
    }
    index +=
        &format!("trailer\n<< /Size {size} /Root 1 0 R >>\nstartxref\n{}\n%%EOF\n", file.len());
    [file, index.into()].concat()
}

fn colour(rgb: Rgb) -> impl Display {
    let [red, green, blue] = rgb.map(|channel| f64::from(channel) / 255.0);
    fmt::from_fn(move |f| write!(f, "{red:.3} {green:.3} {blue:.3}"))
}

fn contents(scene: &Scene, font: &Font) -> impl Display {
    fmt::from_fn(move |f| {
        let fit = |axis: usize| (PAPER_SIZE[axis] - 2.0 * MARGIN[axis]) / scene.size[axis];
        let scale = fit(0).min(fit(1));
        let (left, top) =
            ((PAPER_SIZE[0] - scale * scene.size[0]) / 2.0, PAPER_SIZE[1] - MARGIN[1]);
        writeln!(f, "{scale:.5} 0 0 -{scale:.5} {left:.2} {top} cm 1 J 1 j")?;
        for mark in &scene.marks {
            match mark {
                Mark::Path { lines, .. } if lines.is_empty() => {}
                Mark::Path { lines, fill, stroke, width } => {
                    fill.iter().try_for_each(|&fill| write!(f, "{} rg ", colour(fill)))?;
                    writeln!(f, "{} RG {width:.3} w", colour(*stroke))?;
                    for line in lines {
                        for (number, [x, y]) in line.iter().enumerate() {
                            write!(f, "{x:.3} {y:.3} {} ", if number == 0 { 'm' } else { 'l' })?;
                        }
                        f.write_str(if fill.is_some() { "h\n" } else { "\n" })?;
                    }
                    f.write_str(if fill.is_some() { "B\n" } else { "S\n" })?;
                }
                Mark::Text { at, size, ink, text } => {
                    if let Some(path) = font.outline(text, *at, *size) {
                        writeln!(f, "{} rg {}f", colour(*ink), curves(&path))?;
                    }
                }
            }
        }
        Ok(())
    })
}

fn curves(path: &Path) -> impl Display {
    fmt::from_fn(move |f| {
        let mut last = tiny_skia::Point::zero();
        for segment in path.segments() {
            // PDF has only cubic curves, whose controls lie two thirds of the way to a quadratic's.
            let towards = |from: tiny_skia::Point, to: tiny_skia::Point| {
                tiny_skia::Point::from_xy((from.x + 2.0 * to.x) / 3.0, (from.y + 2.0 * to.y) / 3.0)
            };
            let (points, operator) = match segment {
                PathSegment::MoveTo(to) => (vec![to], 'm'),
                PathSegment::LineTo(to) => (vec![to], 'l'),
                PathSegment::QuadTo(by, to) => (vec![towards(last, by), towards(to, by), to], 'c'),
                PathSegment::CubicTo(first, second, to) => (vec![first, second, to], 'c'),
                PathSegment::Close => (Vec::new(), 'h'),
            };
            points.iter().try_for_each(|point| write!(f, "{:.3} {:.3} ", point.x, point.y))?;
            writeln!(f, "{operator}")?;
            last = points.last().copied().unwrap_or(last);
        }
        Ok(())
    })
}
