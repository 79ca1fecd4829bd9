// What a user does and sees. Everything waits on a condition, never for a time.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { ready } from "./harness.js";

/** @import { Page } from "playwright-core" */

/** @typedef {[row: number, column: number, layer?: number]} Square */

/** @param {Page} page @param {string} name */
export const buttonNamed = (page, name) => page.getByRole("button", { name, exact: true });
/** @param {Page} page @param {string} name */
export const press = (page, name) => buttonNamed(page, name).click();
/** @param {Page} page @param {string} selector @param {string | RegExp} hasText */
export const sees = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
/** @param {Page} page @param {string | RegExp} text */
export const status = (page, text) => sees(page, "#status", text);
/** @param {Page} page @param {string} id */
export const unfold = (page, id) => page.locator(`#${id}:not([open]) > summary`).click();
/** @param {Page} page @param {string} name */
export const tool = (page, name) => page.getByRole("radio", { name, exact: true }).check();
/** @param {Page} page */
export const focused = (page) => page.evaluate(() => document.activeElement?.ariaLabel ?? document.activeElement?.id);

/** @param {Page} page @param {string} menu @param {string | RegExp} name */
export async function pick(page, menu, name) {
  await press(page, menu);
  await page.getByRole("menuitem", { name }).first().click();
}

/** @param {Page} page @param {string} selector @param {string | number} value */
export async function enter(page, selector, value) {
  await page.locator(selector).fill(String(value));
  await page.locator(selector).press("Enter");
}

/** @param {Page} page @param {string} name @param {string | Buffer} text */
export const upload = (page, name, text) => page.locator("#file").setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

let opened = 0;

/** Opens a puzzle file, and waits until it is on view. @param {Page} page @param {string} text */
export async function open(page, text) {
  const title = `Puzzle ${(opened += 1)}`;
  await upload(page, "puzzle.toml", `title = "${title}"\n${text}`);
  await page.waitForFunction((own) => /** @type {HTMLInputElement} */ (document.getElementById("title")).value === own, title);
}

/** @param {string} board @param {string} [more] keys of the file */
export const dominoes = (board, more = "") => `board = """${board}"""\n${more}\n[[pieces]]\nname = "D"\nshape = "##"\ncount = "any"\n`;

/** @param {Page} page @param {() => Promise<unknown>} act */
export async function download(page, act) {
  const [file] = await Promise.all([page.waitForEvent("download"), act()]);
  return readFileSync(await file.path());
}

/** @param {Page} page */
export const saved = async (page) => String(await download(page, () => press(page, "Save")));

/** @param {Page} page */
export async function reload(page) {
  await page.reload();
  await ready(page);
}

/** Drawings follow the state by a frame. @param {Page} page */
export const nextFrame = (page) => page.evaluate(() => new Promise((resolve) => requestAnimationFrame(resolve)));

/** The middle of a square of a drawing, in the window's pixels. @param {Page} page @param {Square} square @returns {Promise<[number, number]>} */
export const middleOf = (page, [row, column, layer = 0], id = "board") =>
  page.evaluate(async ({ selector, x, y, index }) => {
    await new Promise((resolve) => requestAnimationFrame(resolve));
    const svg = /** @type {SVGSVGElement} */ (document.querySelectorAll(selector)[index]);
    const place = () => new DOMPoint(x, y).matrixTransform(svg.getScreenCTM() ?? undefined);
    if (place().y < 60 || place().y > innerHeight - 10) scrollBy(0, place().y - innerHeight / 2);
    return /** @type {[number, number]} */ ([place().x, place().y]);
  }, { selector: `#${id} svg`, x: column + 0.5, y: row + 0.5, index: layer });

/** @param {Page} page @param {Square} square */
export const click = async (page, square, id = "board") => page.mouse.click(...(await middleOf(page, square, id)));

/** @param {Page} page @param {Square} from @param {Square} to @param {() => Promise<unknown>} [meanwhile] after the first cell */
export async function drag(page, from, to, meanwhile) {
  const [start, end] = [await middleOf(page, from), await middleOf(page, to)];
  await page.mouse.move(...start);
  await page.mouse.down();
  await meanwhile?.();
  await page.mouse.move(...end, { steps: 2 });
  await page.mouse.up();
}

/** The squares that are drawn in some styles. @param {Page} page @param {string} selector @returns {Promise<string[]>} `row,column`, sorted */
export const squares = (page, selector) =>
  page.evaluate(async (wanted) => {
    await new Promise((resolve) => requestAnimationFrame(resolve));
    const data = [...document.querySelectorAll(wanted)].map((path) => path.getAttribute("d")).join("");
    return [...data.matchAll(/M(-?\d+),(-?\d+)/g)].map(([, column, row]) => `${row},${column}`).sort();
  }, selector);

/** The board as it is drawn, a row between slashes. @param {Page} page */
export async function board(page) {
  const [slots, cells] = [await squares(page, "#board .slot"), new Set(await squares(page, "#board :is(.cell, .optional)"))];
  const [rows, columns] = [0, 1].map((axis) => 1 + Math.max(...slots.map((slot) => Number(slot.split(",")[axis]))));
  return Array.from({ length: rows }, (_, row) => Array.from({ length: columns }, (_, column) => (cells.has(`${row},${column}`) ? "#" : ".")).join("")).join("/");
}

/** @param {Page} page @param {string} expected */
export const expectBoard = async (page, expected) => assert.equal(await board(page), expected);

/** @param {Page} page */
export const pieceNames = (page) => page.locator("#pieces .name span").allTextContents();

/** @param {Page} page @param {string | RegExp} expected */
export async function expectCount(page, expected) {
  await press(page, "Count");
  await status(page, typeof expected === "string" ? new RegExp(`^${expected}$`) : expected);
}

/** What the 3D view shows. @param {Page} page */
export async function solid(page) {
  await nextFrame(page);
  return page.locator("#solid-view").evaluate((canvas) => /** @type {HTMLCanvasElement} */ (canvas).toDataURL());
}

/**
 * Makes each search send these events and then go on for ever, as a slow one would.
 * @param {Page} page @param {object[]} events
 */
export const stallSearches = (page, events) =>
  page.evaluate((text) => {
    const real = fetch;
    const body = () => new ReadableStream({ start: (stream) => stream.enqueue(new TextEncoder().encode(text)) });
    window.fetch = async (route, options) => (route === "page/search" ? new Response(body()) : real(route, options));
  }, events.map((event) => `${JSON.stringify(event)}\n`).join(""));
