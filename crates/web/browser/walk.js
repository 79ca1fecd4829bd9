// A seeded random walk of edits, undos and reloads. SEED and STEPS ask for another, or a longer one.

import assert from "node:assert/strict";
import { test } from "node:test";

import { visit } from "./harness.js";
import { click, dominoes, drag, enter, open, press, reload, saved, sees, tool } from "./user.js";

/** @import { Page } from "playwright-core" */

/**
 * @typedef {{title: string, cells: string[], optional: string[], covered: string[], words: string[], pieces: string[]}} Summary
 * @typedef {{at: number[], optional?: boolean, label?: string}} Mark
 * @typedef {{title: string, board: Mark[], closed: string[], pinned: {cells: number[][]}[], pieces: {name: string, count: string, moves: string}[]}} Draft
 */

/** @param {number} seed @returns {(bound: number) => number} Park and Miller's generator */
const generator = (seed) => (bound) => Math.floor(((seed = (seed * 48271) % 2147483647) / 2147483647) * bound);

/** What is on the screen, read from the page alone. @param {Page} page @returns {Promise<Summary>} */
const onScreen = (page) =>
  page.evaluate(async () => {
    await new Promise((resolve) => requestAnimationFrame(resolve));
    /** @param {string} selector */
    const all = (selector) => [...document.querySelectorAll(selector)];
    /** @param {string} style */
    const drawn = (style) => all(`#board .${style}`).flatMap((path) => [...(path.getAttribute("d") ?? "").matchAll(/M(\d+),(\d+)/g)].map(([, x, y]) => `${y},${x}`)).sort();
    return {
      title: /** @type {HTMLInputElement} */ (document.getElementById("title")).value,
      cells: drawn("cell"),
      optional: drawn("optional"),
      covered: drawn("tinted"),
      words: all("#board text:not(.on-tint)").map((text) => text.textContent).sort(),
      pieces: all("#pieces li").map((row) => `${row.querySelector("span")?.textContent} ${row.querySelector("input")?.value} ${row.querySelector("select")?.value}`),
    };
  });

/** @param {Draft} draft @returns {Summary} */
function summary({ title, board, closed, pinned, pieces }) {
  /** @param {number[]} at */
  const name = (at) => at.slice(1).join();
  const [inPlay, covered] = [board.filter(({ label = "" }) => !closed.includes(label)), pinned.flatMap((pin) => pin.cells.map(name)).sort()];
  return {
    title,
    cells: inPlay.filter((mark) => !mark.optional).map(({ at }) => name(at)).sort(),
    optional: inPlay.filter((mark) => mark.optional).map(({ at }) => name(at)).sort(),
    covered,
    words: board.filter(({ at }) => !covered.includes(name(at))).flatMap(({ label, optional }) => label ?? (optional ? "?" : [])).sort(),
    pieces: pieces.map((piece) => `${piece.name} ${piece.count} ${piece.moves}`),
  };
}

/** @param {Page} page @returns {Promise<{past: {draft: Draft}[], now: {draft: Draft}, future: {draft: Draft}[]}>} */
const storedHistory = (page) =>
  page.evaluate(() => {
    dispatchEvent(new Event("blur"));
    return JSON.parse(localStorage[JSON.parse(sessionStorage["polycover-editor-2-puzzle-"]).key]).history;
  });

/** @param {Page} page @param {(bound: number) => number} below @returns {(() => Promise<unknown>)[]} */
function edits(page, below) {
  /** @returns {Promise<[number, number]>} */
  const square = async () => [below(Number(await page.locator("#rows").inputValue())), below(Number(await page.locator("#columns").inputValue()))];
  const row = async () => page.locator("#pieces li").nth(below(await page.locator("#pieces li").count()));
  /** @param {string} name */
  const stroke = (name) => async () => {
    await tool(page, name);
    await drag(page, await square(), await square());
    await page.keyboard.press("Escape");
  };
  return [
    ...["Cells", "Optional", "Label", "Close"].map(stroke),
    () => press(page, "Fill"),
    () => enter(page, "#rows", 2 + below(4)),
    () => enter(page, "#columns", 2 + below(4)),
    () => enter(page, "#title", `Walk ${below(1000)}`),
    async () => (await row()).locator("select").selectOption({ index: below(3) }),
    async () => {
      await (await row()).locator("input").fill(["any", "0..9", "1.."][below(3)]);
      await page.keyboard.press("Enter");
    },
    async () => {
      if ((await page.locator("#pieces li").count()) > 1) await (await row()).locator(".remove").click();
    },
    async () => {
      await (await row()).locator(".place").click();
      await click(page, await square());
      await page.keyboard.press("Escape");
    },
    async () => {
      await press(page, "Draw a piece");
      for (const key of ["Space", "Shift+ArrowRight"]) await page.keyboard.press(key);
      await press(page, below(3) ? "Done" : "Cancel");
      await page.locator("#piece-editor").waitFor({ state: "hidden" });
    },
  ];
}

test("after a random walk the page, the stored draft and the saved file agree", visit(async (page) => {
  const [below, steps] = [generator(Number(process.env.SEED ?? 20_260_101)), Number(process.env.STEPS ?? 60)];
  await open(page, dominoes("4x4"));
  await press(page, "More tools");
  const moves = edits(page, below);
  /** What was on the screen at each step of the history, by what is stored for that step. @type {Map<string, Summary>} */
  const seen = new Map();
  for (let step = 1; step <= steps; step += 1) {
    const [before, choice] = [await storedHistory(page), below(moves.length + 6) - moves.length];
    const towards = choice < 3 ? "past" : "future";
    const isAtStart = towards === "past" && before.past.length <= 1;
    if (choice < 0) await moves[choice + moves.length]();
    else if (choice === 5) await reload(page);
    else if (!isAtStart && before[towards].length > 0) await page.locator(towards === "past" ? "#undo" : "#redo").click();

    const [shown, { past, now }, where] = [await onScreen(page), await storedHistory(page), `step ${step}, choice ${choice}`];
    assert.deepEqual(summary(now.draft), shown, where);
    if (choice >= 0) assert.deepEqual(now, (choice < 5 && !isAtStart && before[towards].at(-1)) || before.now, where);
    else if (JSON.stringify(now) !== JSON.stringify(before.now)) assert.ok(past.slice(-2).some((own) => JSON.stringify(own) === JSON.stringify(before.now)), where);
    assert.deepEqual(shown, seen.get(JSON.stringify(now)) ?? shown, where);
    seen.set(JSON.stringify(now), shown);
    if (step % 10 !== 0) continue;
    if (now.draft.board.length === 0) {
      await sees(page, "#draft-fault", "no cells");
    } else {
      const read = await page.evaluate(async (body) => (await fetch("page/open?name=walk.toml", { method: "POST", body })).json(), await saved(page));
      assert.deepEqual(summary(read.draft), shown, where);
    }
  }
  assert.ok(seen.size > steps / 4, "the walk hardly went anywhere");
}));
