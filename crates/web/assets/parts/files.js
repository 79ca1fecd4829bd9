// New puzzles, examples, and files that are opened. A file that cannot be read changes nothing.

import { ask } from "../api.js";
import { button, input, select } from "../dom.js";
import { catalogue } from "../drawing/geometry.js";
import { menu } from "../menu.js";
import { puzzles } from "../state/keeping.js";
import { draftNow, keepNow, replace, reporting, state, tell, watch } from "../state/store.js";

/** @import { Entry } from "../menu.js" */
/** @import { Draft } from "../state/draft.js" */
/** @import { Problem, Work } from "../state/store.js" */

/** The server's limit, checked here too so that a huge file is not even sent. */
const MOST_BYTES = 16 << 20;

/** @param {Problem[]} all @param {number} shown @param {Draft} draft @returns {Work} */
const viewing = (all, shown, draft) => ({ draft, shown, problems: all.with(shown, {}) });

/** @param {File} file */
async function open(file) {
  if (file.size > MOST_BYTES) throw new Error(`${file.name}: too large: the editor takes up to 16 MiB`);
  /** @type {{draft: Draft, problem: number, menu: Problem[], warnings: string[]}} */
  const { draft, problem, menu: all, warnings } = await ask(`open?${new URLSearchParams({ name: file.name })}`, file);
  replace(all.length > 1 ? viewing(all, problem - 1, draft) : { draft });
  tell("note", warnings.join("; "));
}

/** @returns {Entry[]} */
function otherTabs() {
  const entries = puzzles.others().filter(([, { edited }]) => edited > 0).map(([key, { edited, history }]) => {
    const when = new Date(edited).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    const take = () => {
      replace(history.now);
      if (keepNow()) puzzles.absorb(key);
    };
    return /** @type {Entry} */ ([`${history.now.draft.title || "Untitled puzzle"} · ${when}`, take]);
  });
  return entries.length > 0 ? ["From your other tabs", ...entries] : [];
}

menu("new", () => catalogue.blanks.map(([text, draft]) => [text, () => replace({ draft })]));
menu("examples", () => [...catalogue.examples.map((draft) => /** @type {Entry} */ ([draft.title, () => replace({ draft })])), ...otherTabs()]);

button("open").onclick = () => input("file").click();
input("file").onchange = async () => {
  const file = input("file").files?.[0];
  if (file) await reporting("file", () => open(file));
  input("file").value = "";
};
select("problem").onchange = () => {
  const [{ draft, problems = [], shown = 0 }, chosen] = [state.puzzle.now, select("problem").selectedIndex];
  const { draft: next, fault } = problems[chosen];
  select("problem").selectedIndex = shown;
  if (next) replace(viewing(problems.with(shown, { draft }), chosen, next));
  else tell("file", fault);
};

watch(() => [state.puzzle.now.problems, draftNow().title], () => {
  const { problems = [], shown } = state.puzzle.now;
  select("problem").hidden = problems.length === 0;
  select("problem").replaceChildren(...problems.map(({ draft = draftNow(), fault }, index) => {
    const name = fault ? " (cannot be opened)" : draft.title && `: ${draft.title}`;
    return new Option(`Problem ${index + 1}${name}`, "", false, index === shown);
  }));
});
