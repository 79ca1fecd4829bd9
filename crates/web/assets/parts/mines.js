// The minesweeper section: paint or paste a position, and its chances follow.

import { ask, search } from "../api.js";
import { button, choose, counted, element, find, input, make, onChoice, sentence, write } from "../dom.js";
import { ORIGIN, cellsOf, gridNamed } from "../drawing/geometry.js";
import { GridView } from "../drawing/grid-view.js";
import { onNumber, onTyping, show } from "../fields.js";
import { advanced } from "../state/history.js";
import { messageOf, reporting, state, takeTool, update, watch } from "../state/store.js";

/** @import { Box } from "../drawing/geometry.js" */
/** @import { Scene } from "../drawing/layer.js" */
/** @import { At } from "../state/draft.js" */
/** @import { Position } from "../state/store.js" */

/** @type {Map<string, string>} */
const MARKS = new Map([["?", "Covered"], ["F", "Flag"], ...[..."012345678"].map((clue) => /** @type {const} */ ([clue, clue]))]);
const [LONGEST_SIDE, MOST_MINES] = [100, 1e9];
/** In pixels to a cell: the least that a board starts at, and where there is room for words. */
const [READABLE, ROOMY] = [26, 46];
const squares = gridNamed("square");

/** @param {Partial<Position>} change @param {object} [gesture] */
const edit = (change, gesture) => update({ mines: advanced(state.mines, { ...state.mines.now, ...change }, gesture) });

/** @returns {Box} */
const boxNow = () => ({ low: ORIGIN, size: [1, state.mines.now.rows.length, state.mines.now.rows[0].length] });

/** @param {At[]} cells @param {string} mark @param {object} [gesture] */
function put(cells, mark, gesture) {
  const rows = [...state.mines.now.rows];
  for (const [, row, column] of cells) rows[row] = rows[row].slice(0, column) + mark + rows[row].slice(column + 1);
  if (String(rows) !== String(state.mines.now.rows)) edit({ rows }, gesture);
}

/** What a smaller size hides comes back with a larger. @param {number} height @param {number} width */
function resize(height, width) {
  const { rows, whole: earlier = [] } = state.mines.now;
  const whole = Array.from({ length: Math.max(rows.length, earlier.length) }, (_, row) => (rows[row] ?? "") + (earlier[row] ?? "").slice(rows[row]?.length ?? 0));
  edit({ whole, rows: Array.from({ length: height }, (_, row) => (whole[row] ?? "").slice(0, width).padEnd(width, "?")) });
}

/** @param {At} at */
function chanceAt([, row, column]) {
  const finding = state.analysis?.finding;
  return finding?.event === "chances" ? finding.chances[row][column] : null;
}

/** Only a certain cell reads as safe or as a mine. @param {number} chance @param {boolean} isRoomy */
function short(chance, isRoomy) {
  if (chance === 0 || chance === 1) return (isRoomy ? ["safe", "mine"] : ["✓", "✕"])[chance];
  const percent = chance < 0.01 ? "<1" : chance > 0.99 ? ">99" : String(Math.round(100 * chance));
  // A bare digit would look like a clue.
  return isRoomy || percent.length === 1 ? `${percent}%` : percent;
}

/** @param {number} chance */
function inWords(chance) {
  if (chance === 0 || chance === 1) return chance ? "certainly a mine" : "certainly safe";
  return `${chance < 0.001 ? "less than a 0.1" : chance > 0.999 ? "more than a 99.9" : `a ${(100 * chance).toFixed(1)}`}% chance of a mine`;
}

/** @param {number} chance */
function heat(chance) {
  if (chance === 0 || chance === 1) return chance ? "#ee7766" : "#7fd6ae";
  return `color-mix(in srgb, #fdf3cf, #f2a05c ${5 * Math.round(20 * chance)}%)`;
}

/** @param {number} scale @returns {Scene} */
function scene(scale) {
  /** @type {Scene} */
  const { patches, notes } = { patches: [], notes: [] };
  for (const at of cellsOf(squares, boxNow())) {
    const [mark, chance] = [state.mines.now.rows[at[1]][at[2]], chanceAt(at)];
    if (/\d/.test(mark)) {
      notes.push({ at, text: mark, size: 0.55, style: mark === "0" ? "faint" : "strong" });
    } else if (mark === "F" || chance === null) {
      patches.push({ cells: [at], style: "cell" });
      if (mark === "F") notes.push({ at, text: "⚑", size: 0.6, style: "strong" });
    } else {
      const text = short(chance, scale >= ROOMY);
      patches.push({ cells: [at], style: "tinted", tint: heat(chance) });
      notes.push({ at, text, size: scale >= ROOMY ? 0.3 : text.length > 2 ? 0.42 : 0.48, style: "on-tint odds" });
    }
  }
  const finding = state.analysis?.finding;
  if (finding?.event === "conflict") patches.push({ cells: finding.clues.map((clue) => [0, ...clue]), style: "clash" });
  else if (finding?.safest && finding.safe === 0) patches.push({ cells: [[0, ...finding.safest]], style: "best" });
  return { patches, notes };
}

const view = new GridView("field", squares, {
  press() {
    const gesture = {};
    return (cells) => put(cells, state.tool.mark, gesture);
  },
  describe(at) {
    const [mark, chance] = [state.mines.now.rows[at[1]][at[2]], chanceAt(at)];
    return mark === "F" ? "a flag" : /\d/.test(mark) ? `the clue ${mark}` : chance === null ? "covered" : inWords(chance);
  },
  type(typed, at) {
    if (MARKS.has(typed.toUpperCase())) put([at], typed.toUpperCase());
    return MARKS.has(typed.toUpperCase());
  },
}, { rulers: true, least: READABLE });

async function analyse() {
  const [stop, { rows, total }] = [new AbortController(), state.mines.now];
  update({ analysis: { stop } });
  // A stroke changes the position many times; only where it rests is worth a search.
  await new Promise((resume) => setTimeout(resume, 80));
  try {
    for await (const event of search({ job: "mines", rows, total }, stop.signal)) {
      if (event.event === "chances" || event.event === "conflict") update({ analysis: { finding: event } });
    }
  } catch (error) {
    if (!stop.signal.aborted) update({ analysis: { fault: messageOf(error) } });
  }
}

/** @returns {[status: string, details: string]} */
function verdict() {
  const { stop, finding, fault } = state.analysis ?? { stop: true };
  if (fault) return ["Cannot go on", sentence(fault)];
  if (!finding) return [stop ? "Counting…" : "Stopped", ""];
  if (finding.event === "conflict") return ["No layout fits", sentence(finding.message)];
  const { count, safe, mines, safest } = finding;
  const guess = safe === 0 && safest && `The safest guess, framed, is at row ${safest[0]}, column ${safest[1]}, with ${inWords(chanceAt([0, ...safest]) ?? 0)}.`;
  return [
    count.length > 15 ? `About ${count[0]}.${count.slice(1, 3)} × 10${String(count.length - 1).replace(/\d/g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)])} layouts` : counted(count, "layout"),
    `${counted(safe, "safe cell")} and ${counted(mines, "certain mine")}. ${guess || ""}`,
  ];
}

element("mine-tools").append(...[...MARKS].map(([value, text]) => make("label", {}, make("input", { type: "radio", name: "mark", value }), text)));
onChoice("mark", (mark) => takeTool({ mark }));
onNumber(input("mine-rows"), (rows) => rows && resize(Math.min(rows, LONGEST_SIDE), boxNow().size[2]));
onNumber(input("mine-columns"), (columns) => columns && resize(boxNow().size[1], Math.min(columns, LONGEST_SIDE)));
onNumber(input("mine-total"), (total) => edit({ total: total && Math.min(total, MOST_MINES) }));
button("mine-clear").onclick = () => edit({ rows: state.mines.now.rows.map((row) => "?".repeat(row.length)), whole: [] });
button("mine-stop").onclick = () => update({ analysis: {} });
button("mine-retry").onclick = analyse;
const paste = find("paste", HTMLTextAreaElement);
onTyping(paste, (text, gesture) => reporting("paste", async () => {
  if (!text.trim()) return;
  /** @type {Position} */
  const position = await ask("position", text).catch((error) => (text === paste.value ? Promise.reject(error) : undefined));
  // Most spellings have no total, and then the one that was set holds.
  if (text === paste.value) edit({ rows: position.rows, total: position.total ?? state.mines.now.total, whole: [] }, gesture);
}));

watch(() => [state.tool.mark], () => choose("mark", state.tool.mark));
watch(() => [state.mines.now, state.analysis, state.settings.tab], () => {
  if (state.settings.tab !== "mines") return;
  const [{ analysis }, [status, details]] = [state, verdict()];
  show(input("mine-rows"), boxNow().size[1]);
  show(input("mine-columns"), boxNow().size[2]);
  show(input("mine-total"), state.mines.now.total);
  write(element("mine-status"), status);
  write(element("mine-details"), details);
  element("mine-status").classList.toggle("bad", Boolean(analysis?.fault) || analysis?.finding?.event === "conflict");
  button("mine-stop").hidden = !analysis?.stop;
  button("mine-retry").hidden = !analysis || Boolean(analysis.stop ?? analysis.finding);
  view.show(squares, [boxNow()], state.mines.now, scene);
  if (!analysis) analyse();
});
