// The list of pieces.

import { ask } from "../api.js";
import { button, counted, element, find, input, make, rowsOf, sentence, write } from "../dom.js";
import { gridOf } from "../drawing/geometry.js";
import { thumbnail } from "../drawing/thumbnail.js";
import { onTyping, show } from "../fields.js";
import { same } from "../memo.js";
import { withPins } from "../state/board-edits.js";
import { coloursOf, isInStock, placedCopies, stockOf } from "../state/draft.js";
import { MOVES, withPiece, withPieces, withoutPieces } from "../state/piece-edits.js";
import { draftNow, edit, reporting, state, watch } from "../state/store.js";
import { isOpen, setOpen } from "./folds.js";
import { sketchPiece } from "./piece-editor.js";
import { pickUp } from "./placing.js";

/** @import { Piece } from "../state/draft.js" */

/** A set can have thousands of members. Past this many, the rest are listed when asked for. */
const LISTED = 120;

/** @param {number} index @returns {[Element, () => void]} */
function row(index) {
  const shape = make("button", { className: "shape", title: "Edit", onclick: () => sketchPiece(index) });
  const [name, placed] = [make("span", {}), make("small", {})];
  const stock = make("input", { className: "stock", title: "Stock: 2, 0..3 or any" });
  onTyping(stock, (count, gesture) => edit(withPiece(draftNow(), index, { count }), gesture));
  const moves = make("select", { title: "Only slides, also turns, or also mirrors" }, ...Object.entries(MOVES).map(([value, text]) => new Option(text, value)));
  moves.onchange = () => edit(withPiece(draftNow(), index, { moves: moves.value }));
  const place = make("button", { className: "place", onclick: () => pickUp(index) });
  const remove = make("button", { className: "remove", title: "Remove" }, "✕");
  remove.onclick = () => edit(withoutPieces(draftNow(), (other) => other === index));
  const fault = make("p", { className: "fault", role: "alert" });
  const item = make("li", {}, shape, make("div", { className: "name" }, name, placed), stock, moves, place, remove, fault);
  /** @type {unknown[] | undefined} */
  let drawnFrom;

  function fill() {
    const draft = draftNow();
    const [piece, copies, grid, colours] = [draft.pieces[index], placedCopies(draft, index), gridOf(draft), coloursOf(draft)];
    const sources = [piece.cells, grid, String(colours)];
    if (!same(sources, drawnFrom)) shape.replaceChildren(thumbnail(grid, piece.cells, index, colours));
    drawnFrom = sources;
    const isUsed = copies > 0 && !isInStock(draft, index);
    write(name, (name.title = piece.name));
    write(placed, copies === 0 ? "" : stockOf(piece)[1] === 1 ? "placed" : `${copies} placed`);
    write(place, isUsed ? "Move" : "Place");
    show(stock, piece.count);
    moves.value = piece.moves;
    for (const [control, words] of /** @type {const} */ ([[shape, "Edit"], [stock, "Stock of"], [moves, "Moves of"], [place, place.textContent], [remove, "Remove"]])) {
      control.ariaLabel = `${words} ${piece.name}`;
    }
    item.classList.toggle("used", isUsed);
    item.ariaCurrent = state.hand?.piece === index ? "true" : null;
    const found = state.inspection?.fault;
    write(fault, found?.piece === index ? sentence(found.message) : "");
  }
  return [item, fill];
}

const showRows = rowsOf(element("pieces"), row);
const listedFrom = () => {
  const draft = draftNow();
  return [draft.pieces, draft.pinned.length > 0 && draft.pinned, String(coloursOf(draft)), state.hand?.piece, state.inspection?.fault, isOpen("pieces")];
};
watch(listedFrom, () => {
  const { pieces, pinned } = draftNow();
  showRows(isOpen("pieces") ? pieces.length : Math.min(pieces.length, LISTED));
  button("all-pieces").hidden = pieces.length <= LISTED;
  button("all-pieces").textContent = isOpen("pieces") ? "List fewer" : `List all ${counted(pieces.length, "piece")}`;
  button("no-pieces").hidden = pieces.length === 0;
  button("lift").hidden = pinned.length === 0;
});
watch(() => [draftNow().grid], () => {
  const { sets } = gridOf(draftNow());
  element("sets").replaceChildren(...sets.map((name) => new Option(name)));
  element("add-set").hidden = sets.length === 0;
});

find("add-set", HTMLFormElement).onsubmit = (event) => {
  event.preventDefault();
  const { grid } = draftNow();
  reporting("set", async () => {
    /** @type {Piece[]} */
    const members = await ask("set", { grid, name: input("set").value, count: input("set-count").value });
    if (grid !== draftNow().grid) return;
    edit(withPieces(draftNow(), members));
    input("set").value = "";
  });
};
button("draw-piece").onclick = () => sketchPiece(null);
button("all-pieces").onclick = () => setOpen("pieces", !isOpen("pieces"));
button("no-pieces").onclick = () => edit(withoutPieces(draftNow(), () => true));
button("lift").onclick = () => edit(withPins(draftNow(), []));
