// The colours in which pieces are shown. A piece has the same one wherever it appears.

import { covering } from "../state/draft.js";
import { key, neighbours } from "./geometry.js";

/** @import { Pin } from "../state/draft.js" */
/** @import { Grid } from "./geometry.js" */

/** The eight of the terminal and of pictures, and eight more. */
const TINTS = [
  "#77aadd", "#ee8866", "#eedd88", "#44bb99", "#ffaabb", "#99ddff", "#bbcc33", "#d4c2f0",
  "#f7b955", "#b4ecc4", "#dd8fd4", "#c2a58a", "#9b96ee", "#5fd3d8", "#e8748f", "#79b861",
];

/** The shares of white, or below zero of black, that tell touching pieces of one tint apart. */
const SHADES = [0, 0.45, -0.14, 0.22, 0.68, -0.26];

/** @param {number} index */
export const tint = (index) => TINTS[index % TINTS.length];

/** @param {string} colour as `#rrggbb` @param {number} share of white, or below zero of black */
export function shaded(colour, share) {
  const channels = [1, 3, 5].map((start) => parseInt(colour.slice(start, start + 2), 16));
  const mixed = channels.map((value) => Math.round(value + Math.abs(share) * ((share > 0 ? 255 : 0) - value)));
  return `#${mixed.map((value) => value.toString(16).padStart(2, "0")).join("")}`;
}

/** @param {Grid} grid @param {Pin[]} pins @returns {Map<Pin, string>} each one's tint, in a shade that no neighbour has */
export function tintsOf(grid, pins) {
  const owners = covering(pins);
  /** @type {Map<Pin | undefined, string>} */
  const tints = new Map();
  for (const pin of pins) {
    const near = new Set(pin.cells.flatMap((at) => neighbours(grid, at)).map((at) => tints.get(owners.get(key(at)))));
    tints.set(pin, shaded(tint(pin.piece), SHADES.find((share) => !near.has(shaded(tint(pin.piece), share))) ?? 0));
  }
  return /** @type {Map<Pin, string>} */ (tints);
}
