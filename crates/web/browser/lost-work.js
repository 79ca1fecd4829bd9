// Ways in which work was once lost, or an answer was wrong.

import assert from "node:assert/strict";
import { test } from "node:test";

import { load, visit } from "./harness.js";
import {
  board, buttonNamed, click, dominoes, drag, enter, expectBoard, expectCount, open, pick, pieceNames, press, reload, saved, sees,
  squares, stallSearches, status, tool, unfold, upload,
} from "./user.js";

/** @param {string} problems */
const burrTools = (problems) => `<puzzle version="2"><shapes><voxel x="2" y="2" z="2">########</voxel><voxel x="2" y="1" z="1">##</voxel>
  <voxel x="2" y="2" z="1">####</voxel></shapes><problems>${problems}</problems></puzzle>`;
/** @param {string} name @param {number} result @param {number} count */
const bricks = (name, result, count) => `<problem name="${name}"><shapes><shape id="1" count="${count}"/></shapes><result id="${result}"/></problem>`;

test("the first drag after Clear paints the row that it was begun in", visit(async (page) => {
  await pick(page, "New", "Squares");
  await press(page, "Clear");
  await sees(page, "#draft-fault", "no cells");
  await drag(page, [1, 0], [1, 9], () => page.locator("#draft-fault").waitFor({ state: "hidden" }));
  await expectBoard(page, ["..........", "##########", ...Array(4).fill("..........")].join("/"));
}));

test("Shift with an arrow changes one cell, whatever has happened since Space", visit(async (page) => {
  const between = [
    () => page.keyboard.press("Control+z"),
    () => click(page, [2, 0]),
    () => enter(page, "#rows", 5),
    () => pick(page, "Examples", "calendar").then(() => tool(page, "Cells")),
  ];
  for (const act of between) {
    await page.locator("#board").press("Space");
    await act();
    const before = await board(page);
    await page.locator("#board").press("Shift+ArrowRight");
    assert.equal([...(await board(page))].filter((mark, at) => mark !== before[at]).length, 1, String(act));
  }
  await press(page, "Draw a piece");
  for (const key of ["Space", "Shift+ArrowRight"]) await page.keyboard.press(key);
  await press(page, "Done");
  await press(page, "Draw a piece");
  await page.keyboard.press("Shift+ArrowDown");
  assert.equal((await squares(page, "#piece-grid .tinted")).length, 1);
}));

test("no tab overwrites the work of another", visit(async (page) => {
  await open(page, dominoes("2x3"));
  await reload(page);
  const older = await load(await page.context().newPage());
  await click(page, [0, 0]);
  await older.getByLabel("Theme").selectOption("dark");
  await older.waitForFunction(() => localStorage["polycover-editor-2-settings"]?.includes("dark"));
  await reload(page);
  await expectBoard(page, ".##/###");

  await older.locator("#title").fill("Older");
  await click(older, [1, 2]);
  await reload(older);
  await reload(page);
  await expectBoard(page, ".##/###");
  await expectBoard(older, "###/##.");
  await older.close();
  await pick(page, "Examples", "Older");
  await expectBoard(page, "###/##.");
}));

test("a pasted position keeps the number of mines", visit(async (page) => {
  await tool(page, "Minesweeper");
  await enter(page, "#mine-total", 2);
  // One mine is among the three cells by the clue, and the other among the two beyond.
  await page.locator("#paste").fill("1??\n???");
  await sees(page, "#mine-status", /^6 layouts/);
  await page.locator("#paste").fill("1???\n????");
  await sees(page, "#mine-status", /^12 layouts/);
  assert.equal(await page.locator("#mine-total").inputValue(), "2");
}));

test("a number that is being typed counts when a cell is painted", visit(async (page) => {
  await tool(page, "Minesweeper");
  for (const [id, value] of [["#mine-total", "12"], ["#mine-rows", "9"]]) {
    await page.locator(id).selectText();
    await page.keyboard.type(value);
    await click(page, [0, id.length - 5], "field");
    await reload(page);
    assert.equal(await page.locator(id).inputValue(), value);
  }
}));

test("a placed piece that is clicked moves to the next click", visit(async (page) => {
  await press(page, "Place X");
  await click(page, [1, 1]);
  await sees(page, "#pieces li.used", "placed");
  await click(page, [1, 1]);
  await click(page, [3, 6]);
  assert.deepEqual(await squares(page, "#board .tinted"), ["2,6", "3,5", "3,6", "3,7", "4,6"]);
  await sees(page, "#areas", "Board area 60");
}));

test("the reason is shown with the placed pieces, a pocket before any colouring", visit(async (page) => {
  await press(page, "Place X");
  await click(page, [1, 1]);
  await press(page, "Does the rest fit?");
  await sees(page, "#details", "pocket of 1 cell cannot be filled");
  assert.deepEqual(await squares(page, "#board .clash"), ["0,0"]);
  assert.equal((await squares(page, "#board .tinted")).length, 5);

  await open(page, `${dominoes(".###\n####\n####\n###.")}[[pinned]]\npiece = "D"\ncells = [[1, 1], [1, 2]]`);
  await press(page, "Does the rest fit?");
  await sees(page, "#details", "colouring");
  await sees(page, "#board text", /^D$/);
  assert.equal(await page.locator("#board .outline").count(), 1);
}));

test("the menu of problems names the one on view, and each keeps its edits", visit(async (page) => {
  /** @param {string} text */
  const named = (text) => page.waitForFunction((own) => document.querySelector("#problem option:checked")?.textContent === own, text);
  await upload(page, "two.xmpuzzle", burrTools(bricks("Cube", 0, 4) + bricks("Slab", 2, 2)));
  await named("Problem 1: Cube");
  await page.locator("#problem").selectOption({ index: 1 });
  await press(page, "Undo");
  await named("Problem 1: Cube");
  await press(page, "Redo");
  await click(page, [0, 0]);
  await page.locator("#problem").selectOption({ index: 0 });
  await sees(page, "#areas", "Board area 8");
  await reload(page);
  await named("Problem 1: Cube");
  await page.locator("#problem").selectOption({ index: 1 });
  await named("Problem 2: Slab");
  await sees(page, "#areas", "Board area 3");
}));

test("a file whose first problem is unfinished opens at the next", visit(async (page) => {
  await upload(page, "two.xmpuzzle", burrTools(`<problem><shapes/><result id="4294967295"/></problem>${bricks("Bricks", 0, 4)}`));
  await sees(page, "#problem", "Problem 1 (cannot be opened)");
  await expectCount(page, "9 solutions");
  await page.locator("#problem").selectOption({ index: 0 });
  await sees(page, "#file-fault", "no result shape");
  assert.equal(await page.locator("#problem").evaluate((/** @type {HTMLSelectElement} */ menu) => menu.selectedIndex), 1);
}));

test("a piece that was never finished leaves the puzzle as it was", visit(async (page) => {
  const before = await saved(page);
  await press(page, "Draw a piece");
  await page.keyboard.press("Escape");
  await page.keyboard.press("Control+z");
  await press(page, "Draw a piece");
  await reload(page);
  assert.equal(await saved(page), before);

  // One that has been begun is still in its dialog after a reload.
  await press(page, "Draw a piece");
  await click(page, [2, 2], "piece-grid");
  await reload(page);
  assert.deepEqual(await squares(page, "#piece-grid .tinted"), ["2,2"]);
  await press(page, "Cancel");
  assert.equal(await saved(page), before);
}));

test("a piece drawn after a coloured one is neutral", visit(async (page) => {
  await press(page, "Draw a piece");
  await unfold(page, "more-piece");
  await page.locator("#piece-colour").fill("r");
  await click(page, [2, 2], "piece-grid");
  await press(page, "Done");
  await press(page, "Draw a piece");
  await click(page, [2, 2], "piece-grid");
  await press(page, "Done");
  await buttonNamed(page, "Edit B").waitFor();
  assert.deepEqual((await saved(page)).match(/colours = """\n\w/g), ['colours = """\nr']);
}));

test("a blank size changes nothing, and rows that are cut off come back", visit(async (page) => {
  await open(page, `${dominoes("###\n#.#\n##?", 'labels = "a b c\\nd e\\nf g h"\nclosed = ["e"]')}[[pinned]]\npiece = "D"\ncells = [[2, 0], [2, 1]]`);
  const before = await saved(page);
  await page.locator("#rows").fill("");
  await page.keyboard.press("Tab");
  assert.equal(await page.locator("#rows").inputValue(), "3");
  for (const key of ["ArrowDown", "ArrowDown"]) await page.locator("#rows").press(key);
  await expectBoard(page, "###");
  for (const key of ["ArrowUp", "ArrowUp"]) await page.locator("#rows").press(key);
  assert.equal(await saved(page), before);
}));

test("a labelled cell that is erased and painted again has its label", visit(async (page) => {
  await pick(page, "Examples", "calendar");
  await click(page, [0, 4]);
  const before = await saved(page);
  assert.match(before, /closed = \["May"\]/);
  await tool(page, "Cells");
  await click(page, [0, 4]);
  await page.locator("#board text", { hasText: "May" }).waitFor({ state: "detached" });
  await click(page, [0, 4]);
  assert.equal(await saved(page), before);
}));

test("an arrow key on the closed New menu replaces nothing", visit(async (page) => {
  for (const menu of ["New", "Examples"]) await buttonNamed(page, menu).press("ArrowDown");
  for (const key of ["Enter", "ArrowDown", "Escape"]) await page.keyboard.press(key);
  assert.equal((await pieceNames(page)).length, 12);
  assert.equal(await page.locator("#undo").getAttribute("aria-disabled"), "true");
}));

test("a search that is cut short leaves what is true", visit(async (page) => {
  await stallSearches(page, [{ event: "unsolvable" }]);
  await press(page, "Solve");
  await sees(page, "#details", "Looking for a short reason");
  await reload(page);
  await sees(page, "#details", "Stopped before a short reason was found");

  await press(page, "Solve");
  await status(page, "Solved");
  await stallSearches(page, []);
  await press(page, "Next");
  await press(page, "Stop");
  await status(page, "Solved");
  assert.doesNotMatch(await page.locator("#details").innerText(), /says nothing/);
}));
