// Every grid, and solids in three dimensions.

import assert from "node:assert/strict";
import { test } from "node:test";

import { polycover, visit } from "./harness.js";
import { download, enter, nextFrame, open, pick, press, saved, sees, solid, status, upload } from "./user.js";

/** @import { Page } from "playwright-core" */

/** Clicks the middle of the first cell that is drawn on a layer. @param {Page} page @param {number} layer @returns {Promise<string>} its outline */
async function clickFirstCell(page, layer) {
  await nextFrame(page);
  const { x, y, outline } = await page.locator("#board svg").nth(layer).locator(".cell").first().evaluate((/** @type {SVGPathElement} */ path) => {
    const one = /** @type {SVGPathElement} */ (path.cloneNode());
    one.setAttribute("d", `${path.getAttribute("d")?.split("z")[0]}z`);
    path.after(one);
    one.scrollIntoView({ block: "center" });
    const rim = Array.from({ length: 24 }, (_, step) => one.getPointAtLength((one.getTotalLength() * step) / 24).matrixTransform(one.getScreenCTM() ?? undefined));
    one.remove();
    return { x: rim.reduce((sum, point) => sum + point.x / 24, 0), y: rim.reduce((sum, point) => sum + point.y / 24, 0), outline: one.getAttribute("d") ?? "" };
  });
  await page.mouse.click(x, y);
  return outline;
}

test("every grid is painted where it is clicked, and every solid one is seen in 3D", visit(async (page) => {
  const grids = { Hexagons: 60, Triangles: 60, Cubes: 27, "Ball pyramid": 55, prisms: 36, Rhombic: 48, octahedra: 40 };
  for (const [index, [name, cells]] of Object.entries(grids).entries()) {
    await pick(page, "New", name);
    await sees(page, "#areas", `Board area ${cells} `);
    const whole = index >= 2 && (await solid(page));
    const outline = await clickFirstCell(page, -1);
    await sees(page, "#areas", `Board area ${cells - 1} `);
    await nextFrame(page);
    assert.equal(await page.locator("#board svg").last().locator(`.cell[d*="${outline}"]`).count(), 0, name);
    if (whole) assert.notEqual(await solid(page), whole, name);
  }
}));

test("a ball pyramid is stacked, solved and built piece by piece", visit(async (page) => {
  await pick(page, "New", "Ball pyramid");
  await enter(page, "#stack", "pyramid 2");
  await sees(page, "#areas", "Board area 5 ");
  await enter(page, "#set", "monominoes");
  await page.locator("#set-count").fill("2");
  await sees(page, "#areas", "Pieces 1 ");
  await enter(page, "#set", "dominoes");
  await sees(page, "#areas", "Pieces 5 ");
  // The single ball is on top and the base splits in 2 ways, or it is one of 4 below and the rest pair off in 2.
  assert.equal(polycover(["count", "-"], await saved(page)), "10\n");
  await press(page, "Solve");
  await status(page, "Solved");
  const views = [await solid(page)];
  await press(page, "Build it");
  await sees(page, "#step", "Piece 1 of 3");
  views.push(await solid(page));
  assert.equal(await page.locator("#board svg").last().locator(".tinted").count(), 0, "the top is not begun with");
  await press(page, "Forward");
  views.push(await solid(page));
  await press(page, "Forward");
  assert.equal(await solid(page), views[0]);
  await page.locator("#solid-view").press("ArrowLeft");
  views.push(await solid(page));
  await page.getByLabel("Pull apart").fill("1");
  assert.equal(new Set([...views, await solid(page)]).size, 5);
}));

test("the view, the layers and the picture agree on which layer is on top", visit(async (page) => {
  /** Whether the red of piece B is above the blue of piece A in the 3D view. */
  const isRedOnTop = () => page.locator("#solid-view").evaluate(async (/** @type {HTMLCanvasElement} */ canvas) => {
    await new Promise((resolve) => requestAnimationFrame(resolve));
    const { data } = canvas.getContext("2d")?.getImageData(canvas.width / 2, 0, 1, canvas.height) ?? { data: [] };
    const first = data.findIndex((value, at) => at % 4 === 0 && Math.abs(value - data[at + 2]) > 60);
    return data[first] > data[first + 2];
  });
  await open(page, 'board = "2x1x1"\npinned = "A\\n\\nB"\n[[pieces]]\nshape = "#"\n[[pieces]]\nshape = "#"');
  await sees(page, "#board figcaption", "Layer 1 · top");
  assert.equal(await isRedOnTop(), true);
  assert.match(String(await download(page, () => pick(page, "Export", "SVG"))), /layer 1 is on top/);

  // BurrTools stacks its layers the other way.
  await upload(page, "hanging.xmpuzzle", `<puzzle version="2"><shapes><voxel x="1" y="1" z="2">#1#2</voxel><voxel x="1" y="1" z="1">#1</voxel>
    <voxel x="1" y="1" z="1">#2</voxel></shapes><problems><problem><shapes><shape id="1" count="1"/><shape id="2" count="1"/></shapes><result id="0"/>
    <bitmap><pair piece="0" result="0"/><pair piece="1" result="1"/></bitmap></problem></problems></puzzle>`);
  await sees(page, "#board figcaption", "Layer 0 · top");
  await press(page, "Hint");
  await status(page, "Hint");
  await press(page, "Hint");
  await status(page, "done");
  assert.equal(await isRedOnTop(), false);
  assert.match(String(await download(page, () => pick(page, "Export", "SVG"))), /layer 0 is on top/);
}));

test("Page Down brings the cursor's layer into view", visit(async (page) => {
  await open(page, 'board = "6x30x30"\n[[pieces]]\nshape = "#"');
  for (let layer = 0; layer < 5; layer += 1) await page.locator("#board").press("PageDown");
  const place = await page.locator("#board .cursor").boundingBox();
  assert.ok(place && place.y > 0 && place.y < 860);
}));
