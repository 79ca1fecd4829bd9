// Putting pieces on the board by hand. A placed piece is a pin of the puzzle.

import { ask } from "../api.js";
import { button, element } from "../dom.js";
import { gridOf, key } from "../drawing/geometry.js";
import { colourScene } from "../drawing/scenes.js";
import { thumbnail } from "../drawing/thumbnail.js";
import { takesText } from "../fields.js";
import { withPins } from "../state/board-edits.js";
import { coloursOf, covering, isInStock } from "../state/draft.js";
import { placesOver } from "../state/fitting.js";
import { NO_RESULT } from "../state/result.js";
import { isShowing } from "../state/shown.js";
import { draftNow, edit, reporting, state, tell, update, watch } from "../state/store.js";

/** @import { Scene } from "../drawing/layer.js" */
/** @import { At, Mark, Pin } from "../state/draft.js" */
/** @import { Hand } from "../state/store.js" */

/** @param {number} piece @param {Mark[]} way @param {At} at */
const places = (piece, way, at) => placesOver(draftNow(), state.inspection?.periods ?? [], piece, way, at);

/**
 * A piece is in hand at once, lying as it was. Its other ways follow from the server, and `hand.way`
 * goes on counting turns meanwhile.
 * @param {Hand} hand @param {(way: Mark[]) => boolean} wasLying
 */
function fetchWays({ piece, ways: [first] }, wasLying) {
  const { grid, pieces } = draftNow();
  reporting("board", async () => {
    /** @type {Mark[][]} */
    const all = await ask("ways", { grid, piece: { ...pieces[piece], count: "1" } });
    const start = Math.max(0, all.findIndex(wasLying));
    if (state.hand?.ways[0] === first) update({ hand: { ...state.hand, ways: [...all.slice(start), ...all.slice(0, start)] } });
  });
}

/** @param {number} piece */
export function pickUp(piece) {
  const draft = draftNow();
  const last = draft.pinned.findLast((pin) => pin.piece === piece);
  if (isShowing()) update({ result: NO_RESULT, running: null });
  if (last && !isInStock(draft, piece)) {
    lift(last);
  } else {
    const hand = { piece, ways: [draft.pieces[piece].cells], way: 0 };
    update({ hand });
    fetchWays(hand, () => true);
  }
  element("board").focus();
}

/** @param {Pin} pin */
function lift(pin) {
  const hand = { piece: pin.piece, ways: [pin.cells.map((at) => ({ at }))], way: 0 };
  edit(withPins(draftNow(), draftNow().pinned.filter((other) => other !== pin)), undefined, { hand });
  const own = new Set(pin.cells.map(key));
  fetchWays(hand, (way) => places(pin.piece, way, pin.cells[0]).some(({ marks, fits }) => fits && marks.every(({ at }) => own.has(key(at)))));
}

/** @param {At} at */
export function liftAt(at) {
  const pin = covering(draftNow().pinned).get(key(at));
  if (pin) lift(pin);
}

/** @param {Hand} hand */
const lying = ({ ways, way }) => ways.at(way % ways.length) ?? ways[0];

/** @param {Hand} hand @param {At} at @returns {{marks: Mark[], fits: boolean}} */
function placeOver(hand, at) {
  const all = places(hand.piece, lying(hand), at);
  return all.find(({ fits }) => fits) ?? all[0] ?? { marks: [], fits: false };
}

/** @param {At} at @returns {Scene | undefined} */
export function ghostAt(at) {
  if (!state.hand || isShowing()) return undefined;
  const { marks, fits } = placeOver(state.hand, at);
  const { notes } = colourScene(marks, coloursOf(draftNow()), () => false);
  return { patches: [{ cells: marks.map((mark) => mark.at), style: fits ? "ghost" : "ghost blocked" }], notes: notes.map((note) => ({ ...note, corner: false, style: "strong" })) };
}

/** @param {At} at */
export function putAt(at) {
  const { hand } = state;
  if (!hand) return;
  const { marks, fits } = placeOver(hand, at);
  if (!isInStock(draftNow(), hand.piece)) return tell("board", "No copy of this piece is left in stock.");
  if (!fits) return tell("board", "It does not fit there, lying this way.");
  const draft = withPins(draftNow(), [...draftNow().pinned, { piece: hand.piece, cells: marks.map((mark) => mark.at) }]);
  edit(draft, undefined, { hand: isInStock(draft, hand.piece) ? hand : null });
}

/** @param {number} times */
const turn = (times) => state.hand && update({ hand: { ...state.hand, way: state.hand.way + times } });

button("turn").onclick = () => turn(1);
button("placed").onclick = () => update({ hand: null });
addEventListener("keydown", (event) => {
  if (!state.hand || state.sketch || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Escape") update({ hand: null });
  else if (event.key.toLowerCase() === "r" && !takesText(event.target)) turn(event.shiftKey ? -1 : 1);
});

watch(() => [state.hand, state.hand && draftNow().pieces], () => {
  const [{ hand }, draft] = [state, draftNow()];
  const words = hand ? [thumbnail(gridOf(draft), lying(hand), hand.piece, coloursOf(draft)), `Placing ${draft.pieces[hand.piece].name}`] : [];
  element("placing-name").replaceChildren(...words);
});
