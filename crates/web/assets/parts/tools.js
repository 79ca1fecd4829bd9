// What a stroke on the board does.

import { ask } from "../api.js";
import { button, choose, element, find, input, make, onChoice, select } from "../dom.js";
import { cellsOf, gridOf, key } from "../drawing/geometry.js";
import { onTyping, show } from "../fields.js";
import { cleared, hasLook, withLabelToggled, withPaint } from "../state/board-edits.js";
import { byCell, offeredBoxes } from "../state/draft.js";
import { following } from "../state/labels.js";
import { draftNow, edit, reporting, state, takeTool, watch } from "../state/store.js";
import { isOpen, setOpen } from "./folds.js";

/** @import { Stroke } from "../drawing/grid-view.js" */
/** @import { At, Draft, Mark } from "../state/draft.js" */

/**
 * @typedef {object} BoardTool
 * @property {string} name
 * @property {string} text
 * @property {string} help
 * @property {(mark: Mark) => unknown} isAbout a tool is offered unasked on a board with such a cell
 * @property {(start: At) => Stroke | undefined} begin
 */

/**
 * A stroke gives every cell that it meets the `wanted` look, unless its first cell has that
 * already: then it gives them the `opposite` one, or erases them if there is none.
 * @param {At} start @param {Partial<Mark>} wanted @param {Partial<Mark>} [opposite] @returns {Stroke}
 */
function brush(start, wanted, opposite) {
  const [look, gesture] = [hasLook(byCell(draftNow().board).get(key(start)), wanted) ? opposite : wanted, {}];
  // Colours, labels and clues go only on cells that are there.
  /** @param {At} at */
  const counts = (at) => !opposite || wanted.optional || byCell(draftNow().board).has(key(at));
  return (cells) => edit(withPaint(draftNow(), cells.filter(counts), look), gesture);
}

/** Each cell that it meets gets the next label. @param {At} start @returns {Stroke} */
function labelling(start) {
  if (!state.tool.label.trim()) return brush(start, { label: undefined }, { label: undefined });
  const [met, gesture] = [new Set(), {}];
  return (cells) => {
    let [draft, label] = [draftNow(), state.tool.label.trim()];
    for (const at of cells) {
      if (met.has(key(at)) || !byCell(draft.board).has(key(at))) continue;
      met.add(key(at));
      draft = withPaint(draft, [at], { label });
      label = following(label, (earlier) => draft.board.some((mark) => mark.label === earlier));
    }
    edit(draft, gesture, { tool: { ...state.tool, label } });
  };
}

const cluePiece = () => Math.min(state.tool.clue, draftNow().pieces.length - 1);

/** @type {BoardTool[]} */
const TOOLS = [
  {
    name: "cell",
    text: "Cells",
    help: matchMedia("(pointer: coarse)").matches
      ? "Tap to add and remove cells, or rest your finger and then drag."
      : "Click or drag to add and remove cells. By keyboard: arrows move, Space paints, Shift with an arrow goes on.",
    isAbout: () => false,
    begin: (at) => brush(at, {}),
  },
  {
    name: "optional",
    text: "Optional",
    help: "Optional cells may stay empty. Click or drag to mark them.",
    isAbout: (mark) => mark.optional,
    begin: (at) => brush(at, { optional: true }, { optional: undefined }),
  },
  {
    name: "colour",
    text: "Colour",
    help: "A coloured cell takes only cells of pieces that are neutral or of a matching colour.",
    isAbout: (mark) => mark.colour,
    begin: (at) => brush(at, { colour: state.tool.colour.trim() || undefined }, { colour: undefined }),
  },
  {
    name: "label",
    text: "Label",
    help: "Click or drag to label cells. Numbers, months and weekdays count on by themselves. A blank label erases.",
    isAbout: (mark) => mark.label,
    begin: labelling,
  },
  {
    name: "close",
    text: "Close",
    help: "Click a labelled cell, such as today’s date, to leave it uncovered. Click again to open it.",
    isAbout: (mark) => mark.label,
    begin(at) {
      const label = byCell(draftNow().board).get(key(at))?.label;
      if (label) edit(withLabelToggled(draftNow(), label));
      return undefined;
    },
  },
  {
    name: "clue",
    text: "Clue",
    help: "A clue says which piece covers a cell, without saying how it lies.",
    isAbout: (mark) => mark.clue !== undefined,
    begin: (at) => (cluePiece() < 0 ? undefined : brush(at, { clue: cluePiece() }, { clue: undefined })),
  },
];

export const toolNow = () => TOOLS.find(({ name }) => name === state.tool.name) ?? TOOLS[0];

/** @param {At} at */
export const strokeFrom = (at) => toolNow().begin(at);

const choices = TOOLS.map(({ name, text }) => make("label", {}, make("input", { type: "radio", name: "tool", value: name }), text));
element("tool-choice").append(...choices);
onChoice("tool", (name) => takeTool({ name }));
onTyping(input("colour"), (colour) => takeTool({ colour }));
onTyping(input("label"), (label) => takeTool({ label }));
select("clue").onchange = () => takeTool({ clue: select("clue").selectedIndex });
button("more-tools").onclick = () => setOpen("tools", !isOpen("tools"));
button("fill").onclick = () => edit(withPaint(draftNow(), offeredBoxes(draftNow()).flatMap((box) => cellsOf(gridOf(draftNow()), box)), {}));
button("clear").onclick = () => edit(cleared(draftNow()));
find("stacking", HTMLFormElement).onsubmit = (event) => {
  event.preventDefault();
  reporting("board", async () => {
    const { grid } = draftNow();
    /** @type {Draft} */
    const { size, board } = await ask("board", { grid, text: input("stack").value });
    if (grid === draftNow().grid) edit({ ...cleared(draftNow()), size, board, trays: [] });
  });
};

// The row of tools is above the board, so it must not change in the course of a stroke.
watch(() => [isOpen("tools"), state.tool.name, state.puzzle.gesture ? undefined : draftNow().board], () => {
  if (state.puzzle.gesture && element("board") === document.activeElement) return;
  const isOffered = TOOLS.map((tool, index) => index === 0 || isOpen("tools") || tool === toolNow() || draftNow().board.some(tool.isAbout));
  choices.forEach((choice, index) => (choice.hidden = !isOffered[index]));
  element("tool-choice").hidden = isOffered.filter(Boolean).length === 1;
  button("more-tools").textContent = isOpen("tools") ? "Fewer tools" : "More tools";
  choose("tool", state.tool.name);
  for (const name of ["colour", "label", "clue"]) element(`${name}-option`).hidden = name !== state.tool.name;
});
watch(() => [state.tool], () => {
  show(input("colour"), state.tool.colour);
  show(input("label"), state.tool.label);
});
watch(() => [state.tool.name === "clue" && draftNow().pieces, cluePiece()], () => {
  const pieces = state.tool.name === "clue" ? draftNow().pieces : [];
  select("clue").replaceChildren(...pieces.map(({ name }, index) => new Option(name, "", false, index === cluePiece())));
});
watch(() => [draftNow().grid], () => {
  const { stacks } = gridOf(draftNow());
  element("stacking").hidden = stacks.length === 0;
  input("stack").placeholder = stacks[0] ?? "";
  element("stacks").replaceChildren(...stacks.map((text) => new Option(text)));
});
