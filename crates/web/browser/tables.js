// Tables, challenge cards and costs.

import assert from "node:assert/strict";
import { test } from "node:test";

import { visit } from "./harness.js";
import { buttonNamed, dominoes, download, expectBoard, expectCount, open, press, sees, status, tool, unfold } from "./user.js";

/** @import { Page } from "playwright-core" */

/** @param {Page} page @param {string} by @param {number} [limit] */
async function make(page, by, limit) {
  if ((await page.locator("#tables").getAttribute("open")) === null) await unfold(page, "tables");
  await page.locator("#by").selectOption(by);
  if (limit) await page.locator("#limit").fill(String(limit));
  await press(page, "Make");
  await page.locator("#table-running").waitFor({ state: "hidden" });
}

/** @param {Page} page @returns {Promise<string[]>} */
const listed = (page) => page.locator("#table-rows tr").evaluateAll((rows) => rows.map((row) => [...row.children].map((cell) => cell.textContent).join(": ")));

const MIXED = 'board = "2x2"\n[[pieces]]\nname = "D"\nshape = "##"\ncount = "any"\ncost = 3\n[[pieces]]\nname = "M"\nshape = "#"\ncount = "any"\ncost = 2\n';

test("the cases are a heat map and a list that sorts, and each opens its puzzle", visit(async (page) => {
  await open(page, dominoes("2x3", 'labels = "a b c\\n1 2 3"\ncases = [["a", "b"], [1, 2]]\nclosed = ["a"]'));
  await make(page, "cases");
  await press(page, "a 1: 2");
  await expectBoard(page, ".##/.##");
  await press(page, "b 2: 1");
  await expectBoard(page, "#.#/#.#");
  await expectCount(page, "1 solution");
  assert.match(String(await download(page, () => press(page, "Save the heat map"))), /<svg/);
  await tool(page, "List");
  assert.deepEqual(await listed(page), ["a 1: 2", "a 2: 0", "b 1: 0", "b 2: 1"]);
  for (const name of ["Solutions", "Solutions"]) await press(page, name);
  assert.deepEqual(await listed(page), ["a 1: 2", "b 2: 1", "a 2: 0", "b 1: 0"]);
  assert.equal(String(await download(page, () => press(page, "Save as CSV"))), "Case,Solutions\na 1,2\nb 2,1\na 2,0\nb 1,0\n");
}));

test("selections, copies, costs and placements each have a table", visit(async (page) => {
  await open(page, MIXED);
  await make(page, "pieces");
  assert.deepEqual((await listed(page)).sort(), ["D M*2: 4", "D*2: 2", "M*4: 1"]);
  await press(page, "D*2");
  await expectCount(page, "2 solutions");
  await make(page, "piece:M");
  await press(page, "2");
  await expectCount(page, "4 solutions");
  await make(page, "cost");
  assert.deepEqual(await listed(page), ["6: 2", "7: 4", "8: 1"]);
  await make(page, "option");
  await tool(page, "Heat map");
  await page.locator("#heat svg").waitFor();
  await tool(page, "List");
  await press(page, "M r0c0");
  await expectCount(page, "3 solutions");
  await unfold(page, "more-solving");
  await press(page, "Cheapest");
  await status(page, "The least cost is 7");
}));

test("lengths give Fibonacci's numbers and their recurrence, and what is certain is listed", visit(async (page) => {
  await open(page, dominoes("2x2"));
  await make(page, "length", 12);
  assert.deepEqual((await listed(page)).slice(-3), ["10: 89", "11: 144", "12: 233"]);
  await sees(page, "#table-note", "a(n) = a(n-1) + a(n-2)");
  await press(page, "5");
  await sees(page, "#areas", "Board area 10");
  await open(page, dominoes("1x4"));
  await make(page, "certain");
  assert.deepEqual(await listed(page), ["D r0c0 r0c1: every solution", "D r0c2 r0c3: every solution", "D r0c1 r0c2: none"]);
}));

test("each card opens with one solution, and all make a booklet", visit(async (page) => {
  await open(page, 'board = "3x5"\n[[pieces]]\nset = "pentominoes"\ncount = "0..1"');
  for (const by of ["cards:pieces", "cards:cells"]) {
    await make(page, by, 2);
    await press(page, "Card 2");
    await expectCount(page, "1 solution");
  }
  assert.equal(await buttonNamed(page, "Card 3").count(), 0);
  assert.equal(String((await download(page, () => press(page, "Save a booklet to print"))).subarray(0, 5)), "%PDF-");
}));
