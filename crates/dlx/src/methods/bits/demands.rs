//! A residual problem restated so that colours and multiplicities are one thing.
//!
//! A demand is a set of options with a need and a room. Taking an option lowers both in each of its
//! demands, and a demand whose room reaches zero kills the options in its mask. An item is a
//! demand. So is each colour of a secondary item: its room is 1, and its mask has the item's
//! *other* options.

use crate::model::{ColourMasks, Lists};
use crate::{ItemId, OptionId, Problem};

const NONE: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(super) struct Demand {
    pub(super) need: i32,
    pub(super) room: i32,
    pub(super) item: ItemId,
}

/// Options are numbered from 0 in the order of loading.
#[derive(Default)]
pub(super) struct Demands {
    pub(super) demands: Vec<Demand>,
    pub(super) colours: ColourMasks,
    /// The problem's number for each option, in increasing order.
    pub(super) ids: Vec<OptionId>,
    /// Whether an option can be left over once every need is met.
    pub(super) loose: bool,
    /// The most demands with a positive need that one option has.
    pub(super) longest: u32,
    /// The share of an option that covering one demand takes, on average.
    pub(super) per_need: f32,
    members: Lists<u32>,
    demand_of_item: Vec<u32>,
}

impl Demands {
    /// Restates the options in `ids`. `needy` must give every item whose need is positive.
    pub(super) fn load(
        &mut self,
        problem: &Problem,
        needy: impl Iterator<Item = ItemId>,
        need_and_room: impl Fn(ItemId) -> (i32, i32),
    ) {
        let Self { demands, colours, members, demand_of_item, .. } = self;
        demand_of_item.resize(problem.item_count(), NONE);
        demands.drain(..).for_each(|demand| demand_of_item[demand.item.index()] = NONE);
        colours.clear();
        members.clear();
        members.reserve(
            self.ids.len(),
            self.ids.len() * (problem.entry_count() / problem.option_count().max(1)),
        );
        (self.loose, self.longest) = (false, 0);

        let mut demand_for = |item: ItemId, demands: &mut Vec<Demand>| {
            if demand_of_item[item.index()] == NONE {
                let (need, room) = need_and_room(item);
                demand_of_item[item.index()] = demands.len() as u32;
                demands.push(Demand { need, room, item });
            }
            demand_of_item[item.index()]
        };
        for item in needy {
            demand_for(item, demands);
        }
        let mut needs = 0;
        for &option in &self.ids {
            let (mut tight, mut length) = (false, 0);
            for entry in problem.entries(option) {
                let mut demand = demand_for(entry.item, demands);
                let Demand { need, room, item } = demands[demand as usize];
                if room <= 0 {
                    // A settled colour, which every live option agrees with.
                    continue;
                }
                tight |= need == room;
                length += u32::from(need > 0);
                if let Some(colour) = entry.colour {
                    demand = colours.number(demand, colour, || {
                        demands.push(Demand { need: 0, room: 1, item });
                        demands.len() as u32 - 1
                    });
                }
                members.push(demand);
            }
            members.close();
            self.loose |= !tight;
            self.longest = self.longest.max(length);
            needs += length;
        }
        self.per_need = (self.ids.len() as f32 / needs as f32).min(1.0);
    }

    /// The demands that taking an option uses.
    #[inline(always)]
    pub(super) fn of(&self, option: u32) -> &[u32] {
        &self.members[option as usize]
    }

    /// Takes an option, and reports each demand that this fills.
    #[inline(always)]
    pub(super) fn take(&mut self, option: u32, mut filled: impl FnMut(u32)) {
        for &index in &self.members[option as usize] {
            let demand = &mut self.demands[index as usize];
            demand.need -= 1;
            demand.room -= 1;
            if demand.room == 0 {
                filled(index);
            }
        }
    }

    #[inline(always)]
    pub(super) fn untake(&mut self, option: u32) {
        for &index in &self.members[option as usize] {
            let demand = &mut self.demands[index as usize];
            demand.need += 1;
            demand.room += 1;
        }
    }
}
