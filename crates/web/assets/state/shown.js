// Which pieces are on view.

import { gridOf, key, neighbours } from "../drawing/geometry.js";
import { centreInSpace } from "../drawing/solid.js";
import { memo } from "../memo.js";
import { covering } from "./draft.js";
import { draftNow, state } from "./store.js";

/** @import { Grid } from "../drawing/geometry.js" */
/** @import { Pin } from "./draft.js" */
/** @import { Solution } from "./result.js" */

/** @returns {Solution | undefined} */
export const solutionNow = () => state.result.solutions[state.result.shown];

/** The solution on view, or else the pieces placed by hand. */
export const piecesNow = () => solutionNow()?.pieces ?? draftNow().pinned;

/** Whether the board shows an answer, and so cannot be painted. */
export const isShowing = () => solutionNow() !== undefined || state.result.weights.length > 0;

/** Whether only assemblies that come apart are wanted. */
export const isApart = () => state.settings.apart && gridOf(draftNow()).slides;

/** Past this many pieces nobody builds from the screen, and they are taken from the bottom up. */
const MOST_ORDERED = 200;

/** @type {(grid: Grid) => (pieces: Pin[]) => Pin[]} */
const orders = memo((grid) => memo((pieces) => {
  const owners = covering(pieces);
  /** @param {Pin["cells"][0]} at */
  const height = (at) => centreInSpace(grid, at)[2];
  const left = pieces.map((pin) => ({
    pin,
    middle: pin.cells.reduce((sum, at) => sum + height(at), 0) / pin.cells.length,
    beneath: pin.cells.flatMap((at) => neighbours(grid, at).filter((near) => height(near) < height(at) - 0.01)).map((at) => owners.get(key(at))),
  })).sort((a, b) => a.middle - b.middle);
  if (pieces.length > MOST_ORDERED) return left.map(({ pin }) => pin);
  /** @type {Pin[]} */
  const order = [];
  while (left.length > 0) {
    const missing = left.map(({ pin, beneath }) => beneath.filter((other) => other && other !== pin && !order.includes(other)).length);
    order.push(left.splice(missing.indexOf(Math.min(...missing)), 1)[0].pin);
  }
  return order;
}));

/** An order in which to build a solid: each time, the piece that rests least on those still to come. */
export const buildingOrder = () => orders(gridOf(draftNow()))(piecesNow());

/** The pieces that have been built so far. */
export const builtNow = () => (state.step === null || solutionNow()?.plan ? piecesNow() : buildingOrder().slice(0, state.step));
