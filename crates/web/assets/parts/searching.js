// Running one search of the puzzle at a time. The result holds what is true if the search stops
// now, so Stop and a reload have nothing to put right.

import { search } from "../api.js";
import { sentence } from "../dom.js";
import { NO_REASON_YET, NO_RESULT } from "../state/result.js";
import { draftNow, messageOf, state, update } from "../state/store.js";

/** @import { Reason, SearchEvent } from "../api.js" */
/** @import { Result } from "../state/result.js" */
/** @import { Running, State } from "../state/store.js" */

const HINTS = {
  close: "No labelled cell is closed yet. Click those that should stay uncovered, such as a date, and solve again.",
  mirror: "There is a solution if the pieces may be mirrored.",
};

/** @param {Reason} reason @returns {Partial<Result>} */
function explained({ summary, steps, weights, kind, hint }) {
  // The terminal draws the board after a colon; here it is beside the words.
  const why = [`Why: ${sentence(`… ${summary}`).slice(2)}`, ...steps.map((step) => sentence(step.replace(/:$/, ", as on the board")))];
  return {
    details: hint ? [HINTS[hint], ...why] : why,
    ...(kind === "colouring" && { weights }),
    ...(kind === "cells" && { blamed: weights.map(([at]) => at) }),
  };
}

/** @returns {Partial<Result>} */
const locked = () =>
  (state.result.solutions.length > 0
    ? { details: ["This assembly does not come apart by sliding."] }
    : { status: "No assembly comes apart", details: ["The pieces fit together, but cannot be slid into place. Turning them on the way is not tried."], bad: true });

/** @param {Partial<Result>} change @returns {Partial<State>} */
export const resulting = (change) => ({ result: { ...state.result, ...change } });

/**
 * Runs a search in place of any other. A puzzle with no solution is explained here.
 * @param {object} question
 * @param {Pick<Running, "status" | "detail">} doing what the page says meanwhile, in place of the result's words
 * @param {Partial<State>} start
 * @param {(event: SearchEvent) => Partial<State> | void} answer gives the change that each event of the question makes
 */
export async function run(question, doing, start, answer) {
  const [stop, draft] = [new AbortController(), draftNow()];
  const running = { ...doing, stop, since: performance.now() };
  const none = draft.pinned.length > 0 ? "No solution with these pieces placed" : "No solution";
  update({ ...start, running });
  try {
    for await (const event of search({ job: "puzzle", draft, question }, stop.signal)) {
      if (event.event === "progress") {
        update({ running: { ...running, ...state.running, progress: event } });
      } else if (event.event === "unsolvable") {
        const result = { ...NO_RESULT, status: none, details: [NO_REASON_YET], bad: true };
        update({ result, running: { ...running, status: undefined, detail: "Looking for a short reason…" } });
      } else if (event.event === "reason") {
        update({ ...resulting(explained(event)), running: null });
      } else if (event.event === "done" && event.locked) {
        update({ ...resulting(locked()), running: null });
      } else {
        update({ ...answer(event), ...(event.event === "done" && { running: null }) });
      }
    }
  } catch (error) {
    if (stop.signal.aborted) return;
    const isKnown = state.result.bad || state.result.solutions.length > 0;
    update({ ...resulting({ ...(!isKnown && { status: "Cannot go on", bad: true }), details: [sentence(messageOf(error))] }), running: null });
  }
}
