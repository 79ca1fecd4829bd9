// The areas of board and pieces, and what the server finds wrong with the draft.

import { ask } from "../api.js";
import { element, make, sentence, write } from "../dom.js";
import { areas } from "../state/draft.js";
import { draftNow, messageOf, state, update, watch } from "../state/store.js";

/** A stroke changes the draft many times; only where it rests is worth asking about. */
const REST = 120;
let waiting = 0;

async function inspect() {
  const draft = draftNow();
  const found = await ask("inspect", draft).catch((error) => ({ fault: { message: messageOf(error), piece: null } }));
  if (draft === draftNow()) update({ inspection: { ...found, draft } });
}

watch(() => [draftNow()], () => {
  clearTimeout(waiting);
  waiting = setTimeout(inspect, state.puzzle.gesture ? REST : 0);
});

watch(() => [draftNow(), state.inspection], () => {
  /** @param {number[]} range */
  const cells = ([least, most]) => make("strong", {}, least === most ? `${least}` : most === Infinity ? `${least} or more` : `${least} to ${most}`);
  const [{ board, pieces }, { fault, area, draft }] = [areas(draftNow()), state.inspection ?? {}];
  const verdict = fault || draft !== draftNow() ? "" : area ? "✗ cannot match" : "✓ can match";
  element("areas").replaceChildren("Board area ", cells(board), " · Pieces ", cells(pieces), " ", make("span", { className: area ? "bad" : "good" }, verdict));
  element("areas").title = area ? sentence(area) : "";
  write(element("draft-fault"), fault && fault.piece === null ? sentence(fault.message) : "");
});
