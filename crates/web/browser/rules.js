// All that a puzzle file can say is made on the page.

import assert from "node:assert/strict";
import { test } from "node:test";

import { polycover, visit } from "./harness.js";
import { click, dominoes, drag, enter, expectBoard, expectCount, open, press, reload, saved, sees, squares, tool, unfold } from "./user.js";

test("a calendar is labelled in strokes, given its cases and closed at a date", visit(async (page) => {
  await open(page, dominoes("2x3"));
  await press(page, "More tools");
  await tool(page, "Label");
  await page.getByLabel("Next label").fill("Oct");
  await drag(page, [0, 0], [0, 2]);
  await drag(page, [1, 0], [1, 2]);
  await unfold(page, "rules");
  for (const name of ["Add a list", "Add a list"]) await press(page, name);
  await page.getByLabel("List 2", { exact: true }).fill("1 2 4");
  await sees(page, "#draft-fault", /cases.*unknown label “4”/);
  await page.getByLabel("List 2", { exact: true }).fill("1 3");
  await tool(page, "Close");
  await click(page, [0, 0]);
  await click(page, [1, 0]);
  await expectCount(page, "2 solutions");
  const file = await saved(page);
  assert.match(file, /Oct Nov Dec\n1 +2 +3\n/);
  assert.match(file, /cases = \[\s*\["Oct", "Nov", "Dec"\],\s*\["1", "3"\],?\s*\]/);
}));

test("colour pairs and the cap on empty cells are set", visit(async (page) => {
  await open(page, 'board = "???"\ncolours = "bww"\n[[pieces]]\nshape = "#"\ncolours = "b"\ncount = "any"');
  await expectCount(page, "2 solutions");
  await unfold(page, "rules");
  await page.getByLabel("b on w").check();
  await expectCount(page, "8 solutions");
  await enter(page, "#max-empty", 1);
  await expectCount(page, "4 solutions");
  await page.getByLabel("b on b").uncheck();
  await expectCount(page, "1 solution");
  await sees(page, "#in-force", "at most 1 empty, colour pairs");
  assert.equal(polycover(["count", "-"], await saved(page)), "1\n");
}));

test("a clue is painted, and follows its piece when another goes", visit(async (page) => {
  await open(page, 'board = "1x3"\n[[pieces]]\nshape = "###"\ncount = "0..1"\n[[pieces]]\nshape = "#"\n[[pieces]]\nshape = "##"');
  await expectCount(page, "2 solutions");
  await press(page, "More tools");
  await tool(page, "Clue");
  await page.getByLabel("Piece of the clue").selectOption({ label: "B" });
  await click(page, [0, 0]);
  await press(page, "Remove A");
  await sees(page, "#board text", "B");
  await expectCount(page, "1 solution");
}));

test("edges are joined, and a piece is placed across the seam", visit(async (page) => {
  await open(page, dominoes("1x4"));
  await unfold(page, "rules");
  await page.locator("#wrap").selectOption("columns");
  await page.locator("#board .seam").waitFor();
  await expectCount(page, "2 solutions");
  await press(page, "Place D");
  await click(page, [0, 0]);
  assert.deepEqual(await squares(page, "#board .tinted"), ["0,0", "0,3"]);
  await expectCount(page, "1 solution");
}));

test("trays are added, resized and removed", visit(async (page) => {
  await open(page, dominoes("2x2"));
  await unfold(page, "rules");
  await press(page, "Add a tray");
  await expectCount(page, "4 solutions");
  await click(page, [0, 3]);
  await click(page, [0, 4]);
  await page.locator("#tray").selectOption({ index: 0 });
  await enter(page, "#columns", 3);
  await expectBoard(page, "###.../###.##");
  assert.equal(polycover(["count", "-"], await saved(page)), "3\n");
  await press(page, "Remove tray 1");
  await expectBoard(page, "../##");
}));

test("rules and touching narrow the solutions", visit(async (page) => {
  // Graham's smallest fault-free rectangle of dominoes has 6 tilings, of 1,183.
  await open(page, dominoes("5x6"));
  await unfold(page, "rules");
  await page.getByLabel("Fault-free").check();
  await expectCount(page, "6 solutions");
  await open(page, `board = "1x3"\n${'[[pieces]]\nshape = "#"\n'.repeat(3)}`);
  await press(page, "Two that must touch");
  await expectCount(page, "4 solutions");
  await press(page, "Two that must not");
  await page.getByLabel("Second piece").last().selectOption({ label: "C" });
  await expectCount(page, "2 solutions");
}));

test("opening, reloading and saving lose nothing of a file", visit(async (page) => {
  const keys = `grid = "cube"\nboards = ["""##?.\n###.""", "2x2x2"]\nwrap = "columns"\nmax_empty = 1\npairs = [["b", "w"]]\nrules = ["touch-edge"]
    must_touch = [["A", "B"]]\nmust_not_touch = [["B", "B"]]\n[[pieces]]\nshape = "##"\ncolours = "b."\ncost = -3\ncount = "1..4"\ngroups = [1, [2, 3]]
    [[pieces]]\nshape = "#"\nmoves = "fixed"\ncount = "any"\n[[pinned]]\npiece = "A"\ncells = [[0, 1, 0], [0, 1, 1]]\n[[clues]]\npiece = "B"\ncells = [[0, 0, 0]]`;
  await open(page, keys);
  await reload(page);
  const file = await saved(page);
  for (const line of ["##?.", ...keys.split("\n").map((own) => own.trim()).filter((own) => /^(wrap|max|pairs|rules|must|cost|count|groups|moves|cells)/.test(own))]) {
    assert.ok(file.includes(line) || line === "cells = [[0, 0, 0]]", `${line} is not in:\n${file}`);
  }
  assert.match(file, /clues/);
  assert.equal(polycover(["count", "-"], file), polycover(["count", "-"], keys));
}));
