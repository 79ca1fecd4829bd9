// The frame of the page: sections, theme, messages, undo and redo. Each import wires up its own part.

import "./parts/board.js";
import "./parts/exports.js";
import "./parts/files.js";
import "./parts/inspection.js";
import "./parts/mines.js";
import "./parts/pieces.js";
import "./parts/rules.js";
import "./parts/solving.js";
import "./parts/stepping.js";
import "./parts/tables.js";

import { button, choose, element, enable, onChoice, select, sentence, write } from "./dom.js";
import { takesText } from "./fields.js";
import { configure, historyNow, state, travel, update, watch } from "./state/store.js";

button("undo").onclick = () => travel("past");
button("redo").onclick = () => travel("future");
addEventListener("keydown", (event) => {
  const typed = event.key.toLowerCase();
  // In a field the browser undoes the typing.
  if (!(event.ctrlKey || event.metaKey) || (typed !== "z" && typed !== "y") || takesText(event.target)) return;
  event.preventDefault();
  travel(typed === "y" || event.shiftKey ? "future" : "past");
});
button("dismiss").onclick = () => update({ messages: {} });
onChoice("tab", (tab) => configure({ tab }));
select("theme").onchange = () => configure({ theme: select("theme").value });

watch(() => [state.settings], () => {
  const { tab, theme } = state.settings;
  choose("tab", tab);
  for (const id of ["puzzle", "mines"]) element(id).hidden = id !== tab;
  document.documentElement.dataset.theme = select("theme").value = theme;
});
watch(() => [historyNow()], () => {
  enable(button("undo"), historyNow().past.length > 0);
  enable(button("redo"), historyNow().future.length > 0);
});
watch(() => [state.messages], () => {
  for (const place of /** @type {const} */ (["page", "file", "note", "board", "set", "sketch", "paste", "printing", "box"])) {
    const message = state.messages[place];
    write(element(`${place}-fault`), message ? sentence(message) : "");
  }
});
