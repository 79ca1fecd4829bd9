// Minesweeper.

import assert from "node:assert/strict";
import { test } from "node:test";

import { visit } from "./harness.js";
import { click, enter, middleOf, press, sees, tool } from "./user.js";

test("a position is pasted, painted and judged, and the safest cell's chance is in words", visit(async (page) => {
  await tool(page, "Minesweeper");
  await enter(page, "#mine-total", "");
  await page.locator("#paste").fill("1H\nHH");
  await sees(page, "#mine-details", "with a 33.3% chance of a mine");
  await sees(page, "#field text", "33%");
  await tool(page, "8");
  await click(page, [0, 0], "field");
  await sees(page, "#mine-status", "No layout fits");
  await page.locator("#paste").fill("1?\n???");
  await sees(page, "#paste-fault", /line 2/i);
}));

test("the odds can be read on a 50x60 board, by row and column", visit(async (page) => {
  await tool(page, "Minesweeper");
  await enter(page, "#mine-total", 600);
  await page.locator("#paste").fill(`${"?".repeat(60)}\n`.repeat(50));
  await sees(page, "#field text", /^20$/);
  const height = async () => (await page.locator("#field text").first().boundingBox())?.height ?? 0;
  assert.ok((await height()) >= 12);
  await page.mouse.move(...(await middleOf(page, [3, 7], "field")));
  await page.locator('#field[title="Row 3, column 7: a 20.0% chance of a mine"]').waitFor();
  await sees(page, "#field .ruler.left", "49");
  await press(page, "Zoom in");
  await press(page, "Zoom in");
  await sees(page, "#field text", "20%");
}));

test("after a failure of the server the count is tried again", visit(async (page) => {
  await page.route("**/page/search", (route) => route.abort(), { times: 1 });
  await tool(page, "Minesweeper");
  await sees(page, "#mine-status", "Cannot go on");
  await press(page, "Try again");
  await sees(page, "#mine-status", "layouts");
}));
