// Drawing, solving and files.

import assert from "node:assert/strict";
import { test } from "node:test";

import { polycover, visit } from "./harness.js";
import { download, drag, enter, expectCount, pick, press, saved, sees, status, unfold, upload } from "./user.js";

test("a puzzle drawn by mouse and keyboard is solved, stepped through and saved for the CLI", visit(async (page) => {
  await pick(page, "New", "Squares");
  await enter(page, "#rows", 3);
  await enter(page, "#columns", 4);
  await drag(page, [2, 0], [2, 3]);
  await sees(page, "#areas", "Board area 8");
  await press(page, "Draw a piece");
  for (const key of ["Space", "Shift+ArrowRight"]) await page.keyboard.press(key);
  await press(page, "Done");
  await page.getByLabel("Stock of A").fill("4");
  await sees(page, "#areas", "can match");

  await press(page, "Solve");
  await status(page, "Solved");
  await press(page, "Next");
  await sees(page, "#position", "Solution 2 of 5");
  assert.equal(polycover(["count", "-"], await saved(page)), "5\n");
  assert.match(String(await download(page, () => pick(page, "Export", "SVG"))), /<svg/);
  assert.equal(String((await download(page, () => pick(page, "Export", "PNG"))).subarray(1, 4)), "PNG");
}));

test("pentominoes on 3x20 are counted, all and distinct, and one is drawn at random", visit(async (page) => {
  await enter(page, "#rows", 3);
  await enter(page, "#columns", 20);
  await expectCount(page, "8 solutions");
  await unfold(page, "more-solving");
  await press(page, "Random");
  await status(page, "A random solution");
  await page.getByLabel("count once").check();
  await expectCount(page, "2 distinct solutions");
  await press(page, "Solve");
  await sees(page, "#position", "Solution 1 of 2");
}));

test("at first the page offers only drawing and solving", visit(async (page) => {
  const offered = await page.locator("#puzzle :is(button, input, select, summary):not(#pieces *):visible").evaluateAll((all) => all.map((own) => own.id || own.textContent?.trim()));
  assert.deepEqual(offered, [
    "new", "examples", "open", "save", "export", "title", "rows", "columns", "fill", "clear", "more-tools", "rules-summary", "tables-summary",
    "solve", "count", "hint", "More ways to solve", "draw-piece", "set", "set-count", "Add set", "no-pieces",
  ]);
}));

test("a broken file gets the CLI's message, and the work stays", visit(async (page) => {
  const before = await saved(page);
  await upload(page, "broken.toml", 'board = "2x2"\n[[pieces]]\nset = "dominoes"\ncuont = 2\n');
  await sees(page, "#file-fault", /broken\.toml:4.*cuont/);
  assert.equal(await saved(page), before);
}));

test("users' text stays text", visit(async (page) => {
  const [name, label] = ["<img src=x onerror=alert(1)>", "<b>x</b>"];
  const text = `title = "${name}"\nboard = "2x2"\nlabels = "${label} b\\nc d"\ncases = [["${label}"]]\nmust_touch = [["${name}", "${name}"]]`;
  await upload(page, "<b>.toml", `${text}\n[[pieces]]\nname = "${name}"\nshape = "##"\ncount = 2\n`);
  await sees(page, "#pieces .name", name);
  await sees(page, "#board text", label);
  await unfold(page, "rules");
  await press(page, "Hint");
  await status(page, `Hint: ${name}`);
  await press(page, `Place ${name}`);
  await sees(page, "#placing-name", name);
  assert.equal(await page.locator("main img, main b").count(), 0);
  assert.doesNotMatch(String(await download(page, () => pick(page, "Export", "SVG"))), /<img|<b>/);
}));
