// One layer of a scene, as SVG.

import { draw } from "../dom.js";
import { grouped } from "../memo.js";
import { area, centre } from "./geometry.js";

/** @import { At } from "../state/draft.js" */
/** @import { Grid } from "./geometry.js" */

/**
 * @typedef {{cells: At[], style: string, tint?: string, trace?: (grid: Grid, cells: At[]) => string}} Patch Filled, unless it is traced.
 * @typedef {{at: At, text: string, style?: string, size?: number, corner?: boolean}} Note
 * @typedef {{patches: Patch[], notes: Note[]}} Scene
 * @typedef {[tag: "path" | "text", attributes: Record<string, string | number>, text?: string]} Shape
 */

/** Paths are cut into bands of this many rows, so that a stroke on a large board repaints one band. */
const BAND = 12;

/** @param {Scene} scene @returns {(layer: number) => Scene} */
export function layersOf({ patches, notes }) {
  const parts = patches.flatMap((patch) => [...grouped(patch.cells, (at) => at[0]).values()].map((cells) => ({ ...patch, cells })));
  const [patchesOn, notesOn] = [grouped(parts, (patch) => patch.cells[0][0]), grouped(notes, (note) => note.at[0])];
  return (layer) => ({ patches: patchesOn.get(layer) ?? [], notes: notesOn.get(layer) ?? [] });
}

/** Patches that look alike share their paths, in the order in which each look first comes. @param {Grid} grid @param {Patch[]} patches */
function paths(grid, patches) {
  return [...grouped(patches, ({ style, tint }) => `${style} ${tint}`).values()].flatMap((alike) => {
    const { style, tint, trace } = alike[0];
    const runs = trace ? alike.map(({ cells }) => cells) : alike.flatMap(({ cells }) => cells.map((at) => [at]));
    return [...grouped(runs, (cells) => Math.floor(cells[0][1] / BAND))].sort(([a], [b]) => a - b).map(
      /** @returns {Shape} */
      ([, band]) => ["path", { class: style, color: tint ?? "", d: band.map((cells) => (trace ?? area)(grid, cells)).join("") }],
    );
  });
}

/** @param {Grid} grid @param {Note} note @returns {Shape} */
function text(grid, { at, text: words, style, size, corner }) {
  const [x, y] = centre(grid, at);
  const height = corner ? 0.24 : (size ?? Math.min(0.42, 1.15 / Math.max(1, [...words].length)));
  // Browsers refuse to set type as small as these units, so it is set large and scaled down.
  const transform = `translate(${x} ${y + (corner ? 0.32 : 0)}) scale(${height / 20})`;
  return ["text", { class: style ?? "", transform, "font-size": 20 }, words];
}

/** Makes `group` show a scene of one layer, touching only what differs. @param {Element} group @param {Grid} grid @param {Scene} scene */
export function drawLayer(group, grid, { patches, notes }) {
  const shapes = [...paths(grid, patches.filter(({ cells }) => cells.length > 0)), ...notes.map((note) => text(grid, note))];
  const old = [...group.children];
  for (const spare of old.slice(shapes.length)) spare.remove();
  shapes.forEach(([tag, attributes, words = ""], index) => {
    const own = old[index];
    if (!own) return group.append(draw(tag, attributes, words));
    if (own.tagName !== tag) return own.replaceWith(draw(tag, attributes, words));
    for (const [name, value] of Object.entries(attributes)) {
      if (own.getAttribute(name) !== String(value)) own.setAttribute(name, String(value));
    }
    if (own.textContent !== words) own.textContent = words;
  });
}
