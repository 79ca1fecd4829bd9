//! A solution as the page holds it, with its plan if it has one.

use polycover_api::spec::{Grid, Move, Placed, Plan, Puzzle, Solution};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::compat;
use crate::draft::{At, Layout, Pin, at};
use crate::fault::Fault;

#[derive(Deserialize, Serialize)]
pub(crate) struct Slide {
    /// Places in the solution's list of pieces.
    pieces: Vec<usize>,
    step: At,
    removes: bool,
    /// The move in words.
    #[serde(default)]
    text: String,
}

/// What the page sends back. It may be anything, so it is checked before it is used.
#[derive(Deserialize)]
pub(crate) struct Shown {
    pieces: Vec<Pin>,
    plan: Option<Vec<Slide>>,
}

impl Shown {
    /// Its pieces, which lie on the board as they may but need not fill it, and its plan.
    pub(crate) fn read(
        &self,
        puzzle: &Puzzle,
        layout: &Layout,
    ) -> Result<(Solution, Option<Plan>), Fault> {
        let placed = layout.placed(&self.pieces)?;
        let is_new = |own: &&Placed| {
            !puzzle.pinned().iter().any(|pin| (pin.piece, &pin.cells) == (own.piece, &own.cells))
        };
        puzzle.clone().with_pinned(placed.iter().filter(is_new).cloned())?;
        let read = |slide: &Slide| {
            if slide.pieces.iter().any(|&place| place >= placed.len()) {
                return Err(Fault::new("the plan moves a piece that is not there"));
            }
            let step = Grid::Cube.cell(&slide.step.map(i64::from))?;
            Ok(Move::new(slide.pieces.iter().copied(), step, slide.removes))
        };
        let moves =
            self.plan.as_ref().map(|all| all.iter().map(read).collect::<Result<Vec<_>, _>>());
        Ok((Solution::new(placed.iter().cloned()), moves.transpose()?.map(Plan::new)))
    }
}

pub(crate) fn event(
    puzzle: &Puzzle,
    layout: &Layout,
    solution: &Solution,
    plan: Option<&Plan>,
) -> Value {
    let mut pieces: Vec<_> = solution.pieces().iter().map(|own| json!(layout.pin(own))).collect();
    compat::add_tints(puzzle, solution, &mut pieces);
    let mut event = json!({"event": "solution", "pieces": pieces});
    if let Some(plan) = plan {
        let name = |own: &Placed| puzzle.pieces()[own.piece].name().to_owned();
        let names: Vec<String> = solution.pieces().iter().map(name).collect();
        let slide = |one: &Move| Slide {
            pieces: one.pieces.clone(),
            step: at(one.step),
            removes: one.removes,
            text: one.to_text(puzzle, &names),
        };
        event["plan"] = json!(plan.moves().iter().map(slide).collect::<Vec<_>>());
        event["level"] = json!(plan.level());
    }
    event
}
