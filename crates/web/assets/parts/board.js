// The board's card: its title, its size and its drawing.

import { button, element, figure, input, select, write } from "../dom.js";
import { gridOf, key, neighbours, polygon } from "../drawing/geometry.js";
import { GridView } from "../drawing/grid-view.js";
import { boardScene } from "../drawing/scenes.js";
import { onNumber, onTyping, show } from "../fields.js";
import { boxesOf, byCell, covering, isClosed, offeredBoxes } from "../state/draft.js";
import { folding } from "../state/fitting.js";
import { NO_RESULT } from "../state/result.js";
import { builtNow, isShowing, piecesNow, solutionNow } from "../state/shown.js";
import { draftNow, edit, reporting, state, takeTool, update, watch } from "../state/store.js";
import { withTraySize } from "../state/tray-edits.js";
import { ghostAt, liftAt, putAt } from "./placing.js";
import { strokeFrom, toolNow } from "./tools.js";

/** @import { Patch } from "../drawing/layer.js" */
/** @import { At, Draft } from "../state/draft.js" */

/** The server refuses to open a larger board for the same reason: it could not be drawn. */
const [POSITIONS, LAYERS] = [100_000, 100];
const SIDES = ["layers", "rows", "columns"];

const PLACING = "Click to put the piece down, or click a placed piece to pick it up. R turns it and Escape ends.";

/** The tray whose size is in the fields. */
export const trayNow = () => Math.min(state.tool.tray, boxesOf(draftNow()).length - 1);

/** @param {At} size of a whole board */
export function checkSize(size) {
  if (size[0] * size[1] * size[2] > POSITIONS || size[0] > LAYERS) {
    throw new Error(`The editor draws up to ${figure(POSITIONS)} positions, in up to ${LAYERS} layers.`);
  }
}

/** @param {At} at */
function press(at) {
  if (isShowing()) return undefined;
  if (covering(draftNow().pinned).has(key(at))) liftAt(at);
  else if (state.hand) putAt(at);
  else return strokeFrom(at);
}

/** @param {At} at */
function describe(at) {
  const draft = draftNow();
  const [mark, cover] = [byCell(draft.board).get(key(at)), covering(piecesNow()).get(key(at))];
  if (!mark) return "no cell";
  const kind = isClosed(draft, mark) ? "closed cell" : mark.optional ? "optional cell" : "cell";
  const clue = mark.clue !== undefined && `belongs to ${draft.pieces[mark.clue].name}`;
  return [kind, mark.label, mark.colour && `colour ${mark.colour}`, clue, cover && `piece ${draft.pieces[cover.piece].name}`].filter(Boolean).join(", ");
}

/** @param {Draft} draft @returns {Patch[]} the edges that are joined to others */
function seams(draft) {
  const periods = state.inspection?.periods;
  if (!draft.wrap || !periods) return [];
  /** @type {Patch["trace"]} */
  const trace = (grid, cells) => cells.flatMap((at) => polygon(grid, at).map((corner, side, corners) => {
    const near = neighbours(grid, at)[side];
    const isJoined = !byCell(draft.board).has(key(near)) && folding(draft, periods, at)(near);
    return isJoined ? `M${corner}L${corners[(side + 1) % corners.length]}` : "";
  })).join("");
  return [{ cells: draft.board.map((mark) => mark.at), style: "seam", trace }];
}

function scene() {
  const [draft, built] = [draftNow(), builtNow()];
  const hinted = built === piecesNow() ? state.result.hinted : (built.at(-1)?.cells ?? []);
  const { patches, notes } = boardScene(draft, piecesNow(), built, { ...state.result, hinted });
  return { patches: [...patches, ...seams(draft)], notes };
}

const view = new GridView("board", gridOf(draftNow()), { press, describe, ghost: ghostAt });

SIDES.forEach((id, axis) => onNumber(input(id), (side) => reporting("board", () => {
  const [draft, tray] = [draftNow(), trayNow()];
  const old = boxesOf(draft)[tray].size;
  if (side === null || side === old[axis]) return;
  const size = /** @type {At} */ (old.with(axis, side));
  checkSize(size);
  const next = withTraySize(draft, tray, size);
  checkSize(next.size);
  edit(next);
})));
onTyping(input("title"), (title, gesture) => edit({ ...draftNow(), title }, gesture));
select("tray").onchange = () => takeTool({ tray: select("tray").selectedIndex });
button("edit").onclick = () => update({ result: NO_RESULT, running: null });

watch(() => [draftNow(), trayNow()], () => {
  const [draft, boxes] = [draftNow(), boxesOf(draftNow())];
  SIDES.forEach((id, axis) => show(input(id), boxes[trayNow()].size[axis]));
  show(input("title"), draft.title);
  element("layers-label").hidden = gridOf(draft).flat;
  select("tray").hidden = boxes.length < 2;
  select("tray").replaceChildren(...boxes.map((_, tray) => new Option(`Tray ${tray + 1}`, "", false, tray === trayNow())));
});

watch(() => [isShowing(), Boolean(state.hand), toolNow(), draftNow().wrap, draftNow().grid], () => {
  const mode = isShowing() ? "showing" : state.hand ? "placing" : "tools";
  for (const id of ["tools", "placing", "showing"]) element(id).inert = id !== mode;
  element("board").classList.toggle("still", mode === "showing");
  const lines = [
    { showing: "", placing: PLACING, tools: toolNow().help }[mode],
    draftNow().wrap && "The dotted edges are joined, so a piece may go across them.",
    !gridOf(draftNow()).flat && "Each layer is seen from above.",
  ];
  write(element("help"), lines.filter(Boolean).join(" "));
});

const drawnFrom = () => {
  const { weights, blamed, hinted } = state.result;
  return [draftNow(), solutionNow(), weights, blamed, hinted, state.step, state.settings.tab, draftNow().wrap && state.inspection];
};
watch(drawnFrom, () => view.show(gridOf(draftNow()), offeredBoxes(draftNow()), draftNow(), scene));
watch(() => [state.hand], () => view.point(view.pointed));
