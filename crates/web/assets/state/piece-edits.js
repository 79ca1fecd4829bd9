// Changes to a draft's list of pieces. Pins, clues and rules name a piece by its place in the list.

import { withPins } from "./board-edits.js";

/** @import { Draft, Mark, Piece } from "./draft.js" */

/** Each allows all that the ones before it do. */
export const MOVES = { fixed: "Slides", rotate: "Turns", reflect: "Mirrors" };

/**
 * Changes a piece. Its pins go if it might no longer lie so.
 * @param {Draft} draft @param {number} index @param {Partial<Piece>} change @returns {Draft}
 */
export function withPiece(draft, index, change) {
  const [old, freedom] = [draft.pieces[index], Object.keys(MOVES)];
  const piece = { ...old, ...change };
  const liesSo = piece.cells === old.cells && freedom.indexOf(piece.moves) >= freedom.indexOf(old.moves);
  return withPins({ ...draft, pieces: draft.pieces.with(index, piece) }, draft.pinned.filter((pin) => liesSo || pin.piece !== index));
}

/** @param {Draft} draft @param {(index: number) => boolean} goes @returns {Draft} without those pieces, or any word of them */
export function withoutPieces(draft, goes) {
  const kept = [...draft.pieces.keys()].filter((index) => !goes(index));
  const places = new Map(kept.map((old, index) => [old, index]));
  /** @param {number} old */
  const place = (old) => places.get(old) ?? -1;
  /** @template {Mark} M @param {M[]} marks @returns {M[]} */
  const marks = (marks) => marks.map((mark) => (mark.clue === undefined ? mark : { ...mark, clue: places.get(mark.clue) }));
  /** @param {[number, number][]} [all] @returns {[number, number][] | undefined} */
  const pairs = (all) => all?.filter((pair) => !pair.some(goes)).map(([one, other]) => [place(one), place(other)]);
  return {
    ...draft,
    board: marks(draft.board),
    pieces: kept.map((index) => draft.pieces[index]),
    pinned: draft.pinned.filter((pin) => !goes(pin.piece)).map((pin) => ({ ...pin, piece: place(pin.piece) })),
    must_touch: pairs(draft.must_touch),
    must_not_touch: pairs(draft.must_not_touch),
    aside: draft.aside && { ...draft.aside, marks: marks(draft.aside.marks), pinned: [] },
  };
}

/** @param {Set<string>} taken @param {string} wanted @returns {string} that name or a free one like it; for none, a letter */
export function freeName(taken, wanted) {
  const stem = wanted || ([..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"].find((letter) => !taken.has(letter)) ?? "A");
  let name = stem;
  for (let copy = 2; taken.has(name); copy += 1) name = `${stem}-${copy}`;
  return name;
}

/** Adds pieces, each under a name of its own. @param {Draft} draft @param {Piece[]} added @returns {Draft} */
export function withPieces(draft, added) {
  const taken = new Set(draft.pieces.map((piece) => piece.name));
  const named = added.map((piece) => {
    const name = freeName(taken, piece.name);
    taken.add(name);
    return { ...piece, name };
  });
  return { ...draft, pieces: [...draft.pieces, ...named] };
}
