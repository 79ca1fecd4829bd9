// Changes to a draft's board. What one takes away is put aside, and comes back with its cells.

import { ORIGIN, cellsOf, gridNamed, inBox, key } from "../drawing/geometry.js";
import { NOTHING_ASIDE, byCell, openCells } from "./draft.js";

/** @import { Aside, At, Draft, Mark, Pin } from "./draft.js" */

/** @template T @param {T[]} values @param {(value: T) => boolean} test @returns {[T[], T[]]} those that pass, and the rest */
const parted = (values, test) => [values.filter(test), values.filter((value) => !test(value))];

/** @param {Draft} draft @param {Pin} pin */
const isOnBoard = (draft, pin) => pin.cells.every((at) => byCell(openCells(draft)).has(key(at)));

/**
 * Closed labels follow their cells out of the puzzle and back, and pieces that lose a cell are lifted.
 * @param {Draft} draft @param {Mark[]} board @param {Aside["marks"]} marks those to keep aside @returns {Draft}
 */
export function withBoard(draft, board, marks) {
  const labels = new Set(board.map((mark) => mark.label));
  const [closed, waiting] = parted([...draft.closed, ...(draft.aside?.closed ?? [])], (label) => labels.has(label));
  const next = { ...draft, board, closed, aside: { marks, closed: waiting, pinned: [] } };
  return { ...next, pinned: draft.pinned.filter((pin) => isOnBoard(next, pin)) };
}

/**
 * Gives cells a look, making them if need be, or with no look erases them.
 * @param {Mark[]} marks @param {At[]} cells @param {Partial<Aside["marks"][0]> | undefined} look
 * @param {Map<number, Mark>} [earlier] what a cell that is made starts from
 * @returns {Mark[]} the same list if nothing changes
 */
export function painted(marks, cells, look, earlier) {
  const changing = cells.filter((at) => (look ? !hasLook(byCell(marks).get(key(at)), look) : byCell(marks).has(key(at))));
  if (changing.length === 0) return marks;
  const all = new Map(byCell(marks));
  for (const at of changing) {
    if (look) all.set(key(at), { ...(all.get(key(at)) ?? earlier?.get(key(at))), ...look, at });
    else all.delete(key(at));
  }
  return [...all.values()];
}

/** @param {Mark | undefined} mark @param {Partial<Mark>} look */
export const hasLook = (mark, look) =>
  mark !== undefined && Object.entries(look).every(([name, value]) => mark[/** @type {keyof Mark} */ (name)] === value);

/** @param {Mark} mark */
const isPlain = ({ optional, colour, label, clue }) => !optional && !colour && !label && clue === undefined;

/** @param {Draft} draft @param {At[]} cells @param {Partial<Mark> | undefined} look @returns {Draft} */
export function withPaint(draft, cells, look) {
  const aside = draft.aside?.marks ?? [];
  const board = painted(draft.board, cells, look && { ...look, erased: undefined }, byCell(aside));
  if (board === draft.board) return draft;
  const erased = look ? [] : draft.board.filter((mark) => !isPlain(mark) && !byCell(board).has(key(mark.at)));
  const marks = [...aside.filter((mark) => !byCell(board).has(key(mark.at))), ...erased.map((mark) => ({ ...mark, erased: true }))];
  return withBoard(draft, board, marks);
}

/** @param {Draft} draft @returns {Draft} a fresh start, with nothing aside */
export const cleared = (draft) => ({ ...draft, board: [], closed: [], pinned: [], aside: NOTHING_ASIDE });

/** @param {Draft} draft @param {string} label @returns {Draft} with that label closed, or opened again */
export function withLabelToggled(draft, label) {
  const closed = draft.closed.includes(label) ? draft.closed.filter((own) => own !== label) : [...draft.closed, label];
  return withBoard({ ...draft, closed }, draft.board, draft.aside?.marks ?? []);
}

/**
 * A position that the box has had before comes back as it was. A new one is a cell if the board
 * filled its box.
 * @param {Draft} draft @param {At} size @returns {Draft}
 */
export function resized(draft, size) {
  const [grid, old, box] = [gridNamed(draft.grid), { low: ORIGIN, size: draft.size }, { low: ORIGIN, size }];
  /** @type {Map<number, Aside["marks"][0]>} */
  const known = new Map([...byCell(draft.aside?.marks ?? []), ...byCell(draft.board)]);
  for (const at of cellsOf(grid, old)) if (!known.has(key(at))) known.set(key(at), { at, erased: true });
  const wasFull = ![...known.values()].some((mark) => mark.erased);
  for (const at of wasFull ? cellsOf(grid, box) : []) if (!known.has(key(at))) known.set(key(at), { at });
  const [board, marks] = parted([...known.values()], (mark) => !mark.erased && inBox(mark.at, box));
  const next = withBoard({ ...draft, size }, board, marks.filter((mark) => !isPlain(mark) || !inBox(mark.at, box)));
  const [pinned, waiting] = parted([...draft.pinned, ...(draft.aside?.pinned ?? [])], (pin) => isOnBoard(next, pin));
  return { ...next, pinned, aside: { ...NOTHING_ASIDE, ...next.aside, pinned: waiting } };
}

/** Pieces that were put aside could clash with these, so they are let go. @param {Draft} draft @param {Pin[]} pinned @returns {Draft} */
export const withPins = (draft, pinned) => ({ ...draft, pinned, aside: draft.aside && { ...draft.aside, pinned: [] } });
