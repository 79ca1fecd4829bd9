// The page's one state. It is never changed in place, and only `update` replaces it. The view, the
// history and what the browser keeps all follow from it.

import { catalogue } from "../drawing/geometry.js";
import { holdFocus } from "../focus.js";
import { same } from "../memo.js";
import { isSamePuzzle } from "./draft.js";
import { advanced, begun, travelled } from "./history.js";
import { keep, restore } from "./keeping.js";
import { NO_RESULT } from "./result.js";

/** @import { Chances, Conflict, Fault, Progress } from "../api.js" */
/** @import { Box } from "../drawing/geometry.js" */
/** @import { At, Draft, Mark, Piece } from "./draft.js" */
/** @import { History } from "./history.js" */
/** @import { Result } from "./result.js" */
/** @import { Table } from "./rows.js" */

/**
 * @typedef {{draft?: Draft, fault?: string}} Problem One of a file's. The one on view has no draft here.
 * @typedef {{draft: Draft, problems?: Problem[], shown?: number}} Work
 * @typedef {{rows: string[], total: number | null, whole?: string[]}} Position `whole` has what a smaller size hides.
 * @typedef {{tab: string, theme: string, distinct: boolean, apart: boolean, open: string[]}} Settings
 * @typedef {{name: string, colour: string, label: string, clue: number, tray: number, mark: string}} Tool
 * @typedef {{piece: number, ways: Mark[][], way: number}} Hand The piece that is being placed.
 * @typedef {{index: number | null, history: History<Piece>, colour: string, box: Box}} Sketch The piece in the dialog.
 * @typedef {{stop: AbortController, status?: string, detail: string, progress?: Progress, since: number}} Running
 * @typedef {{draft: Draft, fault?: Fault, area?: string | null, periods?: At[][]}} Inspection
 * @typedef {{stop?: AbortController, finding?: Chances | Conflict, fault?: string}} Analysis
 * @typedef {"page" | "file" | "note" | "board" | "set" | "sketch" | "paste" | "printing" | "box"} Place Where a message is shown.
 * @typedef {Readonly<{
 *   puzzle: History<Work>,
 *   result: Result,
 *   running: Running | null,
 *   inspection: Inspection | null,
 *   step: number | null,
 *   playing: number,
 *   table: Table | null,
 *   tool: Tool,
 *   hand: Hand | null,
 *   sketch: Sketch | null,
 *   mines: History<Position>,
 *   analysis: Analysis | null,
 *   settings: Settings,
 *   messages: Partial<Record<Place, string>>,
 * }>} State `step` is how far a solid has been built or taken apart on the screen, and `playing` which way it goes on.
 */

const KEEP_AFTER = 300;

/** A labelled board, such as a calendar, waits for some of its cells to be closed. @param {Draft} draft */
const usualTool = (draft) => (draft.board.some((mark) => mark.label) ? "close" : "cell");

const restored = await restore({
  puzzle: begun({ draft: catalogue.examples[0] }),
  result: NO_RESULT,
  running: null,
  inspection: null,
  step: null,
  playing: 0,
  table: null,
  tool: { name: "cell", colour: "b", label: "1", clue: 0, tray: 0, mark: "1" },
  hand: null,
  sketch: null,
  mines: begun({ rows: ["0001????", "0002????", "1101????", "?101????", "?212????", "????????"], total: 10 }),
  analysis: null,
  settings: { tab: "puzzle", theme: "auto", distinct: false, apart: false, open: [] },
  messages: {},
});

/** @type {State} */
export let state = { ...restored, tool: { ...restored.tool, name: usualTool(restored.puzzle.now.draft) } };

export const draftNow = () => state.puzzle.now.draft;

/** @typedef {{pick: () => unknown[], render: () => void, last?: unknown[]}} Watcher */

/** @type {Watcher[]} */
const watchers = [];
let keeping = 0;

/**
 * What a change outdates, which goes unless the change itself replaces it.
 * @param {State} old @param {State} next @returns {Partial<State>}
 */
function outdated(old, next) {
  const [was, is] = [old.puzzle.now.draft, next.puzzle.now.draft];
  const held = old.hand?.piece ?? 0;
  const isOtherPiece = was.pieces[held]?.cells !== is.pieces[held]?.cells || was.pieces[held]?.moves !== is.pieces[held]?.moves;
  const isOtherPuzzle = !isSamePuzzle(was, is);
  return {
    ...((was !== is || old.mines.now !== next.mines.now) && { messages: { page: old.messages.page } }),
    ...(isOtherPuzzle && { result: NO_RESULT, running: null }),
    ...((isOtherPuzzle || old.result.solutions[old.result.shown] !== next.result.solutions[next.result.shown]) && { step: null, playing: 0 }),
    ...(isOtherPiece && { hand: null }),
    ...(was !== is && { sketch: null }),
    ...(old.mines.now !== next.mines.now && { analysis: null }),
  };
}

/** The one place where the state changes. @param {Partial<State>} change */
export function update(change) {
  const old = state;
  state = { ...old, ...outdated(old, { ...old, ...change }), ...change };
  for (const part of /** @type {const} */ (["running", "analysis", "table"])) {
    if (old[part]?.stop !== state[part]?.stop) old[part]?.stop?.abort();
  }
  const restoreFocus = holdFocus();
  watchers.forEach(refresh);
  restoreFocus();
  keeping ||= setTimeout(keepNow, KEEP_AFTER);
}

/** @param {Watcher} watcher */
function refresh(watcher) {
  const parts = watcher.pick();
  if (same(parts, watcher.last)) return;
  watcher.last = parts;
  watcher.render();
}

/** Renders now, and again whenever one of the parts is another. @param {() => unknown[]} pick @param {() => void} render */
export function watch(pick, render) {
  watchers.push({ pick, render });
  refresh(watchers[watchers.length - 1]);
}

/** @param {Draft} draft @param {object} [gesture] @param {Partial<State>} [also] */
export function edit(draft, gesture, also) {
  const { puzzle } = state;
  update({ puzzle: draft === puzzle.now.draft ? puzzle : advanced(puzzle, { ...puzzle.now, draft }, gesture), ...also });
}

/** Puts other work on view. Undo brings back what was there. @param {Work} work @param {Partial<State>} [also] */
export function replace(work, also) {
  const tool = { ...state.tool, name: usualTool(work.draft), tray: 0 };
  update({ puzzle: advanced(state.puzzle, work), tool, hand: null, table: null, messages: { page: state.messages.page }, ...also });
}

/** The history that Undo and Redo act on. @returns {History<unknown>} */
export const historyNow = () => state.sketch?.history ?? (state.settings.tab === "mines" ? state.mines : state.puzzle);

/** @param {"past" | "future"} towards */
export function travel(towards) {
  const { sketch, settings, mines, puzzle } = state;
  if (sketch) update({ sketch: { ...sketch, history: travelled(sketch.history, towards) } });
  else if (settings.tab === "mines") update({ mines: travelled(mines, towards) });
  else update({ puzzle: travelled(puzzle, towards), hand: null });
}

/** @param {Partial<Settings>} change @param {Partial<State>} [also] */
export const configure = (change, also) => update({ settings: { ...state.settings, ...change }, ...also });

/** @param {Partial<Tool>} change */
export const takeTool = (change) => update({ tool: { ...state.tool, ...change } });

/** @param {Place} place @param {string | undefined} message */
export function tell(place, message) {
  if (message !== state.messages[place]) update({ messages: { ...state.messages, [place]: message } });
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** Runs an action, and tells what goes wrong with it. @param {Place} place @param {() => Promise<void> | void} action */
export async function reporting(place, action) {
  tell(place, undefined);
  try {
    await action();
  } catch (error) {
    tell(place, messageOf(error));
  }
}

/** @returns {boolean} whether the work is safe */
export function keepNow() {
  clearTimeout(keeping);
  keeping = 0;
  const isSafe = keep(state);
  tell("page", isSafe ? undefined : "The browser will not keep this work. Save it before you reload.");
  return isSafe;
}

addEventListener("pagehide", keepNow);
addEventListener("blur", keepNow);
document.addEventListener("visibilitychange", keepNow);
