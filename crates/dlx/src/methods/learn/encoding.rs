//! A problem with a variable for each colour, which makes for shorter and more general lessons.
//!
//! Every coloured item gets exactly one colour, as does no harm where only one solution is wanted.
//! An option implies its colours, and a colour needs an option in every item that always names it.
//! An item whose options do nothing but allow some mixes of colours gives way to clauses.

use rustc_hash::FxHashMap;

use crate::infer::Literal;
use crate::model::{Item, Lists};
use crate::{Colour, Entry, ItemId, OptionId, Problem, Subproblem};

/// An item gives way to clauses if it has at most so many options, and they are no more than that.
const SMALL_TABLE: usize = 32;
/// The most mixes of colours that are looked at for one item.
const MOST_MIXES: usize = 256;

/// The ticks of making an encoding and the bytes that it takes in use, for each entry.
pub(super) const BYTES: usize = 128;
pub(super) const SET_UP: u64 = 60;

pub(super) struct Encoding {
    /// Its options are the problem's that remain, and then the colours.
    pub(super) problem: Problem,
    pub(super) clauses: Lists<Literal>,
    originals: Vec<OptionId>,
    /// The items that have given way.
    tables: Vec<ItemId>,
    literals: FxHashMap<(ItemId, Colour), Literal>,
}

impl Encoding {
    pub(super) fn new(problem: &Problem) -> Self {
        let (mut palettes, mut is_plain) =
            (vec![Vec::new(); problem.item_count()], vec![false; problem.item_count()]);
        for entry in problem.options().flat_map(|option| problem.entries(option)) {
            palettes[entry.item.index()].extend(entry.colour);
            is_plain[entry.item.index()] |= entry.colour.is_none();
        }
        for palette in &mut palettes {
            palette.sort_unstable_by_key(|colour| colour.index());
            palette.dedup();
        }
        let (mut tables, mut bans) = (Vec::new(), Vec::new());
        let mut is_gone = vec![false; problem.option_count()];
        for item in problem.items() {
            let only_colours = |entry: &Entry| entry.item == item || !is_plain[entry.item.index()];
            let options = problem.options_with(item);
            if problem.multiplicity(item) == Some(1..=1)
                && options.len() <= SMALL_TABLE
                && options.iter().all(|&option| problem.entries(option).iter().all(only_colours))
                && let Some(banned) = banned_mixes(problem, options, &palettes)
            {
                tables.push(item);
                bans.extend(banned);
                options.iter().for_each(|option| is_gone[option.index()] = true);
            }
        }
        let originals = Vec::from_iter(problem.options().filter(|option| !is_gone[option.index()]));
        let mut items = Vec::from_iter(problem.items().map(|item| problem.item(item)));
        tables.iter().for_each(|item| items[item.index()].min = 0);
        let mut rows = Lists::with_capacity(originals.len(), problem.entry_count());
        for &option in &originals {
            rows.push_list(
                problem.entries(option).iter().copied().filter(|entry| entry.colour.is_none()),
            );
        }
        let mut literals = FxHashMap::default();
        for (item, palette) in problem.items().zip(&palettes) {
            let next = Literal::taken(rows.len() as u32);
            if let ([one, other], false) = (&palette[..], is_plain[item.index()]) {
                literals.extend([((item, *one), next), ((item, *other), !next)]);
                rows.close();
                continue;
            }
            for &colour in palette {
                items[item.index()] = Item { primary: true, min: 1, max: 1 };
                literals.insert((item, colour), Literal::taken(rows.len() as u32));
                rows.push_list([Entry::from(item)]);
            }
        }
        let mut clauses = Lists::default();
        bans.iter().for_each(|mix| clauses.push_list(mix.iter().map(|given| !literals[given])));
        let rest = Problem::unchecked(items, rows);
        let mut encoding = Self { problem: rest, clauses, originals, tables, literals };
        encoding.link(problem, &palettes);
        encoding
    }

    /// Adds the clauses between the remaining options and the colours.
    fn link(&mut self, problem: &Problem, palettes: &[Vec<Colour>]) {
        let colours = |option: OptionId| {
            let entries = problem.entries(self.originals[option.index()]).iter();
            entries.filter_map(|entry| Some((entry.item, entry.colour?)))
        };
        for option in (0..self.originals.len()).map(OptionId::new) {
            for given in colours(option) {
                self.clauses.push_list([Literal::left(option.0), self.literals[&given]]);
            }
        }
        for item in problem.items().filter(|&item| problem.item(item).min > 0) {
            let options = self.problem.options_with(item);
            let Some((&first, others)) = options.split_first() else { continue };
            let mut shared = Vec::from_iter(colours(first).map(|given| given.0));
            for &option in others.iter().rev() {
                shared.retain(|&item| colours(option).any(|given| given.0 == item));
            }
            for other in shared {
                let colour = |&option: &OptionId| colours(option).find(|given| given.0 == other);
                let users = options.iter().filter_map(|o| Some((self.literals[&colour(o)?], o.0)));
                let mut users = Vec::from_iter(users);
                users.sort_unstable();
                for &colour in &palettes[other.index()] {
                    let literal = self.literals[&(other, colour)];
                    let users = users[users.partition_point(|user| user.0 < literal)..].iter();
                    self.clauses.push(!literal);
                    self.clauses.push_list(
                        users.take_while(|u| u.0 == literal).map(|u| Literal::taken(u.1)),
                    );
                }
            }
        }
    }

    /// The number here of an option of the problem, unless it has given way.
    pub(super) fn number(&self, option: OptionId) -> Option<u32> {
        self.originals.binary_search(&option).ok().map(|at| at as u32)
    }

    /// What facts about the options here say about those of the problem.
    pub(super) fn original_part(&self, facts: &Subproblem) -> Subproblem {
        let originals = |own: &[OptionId]| {
            own.iter().filter_map(|o| self.originals.get(o.index())).copied().collect()
        };
        Subproblem { forced: originals(&facts.forced), forbidden: originals(&facts.forbidden) }
    }

    /// The solution of `problem` that a model of the encoding stands for.
    pub(super) fn solution(
        &self,
        problem: &Problem,
        holds: impl Fn(Literal) -> bool,
    ) -> Vec<OptionId> {
        let fits = |option: &&OptionId| {
            let fits = |e: &Entry| e.colour.is_none_or(|c| holds(self.literals[&(e.item, c)]));
            problem.entries(**option).iter().all(fits)
        };
        let allowed =
            |&item| *problem.options_with(item).iter().find(fits).expect("no mix is banned");
        let taken = (0..).zip(&self.originals).filter(|(at, _)| holds(Literal::taken(*at)));
        taken.map(|(_, &option)| option).chain(self.tables.iter().map(allowed)).collect()
    }
}

/// Mixes of colours that cover just those which none of `options` allows, if so few do.
fn banned_mixes(
    problem: &Problem,
    options: &[OptionId],
    palettes: &[Vec<Colour>],
) -> Option<Vec<Vec<(ItemId, Colour)>>> {
    let clashes = |option: OptionId, mix: &[(ItemId, Colour)]| {
        let clashes = |e: &Entry| mix.iter().any(|&(i, c)| e.item == i && e.colour != Some(c));
        problem.entries(option).iter().any(clashes)
    };
    let (mut banned, mut mixes) = (Vec::new(), vec![Vec::new()]);
    for _ in 0..MOST_MIXES {
        let Some(mut mix) = mixes.pop() else { return Some(banned) };
        let open = |option: &OptionId| {
            let entries = problem.entries(*option).iter();
            entries.filter(|e| e.colour.is_some() && mix.iter().all(|&(item, _)| item != e.item))
        };
        let fitting = options.iter().filter(|&&option| !clashes(option, &mix));
        if let Some(nearest) = fitting.min_by_key(|option| open(option).count()) {
            if let Some(item) = open(nearest).next().map(|entry| entry.item) {
                (palettes[item.index()].len() <= SMALL_TABLE).then_some(())?;
                mixes.extend(
                    palettes[item.index()].iter().map(|&c| [&mix[..], &[(item, c)]].concat()),
                );
            }
            continue;
        }
        for at in (0..mix.len()).rev() {
            let dropped = mix.remove(at);
            if !options.iter().all(|&option| clashes(option, &mix)) {
                mix.insert(at, dropped);
            }
        }
        banned.push(mix);
        (banned.len() <= options.len()).then_some(())?;
    }
    None
}
