// The parts of the page that stay folded away until they are asked for.

import { configure, state, watch } from "../state/store.js";

/** @param {string} name */
export const isOpen = (name) => state.settings.open.includes(name);

/** @param {string} name @param {boolean} open */
export function setOpen(name, open) {
  if (open !== isOpen(name)) configure({ open: [...state.settings.open.filter((other) => other !== name), ...(open ? [name] : [])] });
}

for (const fold of document.querySelectorAll("details")) {
  fold.querySelector("summary")?.addEventListener("click", (event) => {
    event.preventDefault();
    setOpen(fold.id, !fold.open);
  });
  fold.ontoggle = () => setOpen(fold.id, fold.open);
  watch(() => [isOpen(fold.id)], () => (fold.open = isOpen(fold.id)));
}
