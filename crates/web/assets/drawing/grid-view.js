// Boxes of cells, a drawing to each layer, that are painted by pointer or keyboard. The view keeps
// only where the eye is: its cursor, zoom and scrolling.

import { draw, element, make } from "../dom.js";
import { MARGIN, boxAround, cellAt, cellsOf, centre, ends, frame, inBox, inTile, moved, perAxis } from "./geometry.js";
import { drawLayer, layersOf } from "./layer.js";
import { followPointer } from "./strokes.js";

/** @import { At } from "../state/draft.js" */
/** @import { Box, Grid, Point } from "./geometry.js" */
/** @import { Scene } from "./layer.js" */

/**
 * @typedef {(cells: At[]) => void} Stroke What to do with the cells that a stroke meets.
 * @typedef {object} Handlers
 * @property {(at: At) => Stroke | undefined} press
 * @property {(at: At) => string} describe
 * @property {(at: At) => Scene | undefined} [ghost] what would happen there
 * @property {(key: string, at: At) => boolean} [type] says whether it used the key
 * @property {() => void} [release] called when a stroke by pointer ends
 * @typedef {{rulers?: boolean, least?: number, height?: number}} Look The least pixels to a unit, and a share of the window.
 * @typedef {{figure: HTMLElement, svg: SVGSVGElement, scene: SVGGElement, overlay: SVGGElement}} Layer
 */

/** In pixels to a unit: the least at which text is read, the most for a flat board and a layer, and where zoom is offered. */
const [LEGIBLE, FLAT, LAYERED, SMALL] = [13, 72, 40, 30];

/** @type {Record<string, At | undefined>} */
const STEPS = {
  ArrowUp: [0, -1, 0], ArrowDown: [0, 1, 0], ArrowLeft: [0, 0, -1], ArrowRight: [0, 0, 1],
  PageUp: [-1, 0, 0], PageDown: [1, 0, 0],
};

export class GridView {
  /** @param {string} id @param {Grid} grid @param {Handlers} handlers @param {Look} [look] */
  constructor(id, grid, handlers, look = {}) {
    this.root = element(id);
    this.handlers = handlers;
    this.look = look;
    this.grid = grid;
    /** @type {Box[]} */
    this.boxes = [];
    /** @type {Box} */
    this.whole = { low: [0, 0, 0], size: [0, 0, 0] };
    /** @type {(scale: number) => Scene} */
    this.scene = () => ({ patches: [], notes: [] });
    /** @type {unknown} */
    this.subject = undefined;
    /** @type {Layer[]} */
    this.layers = [];
    this.viewBox = [0, 0, 1, 1];
    /** @type {At} */
    this.cursor = [0, 0, 0];
    /** Where the ghost is. @type {At | undefined} */
    this.pointed = undefined;
    /** @type {Stroke | undefined} */
    this.stroke = undefined;
    this.isOwnChange = false;
    this.isDragging = false;
    /** In pixels to a unit: what was asked for, and what it comes to. @type {number | undefined} */
    this.zoom = undefined;
    this.scale = 1;
    this.pending = 0;
    this.zoomButtons = this.makeZoomButtons();
    this.root.after(this.zoomButtons);
    this.root.addEventListener("keydown", (event) => this.onKey(event));
    this.root.addEventListener("scroll", () => this.redraw());
    addEventListener("resize", () => this.redraw());
    followPointer(this.root, {
      under: (event) => this.cellUnder(event, this.layers.findIndex(({ svg }) => svg.contains(/** @type {Node} */ (event.target)))),
      between: (from, to) => this.cellsBetween(from, to),
      begin: (at) => {
        const { boxes } = this;
        this.isDragging = true;
        // A size that was still being typed has moved the drawing, so only the cell that was aimed at counts.
        this.isDragging = this.press(at) && boxes === this.boxes;
        if (!this.isDragging) this.stroke = undefined;
        return this.isDragging;
      },
      extend: (cells) => this.extend(cells),
      end: () => {
        [this.stroke, this.isDragging] = [undefined, false];
        handlers.release?.();
      },
      hover: (at) => this.point(at),
    });
  }

  /**
   * @param {Grid} grid @param {Box[]} boxes
   * @param {unknown} subject what is painted. If anything but a stroke changes it, the stroke is over
   * @param {(scale: number) => Scene} scene asked for at most once a frame
   */
  show(grid, boxes, subject, scene) {
    if (subject !== this.subject && !this.isOwnChange) this.stroke = undefined;
    [this.subject, this.scene] = [subject, scene];
    if (grid !== this.grid || JSON.stringify(boxes) !== JSON.stringify(this.boxes)) this.rebuild(grid, boxes);
    this.redraw();
  }

  /** @param {At | undefined} at @returns {at is At} */
  holds(at) {
    return at !== undefined && this.boxes.some((box) => inBox(at, box)) && inTile(this.grid, at).cell;
  }

  /** @param {Grid} grid @param {Box[]} boxes */
  rebuild(grid, boxes) {
    [this.grid, this.boxes, this.zoom, this.whole] = [grid, boxes, undefined, boxAround(boxes.flatMap(ends))];
    const { low, size } = this.whole;
    const cells = boxes.flatMap((box) => cellsOf(grid, box));
    if (!this.holds(this.cursor)) this.cursor = cells[0] ?? low;
    this.viewBox = frame(grid, cells);
    const slots = layersOf({ patches: [{ cells, style: "slot" }], notes: [] });
    this.layers = Array.from({ length: size[0] }, (_, index) => {
      const [ground, scene, overlay] = [draw("g", { class: "slots" }), draw("g", {}), draw("g", {})];
      drawLayer(ground, grid, slots(low[0] + index));
      const svg = draw("svg", { viewBox: this.viewBox.join(" "), "aria-hidden": "true" }, ground, scene, overlay);
      const [first, last] = grid.topFirst ? [" · top", " · bottom"] : [" · bottom", " · top"];
      const end = size[0] === 1 ? "" : index === 0 ? first : index === size[0] - 1 ? last : "";
      const caption = grid.flat ? [] : [make("figcaption", {}, `Layer ${index}${end}`)];
      return { figure: make("figure", {}, ...this.rulers(), svg, ...caption), svg, scene, overlay };
    });
    this.root.replaceChildren(...this.layers.map(({ figure }) => figure));
    this.fit();
  }

  rulers() {
    /** @param {string} side @param {number} length */
    const ruler = (side, length) =>
      make("div", { className: `ruler ${side}`, ariaHidden: "true" }, ...Array.from({ length }, (_, number) => make("span", {}, String(number))));
    return this.look.rulers ? [ruler("top", this.whole.size[2]), ruler("left", this.whole.size[1])] : [];
  }

  /** Chooses the scale: what was asked for, or else the largest at which all is in view. */
  fit() {
    const [, , width, height] = this.viewBox;
    const rulers = this.look.rulers ? 26 : 0;
    const room = [(this.root.parentElement?.clientWidth ?? 0) - rulers, innerHeight * (this.look.height ?? 0.66)];
    const shared = Math.max(LEGIBLE, Math.sqrt((0.7 * room[0] * room[1]) / (this.layers.length * (width + 1) * (height + 1))));
    const fitting = Math.max(0.01, Math.min(room[0] / width, this.grid.flat ? Math.min(FLAT, room[1] / height) : Math.min(LAYERED, shared)));
    this.scale = Math.max(fitting, this.zoom ?? this.look.least ?? 0);
    this.zoomButtons.hidden = fitting >= SMALL || Math.max(width, height) < 13;
    this.root.classList.toggle("zoomed", this.scale > fitting);
    this.root.classList.toggle("fine", this.scale < LEGIBLE);
    for (const [name, value] of Object.entries({ unit: 1, width, height, margin: MARGIN })) {
      this.root.style.setProperty(`--${name}`, `${value * this.scale}px`);
    }
  }

  makeZoomButtons() {
    /** @param {string} text @param {string} ariaLabel @param {number} factor */
    const zooming = (text, ariaLabel, factor) => make("button", { type: "button", ariaLabel, onclick: () => this.zoomBy(factor) }, text);
    return make("div", { className: "row zoom", hidden: true }, zooming("−", "Zoom out", 1 / 1.5), zooming("+", "Zoom in", 1.5), zooming("Fit", "Fit to the window", 0));
  }

  /** Keeps the middle of the view where it is. @param {number} factor */
  zoomBy(factor) {
    const { root, scale } = this;
    const middle = [root.scrollLeft + root.clientWidth / 2, root.scrollTop + root.clientHeight / 2];
    this.zoom = Math.min(FLAT, scale * factor);
    this.fit();
    root.scrollTo((middle[0] * this.scale) / scale - root.clientWidth / 2, (middle[1] * this.scale) / scale - root.clientHeight / 2);
    this.redraw();
  }

  redraw() {
    this.pending ||= requestAnimationFrame(() => {
      this.pending = 0;
      if (!this.root.checkVisibility()) return;
      this.fit();
      const [on, port] = [layersOf(this.scene(this.scale)), this.root.getBoundingClientRect()];
      const places = this.layers.map(({ svg }) => svg.getBoundingClientRect());
      this.layers.forEach(({ scene }, index) => {
        const { patches, notes } = on(this.whole.low[0] + index);
        // Text is what makes a large drawing slow, so only what can be read is set.
        const seen = this.scale < LEGIBLE ? [] : notes.filter(({ at }) => {
          const [x, y] = centre(this.grid, at).map((value, axis) => (value - this.viewBox[axis]) * this.scale);
          const [right, down, spare] = [places[index].x + x - port.x, places[index].y + y - port.y, 2 * this.scale];
          return right > -spare && right < port.width + spare && down > -spare && down < port.height + spare;
        });
        drawLayer(scene, this.grid, { patches, notes: seen });
      });
      this.point(this.pointed);
    });
  }

  /** Draws the ghost over a cell, and the keyboard's cursor. @param {At | undefined} at */
  point(at) {
    this.pointed = this.holds(at) ? at : undefined;
    this.root.title = this.pointed ? this.words(this.pointed) : "";
    const { patches, notes } = (this.pointed && this.handlers.ghost?.(this.pointed)) ?? { patches: [], notes: [] };
    const on = layersOf({ patches: [...patches, { cells: [this.cursor], style: "cursor" }], notes });
    this.layers.forEach(({ overlay }, index) => drawLayer(overlay, this.grid, on(this.whole.low[0] + index)));
  }

  /** @param {At} at */
  words(at) {
    const [layer, row, column] = moved(at, this.whole.low, -1);
    return `${this.grid.flat ? "Row" : `Layer ${layer}, row`} ${row}, column ${column}: ${this.handlers.describe(at)}`;
  }

  /** @param {{x: number, y: number}} pixel @param {number} index of a layer @returns {At | undefined} */
  cellUnder({ x, y }, index) {
    const place = this.layers[index]?.svg.getBoundingClientRect();
    if (!place) return undefined;
    /** @type {Point} */
    const point = [this.viewBox[0] + (x - place.x) / this.scale, this.viewBox[1] + (y - place.y) / this.scale];
    const at = cellAt(this.grid, this.whole.low[0] + index, point);
    return this.holds(at) ? at : undefined;
  }

  /** A quick stroke skips cells between two events, so the line between them is walked. @param {PointerEvent} from @param {PointerEvent} to */
  cellsBetween(from, to) {
    const steps = Math.ceil((3 * Math.hypot(to.x - from.x, to.y - from.y)) / this.scale);
    const pixels = Array.from({ length: steps }, (_, step) => ({
      x: from.x + ((to.x - from.x) * (step + 1)) / steps,
      y: from.y + ((to.y - from.y) * (step + 1)) / steps,
    }));
    return pixels.map((pixel) => this.cellUnder(pixel, this.cursor[0] - this.whole.low[0])).filter((at) => at !== undefined);
  }

  /** @param {At} at @returns {boolean} whether a stroke has begun */
  press(at) {
    // This ends what is being typed in a field, which must count before the stroke does.
    this.root.focus({ preventScroll: true });
    if (!this.holds(at)) return false;
    this.cursor = at;
    this.stroke = this.handlers.press(at);
    this.extend([at]);
    this.redraw();
    return this.stroke !== undefined;
  }

  /** @param {At[]} cells */
  extend(cells) {
    this.isOwnChange = true;
    try {
      this.stroke?.(cells);
    } finally {
      this.isOwnChange = false;
    }
  }

  /** Moves the cursor to the nearest cell that way. Not every position has one. @param {At} step */
  move(step) {
    const aside = perAxis((axis) => (axis > step.findIndex(Boolean) ? 3 : 0));
    for (const ahead of [1, 2, 3, 4, 5].map((times) => moved(this.cursor, step, times))) {
      const near = cellsOf(this.grid, { low: moved(ahead, aside, -1), size: moved([1, 1, 1], aside, 2) }).filter((at) => this.holds(at));
      const distances = near.map((at) => Math.hypot(...moved(at, ahead, -1)));
      if (near.length > 0) return void (this.cursor = near[distances.indexOf(Math.min(...distances))]);
    }
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const step = STEPS[event.key];
    if (step) this.move(step);
    if (step && !event.shiftKey) this.stroke = undefined;
    else if (step && this.stroke) this.extend([this.cursor]);
    else if (step || event.key === " " || event.key === "Enter") this.press(this.cursor);
    else if (!this.handlers.type?.(event.key, this.cursor)) return;
    event.preventDefault();
    this.point(this.cursor);
    this.root.querySelector(".cursor")?.scrollIntoView({ block: "nearest", inline: "nearest" });
    element("spoken").textContent = this.words(this.cursor);
  }
}
