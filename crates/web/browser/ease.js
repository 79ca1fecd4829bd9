// Undo, focus, messages, hints and phones.

import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, visit } from "./harness.js";
import {
  board, buttonNamed, click, dominoes, download, enter, expectBoard, focused, middleOf, open, pick, pieceNames, press, saved, sees, squares,
  status, unfold,
} from "./user.js";

/** @import { Page } from "playwright-core" */

/** @param {Page} page @param {string} from @param {string} to */
async function rename(page, from, to) {
  await press(page, `Edit ${from}`);
  await page.locator("#piece-name").fill(to);
  await press(page, "Done");
}

test("separate edits undo one by one, and Ctrl+Z in a field leaves the board alone", visit(async (page) => {
  await open(page, dominoes("2x2"));
  await page.getByLabel("Stock of D").fill("2");
  await page.getByLabel("Moves of D").selectOption("fixed");
  await rename(page, "D", "E");
  await rename(page, "E", "F");
  await buttonNamed(page, "Edit F").waitFor();
  await press(page, "Undo");
  assert.deepEqual(await pieceNames(page), ["E"]);
  for (const name of ["Undo", "Undo"]) await press(page, name);
  assert.deepEqual([await page.getByLabel("Stock of D").inputValue(), await page.getByLabel("Moves of D").inputValue()], ["2", "reflect"]);
  await click(page, [0, 0]);
  await page.locator("#title").press("Control+z");
  await expectBoard(page, ".#/##");
}));

test("the focus is never dropped, and R turns the piece from anywhere", visit(async (page) => {
  await rename(page, "L", "Ell");
  await buttonNamed(page, "Edit Ell").waitFor();
  assert.equal(await focused(page), "Edit Ell");
  await press(page, "Remove Y");
  assert.equal(await focused(page), "Remove Z");
  await page.keyboard.press("Enter");
  assert.equal(await focused(page), "Remove X");

  await press(page, "Place I");
  await press(page, "Turn");
  await page.keyboard.press("r");
  await page.keyboard.press("r");
  await page.waitForFunction(() => { const { width, height } = document.querySelector("#placing-name path")?.getBoundingClientRect() ?? {}; return Number(height) > Number(width); });
  await press(page, "Put away");
  assert.equal(await focused(page), "Board");

  await open(page, dominoes("2x2"));
  await press(page, "Solve");
  await press(page, "Next");
  await sees(page, "#position", "Solution 2 of 2");
  assert.equal(await focused(page), "next");
}));

test("a piece keeps its colour, and hints are marked until the puzzle is done", visit(async (page) => {
  /** @param {string} selector */
  const tints = async (selector) => (await page.locator(selector).evaluateAll((all) => all.map((path) => path.getAttribute("color")))).sort();
  await press(page, "Solve");
  await page.locator("#board .tinted").first().waitFor();
  assert.deepEqual(await tints("#board .tinted"), await tints("#pieces .tinted"));
  assert.equal(new Set(await tints("#pieces .tinted")).size, 12);

  await open(page, dominoes("1x4"));
  await press(page, "Hint");
  await page.locator("#board .hinted").waitFor();
  await sees(page, "#pieces small", "1 placed");
  await press(page, "Hint");
  await status(page, "The puzzle is done");
  await page.locator("#board .tinted").nth(1).waitFor();
  assert.equal(new Set(await tints("#board .tinted")).size, 2);
}));

test("the preview of a piece is blocked on the wrong colours", visit(async (page) => {
  await open(page, 'board = "2x2"\ncolours = "bw\\nwb"\n[[pieces]]\nname = "D"\nshape = "##"\ncolours = "bw"\ncount = 2');
  await press(page, "Place D");
  await page.mouse.move(...(await middleOf(page, [1, 0])));
  await page.locator("#board .ghost.blocked").waitFor();
  await page.mouse.move(...(await middleOf(page, [0, 0])));
  assert.deepEqual(await squares(page, "#board .ghost:not(.blocked)"), ["0,0", "0,1"]);
}));

test("messages speak of the page, where they apply, and go when they no longer do", visit(async (page) => {
  await enter(page, "#set", "pentagons");
  await sees(page, "#set-fault", /unknown set/i);
  await pick(page, "New", "Squares");
  await page.locator("#set-fault").waitFor({ state: "hidden" });
  await page.locator("#set-count").fill("lots");
  await enter(page, "#set", "trominoes");
  await sees(page, "#set-fault", "A stock is a number");
  await page.locator("#set-count").fill("1");
  await press(page, "Add set");
  await page.getByLabel("Stock of I").fill("ANY");
  await sees(page, "#areas", "Pieces 3 or more");
  await page.getByLabel("Stock of I").fill("3..1");
  await sees(page, "#pieces li:first-child .fault", "backwards");
  await press(page, "Solve");
  await sees(page, "#details", "Piece “I”");

  const [first, second] = await pieceNames(page);
  await rename(page, second, first);
  await sees(page, "#sketch-fault", "Another piece is called");
  await page.locator("#piece-name").fill("Z");
  await unfold(page, "more-piece");
  await enter(page, "#piece-cost", "dear");
  await sees(page, "#sketch-fault", "whole number");
  await press(page, "Cancel");

  await pick(page, "Examples", "calendar");
  await press(page, "Solve");
  await sees(page, "#details", "such as a date");
}));

test("the piece's grid grows up and to the left", visit(async (page) => {
  await pick(page, "New", "Squares");
  await press(page, "Draw a piece");
  await click(page, [0, 0], "piece-grid");
  await click(page, [-1, 0], "piece-grid");
  await click(page, [0, -1], "piece-grid");
  await press(page, "Done");
  await buttonNamed(page, "Edit A").waitFor();
  assert.match(await saved(page), /shape = """\n\.#\n##\n/);
}));

test("Export says what it will draw, and draws the reason that is on view", visit(async (page) => {
  await pick(page, "Examples", /mutilated/i);
  await press(page, "Export");
  await sees(page, ".menu", "A picture of the empty board");
  await press(page, "Solve");
  await sees(page, "#details", "colouring");
  const svg = String(await download(page, () => pick(page, "Export", "SVG")));
  assert.match(svg, /a colouring rules it out/);
  assert.equal(svg.match(/>-?\d<\/text>/g)?.length, 62);
}));

test("on a phone a swipe scrolls, a tap paints, and everything fits", visit(async (page) => {
  const [before, [x, y], touch] = [await board(page), await middleOf(page, [4, 4]), await page.context().newCDPSession(page)];
  // The events of a swipe are sent together, or a busy machine would make a rest of it.
  await Promise.all([0, 20, 60, 120].map((up) => touch.send("Input.dispatchTouchEvent", { type: up ? "touchMove" : "touchStart", touchPoints: [{ x, y: y - up }] })));
  await page.waitForFunction(() => scrollY > 0);
  await touch.send("Input.dispatchTouchEvent", { type: "touchCancel", touchPoints: [] });
  await expectBoard(page, before);
  await page.touchscreen.tap(...(await middleOf(page, [0, 0])));
  await sees(page, "#areas", "Board area 59");

  // A finger that rests first paints as it goes.
  const [[fromX, row], [toX]] = [await middleOf(page, [2, 0]), await middleOf(page, [2, 9])];
  await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: fromX, y: row }] });
  await sees(page, "#areas", "Board area 58");
  await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x: toX, y: row }] });
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await sees(page, "#areas", "Board area 49");

  await buttonNamed(page, "Edit F").scrollIntoViewIfNeeded();
  const [shape, remove] = [await buttonNamed(page, "Edit F").boundingBox(), await buttonNamed(page, "Remove F").boundingBox()];
  assert.ok(shape && remove && remove.y < shape.y + shape.height / 2);
  await pick(page, "Examples", "Bedlam");
  await unfold(page, "rules");
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  await page.locator("#pieces .shape").first().click();
  for (const name of ["Cancel", "Done"]) {
    const place = await buttonNamed(page, name).boundingBox();
    assert.ok(place && place.y + place.height < 700, name);
  }
}, { device: PHONE }));
