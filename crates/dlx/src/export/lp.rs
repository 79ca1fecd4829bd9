//! The CPLEX LP format.
//!
//! `x7` is option 7, and each `y3_n` says that item 3 has one of its colours. The problem's names are
//! not used, because each reader forbids different characters in them.

use std::io::{self, Write};

use super::Numbered;

/// Some readers refuse lines of more than 255 characters.
const TERMS_PER_LINE: usize = 6;

type Term = (i64, String);

pub(super) fn write(source: &Numbered, out: &mut dyn Write) -> io::Result<()> {
    let problem = source.problem;
    let x = |variable: usize| format!("x{variable}");
    // A row needs a variable even when the problem has no options.
    let count = source.count.max(1);
    let mut costs = vec![0; count];
    for option in problem.options() {
        costs[source.numbers[option.index()] - 1] = problem.cost(option);
    }
    writeln!(out, "\\ x1, x2 and so on are the options, in order.\nMinimize")?;
    let objective: Vec<Term> = costs.into_iter().zip((1..=count).map(x)).collect();
    row(out, "cost", &objective, "")?;

    writeln!(out, "Subject To")?;
    for variable in source.unused().chain((source.count == 0).then_some(1)) {
        row(out, &format!("unused{variable}"), &[(1, x(variable))], " = 0")?;
    }
    // GLPK reads no program that is without a constraint.
    let is_free = |item| problem.multiplicity(item) == Some(0..=u32::MAX);
    if problem.items().all(is_free) {
        row(out, "always", &[(1, x(1))], " >= 0")?;
    }
    let mut binaries: Vec<String> = objective.into_iter().map(|term| term.1).collect();
    for item in problem.items() {
        let number = item.index() + 1;
        let mut uses: Vec<Term> = Vec::new();
        for (index, group) in source.uses(item).into_iter().enumerate() {
            if let [only] = group[..] {
                uses.push((1, x(only)));
                continue;
            }
            let y = format!("y{number}_{}", index + 1);
            for &variable in &group {
                let terms = [(1, x(variable)), (-1, y.clone())];
                row(out, &format!("{y}_if{variable}"), &terms, " <= 0")?;
            }
            let terms: Vec<Term> =
                group.iter().map(|&v| (1, x(v))).chain([(-1, y.clone())]).collect();
            row(out, &format!("{y}_only"), &terms, " >= 0")?;
            uses.push((1, y.clone()));
            binaries.push(y);
        }
        if uses.is_empty() {
            uses.push((0, x(1)));
        }
        let bounds = problem.item(item);
        if bounds.min == bounds.max {
            row(out, &format!("item{number}"), &uses, &format!(" = {}", bounds.min))?;
            continue;
        }
        if bounds.min > 0 {
            row(out, &format!("item{number}_min"), &uses, &format!(" >= {}", bounds.min))?;
        }
        if bounds.max != u32::MAX {
            row(out, &format!("item{number}_max"), &uses, &format!(" <= {}", bounds.max))?;
        }
    }

    writeln!(out, "Binary")?;
    for names in binaries.chunks(TERMS_PER_LINE) {
        writeln!(out, " {}", names.join(" "))?;
    }
    writeln!(out, "End")
}

fn row(out: &mut dyn Write, name: &str, terms: &[Term], ending: &str) -> io::Result<()> {
    write!(out, " {name}:")?;
    for (index, (factor, variable)) in terms.iter().enumerate() {
        if index > 0 && index % TERMS_PER_LINE == 0 {
            write!(out, "\n  ")?;
        }
        if *factor < 0 || index > 0 {
            write!(out, " {}", if *factor < 0 { '-' } else { '+' })?;
        }
        match factor.unsigned_abs() {
            1 => write!(out, " {variable}")?,
            size => write!(out, " {size} {variable}")?,
        }
    }
    writeln!(out, "{ending}")
}
