// Where a piece may be put by hand.

import { gridOf, inBox, inTile, key, moved } from "../drawing/geometry.js";
import { boxesOf, byCell, covering, openCells, suits } from "./draft.js";

/** @import { At, Draft, Mark } from "./draft.js" */

/**
 * Where a position falls on the board, seen from a cell of one tray and going round its seams.
 * @param {Draft} draft @param {At[][]} periods the steps that go once round each tray @param {At} from
 * @returns {(at: At) => At | undefined}
 */
export function folding(draft, periods, from) {
  const tray = boxesOf(draft).findIndex((box) => inBox(from, box));
  /** @type {At[]} */
  let turns = [[0, 0, 0]];
  for (const step of draft.wrap ? (periods[tray] ?? []) : []) turns = [0, -1, 1, -2, 2].flatMap((times) => turns.map((turn) => moved(turn, step, times)));
  return (at) => turns.map((turn) => moved(at, turn)).find((own) => inBox(own, boxesOf(draft)[tray]) && byCell(draft.board).has(key(own)));
}

/**
 * Each place for a piece that lies one way and covers a cell: held by its middle first, and then by
 * each of its cells, so that a tap need not be exact.
 * @param {Draft} draft @param {At[][]} periods @param {number} piece @param {Mark[]} way @param {At} at
 * @returns {{marks: Mark[], fits: boolean}[]}
 */
export function placesOver(draft, periods, piece, way, at) {
  const [open, taken, fold] = [byCell(openCells(draft)), covering(draft.pinned), folding(draft, periods, at)];
  /** @param {Mark} mark */
  const isFree = (mark) => {
    const under = fold(mark.at) && open.get(key(mark.at));
    return under !== undefined && !taken.has(key(mark.at)) && suits(draft, mark.colour, under.colour) && (under.clue ?? piece) === piece;
  };
  const steps = [way[way.length >> 1], ...way].map((held) => moved(at, held.at, -1)).filter((step) => inTile(gridOf(draft), step).shift);
  return steps.slice(0, 64).map((step) => {
    const marks = way.map((mark) => ({ ...mark, at: fold(moved(mark.at, step)) ?? moved(mark.at, step) }));
    return { marks, fits: marks.every(isFree) && byCell(marks).size === marks.length };
  });
}
