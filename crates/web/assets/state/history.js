// A value with its past and its future. Nothing here is changed in place.

/**
 * @template T
 * @typedef {{past: T[], now: T, future: T[], gesture?: object}} History The nearest step is last in each list.
 */

const STEPS = 200;

/** @template T @param {T} now @returns {History<T>} */
export const begun = (now) => ({ past: [], now, future: [] });

/**
 * @template T
 * @param {History<T>} history
 * @param {T} now
 * @param {object} [gesture] changes that follow each other with the same gesture undo as one
 * @returns {History<T>}
 */
export function advanced(history, now, gesture) {
  if (now === history.now) return history;
  const goesOn = gesture !== undefined && gesture === history.gesture;
  return { past: goesOn ? history.past : [...history.past.slice(1 - STEPS), history.now], now, future: [], gesture };
}

/** @template T @param {History<T>} history @param {"past" | "future"} towards @returns {History<T>} */
export function travelled(history, towards) {
  const now = history[towards].at(-1);
  const behind = towards === "past" ? "future" : "past";
  if (now === undefined) return history;
  return { ...begun(now), [towards]: history[towards].slice(0, -1), [behind]: [...history[behind], history.now] };
}
