//! Challenge cards on pages to print, with their answers at the back.

use polycover_spec::{Error, Puzzle, Solution};

use crate::scene::{FAINT_INK, INK, Mark, Point, Scene};
use crate::{Picture, pdf, sheet, svg};

/// The part of a page that is printed on, in cells. Answers are drawn smaller.
const PAGE: Point = [26.4, 36.3];
const ANSWER_PAGE: Point = [39.6, 54.45];

/// The share of a page's height that its heading takes.
const HEADING: f64 = 0.07;

const GAP: f64 = 0.3;

const STYLE: &str = "@page { margin: 12mm } body { margin: 0 } \
                     svg { display: block; margin: auto } \
                     svg { width: 100%; max-width: 180mm; height: auto } \
                     svg + svg { break-before: page }";

/// Pages of numbered cards, and then pages of their answers.
#[derive(Clone, Debug)]
pub struct Booklet {
    title: String,
    pages: Vec<Scene>,
}

impl Booklet {
    /// How many cards of this puzzle a booklet can hold.
    pub fn capacity(puzzle: &Puzzle) -> usize {
        Picture::capacity(puzzle) / 2
    }

    /// Each card is what it shows, its answer and its grade. More than the capacity are refused.
    pub fn new(puzzle: &Puzzle, cards: &[(Solution, Solution, u32)]) -> Result<Self, Error> {
        let most = Self::capacity(puzzle);
        if cards.len() > most {
            let cause = format!("too many cards for a booklet: the limit for this board is {most}");
            return Err(Error::new(cause));
        }
        let draw = |solution: &Solution, caption: String| {
            sheet::draw(puzzle, std::slice::from_ref(solution)).captioned(&caption).with_margin()
        };
        let numbered = || (1..).zip(cards);
        let front =
            numbered().map(|(n, (shown, _, grade))| draw(shown, format!("{n} · grade {grade}")));
        let back = numbered().map(|(n, (_, answer, _))| draw(answer, n.to_string()));
        let title = puzzle.title().unwrap_or("Challenges").to_owned();
        let task = "Each card can be finished in exactly one way.";
        let mut pages = paginate(front.collect(), PAGE, [&title, task]);
        pages.extend(paginate(back.collect(), ANSWER_PAGE, ["Answers", &title]));
        Ok(Self { title, pages })
    }

    /// What makes the file whose name has this ending: `pdf`, `html`, `svg` or `png`, in either
    /// case.
    pub fn writer(ending: &str) -> Result<fn(&Self) -> Vec<u8>, Error> {
        match ending.to_ascii_lowercase().as_str() {
            "pdf" => Ok(Self::pdf),
            "html" => Ok(|booklet| booklet.html().into()),
            "svg" => Ok(|booklet| booklet.picture().svg().into()),
            "png" => Ok(|booklet| booklet.picture().png()),
            _ => Err(Error::new("a booklet's name must end in .pdf, .html, .svg or .png")),
        }
    }

    /// The bytes of a PDF file with A4 pages. Words are drawn as outlines, so it needs no font.
    pub fn pdf(&self) -> Vec<u8> {
        pdf::write(&self.pages)
    }

    /// A web page that prints as the booklet, on paper of any size.
    pub fn html(&self) -> String {
        let pages: String =
            self.pages.iter().map(|page| svg::write(page, Some(&self.title))).collect();
        let title = svg::escaped(&self.title);
        format!(
            "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>{title}</title>\n\
             <style>{STYLE}</style>\n{pages}</html>\n"
        )
    }

    /// All pages in one picture.
    pub fn picture(&self) -> Picture {
        let scene = Scene::sheet(self.pages.clone(), 1.0, 1.5).with_margin();
        Picture { title: Some(self.title.clone()), scene }
    }
}

/// Pages of `size` under a heading of two lines. A card that does not fit gets a larger page.
fn paginate(cards: Vec<Scene>, size: Point, [title, line]: [&str; 2]) -> Vec<Scene> {
    let card =
        [0, 1].map(|axis| cards.iter().map(|card| card.size[axis]).fold(1.0, f64::max) + GAP);
    let zoom = (card[0] / size[0]).max(card[1] / (size[1] * (1.0 - HEADING))).max(1.0);
    let [width, height] = size.map(|side| side * zoom);
    let top = height * HEADING;
    let [columns, rows] =
        [width / card[0], (height - top) / card[1]].map(|fit| (fit as usize).max(1));
    let (mut cards, mut pages) = (cards.into_iter().peekable(), Vec::new());
    while cards.peek().is_some() {
        let table = Scene::table(cards.by_ref().take(columns * rows).collect(), columns, GAP);
        let left = (width - table.size[0]) / 2.0;
        let mut page = Scene::framed(table.marks, [[-left, -top], [width - left, height - top]]);
        page.marks.push(Mark::text([width / 2.0, 0.3 * top], title, 0.42 * top, width, INK));
        page.marks.push(Mark::text([width / 2.0, 0.75 * top], line, 0.19 * top, width, FAINT_INK));
        pages.push(page);
    }
    pages
}
