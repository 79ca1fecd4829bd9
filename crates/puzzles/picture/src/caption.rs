//! Words under a picture.

use crate::Picture;
use crate::scene::{ADVANCE, INK, Mark, Scene};

const SIZE: f64 = 0.3;
const LEADING: f64 = 1.5 * SIZE;

/// The least width of a caption, so that one under a small board is not a column of single words.
const WIDTH: f64 = 9.0;

/// Longer captions are cut, so that one cannot outgrow the picture's limits.
const MOST_LINES: usize = 200;

impl Picture {
    /// The same picture with these paragraphs under it.
    #[must_use]
    pub fn with_caption(mut self, paragraphs: &[impl AsRef<str>]) -> Self {
        let width = self.scene.size[0].max(WIDTH);
        let lines = paragraphs.iter().flat_map(|text| wrap(text.as_ref(), width / ADVANCE / SIZE));
        let line = |(number, text): (usize, String)| {
            Mark::text([width / 2.0, LEADING * (number as f64 + 0.5)], &text, SIZE, width, INK)
        };
        let marks: Vec<Mark> = lines.take(MOST_LINES).enumerate().map(line).collect();
        if !marks.is_empty() {
            let size = [width, LEADING * (marks.len() + 1) as f64];
            self.scene = Scene::table(vec![self.scene, Scene { marks, size }], 1, 0.0);
        }
        self
    }
}

fn wrap(text: &str, characters: f64) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in polycover_spec::printable(text).split_whitespace() {
        let fits =
            |line: &String| line.chars().count() + word.chars().count() < characters as usize;
        match lines.last_mut().filter(|line| fits(line)) {
            Some(line) => line.extend([" ", word]),
            None => lines.push(word.to_owned()),
        }
    }
    lines
}
