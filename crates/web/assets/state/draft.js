// The puzzle being edited, and what follows from it. Each edit makes a new draft.

import { ORIGIN, gridOf, inBox, key, moved } from "../drawing/geometry.js";
import { memo } from "../memo.js";

/** @import { Box } from "../drawing/geometry.js" */

/**
 * @typedef {[number, number, number]} At Layer, row and column.
 * @typedef {{at: At, optional?: boolean, colour?: string, label?: string, clue?: number}} Mark A cell.
 * @typedef {{name: string, count: string, moves: string, cost: string, groups?: string, cells: Mark[]}} Piece
 * @typedef {{piece: number, cells: At[], colours?: string}} Pin Only in a solution are its colours known.
 * @typedef {object} Aside What the board had and may get back. It is no part of the puzzle.
 * @property {(Mark & {erased?: boolean})[]} marks those outside the box, and erased ones
 * @property {string[]} closed
 * @property {Pin[]} pinned
 * @typedef {object} Draft
 * @property {string} grid
 * @property {string} title
 * @property {At} size
 * @property {Mark[]} board
 * @property {string[]} closed
 * @property {[string, string][] | null} pairs
 * @property {number | null} max_empty
 * @property {Piece[]} pieces
 * @property {Pin[]} pinned
 * @property {boolean} [top_first] whether layer 0 is on top
 * @property {(Box & {beyond?: Aside["marks"]})[]} [trays] if there are several. Each keeps what is outside its own box
 * @property {string | null} [wrap]
 * @property {string[][]} [cases]
 * @property {string[]} [rules]
 * @property {[number, number][]} [must_touch]
 * @property {[number, number][]} [must_not_touch]
 * @property {Aside} [aside]
 */

/** @type {Aside} */
export const NOTHING_ASIDE = { marks: [], closed: [], pinned: [] };

/** @type {(marks: Mark[]) => Map<number, Mark>} */
export const byCell = memo((marks) => new Map(marks.map((mark) => [key(mark.at), mark])));

/** @type {(pins: Pin[]) => Map<number, Pin>} */
export const covering = memo((pins) => new Map(pins.flatMap((pin) => pin.cells.map((at) => [key(at), pin]))));

/** @param {Draft} draft @returns {Box[]} */
export const boxesOf = (draft) => (draft.trays?.length ? draft.trays : [{ low: ORIGIN, size: draft.size }]);

/**
 * Where the page offers cells. Each layer of balls lies half a ball further on than the last, so they
 * are offered only above the first layer's box, unless the board has some elsewhere.
 * @param {Draft} draft @returns {Box[]}
 */
export function offeredBoxes(draft) {
  const boxes = boxesOf(draft).map(({ low, size }) => ({ low, size }));
  if (!gridOf(draft).ball) return boxes;
  /** @type {Box[]} */
  const heaped = boxes.flatMap(({ low, size: [layers, rows, columns] }) =>
    Array.from({ length: layers }, (_, layer) => ({ low: moved(low, [layer, 0, 0]), size: [1, Math.max(1, rows - layer), Math.max(1, columns - layer)] })));
  return draft.board.every(({ at }) => heaped.some((box) => inBox(at, box))) ? heaped : boxes;
}

/** @param {Draft} draft @param {Mark} mark */
export const isClosed = (draft, { label }) => label !== undefined && draft.closed.includes(label);

/** The cells that are in play. @type {(draft: Draft) => Mark[]} */
export const openCells = memo((draft) => (draft.closed.length > 0 ? draft.board.filter((mark) => !isClosed(draft, mark)) : draft.board));

/** @type {(marks: Mark[]) => string[]} */
export const coloursIn = memo((marks) => [...new Set(marks.flatMap((mark) => mark.colour ?? []))].sort());

/** @param {Draft} draft */
export const pieceColours = (draft) => [...new Set(draft.pieces.flatMap((piece) => coloursIn(piece.cells)))].sort();

/** @type {(draft: Draft) => string[]} */
export const coloursOf = memo((draft) => [...new Set([...coloursIn(draft.board), ...pieceColours(draft)])].sort());

/** Whether a piece's colour may lie on the board's. @param {Draft} draft @param {string} [own] @param {string} [under] */
export const suits = ({ pairs }, own, under) =>
  !own || !under || (pairs ? pairs.some((pair) => pair[0] === own && pair[1] === under) : own === under);

/** Whether an answer about one is an answer about the other. @param {Draft} one @param {Draft} other */
export const isSamePuzzle = (one, other) =>
  /** @type {(keyof Draft)[]} */ (Object.keys({ ...one, ...other })).every((part) => part === "title" || one[part] === other[part]);

/** @param {Piece} piece @returns {[number, number]} the least and most copies. The server judges the spelling */
export function stockOf({ count }) {
  const [least, most = least] = /^\s*any\s*$/i.test(count) ? ["0", ""] : count.trim().split(/\.\.=?/);
  return [Number(least) || 0, most === "" && count.trim() !== "" ? Infinity : Number(most) || 0];
}

/** @param {Draft} draft @param {number} index */
export const placedCopies = (draft, index) => draft.pinned.filter((pin) => pin.piece === index).length;

/** @param {Draft} draft @param {number} index */
export const isInStock = (draft, index) => placedCopies(draft, index) < stockOf(draft.pieces[index])[1];

/** @param {Draft} draft @returns {{board: number[], pieces: number[]}} the least and most of each area */
export function areas(draft) {
  const open = openCells(draft);
  const optional = Math.min(open.filter((mark) => mark.optional).length, draft.max_empty ?? Infinity);
  const pieces = [0, 1].map((end) => draft.pieces.reduce((sum, piece) => sum + piece.cells.length * stockOf(piece)[end], 0));
  return { board: [open.length - optional, open.length], pieces };
}
