// A table on the page, as a list that can be sorted or as a heat map. Each row opens its puzzle.

import { button, choose, element, figure, make, onChoice, rowsOf, write } from "../dom.js";
import { shaded } from "../drawing/tints.js";
import { draftOf } from "../state/rows.js";
import { edit, reporting, state, update, watch } from "../state/store.js";

/** @import { Row, Table } from "../state/rows.js" */

/** @typedef {{title: string, value: (row: Row) => string | number | null | undefined, isNumber: boolean}} Column */

/** How many rows are listed at a time, and the most that a heat map has. */
export const LISTED = 100;
const MAPPED = 2500;

/** @type {Record<string, string | undefined>} */
const CASES = { cases: "Case", pieces: "Pieces", option: "Placement", certain: "Placement", cost: "Cost", length: "Length", piece: "Copies", cards: "Card" };

/** @param {Partial<Table>} change */
export const changeTable = (change) => state.table && update({ table: { ...state.table, ...change } });

/** @param {Table} table @returns {Column[]} */
export function columnsOf({ by, counting }) {
  /** @param {string} title @param {Column["value"]} value @returns {Column} */
  const numbers = (title, value) => ({ title, value, isNumber: true });
  const kind = by.split(":")[0];
  const first = { title: CASES[kind] ?? "Case", value: (/** @type {Row} */ row) => row.case, isNumber: false };
  if (kind === "certain") return [first, { title: "Is in", value: (row) => row.used, isNumber: false }];
  if (kind === "cards") return [first, numbers("Clues", (row) => row.count), numbers("Grade", (row) => row.card?.grade), numbers("Tries", (row) => row.tries)];
  return [first, numbers(counting, (row) => row.count), ...(counting.endsWith("apart") ? [numbers("Highest level", (row) => row.level)] : [])];
}

/** Counts can have any number of digits. @param {string} a @param {string} b */
const byDigits = (a, b) => a.length - b.length || Number(a > b) - Number(a < b);

/** The first column sorts as the rows came, which for dates is the calendar's order. @param {Table} table */
export function sortedRows(table) {
  const { rows, order: { column, way } = { column: 0, way: 1 } } = table;
  if (column === 0) return way > 0 ? rows : rows.toReversed();
  const { value } = columnsOf(table)[column];
  return rows.map((row) => ({ row, text: String(value(row) ?? "") })).sort((a, b) => way * byDigits(a.text, b.text)).map(({ row }) => row);
}

/** @param {string} digits */
const short = (digits) => (digits.length > 4 ? `${digits[0]}e${digits.length - 1}` : digits);

/** @param {Row | undefined} row */
function open(row) {
  const { table } = state;
  if (!row?.key || !table) return;
  const { key } = row;
  reporting("file", async () => {
    const draft = await draftOf(table.of, key);
    if (state.table?.of !== table.of) return;
    edit(draft, undefined, { table: { ...state.table, opened: { row, draft } } });
    element("board").scrollIntoView({ block: "nearest" });
  });
}

/** The rows in the list, in its order. @type {Row[]} */
let listed = [];

const showRows = rowsOf(element("table-rows"), (index) => {
  const line = make("tr", {});
  const opener = make("button", { className: "link", onclick: () => open(listed[index]) });
  const first = make("th", { scope: "row" }, opener);
  line.append(first);
  return [line, () => {
    const [row, columns] = [listed[index], state.table ? columnsOf(state.table).slice(1) : []];
    write(opener, row.case || "nothing");
    opener.disabled = !row.key;
    line.ariaCurrent = state.table?.opened?.row === row ? "true" : null;
    while (first.nextSibling) first.nextSibling.remove();
    line.append(...columns.map(({ value, isNumber }) => {
      const own = value(row) ?? "";
      return make("td", {}, isNumber && own !== "" ? figure(own) : String(own));
    }));
  }];
});

const showHeads = rowsOf(element("table-heads"), (column) => {
  const sorter = make("button", { className: "plain" });
  const head = make("th", { scope: "col" }, sorter);
  const way = () => {
    const order = state.table?.order ?? { column: 0, way: 1 };
    return order.column === column ? order.way : 0;
  };
  sorter.onclick = () => changeTable({ order: { column, way: -way() || 1 } });
  return [head, () => {
    write(sorter, state.table ? columnsOf(state.table)[column].title : "");
    head.ariaSort = ["descending", "none", "ascending"][way() + 1];
  }];
});

/** @param {Table} table @returns {string[][] | undefined} the labels down and across, if its cases make a grid */
function axesOf({ by, of, rows }) {
  const lists = by === "cases" && rows.length <= MAPPED ? rows[0]?.key?.closed?.map((_, list) => [...new Set(rows.map((row) => row.key?.closed?.[list] ?? ""))]) : undefined;
  return lists && of.cases && lists.length <= 2 ? [lists.length === 2 ? lists[0] : [""], lists[lists.length - 1]] : undefined;
}

/** @param {Table} table @param {string[][]} axes */
function heatGrid({ rows }, [down, across]) {
  const counts = rows.map((row) => Number(row.count));
  const [least, most] = [Math.min(...counts), Math.max(...counts)];
  const byCase = new Map(rows.map((row) => [row.case, row]));
  /** @param {Row | undefined} row */
  const cell = (row) => {
    if (!row?.count) return make("td", {});
    const words = `${row.case}: ${figure(row.count)}`;
    const opener = make("button", { title: words, ariaLabel: words, onclick: () => open(row) }, short(row.count));
    opener.style.background = shaded("#f0883e", 0.92 * (1 - (Number(row.count) - least) / (most - least || 1)));
    opener.dataset.case = row.case;
    return make("td", {}, opener);
  };
  // The longer list runs down the page, which has more room that way.
  const [lines, columns] = across.length > down.length ? [across, down] : [down, across];
  /** @param {string} line @param {string} column */
  const name = (line, column) => (lines === down ? `${line} ${column}` : `${column} ${line}`).trim();
  return make("table", {},
    make("tr", {}, make("td", {}), ...columns.map((label) => make("th", { scope: "col" }, label))),
    ...lines.map((line) => make("tr", {}, make("th", { scope: "row" }, line), ...columns.map((column) => cell(byCase.get(name(line, column)))))));
}

const hasMap = () => Boolean(state.table && (axesOf(state.table) ?? state.table.picture));
const showsMap = () => hasMap() && Boolean(state.table && (state.table.asMap ?? axesOf(state.table)));

onChoice("table-as", (form) => changeTable({ asMap: form === "map" }));
button("table-more").onclick = () => changeTable({ listed: listed.length + 5 * LISTED });

watch(() => [state.table?.rows, state.table?.picture, state.table?.asMap], () => {
  const { table } = state;
  element("table-as").hidden = !hasMap();
  choose("table-as", showsMap() ? "map" : "list");
  const axes = table && axesOf(table);
  if (!table || !showsMap()) element("heat").replaceChildren();
  else if (axes) element("heat").replaceChildren(heatGrid(table, axes));
  else element("heat").replaceChildren(new DOMParser().parseFromString(table.picture ?? "", "image/svg+xml").documentElement);
});
watch(() => [state.table?.rows, state.table?.picture, state.table?.asMap, state.table?.order, state.table?.listed, state.table?.opened], () => {
  const { table } = state;
  listed = table && !showsMap() ? sortedRows(table).slice(0, table.listed) : [];
  element("table-list").hidden = listed.length === 0;
  showHeads(table ? columnsOf(table).length : 0);
  showRows(listed.length);
  button("table-more").hidden = listed.length === 0 || listed.length === table?.rows.length;
  for (const opener of element("heat").querySelectorAll("button")) opener.ariaCurrent = opener.dataset.case === table?.opened?.row?.case ? "true" : null;
});
