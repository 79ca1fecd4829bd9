// The page answers during a search and on a large board. Nothing is timed: what is held is that the
// work of an edit is small, and that none waits for the search.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { load, serverTime, visit } from "./harness.js";
import { click, nextFrame, open, press, saved, sees, status, unfold } from "./user.js";

/** @import { Page } from "playwright-core" */

const ENDLESS = 'board = "100x100"\n[[pieces]]\nset = "trominoes"\ncount = "any"\n[[pieces]]\nshape = "#"\n';

async function expectIdle() {
  for (let tries = 0; ; tries += 1) {
    const before = serverTime();
    await sleep(400);
    if (serverTime() - before <= 1) return;
    assert.ok(tries < 100, "the server is still busy");
  }
}

/** @param {Page} page */
async function startEndless(page) {
  await open(page, ENDLESS);
  await sees(page, "#areas", "can match");
  const before = serverTime();
  await press(page, "Count");
  while (serverTime() - before < 40) await sleep(50);
  await status(page, "Searching");
}

test("the page answers during an endless search of 100x100, and stopping it leaves the CPU idle", visit(async (page) => {
  await startEndless(page);
  await page.locator("#title").fill("Renamed");
  await unfold(page, "rules");
  assert.match(await saved(page), /Renamed[^]*100x100/);
  await status(page, "Searching");
  await press(page, "Stop");
  await status(page, "Stopped");
  await expectIdle();
}));

test("a search ends when its page goes away", visit(async (page) => {
  const other = await load(await page.context().newPage());
  await startEndless(other);
  await other.close();
  await expectIdle();
}));

test("a click on 100x100 redraws one band of the board, and no more", visit(async (page) => {
  await open(page, ENDLESS);
  await click(page, [50, 50]);
  await nextFrame(page);
  const touched = await page.evaluateHandle(() => {
    /** @type {Set<Node>} */
    const nodes = new Set();
    new MutationObserver((changes) => changes.forEach(({ target }) => nodes.add(target)))
      .observe(/** @type {Element} */ (document.querySelector("#board svg")), { subtree: true, childList: true, attributes: true });
    return nodes;
  });
  await click(page, [70, 20]);
  await sees(page, "#areas", "Board area 9998");
  await nextFrame(page);
  assert.equal(await touched.evaluate((nodes) => nodes.size), 2, "a band and the cursor");
  assert.ok((await page.locator("#board *").count()) < 40);
}));
