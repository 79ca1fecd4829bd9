// The parts of the state that outlast a reload.

import { PREFIX, Slot, read, write } from "./slots.js";
import { KEY as OLD_KEY, upgraded } from "./version-1.js";

/** @import { Position, Settings, State, Work } from "./store.js" */

const SETTINGS = `${PREFIX}-settings`;

/** @param {any} draft */
const isDraft = (draft) => ["size", "board", "closed", "pieces", "pinned"].every((list) => Array.isArray(draft?.[list]));

/** @type {Slot<Work, Pick<State, "result" | "sketch"> & {counting?: Partial<Settings>}>} */
export const puzzles = new Slot("puzzle", (work) => isDraft(work?.draft));
/** @type {Slot<Position, never>} */
const positions = new Slot("mines", (position) => typeof position?.rows?.[0] === "string");

/** When each slot's work was last changed, or 0 while this tab has nothing of its own to keep. */
const edited = { puzzle: 0, mines: 0 };
/** The state that storage agrees with. @type {State | undefined} */
let stored;

/** @param {State} fresh @returns {Promise<State>} */
export async function restore(fresh) {
  const old = read(OLD_KEY);
  const isOld = isDraft(old?.puzzle?.now);
  const [puzzle, mines] = await Promise.all([puzzles.open(!isOld), positions.open(!isOld)]);
  if (isOld) {
    const kept = upgraded(old);
    const state = { ...fresh, ...kept, settings: { ...fresh.settings, ...kept.settings } };
    // The old copy goes first, since there may not be room for both.
    localStorage.removeItem(OLD_KEY);
    if (!keep(state)) write(OLD_KEY, old);
    return state;
  }
  [edited.puzzle, edited.mines] = [puzzle?.edited ?? 0, mines?.edited ?? 0];
  const { counting, ...beside } = puzzle?.beside ?? {};
  const settings = { ...fresh.settings, ...read(SETTINGS)?.settings, ...counting };
  stored = { ...fresh, ...beside, puzzle: puzzle?.history ?? fresh.puzzle, mines: mines?.history ?? fresh.mines, settings };
  return stored;
}

/** Writes what has changed, and nothing else. @param {State} state @returns {boolean} whether the work is safe */
export function keep(state) {
  /** @param {keyof State} part */
  const differs = (part) => state[part] !== stored?.[part];
  for (const part of /** @type {const} */ (["puzzle", "mines"])) if (differs(part)) edited[part] = Date.now();
  if (differs("settings")) write(SETTINGS, { settings: state.settings });
  // A listing goes on only under the settings that began it, whatever another tab has chosen since.
  const counting = state.result.solutions.length > 0 ? { distinct: state.settings.distinct, apart: state.settings.apart } : undefined;
  const beside = { result: state.result, counting, sketch: state.sketch?.history.past.length ? state.sketch : null };
  const isSafe = [
    !(differs("puzzle") || differs("result") || differs("sketch")) || puzzles.keep({ edited: edited.puzzle, history: state.puzzle, beside }),
    !differs("mines") || positions.keep({ edited: edited.mines, history: state.mines }),
  ].every(Boolean);
  if (isSafe) stored = state;
  return isSafe;
}
