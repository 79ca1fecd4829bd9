// The dialog in which a piece is drawn. The puzzle hears of it only when it is done.

import { ask } from "../api.js";
import { button, element, find, input, write } from "../dom.js";
import { ORIGIN, boxAround, ends, gridOf, key, moved, perAxis } from "../drawing/geometry.js";
import { GridView } from "../drawing/grid-view.js";
import { pieceScene } from "../drawing/scenes.js";
import { onTyping, show } from "../fields.js";
import { hasLook, painted } from "../state/board-edits.js";
import { byCell, coloursIn, coloursOf } from "../state/draft.js";
import { advanced, begun } from "../state/history.js";
import { freeName, withPiece, withPieces } from "../state/piece-edits.js";
import { draftNow, edit, reporting, state, update, watch } from "../state/store.js";

/** @import { Box } from "../drawing/geometry.js" */
/** @import { At, Mark, Piece } from "../state/draft.js" */
/** @import { Sketch } from "../state/store.js" */

const dialog = find("piece-editor", HTMLDialogElement);
const TEXTS = /** @type {const} */ (["name", "cost", "groups"]);

/** @param {Box} box @param {Mark[]} marks @returns {Box} the box, grown to leave room on every side of the marks */
function withRoom(box, marks) {
  if (marks.length === 0) return box;
  const grid = gridOf(draftNow());
  const isSparse = grid.tile.some((position) => !position.cell);
  const [[first, last], room] = [ends(boxAround(marks.map((mark) => mark.at))), isSparse ? 2 : 1];
  /** @type {At} */
  const margin = [grid.flat ? 0 : 1, room, room];
  return boxAround([...ends(box), moved(first, margin, -1), moved(last, margin)]);
}

/** @param {Partial<Sketch>} change */
function revise(change) {
  if (state.sketch) update({ sketch: { ...state.sketch, ...change }, messages: { ...state.messages, sketch: undefined } });
}

/** @param {Partial<Piece>} change @param {object} gesture */
function sketch(change, gesture) {
  const history = state.sketch?.history;
  if (history) revise({ history: advanced(history, { ...history.now, ...change }, gesture) });
}

const cellsNow = () => state.sketch?.history.now.cells ?? [];

function grow() {
  if (state.sketch) revise({ box: withRoom(state.sketch.box, cellsNow()) });
}

/** @type {GridView} */
const view = new GridView("piece-grid", gridOf(draftNow()), {
  press(start) {
    const [wanted, gesture] = [{ colour: state.sketch?.colour.trim() || undefined }, {}];
    const look = hasLook(byCell(cellsNow()).get(key(start)), wanted) ? undefined : wanted;
    return (met) => {
      const cells = painted(cellsNow(), met, look);
      if (cells !== cellsNow()) sketch({ cells }, gesture);
      // Under a pointer the drawing must hold still until the stroke ends.
      if (!view.isDragging) grow();
    };
  },
  release: grow,
  describe: (at) => (byCell(cellsNow()).has(key(at)) ? "cell" : "no cell"),
}, { height: 0.42 });

/** @param {number | null} index of the piece to change, or none for a new one */
export function sketchPiece(index) {
  const [{ pieces }, grid] = [draftNow(), gridOf(draftNow())];
  const name = freeName(new Set(pieces.map((piece) => piece.name)), "");
  const piece = index === null ? { name, count: "1", moves: grid.moves, cost: "0", cells: [] } : pieces[index];
  /** @type {At} */
  const least = grid.flat ? [1, 6, 8] : piece.cells.length > 0 ? [1, 1, 1] : perAxis((axis) => Math.max(axis ? 4 : 3, grid.period[axis]));
  const low = piece.cells.length > 0 ? moved(boxAround(piece.cells.map((mark) => mark.at)).low, [0, 1, 1], -1) : ORIGIN;
  update({ sketch: { index, history: begun(piece), colour: "", box: withRoom({ low, size: least }, piece.cells) } });
}

const cancel = () => state.sketch && update({ sketch: null, messages: { ...state.messages, sketch: undefined } });

async function finish() {
  if (!state.sketch) return;
  const [{ index, history }, draft] = [state.sketch, draftNow()];
  if (history.past.length === 0) return void cancel();
  const others = new Set(draft.pieces.filter((_, other) => other !== index).map(({ name }) => name));
  const piece = { ...history.now, name: history.now.name.trim() || freeName(others, "") };
  if (piece.cells.length === 0) throw new Error("Paint at least one cell, or press Cancel.");
  if (others.has(piece.name)) throw new Error(`Another piece is called \`${piece.name}\`.`);
  // Asking how it may lie is what checks it.
  await ask("ways", { grid: draft.grid, piece: { ...piece, count: "1", moves: "fixed" } });
  if (state.sketch?.history === history) edit(index === null ? withPieces(draft, [piece]) : withPiece(draft, index, piece));
}

for (const part of TEXTS) onTyping(input(`piece-${part}`), (text, gesture) => sketch({ [part]: text }, gesture));
onTyping(input("piece-colour"), (colour) => revise({ colour }));
find("piece-form", HTMLFormElement).onsubmit = (event) => {
  event.preventDefault();
  reporting("sketch", finish);
};
button("piece-cancel").onclick = cancel;
dialog.oncancel = cancel;
// Escape may close a dialog that a reload opened without a word of cancelling.
dialog.onclose = () => dialog.open || cancel();

watch(() => [state.sketch], () => {
  const [{ sketch: own }, draft] = [state, draftNow()];
  if (!own) return dialog.close();
  if (!dialog.open) dialog.showModal();
  const [piece, grid] = [own.history.now, gridOf(draft)];
  write(element("piece-heading"), own.index === null ? "New piece" : "Piece");
  for (const part of TEXTS) show(input(`piece-${part}`), piece[part]);
  show(input("piece-colour"), own.colour);
  element("groups-label").hidden = !grid.slides && !piece.groups;
  const colours = [...new Set([...coloursOf(draft), ...coloursIn(piece.cells)])].sort();
  view.show(grid, [own.box], piece, () => pieceScene(grid, piece.cells, own.index ?? draft.pieces.length, colours));
});
