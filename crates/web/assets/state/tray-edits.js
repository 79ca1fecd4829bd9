// Changes to the trays of a draft. They stand side by side, so a change to one moves those after it.

import { ORIGIN, boxAround, cellsOf, ends, gridOf, inBox, inTile, moved } from "../drawing/geometry.js";
import { resized, withBoard } from "./board-edits.js";
import { NOTHING_ASIDE, boxesOf } from "./draft.js";

/** @import { At, Draft, Pin } from "./draft.js" */

/** @template {{at: At}} M @param {M[]} marks @param {At} step @param {number} times @returns {M[]} */
const shifted = (marks, step, times) => marks.map((mark) => ({ ...mark, at: moved(mark.at, step, times) }));

/** @param {Pin[]} pins @param {At} step @param {number} times @returns {Pin[]} */
const shiftedPins = (pins, step, times) => pins.map((pin) => ({ ...pin, cells: pin.cells.map((at) => moved(at, step, times)) }));

/** @param {Draft} draft @returns {Draft[]} each tray as a draft of its own */
function split(draft) {
  if (!draft.trays?.length) return [draft];
  return draft.trays.map((box) => {
    /** @template {{at: At}} M @param {M[]} marks */
    const own = (marks) => shifted(marks.filter(({ at }) => inBox(at, box)), box.low, -1);
    const pinned = shiftedPins(draft.pinned.filter(({ cells }) => inBox(cells[0], box)), box.low, -1);
    const marks = [...own(draft.aside?.marks ?? []), ...(box.beyond ?? [])];
    return { ...draft, trays: [], size: box.size, board: own(draft.board), pinned, aside: { ...NOTHING_ASIDE, marks } };
  });
}

/** @param {Draft} draft @param {Draft[]} parts @returns {Draft} the draft with these as its trays */
function joined(draft, parts) {
  const grid = gridOf(draft);
  let column = 0;
  const placed = parts.map(({ size, board, pinned, aside }) => {
    while (!inTile(grid, [0, 0, column]).shift) column += 1;
    /** @type {At} */
    const low = [0, 0, column];
    column += size[2] + grid.gap;
    /** @param {boolean} inside */
    const marks = (inside) => (aside?.marks ?? []).filter(({ at }) => (parts.length === 1 || inBox(at, { low: ORIGIN, size })) === inside);
    return { box: { low, size, beyond: marks(false) }, board: shifted(board, low, 1), marks: shifted(marks(true), low, 1), pinned: shiftedPins(pinned, low, 1) };
  });
  const trays = placed.map(({ box }) => box);
  const whole = { ...draft, size: boxAround(trays.flatMap(ends)).size, trays: parts.length > 1 ? trays : [], pinned: placed.flatMap(({ pinned }) => pinned) };
  return withBoard(whole, placed.flatMap(({ board }) => board), placed.flatMap(({ marks }) => marks));
}

/** @param {Draft} draft @param {number} tray @param {At} size @returns {Draft} */
export function withTraySize(draft, tray, size) {
  const parts = split(draft);
  return parts.length === 1 ? resized(draft, size) : joined(draft, parts.with(tray, resized(parts[tray], size)));
}

/** @param {Draft} draft @returns {Draft} with one more tray, as large as the last and full */
export function withTray(draft) {
  const { size } = boxesOf(draft)[boxesOf(draft).length - 1];
  const board = cellsOf(gridOf(draft), { low: ORIGIN, size }).map((at) => ({ at }));
  return joined(draft, [...split(draft), { ...draft, size, board, pinned: [], aside: NOTHING_ASIDE }]);
}

/** @param {Draft} draft @param {number} tray @returns {Draft} */
export const withoutTray = (draft, tray) => joined(draft, split(draft).toSpliced(tray, 1));
