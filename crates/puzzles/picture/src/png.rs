//! A scene as PNG. The font is built in, so the image is the same on every machine.

use tiny_skia::{
    Color, FillRule, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap, Stroke, Transform,
};
use ttf_parser::{Face, OutlineBuilder};

use crate::scene::{Mark, PAPER, Point, RISE, Rgb, Scene};

/// Type of fewer pixels than this is only a smudge, and is left out.
const LEAST_TYPE: f64 = 4.0;

struct Canvas {
    pixels: Pixmap,
    scale: f64,
    font: Font,
}

pub(crate) fn write(scene: &Scene) -> Vec<u8> {
    let scale = scene.scale();
    let [width, height] = scene.size.map(|side| (side * scale).ceil().max(1.0) as u32);
    let mut pixels = Pixmap::new(width, height).expect("the scale keeps the image small");
    pixels.fill(colour(PAPER));
    let mut canvas = Canvas { pixels, scale, font: Font::new() };
    for mark in &scene.marks {
        match mark {
            Mark::Path { lines, fill: Some(fill), stroke, width } => {
                canvas.path(lines, Some(*fill), *stroke, *width);
            }
            // The rasteriser slows down on a path of very many edges.
            Mark::Path { lines, stroke, width, .. } => {
                lines.chunks(16).for_each(|some| canvas.path(some, None, *stroke, *width));
            }
            Mark::Text { at, size, ink, text } => canvas.text(*at, *size, *ink, text),
        }
    }
    canvas.pixels.encode_png().expect("writing to memory cannot fail")
}

fn colour([red, green, blue]: Rgb) -> Color {
    Color::from_rgba8(red, green, blue, 0xff)
}

fn paint(rgb: Rgb) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color(colour(rgb));
    paint
}

impl Canvas {
    fn path(&mut self, lines: &[Vec<Point>], fill: Option<Rgb>, ink: Rgb, width: f64) {
        let mut builder = PathBuilder::new();
        for line in lines {
            for (number, point) in line.iter().enumerate() {
                let [x, y] = point.map(|length| (length * self.scale) as f32);
                if number == 0 { builder.move_to(x, y) } else { builder.line_to(x, y) }
            }
            if fill.is_some() {
                builder.close();
            }
        }
        let Some(path) = builder.finish() else { return };
        if let Some(fill) = fill {
            self.pixels.fill_path(
                &path,
                &paint(fill),
                FillRule::Winding,
                Transform::identity(),
                None,
            );
        }
        let (width, line_cap, line_join) =
            ((width * self.scale) as f32, LineCap::Round, LineJoin::Round);
        let stroke = Stroke { width, line_cap, line_join, ..Stroke::default() };
        self.pixels.stroke_path(&path, &paint(ink), &stroke, Transform::identity(), None);
    }

    fn text(&mut self, at: Point, size: f64, ink: Rgb, text: &str) {
        let (at, size) = (at.map(|length| length * self.scale), size * self.scale);
        if let Some(path) =
            (size >= LEAST_TYPE).then(|| self.font.outline(text, at, size)).flatten()
        {
            self.pixels.fill_path(
                &path,
                &paint(ink),
                FillRule::Winding,
                Transform::identity(),
                None,
            );
        }
    }
}

/// The built-in font.
pub(crate) struct Font(Face<'static>);

impl Font {
    pub(crate) fn new() -> Self {
        Self(Face::parse(dejavu::sans::regular(), 0).expect("the built-in font is sound"))
    }

    /// Words of this size, centred on a point. Blanks alone have no outline.
    pub(crate) fn outline(&self, text: &str, [x, y]: Point, size: f64) -> Option<Path> {
        let mut pen = Pen { path: PathBuilder::new(), x: 0.0 };
        for glyph in text.chars().map(|c| self.0.glyph_index(c).unwrap_or_default()) {
            self.0.outline_glyph(glyph, &mut pen);
            pen.x += f32::from(self.0.glyph_hor_advance(glyph).unwrap_or(0));
        }
        let zoom = size as f32 / f32::from(self.0.units_per_em());
        let (x, y) = (x as f32 - zoom * pen.x / 2.0, (y + RISE * size) as f32);
        pen.path.finish()?.transform(Transform::from_row(zoom, 0.0, 0.0, -zoom, x, y))
    }
}

/// Collects the outlines of a line of glyphs, in the font's units.
struct Pen {
    path: PathBuilder,
    x: f32,
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.x + x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.x + x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.quad_to(self.x + x1, y1, self.x + x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.path.cubic_to(self.x + x1, y1, self.x + x2, y2, self.x + x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
