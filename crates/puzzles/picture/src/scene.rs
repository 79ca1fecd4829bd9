//! A drawing as outlines and words, before it has a format. One unit is about one cell.

pub(crate) type Point = [f64; 2];
pub(crate) type Rgb = [u8; 3];

pub(crate) const PAPER: Rgb = [0xff; 3];
pub(crate) const INK: Rgb = [0x22, 0x26, 0x2e];
pub(crate) const FAINT_INK: Rgb = [0x5c, 0x63, 0x70];

/// The width of an average character, as a share of the size of the type.
pub(crate) const ADVANCE: f64 = 0.66;

/// How far a capital's middle is above its baseline, as a share of the size of the type.
pub(crate) const RISE: f64 = 0.36;

#[derive(Clone, Debug)]
pub(crate) enum Mark {
    /// Lines through points. Each is closed if there is a fill.
    Path { lines: Vec<Vec<Point>>, fill: Option<Rgb>, stroke: Rgb, width: f64 },
    /// Words centred on a point.
    Text { at: Point, size: f64, ink: Rgb, text: String },
}

impl Mark {
    pub(crate) fn area(lines: Vec<Vec<Point>>, fill: Rgb, stroke: Rgb, width: f64) -> Self {
        Mark::Path { lines, fill: Some(fill), stroke, width }
    }

    pub(crate) fn lines(lines: Vec<Vec<Point>>, stroke: Rgb, width: f64) -> Self {
        Mark::Path { lines, fill: None, stroke, width }
    }

    /// Words of at most `size` that fit in `room`: made smaller if need be, and then cut short.
    pub(crate) fn text(at: Point, text: &str, size: f64, room: f64, ink: Rgb) -> Self {
        let length = text.chars().count();
        let size = (room / ADVANCE / length as f64).clamp(size / 2.0, size);
        let fitting = ((room / ADVANCE / size + 1e-6) as usize).max(2);
        let text = match length <= fitting {
            true => text.to_owned(),
            false => text.chars().take(fitting - 1).chain(['…']).collect(),
        };
        Mark::Text { at, size, ink, text }
    }

    /// The corners of the least box that holds the points of some marks.
    pub(crate) fn bounds(marks: &mut [Mark]) -> [Point; 2] {
        bounds(marks.iter_mut().flat_map(Mark::points).map(|point| *point))
    }

    fn points(&mut self) -> impl Iterator<Item = &mut Point> {
        let (lines, at) = match self {
            Mark::Path { lines, .. } => (lines.as_mut_slice(), None),
            Mark::Text { at, .. } => (Default::default(), Some(at)),
        };
        lines.iter_mut().flatten().chain(at)
    }
}

/// A darker shade of a colour; `light` is the share that is left.
pub(crate) fn shade(colour: Rgb, light: f64) -> Rgb {
    colour.map(|channel| (f64::from(channel) * light) as u8)
}

/// The least and the greatest of each coordinate.
pub(crate) fn bounds(points: impl IntoIterator<Item = Point>) -> [Point; 2] {
    let widen = |[low, high]: [Point; 2], [point, _]: [Point; 2]| {
        [[0, 1].map(|i| low[i].min(point[i])), [0, 1].map(|i| high[i].max(point[i]))]
    };
    points.into_iter().map(|point| [point; 2]).reduce(widen).unwrap_or_default()
}

/// Marks, each drawn over those before it, in a box from the origin.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scene {
    pub(crate) marks: Vec<Mark>,
    pub(crate) size: Point,
}

impl Scene {
    /// The marks in the box with these corners, which is moved to the origin.
    pub(crate) fn framed(marks: Vec<Mark>, [low, high]: [Point; 2]) -> Self {
        let mut scene = Self { marks: Vec::new(), size: [high[0] - low[0], high[1] - low[1]] };
        scene.put(marks, [-low[0], -low[1]]);
        scene
    }

    /// The marks in the least box that holds their points.
    pub(crate) fn tight(mut marks: Vec<Mark>) -> Self {
        let corners = Mark::bounds(&mut marks);
        Self::framed(marks, corners)
    }

    fn put(&mut self, mut marks: Vec<Mark>, [x, y]: Point) {
        marks.iter_mut().flat_map(Mark::points).for_each(|p| *p = [p[0] + x, p[1] + y]);
        self.marks.append(&mut marks);
    }

    /// Scenes in rows of `columns`, each centred in its row and column, with `gap` between them.
    pub(crate) fn table(scenes: Vec<Scene>, columns: usize, gap: f64) -> Self {
        let columns = columns.min(scenes.len()).max(1);
        let mut tracks = [vec![0f64; columns], vec![0f64; scenes.len().div_ceil(columns)]];
        for (n, scene) in scenes.iter().enumerate() {
            for (axis, track) in [(0, n % columns), (1, n / columns)] {
                tracks[axis][track] = tracks[axis][track].max(scene.size[axis]);
            }
        }
        let mut table = Scene::default();
        let middles = [0, 1].map(|axis| {
            let mut end = -gap;
            let middle = |length: &f64| {
                end += gap + length;
                end - length / 2.0
            };
            let middles: Vec<f64> = tracks[axis].iter().map(middle).collect();
            table.size[axis] = end.max(0.0);
            middles
        });
        for (n, Scene { marks, size }) in scenes.into_iter().enumerate() {
            let [x, y] = [middles[0][n % columns], middles[1][n / columns]];
            table.put(marks, [x - size[0] / 2.0, y - size[1] / 2.0]);
        }
        table
    }

    /// Scenes in a table that is somewhat wider than it is tall.
    pub(crate) fn sheet(scenes: Vec<Scene>, gap: f64, aspect: f64) -> Self {
        let [width, height] = scenes.first().map_or([1.0; 2], |scene| scene.size.map(|s| s + gap));
        let columns = (aspect * scenes.len() as f64 * height / width).sqrt().round().max(1.0);
        let rows = scenes.len().div_ceil(columns as usize).max(1);
        let columns = scenes.len().div_ceil(rows);
        Self::table(scenes, columns, gap)
    }

    /// The same scene with a line of small type under it.
    pub(crate) fn captioned(self, caption: &str) -> Self {
        let width = self.size[0].max(caption.len() as f64 * ADVANCE * 0.4);
        let text = Mark::text([width / 2.0, 0.25], caption, 0.4, width, FAINT_INK);
        Self::table(vec![self, Scene { marks: vec![text], size: [width, 0.5] }], 1, 0.15)
    }

    /// The same scene with some room around it.
    pub(crate) fn with_margin(self) -> Self {
        const MARGIN: f64 = 0.4;
        Self::framed(self.marks, [[-MARGIN; 2], self.size.map(|side| side + MARGIN)])
    }

    /// Pixels to a unit: generous for a small scene, and never so many that the image is unwieldy.
    pub(crate) fn scale(&self) -> f64 {
        let [width, height] = self.size;
        let comfortable = (1600.0 / width.max(height)).clamp(24.0, 48.0);
        comfortable.min((25e6 / width / height).sqrt()).min(16_000.0 / width.max(height))
    }
}
