//! Every constant of the scheduler. Lengths are in ticks.

/// A problem of at most this many entries is quick to set up, and some methods get a head start
/// on it, which ends most. `ahead` has time for a descent. That of a count is a glance at the
/// tree, and time to find an order.
pub(super) const SMALL_PROBLEM: usize = 40_000;
pub(super) const OPENING: f64 = 500_000.0;
pub(super) const DESCENT: f64 = 5_000_000.0;
pub(super) const GLANCE: f64 = 120_000.0;
pub(super) const ORDERING: f64 = 2_000_000.0;

/// The turn of the method with the largest share is this part of the task's ticks so far, within
/// these bounds. Threads are dearer to stop and start. No turn is shorter than the shortest.
pub(super) const TURN_GROWTH: f64 = 1.0 / 16.0;
pub(super) const THREADED_TURN_GROWTH: f64 = 1.0 / 4.0;
pub(super) const FIRST_TURN: f64 = 250_000.0;
pub(super) const LONGEST_TURN: f64 = 50_000_000.0;
pub(super) const SHORTEST_TURN: f64 = 100_000.0;

/// Starting afresh pays when what is left is forecast at this many times what would be lost.
pub(super) const RESTART_GAIN: f64 = 4.0;

/// Independent parts are looked for after this long and so much for each entry, and the look
/// takes so much for each entry.
pub(super) const PARTS_AFTER: u64 = 2_000_000;
pub(super) const PARTS_AFTER_ENTRY: u64 = 400;
pub(super) const PARTS_TICKS: u64 = 12;

/// No method gets less than this part of the largest share.
pub(super) const FLOOR: f64 = 1.0 / 64.0;

/// The share of a method that is making straight for an end, where a hopeful one has 1. Settling
/// options does less for a job that needs every solution.
pub(super) const SURGE: f64 = 32.0;
pub(super) const COUNT_SURGE: f64 = 2.0;

/// A forecast is taken at face value up to this many times the work so far.
pub(super) const REACH: f64 = 12.0;

/// Once there is a solution, no luck ends a count or a list, and its forecast is also taken at
/// face value up to this.
pub(super) const FEASIBLE: f64 = 1e12;

/// A hopeful method may spend this part of what the leader takes in all. Past a long run that grows
/// only as the square root, since a method that has not paid by then seldom does.
pub(super) const PATIENCE: f64 = 0.3;
pub(super) const LONG_RUN: f64 = 2e9;

/// A method that needs patience has it for at least this part of what the leader has left, up to a
/// long run. One that hides its forecast is not doubted for half as long.
pub(super) const GRACE: f64 = 1.0 / 16.0;

/// A stake below this is not taken up: few methods get anywhere so soon.
pub(super) const LEAST_STAKE: f64 = 1_000_000.0;

/// A search that has come within this many options of a solution is near one. Gaps are compared
/// with so much added to each, since one option more or less is luck.
pub(super) const NEAR: f64 = 8.0;
pub(super) const GAP_SLACK: f64 = 1.0;

/// From about this many solutions on, finding them one by one at a price is no way to have them
/// all.
pub(super) const PLENTY: f64 = 32.0;

/// When no method that could finish has room, the others may try their luck for this long.
pub(super) const LAST_CHANCE: u64 = 3_000_000_000;

/// A stopped count keeps the work of a method whose forecast is within this factor of the best.
/// The parts that a slower one leaves would each cost the leader nearly as much as the whole.
pub(super) const KEEPER_REACH: f64 = 8.0;
