// What the last search said of the draft on view.

/** @import { At, Pin } from "./draft.js" */

/**
 * @typedef {{pieces: number[], step: At, removes: boolean, text: string}} Move Its pieces are places in the solution.
 * @typedef {{pieces: Pin[], level?: number[], plan?: Move[]}} Solution
 * @typedef {object} Result It holds only what stays true if the search goes no further.
 * @property {string} status
 * @property {string[]} details
 * @property {boolean} bad
 * @property {Solution[]} solutions
 * @property {number} shown
 * @property {number} listed how many of the server's listing have been fetched
 * @property {boolean} exhausted
 * @property {[At, number][]} weights of a colouring that rules the puzzle out
 * @property {At[]} blamed cells that cannot be filled
 * @property {At[]} hinted the cells of the piece that a hint placed
 */

/** @type {Result} */
export const NO_RESULT = {
  status: "", details: [], bad: false, solutions: [], shown: 0, listed: 0, exhausted: false, weights: [], blamed: [], hinted: [],
};

/** @param {string} status @param {string[]} [details] @returns {Result} */
export const saying = (status, details = []) => ({ ...NO_RESULT, status, details });

export const STOPPED = saying("Stopped", ["The search did not finish, so this says nothing about the puzzle."]);
export const NO_REASON_YET = "Stopped before a short reason was found.";
