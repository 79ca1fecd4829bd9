// A small picture of one piece.

import { draw, make } from "../dom.js";
import { frame } from "./geometry.js";
import { drawLayer } from "./layer.js";
import { pieceScene } from "./scenes.js";
import { USUAL_POSE, extentOf, meshOf, paintSolid } from "./solid.js";
import { tint } from "./tints.js";

/** @import { Mark } from "../state/draft.js" */
/** @import { Grid } from "./geometry.js" */

/** @param {Grid} grid @param {Mark[]} marks the piece, as it is to lie @param {number} index @param {string[]} colours @returns {Element} */
export function thumbnail(grid, marks, index, colours) {
  const cells = marks.map((mark) => mark.at);
  // Balls that lie flat are told apart best from above.
  if (grid.flat || (grid.ball && cells.every((at) => at[0] === cells[0][0]))) {
    const svg = draw("svg", { class: "thumbnail", "aria-hidden": "true", viewBox: frame(grid, cells).join(" ") });
    drawLayer(svg, grid, { ...pieceScene(grid, marks, index, colours), notes: [] });
    return svg;
  }
  const canvas = make("canvas", { className: "thumbnail", width: 50 * devicePixelRatio, height: 42 * devicePixelRatio, ariaHidden: "true" });
  const bodies = [{ mesh: meshOf(grid, cells), tint: tint(index), name: "" }];
  paintSolid(canvas, grid, bodies, USUAL_POSE, extentOf(grid, bodies));
  return canvas;
}
