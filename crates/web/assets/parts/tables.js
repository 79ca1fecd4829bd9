// Asking for a table or for challenge cards, and saving them.

import { search } from "../api.js";
import { button, counted, element, figure, find, input, select, sentence, write } from "../dom.js";
import { gridOf } from "../drawing/geometry.js";
import { boxesOf, stockOf } from "../state/draft.js";
import { isApart } from "../state/shown.js";
import { draftNow, messageOf, state, update, watch } from "../state/store.js";
import { download, offer } from "./exports.js";
import { isOpen } from "./folds.js";
import { LISTED, changeTable, columnsOf, sortedRows } from "./table-view.js";

/** @import { Done } from "../api.js" */
/** @import { Draft } from "../state/draft.js" */
/** @import { Row } from "../state/rows.js" */

/** The most pieces that are offered a table of their own. */
const PIECES = 30;
/** The rows of a long table join the page at most this often, in milliseconds. */
const GATHER = 250;

/** @param {Draft} draft @returns {[by: string, text: string][]} the tables that make sense for it */
function kindsOf(draft) {
  const ranged = draft.pieces.filter((piece) => stockOf(piece)[0] !== stockOf(piece)[1]);
  const { wraps, flat } = gridOf(draft);
  const isStrip = wraps && ranged.length > 0 && boxesOf(draft).length === 1 && !draft.board.some((mark) => mark.label ?? mark.colour);
  /** @type {(false | [string, string])[]} */
  const kinds = [
    Boolean(draft.cases?.length) && ["cases", "Solutions of each case"],
    ranged.length > 0 && ["pieces", "Solutions of each selection of pieces"],
    ["option", "Solutions with each placement"],
    draft.pieces.some((piece) => Number(piece.cost) !== 0) && ["cost", "Solutions of each cost"],
    isStrip && ["length", `Solutions of each length, ${draft.size.slice(flat ? 1 : 0, 2).join(" × ")} × N`],
    ...ranged.slice(0, PIECES).map(({ name }) => /** @type {[string, string]} */ ([`piece:${name}`, `Solutions with each number of ${name}`])),
    ["certain", "Placements in every solution, or in none"],
    ["cards:pieces", "Cards that show pieces"],
    ["cards:cells", "Cards that show single cells"],
  ];
  return kinds.filter((kind) => kind !== false);
}

/** A row that is on view, unchanged, still belongs to its table's puzzle. */
const subject = () => (state.table?.opened?.draft === draftNow() ? state.table.of : draftNow());

/** @param {string} by @param {Row[]} rows @param {Done} done */
function summary(by, rows, { none, cut, recurrence, proved, sometimes, open }) {
  return [
    none ? "There is no solution." : `${cut ? "The first " : ""}${counted(rows.length, by.startsWith("cards") ? "card" : "row")}.`,
    sometimes !== undefined && `${counted(sometimes, "placement is", "placements are")} in some solutions only.`,
    open && `${figure(open)} could not be settled.`,
    recurrence && `${proved ? "Proved" : "A guess that fits these rows"}: ${recurrence}.`,
  ].filter(Boolean).join(" ");
}

async function make() {
  const [by, stop, whole] = [select("by").value, new AbortController(), subject()];
  const inCases = new Set(by === "cases" ? whole.cases?.flat() : []);
  const draft = whole.closed.some((label) => inCases.has(label)) ? { ...whole, closed: whole.closed.filter((label) => !inCases.has(label)) } : whole;
  const [{ distinct }, apart] = [state.settings, isApart()];
  const table = { by, distinct, apart, limit: input("limit").valueAsNumber, seed: Math.floor(Math.random() * 2 ** 48) };
  const counting = `${distinct ? "Distinct solutions" : "Solutions"}${apart ? " that come apart" : ""}`;
  const opened = draft === draftNow() ? undefined : { draft: draftNow() };
  update({ table: { of: draft, by, counting, rows: [], note: "Stopped before the last row.", stop, share: 0, listed: LISTED, opened } });
  /** @type {Row[]} */
  const rows = [];
  let [share, shownAt] = [0, 0];
  try {
    for await (const event of search({ job: "table", draft, table }, stop.signal)) {
      if (event.event === "rows") share = event.share;
      for (const row of event.event === "rows" ? event.rows : []) rows.push(row);
      if (event.event === "done") {
        changeTable({ rows, stop: undefined, note: summary(by, rows, event), picture: event.picture ?? undefined });
      } else if (rows.length !== state.table?.rows.length && performance.now() - shownAt > GATHER) {
        changeTable({ rows: [...rows], share });
        shownAt = performance.now();
      }
    }
  } catch (error) {
    if (!stop.signal.aborted) changeTable({ rows, stop: undefined, note: sentence(messageOf(error)) });
  }
}

find("table-form", HTMLFormElement).onsubmit = (event) => {
  event.preventDefault();
  make();
};
button("table-stop").onclick = () => changeTable({ stop: undefined });
button("table-csv").onclick = () => {
  if (!state.table) return;
  const [first, ...figures] = columnsOf(state.table);
  const lines = sortedRows(state.table).map((row) => [row.csv, ...figures.map(({ value }) => value(row) ?? "")]);
  offer([[first, ...figures].map(({ title }) => title), ...lines].map((line) => `${line.join(",")}\n`).join(""), "csv");
};
button("table-picture").onclick = () => offer(state.table?.picture ?? "", "svg");
button("booklet").onclick = () => {
  const easiestFirst = state.table?.rows.toSorted((a, b) => Number(a.tries) - Number(b.tries)) ?? [];
  download("booklet", { draft: state.table?.of, cards: easiestFirst.map(({ card }) => ({ ...card, answer: { pieces: card?.answer } })) }, "pdf");
};

function showLimit() {
  const by = select("by").value;
  input("limit").disabled = element("limit-label").hidden = by !== "length" && !by.startsWith("cards");
  write(element("limit-words"), by === "length" ? "Up to" : "How many");
}
select("by").onchange = showLimit;

watch(() => [isOpen("tables") && String(kindsOf(subject()))], () => {
  const chosen = select("by").value;
  const kinds = isOpen("tables") ? kindsOf(subject()) : [];
  // What a new puzzle is most likely to be asked comes first.
  const keeps = state.table?.by === chosen;
  select("by").replaceChildren(...kinds.map(([by, text]) => new Option(text, by, false, keeps && by === chosen)));
  showLimit();
});
watch(() => [state.table, state.table && draftNow()], () => {
  const { table } = state;
  element("table").hidden = !table;
  if (!table) return;
  element("table-running").hidden = !table.stop;
  find("table-progress", HTMLProgressElement).value = table.share;
  const isStale = subject() !== table.of && "The puzzle has changed since; a row opens it as it was.";
  const isOpenable = table.rows[0]?.key && "Choose one to open its puzzle.";
  write(element("table-note"), [table.stop ? `${counted(table.rows.length, "row")} so far.` : table.note, isStale || isOpenable].filter(Boolean).join(" "));
  button("table-csv").hidden = table.rows.length === 0 || table.by.startsWith("cards");
  button("table-picture").hidden = !table.picture;
  button("booklet").hidden = table.rows.length === 0 || !table.by.startsWith("cards");
});
