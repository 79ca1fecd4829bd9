// Everything else that a puzzle can say: its edges and trays, its rules, colour pairs and cases.

import { ask } from "../api.js";
import { button, element, input, make, rowsOf, select, write } from "../dom.js";
import { gridOf } from "../drawing/geometry.js";
import { onNumber, onTyping, show } from "../fields.js";
import { withPins } from "../state/board-edits.js";
import { boxesOf, coloursIn, pieceColours, suits } from "../state/draft.js";
import { draftNow, edit, reporting, state, watch } from "../state/store.js";
import { withTray, withoutTray } from "../state/tray-edits.js";
import { checkSize, trayNow } from "./board.js";
import { isOpen } from "./folds.js";

/** @import { Draft } from "../state/draft.js" */

/** @typedef {{first: number, kind: "must_touch" | "must_not_touch", second: number}} Touch */

/** @type {Record<string, [string, string] | undefined>} */
const RULES = {
  "no-crossroads": ["No crossroads", "four pieces never meet at a corner"],
  "fault-free": ["Fault-free", "every line across the board cuts a piece"],
  "touch-edge": ["On the edge", "every piece borders the outside"],
};

/** @param {Partial<Draft>} change @param {object} [gesture] */
const change = (change, gesture) => edit({ ...draftNow(), ...change }, gesture);

/** @param {string} ariaLabel @param {() => void} onclick */
const remover = (ariaLabel, onclick) => make("button", { className: "remove", ariaLabel, title: "Remove", onclick }, "✕");

// Edges, trays and empty cells.

select("wrap").onchange = () => {
  const draft = draftNow();
  const wrap = select("wrap").value || null;
  // A piece might lie across a seam that goes.
  edit(withPins({ ...draft, wrap }, draft.wrap && wrap !== "both" ? [] : draft.pinned));
};
button("add-tray").onclick = () => reporting("board", () => {
  const draft = withTray(draftNow());
  checkSize(draft.size);
  edit(draft, undefined, { tool: { ...state.tool, tray: boxesOf(draft).length - 1 } });
});
button("remove-tray").onclick = () => edit(withoutTray(draftNow(), trayNow()));
onNumber(input("max-empty"), (cells) => change({ max_empty: cells }));

// A box round a solid.

const SIDES = ["top", "bottom", "front", "back", "left", "right"];
const sides = SIDES.map((side) => make("input", { value: side === "top" ? "open" : "closed", spellcheck: false }));
element("sides").append(...SIDES.map((side, index) => make("label", {}, side, sides[index])));
button("add-box").onclick = () => reporting("box", async () => {
  const draft = draftNow();
  const boxed = await ask("box", { draft, sides: Object.fromEntries(SIDES.map((side, index) => [side, sides[index].value])) });
  if (draft === draftNow()) edit(boxed);
});

// Named rules.

const showRules = rowsOf(element("named-rules"), (index) => {
  const [box, name, meaning] = [make("input", { type: "checkbox" }), make("span", {}), make("span", { className: "help" })];
  const rule = () => gridOf(draftNow()).rules[index];
  box.onchange = () => change({ rules: [...(draftNow().rules ?? []).filter((other) => other !== rule()), ...(box.checked ? [rule()] : [])] });
  return [make("label", {}, box, make("span", {}, name, " ", meaning)), () => {
    box.checked = draftNow().rules?.includes(rule()) ?? false;
    [name.textContent, meaning.textContent] = RULES[rule()] ?? [rule(), ""];
  }];
});

// Pieces that must or must not touch.

/** @param {Draft} draft @returns {Touch[]} */
const touchesOf = (draft) =>
  /** @type {const} */ (["must_touch", "must_not_touch"]).flatMap((kind) => (draft[kind] ?? []).map(([first, second]) => ({ first, kind, second })));

/** @param {Touch[]} touches */
function setTouches(touches) {
  /** @param {Touch["kind"]} wanted @returns {[number, number][]} */
  const pairs = (wanted) => touches.filter(({ kind }) => kind === wanted).map(({ first, second }) => [first, second]);
  change({ must_touch: pairs("must_touch"), must_not_touch: pairs("must_not_touch") });
}

const showTouches = rowsOf(element("touches"), (index) => {
  const [first, second] = ["First piece", "Second piece"].map((ariaLabel) => make("select", { ariaLabel }));
  const words = make("span", {});
  first.onchange = second.onchange = () => {
    const all = touchesOf(draftNow());
    setTouches(all.with(index, { ...all[index], first: first.selectedIndex, second: second.selectedIndex }));
  };
  const row = make("li", { className: "row" }, first, words, second, remover("Remove this pair", () => setTouches(touchesOf(draftNow()).toSpliced(index, 1))));
  return [row, () => {
    const touch = touchesOf(draftNow())[index];
    for (const menu of [first, second]) menu.replaceChildren(...draftNow().pieces.map(({ name }) => new Option(name)));
    [first.selectedIndex, second.selectedIndex] = [touch.first, touch.second];
    write(words, touch.kind === "must_touch" ? "must touch" : "must not touch");
  }];
});
for (const kind of /** @type {const} */ (["must_touch", "must_not_touch"])) {
  button(kind).onclick = () => setTouches([...touchesOf(draftNow()), { first: 0, kind, second: Math.min(1, draftNow().pieces.length - 1) }]);
}

// Colour pairs.

/** @param {Draft} draft @returns {string[][]} the colours of the pieces and of the board, with any that only a pair names */
const pairedColours = (draft) =>
  [pieceColours(draft), coloursIn(draft.board)].map((own, side) => [...new Set([...own, ...(draft.pairs ?? []).map((pair) => pair[side])])].sort());

/** @param {Draft} draft @returns {[string, string][]} */
function everyPair(draft) {
  const [own, under] = pairedColours(draft);
  return own.flatMap((colour) => under.map((other) => /** @type {[string, string]} */ ([colour, other])));
}

const showPairs = rowsOf(element("pairs"), (index) => {
  const [box, words] = [make("input", { type: "checkbox" }), make("span", {})];
  box.onchange = () => change({ pairs: everyPair(draftNow()).filter((pair, at) => (at === index ? box.checked : suits(draftNow(), ...pair))) });
  return [make("label", {}, box, words), () => {
    const [own, under] = everyPair(draftNow())[index];
    box.checked = suits(draftNow(), own, under);
    write(words, `${own} on ${under}`);
  }];
});
button("equal-colours").onclick = () => change({ pairs: null });

// Cases.

const showCases = rowsOf(element("cases"), (index) => {
  const field = make("input", { ariaLabel: `List ${index + 1}`, placeholder: "Jan Feb Mar", spellcheck: false });
  onTyping(field, (text, gesture) => change({ cases: draftNow().cases?.with(index, text.split(" ")) }, gesture));
  const row = make("li", { className: "row" }, field, remover(`Remove list ${index + 1}`, () => change({ cases: draftNow().cases?.toSpliced(index, 1) })));
  return [row, () => show(field, draftNow().cases?.[index].join(" "))];
});
button("add-cases").onclick = () => {
  const { board, cases = [] } = draftNow();
  const listed = new Set(cases.flat());
  const spare = board.toSorted((a, b) => a.at[0] - b.at[0] || a.at[1] - b.at[1] || a.at[2] - b.at[2]).flatMap(({ label }) => (label && !listed.has(label) ? [label] : []));
  /** A new list is a run of words or a run of numbers, as months and days are. @param {string} label */
  const isOtherKind = (label) => /^\d/.test(label) !== /^\d/.test(spare[0]);
  change({ cases: [...cases, [...new Set(spare.slice(0, spare.some(isOtherKind) ? spare.findIndex(isOtherKind) : undefined))]] });
};

watch(() => [draftNow(), trayNow(), isOpen("rules")], () => {
  const [draft, grid] = [draftNow(), gridOf(draftNow())];
  const [touches, trays] = [touchesOf(draft), boxesOf(draft).length];
  const inForce = [
    draft.wrap && "joined edges",
    trays > 1 && `${trays} trays`,
    draft.max_empty !== null && `at most ${draft.max_empty} empty`,
    ...(draft.rules ?? []).map((rule) => RULES[rule]?.[0].toLowerCase() ?? rule),
    touches.length > 0 && "touching",
    draft.pairs && "colour pairs",
    draft.cases?.length && "cases",
  ];
  write(element("in-force"), inForce.filter(Boolean).join(", "));
  if (!isOpen("rules")) return;
  element("wrap-label").hidden = !grid.wraps;
  select("wrap").value = draft.wrap ?? "";
  button("remove-tray").hidden = trays < 2;
  write(button("remove-tray"), `Remove tray ${trayNow() + 1}`);
  show(input("max-empty"), draft.max_empty);
  element("boxing").hidden = draft.grid !== "cube" || Boolean(draft.top_first || draft.wrap || draft.rules?.length) || trays > 1;
  showRules(grid.rules.length);
  showTouches(touches.length);
  element("touching").hidden = draft.pieces.length === 0;
  showPairs(everyPair(draft).length);
  element("pairing").hidden = !draft.pairs && everyPair(draft).length === 0;
  button("equal-colours").hidden = !draft.pairs;
  showCases(draft.cases?.length ?? 0);
  element("casing").hidden = !draft.cases?.length && !draft.board.some((mark) => mark.label);
});
