// What the browser keeps, in each format that it has had.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { visit } from "./harness.js";
import { click, expectBoard, expectCount, pick, pieceNames, press, reload, sees, status, tool } from "./user.js";

/** @param {number} version */
const sample = (version) => JSON.parse(readFileSync(new URL(`stored/version-${version}.json`, import.meta.url), "utf8"));

const FORMATS = [
  { "polycover-editor-1": JSON.stringify(sample(1)) },
  Object.fromEntries(Object.entries(sample(2)).map(([key, value]) => [key, JSON.stringify(value)])),
];

FORMATS.forEach((stored, index) => test(`work kept in format ${index + 1} opens whole, and is kept again`, visit(async (page) => {
  await reload(page);
  await sees(page, "#areas", "Board area 4 to 5");
  assert.equal(await page.getByLabel("Theme").inputValue(), "dark");
  await expectCount(page, "1 solution");
  await tool(page, "Minesweeper");
  await sees(page, "#mine-status", "3 layouts");
}, { stored })));

const stuck = sample(1);
stuck.puzzle.past.push(structuredClone(stuck.puzzle.now));
stuck.puzzle.now.title = "Stuck";
stuck.puzzle.now.pieces.push({ name: "A", count: "1", moves: "reflect", cost: "0", cells: [] });

test("format 1 loses its unfinished piece and keeps its history", visit(async (page) => {
  assert.deepEqual(await pieceNames(page), ["D"]);
  await press(page, "Undo");
  assert.equal(await page.locator("#title").inputValue(), "Kept");
}, { stored: { "polycover-editor-1": JSON.stringify(stuck) } }));

test("damaged storage gives a fresh page", visit(async (page) => {
  assert.equal((await pieceNames(page)).length, 12);
}, { stored: { "polycover-editor-1": "{", "polycover-editor-2-puzzle-x": '{"history": {"now": {"draft": 1}}}', "polycover-editor-2-settings": "null" } }));

test("a reload keeps the work, its history and the solution", visit(async (page) => {
  await pick(page, "Examples", "tetrahexes");
  await press(page, "Solve");
  await status(page, "Solved");
  await reload(page);
  await status(page, "Solved");
  await sees(page, "#areas", "Board area 28");
  await press(page, "Undo");
  await sees(page, "#areas", "Board area 60");
}));

test("a browser with no room says so, and the page goes on", visit(async (page) => {
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await click(page, [0, 0]);
  await sees(page, "#page-fault", "will not keep");
  await expectBoard(page, [".#########", ...Array(5).fill("##########")].join("/"));
}));
