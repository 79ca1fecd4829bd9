//! Many small problems through one exact-cover crate, as a solver for `races/peers.toml`.
//!
//! `sudokus CRATE N` builds N hard sudokus with that crate and counts those with one
//! solution. It answers as `polycover count --json` does, timing only the crate's work.

use std::ops::ControlFlow;
use std::time::Instant;

use cpu_time::ThreadTime;
use dlx::{ItemId, Problem, Solver};
use exact_covers::{DlSolver, Solver as _};
use polycover_lab::{generate, shuffled};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const USAGE: &str = "usage: sudokus polycover|exact-covers|dlx-rs N";

/// Setting a hard sudoku takes far longer than solving it, so each is used many times, shuffled.
const ORIGINALS: u64 = 10;
const RECIPE: &str = "sudoku 3 3000";

/// What a caller has before it meets any crate.
struct Sudoku {
    items: Vec<u16>,
    options: Vec<[u16; 4]>,
}

impl Sudoku {
    fn of(problem: &Problem) -> Self {
        let number = |item: ItemId| item.index() as u16;
        let option = |option| std::array::from_fn(|i| number(problem.entries(option)[i].item));
        Self {
            items: problem.items().map(number).collect(),
            options: problem.options().map(option).collect(),
        }
    }

    fn by_polycover(&self) -> Result<usize> {
        let mut builder = Problem::builder();
        let items: Vec<ItemId> = self.items.iter().map(|_| builder.primary()).collect();
        for option in &self.options {
            builder.option(option.map(|item| items[usize::from(item)]))?;
        }
        let outcome =
            Solver::new(&builder.build()).threads(1).each(|_| ControlFlow::Continue(()))?;
        Ok(outcome.answer.solved().unwrap_or(0) as usize)
    }

    fn by_exact_covers(&self) -> Result<usize> {
        let (mut solver, mut count) = (DlSolver::<u16, ()>::new(&self.items, &[]), 0);
        self.options.iter().for_each(|option| solver.add_option(option, []));
        solver.solve(|_| {
            count += 1;
            ControlFlow::Continue(())
        });
        Ok(count)
    }

    fn by_dlx_rs(&self) -> Result<usize> {
        let mut solver = dlx_rs::Solver::new(self.items.len());
        for (number, option) in self.options.iter().enumerate() {
            solver.add_option(number, &option.map(|item| usize::from(item) + 1));
        }
        Ok(solver.count())
    }
}

fn main() -> Result<()> {
    let args: Vec<String> = std::env::args().skip(1).collect();
    let [name, total] = &args[..] else { return Err(USAGE.into()) };
    let solve = match name.as_str() {
        "polycover" => Sudoku::by_polycover,
        "exact-covers" => Sudoku::by_exact_covers,
        "dlx-rs" => Sudoku::by_dlx_rs,
        _ => return Err(USAGE.into()),
    };
    let total: usize = total.parse()?;
    let originals = (0..ORIGINALS).take(total).map(|seed| Ok(generate(RECIPE, seed)?));
    let originals: Vec<Problem> = originals.collect::<Result<_>>()?;
    let copies = (0..).zip(originals.iter().cycle().take(total));
    let sudokus: Vec<Sudoku> =
        copies.map(|(seed, puzzle)| Sudoku::of(&shuffled(puzzle, seed))).collect();
    println!("successfully read");

    let (wall, cpu) = (Instant::now(), ThreadTime::now());
    let counts = sudokus.iter().map(solve).collect::<Result<Vec<usize>>>()?;
    let [wall, cpu] = [wall.elapsed(), cpu.elapsed()].map(|time| time.as_secs_f64());
    let unique = counts.iter().filter(|&&count| count == 1).count();
    println!(
        r#"{{"status": "solved", "count": {unique}, "seconds": {wall}, "cpu_seconds": {cpu}}}"#
    );
    Ok(())
}
