// Files that are saved: the puzzle, what is on view, and the pieces for other programs.

import { send } from "../api.js";
import { button, element, find, input, make } from "../dom.js";
import { gridOf, key } from "../drawing/geometry.js";
import { menu } from "../menu.js";
import { builtNow, solutionNow } from "../state/shown.js";
import { draftNow, reporting, state, tell } from "../state/store.js";

/** @import { Entry } from "../menu.js" */

const printing = find("printing", HTMLDialogElement);

/** @param {BlobPart} bytes @param {string} ending */
export function offer(bytes, ending) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  const stem = draftNow().title.toLowerCase().match(/[\p{L}\p{N}]+/gu)?.join("-") ?? "puzzle";
  make("a", { href, download: `${stem}.${ending}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {string} route @param {unknown} body @param {string} ending */
export const download = (route, body, ending) => reporting("file", async () => offer(await (await send(route, body)).arrayBuffer(), ending));

/** @param {string} heading @param {object} request @returns {Entry[]} */
const pictures = (heading, request) => [
  heading,
  ...["svg", "png"].map((ending) => /** @type {Entry} */ ([ending.toUpperCase(), () => download("picture", { ...request, png: ending === "png" }, ending)])),
];

/** A picture has no words under its pieces, so those weights go in its caption. @returns {string[]} */
function hiddenWeights() {
  const [{ pinned, pieces }, weights] = [draftNow(), new Map(state.result.weights.map(([at, weight]) => [key(at), weight]))];
  return weights.size === 0 ? [] : pinned.map(({ piece, cells }) => `The weights under ${pieces[piece].name}: ${cells.map((at) => weights.get(key(at))).join(", ")}.`);
}

/** @returns {Entry[]} they say what a picture will show, which is what the board does */
function entries() {
  const [draft, pieces, solution, { bad, status, details, weights, blamed, solutions }] = [draftNow(), builtNow(), solutionNow(), state.result];
  const reason = bad && status.startsWith("No solution") && {
    marks: [...weights.map(([at, weight]) => [at, String(weight)]), ...blamed.map((at) => [at, "X"])],
    caption: [`${status}.`, ...details, ...hiddenWeights()],
  };
  const subject = reason ? "the reason" : pieces === solution?.pieces ? "this solution" : pieces.length > 0 ? "the pieces on view" : "the empty board";
  return [
    ...pictures(`A picture of ${subject}`, { draft, pieces, ...reason }),
    ...(solution?.plan ? pictures("A picture of each move", { draft, ...solution }) : []),
    "For other programs",
    [solutions.length > 0 ? "BurrTools file, with the solutions found" : "BurrTools file", () => download("burrtools", { draft, solutions }, "xmpuzzle")],
    ["STL, for a 3D printer…", askSizes],
  ];
}

function askSizes() {
  input("thickness").disabled = element("thickness-label").hidden = !gridOf(draftNow()).flat;
  tell("printing", undefined);
  printing.showModal();
}

find("printing-form", HTMLFormElement).onsubmit = (event) => {
  event.preventDefault();
  reporting("printing", async () => {
    const [cell, clearance, thickness] = ["cell-size", "clearance", "thickness"].map((id) => (input(id).disabled ? null : input(id).valueAsNumber));
    const response = await send("solids", { draft: draftNow(), cell, clearance, thickness });
    offer(await response.arrayBuffer(), "stl");
    printing.close();
    tell("note", new TextDecoder().decode(Uint8Array.from(response.headers.get("Warnings") ?? "", (byte) => byte.charCodeAt(0))));
  });
};
button("printing-cancel").onclick = () => printing.close();
button("save").onclick = () => download("save", draftNow(), "toml");
menu("export", entries);
