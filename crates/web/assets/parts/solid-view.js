// A solid board in three dimensions, which can be turned, pulled apart and built piece by piece.

import { button, element, enable, find, input, write } from "../dom.js";
import { ORIGIN, gridOf, key, moved } from "../drawing/geometry.js";
import { shortName } from "../drawing/scenes.js";
import { USUAL_POSE, extentOf, meshOf, middleOf, paintSolid } from "../drawing/solid.js";
import { tintsOf } from "../drawing/tints.js";
import { covering, openCells } from "../state/draft.js";
import { buildingOrder, builtNow, piecesNow, solutionNow } from "../state/shown.js";
import { draftNow, state, update, watch } from "../state/store.js";

/** @import { Body } from "../drawing/solid.js" */

/** @type {Record<string, [number, number] | undefined>} */
const TURNS = { ArrowLeft: [-0.15, 0], ArrowRight: [0.15, 0], ArrowUp: [0, -0.15], ArrowDown: [0, 0.15] };
const BARE = "#c5cfe6";

const canvas = find("solid-view", HTMLCanvasElement);
let pose = USUAL_POSE;
let pending = 0;
/** What is painted, and what fills the canvas. It is worked out when next painted. @type {ReturnType<typeof stage> | undefined} */
let staged;

function stage() {
  const [draft, all, built] = [draftNow(), piecesNow(), new Set(builtNow())];
  const grid = gridOf(draft);
  const [tints, meshes] = [tintsOf(grid, all), all.map((pin) => meshOf(grid, pin.cells))];
  const [middle, pull] = [middleOf(meshes.map((mesh) => mesh.middle)), 2.2 * input("pull").valueAsNumber];
  /** @type {Body[]} */
  const pieces = all.map((pin, index) => ({
    mesh: meshes[index],
    tint: tints.get(pin) ?? BARE,
    name: shortName(draft.pieces[pin.piece].name),
    offset: moved(ORIGIN, moved(meshes[index].middle, middle, -1), pull),
  }));
  const free = solutionNow() ? [] : openCells(draft).map((mark) => mark.at).filter((at) => !covering(all).has(key(at)));
  const bare = { mesh: meshOf(grid, free), tint: BARE, opacity: all.length > 0 ? 0.18 : 1 };
  return { bodies: [...pieces.filter((_, index) => built.has(all[index])), bare], extent: extentOf(grid, [...pieces, bare]) };
}

function repaint() {
  pending ||= requestAnimationFrame(() => {
    pending = 0;
    if (!canvas.checkVisibility()) return;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    staged ??= stage();
    paintSolid(canvas, gridOf(draftNow()), staged.bodies, pose, staged.extent);
  });
}

function restage() {
  staged = undefined;
  repaint();
}

/** @param {number} turn @param {number} tilt */
function rotate(turn, tilt) {
  pose = { turn: pose.turn - turn, tilt: Math.min(Math.PI, Math.max(0, pose.tilt - tilt)) };
  repaint();
}

canvas.addEventListener("pointerdown", (event) => canvas.setPointerCapture(event.pointerId));
canvas.addEventListener("pointermove", (event) => {
  if (canvas.hasPointerCapture(event.pointerId)) rotate(event.movementX / 120, event.movementY / 120);
});
canvas.addEventListener("keydown", (event) => {
  const step = TURNS[event.key];
  if (!step) return;
  event.preventDefault();
  rotate(...step);
});
addEventListener("resize", repaint);
input("pull").oninput = restage;

/** @param {number} step */
const goTo = (step) => update({ step: step >= 1 && step <= piecesNow().length ? step : null });

button("build").onclick = () => goTo(state.step === null ? 1 : 0);
button("step-back").onclick = () => goTo(Math.max(1, (state.step ?? 1) - 1));
button("step-on").onclick = () => goTo(Math.min(piecesNow().length, (state.step ?? 0) + 1));

watch(() => [draftNow(), solutionNow(), state.step, state.settings.tab], () => {
  const [draft, all, { step }] = [draftNow(), piecesNow(), state];
  element("solid").hidden = gridOf(draft).flat;
  if (element("solid").hidden) return;
  element("solid-controls").inert = all.length < 2;
  element("stepping").hidden = step === null;
  write(button("build"), step === null ? "Build it" : "Show it whole");
  write(element("step"), step === null ? "" : `Piece ${step} of ${all.length}: ${draft.pieces[buildingOrder()[step - 1].piece].name}`);
  enable(button("step-back"), step !== 1);
  enable(button("step-on"), step !== all.length);
  restage();
});
