// Where the pieces of an assembly are in the course of its plan.

import { ORIGIN, moved } from "../drawing/geometry.js";
import { memo } from "../memo.js";

/** @import { At } from "./draft.js" */
/** @import { Move, Solution } from "./result.js" */

/**
 * @typedef {object} Stage One move. Pieces go by their places in the solution.
 * @property {Move} move
 * @property {number[]} part the pieces that are still together with those that move
 * @property {At[]} offsets how far each piece has slid before it
 */

/** @type {(solution: Solution) => Stage[]} */
export const stagesOf = memo(({ pieces, plan = [] }) => {
  let offsets = pieces.map(() => ORIGIN);
  let parts = pieces.map(() => 0);
  return plan.map((move, number) => {
    const stage = { move, offsets, part: [...pieces.keys()].filter((place) => parts[place] === parts[move.pieces[0]]) };
    // What is removed is a part of its own, which later moves take apart where it stood.
    if (move.removes) parts = parts.map((part, place) => (move.pieces.includes(place) ? number + 1 : part));
    else offsets = offsets.map((offset, place) => (move.pieces.includes(place) ? moved(offset, move.step) : offset));
    return stage;
  });
});
