// Taking apart, and files for BurrTools and for printers.

import assert from "node:assert/strict";
import { test } from "node:test";

import { polycover, visit } from "./harness.js";
import { download, expectCount, open, pick, pieceNames, press, sees, solid, status, unfold } from "./user.js";

const BRICKS = 'board = "2x2x2"\n[[pieces]]\nname = "D"\nshape = "1x1x2"\ncount = 4\n';

/** A cube that may lie in either of two cells. */
const CAVITY = 'grid = "cube"\nboard = "1x2"\noptional = "all"\n[[pieces]]\nname = "C"\nshape = "#"\n';

test("a box is put round a puzzle, and its assemblies are counted by level", visit(async (page) => {
  await open(page, CAVITY);
  await unfold(page, "rules");
  await page.getByLabel("top", { exact: true }).fill("#./..");
  await press(page, "Put it in a box");
  await sees(page, "#box-fault", "1x2");
  await page.getByLabel("top", { exact: true }).fill("#.");
  await press(page, "Put it in a box");
  await sees(page, "#pieces", "box");
  assert.deepEqual(await pieceNames(page), ["C", "box"]);
  await unfold(page, "more-solving");
  await page.locator("#apart").check();
  await expectCount(page, "2 assemblies come apart");
  await sees(page, "#details", /Level 2: 1 assembly.*Level 1: 1 assembly/);

  await press(page, "Highest level");
  await status(page, "The highest level is 2");
  const views = [await solid(page)];
  await press(page, "Forward");
  await sees(page, "#step", /^1 of 2: Move (C right|box left) 1/);
  views.push(await solid(page));
  await press(page, "Forward");
  await sees(page, "#step", /^2 of 2: Remove (C up|box down)/);
  assert.equal(new Set([...views, await solid(page)]).size, 3);
  await press(page, "Back");
  assert.equal(await solid(page), views[1]);
  await press(page, "Play");
  await press(page, "Put together");
  await sees(page, "#step", "Level 2, in 2 moves");
  assert.equal(await solid(page), views[0]);
  await press(page, "Export");
  assert.match(String(await download(page, () => page.getByRole("menuitem", { name: "SVG" }).last().click())), /remove/);
}));

test("an assembly that is locked is not called impossible", visit(async (page) => {
  await open(page, `${CAVITY}[box]\ntop = "closed"`);
  await press(page, "Solve");
  await press(page, "Take it apart");
  await sees(page, "#details", "does not come apart by sliding");
  await unfold(page, "more-solving");
  await page.locator("#apart").check();
  await expectCount(page, "No assembly comes apart");
}));

test("a BurrTools file is saved with its solution and plan", visit(async (page) => {
  await open(page, BRICKS);
  await press(page, "Solve");
  await press(page, "Take it apart");
  await sees(page, "#step", "Level 1");
  const file = String(await download(page, () => pick(page, "Export", "BurrTools")));
  assert.match(file, /<assembly[^]*<separation/);
  assert.equal(polycover(["count", "-"], file), "9\n");
}));

test("pieces are saved for a printer at the size asked for", visit(async (page) => {
  await open(page, 'board = "1x3"\n[[pieces]]\nname = "Zwölf"\nshape = "#.#"\n');
  await pick(page, "Export", "STL");
  await page.getByLabel("Gap between pieces").fill("50");
  await press(page, "Save STL");
  await sees(page, "#printing-fault", "clearance");
  await page.getByLabel("Gap between pieces").fill("0");
  await page.getByLabel("Size of a cell").fill("5");
  await page.getByLabel("Thickness").fill("2");
  const file = await download(page, () => press(page, "Save STL"));
  const corners = Array.from({ length: 3 * file.readUInt32LE(80) }, (_, corner) => 96 + 50 * Math.floor(corner / 3) + 12 * (corner % 3));
  const spans = [0, 4, 8].map((axis) => corners.map((at) => file.readFloatLE(at + axis))).map((all) => Math.round(Math.max(...all) - Math.min(...all)));
  assert.deepEqual(spans.sort((a, b) => a - b), [2, 5, 15]);
  await sees(page, "#note-fault", "Zwölf");
}));
