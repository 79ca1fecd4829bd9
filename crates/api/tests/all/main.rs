//! The questions of a model, against brute force and published counts.

mod givens;
mod keeping;

use polycover_api::{Budget, Settings};

fn budget() -> Budget {
    Settings::default().threads(1).start()
}
