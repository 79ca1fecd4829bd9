// A button that opens a list of actions. Nothing happens until one is chosen.

import { button, make } from "./dom.js";

/** @typedef {[text: string, action: () => void] | string} Entry A string alone is a heading. */

/** @param {string} id @param {() => Entry[]} entries asked for each time that it opens */
export function menu(id, entries) {
  const opener = button(id);
  const list = make("div", { className: "menu", role: "menu", hidden: true, tabIndex: -1 });
  const both = make("div", { className: "menu-place" });
  opener.replaceWith(both);
  both.append(opener, list);
  Object.assign(opener, { ariaHasPopup: "menu", ariaExpanded: "false" });

  /** @param {boolean} isOpen */
  function set(isOpen) {
    if (!isOpen && list.contains(document.activeElement)) opener.focus();
    [list.hidden, opener.ariaExpanded] = [!isOpen, String(isOpen)];
  }

  /** @param {Entry} entry */
  function item(entry) {
    if (typeof entry === "string") return make("p", { className: "help" }, entry);
    const onclick = () => {
      set(false);
      entry[1]();
    };
    return make("button", { role: "menuitem", tabIndex: -1, onclick }, entry[0]);
  }

  opener.onclick = () => {
    if (!list.hidden) return set(false);
    list.replaceChildren(...entries().map(item));
    list.style.left = "0";
    set(true);
    list.style.left = `${Math.min(0, document.documentElement.clientWidth - 8 - list.getBoundingClientRect().right)}px`;
    list.querySelector("button")?.focus();
  };
  // Some browsers give a pressed button no focus, which would close the list before the click.
  both.addEventListener("mousedown", (event) => list.hidden || event.preventDefault());
  both.addEventListener("focusout", (event) => {
    if (!both.contains(/** @type {Node | null} */ (event.relatedTarget))) [list.hidden, opener.ariaExpanded] = [true, "false"];
  });
  list.onkeydown = (event) => {
    const items = [...list.querySelectorAll("button")];
    const at = items.findIndex((own) => own === document.activeElement);
    const next = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
    if (next !== undefined) items.at(next % items.length)?.focus();
    else if (event.key === "Escape") set(false);
    else return;
    event.preventDefault();
  };
}
