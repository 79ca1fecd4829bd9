//! Counts for many cases from one diagram, by meeting in the middle.
//!
//! The options that cases name are *switches*, and a case counts the paths that take just its own.
//! The diagram is cut in two. Cases that have the same switches before the cut share the paths up to
//! it, and likewise after it, so each case costs only one dot product over the states at the cut.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use num_bigint::BigUint;

use super::diagram::Diagram;
use super::half::{Choice, Edge, Half, Number, Pattern};
use super::planned::Planned;
use super::{Counter, DIAGRAM_MOVE_TICKS, Room, Unmet};
use crate::budget::Context;
use crate::model::Lists;
use crate::{OptionId, Problem, StopReason};

/// The ticks of sorting out a case, for each part.
const CASE_TICKS: u64 = 500;

/// The counts, unless the diagram is forecast to take more than `most_ticks`.
pub(crate) async fn count_cases(
    problem: &Problem,
    cases: &[Vec<OptionId>],
    most_ticks: u64,
    context: &Context,
) -> Result<Vec<BigUint>, Unmet> {
    let mut is_switch = vec![false; problem.option_count()];
    cases.iter().flatten().for_each(|option| is_switch[option.index()] = true);
    let own_group = |option: OptionId| is_switch[option.index()].then_some(option);
    let mut counter = Counter::build(problem, false, |part| part.split(own_group), context).await?;
    if DIAGRAM_MOVE_TICKS * counter.work() > most_ticks as f64 {
        return Err(StopReason::GaveUp.into());
    }
    let (parts, _) = counter.settle(context).await?;
    let mut is_usable = vec![false; problem.option_count()];
    let members = parts.iter().flat_map(|planned| planned.part.members.values());
    members.for_each(|option| is_usable[option.index()] = true);
    let is_possible = |case: &Vec<OptionId>| case.iter().all(|option| is_usable[option.index()]);
    let mut counts = Vec::from_iter(cases.iter().map(|c| BigUint::from(u8::from(is_possible(c)))));
    for planned in parts {
        let mut room = Room(context.memory());
        let diagram = Diagram::new(&planned.part, planned.plan(), &mut room, context).await?;
        context.spend(0, CASE_TICKS * cases.len() as u64)?;
        let switches = Switches::new(planned, &is_switch);
        let patterns = Vec::from_iter(cases.iter().map(|case| switches.pattern(case)));
        // Every state is on a path, so no number on the way exceeds that of all paths.
        let meet = if paths(&diagram) < 1e19 { meet::<u64> } else { meet::<BigUint> };
        let own =
            meet(Halves::new(planned, diagram, &switches, &patterns), &patterns, room, context)?;
        counts.iter_mut().zip(own).for_each(|(count, own)| *count *= own);
    }
    Ok(counts)
}

/// Roughly the number of solutions.
fn paths(diagram: &Diagram) -> f64 {
    let mut paths: Vec<f64> = Vec::with_capacity(diagram.arcs.len());
    for arcs in diagram.arcs.iter() {
        let ways = |choice: u32| diagram.moves[choice as usize].ways as f64;
        let sum = arcs.iter().map(|arc| paths[arc.parent as usize] * ways(arc.choice)).sum();
        paths.push(if arcs.is_empty() { 1.0 } else { sum });
    }
    paths[diagram.end()]
}

/// The switches of one part, numbered in the order of their steps.
struct Switches {
    steps: Vec<u32>,
    /// Sorted, each with its number.
    options: Vec<(OptionId, u32)>,
}

impl Switches {
    fn new(planned: &Planned, is_switch: &[bool]) -> Self {
        let firsts = planned.part.members.iter().map(|members| members[0]);
        let all = planned.plan().step_of.iter().copied().zip(firsts);
        let mut all = Vec::from_iter(all.filter(|(_, option)| is_switch[option.index()]));
        all.sort_unstable();
        let mut options = Vec::from_iter(all.iter().map(|&(_, option)| option).zip(0..));
        options.sort_unstable();
        Self { steps: all.into_iter().map(|(step, _)| step).collect(), options }
    }

    fn number(&self, option: OptionId) -> Option<u32> {
        let place = self.options.binary_search_by_key(&option, |&(known, _)| known);
        place.ok().map(|place| self.options[place].1)
    }

    fn pattern(&self, case: &[OptionId]) -> Pattern {
        let mut pattern = Vec::from_iter(case.iter().filter_map(|&option| self.number(option)));
        pattern.sort_unstable();
        pattern.dedup();
        pattern
    }

    /// For each step, roughly how many different patterns there are on the switches before it, or
    /// if `is_backward` on those from it on.
    fn variety(&self, patterns: &[Pattern], steps: usize, is_backward: bool) -> Vec<f64> {
        let mirrored = |step: u32| if is_backward { steps as u32 - 1 - step } else { step };
        let mut lists = Lists::default();
        for pattern in patterns {
            lists.extend(pattern.iter().map(|&switch| mirrored(self.steps[switch as usize])));
            lists.open().sort_unstable();
            // With this at the end, lists that agree up to any step are neighbours once sorted.
            lists.push_list([steps as u32]);
        }
        let mut sorted = Vec::from_iter(lists.iter());
        sorted.sort_unstable();
        let mut variety = vec![0.0; steps + 1];
        variety[0] = 1.0;
        for pair in sorted.windows(2) {
            if let Some((&step, _)) = pair[0].iter().zip(pair[1]).find(|(a, b)| a != b) {
                variety[step as usize + 1] += 1.0;
            }
        }
        (1..=steps).for_each(|step| variety[step] += variety[step - 1]);
        if is_backward {
            variety.reverse();
        }
        variety
    }
}

/// A diagram in two halves, each of which runs from one of its ends to the same ports.
struct Halves {
    front: Half,
    back: Half,
    /// The switches of the front are those below this number.
    front_switches: u32,
}

impl Halves {
    fn new(planned: &Planned, diagram: Diagram, switches: &Switches, all: &[Pattern]) -> Self {
        let (plan, states) = (planned.plan(), diagram.arcs.len());
        let step_of = Vec::from_iter(plan.moves.pairs().map(|(step, _)| step));
        // For each step and the end, its arcs and its first state.
        let (mut arcs, mut firsts) = (vec![0.0; plan.steps()], vec![states - 1; plan.steps() + 1]);
        for arc in diagram.arcs.values() {
            let step = step_of[arc.choice as usize];
            arcs[step] += 1.0;
            firsts[step] = firsts[step].min(arc.parent as usize);
        }
        (0..plan.steps()).rev().for_each(|step| firsts[step] = firsts[step].min(firsts[step + 1]));
        let cut = cheapest_cut(&arcs, switches, all);
        let inner = firsts[cut];

        let choices = Vec::from_iter(diagram.moves.iter().map(|choice| {
            let option = planned.part.members[choice.group as usize][0];
            match switches.number(option).filter(|_| choice.taken > 0) {
                Some(switch) => Choice::Switch(switch),
                None => Choice::Ways(choice.ways),
            }
        }));
        let edge = |to: usize, choice: u32| Edge::new(to, choice, choices[choice as usize]);
        let (mut ports, mut port_of) = (0, vec![usize::MAX; states]);
        let mut back = Lists::default();
        for state in (inner..states).rev() {
            for arc in &diagram.arcs[state] {
                if arc.parent as usize >= inner {
                    back.push(edge(states - 1 - arc.parent as usize, arc.choice));
                } else if port_of[state] == usize::MAX {
                    port_of[state] = ports;
                    back.push(Edge::plain(states - inner + ports));
                    ports += 1;
                }
            }
            back.close();
        }
        let front = diagram.arcs.pairs().filter(|(_, arc)| (arc.parent as usize) < inner);
        let front = front.map(|(state, arc)| {
            let to = if state < inner { state } else { inner + port_of[state] };
            (arc.parent as usize, edge(to, arc.choice))
        });
        let half = |edges| Half::new(edges, ports, choices.clone(), switches.steps.len());
        let front_switches = switches.steps.partition_point(|&step| (step as usize) < cut) as u32;
        Self { front: half(Lists::deal(inner, front)), back: half(back), front_switches }
    }
}

/// The first step of the back half, from 1 on, given the arcs of each step. Every pattern on a side
/// is taken to meet the same share of the arcs there.
fn cheapest_cut(arcs: &[f64], switches: &Switches, patterns: &[Pattern]) -> usize {
    let [before, after] = [false, true].map(|back| switches.variety(patterns, arcs.len(), back));
    let (mut best, mut behind) = ((f64::INFINITY, arcs.len()), vec![0.0; arcs.len() + 1]);
    (0..arcs.len())
        .rev()
        .for_each(|step| behind[step] = behind[step + 1] + after[step] * arcs[step]);
    let mut ahead = 0.0;
    for cut in 1..=arcs.len() {
        ahead += before[cut] * arcs[cut - 1];
        // A term of a dot product takes a fraction of what an arc does.
        let products = patterns.len() as f64 * arcs.get(cut).map_or(1.0, |arcs| arcs / 4.0);
        if ahead + products + behind[cut] < best.0 {
            best = (ahead + products + behind[cut], cut);
        }
    }
    best.1
}

/// The different `patterns` in order, the cases in that order, and where each pattern's cases lie.
fn sorted(patterns: Vec<Pattern>) -> (Vec<Pattern>, Vec<usize>, Vec<Range<usize>>) {
    let mut cases = Vec::from_iter(0..patterns.len());
    cases.sort_unstable_by_key(|&case| &patterns[case]);
    let (mut different, mut spans, mut end) = (Vec::new(), Vec::new(), 0);
    for same in cases.chunk_by(|&a, &b| patterns[a] == patterns[b]) {
        different.push(patterns[same[0]].clone());
        spans.push(end..end + same.len());
        end += same.len();
    }
    (different, cases, spans)
}

/// Keeps the paths from the end to each port for every pattern of the back, and then joins them to
/// those of each pattern of the front as that comes up.
fn meet<N: Number>(
    Halves { front, back, front_switches }: Halves,
    patterns: &[Pattern],
    mut room: Room,
    context: &Context,
) -> Result<Vec<BigUint>, Unmet> {
    room.take(context.threads * N::BYTES * front.size().max(back.size()))?;
    let split = |pattern: &Pattern| pattern.partition_point(|&switch| switch < front_switches);
    let tail = |pattern: &Pattern| pattern[split(pattern)..].iter().rev().copied().collect();
    let (tails, cases, spans) = sorted(patterns.iter().map(tail).collect());
    let mut tail_of = vec![0; patterns.len()];
    for (tail, span) in spans.into_iter().enumerate() {
        cases[span].iter().for_each(|&case| tail_of[case] = tail);
    }
    let kept = AtomicUsize::new(0);
    let ends = back.paths(&tails, &context.stretch(0.0..0.5), |_, reached, values: &[N]| {
        room.check(kept.fetch_add(reached.len() * (4 + N::BYTES), Relaxed))?;
        let values = Vec::from_iter(reached.iter().map(|&port| values[port as usize].clone()));
        Ok((reached.to_vec(), values))
    })?;

    let head = |pattern: &Pattern| pattern[..split(pattern)].to_vec();
    let (heads, cases, spans) = sorted(patterns.iter().map(head).collect());
    let products = front.paths(&heads, &context.stretch(0.5..1.0), |head, _, starts: &[N]| {
        let product = |&case: &usize| {
            let (ports, values) = &ends[tail_of[case]];
            context.spend(0, 100 + N::TICKS * ports.len() as u64)?;
            let mut sum = N::default();
            for (&port, value) in ports.iter().zip(values) {
                sum.add_product(&starts[port as usize], value);
            }
            Ok(sum)
        };
        cases[spans[head].clone()].iter().map(product).collect::<Result<Vec<N>, Unmet>>()
    })?;
    let mut counts = vec![BigUint::ZERO; patterns.len()];
    cases.into_iter().zip(products.into_iter().flatten()).for_each(|(c, n)| counts[c] = n.into());
    Ok(counts)
}
