// What goes into the drawings of boards and pieces.

import { grouped } from "../memo.js";
import { coloursOf, covering, isClosed, openCells } from "../state/draft.js";
import { bonds, gridOf, key, outline } from "./geometry.js";
import { shaded, tint, tintsOf } from "./tints.js";

/** @import { At, Draft, Mark, Pin } from "../state/draft.js" */
/** @import { Result } from "../state/result.js" */
/** @import { Grid } from "./geometry.js" */
/** @import { Note, Patch, Scene } from "./layer.js" */

/** @param {string} name */
export function shortName(name) {
  const letters = [...name];
  return letters.length > 6 ? `${letters.slice(0, 5).join("")}…` : name;
}

/** @param {Mark[]} marks */
const cellsOf = (marks) => marks.map((mark) => mark.at);

/** @param {Scene[]} scenes @returns {Scene} */
const together = (...scenes) => ({ patches: scenes.flatMap(({ patches }) => patches), notes: scenes.flatMap(({ notes }) => notes) });

/**
 * The colours of cells: each as its letter, and every second colour also as a shade.
 * @param {Mark[]} marks @param {string[]} colours all those of the puzzle @param {(at: At) => boolean} isTinted @returns {Scene}
 */
export function colourScene(marks, colours, isTinted) {
  const own = marks.filter((mark) => mark.colour);
  return {
    patches: [{ cells: cellsOf(own.filter(({ colour = "" }) => colours.indexOf(colour) % 2 === 0)), style: "shaded" }],
    notes: own.map(({ at, colour = "" }) => ({ at, text: colour, corner: true, style: isTinted(at) ? "on-tint" : "" })),
  };
}

/** Pieces have outlines, and balls their bonds, so none is told by colour alone. @param {Grid} grid @param {[At[], string][]} bodies */
function bodyPatches(grid, bodies) {
  /** @param {(cells: At[], tint: string) => Patch} patch */
  const each = (patch) => bodies.map(([cells, own]) => patch(cells, own));
  return [
    ...each((cells, own) => ({ cells, style: "tinted", tint: own })),
    ...each((cells) => ({ cells, style: "outline", trace: outline })),
    ...(grid.ball ? each((cells, own) => ({ cells, style: "bond", tint: own, trace: bonds })) : []),
  ];
}

/** @param {Grid} grid @param {Mark[]} marks @param {number} index @param {string[]} colours @returns {Scene} one piece alone */
export const pieceScene = (grid, marks, index, colours) =>
  together({ patches: bodyPatches(grid, [[cellsOf(marks), tint(index)]]), notes: [] }, colourScene(marks, colours, () => true));

/** A piece is named once on each layer, or on each cell where its cells do not join in a layer. @param {Draft} draft @param {Pin} pin @returns {Note[]} */
function names(draft, { cells, piece }) {
  const text = shortName(draft.pieces[piece].name);
  const layers = [...grouped(cells, (at) => at[0]).values()];
  const named = gridOf(draft).ball ? cells : layers.map((here) => here[here.length >> 1]);
  return named.map((at) => ({ at, text, style: "on-tint" }));
}

/** @param {Result["weights"]} weights @param {(at: At) => boolean} isCovered @returns {Scene} */
function weightScene(weights, isCovered) {
  const free = grouped(weights.filter(([at, weight]) => weight !== 0 && !isCovered(at)), ([, weight]) => weight);
  return {
    patches: [...free].sort(([a], [b]) => a - b).map(([, own], index) => ({ cells: own.map(([at]) => at), style: "tinted", tint: tint(index + 1) })),
    notes: weights.map(([at, weight]) => ({ at, text: String(weight), corner: isCovered(at), style: weight || isCovered(at) ? "on-tint" : "faint" })),
  };
}

/** @param {Draft} draft @param {(at: At) => boolean} isTaken @returns {Scene} labels, clues and the marks of optional cells */
function wordScene(draft, isTaken) {
  const free = draft.board.filter((mark) => (mark.label || mark.optional || mark.clue !== undefined) && !isTaken(mark.at));
  const clues = free.flatMap(({ at, clue }) => (clue === undefined ? [] : [{ at, clue }]));
  return {
    patches: clues.map(({ at, clue }) => ({ cells: [at], style: "tinted", tint: shaded(tint(clue), 0.35) })),
    notes: free.map((mark) =>
      mark.clue === undefined
        ? { at: mark.at, text: mark.label ?? "?", style: isClosed(draft, mark) ? "strong" : "faint" }
        : { at: mark.at, text: shortName(draft.pieces[mark.clue].name), style: "on-tint" }),
  };
}

/**
 * @param {Draft} draft
 * @param {Pin[]} all the pieces of a solution, or those placed by hand
 * @param {Pin[]} shown those of them that are on view
 * @param {Pick<Result, "weights" | "blamed" | "hinted">} marked
 * @returns {Scene}
 */
export function boardScene(draft, all, shown, { weights, blamed, hinted }) {
  const [grid, open, owners] = [gridOf(draft), openCells(draft), covering(shown)];
  const tints = tintsOf(grid, all);
  /** @param {At} at */
  const isCovered = (at) => owners.has(key(at));
  const weighed = new Set(weights.map(([at]) => key(at)));
  /** Beside a colouring the pieces are grey, so that every colour on view is a weight. @param {Pin} pin */
  const own = (pin) => (weights.length > 0 ? "#c3c8d2" : (tints.get(pin) ?? ""));
  const ground = [false, true].map((optional) => ({
    cells: cellsOf(open.filter((mark) => Boolean(mark.optional) === optional)),
    style: optional ? "optional" : "cell",
  }));
  return together(
    { patches: ground, notes: [] },
    wordScene(draft, (at) => isCovered(at) || weighed.has(key(at))),
    { patches: [{ cells: blamed, style: "clash" }], notes: [] },
    weightScene(weights, isCovered),
    { patches: bodyPatches(grid, shown.map((pin) => [pin.cells, own(pin)])), notes: shown.flatMap((pin) => names(draft, pin)) },
    colourScene(weights.length > 0 ? [] : open, coloursOf(draft), isCovered),
    { patches: [{ cells: hinted, style: "hinted", trace: outline }], notes: [] },
  );
}
