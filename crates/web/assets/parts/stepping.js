// Going through a solid step by step: building it piece by piece, or playing its plan.

import { button, element, enable, sentence, write } from "../dom.js";
import { gridOf } from "../drawing/geometry.js";
import { buildingOrder, piecesNow, solutionNow } from "../state/shown.js";
import { draftNow, state, update, watch } from "../state/store.js";
import { resulting, run } from "./searching.js";
import { MOVE_TIME } from "./solid-view.js";

/** A plan starts before its first move, and a building with its first piece. @returns {number[]} the first and last steps */
function range() {
  const plan = solutionNow()?.plan;
  return plan ? [0, plan.length] : [1, piecesNow().length];
}

/** @param {number} by @param {number} playing which way to go on by itself, if any */
function step(by, playing) {
  const [first, last] = range();
  const next = Math.min(last, Math.max(first, (state.step ?? 0) + by));
  update({ step: next, playing: next === (by > 0 ? last : first) ? 0 : playing });
}

let waiting = 0;
watch(() => [state.step, state.playing], () => {
  clearTimeout(waiting);
  if (state.playing) waiting = setTimeout(step, 1.25 * MOVE_TIME, state.playing, state.playing);
});

button("build").onclick = () => update({ step: state.step === null ? 1 : null });
button("step-back").onclick = () => step(-1, 0);
button("step-on").onclick = () => step(1, 0);
button("play").onclick = () => {
  const way = state.step === range()[1] ? -1 : 1;
  if (state.playing) update({ playing: 0 });
  else step(way, way);
};
button("take-apart").onclick = () => {
  const { solutions, shown } = state.result;
  run({ ask: "plan", solution: solutions[shown] }, { detail: "Looking for a way to take it apart…" }, {}, (event) => {
    if (event.event === "solution") return resulting({ details: [], solutions: solutions.with(shown, event), shown });
  });
};

watch(() => [draftNow(), solutionNow(), state.step, state.playing], () => {
  const [draft, solution, [first, last]] = [draftNow(), solutionNow(), range()];
  const [grid, plan, at] = [gridOf(draft), solution?.plan, state.step ?? 0];
  if (grid.flat) return;
  element("solid-controls").inert = piecesNow().length < 2;
  for (const id of ["pull-label", "build"]) element(id).hidden = Boolean(plan);
  button("take-apart").hidden = !solution || Boolean(plan) || !grid.slides || state.step !== null;
  button("play").hidden = !plan;
  element("stepping").hidden = !plan && state.step === null;
  write(button("build"), state.step === null ? "Build it" : "Show it whole");
  write(button("play"), state.playing ? "Pause" : at === last ? "Put together" : "Play");
  enable(button("step-back"), at > first);
  enable(button("step-on"), at < last);
  if (!plan) write(element("step"), at === 0 ? "" : `Piece ${at} of ${last}: ${draft.pieces[buildingOrder()[at - 1].piece].name}`);
  else write(element("step"), at === 0 ? `Level ${solution?.level?.join(".")}, in ${last} moves` : `${at} of ${last}: ${sentence(plan[at - 1].text)}`);
});
