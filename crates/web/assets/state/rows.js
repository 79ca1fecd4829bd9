// The rows of a table, and the puzzles that they stand for.

import { ask } from "../api.js";
import { withPaint, withPins } from "./board-edits.js";

/** @import { Draft, Pin } from "./draft.js" */

/**
 * @typedef {object} Key What sets a row's puzzle apart from the table's.
 * @property {string[]} [closed]
 * @property {[piece: number, copies: number][]} [copies]
 * @property {boolean} [alone] whether the other pieces have no copies
 * @property {Pin[]} [pins]
 * @property {Pin[]} [clues]
 * @property {number} [length]
 * @typedef {object} Row
 * @property {string} case
 * @property {string} csv the case as a field of a CSV file
 * @property {Key | null} key
 * @property {string} [count] of solutions, or of a card's clues
 * @property {number | null} [level]
 * @property {number} [tries]
 * @property {string} [used]
 * @property {{shown: Pin[], answer: Pin[], grade: number}} [card]
 * @typedef {object} Table It outlasts changes to the puzzle, so that its rows can be opened one after another.
 * @property {Draft} of
 * @property {string} by
 * @property {string} counting what its counts are of
 * @property {Row[]} rows
 * @property {string} note
 * @property {AbortController} [stop] while rows are coming
 * @property {number} share
 * @property {string} [picture] its heat map, as SVG
 * @property {{column: number, way: number}} [order]
 * @property {number} listed how many rows are on the page
 * @property {boolean} [asMap] by default, only if the map's cells can be chosen
 * @property {{row?: Row, draft: Draft}} [opened] a variant of its puzzle that was put on view
 */

/** @param {Draft} whole @param {Key} key @returns {Promise<Draft>} */
export async function draftOf(whole, { closed = [], copies = [], alone, pins = [], clues = [], length }) {
  if (length) return ask("strip", { draft: whole, length });
  const stocks = new Map(copies);
  const pieces = whole.pieces.map((piece, index) => (alone || stocks.has(index) ? { ...piece, count: String(stocks.get(index) ?? 0) } : piece));
  const isNew = (/** @type {Pin} */ pin) => !whole.pinned.some((own) => String(own.cells.toSorted()) === String(pin.cells.toSorted()));
  const pinned = [...whole.pinned, ...pins.filter(isNew).map(({ piece, cells }) => ({ piece, cells }))];
  const draft = withPins({ ...whole, pieces, closed: [...new Set([...whole.closed, ...closed])] }, pinned);
  return clues.reduce((clued, { piece, cells }) => withPaint(clued, cells, { clue: piece }), draft);
}
