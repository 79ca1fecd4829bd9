// A solid board in three dimensions. The view keeps only where the eye is, and how far a move has got.

import { element, find, input } from "../dom.js";
import { ORIGIN, gridOf, key, moved } from "../drawing/geometry.js";
import { shortName } from "../drawing/scenes.js";
import { USUAL_POSE, centreInSpace, extentOf, meshOf, middleOf, paintSolid } from "../drawing/solid.js";
import { tintsOf } from "../drawing/tints.js";
import { covering, openCells } from "../state/draft.js";
import { stagesOf } from "../state/plan.js";
import { builtNow, piecesNow, solutionNow } from "../state/shown.js";
import { draftNow, state, watch } from "../state/store.js";

/** @import { Body } from "../drawing/solid.js" */
/** @import { At } from "../state/draft.js" */
/** @import { Stage } from "../state/plan.js" */

/** @type {Record<string, [number, number] | undefined>} */
const TURNS = { ArrowLeft: [-0.15, 0], ArrowRight: [0.15, 0], ArrowUp: [0, -0.15], ArrowDown: [0, 0.15] };
const BARE = "#c5cfe6";
/** The milliseconds that a move of a plan takes. */
export const MOVE_TIME = 600;

const canvas = find("solid-view", HTMLCanvasElement);
const isStill = matchMedia("(prefers-reduced-motion: reduce)");
let pose = USUAL_POSE;
let pending = 0;
/** The step of the plan that the view is sliding from, and since when. */
let slide = { from: 0, to: 0, since: 0 };
/** It is worked out when next painted. @type {ReturnType<typeof assemble> | undefined} */
let assembled;

function assemble() {
  const [draft, all] = [draftNow(), piecesNow()];
  const grid = gridOf(draft);
  const [tints, meshes] = [tintsOf(grid, all), all.map((pin) => meshOf(grid, pin.cells))];
  const [middle, pull] = [middleOf(meshes.map((mesh) => mesh.middle)), solutionNow()?.plan ? 0 : 2.2 * input("pull").valueAsNumber];
  /** @type {Body[]} */
  const pieces = all.map((pin, index) => ({
    mesh: meshes[index],
    tint: tints.get(pin) ?? BARE,
    name: shortName(draft.pieces[pin.piece].name),
    offset: moved(ORIGIN, moved(meshes[index].middle, middle, -1), pull),
    // A box or a cage would hide all the rest.
    opacity: draft.pieces.length > 2 && pin.cells.length > 0.4 * (solutionNow() ? covering(all).size : draft.board.length) ? 0.25 : 1,
  }));
  const free = solutionNow() ? [] : openCells(draft).map((mark) => mark.at).filter((at) => !covering(all).has(key(at)));
  const bare = { mesh: meshOf(grid, free), tint: BARE, opacity: all.length > 0 ? 0.18 : 1 };
  return { pieces, bare, extent: extentOf(grid, [...pieces, bare]) };
}

/** @param {Body[]} pieces @param {Stage} stage @param {number} share of the move that is made @param {number} reach of a removal @returns {Body[]} */
function inMove(pieces, { move, part, offsets }, share, reach) {
  const grid = gridOf(draftNow());
  /** @param {At} step */
  const inSpace = (step) => moved(centreInSpace(grid, step), centreInSpace(grid, ORIGIN), -1);
  const way = inSpace(move.step);
  return part.map((place) => {
    const gone = move.pieces.includes(place) ? share : 0;
    const offset = moved(inSpace(offsets[place]), way, move.removes ? (gone * reach) / Math.hypot(...way) : gone);
    return { ...pieces[place], offset, opacity: (pieces[place].opacity ?? 1) * (move.removes ? 1 - 0.45 * gone : 1) };
  });
}

function paint() {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const [{ pieces, bare, extent }, solution, grid] = [(assembled ??= assemble()), solutionNow(), gridOf(draftNow())];
  if (!solution?.plan?.length) {
    const built = new Set(builtNow());
    return paintSolid(canvas, grid, [...pieces.filter((_, place) => built.has(piecesNow()[place])), bare], pose, extent);
  }
  const share = isStill.matches ? 1 : Math.min(1, (performance.now() - slide.since) / MOVE_TIME);
  const reached = slide.from + (slide.to - slide.from) * share * share * (3 - 2 * share);
  const move = Math.max(0, Math.ceil(reached) - 1);
  paintSolid(canvas, grid, inMove(pieces, stagesOf(solution)[move], reached - move, 1.1 * extent.radius), pose, { ...extent, radius: 1.45 * extent.radius });
  if (share < 1) repaint();
}

function repaint() {
  pending ||= requestAnimationFrame(() => {
    pending = 0;
    if (canvas.checkVisibility()) paint();
  });
}

function reassemble() {
  assembled = undefined;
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
input("pull").oninput = reassemble;

watch(() => [draftNow(), solutionNow(), state.settings.tab], () => {
  element("solid").hidden = gridOf(draftNow()).flat;
  element("solid").classList.toggle("planned", Boolean(solutionNow()?.plan));
  reassemble();
});
watch(() => [state.step], () => {
  const to = state.step ?? 0;
  slide = { from: state.step !== null && Math.abs(to - slide.to) === 1 ? slide.to : to, to, since: performance.now() };
  repaint();
});
