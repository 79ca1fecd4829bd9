//! Forced and forbidden options, on random problems.

use std::ops::ControlFlow;

use polycover_api::{Answer, BigUint, Explained, Found, Model, read};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use crate::budget;

/// Some names are those that a certificate would otherwise give to the givens.
const ITEMS: [&str; 6] = ["forced", "forbidden", "7", "8", "a", "b"];
const OPTIONS: usize = 12;

/// Options are masks of items, and solutions and givens are masks of options.
struct Case {
    options: Vec<u32>,
    model: Model,
}

fn numbers(mask: u32) -> Vec<usize> {
    (1..=OPTIONS).filter(|number| mask >> (number - 1) & 1 == 1).collect()
}

fn mask(found: &Found<'_>) -> u32 {
    found.options().iter().map(|option| 1 << option.index()).sum()
}

/// Each option costs its number.
fn cost(solution: u32) -> i64 {
    numbers(solution).into_iter().sum::<usize>() as i64
}

impl Case {
    fn random(random: &mut Pcg64) -> Self {
        let option = |_| (0..2).fold(0, |mask, _| mask | 1 << random.random_range(0..ITEMS.len()));
        let options: Vec<u32> = (0..OPTIONS).map(option).collect();
        let mut text = ITEMS.join(" ");
        for (number, &option) in (1..).zip(&options) {
            let items: Vec<&str> =
                numbers(option).into_iter().map(|item| ITEMS[item - 1]).collect();
            text += &format!("\n{} |{number}", items.join(" "));
        }
        Self { options, model: read(text.as_bytes(), Some("f.dlx"), None).unwrap().input.into() }
    }

    fn given(&self, force: u32, forbid: u32) -> (Model, Vec<u32>) {
        let is_solution = |&taken: &u32| {
            let add = |all: u32, number: usize| {
                let option = self.options[number - 1];
                (all & option == 0).then_some(all | option)
            };
            numbers(taken).into_iter().try_fold(0, add) == Some((1 << ITEMS.len()) - 1)
        };
        let allowed =
            (0..1 << OPTIONS).filter(|taken| taken & force == force && taken & forbid == 0);
        let model = self.model.given(&numbers(force), &numbers(forbid)).unwrap();
        (model, allowed.filter(is_solution).collect())
    }
}

fn few(random: &mut Pcg64) -> u32 {
    (0..random.random_range(0..3)).fold(0, |mask, _| mask | 1 << random.random_range(0..OPTIONS))
}

#[test]
fn every_question_agrees_with_brute_force() {
    let (mut random, mut solvable) = (Pcg64::seed_from_u64(1), 0);
    for _ in 0..40 {
        let case = Case::random(&mut random);
        for _ in 0..5 {
            let (model, solutions) = case.given(few(&mut random), few(&mut random));
            solvable += usize::from(!solutions.is_empty());
            let mut seen = Vec::new();
            let mut note = |found: Found<'_>| {
                seen.push(mask(&found));
                ControlFlow::Continue(())
            };
            model.each(&budget(), None, &mut note).unwrap();
            model.sample(&budget(), 3, &mut note).unwrap();
            seen.extend(model.first(&budget()).unwrap().answer.solved().as_ref().map(mask));
            assert_eq!(seen.len(), solutions.len() + if solutions.is_empty() { 0 } else { 4 });
            assert!(seen.iter().all(|solution| solutions.contains(solution)));
            seen[..solutions.len()].sort_unstable();
            assert_eq!(seen[..solutions.len()], solutions);

            assert_eq!(model.count(&budget(), None).unwrap().count(), Some(solutions.len().into()));
            let cheapest = model.best(&budget()).unwrap().answer.solved();
            assert_eq!(
                cheapest.map(|found| found.cost()),
                solutions.iter().map(|&s| cost(s)).min()
            );
            let usage = model.usage(&budget()).unwrap().answer.solved();
            for option in model.cover(&budget()).unwrap().problem().options() {
                let uses = solutions.iter().filter(|&solution| solution >> option.index() & 1 == 1);
                let counted =
                    usage.as_ref().map_or(BigUint::ZERO, |usage| usage.of(option).clone());
                assert_eq!(counted, uses.count().into());
            }
        }
    }
    assert!(solvable > 30, "only {solvable} cases had a solution");
}

#[test]
fn no_certificate_proves_a_solvable_problem_impossible() {
    let (mut random, mut refused) = (Pcg64::seed_from_u64(2), 0);
    for _ in 0..150 {
        let case = Case::random(&mut random);
        let (force, forbid) = (few(&mut random), few(&mut random));
        let (model, solutions) = case.given(force, forbid);
        let certificate = match model.explain(&budget()).unwrap().answer {
            Answer::Solved(Explained::Impossible(why)) => why.certificate().to_string(),
            Answer::Solved(Explained::Possible(found)) => {
                assert!(solutions.contains(&mask(&found)));
                assert!(model.verify(found.json().as_bytes()).unwrap().is_valid());
                continue;
            }
            other => panic!("{other:?}"),
        };
        assert!(solutions.is_empty() && model.verify(certificate.as_bytes()).unwrap().is_valid());
        for (force, forbid) in
            [(0, 0), (force, 0), (0, forbid), (forbid, force), (few(&mut random), forbid)]
        {
            let (other, solutions) = case.given(force, forbid);
            if !solutions.is_empty() {
                assert!(!other.verify(certificate.as_bytes()).unwrap().is_valid());
                refused += 1;
            }
        }
    }
    assert!(refused > 50, "only {refused} certificates were put to the test");
}
