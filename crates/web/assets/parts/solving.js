// The questions about solutions, and the card that shows their answers.

import { button, counted, element, enable, find, input, make, write } from "../dom.js";
import { gridOf, key } from "../drawing/geometry.js";
import { withPins } from "../state/board-edits.js";
import { advanced } from "../state/history.js";
import { NO_RESULT, STOPPED, saying } from "../state/result.js";
import { isApart } from "../state/shown.js";
import { configure, draftNow, state, update, watch } from "../state/store.js";
import { resulting, run } from "./searching.js";

/** @import { Done } from "../api.js" */
/** @import { Pin } from "../state/draft.js" */
/** @import { Solution } from "../state/result.js" */
/** @import { State } from "../state/store.js" */

/** How many solutions are fetched at a time when stepping through them. */
const PAGE = 25;
const SEARCHING = { status: "Searching…", detail: "" };

/** @param {Pin} pin */
const place = (pin) => `${pin.piece}:${pin.cells.map(key).sort()}:${pin.colours ?? ""}`;
/** @param {Solution} solution */
const identity = ({ pieces }) => pieces.map(place).join(" ");

/** @param {Done} done @returns {string[]} */
const facts = ({ seconds, levels = [] }) => [
  ...levels.toReversed().map(([level, count]) => `Level ${level}: ${counted(count, "assembly", "assemblies")}`),
  `It took ${seconds < 1 ? `${Math.ceil(seconds * 1000)} ms` : `${seconds.toFixed(1)} s`}.`,
];

/** Which solutions count. */
const counting = () => ({ distinct: state.settings.distinct, apart: isApart() });

/** @param {object} question @param {(done: Done, solution: Solution) => Partial<State>} finish */
function askOnce(question, finish) {
  /** @type {Solution} */
  let last = { pieces: [] };
  run(question, SEARCHING, { result: STOPPED }, (event) => {
    if (event.event === "solution") last = event;
    if (event.event === "done") return finish(event, last);
  });
}

/** @param {string} status @returns {(done: Done, solution: Solution) => Partial<State>} */
const showing = (status) => (done, solution) => ({ result: { ...saying(status, facts(done)), solutions: [solution] } });

/** Fetches more of the listing, and steps to the first that is new. @param {Partial<State>} start */
function fetchMore(start) {
  const { solutions, listed } = start.result ?? state.result;
  const known = new Set(solutions.map(identity));
  const question = { ask: "list", skip: listed, take: PAGE, ...counting() };
  let isFirst = true;
  run(question, solutions.length > 0 ? { detail: "Looking for more…" } : SEARCHING, start, (event) => {
    const { result } = state;
    if (event.event === "done") {
      return resulting({ exhausted: event.exhausted, ...(event.exhausted && { status: `${counted(result.solutions.length, "solution")} in all` }) });
    }
    if (event.event !== "solution") return;
    if (known.has(identity(event))) return resulting({ listed: result.listed + 1 });
    const shown = isFirst ? result.solutions.length : result.shown;
    isFirst = false;
    const running = state.running && { ...state.running, status: undefined, detail: "Looking for more…" };
    return { ...resulting({ status: "Solved", details: [], listed: result.listed + 1, solutions: [...result.solutions, event], shown }), running };
  });
}

/** @param {Solution} solution @returns {Partial<State>} */
function hinting({ pieces }) {
  const draft = draftNow();
  const placed = new Set(draft.pinned.map(place));
  const missing = pieces.map(({ piece, cells }) => ({ piece, cells })).filter((pin) => !placed.has(place(pin)));
  if (missing.length === 0) return { result: saying("It is solved already") };
  const [{ name }, hinted] = [draft.pieces[missing[0].piece], missing[0].cells];
  const words = missing.length > 1
    ? saying(`Hint: ${name} goes there`, ["Click it to pick it up again, or undo."])
    : saying("The puzzle is done", [`Hint: ${name} was the last piece.`]);
  const puzzle = advanced(state.puzzle, { ...state.puzzle.now, draft: withPins(draft, [...draft.pinned, missing[0]]) });
  return { puzzle, result: { ...words, hinted }, hand: null };
}

const hasNext = () => state.result.shown + 1 < state.result.solutions.length;
const mayFetch = () => !state.result.exhausted && !state.running;

button("solve").onclick = () => {
  // Only the listing knows which of several symmetric solutions stands for them.
  if (state.settings.distinct) fetchMore({ result: STOPPED });
  else askOnce({ ask: "first", apart: isApart() }, showing("Solved"));
};
button("random").onclick = () => askOnce({ ask: "sample", seed: Math.floor(Math.random() * 2 ** 48) }, showing("A random solution"));
button("count").onclick = () => {
  const { distinct, apart } = counting();
  const [kind, [one, many]] = [distinct ? "distinct " : "", apart ? ["assembly comes apart", "assemblies come apart"] : ["solution", "solutions"]];
  askOnce({ ask: "count", distinct, apart }, (done) => ({ result: saying(counted(done.count ?? 0, kind + one, kind + many), facts(done)) }));
};
button("cheapest").onclick = () => askOnce({ ask: "cheapest" }, (done, solution) => showing(`The least cost is ${done.cost}`)(done, solution));
button("highest").onclick = () =>
  askOnce({ ask: "highest", ...counting() }, (done, solution) => showing(`The highest level is ${solution.level?.[0]}`)(done, solution));
button("fits").onclick = () => askOnce({ ask: "first", apart: isApart() }, (done) => ({ result: saying("Yes, the rest still fits", facts(done)) }));
button("hint").onclick = () => askOnce({ ask: "first", apart: isApart() }, (_, solution) => hinting(solution));
button("stop").onclick = () => update({ running: null });
button("previous").onclick = () => state.result.shown > 0 && update(resulting({ shown: state.result.shown - 1 }));
button("next").onclick = () => {
  if (hasNext()) update(resulting({ shown: state.result.shown + 1 }));
  // A solution that did not come from the listing may be a turned copy of one that is in it.
  else if (mayFetch()) fetchMore(state.settings.distinct && state.result.listed === 0 ? { result: STOPPED } : {});
};
for (const setting of ["distinct", "apart"]) {
  input(setting).onchange = () => configure({ [setting]: input(setting).checked }, { result: NO_RESULT, running: null });
}

watch(() => [state.result, state.running?.status, state.running?.detail], () => {
  const [{ status, details, bad, solutions, shown, exhausted }, { running }] = [state.result, state];
  write(element("status"), running?.status ?? status);
  element("status").classList.toggle("bad", bad && !running?.status);
  element("details").replaceChildren(...(running ? [running.detail] : details).filter(Boolean).map((line) => make("p", {}, line)));
  element("running").hidden = !running;
  element("steps").hidden = solutions.length === 0;
  write(element("position"), `Solution ${shown + 1}${exhausted ? ` of ${solutions.length}` : ""}`);
  enable(button("previous"), shown > 0);
  enable(button("next"), hasNext() || mayFetch());
});
watch(() => [state.running], () => {
  const [{ nodes = 0, solutions = 0, share = 0 }, bar] = [state.running?.progress ?? {}, find("progress", HTMLProgressElement)];
  if (share > 0.001) bar.value = share;
  else bar.removeAttribute("value");
  const seconds = state.running ? (performance.now() - state.running.since) / 1000 : 0;
  const parts = [`${seconds.toFixed(0)} s`, counted(nodes, "node"), solutions > 0 && `${counted(solutions, "solution")} met`];
  write(element("pace"), parts.filter(Boolean).join(" · "));
});
watch(() => [draftNow(), state.settings], () => {
  const [draft, { distinct, apart }] = [draftNow(), counting()];
  button("fits").hidden = draft.pinned.length === 0;
  element("apart-label").hidden = !gridOf(draft).slides;
  button("highest").hidden = !apart;
  button("random").hidden = apart;
  button("cheapest").hidden = apart || draft.pieces.every((piece) => Number(piece.cost) === 0);
  [input("distinct").checked, input("apart").checked] = [distinct, apart];
  write(element("counting"), [distinct && "distinct", apart && "only what comes apart"].filter(Boolean).join(", "));
});
