// What the first release of the editor stored: everything under one key.

import { withPieces, withoutPieces } from "./piece-edits.js";
import { NO_REASON_YET, NO_RESULT, STOPPED } from "./result.js";

/** @import { Draft, Pin } from "./draft.js" */
/** @import { History } from "./history.js" */
/** @import { Result } from "./result.js" */
/** @import { Position, Settings, Work } from "./store.js" */

/**
 * @typedef {object} Version1
 * @property {History<Draft>} puzzle
 * @property {History<Position>} mines
 * @property {Omit<Result, "solutions"> & {solutions: Pin[][]}} result
 * @property {Partial<Settings>} settings
 */

export const KEY = "polycover-editor-1";

/** Its dialog could leave a piece with no cells, or two of one name. @param {Draft} old @returns {Work} */
function work(old) {
  const { pieces } = withPieces({ ...old, pieces: [] }, old.pieces);
  return { draft: withoutPieces({ ...old, pieces }, (index) => pieces[index].cells.length === 0) };
}

/** @param {Version1["result"]} old @returns {Result} */
function result(old) {
  const solutions = old.solutions.map((pieces) => ({ pieces: pieces.map(({ piece, cells }) => ({ piece, cells })) }));
  const kept = { ...NO_RESULT, ...old, solutions };
  if (/^(Searching|Stopped)/.test(old.status)) return solutions.length > 0 ? { ...kept, status: "Solved", details: [] } : STOPPED;
  return old.details[0]?.startsWith("Looking") ? { ...kept, details: [NO_REASON_YET] } : kept;
}

/** @param {Version1} old */
export function upgraded({ puzzle, mines, result: last, settings }) {
  const now = work(puzzle.now);
  return {
    puzzle: { past: puzzle.past.map(work), now, future: puzzle.future.map(work) },
    mines,
    result: now.draft.pieces.length === puzzle.now.pieces.length ? result(last) : NO_RESULT,
    settings,
  };
}
