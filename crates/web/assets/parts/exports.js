// Files that are saved: the puzzle, and what is on view.

import { send } from "../api.js";
import { button, make } from "../dom.js";
import { menu } from "../menu.js";
import { builtNow, solutionNow } from "../state/shown.js";
import { draftNow, reporting, state } from "../state/store.js";

/** @import { Entry } from "../menu.js" */

/** @param {BlobPart} bytes @param {string} ending */
export function offer(bytes, ending) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  const stem = draftNow().title.toLowerCase().match(/[\p{L}\p{N}]+/gu)?.join("-") ?? "puzzle";
  make("a", { href, download: `${stem}.${ending}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} route @param {unknown} body @param {string} ending */
const download = (route, body, ending) => reporting("file", async () => offer(await (await send(route, body)).arrayBuffer(), ending));

/** @returns {Entry[]} they say what the picture will show, which is what the board does */
function pictures() {
  const [draft, pieces, { bad, status, details, weights, blamed }] = [draftNow(), builtNow(), state.result];
  const reason = bad && status.startsWith("No solution") && {
    marks: [...weights.map(([at, weight]) => [at, String(weight)]), ...blamed.map((at) => [at, "X"])],
    caption: [`${status}.`, ...details],
  };
  const subject = solutionNow() ? "this solution" : reason ? "the reason" : pieces.length > 0 ? "the placed pieces" : "the empty board";
  return [
    `A picture of ${subject}`,
    ...["svg", "png"].map((ending) => /** @type {Entry} */ ([ending.toUpperCase(), () => download("picture", { draft, pieces, png: ending === "png", ...reason }, ending)])),
  ];
}

button("save").onclick = () => download("save", draftNow(), "toml");
menu("export", pictures);
