// Places in the browser's local storage. A tab writes only to a slot whose lock it holds, so no tab
// can overwrite another's work.

import { memo } from "../memo.js";

/** @import { History } from "./history.js" */

/**
 * @template T, B
 * @typedef {{edited: number, history: History<T>, beside?: B}} Kept What a slot holds.
 */

export const VERSION = 2;
export const PREFIX = `polycover-editor-${VERSION}`;

/** The most slots of one kind. Past that the oldest go, unless their tabs are open. */
const SLOTS = 10;
/** The steps of history that outlast a reload, each way, and the characters that they may take. */
const [STEPS, ROOM] = [20, 300_000];
/** How long a lock is waited for: after a reload, the page that went may still hold it. */
const LOCK_WAIT = 500;

/** @typedef {"localStorage" | "sessionStorage"} Area The second is the tab's own. */

/** @param {string} key @param {Area} [area] @returns {any} what is stored, unless it is missing, unreadable or forbidden */
export function read(key, area = "localStorage") {
  try {
    return JSON.parse(window[area].getItem(key) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** A browser that is set to keep nothing refuses even to list what it has. */
function keys() {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

/** @param {string} key @param {object} value @param {Area} [area] @returns {boolean} whether the browser took it */
export function write(key, value, area = "localStorage") {
  try {
    window[area].setItem(key, JSON.stringify({ version: VERSION, ...value }));
    return true;
  } catch {
    return false;
  }
}

/** @param {string} key @param {LockOptions} options @returns {Promise<boolean>} whether it is ours until the page goes */
const lock = (key, options) =>
  new Promise((resolve) => {
    navigator.locks.request(key, options, (held) => {
      resolve(held !== null);
      return held && new Promise(() => {});
    }).catch(() => resolve(false));
  });

/** @param {string} key */
const removeUnlessOpen = (key) => navigator.locks.request(key, { ifAvailable: true }, (held) => held && localStorage.removeItem(key));

const length = memo((/** @type {object} */ value) => JSON.stringify(value).length);

/** @template {object} T @param {T[]} steps @returns {T[]} the nearest that there is room for */
function nearest(steps) {
  let room = ROOM;
  const tooFar = steps.findLastIndex((step, index) => steps.length - index > STEPS || (room -= length(step)) < 0);
  return steps.slice(tooFar + 1);
}

/** @template {object} T @template B */
export class Slot {
  /** @param {string} kind @param {(value: any) => boolean} isSound whether a stored step can be shown */
  constructor(kind, isSound) {
    this.prefix = `${PREFIX}-${kind}-`;
    this.isSound = isSound;
    this.key = this.prefix + crypto.randomUUID();
  }

  /** @returns {[string, Kept<T, B>][]} every slot of this kind, the last edited first */
  all() {
    return keys()
      .filter((key) => key.startsWith(this.prefix))
      .map((key) => /** @type {[string, Kept<T, B>]} */ ([key, read(key)]))
      .filter(([, kept]) => this.isSound(kept?.history?.now))
      .sort(([, a], [, b]) => b.edited - a.edited);
  }

  /**
   * Goes on with this tab's work, or in a new tab with the latest. If that is open in another tab,
   * this one gets a copy.
   * @param {boolean} resume whether to take over any slot
   * @returns {Promise<Kept<T, B> | undefined>}
   */
  async open(resume) {
    const all = this.all();
    for (const [key] of all.slice(SLOTS)) removeUnlessOpen(key);
    const own = all.find(([key]) => key === read(this.prefix, "sessionStorage")?.key);
    const [key, kept] = (resume && (own ?? all[0])) || [];
    if (key && (await lock(key, own ? { signal: AbortSignal.timeout(LOCK_WAIT) } : { ifAvailable: true }))) this.key = key;
    else await lock(this.key, {});
    write(this.prefix, { key: this.key }, "sessionStorage");
    return kept;
  }

  /** @returns {[string, Kept<T, B>][]} the work of other tabs, open or closed */
  others() {
    return this.all().filter(([key]) => key !== this.key);
  }

  /** Lets go of another slot whose work has moved here. @param {string} key */
  absorb(key) {
    removeUnlessOpen(key);
  }

  /**
   * Keeps as much as there is room for: the history and what is beside it give way to the work itself.
   * @param {Kept<T, B>} kept @returns {boolean} whether the work is kept
   */
  keep({ edited, history: { past, now, future }, beside }) {
    const whole = { edited, history: { past: nearest(past), now, future: nearest(future) }, beside };
    return write(this.key, whole) || write(this.key, { edited, history: { past: [], now, future: [] } });
  }
}
