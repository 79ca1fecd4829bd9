// Strokes on a drawing, by mouse, pen or finger. A finger that moves at once scrolls the page: it
// paints by tapping, or by resting first.

/** @import { At } from "../state/draft.js" */

/**
 * @typedef {object} Surface
 * @property {(event: PointerEvent) => At | undefined} under the cell under a pointer
 * @property {(from: PointerEvent, to: PointerEvent) => At[]} between the cells on the line between two
 * @property {(at: At) => boolean} begin says whether a stroke has begun
 * @property {(cells: At[]) => void} extend
 * @property {() => void} end
 * @property {(at: At | undefined) => void} hover
 */

/** How long a finger rests before it paints, and how far it may slip meanwhile. */
const [REST, SLIP] = [350, 10];

/** @param {HTMLElement} root @param {Surface} surface */
export function followPointer(root, surface) {
  /** The last event of the stroke that is under way. @type {PointerEvent | undefined} */
  let last;
  /** A finger that is down and has not yet shown what it means. @type {{down: PointerEvent, timer: number} | undefined} */
  let resting;

  /** @param {PointerEvent} event */
  function begin(event) {
    stop();
    const at = surface.under(event);
    if (!at) return;
    // Were a message under the drawing to go, a page scrolled to its end would slide under the pointer.
    document.body.style.minHeight = `${document.body.offsetHeight}px`;
    if (surface.begin(at)) last = event;
  }

  function stop() {
    clearTimeout(resting?.timer);
    const hadBegun = last !== undefined;
    [last, resting, document.body.style.minHeight] = [undefined, undefined, ""];
    if (hadBegun) surface.end();
  }

  root.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !event.isPrimary) return stop();
    if (event.pointerType === "touch") resting = { down: event, timer: setTimeout(begin, REST, event) };
    else begin(event);
    if (last) root.setPointerCapture(event.pointerId);
  });
  root.addEventListener("pointermove", (event) => {
    if (resting && Math.hypot(event.x - resting.down.x, event.y - resting.down.y) > SLIP) stop();
    if (!last) return surface.hover(event.pointerType === "touch" ? undefined : surface.under(event));
    surface.extend(surface.between(last, event));
    last = event;
  });
  addEventListener("pointerup", () => {
    if (resting) begin(resting.down);
    if (last || document.body.style.minHeight) stop();
  });
  root.addEventListener("pointercancel", stop);
  root.addEventListener("pointerleave", () => surface.hover(undefined));
  root.addEventListener("touchmove", (event) => last && event.cancelable && event.preventDefault(), { passive: false });
  root.addEventListener("contextmenu", (event) => (last || resting) && event.preventDefault());
}
