// Where cells lie. The server describes each grid, so nothing here knows one from another.

import { ask } from "../api.js";
import { memo } from "../memo.js";

/** @import { At, Draft } from "../state/draft.js" */

/**
 * @typedef {[number, number]} Point To the right and down, as a layer is seen from above.
 * @typedef {[number, number, number]} Vector To the right, towards the reader, and up.
 * @typedef {{low: At, size: At}} Box
 * @typedef {object} Position One of a grid's tile.
 * @property {boolean} cell whether there is a cell there
 * @property {boolean} shift whether a step from the origin to there keeps shapes as they are
 * @property {Point[]} polygon
 * @property {Vector} centre
 * @property {At[]} neighbours the steps to them
 * @property {Vector[][]} faces one towards each neighbour
 * @typedef {object} Grid A tile of positions, and the steps that repeat it along each axis.
 * @property {string} name
 * @property {boolean} flat
 * @property {string} moves
 * @property {string[]} sets
 * @property {At} period the size of the tile
 * @property {Position[]} tile
 * @property {Point[]} plan
 * @property {Vector[]} space
 * @property {number | null} ball the radius, where cells are balls
 * @property {string[]} stacks boards that can be asked for in words
 * @property {string[]} rules those that have a meaning on it
 * @property {number} gap the columns between two trays
 * @property {boolean} wraps
 * @property {boolean} slides whether its assemblies can be taken apart
 * @property {boolean} [topFirst] whether layer 0 is on top
 */

/** @type {{grids: Grid[], examples: Draft[], blanks: [string, Draft][]}} */
export const catalogue = await ask("catalogue");

/** @param {string} name */
export const gridNamed = (name) => catalogue.grids.find((grid) => grid.name === name) ?? catalogue.grids[0];

/** @type {(grid: Grid) => Grid} */
const hanging = memo((grid) => {
  /** @param {Vector} point @returns {Vector} */
  const down = ([x, y, z]) => [x, y, -z];
  const tile = grid.tile.map((own) => ({ ...own, centre: down(own.centre), faces: own.faces.map((face) => face.map(down)) }));
  return { ...grid, tile, space: grid.space.map(down), topFirst: true };
});

/** A draft's grid, which for a BurrTools file has its first layer on top. @param {Draft} draft */
export const gridOf = (draft) => (draft.top_first ? hanging(gridNamed(draft.grid)) : gridNamed(draft.grid));

/** @type {At} */
export const ORIGIN = [0, 0, 0];

/** A number for each position that the editor can draw. @param {At} at */
export const key = ([layer, row, column]) => (layer * 2 ** 19 + row) * 2 ** 19 + column;

/** @param {At} at @param {At} step @param {number} [times] @returns {At} */
export const moved = (at, step, times = 1) => [at[0] + times * step[0], at[1] + times * step[1], at[2] + times * step[2]];

/** @param {(axis: number) => number} value @returns {At} */
export const perAxis = (value) => [value(0), value(1), value(2)];

/** @param {Grid} grid @param {At} at */
export function inTile({ period, tile }, at) {
  const [layer, row, column] = perAxis((axis) => ((at[axis] % period[axis]) + period[axis]) % period[axis]);
  return tile[(layer * period[1] + row) * period[2] + column];
}

/** How far the tile is carried to reach a position. @param {Grid} grid @param {At} at @param {number[][]} steps */
export const carried = ({ period }, at, steps) =>
  perAxis((axis) => steps.reduce((sum, step, along) => sum + Math.floor(at[along] / period[along]) * (step[axis] ?? 0), 0));

/** @param {Grid} grid @param {At} at */
export const neighbours = (grid, at) => inTile(grid, at).neighbours.map((step) => moved(at, step));

/** @param {number} value */
const rounded = (value) => Math.round(value * 1000) / 1000;

/** @param {Grid} grid @param {At} at @returns {Point[]} */
export function polygon(grid, at) {
  const [right, down] = carried(grid, at, grid.plan);
  return inTile(grid, at).polygon.map(([x, y]) => [rounded(x + right), rounded(y + down)]);
}

/** @type {(grid: Grid) => Map<number, {corners: Point[], centre: Point, path: string}>} */
const shapes = memo(() => new Map());

/** @param {Grid} grid @param {At} at */
function shape(grid, at) {
  let known = shapes(grid).get(key(at));
  if (!known) {
    const corners = polygon(grid, at);
    const [x, y] = [0, 1].map((axis) => rounded(corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length));
    const half = (/** @type {number} */ r, /** @type {number} */ way) => `a${r},${r} 0 0 1 ${2 * r * way},0`;
    const radius = rounded(0.94 * (grid.ball ?? 0));
    const path = radius ? `M${rounded(x - radius)},${y}${half(radius, 1)}${half(radius, -1)}z` : `M${corners.join("L")}z`;
    shapes(grid).set(key(at), (known = { corners, centre: [x, y], path }));
  }
  return known;
}

/** @param {Grid} grid @param {At} at */
export const centre = (grid, at) => shape(grid, at).centre;

/** @param {Grid} grid @param {At[]} cells @returns {string} path data that fills them */
export const area = (grid, cells) => cells.map((at) => shape(grid, at).path).join("");

/** @param {Grid} grid @param {At[]} cells of one layer @returns {string} path data for the sides that no two share */
export function outline(grid, cells) {
  if (grid.ball) return area(grid, cells);
  /** @type {Set<string>} */
  const sides = new Set();
  for (const corners of cells.map((at) => polygon(grid, at))) {
    corners.forEach((from, index) => {
      const to = corners[(index + 1) % corners.length];
      if (!sides.delete(`M${to}L${from}`)) sides.add(`M${from}L${to}`);
    });
  }
  return [...sides].join("");
}

/** @param {Grid} grid @param {At[]} cells of one layer @returns {string} path data that joins the middles of neighbours */
export function bonds(grid, cells) {
  const own = new Set(cells.map(key));
  /** @param {At} at */
  const later = (at) => neighbours(grid, at).filter((near) => key(near) > key(at) && own.has(key(near)));
  return cells.flatMap((at) => later(at).map((near) => `M${centre(grid, at)}L${centre(grid, near)}`)).join("");
}

/** @param {Grid} grid @param {number} layer @param {Point} point @returns {At | undefined} the cell under it */
export function cellAt(grid, layer, [x, y]) {
  const [up, down, across] = grid.plan.map((step, axis) => step.map((length) => length / grid.period[axis]));
  const row = Math.floor((y - layer * up[1]) / down[1]);
  const column = Math.floor((x - layer * up[0] - row * down[0]) / across[0]);
  return cellsOf(grid, { low: [layer, row - 3, column - 3], size: [1, 7, 7] }).find((at) =>
    shape(grid, at).corners.every(([fromX, fromY], index, corners) => {
      const [toX, toY] = corners[(index + 1) % corners.length];
      return (toX - fromX) * (y - fromY) >= (toY - fromY) * (x - fromX);
    }));
}

/** The room round a drawing, in its own units. */
export const MARGIN = 0.1;

/** @param {Grid} grid @param {At[]} cells @returns {number[]} x, y, width and height, with the margin */
export function frame(grid, cells) {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, y] of cells.flatMap((at) => polygon(grid, at))) {
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)];
  }
  return cells.length === 0 ? [0, 0, 1, 1] : [left - MARGIN, top - MARGIN, right - left + 2 * MARGIN, bottom - top + 2 * MARGIN];
}

/** @param {Grid} grid @param {Box} box @returns {At[]} the grid's cells in it, in reading order */
export function cellsOf(grid, { low, size: [layers, rows, columns] }) {
  const all = Array.from({ length: layers * rows * columns }, (_, index) =>
    moved(low, [Math.floor(index / (rows * columns)), Math.floor(index / columns) % rows, index % columns]),
  );
  return all.filter((at) => inTile(grid, at).cell);
}

/** @param {At} at @param {Box} box */
export const inBox = (at, { low, size }) => at.every((value, axis) => value >= low[axis] && value < low[axis] + size[axis]);

/** @param {At[]} cells at least one @returns {Box} the least that holds them */
export function boxAround(cells) {
  const low = perAxis((axis) => cells.reduce((least, at) => Math.min(least, at[axis]), Infinity));
  return { low, size: perAxis((axis) => cells.reduce((most, at) => Math.max(most, at[axis] - low[axis] + 1), 1)) };
}

/** @param {Box} box @returns {At[]} its first and last positions */
export const ends = ({ low, size }) => [low, moved(moved(low, size), [1, 1, 1], -1)];
