//! Counts for many cases from one diagram, by meeting in the middle.
//!
//! The options that cases name are *switches*, and a case counts the paths that take just its own.
//! The diagram is cut in two. Cases that have the same switches before the cut share the paths up
//! to it, and likewise after it, so each case costs only one dot product over the states at the
//! cut.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use num_bigint::BigUint;

use super::diagram::Diagram;
use super::half::{Choice, Edge, Half, Number, Paths, Pattern};
use super::plan::Move;
use super::planned::Planned;
use super::{Counter, DIAGRAM_MOVE_TICKS, Room, Unmet};
use crate::budget::Context;
use crate::model::Lists;
use crate::{OptionId, Problem, StopReason};

/// The ticks of sorting out a case, for each part.
const CASE_TICKS: u64 = 500;

/// The ticks of making the halves, for each arc.
const HALVING_TICKS: u64 = 15;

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
        let choices = switches.choices(planned);
        let halves = Halves::new(planned, diagram, (&switches, &choices), &patterns, context)?;
        let [front, back] = [&halves.front, &halves.back].map(Half::paths_to_ports);
        // Every state is on a path, so no number on the way exceeds that of all paths.
        let meet = if front.iter().zip(&back).map(|(a, b)| a * b).sum::<f64>() >= 1e19 {
            meet::<BigUint>
        } else if front.into_iter().chain(back).any(|paths| paths >= 4e9) {
            meet::<u64>
        } else {
            meet::<u32>
        };
        let own = meet(halves, &patterns, room, context)?;
        counts.iter_mut().zip(own).for_each(|(count, own)| *count *= own);
    }
    Ok(counts)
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

    /// What each move of the part's plan is.
    fn choices(&self, planned: &Planned) -> Vec<Choice> {
        let choice = |choice: &Move| {
            let option = planned.part.members[choice.group as usize][0];
            let switch = self.number(option).filter(|_| choice.taken > 0);
            switch.map_or(Choice::Ways(choice.ways), Choice::Switch)
        };
        planned.plan().moves.values().iter().map(choice).collect()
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
struct Halves<'a> {
    front: Half<'a>,
    back: Half<'a>,
    /// The switches of the front are those below this number.
    front_switches: u32,
}

impl<'a> Halves<'a> {
    fn new(
        planned: &Planned,
        diagram: Diagram,
        (switches, choices): (&Switches, &'a [Choice]),
        all: &[Pattern],
        context: &Context,
    ) -> Result<Self, StopReason> {
        context.spend(0, HALVING_TICKS * diagram.arcs.values().len() as u64)?;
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

        let mirrored = |state: usize| (states - 1 - state) as u32;
        let (mut front, mut back_ports) = (Lists::default(), Vec::new());
        for (state, arcs) in diagram.arcs.iter().enumerate() {
            let arcs = arcs.iter().filter(|arc| (arc.parent as usize) < inner);
            front.extend(arcs.map(|arc| Edge { from: arc.parent, choice: arc.choice }));
            if state < inner || !front.open().is_empty() {
                front.close();
                back_ports.extend((state >= inner).then(|| mirrored(state)));
            }
        }
        context.check()?;
        let back = (inner..states).flat_map(|state| {
            let arcs = diagram.arcs[state].iter().filter(|arc| arc.parent as usize >= inner);
            let edge = move |choice| Edge { from: mirrored(state), choice };
            arcs.map(move |arc| (mirrored(arc.parent as usize) as usize, edge(arc.choice)))
        });
        let half = |edges, ports| Half { edges, ports, choices, switches: switches.steps.len() };
        let front_ports = (inner as u32..front.len() as u32).collect();
        Ok(Self {
            back: half(Lists::deal(states - inner, back), back_ports),
            front: half(front, front_ports),
            front_switches: switches.steps.partition_point(|&step| (step as usize) < cut) as u32,
        })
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
/// those of the front, port by port.
fn meet<N: Number>(
    Halves { front, back, front_switches }: Halves<'_>,
    patterns: &[Pattern],
    mut room: Room,
    context: &Context,
) -> Result<Vec<BigUint>, Unmet> {
    let split = |pattern: &Pattern| pattern.partition_point(|&switch| switch < front_switches);
    let tail = |pattern: &Pattern| pattern[split(pattern)..].iter().rev().copied().collect();
    let (tails, cases, spans) = sorted(patterns.iter().map(tail).collect());
    let mut tail_of = vec![0; patterns.len()];
    for (tail, span) in spans.into_iter().enumerate() {
        cases[span].iter().for_each(|&case| tail_of[case] = tail);
    }
    let (kept, ports) = (AtomicUsize::new(0), back.ports.len());
    room.0 /= 2;
    let ends = back.paths(&tails, &room, context, |_, paths: &Paths<'_, N>| {
        let (mut tails, mut counts) = (Lists::default(), Vec::new());
        for port in 0..ports {
            context.check_at(port)?;
            for (tail, count) in paths.at(port) {
                tails.push(tail);
                counts.push(count.clone());
            }
            tails.close();
        }
        let bytes = N::BYTES * counts.len() + size_of::<u32>() * ports;
        room.check(kept.fetch_add(bytes, Relaxed) + bytes)?;
        Ok((tails, counts))
    })?;
    context.progress(0.5);

    let head = |pattern: &Pattern| pattern[..split(pattern)].to_vec();
    let (heads, cases, spans) = sorted(patterns.iter().map(head).collect());
    let tail_of = Vec::from_iter(cases.iter().map(|&case| tail_of[case]));
    let products = front.paths(&heads, &room, context, |range, paths: &Paths<'_, N>| {
        let first = spans[range.start].start;
        let mut sums = vec![N::Whole::default(); spans[range.end - 1].end - first];
        let (mut after, mut ticks) = (vec![N::default(); tails.len()], 0);
        for port in 0..ports {
            let arriving = || {
                ends.iter()
                    .flat_map(|(tails, counts)| tails[port].iter().zip(&counts[tails.span(port)]))
            };
            arriving().for_each(|(&tail, count)| after[tail as usize].clone_from(count));
            for (head, before) in paths.at(port) {
                let own = spans[head as usize].clone();
                ticks += 5 + N::TICKS * own.len() as u64;
                for (sum, &tail) in sums[own.start - first..].iter_mut().zip(&tail_of[own]) {
                    before.add_product(&after[tail], sum);
                }
            }
            arriving().for_each(|(&tail, _)| after[tail as usize] = N::default());
            ticks += 20 * ends.len() as u64;
            if ticks >= 200_000 {
                context.spend(0, std::mem::take(&mut ticks))?;
            }
        }
        Ok(sums)
    })?;
    let mut counts = vec![BigUint::ZERO; patterns.len()];
    cases.into_iter().zip(products.into_iter().flatten()).for_each(|(c, n)| counts[c] = n.into());
    Ok(counts)
}
