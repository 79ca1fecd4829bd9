//! The tables of a problem, and their tries.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::budget::Context;
use crate::model::Lists;
use crate::{Colour, ItemId, OptionId, Problem};

/// An option's mark for a variable that it does not have. A variable has fewer colours than this.
pub(super) const ANY: u8 = 63;

const UNKNOWN: u32 = 0;

/// The options of a table that agree with some colours.
#[derive(Clone, Copy)]
pub(super) struct Node {
    /// Where its options lie in `options`.
    start: u32,
    pub(super) size: u32,
    /// Where its masks start, one for each variable of its table.
    pub(super) masks: u32,
}

pub(super) struct Tables {
    pub(super) problem: Problem,
    /// The coloured items are the variables. For each table its variables, and for each variable
    /// its tables with its place in them.
    pub(super) variables: Lists<u32>,
    pub(super) users: Lists<(u32, u32)>,
    /// The options are numbered table by table.
    pub(super) originals: Vec<OptionId>,
    /// For each option, the colour that it gives each variable of its table.
    pub(super) colours: Lists<u8>,
    /// For each option, its other items but the table's.
    pub(super) others: Lists<u32>,
    /// The items that need covering and are no table.
    pub(super) needy: Vec<ItemId>,
    /// The first nodes are the tables' roots.
    pub(super) nodes: Vec<Node>,
    options: Vec<u32>,
    /// The colours that a node's options give a variable, with the bit `ANY` if one gives none.
    pub(super) masks: Vec<u64>,
    /// For each mask, where the children for its bits start in `children`, once it has any.
    broods: Vec<u32>,
    children: Vec<u32>,
    pub(super) ticks: u64,
}

impl Tables {
    /// `None` unless tables hold every option once, and no coloured item is also used without.
    pub(super) fn new(problem: &Problem, context: &Context) -> Option<Self> {
        let (mut is_held, mut tables, mut needy) =
            (vec![false; problem.option_count()], Vec::new(), Vec::new());
        for item in problem.items().filter(|&item| problem.item(item).min > 0) {
            let options = problem.options_with(item);
            if problem.item(item).max == 1 && options.iter().all(|option| !is_held[option.index()])
            {
                options.iter().for_each(|option| is_held[option.index()] = true);
                tables.push(item);
            } else {
                needy.push(item);
            }
        }
        // Other needs are only checked, so they must be few.
        (!is_held.contains(&false) && needy.len() <= tables.len() / 4).then_some(())?;
        let mut numbers: FxHashMap<(ItemId, Colour), u8> = FxHashMap::default();
        let mut palettes = vec![0u8; problem.item_count()];
        let (mut variables, mut places) =
            (Lists::default(), vec![(u32::MAX, 0); problem.item_count()]);
        let mut cells = 0;
        for (table, &item) in (0..).zip(&tables) {
            for entry in
                problem.options_with(item).iter().flat_map(|&option| problem.entries(option))
            {
                let Some(colour) = entry.colour else { continue };
                let palette = &mut palettes[entry.item.index()];
                numbers
                    .entry((entry.item, colour))
                    .or_insert_with(|| std::mem::replace(palette, *palette + 1));
                (*palette < ANY).then_some(())?;
                if std::mem::replace(&mut places[entry.item.index()].0, table) != table {
                    variables.push(entry.item.0);
                }
            }
            cells += variables.open().len() * problem.options_with(item).len();
            variables.close();
        }
        // Most options of a table should name most of its variables.
        (cells <= 4 * problem.entry_count() && context.require(16 * problem.entry_count()).is_ok())
            .then_some(())?;
        let (mut colours, mut others, mut options) =
            (Lists::default(), Lists::default(), Vec::new());
        let mut originals = Vec::new();
        for (&item, own) in tables.iter().zip(variables.iter()) {
            (0..).zip(own).for_each(|(place, &variable)| places[variable as usize].1 = place);
            for &option in problem.options_with(item) {
                colours.extend(own.iter().map(|_| ANY));
                for entry in problem.entries(option).iter().filter(|entry| entry.item != item) {
                    match entry.colour {
                        Some(colour) => {
                            colours.open()[places[entry.item.index()].1] =
                                numbers[&(entry.item, colour)]
                        }
                        None if palettes[entry.item.index()] > 0 => return None,
                        None => others.push(entry.item.0),
                    }
                }
                colours.close();
                others.close();
                options.push(originals.len() as u32);
                originals.push(option);
            }
        }
        let users = variables.iter().zip(0..).flat_map(|(own, table)| {
            own.iter().zip(0..).map(move |(&variable, place)| (variable as usize, (table, place)))
        });
        let mut made = Self {
            problem: problem.clone(),
            users: Lists::deal(problem.item_count(), users),
            variables,
            colours,
            others,
            needy,
            originals,
            nodes: Vec::new(),
            options,
            masks: Vec::new(),
            broods: Vec::new(),
            children: vec![UNKNOWN],
            ticks: 0,
        };
        let mut start = 0;
        for (table, &item) in tables.iter().enumerate() {
            let end = start + problem.options_with(item).len();
            made.add_node(start..end, made.variables[table].len());
            start = end;
        }
        Some(made)
    }

    fn add_node(&mut self, options: Range<usize>, width: usize) {
        let masks = self.masks.len();
        self.nodes.push(Node {
            start: options.start as u32,
            size: options.len() as u32,
            masks: masks as u32,
        });
        self.masks.resize(masks + width, 0);
        self.broods.resize(masks + width, UNKNOWN);
        self.ticks += (40 + (4 + options.len()) * (2 + width)) as u64;
        for &option in &self.options[options] {
            let colours = &self.colours[option as usize];
            self.masks[masks..]
                .iter_mut()
                .zip(colours)
                .for_each(|(mask, colour)| *mask |= 1 << colour);
        }
    }

    #[inline]
    pub(super) fn option(&self, node: Node, at: u32) -> u32 {
        self.options[(node.start + at) as usize]
    }

    /// What is left of a node when the variable in `place` has a colour that its mask allows.
    #[inline]
    pub(super) fn child(&mut self, number: u32, place: u32, colour: u8) -> u32 {
        let at = (self.nodes[number as usize].masks + place) as usize;
        let mask = self.masks[at];
        if mask.is_power_of_two() {
            return number;
        }
        if self.broods[at] == UNKNOWN {
            self.broods[at] = self.children.len() as u32;
            self.children.resize(self.children.len() + mask.count_ones() as usize, UNKNOWN);
        }
        let colour = if mask >> colour & 1 == 1 { colour } else { ANY };
        let slot = (self.broods[at] + (mask & ((1 << colour) - 1)).count_ones()) as usize;
        if self.children[slot] == UNKNOWN {
            self.children[slot] = self.grow(number, place, colour);
        }
        self.children[slot]
    }

    #[cold]
    fn grow(&mut self, number: u32, place: u32, colour: u8) -> u32 {
        let (node, start) = (self.nodes[number as usize], self.options.len());
        for at in 0..node.size {
            let option = self.option(node, at);
            if [colour, ANY].contains(&self.colours[option as usize][place as usize]) {
                self.options.push(option);
            }
        }
        self.ticks += 3 * u64::from(node.size);
        self.add_node(start..self.options.len(), self.colours[self.option(node, 0) as usize].len());
        self.nodes.len() as u32 - 1
    }

    /// The bytes of the tries, with room to grow.
    pub(super) fn bytes(&self) -> usize {
        2 * (12 * (self.nodes.len() + self.masks.len())
            + 4 * (self.options.len() + self.children.len()))
    }
}
