//! The questions of a model, against brute force and published counts.

mod cards;
mod certain;
mod givens;
mod keeping;
mod puzzles;
mod strips;
mod tables;

use polycover_api::{Budget, Settings};

fn budget() -> Budget {
    Settings::default().threads(1).start()
}
