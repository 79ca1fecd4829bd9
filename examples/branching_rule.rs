//! A branching rule of your own, compared with two that come with the engine.
//!
//!     cargo run --release -p polycover-lab --example branching_rule

use std::error::Error;

use dlx::Strategy;
use dlx::rules::{BranchRule, Candidate};
use polycover_lab::report::Table;
use polycover_lab::{Comparison, Contestant, Instance, Job, generate};

/// Takes items in order, unless one has at most two branches.
struct OrderUnlessTight;

impl BranchRule for OrderUnlessTight {
    fn score(&self, candidate: &Candidate) -> f64 {
        f64::from(candidate.branches.min(3))
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let bits = || Contestant::engine(Strategy::Bits);
    let contestants = [
        bits().named_rule("fewest").ok_or("no such rule")?,
        bits().named_rule("first").ok_or("no such rule")?,
        bits().rule("mine", OrderUnlessTight),
    ];
    let recipes = ["queens 11", "langford 11", "tiling 3x20 pentominoes"];

    let table = Table::new(recipes, &contestants);
    let comparison = Comparison::new(contestants);
    println!("{}", table.header());
    for recipe in recipes {
        for row in comparison.run(&Instance::new(recipe, generate(recipe, 0)?, Job::Count))? {
            println!("{}", table.line(&row));
        }
    }
    Ok(())
}
